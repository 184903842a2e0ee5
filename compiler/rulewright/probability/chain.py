"""A `repeat` as a Markov chain: the chance of ending in each state."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from heapq import heappop, heappush
from math import log
from operator import truediv
from typing import Any, TypeVar

from ..runtime.values.functions import RuleError
from .chances import Chances, Meter, TooLarge, check_digits, combined

P = TypeVar("P", float, Fraction)

# States are numbered from 0. These three stand beside them.
_SOURCE = -1
_LOST = -2
"""Where a round goes when a roll within it is cut off."""
_CUT = -3

_MOST_STATES = 20_000
_NEEDED_SHARE = 1 / 4
"""Of the states in sight, how many are taken to need exploring when the work is foreseen."""
_PATIENCE = 10
"""Once the rest is too unlikely to matter, how many times the work so far is still spent on
finding out whether the states come to an end, and so allow an exact answer."""
_LEAST_PATIENCE = 10_000


class Chain:
    def __init__(
        self,
        start: Hashable,
        going: Callable[[Any], bool],
        one_round: Callable[[Any], Chances],
        meter: Meter,
        place: str,
    ) -> None:
        self._going, self._one_round, self._meter, self._place = going, one_round, meter, place
        self._states: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self._ends: set[int] = set()
        self._rounds: dict[int, Chances] = {}
        """Where each explored state leads, in the order explored."""
        self._waiting: list[tuple[float, int]] = []
        """The states still to explore, likeliest first."""
        self._number(start, 0)

    def solve(self, tolerance: float) -> Chances:
        """Exact if the states are finite. Otherwise less than `tolerance` is left out."""
        began = self._meter.used
        checkpoint = 8
        while self._waiting:
            self._explore()
            if len(self._rounds) >= checkpoint and self._waiting:
                each = (self._meter.used - began) / len(self._rounds)
                self._meter.foresee(each * len(self._waiting) * _NEEDED_SHARE, self._place)
                if self._endings(self._rounds, truediv).get(_CUT, 0) < tolerance:
                    break
                checkpoint += 1 + checkpoint // 2
        rounds = dict(self._rounds)
        if self._waiting and self._comes_to_an_end(self._meter.used - began):
            rounds = self._rounds
        parts: dict[int, dict[Hashable, int]] = defaultdict(dict)
        for number, chance in self._endings(rounds, Fraction).items():
            if number >= 0:
                parts[chance.denominator][self._states[number]] = chance.numerator
        return combined(parts)

    def _number(self, state: Hashable, unlikeliness: float) -> int:
        if state not in self._numbers:
            number = self._numbers[state] = len(self._states)
            self._states.append(state)
            if self._going(state):
                heappush(self._waiting, (unlikeliness, number))
            else:
                self._ends.add(number)
        return self._numbers[state]

    def _explore(self) -> None:
        if len(self._rounds) == _MOST_STATES:
            what = "is too large to solve: it has" if self._ends else "has not ended after"
            raise TooLarge(f"this roll {what} more than {_MOST_STATES:,} states", self._place)
        unlikeliness, number = heappop(self._waiting)
        chances = self._one_round(self._states[number])
        unlikeliness += log(chances.denominator)
        weights = {
            self._number(state, unlikeliness - log(weight)): weight
            for state, weight in chances.weights.items()
        }
        if chances.lost:
            weights[_LOST] = chances.lost
        self._rounds[number] = Chances(weights, chances.denominator)

    def _comes_to_an_end(self, work: int) -> bool:
        meter = self._meter
        began, limit = meter.used, meter.limit
        meter.limit = min(began + max(_PATIENCE * work, _LEAST_PATIENCE), (began + limit) // 2)
        try:
            while self._waiting:
                self._explore()
        except RuleError:
            return False
        finally:
            meter.limit = limit
        return True

    def _endings(self, rounds: dict[int, Chances], ratio: Callable[[int, int], P]) -> dict[int, P]:
        """Takes out one state after another, joining the ways into it to the ways out."""
        zero = ratio(0, 1)
        ways: dict[int, dict[int, P]] = {_SOURCE: {0: ratio(1, 1)}}
        leading_to: dict[int, dict[int, None]] = defaultdict(dict, {0: {_SOURCE: None}})
        for number, (weights, denominator) in rounds.items():
            out = ways[number] = {}
            for target, weight in weights.items():
                known = target in rounds or target in self._ends or target == _LOST
                goal = target if known else _CUT
                out[goal] = out.get(goal, zero) + ratio(weight, denominator)
                leading_to[goal][number] = None
        for number in _downstream(rounds):
            out = ways.pop(number)
            looping = out.pop(number, zero)
            if out.keys() <= {_LOST}:
                raise RuleError("this roll can go on for ever", self._place)
            sources = [source for source in leading_to.pop(number) if source in ways]
            leaving = sum(out.values(), zero) if looping else ratio(1, 1)
            joins = len(sources) * len(out)
            for source in sources:
                onward = ways[source]
                share = onward.pop(number) / leaving
                for target, chance in out.items():
                    onward[target] = onward.get(target, zero) + share * chance
                    leading_to[target][source] = None
            if isinstance(share, Fraction):
                check_digits(share.denominator, self._place)
                self._meter.spend(joins * (1 + share.denominator.bit_length() // 500), self._place)
            else:
                self._meter.spend(joins // 8, self._place)
        return ways[_SOURCE]


def _downstream(rounds: dict[int, Chances]) -> list[int]:
    """Each state before those that it leads to, as far as loops allow."""
    if not rounds:
        return []
    finished = []
    seen = {0}
    stack = [(0, iter(rounds[0].weights))]
    while stack:
        following = next((n for n in stack[-1][1] if n in rounds and n not in seen), None)
        if following is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(following)
            stack.append((following, iter(rounds[following].weights)))
    return finished[::-1]
