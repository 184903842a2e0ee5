"""Values that depend on purchases still to be made: their bounds, and what moves them.

A value that no purchase can change is a plain Python value, and the operations here keep it so.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..graphs import intervals as spans
from ..graphs.intervals import ANY_NUMBER, ENDLESS, MAYBE, Span
from ..runtime.replay.progress import Progress
from ..runtime.values.functions import RuleError
from ..runtime.values.numbers import Number
from ..runtime.values.things import Thing
from .figures import NOTHING, Change, Changes, Var, both_ways, flipped

Value = Any
Gauge = Callable[[Progress], Any]


class Linear(NamedTuple):
    constant: Number
    weights: Mapping[Var, Number]


@dataclass(frozen=True, eq=False)
class Vague:
    span: Span = ANY_NUMBER
    helps: Changes = NOTHING
    """Nothing else can raise it, or make it true; only their opposites can lower it."""
    at: Gauge | None = None
    """Its value for one character, if that can be told."""
    linear: Linear | None = None
    """Its exact value, if it is that simple."""
    test: Literal["", "all", "some", "positive", "not_negative"] = ""
    """For a condition: what it asks of its `parts`."""
    parts: tuple[Vague, ...] = ()
    terms: tuple[Vague, ...] = ()
    """For a sum: what it adds to a constant."""
    factors: tuple[Value, ...] = ()
    any: Value = None
    """For the count of a pick that repeats: whether there is one."""


class Shape:
    """A vague value that is no number or condition."""

    def sways(self) -> Changes:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Unanswered(Shape):
    """A known entry with choices whose answers are not all known."""

    var: Var
    thing: Thing
    choices: frozenset[str] = frozenset()
    """Those that some owned copy has answered."""
    open: Mapping[str, Value] = field(default_factory=dict)
    """Those that the plan has yet to answer."""

    def sways(self) -> Changes:
        answered = (both_ways(self.var._replace(facet=choice)) for choice in self.choices)
        return sways(*self.open.values()).union(*answered)


@dataclass(frozen=True, eq=False)
class Bag(Shape):
    """A list, as how often each item is there and the item."""

    members: Sequence[tuple[Value, Value]]

    def sways(self) -> Changes:
        return sways(*self.members)


@dataclass(frozen=True, eq=False)
class Chart(Shape):
    """A map of numbers, in which 0 stands for a missing key."""

    numbers: Mapping[Thing, Value]

    def sways(self) -> Changes:
        return sways(*self.numbers.values())


def span_of(value: Value) -> Span:
    return value.span if isinstance(value, Vague) else Span(value, value)


def helps(*values: Value) -> Changes:
    return NOTHING.union(*(value.helps for value in values if isinstance(value, Vague)))


def sways(*values: Value) -> Changes:
    """Every change that can make a difference to any of them."""
    found: set[Change] = set()
    for value in values:
        if isinstance(value, Vague):
            found |= value.helps | flipped(value.helps)
        elif isinstance(value, Shape):
            found |= value.sways()
        elif isinstance(value, list | tuple):
            found |= sways(*value)
    return frozenset(found)


def is_known(value: Value) -> bool:
    if isinstance(value, Vague | Shape):
        return False
    return not isinstance(value, list | tuple) or all(map(is_known, value))


def gauge(function: Callable[..., Any], *values: Value) -> Gauge | None:
    """The function of the values that one character gives them."""
    parts = [v.at if isinstance(v, Vague) else (lambda _, v=v: v) for v in values]
    readable = [part for part in parts if part]
    if len(readable) < len(parts):
        return None
    return lambda progress: function(*[part(progress) for part in readable])


def bounded(
    span: Span, changes: Iterable[Change], at: Gauge | None = None, linear: Linear | None = None
) -> Value:
    return span.low if span.exact else Vague(span, frozenset(changes), at, linear)


def opaque(value: Value) -> Value:
    """For what is worked out in the middle of a purchase, where no character shows it."""
    return Vague(value.span, value.helps) if isinstance(value, Vague) else value


def total(values: Iterable[Value]) -> Value:
    constant: Number = 0
    vague = []
    for value in values:
        if isinstance(value, Vague):
            vague.append(value)
        else:
            constant += value
    if not vague or (len(vague) == 1 and not constant):
        return vague[0] if vague else constant
    span = Span(constant, constant)
    for value in vague:
        span = spans.add(span, value.span)
    linears = [value.linear for value in vague if value.linear]
    weights: dict[Var, Number] = {}
    for linear in linears:
        for var, weight in linear.weights.items():
            weights[var] = weights.get(var, 0) + weight
    whole = Linear(constant + sum(linear.constant for linear in linears), weights)
    at = gauge(lambda *numbers: sum(numbers, constant), *vague)
    terms = tuple(term for value in vague for term in value.terms or (value,))
    exact = whole if len(linears) == len(vague) else None
    return span.low if span.exact else Vague(span, helps(*vague), at, exact, terms=terms)


def product(a: Value, b: Value) -> Value:
    if isinstance(b, Vague):
        a, b = b, a
    if not isinstance(a, Vague):
        return a * b
    if b == 1:
        return a
    if a.test and isinstance(b, Vague) and b.test:
        return every([a, b])
    linear = None
    if a.linear and not isinstance(b, Vague):
        linear = Linear(a.linear.constant * b, {v: w * b for v, w in a.linear.weights.items()})
    changes = _scaled(a, span_of(b)) | _scaled(b, a.span)
    span, at = spans.multiply(a.span, span_of(b)), gauge(operator.mul, a, b) or _nought(a, b)
    return span.low if span.exact else Vague(span, changes, at, linear, factors=(a, b))


def _nought(*factors: Value) -> Gauge | None:
    """A product is 0 if one factor is, though the other cannot be read."""
    known = next((f.at for f in factors if isinstance(f, Vague) and f.at), None)

    def at(progress: Progress) -> int:
        if known is None or known(progress):
            raise RuleError("its value cannot be told")
        return 0

    return at if known else None


def _scaled(value: Value, factor: Span) -> Changes:
    rising = helps(value) if factor.high > 0 else NOTHING
    return rising | flipped(helps(value)) if factor.low < 0 else rising


def negative(value: Value) -> Value:
    return product(value, -1)


def difference(a: Value, b: Value) -> Value:
    return total([a, negative(b)])


def rising(value: Value, function: Callable[[Number], Any]) -> Value:
    """Applies a function that never falls."""
    return bounded(spans.rounded(span_of(value), function), helps(value), gauge(function, value))


def at_least(a: Value, b: Value, strictly: bool = False) -> Value:
    gap = difference(a, b)
    low, high = span_of(gap)
    if low > 0 or (low == 0 and not strictly):
        return True
    if high < 0 or (high == 0 and strictly):
        return False
    at = gauge(operator.gt if strictly else operator.ge, gap, 0)
    return Vague(MAYBE, gap.helps, at, None, "positive" if strictly else "not_negative", (gap,))


def present(times: Value) -> Value:
    """Whether a count is above 0. A count of one at most is its own truth value."""
    if not isinstance(times, Vague):
        return times > 0
    if times.any is not None:
        return times.any
    test = times if times.test else at_least(times, 1)
    if isinstance(test, Vague) and times.span == MAYBE:
        return Vague(MAYBE, test.helps, times.at, times.linear, test.test, test.parts)
    return test


def every(conditions: Iterable[Value]) -> Value:
    return _joined("all", conditions)


def some(conditions: Iterable[Value]) -> Value:
    return _joined("some", conditions)


def _joined(test: Literal["all", "some"], conditions: Iterable[Value]) -> Value:
    decisive = test == "some"
    parts: list[Vague] = []
    for condition in conditions:
        if isinstance(condition, Vague):
            parts += condition.parts if condition.test == test else [condition]
        elif bool(condition) == decisive:
            return decisive
    if len(parts) < 2:
        return parts[0] if parts else not decisive
    at = gauge(lambda *truths: any(truths) if decisive else all(truths), *parts)
    return Vague(MAYBE, helps(*parts), at, None, test, tuple(parts))


def opposite(condition: Value) -> Value:
    if not isinstance(condition, Vague):
        return not condition
    if condition.test in ("all", "some"):
        return (some if condition.test == "all" else every)(map(opposite, condition.parts))
    if condition.test:
        return at_least(0, condition.parts[0], strictly=condition.test == "not_negative")
    return Vague(MAYBE, flipped(condition.helps), gauge(operator.not_, condition))


def implies(condition: Value, consequence: Value) -> Value:
    given = set(map(outline, conjuncts(condition)))
    if isinstance(consequence, Vague):
        consequence = every(part for part in conjuncts(consequence) if outline(part) not in given)
    return some([opposite(condition), consequence])


def either(condition: Value, yes: Value, no: Value) -> Value:
    """`if` for numbers."""
    if not isinstance(condition, Vague):
        return yes if condition else no
    if not isinstance(yes, Vague) and not isinstance(no, Vague):
        return total([no, product(condition, yes - no)])
    a, b = span_of(yes), span_of(no)
    changes = helps(yes, no) | _scaled(condition, spans.add(a, spans.negate(b)))
    at = gauge(lambda holds, yes, no: yes if holds else no, condition, yes, no)
    return bounded(Span(min(a.low, b.low), max(a.high, b.high)), changes, at)


def members(value: Value) -> Sequence[tuple[Value, Value]]:
    if isinstance(value, Bag):
        return value.members
    if isinstance(value, Vague):
        # The span of a list or a map is that of its items.
        return [(Vague(Span(0, ENDLESS), sways(value)), Vague(value.span, sways(value)))]
    return [(1, item) for item in value]


def largest(items: Sequence[tuple[Value, Value]]) -> Value:
    """0 if there are none."""
    items = [(present(times), item) for times, item in items if span_of(times).high > 0]
    sure = [span_of(item).low for there, item in items if there is True]
    bounds = [span_of(item) for _, item in items] + ([] if sure else [spans.ZERO])
    span = Span(max(sure) if sure else min(b.low for b in bounds), max(b.high for b in bounds))
    changes: set[Change] = set()
    for there, item in items:
        if span_of(item).high > span.low or not sure:
            lowers = not sure and span_of(item).low < 0
            changes |= helps(item) | (sways(there) if lowers else helps(there))

    def most(*flat: Number) -> Number:
        return max((n for there, n in zip(flat[::2], flat[1::2], strict=True) if there), default=0)

    return bounded(span, changes, gauge(most, *(part for pair in items for part in pair)))


def smallest(items: Sequence[tuple[Value, Value]]) -> Value:
    return negative(largest([(times, negative(item)) for times, item in items]))


def positive_part(value: Value) -> Value:
    return largest([(1, 0), (1, value)])


def conjuncts(condition: Value) -> Sequence[Vague]:
    if not isinstance(condition, Vague):
        return ()
    return condition.parts if condition.test == "all" else (condition,)


def outline(value: Value) -> Hashable:
    """Equal only for values that are the same for every character."""
    if not isinstance(value, Vague):
        return value  # type: ignore[no-any-return]  # a number
    if value.linear:
        return value.linear.constant, frozenset(value.linear.weights.items())
    return (value.test, *map(outline, value.parts)) if value.test else value


def truth(condition: Vague, progress: Progress) -> bool | None:
    """None if it cannot be told."""
    try:
        return bool(condition.at(progress)) if condition.at else None
    except (RuleError, ZeroDivisionError):
        return None
