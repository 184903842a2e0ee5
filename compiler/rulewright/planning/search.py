"""The search for the cheapest plan: A* over the moves in scope."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import count
from typing import Any

from ..graphs.intervals import ENDLESS, Bound
from ..runtime.replay.progress import Progress
from ..runtime.values.numbers import Number
from .estimate import Estimate, Prices
from .moves import Move
from .scope import Scope
from .successors import Expansion, Successors
from .trials import State, Trials
from .values import conjuncts, truth

_HASTE = 3
_DETOUR = 10


class Search:
    def __init__(self, scope: Scope, holds: Callable[[Progress], bool]) -> None:
        self.scope, self._holds = scope, holds
        self.trials = Trials(scope)
        self.prices = Prices(scope, self.trials)
        self.successors = Successors(scope, self.trials, self.prices)
        self.untried: dict[Move, Number] = {}
        """Each move that was not tried in every way, and the least that a plan with it costs."""
        self.shortfall: tuple[str, Number, Number] | None = None
        """A budget that is too small from the outset, the least it must pay, and what it has."""
        self.least: Number = 0
        """No plan costs less."""

    def cheapest(self, horizon: Bound) -> Iterator[State]:
        """States in which the goal holds, from the cheapest up to `horizon`."""
        queue = _Queue(self.trials)

        def add(state: State) -> None:
            if queue.is_new(state) and (found := self._estimated(self.prices, state)):
                queue.push((state.cost + found[1], found[1]), found[0])

        add(self.trials.first())
        for (least, _), found in queue:
            if least >= horizon:
                return
            self.least = max(self.least, least)
            if not found.seen and self._is_done(found.state):
                yield found.state
            self.successors.expand(found, least)
            while found.untried:
                move = found.untried.pop()
                bound = max(least, found.state.cost + self.prices.least(move))
                self.untried[move] = min(self.untried.get(move, bound), bound)
            while found.states:
                add(found.states.pop())
            if found.waiting:
                queue.push((min(found.waiting.values()), ENDLESS), found)

    def nearest(self) -> Iterator[State]:
        """The same, but heading straight for the goal whatever it costs."""
        prices, queue = Prices(self.scope, self.trials, by_moves=True), _Queue(self.trials)

        def add(state: State) -> None:
            if queue.is_new(state) and (found := self._estimated(prices, state)):
                detours = state.moves + _DETOUR * (state.sales + len(state.errors))
                queue.push((_HASTE * found[1] + detours, state.cost), Expansion(state, None))

        add(self.trials.first())
        for _, found in queue:
            if self._is_done(found.state):
                yield found.state
            self.successors.expand(found, 0)
            for state in found.states:
                add(state)

    def _estimated(self, prices: Prices, state: State) -> tuple[Expansion, Number] | None:
        if self.successors.amenders:
            return Expansion(state, None), 0
        estimate = Estimate(prices, state)
        rest = None if self.prices.clash else estimate.of(self.scope.goal)
        if rest is None or (prices is self.prices and not self._can_pay(state, rest)):
            return None
        return Expansion(state, estimate), rest

    @cached_property
    def _purse(self) -> str | None:
        """The budget that counts most, if nothing can add to it."""
        budget = next(iter(self.trials.weights), "")
        if not budget or self.scope.world.budgets[budget].resets == "step":
            return None
        for invariant in self.scope.invariants:
            if (invariant.code, invariant.rule) == ("over_budget", f"budgets.{budget}"):
                return None if self.scope.causing(invariant.helps) else budget
        return None

    def _can_pay(self, state: State, rest: Number) -> bool:
        if self._purse is None:
            return True
        needed, left = (
            rest // self.trials.weights[self._purse],
            state.after.character.budgets.left(self._purse),
        )
        if needed > left and not state.moves:
            self.shortfall = self._purse, needed, left
        return bool(needed <= left)

    def _is_done(self, state: State) -> bool:
        if state.errors or (state.is_open and self.scope.world.stage.repeats):
            return False
        spent = (truth(part, state.after) for part in conjuncts(self.scope.leftovers))
        return False not in spent and self._holds(state.after)


class _Queue:
    """Of equal ranks, the plan that has come furthest is first, and then the latest."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self._serial = trials, count(0, -1)
        self._heap: list[tuple[Any, int, int, Expansion]] = []
        self._cheapest: dict[Hashable, State] = {}
        self._outdone: set[State] = set()

    def is_new(self, state: State) -> bool:
        key = self._trials.key(state)
        if known := self._cheapest.get(key):
            if known.cost <= state.cost:
                return False
            self._outdone.add(known)
        self._cheapest[key] = state
        return True

    def push(self, rank: tuple[Any, Any], found: Expansion) -> None:
        heapq.heappush(self._heap, (rank, -found.state.moves, next(self._serial), found))

    def __iter__(self) -> Iterator[tuple[Any, Expansion]]:
        while self._heap:
            rank, _, _, found = heapq.heappop(self._heap)
            if found.state not in self._outdone:
                yield rank, found
