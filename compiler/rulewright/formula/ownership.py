"""Builds the nodes that ask whether a character owns an entry, and at what rating."""

from __future__ import annotations

from typing import Any

from ..diagnostics import Place
from ..runtime.values.rules import Section
from ..runtime.values.types import Type
from .operations import Builtin, Op
from .symbols import Symbols
from .tree import Node
from .types import BOOL, INT, NUMBER, UNKNOWN, entry_of, item_of, list_of

ANYWHERE = "anywhere"
"""The value of an `OWNS` that is one of those for all the sections that hold a kind."""


def section_node(symbols: Symbols, section: Section[Any], place: Place, span: str = "now") -> Node:
    return Node(Op.SECTION, section.value_type, place, name=section.id, value=span)


def entry_node(kind: str, id: str, place: Place) -> Node:
    return Node(Op.ENTRY, entry_of(kind), place, name=id)


def holds(symbols: Symbols, entry: Node, asker: Type = UNKNOWN) -> Node | None:
    """Whether the character owns an entry, or has it above 0. None if no section holds its kind.

    Where one part asks about another, it is their owner that must have it.
    """
    place, [kind] = entry.place, entry.type.kinds
    owner = symbols.kinds[kind].part_of
    if owner and {symbols.kinds[k].part_of for k in asker.kinds} == {owner}:
        whole = Node(
            Op.FIELD, entry_of(owner), place, (Node(Op.LOCAL, asker, place, name="this"),), "owner"
        )
        ways = [
            Node(Op.IN, BOOL, place, (entry, Node(Op.FIELD, type, place, (whole,), id)))
            for id, type in symbols.kinds[owner].attributes.items()
            if type.item and kind in type.kinds + type.item.kinds
        ]
    else:
        ways = [
            Node(
                Op.OWNS, BOOL, place, (entry, section_node(symbols, section, place)), value=ANYWHERE
            )
            for section in symbols.holders(kind, "picks")
        ]
    if not ways and (rating := rating_of(symbols, entry)):
        return Node(Op.GT, BOOL, place, (rating, Node(Op.VALUE, INT, place, value=0)))
    return Node(Op.OR, BOOL, place, tuple(ways)) if len(ways) > 1 else next(iter(ways), None)


def rating_of(symbols: Symbols, entry: Node) -> Node | None:
    homes = [symbols.holders(kind, "ratings")[:1] for kind in entry.type.kinds]
    if not all(homes):
        return None
    unique = {home.id: home for [home] in homes}.values()
    sections = [section_node(symbols, home, entry.place) for home in unique]
    type = NUMBER if any(home.rating_type == "number" for home in unique) else INT
    return Node(
        Op.RATED if len(sections) == 1 else Op.RATING, type, entry.place, (entry, *sections)
    )


def as_list(picks: Node) -> Node:
    """A section of picks as a list, though it be single."""
    return picks if picks.type.item else Node(Op.LIST, list_of(picks.type), picks.place, (picks,))


def by_copy(symbols: Symbols, op: Builtin, first: Node, second: Node, place: Place) -> Node:
    """`same` or `among`."""
    symbols.told_apart.update(first.type.kinds)
    return Node(op, BOOL, place, (first, as_list(second) if op == Builtin.AMONG else second))


def is_reference(symbols: Symbols, node: Node) -> bool:
    """Whether it stands for, or lists, particular picks that are held elsewhere."""
    if node.op == Op.SECTION:
        return bool(symbols.sections[node.name].source) and node.value == "now"
    return bool(node.type.section or item_of(node.type).section)


def is_foreign(node: Node) -> bool:
    """The copies of two characters cannot be compared."""
    return (node.type.item or node.type).foreign


def membership(symbols: Symbols, node: Node) -> Node:
    """An `OWNS` or an `IN`. Where a reference is involved, it asks about the very copy."""
    item, container = node.args
    listed = container.type.base != "map" and (
        container.op != Op.SECTION or container.value == "now"
    )
    if any(is_foreign(it) for it in node.args):
        return node
    if listed and item.op != Op.ENTRY and any(is_reference(symbols, it) for it in node.args):
        return by_copy(symbols, Builtin.AMONG, item, container, node.place)
    return node
