"""A static estimate of what a formula costs to run, and the limits on that cost."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .facts import CALLS, called
from .nodes import is_plain_look_up
from .operations import Op
from .symbols import Symbols
from .tree import Node

MOST_WORK = 10**7
MOST_FACTORS = 200
DEEPEST_CALL = 40
DEEPEST_NESTING = 250
"""Through every formula that one uses. Whatever follows a formula must fit this on its stack."""
_USUAL_LIST = 30
_USUAL_RANGE = 1_000


class Estimate(NamedTuple):
    work: int = 1
    """An estimate of the operations."""
    factors: int = 1
    """How many inputs' worth of digits, or of items, the result may have."""
    calls: int = 0
    """The longest chain of formulas that it sets off."""
    depth: int = 1
    """Of its tree, with the trees of those formulas in place."""


_LEAST, _NOTHING = Estimate(), Estimate(work=0, depth=0)
_BINDING, _ADDING, _MULTIPLYING = (Op.LET, Op.FOR), (Op.ADD, Op.SUB), (Op.MUL, Op.DIV, Op.JOIN)


def estimate(
    node: Node, symbols: Symbols, known: Mapping[str, Estimate], locals: Mapping[str, int] = {}
) -> Estimate:
    """Bounds that keep a short formula from running for ever or filling the memory."""
    op = node.op
    if not node.args and op not in CALLS:
        known_local = node.name in locals and op == Op.LOCAL
        return Estimate(factors=locals[node.name]) if known_local else _LEAST
    if is_plain_look_up(node):
        return Estimate(1 + len(node.args), depth=2)
    parts: list[Estimate] = []
    for arg in node.args:
        parts.append(estimate(arg, symbols, known, locals))
        if op in _BINDING and len(parts) == 1:
            locals = {**locals, node.name: parts[0].factors}
    works, factor_counts, chains, depths = zip(*parts or [_NOTHING], strict=True)
    work, factors, calls, depth = 1 + sum(works), max(factor_counts), max(chains), 1 + max(depths)
    if op in CALLS:
        body = known.get(called(node), _LEAST)
        calls, depth = max(calls, body.calls + 1), max(depth, body.depth + 1)
        return Estimate(work + body.work, factors * body.factors, calls, depth)
    if op == Op.FOR:
        work = parts[0].work + _length(node.args[0], symbols) * (work - parts[0].work)
    elif op in _MULTIPLYING or (op in _ADDING and all(a.type.base == "number" for a in node.args)):
        factors = sum(factor_counts)
    elif op == Op.POW:
        exponent = node.args[1]
        factors = (
            factors * exponent.value if exponent.op == Op.VALUE and 0 < exponent.value <= 3 else 25
        )
    elif node.type.base == "bool":
        factors = 1 if factors <= MOST_FACTORS else factors
    return Estimate(work, factors, calls, depth)


def _length(items: Node, symbols: Symbols) -> int:
    if items.op == Op.LIST:
        return len(items.args)
    if items.op == Op.FOR:
        return _length(items.args[0], symbols)
    if items.op == Op.RANGE:
        first, last = items.args
        fixed = first.op == last.op == Op.VALUE
        return max(last.value - first.value + 1, 0) if fixed else _USUAL_RANGE
    if items.op == Op.ENTRIES or (items.op == Op.KEYS and items.args[0].op == Op.SECTION):
        assert items.type.item is not None
        return len(symbols.entries(items.type.item.kinds).by_id)
    return _USUAL_LIST
