"""What is known of a value that depends on the character: never too narrow, often too wide."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from ..runtime.values.numbers import Number, simplest

Bound = Number | float
"""A float is always infinite."""

ENDLESS = math.inf
_HUGE = 10**30


class Span(NamedTuple):
    """A number between two bounds. False and true are 0 and 1."""

    low: Bound
    high: Bound

    @property
    def exact(self) -> bool:
        return self.low == self.high


FALSE, TRUE, MAYBE = Span(0, 0), Span(1, 1), Span(0, 1)
ZERO = FALSE
ANY_NUMBER = Span(-ENDLESS, ENDLESS)


class Thing(NamedTuple):
    """A printed entry; without an id, some custom entry; without a kind, the blank one."""

    kind: str
    id: str
    answers: tuple[tuple[str, Known], ...] = ()


BLANK = Thing("", "")


class Member(NamedTuple):
    """An item of a list, and how often it is there."""

    item: Known
    times: Span = TRUE


class Bag(NamedTuple):
    """A list whose order is forgotten."""

    members: tuple[Member, ...]
    room: Bound = ENDLESS


class Chart(NamedTuple):
    """A map."""

    pairs: tuple[tuple[Known, Known], ...]


Known = Span | Thing | Bag | Chart | str | None
"""None stands for any value at all."""

ANY_LIST = Bag((Member(None, Span(0, ENDLESS)),))


def exactly(number: Bound) -> Span:
    return Span(number, number)


def within(low: Number | None, high: Number | None) -> Span:
    """None is no bound."""
    return Span(-ENDLESS if low is None else low, ENDLESS if high is None else high)


def as_span(value: Known) -> Span:
    return value if isinstance(value, Span) else ANY_NUMBER


def as_truth(value: Known) -> Span:
    return value if isinstance(value, Span) else MAYBE


def as_bag(value: Known) -> Bag:
    if isinstance(value, Chart):
        # A key whose number is 0 may count as absent.
        return Bag(tuple(Member(key, MAYBE) for key, _ in value.pairs))
    return value if isinstance(value, Bag) else ANY_LIST


def either(values: Iterable[Known]) -> Known:
    """What is known of a value that is one of these."""
    options = list(values)
    spans = [value for value in options if isinstance(value, Span)]
    if spans and len(spans) == len(options):
        return Span(min(span.low for span in spans), max(span.high for span in spans))
    return options[0] if len(set(options)) == 1 else None


def _between(bounds: list[Bound]) -> Span:
    """Bounds are kept small enough to be added to an infinity."""
    low, high = min(bounds), max(bounds)
    return Span(
        -ENDLESS if low < -_HUGE else min(low, _HUGE),
        ENDLESS if high > _HUGE else max(high, -_HUGE),
    )


def add(a: Span, b: Span) -> Span:
    return Span(a.low + b.low, a.high + b.high)


def negate(a: Span) -> Span:
    return Span(-a.high, -a.low)


def multiply(a: Span, b: Span) -> Span:
    return _between([x * y if x and y else 0 for x in a for y in b])


def divide(a: Span, b: Span) -> Span:
    if b.low <= 0 <= b.high:
        return ANY_NUMBER
    low, high = (0 if isinstance(x, float) else simplest(1 / Fraction(x)) for x in reversed(b))
    return multiply(a, Span(low, high))


def remainder(a: Span, b: Span) -> Span:
    if b.low <= 0:
        return ANY_NUMBER
    return exactly(a.low % b.low) if a.exact and b.exact else Span(0, b.high)


def power(a: Span, b: Span) -> Span:
    if not (b.exact and b.low in range(17)):
        return Span(0, ENDLESS) if a.low >= 0 else ANY_NUMBER
    result = TRUE
    for _ in range(int(b.low)):
        result = multiply(result, a)
    return result


def absolute(a: Span) -> Span:
    return Span(max(a.low, -a.high, 0), max(a.high, -a.low))


def rounded(a: Span, how: Callable[[Number], int]) -> Span:
    return Span(*(x if isinstance(x, float) else how(x) for x in a))


def invert(a: Span) -> Span:
    return Span(1 - a.high, 1 - a.low)


def at_most(a: Span, b: Span) -> Span:
    return TRUE if a.high <= b.low else FALSE if a.low > b.high else MAYBE


def same(a: Known, b: Known) -> Span:
    if isinstance(a, Span) and isinstance(b, Span):
        return min(at_most(a, b), at_most(b, a))
    if isinstance(a, Thing) and isinstance(b, Thing):
        return FALSE if a[:2] != b[:2] else TRUE if a.id or not a.kind else MAYBE
    return TRUE if isinstance(a, str) and a == b else MAYBE


def size(bag: Bag) -> Span:
    low = sum(member.times.low for member in bag.members)
    return Span(low, max(low, min(bag.room, sum(member.times.high for member in bag.members))))


def total(bag: Bag) -> Span:
    whole, each = ZERO, ZERO
    for item, times in bag.members:
        span = as_span(item)
        whole = add(whole, multiply(span, times))
        each = Span(min(each.low, span.low), max(each.high, span.high))
    roomy = multiply(each, Span(0, size(bag).high))
    return Span(max(whole.low, roomy.low), min(whole.high, roomy.high))


def largest(bag: Bag) -> Span:
    """0 if the list is empty."""
    spans = [as_span(item) for item, _ in bag.members]
    floors = [as_span(item).low for item, times in bag.members if times.low]
    if not floors:
        return as_span(either([ZERO, *spans]))
    return Span(max(floors), max(span.high for span in spans))


def changed(bag: Bag, change: Callable[[Known], Known]) -> Bag:
    return Bag(tuple(Member(change(item), times) for item, times in bag.members), bag.room)
