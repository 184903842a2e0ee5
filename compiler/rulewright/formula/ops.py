"""What several readers of a typed tree need to know of its ops."""

from __future__ import annotations

import math
from collections.abc import Callable, Set

from ..runtime.values.address import Address
from ..runtime.values.functions import round_half_down, round_half_up
from ..runtime.values.numbers import Number
from .tree import Node

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
COMPARISONS = frozenset(OPPOSITE)
LOOK_UPS = frozenset(("owns", "rated", "rating"))
"""They ask a character about one entry, which is their first part."""
FIXED = frozenset(("value", "entry"))
ROUNDINGS: dict[str, Callable[[Number], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round_half_up": round_half_up,
    "round_half_down": round_half_down,
    "round_half_even": round,
}
_GROUPS = {
    "call": "formulas",
    "roll": "rolls",
    "derived": "derived",
    "table": "tables",
    "option": "options",
}


def address_of(node: Node) -> Address:
    """Of the entry, formula, roll, derived value, table or option that a node names, if any."""
    if node.op == "entry":
        return Address("entries", node.type.kinds[0], node.name)
    return Address(_GROUPS[node.op], node.name) if node.op in _GROUPS else Address()


def is_true(node: Node) -> bool:
    return node.op == "value" and node.value is True


def is_local(node: Node, name: str) -> bool:
    return node.op == "local" and node.name == name


def flatten(node: Node, op: str) -> list[Node]:
    return [leaf for arg in node.args for leaf in flatten(arg, op)] if node.op == op else [node]


def drops_specialty(node: Node, other: Node, specialised: Set[str]) -> bool:
    """A specialty counts as its entry when it is compared with printed ones."""
    printed = all(n.op == "entry" for n in (other.args if other.op == "list" else (other,)))
    return printed and node.op != "entry" and not specialised.isdisjoint(node.type.kinds)
