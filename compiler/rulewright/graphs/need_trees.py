"""An and/or tree of what a condition asks for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..diagnostics import Place
from ..formula.tree import Node
from ..runtime.values.numbers import Number
from .bounds import Locals
from .catalogue import Key


class Fact(NamedTuple):
    """That a rating has reached a level, or that a pick is held so many times."""

    key: Key
    level: Number


@dataclass(eq=False, slots=True)
class Need:
    """Whatever meets the condition meets this. The reverse is for the validator to say.

    | op | asks |
    |---|---|
    | `some` | at least `count` of `parts` |
    | `has`, `lacks` | that `key` is at `level` or more; that it is below |
    | `option` | that the option `node.name` is as `wanted` |
    | `open` | that `node` is as `wanted`, which the graph cannot express |
    | `never` | the same where it never is, or for a `level` that `key` cannot reach |
    """

    op: Literal["some", "has", "lacks", "option", "open", "never"]
    place: Place | None = None
    parts: tuple[Need, ...] = ()
    count: int = 0
    fact: Fact = Fact(Key("", "", ""), 0)
    node: Node | None = None
    """On a `some`: its parts come from a list, and may be shared with other formulas."""
    names: Locals | None = field(default=None, repr=False)
    wanted: bool = True
    choice: str = ""
    """On a `never`: the choice that has no answer."""
    possible: bool = True
    is_and: bool = False

    @property
    def key(self) -> Key:
        return self.fact.key

    @property
    def level(self) -> Number:
        return self.fact.level

    def leaves(self, widest: float = float("inf")) -> Iterator[Leaf]:
        """From left to right, without the lists of more than `widest` things."""
        pending: list[tuple[Need, Place | None, bool]] = [(self, None, True)]
        while pending:
            need, listed_at, necessary = pending.pop()
            if need.op != "some":
                yield Leaf(need, listed_at or need.place, necessary)
                continue
            listed_at = listed_at or (need.place if need.node else None)
            if not listed_at or len(need.parts) <= widest:
                necessary = necessary and need.is_and
                pending += [(part, listed_at, necessary) for part in reversed(need.parts)]


class Leaf(NamedTuple):
    need: Need
    place: Place | None
    necessary: bool


ALWAYS = Need("some", is_and=True)


def some(count: int, parts: Iterable[Need], place: Place | None = None) -> Need:
    given = list(parts)
    left = [part for part in given if part is not ALWAYS]
    count -= len(given) - len(left)
    if count <= 0:
        return ALWAYS
    if count == len(left) == 1:
        return left[0]
    possible = count <= sum([part.possible for part in left])
    return Need("some", place, tuple(left), count, possible=possible, is_and=count == len(left))


def any_of(parts: Iterable[Need], place: Place | None = None) -> Need:
    return some(1, parts, place)


def all_of(parts: Iterable[Need], place: Place | None = None) -> Need:
    left = [part for part in parts if part is not ALWAYS]
    if len(left) < 2:
        return left[0] if left else ALWAYS
    flat = [
        inner
        for part in left
        for inner in (part.parts if part.is_and and not part.node else [part])
    ]
    return some(len(flat), flat, place)


def never(node: Node, wanted: bool = True, names: Locals | None = None) -> Need:
    return Need("never", node.place, node=node, names=names, wanted=wanted, possible=False)


def listed(need: Need, node: Node) -> Need:
    """Gives a shared need the place of the formula that asks for it here."""
    if not need.possible:
        return never(node)
    return need if need is ALWAYS else Need("some", node.place, (need,), 1, node=node, is_and=True)
