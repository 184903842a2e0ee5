"""Counterexample-guided refinement: the solver proposes, and the validator accepts.

The model is a relaxation, so "infeasible" is a proof and its optimum is a lower bound. Where a
solution cannot be made into a legal sheet at that cost, the model is tightened for just the moves
at fault, or the states are searched one by one. If that does not help, a model that guesses looks
for a legal sheet, and proves nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

import networkx as nx

from ..graphs import terms as t
from ..graphs.polarity import polarity, subterms
from ..graphs.terms import Gate
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Problem
from .effects import Clause
from .encoding import Encoder
from .fixpoint import Enforced, Envelope, everything
from .gifts import keep_floors
from .linear import Linear, LinearProgram, Solution
from .model import HistoryModel, Refinements
from .moves import Move
from .presolve import Cone, caps_for
from .schedule import Proposal, schedules
from .sheets import Candidate, Sheets, errors
from .states import Objective, States, with_ample_income

_CALL = 100
"""What a call of the solver counts as, in nodes."""
_NODE_OF_A_TIE = 100
_LARGE = 2_000
"""Variables. Work on a program counts for more with each so many."""
_MOST_ORDERED, _MANY_LOOPS, _MOST_LOST = 60, 12, 100
_FEW_CHARACTERS, _MOST_STATES = 5_000, 8_000
_LEAST_GAIN = Fraction(1, 500)
_MOST_GUESSES = 12
_LEAST_HORIZON, _FAR_HORIZON, _FURTHER = 1_000, 1_000_000, 16
_NO_SHEET = (inf,)
Cost = tuple[Number, ...]


def purchases(move: Move) -> int:
    return int(move.is_purchase)


def income(move: Move) -> int:
    return int(move.is_income)


@dataclass
class Effort:
    """Work is counted in the solver's nodes, so a search ends alike on every machine."""

    left: int
    report: Callable[[int], None] = lambda _: None
    """Is told of the work of each call."""

    @property
    def is_spent(self) -> bool:
        return self.left < _CALL


