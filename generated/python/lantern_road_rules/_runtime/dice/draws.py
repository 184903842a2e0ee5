"""Drawing from a table, and following the rows that say to draw again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...messages import message
from ..values.book import LinkedBook
from ..values.calls import InputError, call, find
from ..values.character import Character
from ..values.functions import RuleError
from ..values.rules import Table
from ..values.things import to_json
from .rolling import falling
from .sources import Face

MOST_DRAWS = 1_000


class DrawnRow(NamedTuple):
    key: int | str
    """What the table's roll gave."""
    cells: Mapping[str, Any]
    """Those that the row states."""
    depth: int
    """0 for the first draw, 1 for those that it called for, and so on."""


class Drawn(NamedTuple):
    rows: tuple[DrawnRow, ...]
    """In the order drawn: each row is followed by all that it led to."""
    faces: tuple[Any, ...]

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"key": to_json(key), "cells": to_json(cells), "depth": depth}
            for key, cells, depth in self.rows
        ]
        return {"result": rows[0]["key"], "rows": rows, "faces": to_json(self.faces)}


def drawn_table(book: LinkedBook, id: str) -> Table:
    table = find(book, book.tables, id, "table")
    if not table.roll:
        raise InputError(str(message("verdict.no_roll", table=table.name)))
    return table


def draw(
    book: LinkedBook,
    id: str,
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
    character: Character | None = None,
) -> Drawn:
    table = drawn_table(book, id)
    rows: list[DrawnRow] = []
    depths = [0]
    with falling(seed, faces) as dice:
        while depths:
            depth = depths.pop()
            key = call(book, book.rolls.by_id[table.roll], {}, character, dice)
            stated = book.row(table.id, key).cells
            cells = {c.id: book.link(c.type, stated[c.id]) for c in table.columns if c.id in stated}
            rows.append(DrawnRow(key, cells, depth))
            further = cells.get(table.again, 0)
            if len(rows) + len(depths) + further > MOST_DRAWS:
                raise RuleError(
                    message("verdict.too_many_draws", table=table.name, most=MOST_DRAWS)
                )
            depths += [depth + 1] * further
    return Drawn(tuple(rows), tuple(dice.faces))
