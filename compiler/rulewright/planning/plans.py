"""The cheapest legal steps from a sheet to a goal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil, inf
from typing import Any

from ..codegen import Program
from ..formula.tree import Formula
from ..graphs.index import RuleIndex
from ..graphs.terms import Term
from ..runtime.values.numbers import Number, number_to_json, parse_number
from ..runtime.values.verdict import Line
from ..solve.blame import Blame, Obstacle
from ..solve.effects import Clause, clauses
from ..solve.fixpoint import Envelope, everything
from ..solve.linear import Linear
from ..solve.model import HistoryModel
from ..solve.moves import Move
from ..solve.reasons import Explainer
from ..solve.search import Cost, Effort, Search
from ..solve.sheets import Candidate, Sheets
from .result import Plan

_LARGE = 4_000
"""Terms, over all the changes of a search's moves."""


def find_plan(
    program: Program,
    sheet: Mapping[str, Any],
    goal: Formula,
    limit: int,
    keep: bool,
    progress: Callable[[str], None],
) -> Plan:
    rules = program.rulebook.rules
    stage = rules.stages[-1] if rules.stages else None
    budgets = [b.id for b in rules.budgets if stage and stage.id in b.stages]
    nothing = Plan(True, stage.id if stage else "", cost=dict.fromkeys(budgets, 0), cheapest=True)
    if program.evaluate(goal, sheet):
        return nothing
    if stage is None:
        return Plan(False, "", reasons=("the rulebook has no stage in which to buy anything",))
    sheets = Sheets(program, RuleIndex(program.rulebook, goal), sheet, selling=not keep)
    return _Planner(sheets, goal, nothing, limit, progress).plan()


