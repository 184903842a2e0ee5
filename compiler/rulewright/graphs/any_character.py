"""A character of whom nothing is known, so that what is worked out with it holds for every one."""

from __future__ import annotations

from functools import cache
from math import inf
from typing import Protocol

from ..runtime.values.types import Type
from . import terms as t
from .index import Listing, RuleIndex
from .terms import Expr
from .values import BLANK, OPAQUE, Bag, Cases, Cell, Item, Member, Symbolic, unknown
from .variants import vague


class Stock(Protocol):
    """What it needs of an `Inventory`, which is still being filled."""

    index: RuleIndex
    listings: dict[str, dict[str, Listing]]

    def is_sole(self, item: Item) -> bool: ...


class AnyCharacter:
    def __init__(self, inventory: Stock) -> None:
        self._inventory = inventory
        self.section = cache(self._section)

    def _section(self, id: str, span: str) -> Symbolic:
        section = self._inventory.index.sections[id]
        items = [vague(x, granted=OPAQUE) for x in self._inventory.listings[id].values()]
        if section.form == "number":
            return unknown(section.type)
        if section.form == "ratings":
            return {x.key: Cell(x, self.rating(x, id, span), 1, t.between(0, inf)) for x in items}
        if section.single:
            return Cases(tuple((t.between(0, 1), item) for item in (*items, BLANK)))
        return Bag(tuple(Member(item, 1, t.between(0, inf)) for item in items))

    def owns(self, item: Item, section: str, span: str) -> Expr:
        return t.between(0, 1)

    def rating(self, item: Item, section: str, span: str) -> Expr:
        found: Expr = unknown(Type(self._inventory.index.sections[section].rating_type))
        return found

    def effective(self, plain: Expr, to: str, item: Item | None, without: tuple[str, ...]) -> Expr:
        return t.between(-inf, inf, grain=0)

    def is_sole(self, item: Item) -> bool:
        return self._inventory.is_sole(item)

    def step(self) -> Expr:
        return t.between(0, inf)

    def option(self, id: str) -> Expr:
        return t.between(0, 1)

    def budget(self, id: str, figure: str) -> Expr:
        return t.between(-inf, inf, grain=0)
