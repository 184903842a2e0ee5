"""Play state: what a sheet says of its pools, of the sections of play, and of its links."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ...messages import message
from ..values.functions import RuleError
from ..values.names import Index, fold
from ..values.numbers import Number, number_to_json
from ..values.pools import entries_of, pool_key
from ..values.raw import is_empty
from ..values.reader import Sought
from ..values.rules import Named, Pool, Rule, Section
from ..values.things import Thing, fits, to_json
from ..values.verdict import Path
from .binding import as_granted, unrecorded
from .grants import release, take
from .journal import Found, Journal, TooLong
from .progress import Holding, Progress
from .step_record import Step
from .vacancy import is_full, room_for

SPENT, GAINED = "spent", "gained"


class Timer(NamedTuple):
    time: str
    left: Number


class State:
    """A character in play. The journal has only what is wrong with its state."""

    def __init__(self, progress: Progress) -> None:
        self.journal = Journal(progress)
        self.character = progress.character
        self.timers: dict[str, Timer] = {}
        """By the key of a holding."""
        self.links: Found = {}
        self.notes: dict[str, object] = {}
        """The keys that are for people and for apps."""

    def put(
        self, section: Section[Rule], given: Thing, path: Path, earned: bool = True
    ) -> Holding | None:
        """Adds a pick to a section of play, or finds it there. None if it is refused.

        Unless it is already `earned`, its prerequisites must hold.
        """
        journal, held = self.journal, self.journal.progress.held[section.id]
        terms = journal.book.terms(section, given)
        twin = next((it for it in held if fits(unrecorded(section, given), it.thing)), None)
        if twin and not section.source and is_full(journal.progress, section, terms, twin.thing):
            return twin
        for old in held.copy() if section.single else ():
            self.remove(section, old, path)
        thing = as_granted(journal, section, given, path).but(granted=False)
        conditions = (*terms.checks, *(() if earned else (*section.requires, *terms.requires)))
        tests = [(condition, (thing,)) for condition in conditions]
        if not room_for(journal, section, terms, thing, path):
            return None
        if not journal.review(tests, thing.name, path, every=False):
            return None
        holding = Holding(journal.progress.new_key(), thing, path)
        take(journal, section, terms, holding)
        return holding

    def remove(self, section: Section[Rule], holding: Holding, path: Path) -> None:
        self.timers.pop(holding.key, None)
        if self.journal.progress.holding(section, holding.key):
            release(self.journal, section, holding, path)

    def mark(self, pool: Pool[Rule], entry: Thing | None, sort: str, amount: Number) -> None:
        """Moves a pool away from its start, or with less than 0 back."""
        key = pool_key(self.character, pool, entry)
        marks = dict(self.character.pools_.get(key, {}))
        marks[sort] = marks.get(sort, 0) + amount
        self.character.pools_ = {**self.character.pools_, key: marks}

    def written(self) -> dict[str, Any]:
        """As a sheet has it, without what is fresh and rested."""
        book = self.journal.book
        state: dict[str, Any] = {}
        for pool in book.rules.pools:
            if found := self._written_pool(pool):
                state.setdefault(GAINED if pool.starts_empty else SPENT, {})[pool.id] = found
        for section in (section for section in book.rules.sections if section.play):
            held = (it for it in self.journal.progress.held[section.id] if not it.source)
            if picks := [self._written_pick(section, holding) for holding in held]:
                state[section.id] = picks[0] if section.single else picks
        return state | {id: raw for id, (raw, _) in self.links.items()} | self.notes

    def _written_pool(self, pool: Pool[Rule]) -> object:
        def figures(entry: Thing | None) -> object:
            marks = self.character.pools_.get(pool_key(self.character, pool, entry), {})
            by_sort = {it.id: number_to_json(marks[it.id]) for it in pool.sorts if marks.get(it.id)}
            return by_sort if pool.sorts else number_to_json(marks.get("", 0))

        if not pool.section:
            return figures(None)
        each = {name: figures(entry) for name, entry in pool_entries(self.character, pool)}
        return {name: found for name, found in each.items() if found}

    def _written_pick(self, section: Section[Rule], holding: Holding) -> object:
        thing, own = holding.thing, {choice.id for choice in section.choices}
        answers = to_json(thing.answers)
        pick: object = {thing.id: answers} if answers else thing.id
        if thing.custom:
            stated = {id: it for id, it in answers.items() if id in own or not section.source}
            pick = {"name": thing.name, **stated}
        if timer := self.timers.get(holding.key):
            return {"pick": pick, "lasts": {timer.time: number_to_json(timer.left)}}
        return pick


def pool_entries(character: object, pool: Pool[Rule]) -> Iterator[tuple[str, Thing]]:
    """Each entry that has the pool, and what a sheet calls it. A second copy is `sword 2`."""
    copies: dict[str, int] = {}
    taken: set[str] = set()
    for entry in entries_of(character, pool):
        name = plain = to_json(entry)
        while fold(name) in taken:
            copies[plain] = copies.get(plain, 1) + 1
            name = f"{plain} {copies[plain]}"
        taken.add(fold(name))
        yield name, entry


def read_state(progress: Progress, raw: object = None, path: Path = ()) -> State:
    """Changes the character. What cannot be read is reported and left out."""
    state = State(progress)
    journal, rules = state.journal, progress.book.rules
    journal.step = Step("", path)
    journal.starting = True  # so that a pick keeps the records that it states
    progress.faults.unread.clear()
    items = journal.reader.mapping(raw, path, "state")
    state.notes = {str(k): it for k, it in items if k.startswith("_") or k.lower() == "notes"}
    sections = [section for section in rules.sections if section.play]
    parts = Index([Named(SPENT, SPENT), Named(GAINED, GAINED), *sections, *rules.links])
    rest = [(key, value) for key, value in items if key not in state.notes]
    found = journal.reader.keyed(parts, rest, path, Sought("state"), "unknown_key")
    found = {id: given for id, given in found.items() if not is_empty(given[0])}
    state.links = {link.id: found[link.id] for link in rules.links if link.id in found}
    with suppress(TooLong, RuleError):
        for section in (section for section in sections if section.id in found):
            _read_picks(state, section, *found[section.id])
    for key in (key for key in (SPENT, GAINED) if key in found):
        pools = Index(pool for pool in rules.pools if pool.starts_empty == (key == GAINED))
        listed = journal.reader.mapping(*found[key], "pools")
        stated = journal.reader.keyed(pools, listed, found[key][1], Sought("pool"), "unknown_id")
        for id, given in stated.items():
            _read_pool(state, pools.by_id[id], *given)
    journal.starting = False
    return state


def _read_picks(state: State, section: Section[Rule], raw: object, path: Path) -> None:
    journal, reader = state.journal, state.journal.reader
    for item, here in reader.items(raw, path):
        timer = None
        if isinstance(item, Mapping) and set(item) == {"pick", "lasts"}:
            timer = _read_timer(journal, item["lasts"], (*here, "lasts"))
            item, here = item["pick"], (*here, "pick")
        pick = reader.pick(section.type.kinds, item, here, section)
        holding = pick and state.put(section, journal.book.make(pick), here)
        if holding and timer:
            state.timers[holding.key] = timer


def _read_timer(journal: Journal, raw: object, path: Path) -> Timer | None:
    reader = journal.reader
    items = reader.mapping(raw, path, "lasts")
    if len(items) > 1:
        reader.expected("lasts", raw, path)
    for time, given in reader.keyed(
        journal.book.times, items, path, Sought("time"), "unknown_id"
    ).items():
        left = reader.number(*given, whole=False)
        return None if left is None else Timer(time, left)
    return None


def _read_pool(state: State, pool: Pool[Rule], raw: object, path: Path) -> None:
    reader = state.journal.reader
    each: list[tuple[Thing | None, tuple[object, Path]]] = [(None, (raw, path))]
    if pool.section:
        entries = dict(pool_entries(state.character, pool))
        names = Index(Named(name, name) for name in entries)
        items = reader.mapping(raw, path, "pools")
        found = reader.keyed(names, items, path, Sought("holder", pool.name), "unknown_id")
        each = [(entries[name], given) for name, given in found.items()]
    for entry, (figures, here) in each:
        by_sort = {pool.sorts[0].id if pool.sorts else "": (figures, here)}
        if pool.sorts and isinstance(figures, Mapping):
            items = reader.mapping(figures, here, "pools")
            sought = Sought("sort", pool.name)
            by_sort = reader.keyed(Index(pool.sorts), items, here, sought, "unknown_id")
        for sort, (figure, at) in by_sort.items():
            amount = 0 if is_empty(figure) else reader.number(figure, at, pool.whole)
            if amount is not None and amount < 0:
                reader.fault("out_of_range", at, message("verdict.negative_mark", pool=pool.name))
            elif amount:
                state.mark(pool, entry, sort, amount)
