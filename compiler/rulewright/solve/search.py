"""Counterexample-guided refinement: the solver proposes, and the validator accepts.

The model is a relaxation, so "infeasible" is a proof and its optimum is a lower bound. Where a
solution cannot be made into a legal sheet at that cost, the model is tightened for just the moves
at fault. If that does not help, a model that guesses looks for a legal sheet, and proves nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import networkx as nx

from ..graphs import terms as t
from ..graphs.terms import RISES, Expr, Gate, Term
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Problem
from .effects import Clause
from .fixpoint import Enforced, Envelope, cone, everything
from .linear import Linear, Solution, add_up
from .model import HistoryModel
from .moves import Move
from .schedule import Proposal, schedules
from .sheets import Candidate, Sheets, errors

_CALL = 100
"""What a call of the solver counts as, in nodes."""
_LARGE = 2_000
"""Variables. Work on a program counts for more with each so many."""
_MOST_ORDERED = 40
_LEAST_GAIN = Fraction(1, 500)
_MOST_GUESSES = 12
_LEAST_HORIZON = 1_000
Cost = tuple[Number, ...]


@dataclass
class Effort:
    """Work is counted in the solver's nodes, so a search ends alike on every machine."""

    left: int
    report: Callable[[int], None] = lambda _: None
    """Is told of the work of each call."""

    @property
    def is_spent(self) -> bool:
        return self.left < _CALL


@dataclass
class Refinements:
    loops: list[Collection[Move]] = field(default_factory=list)
    ordered: set[Move] = field(default_factory=set)
    stepwise: bool = False


