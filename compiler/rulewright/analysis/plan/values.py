"""Values that depend on purchases still to be made: their bounds, and what moves them.

A value that no purchase can change is a plain Python value, and the operations here keep it so.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ...runtime.numbers import Number
from ...runtime.things import Thing
from .. import spans
from ..spans import ANY_NUMBER, MAYBE, Span

Value = Any

ANY = "*"
BUDGETS = "/budgets"
"""In place of a section, for what is spent of a budget, less what grants have added to it."""


class Var(NamedTuple):
    """One figure of a character: a rating, a number section, or how often a pick is held."""

    section: str
    entry: str = ""
    choice: str = ""
    """Narrows it to the picks that give this choice an `answer`; None stands for any."""
    answer: Hashable = None
    span: str = "now"

    def covers(self) -> tuple[Var, ...]:
        """Itself, and the wildcards under which a purchase may change it."""
        if not self.entry or self.section == BUDGETS:
            return (self,)
        whole = Var(self.section, ANY, span=self.span)
        if not self.choice:
            return self, whole
        return self, whole, Var(self.section, self.entry, ANY, span=self.span)


Change = tuple[Var, int]
"""A figure going up (1) or down (-1)."""
Changes = frozenset[Change]


class Linear(NamedTuple):
    constant: Number
    weights: Mapping[Var, Number]


@dataclass(frozen=True, eq=False)
class Vague:
    span: Span = ANY_NUMBER
    helps: Changes = frozenset()
    """Nothing else can raise it, or make it true; only their opposites can lower it."""
    linear: Linear | None = None
    """Its exact value, if it is that simple."""
    test: Literal["", "all", "some", "positive", "not_negative"] = ""
    """For a condition: what it asks of its `parts`."""
    parts: tuple[Vague, ...] = ()


class Unanswered(NamedTuple):
    """A known entry with choices whose answers are not known."""

    var: Var
    thing: Thing
    choices: frozenset[str]


class Bag(NamedTuple):
    """A list as its items and how often each is there."""

    members: Sequence[tuple[Value, Value]]


def span_of(value: Value) -> Span:
    return value.span if isinstance(value, Vague) else Span(value, value)


def helps(value: Value) -> Changes:
    return value.helps if isinstance(value, Vague) else frozenset()


def flipped(changes: Iterable[Change]) -> Changes:
    return frozenset((var, -way) for var, way in changes)


def sways(*values: Value) -> Changes:
    """Every change that can make a difference to any of them."""
    found: set[Change] = set()
    for value in values:
        if isinstance(value, Vague):
            found |= value.helps | flipped(value.helps)
        elif isinstance(value, Unanswered):
            found |= {(value.var._replace(choice=c), way) for c in value.choices for way in (1, -1)}
        elif isinstance(value, list | tuple):
            found |= sways(*value)
    return frozenset(found)


def is_known(value: Value) -> bool:
    if isinstance(value, Vague | Unanswered | Bag):
        return False
    return not isinstance(value, list | tuple) or all(map(is_known, value))


def bounded(span: Span, changes: Iterable[Change], linear: Linear | None = None) -> Value:
    return span.low if span.exact else Vague(span, frozenset(changes), linear)


def _linear(value: Value) -> Linear | None:
    return value.linear if isinstance(value, Vague) else Linear(value, {})


def total(values: Iterable[Value]) -> Value:
    constant: Number = 0
    span, changes = spans.ZERO, set[Change]()
    weights: dict[Var, Number] | None = {}
    for value in values:
        span = spans.add(span, span_of(value))
        changes |= helps(value)
        linear = _linear(value)
        if linear is None or weights is None:
            weights = None
            continue
        constant += linear.constant
        for var, weight in linear.weights.items():
            weights[var] = weights.get(var, 0) + weight
    return bounded(span, changes, None if weights is None else Linear(constant, weights))


def product(a: Value, b: Value) -> Value:
    if isinstance(b, Vague):
        a, b = b, a
    if not isinstance(a, Vague):
        return a * b
    linear = None
    if a.linear and not isinstance(b, Vague):
        linear = Linear(a.linear.constant * b, {v: w * b for v, w in a.linear.weights.items()})
    changes = _scaled(a, span_of(b)) | _scaled(b, a.span)
    return bounded(spans.multiply(a.span, span_of(b)), changes, linear)


def _scaled(value: Value, factor: Span) -> Changes:
    rising = helps(value) if factor.high > 0 else frozenset()
    return rising | flipped(helps(value)) if factor.low < 0 else rising


def negative(value: Value) -> Value:
    return product(value, -1)


def difference(a: Value, b: Value) -> Value:
    return total([a, negative(b)])


def rising(value: Value, function: Callable[[Number], Any]) -> Value:
    """Applies a function that never falls."""
    return bounded(spans.rounded(span_of(value), function), helps(value))


def at_least(a: Value, b: Value, strictly: bool = False) -> Value:
    gap = difference(a, b)
    low, high = span_of(gap)
    if low > 0 or (low == 0 and not strictly):
        return True
    if high < 0 or (high == 0 and strictly):
        return False
    return Vague(MAYBE, gap.helps, None, "positive" if strictly else "not_negative", (gap,))


def present(times: Value) -> Value:
    """Whether a count is above 0. A count of one at most is its own truth value."""
    if isinstance(times, Vague) and times.test:
        return times
    test = at_least(times, 1)
    if isinstance(test, Vague) and times.span == MAYBE:
        return Vague(MAYBE, test.helps, times.linear, test.test, test.parts)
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
    return Vague(MAYBE, frozenset().union(*(p.helps for p in parts)), None, test, tuple(parts))


def opposite(condition: Value) -> Value:
    if not isinstance(condition, Vague):
        return not condition
    if condition.test in ("all", "some"):
        return (some if condition.test == "all" else every)(map(opposite, condition.parts))
    if condition.test:
        return at_least(0, condition.parts[0], strictly=condition.test == "not_negative")
    return Vague(MAYBE, flipped(condition.helps))


def either(condition: Value, yes: Value, no: Value) -> Value:
    """`if` for numbers."""
    if not isinstance(condition, Vague):
        return yes if condition else no
    if not isinstance(yes, Vague) and not isinstance(no, Vague):
        return total([no, product(condition, yes - no)])
    a, b = span_of(yes), span_of(no)
    changes = helps(yes) | helps(no) | _scaled(condition, spans.add(a, spans.negate(b)))
    return bounded(Span(min(a.low, b.low), max(a.high, b.high)), changes)


def members(value: Value) -> Sequence[tuple[Value, Value]]:
    if isinstance(value, Bag):
        return value.members
    if isinstance(value, Vague):
        # The span of a list or a map is that of its items.
        return [(Vague(Span(0, spans.ENDLESS), sways(value)), Vague(value.span, sways(value)))]
    return [(1, item) for item in value]


def largest(items: Sequence[tuple[Value, Value]]) -> Value:
    """0 if there are none."""
    sure = [span_of(item).low for times, item in items if span_of(times).low > 0]
    bounds = [span_of(item) for _, item in items] + ([] if sure else [spans.ZERO])
    span = Span(max(sure) if sure else min(b.low for b in bounds), max(b.high for b in bounds))
    changes: set[Change] = set()
    for times, item in items:
        if span_of(item).high > span.low or not sure:
            lowers = not sure and span_of(item).low < 0
            changes |= helps(item) | (sways(times) if lowers else helps(times))
    return bounded(span, changes)


def negated(items: Sequence[tuple[Value, Value]]) -> list[tuple[Value, Value]]:
    return [(times, negative(item)) for times, item in items]


def outline(value: Value) -> Hashable:
    """Equal for values that a search would treat alike."""
    if not isinstance(value, Vague):
        return value  # type: ignore[no-any-return]  # a number
    linear = value.linear and (value.linear.constant, frozenset(value.linear.weights.items()))
    return value.span, value.helps, linear, value.test, tuple(map(outline, value.parts))
