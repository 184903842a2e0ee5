"""The search for the cheapest plan: A* over the moves in scope."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import Any

from ...runtime.numbers import Number
from ...runtime.progress import Progress
from ...runtime.verdict import Problem
from .estimate import Estimate, Prices
from .moves import Move
from .scope import Scope
from .successors import Successors
from .trials import State, Trials
from .values import conjuncts, truth


class Search:
    def __init__(self, scope: Scope, holds: Callable[[Progress], bool]) -> None:
        self._scope, self._holds = scope, holds
        self.trials = Trials(scope)
        self.prices = Prices(scope, self.trials)
        self._successors = Successors(scope, self.trials, self.prices)
        self.untried: dict[Move, Number] = {}
        """Each move that was not tried in every way, and the least that a plan with it costs."""
        self.amended = False
        self.refusals: dict[tuple[str, str | None], Problem] = {}
        """The latest error that each rule gave."""

    def cheapest(self) -> Iterator[State]:
        """States in which the goal holds, the cheapest first. Raises `Stopped`."""
        return self._explore(self.prices, lambda state, rest: (state.cost + rest, rest))

    def nearest(self) -> Iterator[State]:
        """The same, but heading straight for the goal whatever it costs."""
        prices = Prices(self._scope, self.trials, by_moves=True)
        return self._explore(prices, lambda state, rest: (3 * rest + state.moves, state.cost))

    def _explore(self, prices: Prices, rank: Callable[[State, Number], Any]) -> Iterator[State]:
        trials, serial = self.trials, count()
        queue: list[tuple[Any, int, int, Hashable, State]] = []
        best: dict[Hashable, Number] = {}

        def add(state: State) -> None:
            key = trials.key(state)
            if key in best and best[key] <= state.cost:
                return
            best[key] = state.cost
            rest = self._rest(prices, state)
            if rest is not None:
                heapq.heappush(queue, (rank(state, rest), -state.moves, next(serial), key, state))

        add(trials.first())
        while queue:
            *_, key, state = heapq.heappop(queue)
            if state.cost > best[key]:
                continue
            if self._is_done(state):
                yield state
            found = self._successors.of(state)
            self.amended |= found.amended
            self.refusals.update(((error.code, error.rule), error) for error in found.refusals)
            for move in found.untried:
                rest = max(self.prices.least(move), self._rest(self.prices, state) or 0)
                least = state.cost + rest
                self.untried[move] = min(self.untried.get(move, least), least)
            for successor in found.states:
                add(successor)

    def _rest(self, prices: Prices, state: State) -> Number | None:
        if self._successors.amenders:
            return 0
        return Estimate(prices, state).of(self._scope.goal)

    def _is_done(self, state: State) -> bool:
        if state.errors or (state.is_open and self._scope.world.stage.repeats):
            return False
        spent = (truth(part, state.after) for part in conjuncts(self._scope.leftovers))
        return False not in spent and self._holds(state.after)
