"""A formula as a bundle holds it: its lowered tree, and what a runtime must know to call it."""

from __future__ import annotations

from collections.abc import Set
from typing import Any

from ...formula.lowering import lower
from ...formula.operations import Op
from ...formula.ownership import ANYWHERE
from ...formula.tree import Formula

Json = dict[str, Any]


def stated(**keys: object) -> Json:
    """Without the keys that have nothing to say. A zero says something."""
    return {key: value for key, value in keys.items() if value or type(value) is int}


class TreeEncoder:
    def __init__(self, specialised: Set[str], additive: bool) -> None:
        """`specialised` are the kinds of which some rating has specialties."""
        self._specialised, self._additive = specialised, additive

    def formula(self, formula: Formula) -> Json:
        nodes = list(formula.node.walk())
        ops = {node.op for node in nodes}
        asked = (node.args for node in nodes if node.op == Op.OWNS and node.value != ANYWHERE)
        pinned = {f"{home.name}.{entry.name}" for entry, home in asked if entry.op == Op.ENTRY}
        return {"tree": lower(formula.node, self._specialised, self._additive)} | stated(
            takes=Op.LOCAL in ops and [name for name, _ in formula.parameters],
            pinned=sorted(pinned),
            reads=list(formula.sections_in_doubt),
            address=any(op.signature.can_fail for op in ops) and formula.address,
        )
