"""Rewrites a tree for reading: calls in their author's words, and ratings by their labels."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...runtime.values.numbers import Number
from ...runtime.values.rules import Section
from ...runtime.values.types import Type
from ..inlining import TooIntricate, substituted
from ..nodes import COMPARISONS, FIXED, address_of, is_plain_look_up
from ..operations import Builtin, Op, Operation
from ..ownership import ANYWHERE
from ..phrases import figure
from ..tree import Node
from ..types import CHARACTER, is_number
from .topics import is_held, is_written

Sections = Mapping[str, Section[Any]]
_DEEPEST_WORDING = 3
_ON_A_SECTION = frozenset((Op.OWNS, Op.IN, Op.RATED, Op.FOR))
_EXTREMES = (Builtin.MIN, Builtin.MAX)
_MIRROR: dict[Operation, Op] = {Op.LT: Op.GT, Op.LE: Op.GE, Op.GT: Op.LT, Op.GE: Op.LE}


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


def in_own_words(call: Node) -> Node | None:
    """The `reads` of a formula or a roll, with the inputs of this call. It links to the formula."""
    if not call.value or call.op not in (Op.CALL, Op.ROLL):
        return None
    parts = (it._replace(name=address_of(call)) if is_written(it) else it for it in call.value.args)
    text = call.value._replace(type=call.type, args=tuple(parts))
    try:
        text = substituted(text, dict(zip(text.value, call.args, strict=True)))
    except TooIntricate:
        return None
    alone, *others = text.args
    return alone if not others and alone.type == call.type else text


def readable(
    node: Node,
    sections: Sections,
    bought: Section[Any] | None = None,
    depth: int = _DEEPEST_WORDING,
) -> Node:
    """`depth` is how many `reads` may yet be used, one inside another."""
    if depth and node.value and (worded := in_own_words(node)):
        return readable(worded, sections, bought, depth - 1)
    if not node.args:
        return node
    if is_plain_look_up(node):
        return _naming_section(node, sections, depth > 0)
    if node.op == Op.FIGURE:  # a roll's bonuses are listed apart
        return readable(node.args[0], sections, bought, depth)
    if node.op == Op.NOT and (inner := node.args[0]).op in (Op.AND, Op.OR, Op.NOT):
        if inner.op == Op.NOT:
            return readable(inner.args[0], sections, bought, depth)
        denied = tuple(node._replace(args=(arg,)) for arg in inner.args)
        node = inner._replace(op=Op.OR if inner.op == Op.AND else Op.AND, args=denied)
    depth = 0 if node.op == Op.OF else depth  # of another character, "you" would be wrong
    node = node.with_args(tuple([readable(arg, sections, bought, depth) for arg in node.args]))
    if node.op in COMPARISONS:
        node = _from_the_left(node)
    if node.op in (*COMPARISONS, Op.IN):
        left, right = node.args
        left_on, right_on = (ladder_of(side, sections, bought) for side in node.args)
        node = node.with_args((as_rating(left, right_on), as_rating(right, left_on)))
    if node.op == Op.OR:  # an entry that any of several sections may hold is named once
        keys = (
            it.args[0].name if it.value == ANYWHERE and it.op == Op.OWNS else it for it in node.args
        )
        first, *others = dict(zip(keys, node.args, strict=True)).values()
        return node.with_args((first, *others)) if others else first
    return _naming_section(node, sections, depth > 0)


def _naming_section(node: Node, sections: Sections, own: bool) -> Node:
    """Where several sections hold a kind, "you have it" is said only of the first."""
    if node.op not in _ON_A_SECTION or node.value == ANYWHERE:
        return node
    held = node.args[node.op != Op.FOR]
    section = sections.get(held.name) if is_held(held) else None
    if section is None:
        return node
    kinds = set(section.type.kinds)
    alike = (it for it in sections.values() if it.form == section.form and kinds & {*it.type.kinds})
    if not section.source and min(alike, key=lambda it: not it.entry_rules) is section:
        return node
    if node.op == Op.FOR:
        return with_owner(node) if own else node
    return node._replace(value="apart") if node.op == Op.RATED else node._replace(op=Builtin.AMONG)


def with_owner(loop: Node) -> Node:
    """Reads "each Weapon among your Gear", and not only "each Weapon"."""
    source, *rest = loop.args
    if source.op != Op.SECTION:
        return loop
    own = source._replace(op=Op.OF, args=(Node(Op.SELF, CHARACTER, source.place), source))
    return loop._replace(args=(own, *rest))


def _from_the_left(node: Node) -> Node:
    """A comparison as it is read out: `x >= 1` for `1 <= x`, and words for their places."""
    left, right = node.args
    if left.op == right.op == Builtin.POSITION:
        order = max((side.args[0].type.words for side in node.args), key=len)
        if all(tuple(it.value for it in side.args[1].args) == order != () for side in node.args):
            left, right = left.args[0], right.args[0]
    if left.op in FIXED and right.op not in FIXED:
        return node._replace(op=_MIRROR.get(node.op, node.op), args=(right, left))
    return node._replace(args=(left, right))
