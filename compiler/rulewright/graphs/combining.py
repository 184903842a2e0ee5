"""What is known of the result of an operator, from what is known of its parts."""

from __future__ import annotations

from collections.abc import Callable

from ..formula.ops import ROUNDINGS
from ..formula.tree import Node
from . import intervals as spans
from .fields import blank
from .intervals import (
    FALSE,
    MAYBE,
    TRUE,
    Bag,
    Chart,
    Known,
    Member,
    Span,
    Thing,
    as_bag,
    as_span,
    as_truth,
    either,
)

SHORT_LIST = 64
"""A list up to this long is followed item by item."""

_ARITHMETIC: dict[str, Callable[[Span, Span], Span]] = {
    "+": spans.add,
    "-": lambda a, b: spans.add(a, spans.negate(b)),
    "*": spans.multiply,
    "/": spans.divide,
    "mod": spans.remainder,
    "^": spans.power,
    "<=": spans.at_most,
    ">=": lambda a, b: spans.at_most(b, a),
    "<": lambda a, b: spans.invert(spans.at_most(b, a)),
    ">": lambda a, b: spans.invert(spans.at_most(a, b)),
}


def _negated(bag: Bag) -> Bag:
    return spans.changed(bag, lambda item: spans.negate(as_span(item)))


def _some(bag: Bag) -> Span:
    return spans.largest(spans.changed(bag, as_truth))


OF_A_LIST: dict[str, Callable[[Bag], Known]] = {
    "sum": spans.total,
    "count": spans.size,
    "max": spans.largest,
    "min": lambda bag: spans.negate(spans.largest(_negated(bag))),
    "any": _some,
    "all": lambda bag: spans.invert(
        _some(spans.changed(bag, lambda item: spans.invert(as_truth(item))))
    ),
    "sort": lambda bag: bag,
    "reverse": lambda bag: bag,
    "keys": lambda bag: bag,
    "distinct": lambda bag: Bag(
        tuple(Member(item, Span(0, times.high)) for item, times in bag.members), bag.room
    ),
}


def combine(node: Node, parts: list[Known]) -> Known:
    op = node.op
    if op in _ARITHMETIC:
        return _ARITHMETIC[op](as_span(parts[0]), as_span(parts[1]))
    if op in ROUNDINGS:
        return spans.rounded(as_span(parts[0]), ROUNDINGS[op])
    match op:
        case "and":
            return min(map(as_truth, parts))
        case "or":
            return max(map(as_truth, parts))
        case "not":
            return spans.invert(as_truth(parts[0]))
        case "if":
            truth = as_truth(parts[0])
            return parts[1 if truth.low else 2] if truth.exact else either(parts[1:])
        case "==" | "!=":
            equal = _equal(node.args[0], *parts)
            return equal if op == "==" else spans.invert(equal)
        case "in":
            items = as_bag(parts[1])
            return _some(spans.changed(items, lambda it: _equal(node.args[0], parts[0], it)))
        case "neg":
            return spans.negate(as_span(parts[0]))
        case "abs":
            return spans.absolute(as_span(parts[0]))
        case "at_least":
            met = spans.total(spans.changed(as_bag(parts[1]), as_truth))
            return spans.at_most(as_span(parts[0]), met)
        case "list":
            return Bag(tuple(map(Member, parts)))
        case "join":
            return Bag(as_bag(parts[0]).members + as_bag(parts[1]).members)
        case "range":
            return _range(as_span(parts[0]), as_span(parts[1]))
        case "values" if isinstance(parts[0], Chart):
            return Bag(tuple(Member(value, MAYBE) for _, value in parts[0].pairs))
        case "index":
            return _item(node, *parts)
        case "stated" if isinstance(parts[0], Thing) and node.name in dict(parts[0].answers):
            return TRUE
        case "given" if isinstance(parts[0], Thing):
            return TRUE if parts[0].kind else FALSE
    return None


def _equal(left: Node, a: Known, b: Known) -> Span:
    # Free text may be compared in any spelling; only the words of a `one of` surely differ.
    if isinstance(a, str) and isinstance(b, str) and a != b and left.type.words:
        return FALSE
    return spans.same(a, b)


def _range(first: Span, last: Span) -> Bag:
    most = last.high - first.low + 1
    if most <= 0:
        return Bag(())
    if most > SHORT_LIST:
        return Bag((Member(Span(first.low, last.high), Span(0, most)),))
    numbers = range(int(first.low), int(last.high) + 1)
    return Bag(
        tuple(Member(Span(n, n), TRUE if first.high <= n <= last.low else MAYBE) for n in numbers)
    )


def _item(node: Node, container: Known, key: Known) -> Known:
    if isinstance(container, Bag):
        return either([blank(node.type), *(member.item for member in container.members)])
    if not isinstance(container, Chart):
        return None
    if isinstance(key, Thing) and key.id:
        found = (value for other, value in container.pairs if spans.same(key, other) == TRUE)
        return next(found, blank(node.type))
    return either([blank(node.type), *(value for _, value in container.pairs)])
