"""Running the search, and claiming no more than it proved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..codegen import Program
from ..formula.tree import Formula
from ..graphs.intervals import ENDLESS
from ..runtime.replay.journal import Journal
from ..runtime.replay.offers import before_step
from ..runtime.replay.progress import Progress
from ..runtime.replay.sheets import replay
from ..runtime.values.functions import RuleError
from ..runtime.values.names import fold
from ..runtime.values.numbers import Number
from ..runtime.values.reader import is_empty
from .finishing import Finishing
from .horizons import barred, horizons
from .reasons import doubts, floor, obstacles
from .result import Plan
from .scope import Scope, Widened
from .search import Search
from .trials import State, paid, paying_budgets
from .world import Stopped, World

_SECOND_TRY = 1.25
"""When the limit is reached, a quarter more is spent on finding any plan at all."""


def find_plan(
    program: Program, sheet: Mapping[str, Any], goal: Formula, limit: int, keep: bool
) -> Plan:
    """The sheet must be valid. Raises `RuleError` if the goal has no value for it."""
    return _Planner(program, sheet, goal).plan(limit, keep)


class _Planner:
    def __init__(self, program: Program, sheet: Mapping[str, Any], goal: Formula) -> None:
        self._program, self._sheet, self._goal = program, sheet, goal
        self._now = replay(program.book, sheet)
        stages = program.rules.stages
        self._nothing = Plan(False, stages[-1].id if stages else "")
        self._search: Search | None = None
        self._refused: list[Number] = []
        """The cost of each plan that the search found, and that could not be written out."""

    def plan(self, limit: int, keep: bool) -> Plan:
        program, nothing = self._program, self._nothing
        if program.run(self._goal, character=self._now.progress.character):
            free = dict.fromkeys(paying_budgets(program.rules)[:1], 0)
            return replace(nothing, reachable=True, cheapest=True, cost=free)
        if not nothing.stage:
            return replace(nothing, reasons=("the rulebook has no stage in which to buy anything",))
        # After `start`, a stage that does not repeat is played only if the sheet has it.
        begun = self._with_steps([{"notes": "planned"}])
        reached = before_step(program.book, self._sheet) or before_step(program.book, begun)
        if reached is None:
            reason = f"`start` stands in for {program.rules.stages[-1].name}, the last stage"
            return replace(nothing, reasons=(reason,))
        world = World(program.rulebook, self._goal, *reached, limit, keep)
        sketch = None
        with suppress(Stopped):
            sketch = Scope(world)
            return self._cheapest(sketch)
        world.effort.limit *= _SECOND_TRY
        reasons = (f"the search stopped at its limit of {limit:,} trials",)
        with suppress(Stopped):
            if sketch and (plan := self._any(sketch)):
                return replace(plan, reasons=(*reasons, *floor(self._search)))
        return replace(nothing, reachable=None, reasons=(*reasons, *floor(self._search)))

    def _any(self, sketch: Scope) -> Plan | None:
        """Selling opens more ways than anything else, so it is tried only if it must be."""
        never = barred(sketch)
        sales = [move for move in sketch.families if move.action == "sell"]
        if sales and not sketch.written:
            kept = self._nearest(Scope(sketch.world, sketch, never.union(sales)))
            if kept:
                return kept
        return self._nearest(Scope(sketch.world, sketch, never))

    def _nearest(self, scope: Scope) -> Plan | None:
        while True:
            with suppress(Widened):
                search = Search(scope, self._holds)
                return next((plan for _, plan in self._checked(search, search.nearest())), None)

    def _cheapest(self, sketch: Scope) -> Plan:
        never = barred(sketch)
        for beyond, horizon in horizons(sketch):
            scope = Scope(sketch.world, sketch, never.union(beyond))
            while True:
                with suppress(Widened):
                    search = self._search = Search(scope, self._holds)
                    for state, plan in self._checked(search, search.cheapest(horizon)):
                        reasons = doubts(search, self._refused, state.cost)
                        return replace(plan, cheapest=not reasons, reasons=reasons)
                    break
        if reasons := doubts(search, self._refused, None):
            return replace(self._nothing, reachable=None, reasons=reasons)
        sketch.world.effort.limit = ENDLESS
        return replace(self._nothing, reasons=obstacles(self._program.rulebook, search, never))

    def _holds(self, progress: Progress) -> bool:
        try:
            return bool(self._program.run(self._goal, character=progress.character))
        except RuleError:
            return False

    def _checked(self, search: Search, states: Iterator[State]) -> Iterator[tuple[State, Plan]]:
        """Each plan is added to the sheet, and the whole sheet is judged afresh."""
        scope = search.scope
        for state in states:
            for tidy in (True, False):
                steps = Finishing(scope, search.trials, tidy).steps(state)
                judged = replay(self._program.book, self._with_steps(steps))
                legal = all(problem.severity != "error" for problem in judged.problems)
                if legal and self._holds(judged.progress):
                    yield state, self._plan(scope, steps, judged)
                    break
            else:
                self._refused.append(state.cost)
                scope.world.effort.spend(len(judged.ledger))

    def _with_steps(self, steps: list[dict[str, Any]]) -> dict[str, Any]:
        stage = self._program.rules.stages[-1]
        names = set(map(fold, (stage.id, stage.name, *stage.formerly)))
        key = next((key for key in self._sheet if fold(str(key)) in names), stage.id)
        had = self._sheet.get(key)
        if not stage.repeats:
            return {**self._sheet, key: steps if isinstance(had, list | tuple) else steps[0]}
        earlier = had if isinstance(had, list | tuple) else [] if is_empty(had) else [had]
        return {**self._sheet, key: [*earlier, *steps]}

    def _plan(self, scope: Scope, steps: list[dict[str, Any]], judged: Journal) -> Plan:
        def added(sign: int) -> dict[str, Number]:
            before, after = paid(self._now, sign), paid(judged, sign)
            more = {id: after.get(id, 0) - before.get(id, 0) for id in scope.world.budgets}
            return {id: amount for id, amount in more.items() if amount}

        known = Counter(line[1:] for line in self._now.ledger)
        ledger = []
        for line in judged.ledger:
            known[line[1:]] -= 1
            ledger += [line] * (known[line[1:]] < 0)
        said = {(problem.code, problem.message) for problem in self._now.problems}
        return Plan(
            True,
            self._nothing.stage,
            tuple(steps),
            added(1) or dict.fromkeys(paying_budgets(self._program.rules)[:1], 0),
            added(-1),
            replaces=bool(scope.world.written),
            ledger=tuple(ledger),
            problems=tuple(p for p in judged.problems if (p.code, p.message) not in said),
        )
