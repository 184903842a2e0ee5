"""The functions of the formula language that Python lacks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from fractions import Fraction
from functools import partial, wraps
from math import ceil, floor, lcm
from typing import Any, TypeVar, cast

from ...messages import Words, message
from .dice_text import DiceText, parse_dice
from .names import fold
from .numbers import Number, simplest
from .things import Map, N, Thing, show

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

LONGEST_RANGE = 10_000
LARGEST_BITS = 1_000
DEEPEST_RECURSION = 50


class RuleError(Exception):
    """A formula has no value for what it was given."""

    def __init__(self, cause: Words, place: str = "") -> None:
        """`place` is the formula's address, and after an `@` the number of the spot in it."""
        self.message = str(cause)
        self.place = place
        self.rule = place.partition("@")[0]
        self.words = (
            message("verdict.cause_in_rule", cause=cause, rule=self.rule) if place else cause
        )
        super().__init__(str(self.words))


class Fixed(partial[Any]):
    """A rule that is a constant."""


def fixed(value: T) -> Callable[..., T]:
    return Fixed(_first, value)


def _first(value: T, *_: object) -> T:
    return value


def nonzero(divisor: N, place: str) -> N:
    if divisor == 0:
        raise RuleError(message("verdict.division_by_zero"), place)
    return divisor


def bounded(number: N) -> N:
    """For figures that are fed back into formulas, and so could grow without end."""
    if type(number) is int and number.bit_length() <= LARGEST_BITS:
        return number
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > LARGEST_BITS:
        raise RuleError(message("verdict.figure_too_large"))
    return number


def power(base: Number, exponent: int, place: str) -> Number:
    size = max(abs(base.numerator), base.denominator).bit_length() - 1
    if size * abs(exponent) > LARGEST_BITS:
        raise RuleError(message("verdict.power_too_large", base=base, exponent=exponent), place)
    return Fraction(nonzero(base, place) if exponent < 0 else base) ** exponent


def whole_power(base: int, exponent: int, place: str) -> int:
    return int(power(base, exponent, place))


def span(first: int, last: int, place: str) -> Sequence[int]:
    if last - first >= LONGEST_RANGE:
        raise RuleError(message("verdict.range_too_long", most=LONGEST_RANGE), place)
    return range(first, last + 1)


def round_half_up(number: Number) -> int:
    return floor(number + Fraction(1, 2))


def round_half_down(number: Number) -> int:
    return ceil(number - Fraction(1, 2))


def absolute(number: N) -> N:
    """The built-in `abs` loses the type of a `Number`."""
    return max(number, -number)


def total(numbers: Iterable[Number]) -> Number:
    """Over a common denominator. The built-in `sum` makes and reduces a fraction for each term."""
    numerator, common = 0, 1
    for number in numbers:
        top, bottom = number.as_integer_ratio()
        if common % bottom:
            wider = lcm(common, bottom)
            numerator, common = numerator * (wider // common), wider
        numerator += top * (common // bottom)
    return numerator if common == 1 else simplest(Fraction(numerator, common))


def least(numbers: Iterable[Number]) -> Number:
    return min(numbers, default=0)


def greatest(numbers: Iterable[Number]) -> Number:
    return max(numbers, default=0)


def text(*parts: object) -> str:
    return "".join(map(show, parts))


def distinct(items: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(items))


def reverse(items: Sequence[T]) -> Sequence[T]:
    return items[::-1]


def at_least(count: int, conditions: Iterable[bool]) -> bool:
    return sum(conditions) >= count


def item(items: Sequence[T], position: int, blank: T) -> T:
    return items[position - 1] if 1 <= position <= len(items) else blank


def rating(entry: str, *sections: Map[Thing, N]) -> N:
    """From the first section that has it; for an entry with specialties, the highest."""
    for ratings in sections:
        if entry in ratings:
            return ratings[entry]
    return max((held[key] for held in sections for key in held if key.id == entry), default=0)


def position(item: object, items: Sequence[object]) -> int:
    return items.index(item) + 1 if item in items else 0


def same(a: Thing, b: Thing) -> bool:
    """Whether they are one copy. A printed entry stands for any copy of it."""
    return a == b and (a.mark_ == b.mark_ or not a.mark_ or not b.mark_)


def among(thing: Thing, things: Iterable[Thing]) -> bool:
    return any(same(thing, other) for other in things)


def alike(a: str, b: str) -> bool:
    return fold(a) == fold(b)


def dice_count(text: str) -> int:
    return (parse_dice(text) or DiceText()).number


def dice_sides(text: str) -> int:
    return (parse_dice(text) or DiceText()).sides


def dice_plus(text: str) -> int:
    return (parse_dice(text) or DiceText()).plus


def recursive(place: str, blank: int) -> Callable[[F], F]:
    """For a formula that uses itself, whose last argument is an entry.

    It ends, and soon, as each entry is worked out once in the course of the outermost call.
    """
    state: ContextVar[tuple[dict[int, tuple[Thing, Any]], int] | None]
    state = ContextVar(place, default=None)

    def decorate(function: F) -> F:
        @wraps(function)
        def run(*args: Any) -> Any:
            thing: Thing = args[-1]
            known, depth = state.get() or ({}, 0)
            if depth and not thing:
                return blank
            if id(thing) not in known:
                if depth > DEEPEST_RECURSION:
                    words = message("verdict.too_deep", name=thing.name, most=DEEPEST_RECURSION)
                    raise RuleError(words, place)
                known[id(thing)] = thing, None
                token = state.set((known, depth + 1))
                try:
                    known[id(thing)] = thing, bounded(function(*args))
                finally:
                    state.reset(token)
            if (value := known[id(thing)][1]) is None:
                raise RuleError(message("verdict.ring", name=thing.name), place)
            return value

        return cast(F, run)

    return decorate
