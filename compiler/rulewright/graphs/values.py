"""The values of formulas other than numbers, where the character is not known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import inf
from typing import Any, NamedTuple

from ..runtime.values.numbers import Number
from ..runtime.values.types import Type
from . import terms as t
from .terms import Expr, Term

Symbolic = Any
"""An `Expr`, a text, an `Item`, `Cases`, a tuple or a `Bag`, a dict of `Cell`s, or `OPAQUE`."""
OPAQUE = object()
"""Anything at all of a type that is no number."""


class FreeText(str):
    """Any text that no formula spells out."""


FREE_TEXT = FreeText("your choice")


@dataclass(eq=False, slots=True)
class Item:
    """An entry, perhaps with its choices answered. Without an id it is the blank."""

    kind: str
    id: str
    key: str
    """Equal items share it: the id, or `id.answer` for a specialty."""
    answers: Mapping[str, Symbolic] = field(default_factory=dict)
    """An `OPAQUE` one may be anything, and different each time that it is read."""
    stated: Mapping[str, Expr] = field(default_factory=dict)
    """Whether each answer was given, where that is in doubt."""
    granted: Symbolic = False
    custom: bool = False
    ranges: Mapping[str, tuple[Expr, Expr]] = field(default_factory=dict)
    """For an `OPAQUE` number, the least and the most that any copy has."""

    @property
    def is_vague(self) -> bool:
        return self.granted is OPAQUE or any(x is OPAQUE for x in self.answers.values())


BLANK = Item("", "", "")


class Cases(NamedTuple):
    """One of several values: the one whose condition holds."""

    options: tuple[tuple[Expr, Symbolic], ...]


class Member(NamedTuple):
    item: Symbolic
    present: Expr = 1
    copies: Expr = 1
    """How often it is in the list, if it is present."""

    @property
    def times(self) -> Expr:
        return t.times(self.present, self.copies)

    @property
    def occurs(self) -> Expr:
        return t.all_of([self.present, t.at_least(self.copies, 1)])


class Bag(NamedTuple):
    """A list whose order is not known."""

    members: tuple[Member, ...]


class Cell(NamedTuple):
    """Of a map, which is a dict of these by the key's `key`."""

    key: Item
    value: Symbolic
    present: Expr = 1
    copies: Expr = 1


def is_scalar(type: Type) -> bool:
    return type.base in ("int", "number", "bool")


def unknown(type: Type, low: t.Bound = -inf, high: t.Bound = inf) -> Symbolic:
    if type.base == "bool":
        return t.between(0, 1)
    return t.between(low, high, grain=int(type.base == "int")) if is_scalar(type) else OPAQUE


def blank(type: Type) -> Symbolic:
    blanks = {"entry": BLANK, "pick": BLANK, "text": "", "list": (), "map": {}}
    return blanks.get(type.base, 0)


def cases(value: Symbolic) -> tuple[tuple[Expr, Symbolic], ...]:
    return value.options if type(value) is Cases else ((1, value),)


def one_of(options: Iterable[tuple[Expr, Symbolic]], type: Type) -> Symbolic:
    """The conditions exclude each other, and one of them holds."""
    live = [(guard, value) for guard, value in options if isinstance(guard, Term) or guard]
    if len(live) == 1 or (live and all(value is live[0][1] for _, value in live)):
        return live[0][1]
    if type.base == "bool":
        return t.any_of([t.all_of(option) for option in live])
    if is_scalar(type):
        rest = live[-1][1] if live and not isinstance(live[-1][1], Term) else 0
        return t.total([rest, *(t.choose(guard, t.minus(value, rest)) for guard, value in live)])
    return Cases(tuple((t.all_of([a, b]), x) for a, value in live for b, x in cases(value)))


def each_case(value: Symbolic, type: Type, function: Callable[[Symbolic], Symbolic]) -> Symbolic:
    """Applies a function, which gives that type, to whatever the value may be."""
    if value.__class__ is not Cases:
        return unknown(type) if value is OPAQUE else function(value)
    return one_of([(guard, each_case(x, type, function)) for guard, x in value.options], type)


def members(value: Symbolic, item: Type) -> Iterator[Member]:
    """Of a list, or the keys of a map."""
    for guard, each in cases(value):
        found: Iterable[Member]
        if each is OPAQUE:
            found = [Member(unknown(item), 1, t.between(0, inf))]
        elif type(each) is Bag:
            found = each.members
        elif type(each) is dict:
            found = [Member(cell.key, cell.present, cell.copies) for cell in each.values()]
        else:
            found = map(Member, each)
        if isinstance(guard, Term):
            found = [Member(x, t.all_of([guard, present]), n) for x, present, n in found]
        yield from found


def narrowed_to(value: Symbolic, id: str) -> Symbolic:
    """A list or a map, without the members that are surely other entries."""
    if type(value) is dict:
        return {key: cell for key, cell in value.items() if cell.key.id == id}
    if type(value) is Bag:
        return Bag(tuple([m for m in value.members if type(m.item) is not Item or m.item.id == id]))
    if type(value) is tuple:
        return tuple([x for x in value if type(x) is not Item or x.id == id])
    return value


def as_list(found: Iterable[Member], ordered: bool = True) -> Symbolic:
    kept = tuple(member for member in found if isinstance(member.present, Term) or member.present)
    if ordered and all(member.present == 1 and member.copies == 1 for member in kept):
        return tuple(member.item for member in kept)
    return Bag(kept)


def same(a: Symbolic, b: Symbolic, texts: frozenset[str], by_id: bool = False) -> Expr:
    """`texts` are those that formulas spell out. With `by_id`, a specialty counts as its entry."""
    if type(a) is Item and type(b) is Item:
        if a.custom and b.custom:
            return t.between(0, 1, guess=int(a.key == b.key))
        return int(a.id == b.id if by_id else a.key == b.key)
    if type(a) is Cases or type(b) is Cases:
        pairs = product(cases(a), cases(b))
        return t.any_of([t.all_of([same(x, y, texts, by_id), p, q]) for (p, x), (q, y) in pairs])
    if isinstance(a, str) and isinstance(b, str):
        if FreeText in (type(a), type(b)) and texts.isdisjoint((a, b)) and a and b:
            return t.perhaps()
        return int(a == b)
    if isinstance(a, Term | Number) and isinstance(b, Term | Number):
        return t.equal(a, b)
    if type(a) is tuple and type(b) is tuple:
        alike = (same(x, y, texts) for x, y in zip(a, b, strict=True))
        return t.all_of(alike) if len(a) == len(b) else 0
    return t.between(0, 1)
