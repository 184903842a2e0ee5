"""Monotonicity analysis: which way a value moves as a character gains things.

The answer may be "either way" for a value that is monotonic, but never the reverse.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .facts import CALLS, called
from .nodes import is_plain_look_up
from .operations import Builtin, Op
from .tree import Formula, Node

Direction = int | None
"""Only up (1), only down (-1), never (0), or either way."""
_GROWING = (Op.SECTION, Op.STEP)
_ERRATIC = (Op.BUDGET, Op.EFFECTIVE, Op.RECUR, Op.POOL, Op.OF)


def direction(node: Node, checked: Mapping[str, Formula], depth: int = 6) -> Direction:
    """`depth` is how many calls to follow, and `checked` has their bodies by address."""
    op = node.op
    if op in _GROWING or is_plain_look_up(node):
        return 1
    if op in _ERRATIC or (op in CALLS and not depth):
        return None
    moves = [direction(arg, checked, depth) for arg in node.args]
    if moves.count(0) < len(moves):
        return _combined(node, moves, checked, depth)
    if op in CALLS and (body := checked[called(node)]).reads:
        return direction(body.node, checked, depth - 1)
    return 0


def _combined(
    node: Node, moves: list[Direction], checked: Mapping[str, Formula], depth: int
) -> Direction:
    op, first = node.op, node.args[0]
    match op:
        case Op.AND | Op.OR | Op.ANY | Op.OWNS | Op.RATED | Op.RATING | Op.ADD | Op.LIST:
            return _together(moves)
        case Op.FOR | Op.KEYS | Builtin.AMONG | Builtin.COUNT | Builtin.FLOOR | Builtin.CEIL:
            return _together(moves)
        case Op.NOT | Op.NEG | Op.LT | Op.LE | Builtin.AT_LEAST:
            return _together([moves[0] and -moves[0], *moves[1:]])
        case Op.SUB | Op.GT | Op.GE:
            return _together([moves[0], moves[1] and -moves[1]])
        case Op.EQ if any(arg.op == Op.SECTION and arg.type.kinds for arg in node.args):
            return _together(moves)  # A single pick is filled once.
        case Builtin.MAX if (
            first.op == Op.LIST
        ):  # a built list gives 0 while empty, then maybe less
            return _together(moves)
        case Op.ALL if first.op == Op.FOR and direction(first.args[0], checked, depth) == 0:
            return _together(moves)
        case _:
            return None


def _together(moves: Iterable[Direction]) -> Direction:
    kinds = set(moves) - {0}
    return kinds.pop() if len(kinds) == 1 else None if kinds else 0
