"""A character's printed sheet, as data that any format can set. Every figure has its bonuses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ...messages import joined, message
from ..replay.state import pool_entries
from ..replay.vacancy import describe
from ..values.address import Address
from ..values.functions import RuleError
from ..values.numbers import Number
from ..values.rules import Block, Cell, Function, Rule, Section, Shown
from ..values.things import Thing, show, to_json
from .actions import problems_of
from .cast import Actor, Cast
from .status import pool_status

MOST_DOTS = 12
NO_VALUE = "\N{EN DASH}"

Row = dict[str, Any]


def layout(cast: Cast, sheet: object) -> dict[str, Any]:
    """As JSON data. A row has a `name`, and of its other keys only those that say something."""
    book, actor = cast.book, cast.actor(sheet)
    blocks = [
        {"name": block.name, "wide": block.wide, "columns": list(block.columns), "rows": rows}
        for block in book.rules.sheet
        if (rows := [row for shown in block.show for row in _Rows(actor, block, shown).all()])
    ]
    return {
        "name": actor.character.name_,
        "rulebook": book.rules.name,
        "problems": [{"who": role, **problem.to_dict()} for role, problem in problems_of(cast)],
        "blocks": blocks,
    }


def _said(figure: Callable[[], object]) -> str:
    """A figure that has no value, or is blank, is a dash."""
    try:
        value = figure()
    except RuleError:
        return NO_VALUE
    return NO_VALUE if value in ("", (), [], {}) else show(value)


class _Rows:
    def __init__(self, actor: Actor, block: Block[Rule], shown: Shown[Rule]) -> None:
        self._actor, self._block, self._shown = actor, block, shown
        self._character, self._book = actor.character, actor.character.book

    def all(self) -> list[Row]:
        try:
            rows = list(self._rows())
        except RuleError as error:
            self._actor.state.journal.broken(error, ())
            return []
        return [{key: it for key, it in row.items() if it not in (None, "", [])} for row in rows]

    def _rows(self) -> Iterator[Row]:
        book, character, shown = self._book, self._character, self._shown
        if shown.what == "derived":
            value = next(it for it in book.rules.derived if it.id == shown.id)
            yield {"name": value.name, "value": _said(lambda: self._derived(shown.id, value))}
        elif shown.what == "budget":
            name = message("verdict.sheet_left", budget=book.budgets.by_id[shown.id].name)
            yield {"name": str(name), "value": _said(lambda: character.budgets.left(shown.id))}
        elif shown.what == "pool":
            pool = book.pools.by_id[shown.id]
            for key, entry in pool_entries(character, pool) if pool.section else [(None, None)]:
                track = pool_status(self._actor, pool, key, entry)
                if track["max"] != 0:
                    yield {"name": track.pop("name"), "track": track}
        elif shown.entries:
            yield from map(self._entry, filter(self._is_shown, shown.entries.run(character)))
        elif (section := book.sections.by_id[shown.id]).form == "ratings":
            yield from self._ratings(section)
        elif section.form == "picks":
            yield from self._picks(section)
        elif figure := vars(character)[book.slots[section.id]]:
            yield {"name": section.name, "value": show(figure)}

    def _derived(self, name: str, value: Function[Rule], of: Thing | None = None) -> object:
        character = self._character
        found = value.body.run(*[character] * value.reads_character, *([] if of is None else [of]))
        return (
            character.with_bonuses(found, name, of) if name in self._book.bonus_sources else found
        )

    def _is_shown(self, thing: Thing) -> bool:
        return not self._shown.where or bool(self._shown.where.run(self._character, thing))

    def _cell(self, cell: Cell[Rule], thing: Thing) -> object:
        if cell.value:
            return cell.value.run(self._character, thing)
        return self._derived(cell.derived, self._book.kind_values[cell.derived], thing)

    def _entry(self, thing: Thing, name: object = None) -> Row:
        """`about` is the entry whose line belongs under it."""
        printed = self._block.lines and self._book.entry_of(thing)
        return {
            "name": str(name or thing.name),
            "cells": [_said(partial(self._cell, it, thing)) for it in self._shown.cells],
            "about": str(Address("entries", thing.kind, thing.id)) if printed else None,
            "line": thing.answers.get("text") if self._block.lines and thing.custom else None,
        }

    def _ratings(self, section: Section[Rule]) -> Iterator[Row]:
        """One at 0 is left out, unless there are dots to fill or a `where` asks for it."""
        character, block = self._character, self._block
        for thing, plain in vars(character)[self._book.slots[section.id]].items():
            rating: Number = character.with_bonuses(plain, section.id, thing)
            labelled = isinstance(section.label(rating), str)
            listed = rating or plain or labelled or block.dots or self._shown.where
            if not (listed and self._is_shown(thing)):
                continue
            rule = self._book.terms(section, thing).max
            most = max(rule.run(character, thing) if rule else 0, rating, 1)
            dotted = block.dots and rating >= 0 and most <= MOST_DOTS and rating.denominator == 1
            yield self._entry(thing) | {
                "value": show(section.label(rating)),
                "plain": show(section.label(plain)) if plain != rating else None,
                "dots": [int(rating), int(most)] if dotted else None,
            }

    def _picks(self, section: Section[Rule]) -> Iterator[Row]:
        """`section` and `pick` are what an action's input takes for it."""
        state = self._actor.state
        for holding in state.journal.progress.held[section.id]:
            thing = holding.thing
            if not self._is_shown(thing):
                continue
            row = self._entry(thing, describe(thing))
            if section.single and not self._block.columns:
                row |= {"name": section.name, "value": row["name"]}
            notes = [message("verdict.sheet_dormant")] * holding.dormant
            if timer := state.timers.get(holding.key):
                time = self._book.times.by_id[timer.time].name
                notes.append(message("verdict.sheet_lasts", time=time, count=timer.left))
            answers = {id: it for id, it in to_json(thing.answers).items() if id != "quantity"}
            pick = thing.name if thing.custom else {thing.id: answers} if answers else thing.id
            yield row | {"note": joined("commas", notes), "section": section.id, "pick": pick}
