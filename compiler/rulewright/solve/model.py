"""The histories of a game as a mixed-integer program, which is always a relaxation.

There is a variable for how often each move is made, and the state between phases is exact. Two
refinements take back what a phase gives away, for just the moves that need it: loop formulas, as in
answer set programming, and variables for the order of moves.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from ..graphs import terms as t
from ..graphs.terms import Atom, Expr
from .effects import Clause
from .encoding import LOWER, Encoder
from .fixpoint import Envelope
from .gifts import Gifts, gifts_to
from .linear import Linear, Solution, add_up
from .moves import Move
from .phases import Event, Phase
from .presolve import Cone, atoms_behind
from .schedule import Proposal

_ONE = Linear(constant=1)
_MOST_REPEATS = 10_000


def paid_to(budget: str) -> Callable[[Move], Expr]:
    return lambda move: move.paid.get(budget, 0)


@dataclass
class Refinements:
    loops: list[Collection[Move]] = field(default_factory=list)
    """Moves that were found to support only each other."""
    ordered: set[Move] = field(default_factory=set)


class HistoryModel:
    def __init__(
        self, envelope: Envelope, cone: Cone, learnt: Refinements, encoder: Encoder
    ) -> None:
        """A `guessing` encoder makes it no relaxation, but its solutions likelier to be legal."""
        self.game, self.enforced, self.envelope = envelope.game, envelope.enforced, envelope
        self._cone = cone
        self.encoder = encoder
        self.program = encoder.program
        self._learnt = learnt
        moves = [move for move in envelope.depth if not (encoder.guessing and move.wild)]
        self._places = len(learnt.ordered.intersection(moves))
        self.events = {move: self._events(move) for move in moves}
        gifts = dict(gifts_to(cone.atoms, envelope))
        limits = {atom: it.limit for atom, it in gifts.items()}
        atoms = {*cone.atoms, *atoms_behind(limits.values(), moves)}
        self.phases: dict[tuple[int, int], Phase] = {}
        last = None
        for at in self.game.stages:
            for key in sorted({move.phase for move in moves if move.stage == at}) or [(at, 0)]:
                events = [
                    event for move in moves if move.phase == key for event in self.events[move]
                ]
                last = self.phases[key] = Phase(envelope, atoms, encoder, at, events, last)
        assert last is not None
        self.end = last.end
        for budget in self.game.rules.budgets:  # what is totalled later would go unconstrained
            self.sum(paid_to(budget.id))
        for phase in self.phases.values():
            phase.constrain(limits)
        self._close_stages()
        for atom, it in gifts.items():
            self.end.require(it.limit)
            if atom.role == "rated":
                self._limit_levels(atom, it)
        for loop in learnt.loops:
            self.forbid_loop(loop)

    def _events(self, move: Move) -> list[Event]:
        # A guess does without buying again what was dropped, which is never put in order.
        guessed = 1 if move.action == "follow" else move.most
        often = guessed if self.encoder.guessing else self.envelope.times[move]
        program, events = self.program, []
        if not move.is_divisible:
            made, timed = program.variable(), move in self._learnt.ordered
            time = program.variable(0, self._places, whole=False) if timed else None
            events.append(Event(move, made, made, {}, time))
        if often > len(events):
            whole = move.own.grain == 1 or not move.is_divisible
            reach = 0 if move.is_divisible else min(program.horizon // 8, _MOST_REPEATS)
            count, made = program.variable(0, often - len(events), whole, reach), program.variable()
            program.require(count * -1, 1 - made)
            program.require(events[0].made - made if events else made)
            events.append(Event(move, count, made))
        return events

    def sum(self, term_of: Callable[[Move], Expr]) -> Linear:
        """Of a term of each move, over all the times that it is made."""
        terms = ((x, events) for move, events in self.events.items() if (x := term_of(move)))
        return add_up(event.total(x, self.encoder) for x, events in terms for event in events)

    def count(self, move: Move) -> Linear:
        return add_up(event.count for event in self.events[move])

    def _close_stages(self) -> None:
        lasting: dict[Clause, None] = dict.fromkeys(self.game.invariants)
        for at in self.game.stages:
            phases = [phase for phase in self.phases.values() if phase.stage == at]
            events = [event for phase in phases for event in phase.events]
            played = _ONE if self.game.is_played(at) else self.program.variable()
            for event in events:
                self.program.require(played - event.made)
                lasting |= dict.fromkeys(self.game.invariants_of(event.move))
            for clause in self._cone.binding(self.game.closing[at]):
                phases[-1].end.require(clause.term, played)
            for clause in self._cone.binding((*self.game.ending[at], *lasting)):
                phases[-1].end.require(clause.term)

    def _limit_levels(self, rating: Atom, gifts: Gifts) -> None:
        """Only so many increments can be bought at the low levels, and a `raise` uses those up."""
        floor, start = gifts.floor, self.game.outset.values.get(rating, 0)
        if isinstance(floor, float):
            return
        step, own = rating.owner.listing.increment, [m for m in self.events if m.own is rating]
        sold = add_up(self.count(move) for move in own if move.action == "lower") * step
        losses = add_up(self.count(move) for move in gifts.losses if move in self.events)
        raises = [move for move in own if move.action == "raise" and move.most == 1]
        levels = {move.start + step for move in raises} | {gifts.target}
        for level in sorted(x for x in levels if not isinstance(x, float)):
            room = sold - add_up(self.count(m) for m in raises if m.start + step <= level) * step
            at_first, at_most = max(level - start, 0), max(level - floor, 0)
            self.program.require(room + at_most)
            self.program.require(room + at_first + losses * (at_most - at_first))
            if level >= gifts.target and not sold.weights:
                spare = room - self.end.bound(gifts.raised, LOWER)
                self.program.require(spare + at_most)

    def forbid_loop(self, moves: Collection[Move]) -> None:
        """If any of these moves of one phase is made, the first has its support elsewhere."""
        if not (firsts := [self.events[move][0] for move in moves if move in self.events]):
            return
        outside = self.phases[firsts[0].move.phase].without(moves)
        supports = [self.program.variable() for _ in firsts]
        for event, support in zip(firsts, supports, strict=True):
            self.program.require(event.made - support)
            for clause in filter(self.enforced, event.move.clauses):
                outside.require(clause.term, support)
        some = self.program.variable(whole=False)
        self.program.require(add_up(supports) - some)
        for event in firsts:
            self.program.require(some - event.made)

    def differs_from(self, proposal: Proposal) -> Linear:
        """0 or more unless the same moves are made, with the same answers."""
        flags = [
            (x[0].made, m in proposal.counts)
            for m, x in self.events.items()
            if m.variant and m.action != "follow" or m.is_purchase
        ]
        flags += [
            (x, a in proposal.answers) for a, x in self.encoder.answers.items() if t.is_condition(a)
        ]
        return add_up(1 - flag if on else flag for flag, on in flags) - 1

    def proposal(self, solution: Solution) -> Proposal:
        counts = {move: n for move in self.events if (n := solution.of(self.count(move))) > 0}
        firsts, prices = {move: self.events[move][0] for move in counts}, {}
        for move, first in firsts.items():
            if counts[move] == 1 and first.is_single:
                reckoned = (
                    (x, solution.of(first.total(x, self.encoder))) for x in move.paid.values()
                )
                prices[move] = t.all_of(t.at_most(price, most) for price, most in reckoned)
        times = {move: (move.phase, solution.of(x.time)) for move, x in firsts.items() if x.time}
        answers = {atom: n for atom, x in self.encoder.answers.items() if (n := solution.of(x))}
        order = {(move, 0): 0 for move in sorted(times, key=times.__getitem__)}
        return Proposal(counts, answers, prices, order)
