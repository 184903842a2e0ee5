"""Dice that fall every way at once.

A roll's code is run once for each way that it can go. Each call that it makes on the dice is one
branching point, whose distribution is solved on its own, and only once.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from ..runtime.dice.sources import T, check_count, check_sides
from ..runtime.values.functions import RuleError
from ..runtime.values.things import N, Thing
from .chain import Chain
from .chances import Chances, Meter, TooLarge, check_digits, combined
from .multisets import Throw, throws
from .sums import kept_sum

_RUNS_BETWEEN_CHECKS = 4096
_SURELY = 20
"""How far an estimate of the runs must be past the limit to give up without making them."""


@dataclass(slots=True)
class _Branch:
    ways: list[tuple[Any, int]]
    denominator: int
    """Of the whole run up to and including this branch."""
    before: int
    """The weight of the run up to it."""
    taken: int = 0


class ExactDice:
    def __init__(self, meter: Meter, tolerance: float) -> None:
        self._meter = meter
        self._tolerance = tolerance
        self._solved: dict[Hashable, Chances] = {}
        self._trail: list[_Branch] = []
        self._position = 0
        self._place = ""
        """Of the latest dice, which is as near as a part that is too large can be located."""

    def solve(self, run: Callable[[], Any]) -> Chances:
        outer = self._trail, self._position
        trail = self._trail = []
        parts: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
        runs = 0
        try:
            while True:
                self._position = 0
                outcome = run()
                if not trail:
                    return Chances({outcome: 1}, 1)
                last = trail[-1]
                parts[last.denominator][outcome] += last.before * last.ways[last.taken][1]
                runs += 1
                if runs % _RUNS_BETWEEN_CHECKS == 0:
                    self._meter.spend(_RUNS_BETWEEN_CHECKS, self._place)
                    self._meter.foresee(_all_runs(trail, runs) // _SURELY, self._place)
                while trail and trail[-1].taken + 1 == len(trail[-1].ways):
                    trail.pop()
                if not trail:
                    self._meter.spend(runs % _RUNS_BETWEEN_CHECKS, self._place)
                    return combined(parts)
                trail[-1].taken += 1
        finally:
            self._trail, self._position = outer

    def _branch(self, work_out: Callable[..., Chances], *arguments: object) -> Any:
        """The way that this run takes here."""
        trail, position = self._trail, self._position
        if position == len(trail):
            key = (work_out.__name__, *map(_frozen, arguments))
            if key not in self._solved:
                self._solved[key] = work_out(*arguments)
                check_digits(self._solved[key].denominator, self._place)
            weights, denominator = self._solved[key]
            before = 1
            if trail:
                last = trail[-1]
                before = last.before * last.ways[last.taken][1]
                denominator *= last.denominator
            trail.append(_Branch(list(weights.items()), denominator, before))
        self._position = position + 1
        branch = trail[position]
        return branch.ways[branch.taken][0]

    def sum(self, count: int, sides: int, place: str) -> int:
        self._place = place
        result: int = self._branch(self._sum, count, sides, place)
        return result

    def face(self, faces: Sequence[T], place: str) -> T:
        self._place = place
        result: T = self._branch(_listed, faces)
        return result

    def total(self, count: int, item: Callable[[], N], place: str) -> N:
        return self.keep(count, True, count, item, place)

    def keep(self, keep: int, highest: bool, count: int, item: Callable[[], N], place: str) -> N:
        self._place = place
        result: N = self._branch(self._keep, keep, highest, count, item, place)
        return result

    def pool(
        self,
        groups: Sequence[tuple[int, Callable[[], T]]],
        place: str,
        read: Callable[[Sequence[Any]], object] | None = None,
        folds: bool = False,
    ) -> Iterable[T]:
        self._place = place
        result: Iterable[T] = self._branch(self._pool, groups, place, read, folds)
        return result

    def part(self, item: Callable[[], T]) -> T:
        result: T = self._branch(self.solve, item)
        return result

    def repeat(
        self, start: T, going: Callable[[T], bool], round: Callable[[T], T], place: str
    ) -> T:
        self._place = place
        result: T = self._branch(self._repeat, start, going, round, place)
        return result

    def _sum(self, count: int, sides: int, place: str) -> Chances:
        check_count(count, place)
        check_sides(sides, place)
        die = Chances(dict.fromkeys(range(1, sides + 1), 1), sides)
        return kept_sum(die, count, count, True, self._meter, place)

    def _keep(
        self, keep: int, highest: bool, count: int, item: Callable[[], Any], place: str
    ) -> Chances:
        check_count(count, place)
        if count == 0:
            return Chances({0: 1}, 1)
        return kept_sum(self._one(item), count, keep, highest, self._meter, place)

    def _pool(
        self,
        groups: Sequence[tuple[int, Callable[[], Any]]],
        place: str,
        read: Callable[[Throw], object] | None,
        folds: bool,
    ) -> Chances:
        dice = [(self._one(item), count) for count, item in groups if count]
        if read:
            try:
                return throws(dice, lambda it: _frozen(read(it)), folds, self._meter, place)
            except TooLarge:
                raise
            except RuleError:  # perhaps in a branch that the roll does not take
                pass
        return throws(dice, None, False, self._meter, place)

    def _one(self, item: Callable[[], Any]) -> Chances:
        key = ("solve", _frozen(item))
        if key not in self._solved:
            self._solved[key] = self.solve(item)
        return self._solved[key]

    def _repeat(
        self, start: Any, going: Callable[[Any], bool], round: Callable[[Any], Any], place: str
    ) -> Chances:
        def one_round(state: Any) -> Chances:
            return self.solve(lambda: round(state))

        return Chain(start, going, one_round, self._meter, place).solve(self._tolerance)


def _listed(faces: Sequence[Hashable]) -> Chances:
    return Chances(Counter(faces), len(faces))


def _all_runs(trail: list[_Branch], runs: int) -> int:
    """An estimate, from the share of the tree of branches that so many runs have covered."""
    done, whole = 0, 1
    for branch in trail:
        done = done * len(branch.ways) + branch.taken
        whole *= len(branch.ways)
    return runs * whole // (done + 1)


def _frozen(value: Any) -> Hashable:
    """Equal for values that a roll cannot tell apart. A function is its code and what it sees."""
    if type(value) in (int, str, bool):
        return value  # type: ignore[no-any-return]  # by far the commonest, so tried first
    if isinstance(value, FunctionType):
        seen = (cell.cell_contents for cell in value.__closure__ or ())
        return id(value.__code__), *map(_frozen, (*seen, *(value.__defaults__ or ())))
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    if isinstance(value, Mapping):
        return tuple(map(_frozen, value.items()))
    if isinstance(value, Thing):
        return value.kind, value, value.granted, _frozen(value.answers)
    assert isinstance(value, Hashable)
    return value
