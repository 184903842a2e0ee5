"""How far a condition is from holding: its branch distance, as a formula of its own.

The distance is 0 exactly when the condition holds, and grows as its figures move further away.
"""

from __future__ import annotations

from collections.abc import Mapping

from .inlining import DEEPEST, INLINED, TooIntricate, inlined, small
from .nodes import OPPOSITE
from .operations import Builtin, Op, Operation
from .tree import Formula, Node
from .types import INT, NUMBER, is_number, list_of


def shortfall(condition: Node, checked: Mapping[str, Formula]) -> Node | None:
    """Nothing if it would be very large. `checked` has the named formulas by address."""
    try:
        return _distance(condition, True, checked, 0)
    except TooIntricate:
        return None


def _distance(node: Node, wanted: bool, checked: Mapping[str, Formula], depth: int) -> Node:
    def inner(part: Node, wanted: bool = wanted) -> Node:
        return _distance(part, wanted, checked, depth + 1)

    def number(op: Operation, *args: Node) -> Node:
        return Node(op, NUMBER, node.place, args)

    def each(conditions: Node) -> Node:
        if conditions.op == Op.FOR:
            args = (*conditions.args[:2], inner(conditions.args[2]))
            return conditions._replace(type=list_of(NUMBER), args=args)
        return Node(Op.LIST, list_of(NUMBER), node.place, tuple(map(inner, conditions.args)))

    if depth > DEEPEST:
        raise TooIntricate
    op, args = small(node).op, node.args
    if op == Op.NOT:
        return inner(args[0], not wanted)
    if op == Op.IF:
        return small(number(Op.IF, args[0], inner(args[1]), inner(args[2])))
    if op in INLINED:
        return inner(inlined(node, checked))

    zero, one = (Node(Op.VALUE, INT, node.place, value=n) for n in (0, 1))
    gap = one
    if op in (Op.AND, Op.OR):
        gap = number(Builtin.SUM, each(node))
    elif op in (Op.ANY, Op.ALL, Builtin.AT_LEAST) and args[-1].op in (Op.FOR, Op.LIST):
        # Where one item would do, more items must not make the distance grow.
        one_will_do = op != Builtin.AT_LEAST and (op == Op.ANY) == wanted
        gap = number(
            Op.ADD, one, number(Builtin.MIN if one_will_do else Builtin.SUM, each(args[-1]))
        )
    elif op in OPPOSITE and is_number(args[0].type):
        gap = number(Op.ADD, one, number(Builtin.ABS, number(Op.SUB, *args)))
    return small(number(Op.IF, node, *((zero, gap) if wanted else (gap, zero))))
