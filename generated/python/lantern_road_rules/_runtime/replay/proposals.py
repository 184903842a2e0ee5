"""The ways to add one purchase to a step, whatever spellings the step uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from ..values.functions import fixed
from ..values.numbers import Number, number_to_json
from ..values.raw import is_empty, pairs
from ..values.rules import Rule, Section
from ..values.terms import Terms
from ..values.things import Thing
from ..values.verdict import Path
from .journal import Journal
from .progress import Progress
from .purchases import read_ratings
from .sheets import Turn
from .steps import FREE, split_step

Written = dict[str, Any]
_UNNAMED = "\N{HORIZONTAL ELLIPSIS}"
"""Stands in for a specialty that the player has yet to name."""


class Candidate(NamedTuple):
    thing: Thing
    terms: Terms
    step: Callable[[Thing], Written]
    """Writes the step that buys it. Most picks share another's trial, and need none."""
    path: Path
    choices: tuple[str, ...] = ()
    rating: Number | None = None
    specialty: str | None = None


class StepDraft:
    def __init__(self, before: Progress, turn: Turn, play: Callable[[Written], Progress]) -> None:
        self._before, self._book, self._path, self._play = before, before.book, turn.path, play
        self.step = _written(turn.raw)
        found, _ = split_step(Journal(before.fork()), self.step, (), ("drop", "waive"))
        self._keys = {id: str(path[0]) for id, (_, path) in found.items()}
        """What the step calls each section that it has."""
        for id, key in self._keys.items():
            section, stated = self._book.sections.by_id[id], self.step[key]
            if section.form == "picks" and not section.single:
                self.step[key] = list(stated) if isinstance(stated, list | tuple) else [stated]

    def proposals(self, section: Section[Rule]) -> Iterator[Candidate]:
        key = self._keys.get(section.id, section.id)
        if section.form == "picks":
            yield from self._picks(section, key)
        elif section.form == "ratings":
            yield from self._ratings(section, key)

    def _up_to(self, section: Section[Rule]) -> Written:
        """The step without the sections that follow this one."""
        ids = list(self._book.sections.by_id)
        later = {self._keys.get(id) for id in ids[ids.index(section.id) + 1 :]}
        return {key: value for key, value in self.step.items() if key not in later}

    def _picks(self, section: Section[Rule], key: str) -> Iterator[Candidate]:
        listed = self.step[key] if section.id in self._keys and not section.single else []
        path = (*self._path, key) if section.single else (*self._path, key, len(listed))
        reached = cache(lambda: self._play(self._up_to(section)))

        def step(thing: Thing) -> Written:
            return self.step | {key: thing.id if section.single else [*listed, thing.id]}

        for thing in self._book.things(section.type.kinds):
            terms = self._book.terms(section, thing)
            asked = terms.required_choices
            if terms.ranked_choices:
                rank = 1 if section.single else reached().lines(section, thing) + 1
                asked = tuple(c.id for c in terms.choices if c.required and c.rank in (None, rank))
            yield Candidate(thing, terms, step, path, asked)

    def _ratings(self, section: Section[Rule], key: str) -> Iterator[Candidate]:
        given, opening = _written(self.step.get(key)), self._up_to(section)
        stated = read_ratings(Journal(self._before.fork()), section, FREE, given, ())
        by_thing = {purchase.entry: purchase for purchase in stated}
        spelt = {purchase.entry.id: str(purchase.path[0]) for purchase in stated}
        positions = self._book.positions[section.id]

        def order(thing: Thing) -> tuple[int, str]:
            return positions.get(thing.id, len(positions)), thing

        @cache
        def after(count: int) -> Progress:
            """The character once the first few of the section's ratings have been applied."""
            first: Written = {}
            for purchase in stated[:count]:
                first = _with(first, purchase.path, purchase.target)
            return self._play(opening | {key: first})

        for thing in self._rateable(section, after(len(stated)), by_thing):
            specialty = next(iter(thing.answers.values()), None)
            if thing in by_thing:
                path, current = by_thing[thing].path, by_thing[thing].target
            else:
                path = (spelt.get(thing.id, thing.id), *([specialty] if specialty else []))
                count = sum(order(purchase.entry) < order(thing) for purchase in stated)
                current = after(count).rating(section, thing)
            terms = self._book.terms(section, thing)
            rating, unnamed = current + terms.increment, specialty == _UNNAMED
            yield Candidate(
                self._book.thing(thing.kind, thing.id) if unnamed else thing,
                terms,
                fixed(self.step | {key: _with(given, path, rating)}),
                (*self._path, key, *path),
                (terms.choices[0].id,) if unnamed else (),
                rating,
                None if unnamed else specialty,
            )

    def _rateable(
        self, section: Section[Rule], reached: Progress, stated: Mapping[Thing, object]
    ) -> list[Thing]:
        """In the book's order: what has a rating, and each specialty that could have one."""
        book = self._book
        things = dict.fromkeys([*reached.view(section.id), *stated])
        for entry in book.things(section.type.kinds):
            for choice in book.terms(section, entry).choices[:1]:
                listed = choice.type.kinds or choice.type.words
                answers = (*book.things(choice.type.kinds), *choice.type.words)
                for answer in answers if listed else (_UNNAMED,):
                    things.setdefault(book.specialty(entry, answer))
        positions = book.positions[section.id]
        return sorted(things, key=lambda thing: positions.get(thing.id, len(positions)))


def _written(raw: object) -> Written:
    """Without what is empty, which buys nothing and may be the key to add in another spelling."""
    items = pairs(raw) if isinstance(raw, Mapping) else ()
    return {key: value for key, value in items if not is_empty(value)}


def _with(ratings: Written, path: Path, rating: Number) -> Written:
    key, *rest = map(str, path)
    value = _with(_written(ratings.get(key)), (*rest,), rating) if rest else number_to_json(rating)
    return ratings | {key: value}
