"""Trying one move on the real validator."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..runtime.replay.journal import Journal
from ..runtime.replay.offers import try_step
from ..runtime.replay.progress import Progress
from ..runtime.values.functions import RuleError
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Rules
from ..runtime.values.verdict import Problem
from . import values as v
from . import writing
from .answers import MOST_ALIKE
from .figures import BUDGETS, Var, read
from .income import Band, with_income
from .moves import Move
from .scope import Scope
from .writing import Step

_SCALE = 10**18

_USUAL_PICKS = 100


class Written(NamedTuple):
    """A finished step, and the income by then."""

    step: Step
    bands: Mapping[str, Band]


@dataclass(frozen=True, eq=False)
class State:
    """A plan so far. Its last step may be open: more is to be added to it."""

    before: Progress
    """The character before the open step."""
    after: Progress
    bands: Mapping[str, Band]
    steps: tuple[Written, ...] = ()
    step: Step = field(default_factory=dict)
    is_open: bool = False
    is_bound: bool = False
    """The open step has a move that others may gain by sharing a step with."""
    errors: tuple[Problem, ...] = ()
    """Those of the open step, which later moves in it have to mend."""
    cost: Number = 0
    """As one number: what each budget pays, then the purchases, then the income."""
    paying: Number = 0
    """The part of that which the open step pays."""
    moves: int = 0
    sales: int = 0


class Trials:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._world = scope, scope.world
        world = scope.world
        budgets = sorted(paying_budgets(world.rules), key=lambda id: id not in scope.fed)
        self.purchase = _SCALE
        self.weights = {id: _SCALE ** (len(budgets) - n + 1) for n, id in enumerate(budgets)}
        self._vars = sorted(
            (var for var in scope.interest.vars if var.span == "now" and self._is_figure(var)),
            key=repr,
        )
        touched = {var.section for move in scope.moves for var in scope.profiles[move].effects}
        self._picks = [id for id in world.outset.held if id in touched]
        self._losing = any(scope.profiles[move].loses for move in scope.moves)
        self._refunding = {
            move.section.id
            for move in scope.moves
            if move.action == "sell" and world.stage.sell[move.section.id].refund_paid
        }
        self._ordered = {
            move.section.id
            for move in scope.moves
            if move.action == "buy" and scope.profiles[move].loses
        }
        self._spans = sorted({var.span for var in scope.interest.vars} & {"stage"})
        self.goal_reads_step = any(var.span == "step" for var, _ in v.helps(scope.goal))
        self._spans += ["step"] * self.goal_reads_step
        self._waived = _waived(try_step(world.outset, world.turn, world.written))

    def _is_figure(self, var: Var) -> bool:
        if var.section == BUDGETS:
            return True
        return self._world.sections[var.section].form != "picks" and not var.facet

    def first(self) -> State:
        world, scope = self._world, self._scope
        bands = {id: scope.bands.starting_at(id, 0) or Band(0, 0) for id in sorted(scope.incomes)}
        before = self._earning(world.outset, bands)
        if world.stage.repeats:
            return State(before, before, bands)
        state = State(before, before, bands, is_open=True)
        played = self._played(state, world.written)
        return replace(played, cost=0)

    def _earning(self, progress: Progress, bands: Mapping[str, Band]) -> Progress:
        return with_income(self._world, progress, {id: band.most for id, band in bands.items()})

    def attempt(self, state: State, move: Move) -> Iterator[State | None]:
        """Each way to make the move, with its step still open. None for one that is not known."""
        world, section = self._world, move.section
        purchases = self.purchase
        if move.action == "sell":
            state = replace(state, sales=state.sales + 1)
        if move.action == "earn":
            yield from self._earn(state, section.id)
            return
        if section.form == "number":
            steps = [writing.with_number(state.step, section, 1)]
            counted = world.stage.buy[section.id].pay and section.id not in state.step
            purchases = purchases if counted else 1
        elif section.form == "ratings":
            steps = [
                writing.with_rating(world, state.step, section, move.thing, self._to(state, move))
            ]
        elif move.action == "sell":
            owned = (h.thing for h in state.before.held[section.id] if not h.source)
            picks = {repr(p): p for t in owned if t == move.thing for p in [writing.dropping(t)]}
            steps = [writing.with_drop(state.step, section, pick) for pick in picks.values()]
        else:
            yield self._take(state, move)
            return
        for step in steps:
            yield self._moved(state, step, purchases)

    def _take(self, state: State, move: Move) -> State | None:
        tried = None
        for pick in move.spellings:
            step = writing.with_pick(state.step, move.section, pick)
            tried = self._moved(state, step, self.purchase)
            if not any(error.code == "repeated_pick" for error in tried.errors):
                return tried
        return None if len(move.spellings) == MOST_ALIKE else tried

    def _to(self, state: State, move: Move) -> Number:
        world, section, thing = self._world, move.section, move.thing
        increment: Number = world.terms(section, thing).increment
        current = writing.written_rating(world, state.step, section, thing)
        if current is None:
            reached, var = state.after, world.var(section, thing)
            if state.is_open and read(reached, var) != read(state.before, var):
                so_far = writing.before_section(world, state.step, section)
                reached = try_step(state.before, world.turn, so_far).progress
            if thing not in reached.view(section.id):
                reached = reached.fork()
            current = reached.rating(world.book.sections.by_id[section.id], thing)
        return current - increment if move.action == "sell" else current + increment

    def _earn(self, state: State, income: str) -> Iterator[State]:
        band = self._scope.bands.starting_at(income, state.bands[income].most + 1)
        if band is None:
            return
        bands = {**state.bands, income: band}
        try:
            before = self._earning(state.before, bands)
        except RuleError:
            return
        cost = state.cost + band.least - state.bands[income].least
        richer = replace(state, before=before, bands=bands, cost=cost, moves=state.moves + 1)
        if state.is_open or (Var(income), -1) in self._scope.wanted:
            yield self._played(richer, state.step)
        else:
            yield replace(richer, after=before, is_open=True)

    def _moved(self, state: State, step: Step, cost: Number) -> State:
        return self._played(replace(state, cost=state.cost + cost, moves=state.moves + 1), step)

    def _played(self, state: State, step: Step) -> State:
        journal = self.play(state.before, step)
        errors = [problem for problem in journal.problems if problem.severity == "error"]
        if _waived(journal) > self._waived:
            errors.append(Problem("error", "waived", (), "a plan uses no waiver"))
        paying = self.weigh(paid(journal))
        return replace(
            state,
            after=journal.progress,
            step=step,
            is_open=True,
            errors=tuple(errors),
            cost=state.cost + paying - state.paying,
            paying=paying,
        )

    def play(self, progress: Progress, step: Step) -> Journal:
        journal = try_step(progress, self._world.turn, step)
        # A search that piles up picks makes each trial slower, and must still end in good time.
        piled = max(0, sum(map(len, progress.held.values())) - _USUAL_PICKS)
        work = 1 + (journal.purchases + piled) / 10 + 3 * self._losing * ("drop" in step)
        self._world.effort.spend(work)
        return journal

    def weigh(self, amounts: Mapping[str, Number]) -> Number:
        return sum(self.weights.get(id, 0) * amount for id, amount in amounts.items() if amount > 0)

    def closed(self, state: State) -> State:
        steps = (*state.steps, Written(state.step, state.bands)) if state.step else state.steps
        return State(
            state.after,
            state.after,
            state.bands,
            steps,
            cost=state.cost,
            moves=state.moves,
            sales=state.sales,
        )

    def key(self, state: State) -> Hashable:
        """Equal for states from which the same moves lead on at the same cost."""
        key = self.character(state.after), tuple(state.bands.values())
        if not state.is_open:
            return key
        errors = tuple(sorted((error.code, error.rule or "") for error in state.errors))
        return key, self.character(state.before), _unordered(state.step), errors

    def character(self, progress: Progress) -> Hashable:
        """All of it that can bear on the goal."""
        found: list[Hashable] = [read(progress, var) for var in self._vars]
        for id in self._picks:
            held: list[tuple[Any, ...]] = [
                (h.thing, repr(h.thing.answers or ""), h.dormant, h.granted_by)
                + ((h.paid,) if id in self._refunding else ())
                for h in progress.held[id]
            ]
            found.append(tuple(held if id in self._ordered else sorted(held, key=lambda h: h[0])))
        for id in self._specialised(progress):
            found.append(frozenset(progress.view(id).items()))
        if self._losing:
            names = {h.key: h.thing for held in progress.held.values() for h in held}
            found += [
                (rating, tuple((names.get(e.source), *e[2:]) for e in history.effects))
                for rating, history in sorted(progress.histories.items())
                if history.effects
            ]
            funds = (
                (names.get(key, ""), gift.to, gift.figure)
                for key, gifts in progress.grants_made.items()
                for gift in gifts
                if gift.form == "budget"
            )
            found.append(tuple(sorted(funds)))
        for span in self._spans:
            found.append(_unordered(vars(getattr(progress.character, span))))
        return tuple(found)

    def _specialised(self, progress: Progress) -> list[str]:
        zeros = progress.book.zeros
        return [id for id in zeros if len(progress.view(id)) > len(zeros[id])]


def paying_budgets(rules: Rules[Any]) -> list[str]:
    """Those that the last stage draws on, in the rulebook's order."""
    used: set[str] = set()
    for stage in rules.stages[-1:]:
        used |= {id for buy in stage.buy.values() for id in buy.pay}
        used |= {slot.budget for buy in stage.buy.values() for slot in buy.use_first}
        used |= {id for sell in stage.sell.values() for id in sell.refund}
    return [budget.id for budget in rules.budgets if budget.id in used]


def paid(journal: Journal, sign: int = 1) -> dict[str, Number]:
    """What each budget pays; or, with the other sign, what it gets back."""
    found: dict[str, Number] = {}
    for line in journal.ledger:
        if line.budget and line.cost * sign > 0:
            found[line.budget] = found.get(line.budget, 0) + line.cost * sign
    return found


def _waived(journal: Journal) -> int:
    return sum(problem.code == "waived" for problem in journal.problems)


def _unordered(value: object) -> Hashable:
    if isinstance(value, Mapping):
        return frozenset((key, _unordered(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(sorted((item, getattr(item, "answers", "")).__repr__() for item in value))
    return str(value)
