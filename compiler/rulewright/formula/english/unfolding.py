"""Inlines a short named formula at its call, where its words say more than its name."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice

from ...runtime.values.rules import Function
from ..facts import uses
from ..operations import Op
from ..tree import Formula, Node

_LARGEST_CONDITION, _LARGEST_VALUE = 16, 7


def unfold(call: Node, function: Function[Formula]) -> Node | None:
    """Nothing if it is long, or is a named figure that readers know by that name."""
    condition = call.type.base == "bool"
    largest = _LARGEST_CONDITION if condition else _LARGEST_VALUE
    body = function.body.node
    if not (condition or function.inputs) or function.recursive or _is_over(body, largest):
        return None
    if any(node.op == Op.SELF for node in body.walk()):  # it may be another's, at the call
        return None
    bound = {node.name for node in body.walk() if node.op in (Op.FOR, Op.LET)}
    if any(uses(arg, *bound) for arg in call.args):
        return None
    inputs = {field.id: arg for field, arg in zip(function.inputs, call.args, strict=True)}
    written = _substitute(body, inputs)
    return None if _is_over(written, largest * 2) or bound & inputs.keys() else written


def _is_over(node: Node, size: int) -> bool:
    return next(islice(node.walk(), size, None), None) is not None


def _substitute(node: Node, inputs: Mapping[str, Node]) -> Node:
    if node.op == Op.LOCAL:
        return inputs.get(node.name, node)
    return node._replace(args=tuple(_substitute(arg, inputs) for arg in node.args))
