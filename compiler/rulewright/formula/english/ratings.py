"""Rewrites a tree for reading: ratings by their labels, and references by their sections."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...runtime.values.numbers import Number
from ...runtime.values.rules import Section
from ...runtime.values.types import Type
from ..nodes import COMPARISONS
from ..operations import Builtin, Op
from ..phrases import figure
from ..tree import Node
from ..types import is_number
from .topics import is_held

Sections = Mapping[str, Section[Any]]
_EXTREMES = (Builtin.MIN, Builtin.MAX)


def label(section: Section[Any] | None, rating: Number) -> str:
    """The figure itself, where no ladder has a label for it."""
    said = section.label(rating) if section else rating
    return said if isinstance(said, str) else figure(said)


def shared_ladder(sections: Iterable[Section[Any] | None]) -> Section[Any] | None:
    """One of them, if all have the same ladder."""
    first, *others = [*sections] or [None]
    alike = first and first.ladder and all(it and it.ladder == first.ladder for it in others)
    return first if alike else None


def ladder_of(
    node: Node, sections: Sections, bought: Section[Any] | None = None
) -> Section[Any] | None:
    """The section on whose ladder a value lies. `bought` is that of `current` and `new`."""
    if node.op == Op.LOCAL:
        return shared_ladder([bought]) if node.name in ("current", "new") else None
    if node.op == Op.SECTION:
        return shared_ladder([sections.get(node.name)]) if is_held(node) else None
    parts: tuple[Node, ...] = ()
    if node.op in (Op.RATED, Op.RATING):
        parts = node.args[1:]
    elif node.op in (Op.EFFECTIVE, Op.VALUES, Op.LIST, *_EXTREMES):
        parts = node.args
    elif node.op == Op.FOR:
        parts = node.args[2:]
    return shared_ladder(ladder_of(part, sections, bought) for part in parts)


def as_rating(node: Node, section: Section[Any] | None) -> Node:
    """With a label for each figure that may be its value."""
    if section is None:
        return node
    if node.op == Op.VALUE and is_number(node.type):
        said = section.label(node.value)
        if isinstance(said, str):
            return node._replace(type=Type("text", words=(said,)), value=said)
    elif node.op in (Op.IF, Op.LIST, *_EXTREMES):
        return node._replace(args=tuple(as_rating(arg, section) for arg in node.args))
    return node


def readable(node: Node, sections: Sections, bought: Section[Any] | None = None) -> Node:
    if not node.args:
        return node
    node = node._replace(args=tuple(readable(arg, sections, bought) for arg in node.args))
    if node.op in (*COMPARISONS, Op.IN):
        left, right = node.args
        left_on, right_on = (ladder_of(side, sections, bought) for side in node.args)
        node = node._replace(args=(as_rating(left, right_on), as_rating(right, left_on)))
    if node.op in (Op.OWNS, Op.IN) and is_held(held := node.args[1]):
        # "You have it" would be true of any pick of the source.
        taken = held.name in sections and sections[held.name].source
        return node._replace(op=Builtin.AMONG) if taken else node
    return node
