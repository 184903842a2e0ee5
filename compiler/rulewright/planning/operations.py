"""The operations of the formula language that need no rulebook, for vague values."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from ..formula.ops import ROUNDINGS
from ..graphs import intervals as spans
from ..graphs.intervals import ENDLESS, MAYBE, Span
from ..runtime.values.functions import distinct, power
from ..runtime.values.numbers import Number, simplest
from . import values as v
from .values import Bag, Vague, Value, is_known, members, span_of, sways

_LONGEST_RANGE = 200


def _inverse(number: Number) -> Number:
    return simplest(1 / Fraction(number))


def _quotient(a: Value, b: Value) -> Value:
    if is_known(b):
        return v.product(a, _inverse(b))
    changes = v.helps(v.negative(b)) if b.span.low > 0 else sways(b)
    return v.product(a, v.bounded(spans.divide(spans.TRUE, b.span), changes, v.gauge(_inverse, b)))


def _unordered(span: Callable[..., Span], exact: Callable[..., Value], *parts: Value) -> Value:
    """For arithmetic that may go either way when its operands rise."""
    if is_known(parts):
        return exact(*parts)
    return v.bounded(span(*map(span_of, parts)), sways(*parts), v.gauge(exact, *parts))


def _sum(items: Value) -> Value:
    return v.total(v.product(times, number) for times, number in members(items))


def _all(items: Value) -> Value:
    return v.every(v.some([v.opposite(v.present(times)), it]) for times, it in members(items))


def _distinct(items: Value) -> Value:
    if is_known(items):
        return distinct(items)
    changes = sways(items)
    return Bag([(Vague(MAYBE, changes), item) for _, item in members(items)])


def _range(first: Value, last: Value) -> Value:
    low, high = span_of(first).low, span_of(last).high
    if high - low > _LONGEST_RANGE:
        length = v.positive_part(v.total([v.difference(last, first), 1]))
        times = Vague(Span(0, ENDLESS), v.helps(length), v.gauge(int, length))
        return Bag([(times, Vague(Span(low, high), sways(first)))])
    numbers = list(range(int(low), int(high) + 1))
    if is_known([first, last]):
        return numbers
    return Bag([(v.every([v.at_least(n, first), v.at_least(last, n)]), n) for n in numbers])


def _join(a: Value, b: Value) -> Value:
    return [*a, *b] if is_known([a, b]) else Bag([*members(a), *members(b)])


OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": lambda a, b: v.total([a, b]),
    "-": v.difference,
    "*": v.product,
    "/": _quotient,
    "neg": v.negative,
    "mod": partial(_unordered, spans.remainder, operator.mod),
    "^": partial(_unordered, spans.power, lambda a, b: simplest(power(a, b, ""))),
    "abs": partial(_unordered, spans.absolute, abs),
    **{name: partial(v.rising, function=how) for name, how in ROUNDINGS.items()},
    ">=": v.at_least,
    ">": lambda a, b: v.at_least(a, b, strictly=True),
    "<=": lambda a, b: v.at_least(b, a),
    "<": lambda a, b: v.at_least(b, a, strictly=True),
    "not": v.opposite,
    "list": lambda *items: list(items),
    "range": _range,
    "join": _join,
    "sum": _sum,
    "count": lambda items: v.total(times for times, _ in members(items)),
    "any": lambda items: v.some(v.every([v.present(n), it]) for n, it in members(items)),
    "all": _all,
    "max": lambda items: v.largest(members(items)),
    "min": lambda items: v.smallest(members(items)),
    "at_least": lambda count, items: v.at_least(_sum(items), count),
    "sort": lambda items: sorted(items) if is_known(items) else Bag(members(items)),
    "reverse": lambda items: items[::-1] if is_known(items) else Bag(members(items)),
    "distinct": _distinct,
    "gm": lambda: True,
}
