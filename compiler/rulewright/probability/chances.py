"""Distributions as whole weights, and the meter that keeps solving them within a size."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import gcd, lcm
from typing import Any, NamedTuple

from ..runtime.values.functions import RuleError

MOST_STEPS = 500_000
MOST_DIGITS = 3_000
_LARGEST_DENOMINATOR = 10**MOST_DIGITS


class TooLarge(RuleError):
    """The roll has an answer, perhaps, but not within the documented size."""


class Chances(NamedTuple):
    weights: Mapping[Any, int]
    denominator: int
    """More than the sum of the weights where an endless roll was cut off."""

    @property
    def lost(self) -> int:
        return self.denominator - sum(self.weights.values())


def combined(parts: Mapping[int, Mapping[Any, int]]) -> Chances:
    """Adds up weights that are grouped by their denominators."""
    denominator = lcm(*parts)
    weights: dict[Any, int] = defaultdict(int)
    for own, part in parts.items():
        factor = denominator // own
        for outcome, weight in part.items():
            weights[outcome] += weight * factor
    common = gcd(denominator, *weights.values())
    return Chances({outcome: n // common for outcome, n in weights.items()}, denominator // common)


class Meter:
    """Counts steps, not time, so that a roll is solved or refused alike on every machine."""

    def __init__(
        self, limit: int = MOST_STEPS, paying: Callable[[int], None] | None = None
    ) -> None:
        """`paying` is told of the steps too, for a limit on several rolls together."""
        self._paying = paying
        self.limit = limit
        self.used = 0

    def foresee(self, steps: float, place: str) -> None:
        if self.used + steps > self.limit:
            message = f"this roll is too large to solve: it takes more than {self.limit:,} steps"
            raise TooLarge(message, place)

    def spend(self, steps: int, place: str) -> None:
        self.foresee(steps, place)
        self.used += steps
        if self._paying:
            self._paying(steps)


def check_digits(denominator: int, place: str) -> None:
    if denominator >= _LARGEST_DENOMINATOR:
        message = f"this roll is too large to solve: its chances have over {MOST_DIGITS:,} digits"
        raise TooLarge(message, place)
