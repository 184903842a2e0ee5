"""Moves to leave out of a scope: those that can never be made, and at first the dear ones.

Each move that is left out makes more figures constant, and the scope narrower.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..graphs.intervals import ENDLESS, Bound
from . import values as v
from .estimate import Estimate, Prices
from .figures import Change
from .moves import Move
from .scope import Scope
from .trials import Trials
from .values import Vague, Value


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


def barred(sketch: Scope) -> set[Move]:
    """The moves that stay illegal even if nothing that is gained could stand in their way."""
    caused: set[Change] = set()

    def possible(condition: Value) -> bool:
        if not isinstance(condition, Vague):
            return bool(condition)
        if condition.test in ("all", "some"):
            return (all if condition.test == "all" else any)(map(possible, condition.parts))
        unmet = v.truth(condition, sketch.world.outset) is False
        return not unmet or not caused.isdisjoint(condition.helps)

    for move in sketch.written:
        caused |= sketch.profiles[move].causes
    waiting = set(sketch.moves).difference(sketch.written)
    resting: dict[Change, list[Move]] = {}
    for move in waiting:
        for change in v.helps(*sketch.conditions(move)):
            resting.setdefault(change, []).append(move)
    pending = list(waiting)
    while pending:
        move = pending.pop()
        if move in waiting and all(map(possible, sketch.conditions(move))):
            waiting.remove(move)
            new = sketch.profiles[move].causes - caused
            pending += [other for change in new for other in resting.get(change, ())]
            caused |= new
    return waiting | sketch.refused.difference(sketch.written)
