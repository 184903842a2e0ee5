"""From a state of the search to steps that a person would write."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, lcm
from typing import Any

from ..runtime.replay.journal import Journal
from ..runtime.replay.offers import try_step
from ..runtime.replay.progress import Progress
from ..runtime.values.numbers import Number, simplest
from . import writing
from .income import step_limits, with_income
from .scope import Scope
from .trials import State, Trials, Written, paid
from .writing import Step


class Finishing:
    def __init__(self, scope: Scope, trials: Trials, tidy: bool) -> None:
        """`tidy` joins steps and adds up quantities."""
        self._tidy = tidy
        self._world, self._trials = scope.world, trials

    def steps(self, state: State) -> list[dict[str, Any]]:
        """As few as will do, each with the least income that it needs."""
        world = self._world
        written = [*state.steps, Written(state.step, state.bands)]
        progress, earned = world.outset, dict.fromkeys(state.bands, 0)
        found: list[Step] = []
        for step, bands in self._joined(written) if world.stage.repeats else written:
            amounts = self._least_income(progress, Written(step, bands), earned)
            more = {id: amounts[id] - earned[id] for id in amounts}
            for own in self._with_income(progress, step, more):
                progress = try_step(progress, world.turn, own).progress
                found.append(own)
            earned = {id: progress.view(id) - world.outset.view(id) for id in earned}
        return [writing.in_order(world, step) for step in found]

    def _play(self, progress: Progress, written: Written) -> Journal:
        amounts = {id: band.most for id, band in written.bands.items()}
        return self._play_with(progress, written.step, amounts)

    def _play_with(self, progress: Progress, step: Step, amounts: Mapping[str, Number]) -> Journal:
        return try_step(with_income(self._world, progress, amounts), self._world.turn, step)

    def _joined(self, steps: list[Written]) -> list[Written]:
        """Joins each step to the one before it, where that changes nothing."""
        world, found = self._world, list[Written]()
        before = after = world.outset
        cost: Number = 0
        for written in steps:
            if not written.step and (not found or found[-1].bands == written.bands):
                found += [] if found else [written]
                continue
            alone = self._play(after, written)
            price = self._trials.weigh(paid(alone))
            if found and (self._tidy or not written.step):
                both = written._replace(step=writing.joined(world, found[-1].step, written.step))
                if self._same(self._play(before, both), alone, cost + price):
                    found[-1], after, cost = both, alone.progress, cost + price
                    continue
            found.append(written)
            before, after, cost = after, alone.progress, price
        return found

    def _same(self, journal: Journal, other: Journal, cost: Number) -> bool:
        trials = self._trials
        return (
            _is_legal(journal)
            and trials.weigh(paid(journal)) == cost
            and trials.character(journal.progress) == trials.character(other.progress)
        )

    def _least_income(
        self, progress: Progress, written: Written, earned: Mapping[str, Number]
    ) -> dict[str, Number]:
        world = self._world
        amounts: dict[str, Number] = {id: band.most for id, band in written.bands.items()}
        accounts = self._play(progress, written).progress.accounts.values()
        parts = lcm(
            *(n.denominator for account in accounts for n in (account.spent, account.extra))
        )
        # Where two incomes would do, the first in the rulebook is left to cover the need.
        for id in sorted(amounts, key=world.order.__getitem__, reverse=True):
            unit = Fraction(1, parts if world.sections[id].type.base == "number" else 1)
            low = ceil(max(written.bands[id].least, earned[id]) / unit)
            high = max(int(amounts[id] / unit), low) if written.step else low
            stride = 0
            while low < high:
                middle = min(low + stride, (low + high) // 2)
                trial = {**amounts, id: simplest(middle * unit)}
                if _is_legal(self._play_with(progress, written.step, trial)):
                    high = middle
                else:
                    low, stride = middle + 1, 2 * stride + 1
            amounts[id] = simplest(low * unit)
        return amounts

    def _with_income(
        self, progress: Progress, step: Step, more: Mapping[str, Number]
    ) -> list[Step]:
        """Income goes into the step that needs it, and into steps before it if it must."""
        world = self._world
        earlier: list[Step] = []
        last: Step = {}
        for id, amount in more.items():
            section = world.sections[id]
            least, most = step_limits(world, section)
            amounts: list[Any] = []
            while amount > 0:
                amounts.append(min(max(amount, least if world.stage.repeats else 0), most))
                amount -= amounts[-1]
            earlier += [{}] * (len(amounts) - 1 - len(earlier))
            for position, own in enumerate(amounts[:-1]):
                earlier[position] = writing.with_number(earlier[position], section, own)
            if amounts:
                last = writing.with_number(last, section, amounts[-1])
        whole = step
        for id in last:
            whole = writing.with_number(whole, world.sections[id], Fraction(last[id]))
        if not world.stage.repeats:
            return [whole]
        for own in earlier:
            progress = try_step(progress, world.turn, own).progress
        paid_up = try_step(progress, world.turn, last).progress
        apart = try_step(paid_up, world.turn, step)
        cost = self._trials.weigh(paid(apart))
        journal = try_step(progress, world.turn, whole)
        if self._same(journal, apart, cost):
            shorter = writing.with_quantities(world, whole)
            bulk = try_step(progress, world.turn, shorter)
            if _is_legal(bulk) and paid(bulk) == paid(journal) and self._tidy:
                whole = shorter
            return [*earlier, whole] if whole else earlier
        return [own for own in (*earlier, last, step) if own]


def _is_legal(journal: Journal) -> bool:
    return all(problem.severity != "error" for problem in journal.problems)
