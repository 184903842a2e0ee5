"""The figures of a pool, from what a character has spent of it or gained."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .functions import same
from .numbers import Number
from .rules import Pool, Rule
from .things import Thing

Marks = Mapping[str, Number]
"""How far a pool is from its start, by sort. Without sorts, the one key is empty."""


def entries_of(character: Any, pool: Pool[Rule]) -> list[Thing]:
    """Those that each have this pool."""
    held = vars(character)[character.book.slots[pool.section]]
    return [held] * bool(held) if isinstance(held, Thing) else list(held)


def pool_key(character: Any, pool: Pool[Rule], entry: Thing | None) -> tuple[str, str]:
    """A printed entry stands for the first copy of it that is held."""
    if entry is None:
        return pool.id, ""
    owned = next((it for it in entries_of(character, pool) if same(it, entry)), entry)
    return pool.id, owned.mark_ or str(owned)


def limit(character: Any, rule: Rule | None, entry: Thing | None) -> Number | None:
    if rule is None:
        return None
    found: Number = rule.run(character) if entry is None else rule.run(character, entry)
    return found


def figure_of(character: Any, pool: Pool[Rule], figure: str, entry: Thing | None) -> Number:
    """`left`, `max`, `spent`, or `spent.SORT`."""
    marks: Marks = character.pools_.get(pool_key(character, pool, entry), {})
    figure, _, sort = figure.partition(".")
    moved = marks.get(sort, 0) if sort else sum(marks.values())
    if figure == "spent":
        return moved
    most = limit(character, pool.max, entry)
    if figure == "max":
        return most or 0
    if pool.starts_empty:
        return moved if most is None else min(moved, most)
    return max((most or 0) - moved, limit(character, pool.min, entry) or 0)