class Search:
    def __init__(
        self,
        sheets: Sheets,
        goal: Sequence[Clause],
        possible: Collection[Move],
        effort: Effort,
        ever: bool = False,
        enforced: Enforced = everything,
        like: Search | None = None,
    ) -> None:
        """The goal holds at the end or, if `ever`, at any time. `like` lends its refinements."""
        self._sheets, self._game, self._effort, self.enforced = (
            sheets,
            sheets.game,
            effort,
            enforced,
        )
        self._goal, self._ever = [clause for clause in goal if enforced(clause)], ever
        self.moves, self._atoms = cone(self._game, (c.term for c in self._goal), possible, enforced)
        self._probes: list[Move] = list(self._make_probes()) if ever else []
        self._envelope = Envelope(self._game, [*self.moves, *self._probes], enforced)
        self._learnt: Refinements = like._learnt if like else Refinements()
        self._models: dict[bool, HistoryModel] = {}
        self.best: Candidate | None = None
        self.proposal: Proposal | None = None
        self._cost: Cost = ()
        self.objection: Problem | None = None
        """Why the validator last refused a sheet."""

    def _make_probes(self) -> Iterator[Move]:
        """A move without effect that asks for the goal, in each phase that could bring it about."""
        read = {atom for clause in self._goal for atom in t.polarity(clause.term)}
        helping = [
            move for move in self.moves if not read.isdisjoint(move.changes)
        ] or self._game.moves[:1]
        for move in {self._game.phase(move): move for move in helping}.values():
            yield Move(
                "follow",
                move.stage,
                move.section,
                move.position,
                t.Atom("goal", None),
                None,
                self._goal,
                [],
                {},
                {},
                1,
            )

    def _horizon(self) -> int:
        """Well past each figure that a rule names."""
        figures: list[t.Bound] = [_LEAST_HORIZON, *map(t.size, self._game.outset.values.values())]
        pending: list[Expr] = [
            c.term for c in (*self._goal, *(c for m in self.moves for c in m.clauses))
        ]
        pending += [x for move in self.moves for x in move.changes.values()]
        pending += [c.term for each in self._game.closing.values() for c in each]
        seen = set()
        for term in pending:
            if not isinstance(term, Term):
                figures.append(t.size(term))
            elif term not in seen:
                seen.add(term)
                pending += [*term.args, term.least if isinstance(term, Gate) else t.linear(term)[1]]
        return int(max(figures)) * 4

    def _model(self, guessing: bool) -> HistoryModel:
        if guessing not in self._models:
            model = HistoryModel(
                self._game,
                self._envelope,
                self._atoms,
                self.enforced,
                self._learnt.ordered.intersection(self._envelope.depth),
                self._learnt.stepwise,
                self._horizon(),
                guessing,
            )
            if self._ever and self._probes and not guessing:
                model.program.require(
                    add_up(model.count(x) for x in self._probes if x in model.events) - 1
                )
            else:
                for clause in self._goal:
                    model.end.require(clause.term)
            for loop in self._learnt.loops:
                model.forbid_loop(loop)
            self._models[guessing] = model
        return self._models[guessing]

    def _solve(
        self,
        model: HistoryModel,
        objective: Linear,
        rows: Sequence[Linear],
        fixed: dict[int, Number] | None = None,
    ) -> Solution:
        if self._effort.is_spent:
            return Solution(None, False)
        weight = 1 + len(model.program) // _LARGE + 3 * model.stepwise
        solution = model.program.solve(
            objective, rows, max(self._effort.left // weight**2, 1), fixed
        )
        work = _CALL * weight + solution.nodes * weight**2
        self._effort.left -= work
        self._effort.report(work)
        return solution

    def refresh(self, effort: int) -> None:
        self._effort.left = effort

    def refute(self) -> bool:
        """Whether it can prove that there is no sheet. It writes none, so rules may be off."""
        while self._envelope.bounds.may_all_hold(clause.term for clause in self._goal):
            model = self._model(False)
            solution = self._solve(model, model.purchases, ())
            if solution.values is None:
                return solution.proved
            proposal = model.proposal(solution)
            if not self._cut_loops(proposal) and (
                any(schedules(self._game, proposal, self.enforced)) or not self._order(proposal)
            ):
                return False
        return True

    def least(self, objective: Callable[[HistoryModel], Linear]) -> Number | None:
        """A lower bound."""
        figure = objective(model := self._model(False))
        solution = self._solve(model, figure, ())
        return solution.of(figure) if solution.proved and solution.values is not None else None

    def clauses(self) -> list[Clause]:
        """Those that are enforced and may bear on the goal, each once."""
        game = self._game
        own = (c for move in self.moves for c in (*move.clauses, *game.invariants_of(move)))
        shared = (
            *game.invariants,
            *(c for each in (game.closing, game.ending) for cs in each.values() for c in cs),
        )
        bearing = (c for c in shared if all(atom in self._atoms for atom in t.polarity(c.term)))
        return [
            c
            for c in dict.fromkeys((*self._goal, *own, *bearing))
            if c.role != "form" and self.enforced(c)
        ]

    def within(self, rules: Collection[Hashable]) -> Search:
        """The same search, with only those rules."""
        return Search(
            self._sheets,
            self._goal,
            set(self.moves),
            self._effort,
            self._ever,
            lambda c: c.role == "form" or (c.rule in rules and self.enforced(c)),
            self,
        )

    def core(self, likely: Sequence[Hashable]) -> list[Hashable]:
        """QuickXplain: of rules that leave no sheet, a minimal subset that does so."""

        def needed(kept: list[Hashable], news: bool, rules: Sequence[Hashable]) -> list[Hashable]:
            if news and self.within(set(kept)).refute():
                return []
            if len(rules) <= 1:
                return list(rules)
            first, second = list(rules[: len(rules) // 2]), rules[len(rules) // 2 :]
            later = needed([*kept, *first], True, second)
            return [*needed([*kept, *later], bool(later), first), *later]

        return needed([], True, likely)

    def run(
        self,
        cost_of: Callable[[Candidate], Cost | None],
        objectives: Callable[[HistoryModel], Sequence[Linear]] = lambda _: (),
        hint: Callable[[HistoryModel], Linear] = lambda model: model.purchases,
    ) -> int:
        """Leaves the cheapest sheet in `best`. `cost_of` gives None for one that will not do.

        Gives how many of the objectives, in order, it has proved least; or without a sheet, 1 if it
        has proved that there is none. Without objectives, any sheet will do, and `hint` steers.
        """
        self._cost_of, self._objectives, self._hint = cost_of, objectives, hint
        if not self._envelope.bounds.may_all_hold(clause.term for clause in self._goal):
            return 1
        levels, proved = len(objectives(self._model(False))), 0
        for level in range(levels or 1):
            settled = self._improve(level, guessing=False)
            proved += settled and proved == level
            if not settled:
                self._improve(level, guessing=True)
            if self.best is None:
                break
        return proved

    def _improve(self, level: int, guessing: bool) -> bool:
        """True once no sheet can be better at this level than the best."""
        tried: list[Proposal] = []
        while len(tried) < _MOST_GUESSES:
            model = self._model(guessing)
            objectives = self._objectives(model)
            objective = objectives[level] if objectives else self._hint(model)
            rows = [self._cost[at] - objectives[at] for at in range(level)]
            if self.best:
                if not objectives or model.program.ends(objective)[0] >= self._cost[level]:
                    return True
                rows.append(self._cost[level] - _LEAST_GAIN - objective)
            rows += [model.differs_from(each.counts, each.answers) for each in tried]
            solution = self._solve(model, objective, rows)
            if solution.values is None:
                return solution.proved
            least = solution.of(objective)
            proposal = model.proposal(self._tidied(model, solution, [*rows, least - objective]))
            if self._cut_loops(proposal):
                continue
            if self._try(proposal) and (
                not objectives or (solution.proved and self._cost[level] <= least)
            ):
                return True
            if not self._order(proposal):
                if not guessing:
                    return False
                tried.append(proposal)
        return False

    def _tidied(self, model: HistoryModel, solution: Solution, rows: Sequence[Linear]) -> Solution:
        """The same without the moves that serve nothing, and with the least income."""
        unused = {
            v: 0
            for move, events in model.events.items()
            if move.variant and not solution.of(model.count(move))
            for e in events
            for v in e.count.weights
        }
        horizon = model.program.horizon
        waste = model.purchases + model.program.flags + model.income * Fraction(1, horizon)
        tidy = self._solve(model, waste * horizon, rows, unused)  # type: ignore[arg-type]
        return tidy if tidy.values is not None else solution

    def _try(self, proposal: Proposal) -> bool:
        for candidate in (
            self._sheets.candidates(proposal) if not any(m.wild for m in proposal.counts) else ()
        ):
            cost = self._cost_of(candidate)
            if cost is not None and (self.best is None or cost < self._cost):
                self.best, self.proposal, self._cost = candidate, proposal, cost
            self.objection = next(iter(errors(candidate.verdict)), self.objection)
        return self.best is not None

    def _cut_loops(self, proposal: Proposal) -> bool:
        """Finds moves that only support each other."""
        answers = {atom: (n, n) for atom, n in proposal.answers.items()}
        reached = Envelope(self._game, proposal.counts, self.enforced, proposal.counts, answers)
        stuck = [move for move in proposal.counts if move not in reached.depth]
        if not stuck:
            return False
        first = min(map(self._game.phase, stuck))
        stuck = [move for move in stuck if self._game.phase(move) == first]
        graph: nx.DiGraph[Move] = nx.DiGraph()
        graph.add_nodes_from(stuck)
        for move in stuck:
            unmet = [
                c.term
                for c in move.clauses
                if self.enforced(c) and not reached.bounds.may_hold(c.term)
            ]
            graph.add_edges_from(
                (move, other)
                for term in unmet
                for other in stuck
                if not t.polarity(term).keys().isdisjoint(other.changes)
            )
        roots = [
            [move for move in stuck if move in loop] for loop in nx.attracting_components(graph)
        ]
        new = [loop for loop in roots if loop not in self._learnt.loops]
        self._learnt.loops += new
        for model in self._models.values():
            for loop in new:
                model.forbid_loop(loop)
        return bool(new)

    def _order(self, proposal: Proposal) -> bool:
        """Gives order variables to a proposal's moves: of many, to those that order can hurt."""
        ordered = self._learnt.ordered
        new = [move for move in proposal.counts if move not in ordered and not move.is_divisible]
        if len(new) > _MOST_ORDERED // 2:
            terms = {
                m: [*(c.term for c in m.clauses if c.role != "form"), *m.changes.values()]
                for m in proposal.counts
            }
            hurt = {
                a
                for each in terms.values()
                for x in each
                for a, mask in t.polarity(x).items()
                if mask != RISES
            }
            touchy = [
                m
                for m in new
                if not hurt.isdisjoint(m.changes)
                or any(not hurt.isdisjoint(t.polarity(x)) for x in terms[m])
            ]
            new = touchy or new
        if (
            not new
            and not self._learnt.stepwise
            and any(self._game.stages[m.stage].repeats for m in proposal.counts)
        ):
            self._learnt.stepwise = len(ordered.intersection(self.moves)) <= _MOST_ORDERED
            self._models.clear()
            return self._learnt.stepwise
        if not new or len(ordered.intersection(self.moves)) + len(new) > _MOST_ORDERED * 3:
            return False
        ordered.update(new)
        self._models.clear()
        return True
