"""Putting the body of a `let` or of a named formula in the place where it is used."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice

from .facts import called, uses
from .operations import Op
from .tree import Formula, Node

INLINED = (Op.LET, Op.CALL, Op.DERIVED)
DEEPEST = 12
_MOST_NODES = 1_000


class TooIntricate(Exception):
    pass


def inlined(node: Node, checked: Mapping[str, Formula]) -> Node:
    """For one of `INLINED`. `checked` has the named formulas by address."""
    if node.op == Op.LET:
        return substituted(node.args[1], {node.name: node.args[0]})
    body = checked[called(node)]
    inputs = {name: arg for (name, _), arg in zip(body.parameters, node.args, strict=True)}
    return substituted(body.node, inputs)


def small(node: Node) -> Node:
    if next(islice(node.walk(), _MOST_NODES, None), None) is not None:
        raise TooIntricate
    return node


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    if node.op == Op.LOCAL:
        return values.get(node.name, node)
    args = [substituted(arg, values) for arg in node.args[:1]]
    if node.op in (Op.FOR, Op.LET):
        values = {name: value for name, value in values.items() if name != node.name}
        if any(uses(value, node.name) for value in values.values()):
            raise TooIntricate  # the name would be captured
    return node._replace(args=(*args, *(substituted(arg, values) for arg in node.args[1:])))
