"""The cheapest legal steps from a sheet to a goal."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate
from math import ceil, inf
from typing import Any

from ..codegen import Program
from ..formula.operations import Op
from ..formula.tree import Formula
from ..graphs.index import RuleIndex
from ..graphs.needs import Fact
from ..graphs.polarity import subterms
from ..runtime.values.functions import total
from ..runtime.values.numbers import Number, number_to_json, parse_number
from ..runtime.values.verdict import Line
from ..solve.blame import Blame
from ..solve.cores import core
from ..solve.effects import Clause, clauses
from ..solve.fixpoint import Envelope
from ..solve.model import paid_to
from ..solve.reasons import Explainer
from ..solve.resuming import Resumed
from ..solve.search import Cost, Effort, Search, income, purchases
from ..solve.sheets import Candidate, SheetData, spelling
from ..solve.wording import MOST_NAMES, figure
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
    stage = rules.stages[-1].id if rules.stages else ""
    if program.evaluate(goal, sheet):
        cost = {budget.id: 0 for budget in rules.budgets if stage in budget.stages}
        return Plan(True, stage, cost=cost, cheapest=True)
    if not stage:
        return Plan(False, "", reasons=("the rulebook has no stage in which to buy anything",))
    sheets = Resumed(program, RuleIndex(program.rulebook, goal), sheet, selling=not keep)
    return _Planner(sheets, goal, limit, progress).plan()


class _Planner:
    def __init__(
        self, sheets: Resumed, goal: Formula, limit: int, progress: Callable[[str], None]
    ) -> None:
        self._sheets, self._goal, self._limit, game = sheets, goal, limit, sheets.game
        self._stage = game.rules.stages[-1]
        self._incomes = incomes = list(dict.fromkeys(m.section.id for m in game.incomes))
        used = [budget for budget in game.rules.budgets if self._stage.id in budget.stages]
        used.sort(key=lambda b: not (b.allowed and any(x.id in incomes for x in b.allowed.reads)))
        self._budgets = [budget.id for budget in used]
        self._objectives = [*map(paid_to, self._budgets), purchases, income]
        self._levels = max(len(used), 1)
        """How many of them make a plan the cheapest. The rest break ties."""
        self._envelope = Envelope(game, game.moves)
        term = game.settled(game.character.run(goal), len(game.rules.stages))
        self._wanted = clauses(term, "requires", goal)
        progress("Looking for a plan")
        self._effort = Effort(limit, lambda _: progress(self._status()))
        self._search = self._among(self._envelope)

    def _among(self, envelope: Envelope) -> Search:
        goal = [*self._wanted, *(Clause(term) for _, term in self._sheets.demands)]
        return Search(self._sheets, goal, envelope.depth, self._effort)

    def _status(self) -> str:
        found = "Looking for a cheaper plan" if self._search.best else "Looking for a plan"
        return f"{found}: {min(1 - self._effort.left / self._limit, 1):.0%} of the limit used"

    def _cost_of(self, candidate: Candidate) -> Cost | None:
        """In the model's terms, where a step that the sheet has begun is bought again."""
        sheets, ledger = self._sheets, candidate.verdict.ledger
        if not candidate.verdict.valid or not sheets.program.evaluate(self._goal, candidate.sheet):
            return None
        new = ledger[0 if sheets.begun else len(sheets.verdict.ledger) :]
        lines = [line for line in new if line.keys[0] == sheets.keys[-1]]
        return *(_paid(lines, id) for id in self._budgets), candidate.purchases, candidate.income

    def _run(self) -> int:
        """No move costs more than its whole plan, so a large search first tries cheap ones."""
        whole, budget, bounds = self._search, next(iter(self._budgets), ""), self._envelope.bounds
        prices = {move: bounds.of(move.paid.get(budget, 0))[0] for move in whole.moves}
        by_price = sorted(prices, key=prices.__getitem__)
        sizes = accumulate(len(subterms(move.changes.values())) for move in by_price)
        dear = next((prices[m] for m, n in zip(by_price, sizes, strict=True) if n > _LARGE), inf)
        gains = [move for move in whole.moves if not move.is_loss]
        if len(gains) < len(whole.moves):  # losses are followed roughly, and may hide every plan
            self._search = self._among(Envelope(self._sheets.game, gains))
            self._search.run(self._cost_of, self._objectives)
        while True:
            cheap = [move for move in whole.moves if prices[move] < dear] if dear < inf else ()
            search = self._among(Envelope(self._sheets.game, cheap)) if cheap else whole
            search.best, search.cost, self._search = self._search.best, self._search.cost, search
            proved = search.run(self._cost_of, self._objectives, levels=self._levels)
            if search is whole or (search.best and search.cost[0] < dear):
                return proved
            if search.best and self._effort.is_spent:
                return 0
            dearer = (price for price in prices.values() if search.best and price > search.cost[0])
            dear = min(dearer, default=inf)

    def plan(self) -> Plan:
        proved, search, doubt, stage = self._run(), self._search, self._sheets.doubt, self._stage.id
        stopped = self._effort.is_spent and f"the search stopped at its limit of {self._limit:,}"
        unproved = doubt or stopped or "the rules allow more than the search can follow exactly"
        if search.best is None and proved and not doubt:
            return Plan(False, stage, reasons=tuple(dict.fromkeys(self._reasons())))
        if search.best is None:
            last = filter(None, [search.objection])
            refused = (f"the best sheet tried was refused: {problem.message}" for problem in last)
            return Plan(None, stage, reasons=(unproved, *refused))
        search.break_ties(self._levels, proved)
        best, before, begun = search.best, self._sheets.verdict, bool(self._sheets.begun)
        for id in self._incomes * 2:  # a maximum may hold some back once
            best = self._with_least_income(best, id)
        ledger, old = best.verdict.ledger, set(before.ledger)
        added = tuple(x for x in ledger if x not in old) if begun else ledger[len(before.ledger) :]
        said = {(p.code, p.rule, p.keys) for p in before.problems}
        problems = tuple(p for p in best.verdict.problems if (p.code, p.rule, p.keys) not in said)

        def more(sign: int) -> dict[str, Number]:
            ids = (b.id for b in self._sheets.game.rules.budgets if b.id in self._budgets)
            sums = {id: _paid(ledger, id, sign) - _paid(before.ledger, id, sign) for id in ids}
            return {id: n for id, n in sums.items() if n}

        cheapest = proved >= self._levels and not doubt
        return Plan(
            True,
            stage,
            steps=tuple(best.steps.get(stage, ())),
            cost=more(1) or dict.fromkeys(self._budgets[:1], 0),
            refund=more(-1),
            cheapest=cheapest,
            replaces=begun,
            reasons=() if cheapest else (unproved,),
            ledger=added,
            problems=problems,
        )

    def _with_least_income(self, best: Candidate, id: str) -> Candidate:
        """Each step earns only what it must, and leaves the rest to the next."""
        steps, at = best.steps.get(self._stage.id, []), 0
        begun = next(iter(self._sheets.begun.values()), {})
        id = spelling(begun, self._sheets.game.rules.sections, id)

        def deferring(amount: int) -> list[SheetData]:
            return [_with(x, id, amount * ((n == at + 1) - (n == at))) for n, x in enumerate(steps)]

        def is_worse(amount: int) -> bool:
            nonlocal best
            tried = self._sheets.judge({self._stage.id: list(filter(None, deferring(amount)))})
            tried = tried._replace(purchases=best.purchases, income=best.income)
            worse = (cost := self._cost_of(tried)) is None or cost > self._search.cost
            best = best if worse else tried
            return worse

        for at in range(len(steps)):
            if (spare := ceil(_amount(steps[at], id) - _amount(begun, id))) > 0 and is_worse(spare):
                spare = bisect_left(range(1, spare), True, key=is_worse)
            steps = deferring(max(spare, 0))
        return best

    def _reasons(self) -> Iterator[str]:
        explainer, search = Explainer(self._envelope), self._search
        if false := [c for c in self._wanted if not self._envelope.bounds.may_hold(c.term)]:
            yield from (reason for clause in false for reason in self._why_not(clause, explainer))
            return
        self._effort.left = self._limit
        clash = core(search)
        budgets = [clause for clause in clash.values() if clause.role == "budget"]
        others = (c for c in clash.values() if c not in budgets and c.formula is not self._goal)
        yield from (note.text for note in explainer.notes(others))
        yield from (f"it {explainer.overspending(search.within(clash), c, True)}" for c in budgets)
        if all(clause.formula is self._goal for clause in clash.values()):
            yield f"nothing that {self._stage.name} sells meets all of the goal at once"

    def _why_not(self, goal: Clause, explainer: Explainer) -> Iterator[str]:
        """Of a part of the goal that no move brings within reach."""
        need, stage, blame = explainer.need_of(goal.term), self._stage.name, Blame(self._envelope)
        missing = blame.lacks(goal.term)
        said = {fact: self._authors_words(fact) for fact in missing[:MOST_NAMES]}
        yield from (f"{fact}: {words}" for fact, words in said.items() if words)
        for part in need.parts if need.op == "some" and len(need.parts) <= MOST_NAMES else [need]:
            entry = part.fact and part.fact.listing
            if entry and entry.is_rating and not any(fact.listing is entry for fact in missing):
                low, high = explainer.bounds.of(explainer.character.held(entry))
                side, end = ("above", high) if part.op == "has" else ("below", low)
                yield f"{entry.name} cannot go {side} {figure(end, entry)} in {stage}"
            elif entry and part.op == "lacks":
                yield f"{entry.name} cannot be dropped"
        for obstacle in blame.obstacles([[fact] for fact, words in said.items() if not words]):
            if obstacle.cause == "unsold":
                yield f"{stage} neither sells nor grants {obstacle.facts[0]}"
            elif obstacle.cause == "false" and obstacle.waivers:
                yield explainer.note(obstacle.clauses[0]).text
            else:
                yield explainer.explain(obstacle).message
        if not missing and not any(part.fact for part in (need, *need.parts[: need.op == "some"])):
            yield f"the goal needs {explainer.asks(goal)}, which {stage} cannot bring about"

    def _authors_words(self, fact: Fact) -> str:
        """The message of a rule that bars buying it, if that is plain text."""
        game = self._sheets.game
        own = (move for move in game.moves if move.variant and move.variant.listing is fact.listing)
        unmet = (c for m in own if m.action in ("take", "raise") for c in self._envelope.unmet(m))
        conditions = game.character.index.conditions
        rules = (rule for c in unmet if c.formula for rule in conditions.get(c.formula.address, ()))
        messages = (rule.message.node for rule in rules if rule.message)
        return next((str(node.value) for node in messages if node.op == Op.VALUE), "")


def _paid(lines: Iterable[Line], budget: str, sign: int = 1) -> Number:
    return total(max(sign * line.cost, 0) for line in lines if line.budget == budget)


def _amount(step: SheetData, id: str) -> Number:
    return parse_number(step.get(id, 0)) or 0


def _with(step: SheetData, id: str, more: Number) -> SheetData:
    """With more of a number section, which comes first if it is new."""
    amount = _amount(step, id) + more
    changed = ({} if id in step else {id: 0}) | step | {id: number_to_json(amount)}
    return {key: value for key, value in changed.items() if amount or key != id}