class Search:
    def __init__(
        self,
        sheets: Sheets,
        goal: Sequence[Clause],
        possible: Collection[Move],
        effort: Effort,
        ever: bool = False,
        enforced: Enforced = everything,
        learnt: Refinements | None = None,
    ) -> None:
        """The goal holds at the end or, if `ever`, at any time."""
        self._sheets, self._game, self.effort, self.enforced = sheets, sheets.game, effort, enforced
        self.goal, self._ever = list(filter(enforced, goal)), ever
        self._cone = Cone(self._game, (c.term for c in self.goal), possible, enforced)
        self.moves = self._cone.moves
        self._probes = self._make_probes() if ever else []
        self.envelope = Envelope(self._game, [*self.moves, *self._probes], enforced)
        self.caps = {} if ever else caps_for(self.envelope, [c.term for c in self.goal])
        if self.caps:
            self.envelope = Envelope(self._game, self.moves, enforced, caps=self.caps)
        keep_floors(self.envelope, self._cone.atoms)
        self._learnt = learnt or Refinements()
        self._models: dict[bool, HistoryModel] = {}
        self._cost_of: Callable[[Candidate], Cost | None] | None = None
        self._objectives: Sequence[Objective] = ()
        self._node, self._proved = 1, 0
        """What a node counts as, and how many objectives are known to be at their least."""
        self._floor: tuple[t.Bound, ...] | None = None
        """Once the states have been searched: a cost that no sheet is below."""
        self._wasteful: list[Proposal] = []
        """They throw a choice away, so they are judged only if nothing else is as cheap."""
        self.best: Candidate | None = None
        self.proposal: Proposal | None = None
        self.cost: Cost = ()
        self.objection: Problem | None = None
        """Why the validator last refused a sheet."""

    @property
    def is_hopeless(self) -> bool:
        """Whether the fixpoint alone rules the goal out."""
        return not self.envelope.bounds.may_all_hold(clause.term for clause in self.goal)

    def _make_probes(self) -> list[Move]:
        """A move without effect that asks for the goal, in each phase that could bring it about."""
        read = {atom for clause in self.goal for atom in polarity(clause.term)}
        helping = [m for m in self.moves if not read.isdisjoint(m.changes)] or self._game.moves[:1]
        probes = [copy(move) for move in {move.phase: move for move in helping}.values()]
        for it in probes:
            it.action = "follow"
            it.own = t.Atom("goal", None)
            it.variant = None
            it.most = 1
            it.wild = False
            it.clauses, it.invariants, it.changes, it.paid = self.goal, [], {}, {}
        return probes

    @cached_property
    def _horizon(self) -> int:
        """At first, well past each figure that a rule names."""
        rules = (
            *self.goal,
            *self._game.shared_clauses,
            *(c for m in self.moves for c in m.clauses),
        )
        changes = (change for move in self.moves for change in move.changes.values())
        terms = subterms([*(c.term for c in rules), *changes, *self._game.outset.values.values()])
        figures = (x.least if isinstance(x, Gate) else t.linear(x)[1] for x in terms)
        return int(max([_LEAST_HORIZON, *map(t.size, figures)])) * 4

    def _model(self, guessing: bool) -> HistoryModel:
        if guessing not in self._models:
            program = LinearProgram(self._horizon, closed=guessing)
            encoder = Encoder(program, self.envelope.bounds, guessing)
            model = HistoryModel(self.envelope, self._cone, self._learnt, encoder)
            if self._probes and not guessing:
                program.require(model.sum(self._probes.count) - 1)
            else:
                for clause in self.goal:
                    model.end.require(clause.term)
            encoder.link_gates()
            self._models[guessing] = model
        return self._models[guessing]

    def _solve(
        self, model: HistoryModel, aim: Linear, rows: Sequence[Linear], zeros: Collection[int] = ()
    ) -> Solution:
        if self.effort.is_spent:
            return Solution(None, False)
        weight = 1 + len(model.program) // _LARGE
        node = self._node * weight**2
        solution = model.program.solve(aim, rows, max(self.effort.left // node, 1), zeros)
        self._spend(_CALL * weight + solution.nodes * node)
        return solution

    def _spend(self, work: int) -> None:
        self.effort.left -= work
        self.effort.report(work)

    def _is_settled(self, level: int) -> bool:
        """Whether the search of the states has left nothing better to find at that level."""
        floor = self._floor or ()
        return floor == _NO_SHEET or bool(
            self.best and self.cost[: level + 1] <= floor[: level + 1]
        )

    def _refine(self, proposal: Proposal) -> bool:
        """After a proposal that is no legal sheet. False once nothing more can be done."""
        is_new = self._floor is None
        if not (is_new and self._states.size <= _FEW_CHARACTERS) and self._order(proposal):
            return True
        if is_new:
            self._search_states()
        return is_new

    @cached_property
    def _states(self) -> States:
        return States(self.envelope, self._cone, [c.term for c in self.goal], self._ever)

    def _search_states(self) -> None:
        self._floor, tried, states = _NO_SHEET, 0, self._states
        for visited, (cost, found) in enumerate(states.search(self._objectives or [purchases])):
            self._spend(states.work)
            if found:
                self._try(found)
                tried += 1
            # Income is left out of these costs.
            beaten = self.best and self.cost[:-1] <= cost[:-1]
            ends = beaten or visited * states.work > _MOST_STATES or self.effort.is_spent
            self._floor = min(self._floor, cost) if found or ends else self._floor
            if ends or tried == (_MOST_GUESSES if self._cost_of else 1):
                break

    def refute(self) -> bool:
        """Whether it can prove that there is no sheet. It writes none, so rules may be off."""
        while not (self.is_hopeless or self._is_settled(0)):
            model = self._model(False)
            solution = self._solve(model, model.sum(purchases), ())
            if solution.values is None:
                return solution.proved
            if solution.of(model.sum(income)):  # it may be any amount, over any number of steps
                solution = self._tidied(model, solution, ())
            if self._cut_loops(proposal := model.proposal(solution)):
                continue
            if any(schedules(self._game, proposal, self.enforced)) or not self._refine(proposal):
                return False
        return True

    def least(self, atom: t.Atom) -> Number | None:
        """A lower bound on what the moves add to an atom."""
        figure = (model := self._model(False)).sum(lambda move: move.changes.get(atom, 0))
        solution = self._solve(model, figure, ())
        return solution.of(figure) if solution.proved and solution.values is not None else None

    def asked(self) -> list[tuple[Move | None, Clause]]:
        """The clauses that are enforced and may bear on the goal, each with its move, if any."""
        game, binding = self._game, self._cone.binding
        own = ((m, c) for m in self.moves for c in binding((*m.clauses, *game.invariants_of(m))))
        shared = ((None, clause) for clause in binding(game.shared_clauses))
        return [*((None, clause) for clause in self.goal), *own, *shared]

    def within(self, rules: Iterable[Hashable]) -> Search:
        """The same search, with only those rules."""
        kept, moves = set(rules), set(self.moves)

        def enforced(clause: Clause) -> bool:
            return (clause.role == "form" or clause.rule in kept) and self.enforced(clause)

        return Search(
            self._sheets, self.goal, moves, self.effort, self._ever, enforced, self._learnt
        )

    def run(
        self,
        cost_of: Callable[[Candidate], Cost | None],
        objectives: Sequence[Objective] = (),
        hint: Objective = purchases,
        levels: int = 1,
    ) -> int:
        """Leaves the cheapest sheet in `best`. `cost_of` gives None for one that will not do.

        Gives how many of the first `levels` objectives it has proved least; or without a sheet, 1
        if it has proved that there is none. Without objectives any will do, and `hint` steers.
        """
        self._cost_of, self._objectives, self._hint = cost_of, objectives, hint
        if self.is_hopeless:
            return 1
        if self._probes:  # only a sheet that still has it at the end will do
            self._improve(0, guessing=True)
        proved = 0
        for level in range(levels):
            proved += self._settle(level) and proved == level
            if self.best is None:
                break
        return proved

    def break_ties(self, first: int, proved: int) -> None:
        """By the other objectives, for which the limit allows far fewer nodes."""
        self._node, self._proved = _NODE_OF_A_TIE, proved
        is_vast = len(self._model(False).program) > 2 * _LARGE  # even its first node takes long
        for level in () if is_vast else range(first, len(self._objectives)):
            self._settle(level)

    def _settle(self, level: int) -> bool:
        if self._improve(level, guessing=False):
            return True
        before = self.cost
        self._improve(level, guessing=True)
        while self._wasteful and self._cost_of:
            self._judge(self._wasteful.pop(), self._cost_of)
        return self.cost != before and self._improve(level, guessing=False)

    def _improve(self, level: int, guessing: bool) -> bool:
        """True once no sheet can be better at this level than the best."""
        tried: list[Proposal] = []
        while len(tried) < _MOST_GUESSES and not self._is_settled(level):
            model = self._model(guessing)
            objectives = list(map(model.sum, self._objectives))
            objective = objectives[level] if objectives else model.sum(self._hint)
            rows = [self.cost[at] - objectives[at] for at in range(level)]
            rows += [objectives[at] - self.cost[at] for at in range(self._proved)]
            if self.best:
                if not objectives or model.program.ends(objective)[0] >= self.cost[level]:
                    return True
                rows.append(self.cost[level] - _LEAST_GAIN - objective)
            rows += [model.differs_from(each) for each in tried]
            solution = self._solve(model, objective, rows)
            if solution.values is None:
                return solution.proved
            least = solution.of(objective)
            tidy = self._tidied(model, solution, [*rows, least - objective])
            if self._cut_loops(proposal := model.proposal(tidy)):
                continue
            self._try(proposal)
            if self.best and (not objectives or (solution.proved and self.cost[level] <= least)):
                return True
            is_far = tidy.of(model.program.flags) and not self._churns(proposal)
            if is_far and self._horizon < _FAR_HORIZON:  # prices add up
                self._horizon *= _FURTHER
                self._models.clear()
                continue
            # No order mends a rule that has no value.
            broken = self.objection and self.objection.code == "rule_error"
            if broken or not self._refine(proposal):
                if not guessing:
                    return False
                tried.append(proposal)
        return self._is_settled(level)

    def _tidied(self, model: HistoryModel, solution: Solution, rows: Sequence[Linear]) -> Solution:
        """The same without the moves that serve nothing, and with the least income."""
        counts = (model.count(move) for move in model.events if move.variant)
        unused = {v for count in counts if not solution.of(count) for v in count.weights}
        idle = model.sum(lambda move: int(move.is_purchase or move.action == "wait"))
        waste = (idle + model.program.flags) * model.program.horizon + model.sum(income)
        tidy = self._solve(model, waste, rows, unused)
        return tidy if tidy.values is not None else solution

    def _churns(self, proposal: Proposal) -> bool:
        """Whether it gains and loses something so often that only a loose bound can explain it."""
        had, counts = self._game.outset.values, proposal.counts.items()
        return any(m.is_loss and n > had.get(m.own, 0) + _MOST_LOST for m, n in counts)

    def _try(self, proposal: Proposal) -> None:
        wild = [move for move in proposal.counts if move.wild]
        if wild and all(move.is_twin for move in wild):
            self._wasteful.append(proposal)
        if wild or self._churns(proposal) or not self._cost_of:
            return
        self._judge(proposal, self._cost_of)
        if not self.best and (ample := with_ample_income(proposal, self.envelope)):
            # A price may be above its bound. What is wrong with such a sheet says nothing new.
            objection = self.objection
            self._judge(ample, self._cost_of)
            self.objection = objection

    def _judge(self, proposal: Proposal, cost_of: Callable[[Candidate], Cost | None]) -> None:
        for candidate in self._sheets.candidates(proposal):
            cost = cost_of(candidate)
            if cost is not None and (
                self.best is None or (cost, candidate.length) < (self.cost, self.best.length)
            ):
                self.best, self.proposal, self.cost = candidate, proposal, cost
            self.objection = next(iter(errors(candidate.verdict)), self.objection)

    def _cut_loops(self, proposal: Proposal) -> bool:
        """Finds moves that only support each other."""
        answers = {atom: (n, n) for atom, n in proposal.answers.items()}
        reached = Envelope(self._game, proposal.counts, self.enforced, proposal.counts, answers)
        stuck = [move for move in proposal.counts if move not in reached.depth]
        first = min((move.phase for move in stuck), default=None)
        stuck = [move for move in stuck if move.phase == first]
        graph: nx.DiGraph[Move] = nx.DiGraph()
        graph.add_nodes_from(stuck)
        for move in stuck:
            lacking = {atom for clause in reached.unmet(move) for atom in polarity(clause.term)}
            graph.add_edges_from((move, x) for x in stuck if not lacking.isdisjoint(x.changes))
        roots = [[move for move in stuck if move in x] for x in nx.attracting_components(graph)]
        new = [loop for loop in roots if loop not in self._learnt.loops]
        self._learnt.loops += new
        for model in self._models.values():
            for loop in new:
                model.forbid_loop(loop)
        # Where picks can be lost and bought again, even a few moves make loops without number.
        is_endless = len(self._learnt.loops) >= _MANY_LOOPS and len(self.moves) <= _MOST_ORDERED
        if new and is_endless and self._floor is None:
            self._search_states()
        return bool(new)

    def _order(self, proposal: Proposal) -> bool:
        """Gives order variables to a proposal's moves, unless there are too many."""
        ordered = self._learnt.ordered
        new = [move for move in proposal.counts if move not in ordered and not move.is_divisible]
        if not new or len(ordered.intersection(self.moves)) + len(new) > _MOST_ORDERED:
            return False
        ordered.update(new)
        self._models.clear()
        return True