class _Planner:
    def __init__(
        self,
        sheets: Sheets,
        goal: Formula,
        nothing: Plan,
        limit: int,
        progress: Callable[[str], None],
    ) -> None:
        self._sheets, self._game, self._goal, self._nothing, self._limit = (
            sheets,
            sheets.game,
            goal,
            nothing,
            limit,
        )
        game, at = self._game, self._game.outset.stage
        self._incomes = list(
            dict.fromkeys(move.section.id for move in game.moves if move.is_income)
        )
        filled = {
            b.id
            for b in game.rules.budgets
            if b.allowed and any(r.id in self._incomes for r in b.allowed.reads)
        }
        self._budgets = sorted(nothing.cost, key=lambda id: id not in filled)
        self._replaces = sheets.is_begun(at)
        self._had = self._paid(sheets.verdict.ledger, 1)
        self._envelope = Envelope(game, game.moves)
        self._wanted = clauses(game.settled(game.character.run(goal), at + 1), "requires", goal)
        progress("Looking for a plan")
        self._effort = Effort(limit, lambda _: progress(self._status()))
        self._clauses = [*self._wanted, *(Clause(term) for _, term in sheets.demands)]
        self._search = Search(sheets, self._clauses, self._envelope.depth, self._effort)

    def _status(self) -> str:
        found = "Looking for a cheaper plan" if self._search.best else "Looking for a plan"
        return f"{found}: {min(1 - self._effort.left / self._limit, 1):.0%} of the limit used"

    def _paid(self, ledger: Sequence[Line], sign: int) -> dict[str, Number]:
        return {
            id: sum(max(sign * x.cost, 0) for x in ledger if x.budget == id)
            for id in self._nothing.cost
        }

    def _cost_of(self, candidate: Candidate) -> Cost | None:
        """In the model's terms, where a step that the sheet has begun is bought again."""
        if not candidate.verdict.valid or not self._sheets.program.evaluate(
            self._goal, candidate.sheet
        ):
            return None
        paid = self._paid(self._sheets.lines_of_last_stage(candidate), 1)
        return (*(paid[id] for id in self._budgets), candidate.purchases, candidate.income)

    def _run(self) -> int:
        """No move costs more than its whole plan, so a large search first tries cheap ones."""
        whole, budget = self._search, next(iter(self._budgets), "")
        prices = {
            move: self._envelope.bounds.of(move.paid.get(budget, 0))[0] for move in whole.moves
        }
        by_price = sorted(prices, key=lambda move: prices[move])
        sizes = accumulate(_size(move) for move in by_price)
        dear = next((prices[m] for m, n in zip(by_price, sizes, strict=True) if n > _LARGE), inf)
        while True:
            if cheap := [move for move in whole.moves if prices[move] < dear] if dear < inf else ():
                possible = Envelope(self._game, cheap).depth
                self._search = Search(self._sheets, self._clauses, possible, self._effort)
            else:
                self._search = whole
            proved = self._search.run(self._cost_of, self._objectives)
            cost = self._search.best and self._cost_of(self._search.best)
            if self._search is whole or (cost and cost[0] < dear):
                return proved
            if cost and self._effort.is_spent:
                return 0
            dear = min((x for x in prices.values() if x > cost[0]), default=inf) if cost else inf

    def _objectives(self, model: HistoryModel) -> list[Linear]:
        return [*(model.paid[id] for id in self._budgets), model.purchases, model.income]

    def plan(self) -> Plan:
        proved = self._run()
        search, doubt = self._search, self._sheets.doubt
        stopped = f"the search stopped at its limit of {self._limit:,}"
        unproved = doubt or (
            stopped
            if self._effort.is_spent
            else "the rules allow more than the search can follow exactly"
        )
        if search.best is None:
            if proved and not doubt:
                return Plan(
                    False, self._nothing.stage, reasons=tuple(dict.fromkeys(self._reasons()))
                )
            refused = (
                [f"the best sheet tried was refused: {search.objection.message}"]
                if search.objection
                else []
            )
            return Plan(None, self._nothing.stage, reasons=(unproved, *refused))
        best, before = self._with_least_income(search.best), self._sheets.verdict
        ledger = (
            [x for x in best.verdict.ledger if x not in set(before.ledger)]
            if self._replaces
            else best.verdict.ledger[len(before.ledger) :]
        )
        paid, back = (self._paid(best.verdict.ledger, sign) for sign in (1, -1))
        refunded = self._paid(before.ledger, -1)
        cheapest = proved >= max(len(self._budgets), 1) and not doubt
        said = {(p.code, p.rule, p.keys) for p in before.problems}
        return replace(
            self._nothing,
            steps=tuple(best.steps.get(self._nothing.stage, ())),
            cost={
                id: n - self._had[id]
                for id, n in paid.items()
                if n != self._had[id]
                or id == self._budgets[0]
                and not any(paid[b] != self._had[b] for b in paid)
            },
            refund={id: n - refunded[id] for id, n in back.items() if n != refunded[id]},
            cheapest=cheapest,
            replaces=self._replaces,
            reasons=() if cheapest else (unproved,),
            ledger=tuple(ledger),
            problems=tuple(
                p for p in best.verdict.problems if (p.code, p.rule, p.keys) not in said
            ),
        )

    def _with_least_income(self, best: Candidate) -> Candidate:
        """Each step earns only what it must, and leaves the rest to the next."""
        stage, cost = self._nothing.stage, self._cost_of(best)
        steps = best.steps.get(stage, [])
        for id in (
            self._incomes * 2 if not self._replaces else ()
        ):  # a maximum may hold some back once
            for at in range(len(steps)):

                def moved(
                    amount: Number, at: int = at, id: str = id, steps: list[dict[str, Any]] = steps
                ) -> list[dict[str, Any]]:
                    changed = [
                        _with(step, id, amount * ((n == at + 1) - (n == at)))
                        for n, step in enumerate(steps)
                    ]
                    return changed

                fine, too_much = 0, ceil(parse_number(steps[at].get(id, 0)) or 0) + 1
                while too_much - fine > 1:
                    middle = (
                        too_much - 1
                        if not fine
                        and too_much == ceil(parse_number(steps[at].get(id, 0)) or 0) + 1
                        else (fine + too_much) // 2
                    )
                    tried = self._sheets.judge(
                        {stage: [step for step in moved(middle) if step]}, like=best
                    )
                    if (
                        (found := self._cost_of(tried)) is not None
                        and cost is not None
                        and found <= cost
                    ):
                        fine, best = middle, tried
                    else:
                        too_much = middle
                steps = moved(fine)
        return best

    def _reasons(self) -> Iterator[str]:
        game, bounds = self._game, self._envelope.bounds
        explainer, stage = Explainer(game, self._envelope), game.rules.stages[-1]
        false = [clause for clause in self._wanted if not bounds.may_hold(clause.term)]
        for clause in false:
            yield from explainer.why_not(clause, Blame(game, self._envelope, everything, ()))
        if false:
            return
        search = self._search
        search.refresh(self._limit)
        core = set(search.core([clause.rule for clause in search.clauses()]))
        found = list({c.rule: c for c in search.clauses() if c.rule in core}.values())
        obstacle = Obstacle("clash", [], found, search=search.within(core))
        for clause in found:
            if clause.role == "budget":
                yield f"it {explainer.overspending(obstacle, clause)}"
            elif clause.formula is not self._goal:
                yield explainer.note(clause).text
        if all(clause.formula is self._goal for clause in found):
            yield f"nothing that {stage.name} sells meets all of the goal at once"


def _size(move: Move) -> int:
    terms = list(move.changes.values())
    seen = set(terms)
    for term in terms:
        new = set(term.args if isinstance(term, Term) else ()) - seen
        seen |= new
        terms += new
    return len(terms)


def _with(step: Mapping[str, Any], id: str, more: Number) -> dict[str, Any]:
    """With more of a number section, which comes first."""
    amount = (parse_number(step.get(id, 0)) or 0) + more
    rest = {key: x for key, x in step.items() if key != id}
    return (
        {id: number_to_json(amount), **rest}
        if amount and id not in step
        else {
            k: number_to_json(amount) if k == id else x
            for k, x in step.items()
            if amount or k != id
        }
    )
