"""Groups of operations, and small questions about one node of a typed tree."""

from __future__ import annotations

from collections.abc import Set

from ..runtime.values.address import Address
from .operations import Op, Operation
from .tree import Node

OPPOSITE: dict[str, Op] = {
    Op.EQ: Op.NE,
    Op.NE: Op.EQ,
    Op.LT: Op.GE,
    Op.LE: Op.GT,
    Op.GT: Op.LE,
    Op.GE: Op.LT,
}
COMPARISONS = frozenset(OPPOSITE)
FIXED = frozenset((Op.VALUE, Op.ENTRY))
_LOOK_UPS, _ENTRY_IN_SECTION = frozenset((Op.OWNS, Op.RATED)), (Op.ENTRY, Op.SECTION)
_GROUPS: dict[Operation, str] = {
    Op.CALL: "formulas",
    Op.ROLL: "rolls",
    Op.TABLE: "tables",
    Op.OPTION: "options",
    Op.POOL: "pools",
    Op.LINK: "links",
}
_NOWHERE = Address()


def address_of(node: Node) -> Address:
    """Of the entry, formula, roll, derived value, table or option that a node names, if any."""
    if node.op == Op.ENTRY:
        return Address("entries", node.type.kinds[0], node.name)
    if node.op == Op.RECUR:
        return address_of(node._replace(op=node.value))
    if node.op == Op.DERIVED:
        return derived_address(node.name)
    return Address(_GROUPS[node.op], node.name) if node.op in _GROUPS else _NOWHERE


def derived_address(name: str) -> Address:
    """Of `defence`, or of `weapon.to_hit`."""
    kind, _, id = name.rpartition(".")
    return Address("kinds", kind, "derived", id) if kind else Address("derived", id)


def is_plain_look_up(node: Node) -> bool:
    """Of a printed entry in a section. Most of a large book's rules are made of these."""
    return node.op in _LOOK_UPS and (node.args[0].op, node.args[1].op) == _ENTRY_IN_SECTION


def is_derived(node: Node) -> bool:
    return Op.DERIVED in (node.op, node.op == Op.RECUR and node.value)


def is_true(node: Node) -> bool:
    return node.op == Op.VALUE and node.value is True


def is_local(node: Node, name: str) -> bool:
    return node.op == Op.LOCAL and node.name == name


def flatten(node: Node, op: str) -> list[Node]:
    return [leaf for arg in node.args for leaf in flatten(arg, op)] if node.op == op else [node]


def drops_specialty(node: Node, other: Node, specialised: Set[str]) -> bool:
    """A specialty counts as its entry when it is compared with printed ones."""
    printed = all(n.op == Op.ENTRY for n in (other.args if other.op == Op.LIST else (other,)))
    return printed and node.op != Op.ENTRY and not specialised.isdisjoint(node.type.kinds)
