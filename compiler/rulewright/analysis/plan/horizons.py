"""Leaving the dear moves out at first: a cheap plan cannot use them, and they widen the scope."""

from __future__ import annotations

from collections.abc import Iterator

from ..spans import ENDLESS, Bound
from .estimate import Estimate, Prices
from .moves import Move
from .scope import Scope
from .trials import Trials


def horizons(sketch: Scope) -> Iterator[tuple[list[Move], Bound]]:
    """Moves to leave out, and the least that a plan with any of them costs. The last has none."""
    trials = Trials(sketch)
    estimate = Estimate(Prices(sketch, trials), trials.first())
    allowance = None if sketch.amenders() else estimate.of(sketch.goal)
    if allowance is not None and trials.weights:
        unit = max(trials.weights.values())
        costs = {move: estimate.first_use(move) or 0 for move in sketch.moves}
        while dear := [move for move in costs if costs[move] // unit > allowance // unit]:
            horizon = min(costs[move] for move in dear)
            yield dear, horizon
            allowance = 2 * horizon
    yield [], ENDLESS
