"""The histories of a game as a mixed-integer program, which is always a relaxation.

There is a variable for how often each move is made. The state between phases is exact. Within a
phase a move sees an envelope: every gain where that helps it, and none where that hurts. Two
refinements take back what that gives away, for just the moves that need it: loop formulas, as in
answer set programming, and variables for the order of moves.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, pairwise
from math import inf

from ..graphs import terms as t
from ..graphs.terms import Atom, Expr, Gate, Term
from ..runtime.values.numbers import Number
from .effects import FREE, Clause
from .encoding import LOWER, UPPER, Encoder, Moment
from .fixpoint import Envelope, bearing
from .linear import Linear, Solution, add_up, combine
from .moves import Move
from .schedule import Proposal

_ONE = Linear(constant=1)
_MOST_REPEATS = 500


@dataclass(eq=False)
class Event:
    """One of the first times that a move is made, or else all the later times."""

    move: Move
    count: Linear
    made: Linear
    parts: dict[Term, Linear] = field(default_factory=dict)
    """The total, over those times, of each term in its changes."""
    time: Linear | None = None
    step: Linear | None = None

    @property
    def is_single(self) -> bool:
        return self.count is self.made


@dataclass
class Refinements:
    loops: list[Collection[Move]] = field(default_factory=list)
    """Moves that were found to support only each other."""
    ordered: Counter[Move] = field(default_factory=Counter)
    """How many of the first times that each move is made have a place in the order."""
    stepwise: bool = False
    """Whether those have a step too."""


class HistoryModel:
    def __init__(
        self, envelope: Envelope, atoms: Collection[Atom], learnt: Refinements, encoder: Encoder
    ) -> None:
        """A `guessing` encoder makes it no relaxation, but its solutions likelier to be legal."""
        self.game, self.enforced, self.envelope = envelope.game, envelope.enforced, envelope
        self.atoms, self.encoder, self.program, self._learnt = (
            atoms,
            encoder,
            encoder.program,
            learnt,
        )
        self.answers: dict[Atom, Linear] = {}
        moves = [move for move in envelope.depth if not (encoder.guessing and move.wild)]
        self._places = sum(learnt.ordered[move] for move in moves)
        self.events = {move: self._events(move) for move in moves}
        self.phases: dict[tuple[int, int], Phase] = {}
        last = None
        for at in self.game.stages:
            for key in sorted({move.phase for move in moves if move.stage == at}) or [(at, 0)]:
                events = [
                    event for move in moves if move.phase == key for event in self.events[move]
                ]
                last = self.phases[key] = Phase(self, at, events, last)
        assert last is not None
        self.end = last.end
        self.paid = {
            b.id: self.sum({m: m.paid.get(b.id, 0) for m in moves}) for b in self.game.rules.budgets
        }
        self.purchases = self.sum({move: int(move.is_purchase) for move in moves})
        self.income = self.sum({move: int(move.is_income) for move in moves})
        for phase in self.phases.values():
            phase.constrain()
        self._close_stages()
        for loop in learnt.loops:
            self.forbid_loop(loop)

    def _events(self, move: Move) -> list[Event]:
        program, timed, events = self.program, self._learnt.ordered[move], list[Event]()
        # A guess buys again what was dropped only where that is put in order.
        often = max(move.most, timed) if self.encoder.guessing else self.envelope.times[move]
        stepped = timed and self._learnt.stepwise and self.game.stages[move.stage].repeats
        for _ in range(0 if move.is_divisible else int(min(max(timed, 1), max(often, 1)))):
            made = program.variable()
            time = program.variable(0, self._places, whole=False) if timed else None
            step = program.variable(0, self._places) if stepped else None
            events.append(Event(move, made, made, {}, time, step))
        if often > len(events):
            whole = move.own.grain == 1 or not move.is_divisible
            reach = 0 if move.is_divisible else min(program.horizon, _MOST_REPEATS)
            count, made = program.variable(0, often - len(events), whole, reach), program.variable()
            program.require(count * -1, 1 - made)
            events.append(Event(move, count, made))
        for earlier, later in pairwise(events):
            program.require(earlier.made - later.made)
            if earlier.time and later.time:
                program.require(later.time - earlier.time - 1, later.made)
        return events

    def sum(self, terms: Mapping[Move, Expr]) -> Linear:
        """Of a term of each of these moves, over all the times that it is made."""
        events = (
            (event, x) for move, x in terms.items() if x for event in self.events.get(move, ())
        )
        return add_up(self.total(event, x) for event, x in events)

    def count(self, move: Move) -> Linear:
        return add_up(event.count for event in self.events[move])

    def answer(self, atom: Atom) -> Linear:
        if atom not in self.answers:
            self.answers[atom] = self.program.variable(atom.low, atom.high, atom.grain == 1)
        return self.answers[atom]

    def total(self, event: Event, x: Expr) -> Linear:
        """Of a term, over the times that the event happens."""
        weights, constant = t.linear(x)
        parts = ((self._part(event, term), weight) for term, weight in weights.items())
        return combine([(event.count, constant), *parts])

    def _part(self, event: Event, term: Term) -> Linear:
        if term not in event.parts:
            program, (low, high) = self.program, self.envelope.bounds.of(term)
            if low == high and not isinstance(low, float):
                return event.count * low
            least, most = t.product_bounds((low, high), program.ends(event.count))
            reach = program.ends(event.count, clamped=True)[1] * max(-low, high)
            reach = 0 if isinstance(reach, float) else reach
            part = event.parts[term] = program.variable(least, most, term.grain == 1, reach)
            for bound, side in ((low, LOWER), (high, UPPER)):
                if isinstance(bound, float):
                    program.require(part * -side, 1 - event.made)
                else:
                    program.require((event.count * bound - part) * side)
        return event.parts[term]

    def _close_stages(self) -> None:
        lasting: dict[Clause, None] = dict.fromkeys(self.game.invariants)
        for at in self.game.stages:
            phases = [phase for phase in self.phases.values() if phase.stage == at]
            events = [event for phase in phases for event in phase.events]
            played = _ONE if self.game.is_played(at) else self.program.variable()
            for event in events:
                self.program.require(played - event.made)
                lasting |= dict.fromkeys(self.game.invariants_of(event.move))
            for clause in self.binding(self.game.closing[at]):
                phases[-1].require_at_end(clause.term, played)
            for clause in self.binding((*self.game.ending[at], *lasting)):
                phases[-1].require_at_end(clause.term, _ONE)

    def binding(self, clauses: Iterable[Clause]) -> list[Clause]:
        return bearing(filter(self.enforced, clauses), self.atoms)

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
        flags += [(x, a in proposal.answers) for a, x in self.answers.items() if t.is_condition(a)]
        return add_up(1 - flag if on else flag for flag, on in flags) - 1

    def proposal(self, solution: Solution) -> Proposal:
        counts = {move: n for move in self.events if (n := solution.of(self.count(move))) > 0}
        prices, turns = {}, {}
        for move in counts:
            if counts[move] == 1 and (first := self.events[move][0]).is_single:
                reckoned = ((x, solution.of(self.total(first, x))) for x in move.paid.values())
                prices[move] = t.all_of(t.at_most(price, most) for price, most in reckoned)
            for nth, event in enumerate(self.events[move]):
                if event.time and solution.of(event.made):
                    step = (solution.of(event.step), move.position) if event.step else (0, 0)
                    turns[move, nth] = move.phase, *step, solution.of(event.time)
        answers = {atom: n for atom, x in self.answers.items() if (n := solution.of(x))}
        order = {turn: turns[turn][1] for turn in sorted(turns, key=turns.__getitem__)}
        return Proposal(counts, answers, prices, order)


class Phase:
    def __init__(
        self, model: HistoryModel, stage: int, events: Sequence[Event], previous: Phase | None
    ) -> None:
        self._model, self._program, self._previous = model, model.program, previous
        self.stage, self.events = stage, events
        self._changes: dict[Atom, dict[Event, Linear]] = {}
        for event in events:
            for atom, change in event.move.changes.items():
                if atom in model.atoms:
                    self._changes.setdefault(atom, {})[event] = model.total(event, change)
        self.start, self.final = cache(self._start), cache(self._final)
        self._earlier: dict[tuple[Event, Event], Linear] = {}
        self._together: dict[tuple[Event, Event], Linear] = {}
        self._shares: dict[Event, dict[Event, Linear]] = {}
        self.anytime = self.without(())
        self.end = Moment(model.encoder, self._at_end)

    def _restarts(self, atom: Atom) -> bool:
        """Whether it goes back to 0 within the phase."""
        game = self._model.game
        return game.stages[self.stage].repeats and game.resets(atom, self.stage) == "step"

    def _start(self, atom: Atom) -> Linear:
        previous, game = self._previous, self._model.game
        if atom.role in FREE:
            return self._model.answer(atom)
        if previous is None:
            return Linear(constant=game.outset.values.get(atom, 0))
        resets = previous.stage != self.stage and game.resets(atom, previous.stage)
        return Linear() if resets else previous.final(atom)

    def _final(self, atom: Atom) -> Linear:
        value = add_up([self.start(atom), *self._changes.get(atom, {}).values()])
        (low, high), (least, most) = self._model.envelope.bounds.of(atom), self._program.ends(value)
        if least >= low and most <= high:
            return value
        bounded = self._program.stand_in(value, max(low, least), min(high, most), atom.grain == 1)
        self._program.require_equal(bounded, value)
        return bounded

    def _at_end(self, atom: Atom, side: int) -> Linear:
        return self._envelope(atom, side, ()) if self._restarts(atom) else self.final(atom)

    def require_at_end(self, condition: Expr, when: Linear) -> None:
        self.end.require(condition, when)
        if isinstance(condition, Gate) and not condition.least:
            weights = t.linear(condition.form)[0]
            atoms = {x: w for x, w in weights.items() if isinstance(x, Atom) and self._restarts(x)}
            if len(atoms) == len(weights):  # so it holds of the totals too
                self._program.require(combine((self.final(x), w) for x, w in atoms.items()), when)

    def _towards(self, event: Event, atom: Atom, side: int) -> Linear:
        """The most that an event moves an atom in one direction."""
        low, high = self._model.envelope.bounds.of(event.move.changes[atom])
        near, far = (low, high) if side == UPPER else (high, low)
        if far * side <= 0:
            return Linear()
        if near * side >= 0:
            return self._changes[atom][event]
        if not isinstance(far, float):
            return event.count * far
        any_amount = self._program.variable(0, inf, atom.grain == 1)
        self._program.require(any_amount * -1, 1 - event.made)
        return any_amount * side

    def _envelope(self, atom: Atom, side: int, excluded: Collection[Move]) -> Linear:
        events = (event for event in self._changes.get(atom, ()) if event.move not in excluded)
        return add_up([self.start(atom), *(self._towards(event, atom, side) for event in events)])

    def without(self, moves: Collection[Move]) -> Moment:
        return Moment(self._model.encoder, lambda atom, side: self._envelope(atom, side, moves))

    def _before(self, event: Event, closing: bool = False) -> Moment:
        """Just before an event that has a time or, if `closing`, at the end of its step."""

        @cache
        def split(atom: Atom) -> tuple[Linear, list[Event]]:
            """What is known to have changed it by then, and the events that may have."""
            known, loose, restarts = [self.start(atom)], [], self._restarts(atom)
            for other in self._changes.get(atom, ()):
                change = other.move.changes[atom]
                if other.time and (event.step or not restarts):
                    happened = self._counts(other, event, closing, restarts)
                    known.append(self._if(happened, other, atom))
                elif other.move.is_divisible and not (
                    closing or restarts or isinstance(change, Term)
                ):
                    known.append(self._share(other, event) * t.linear(change)[1])
                elif other.move is not event.move or closing or (restarts and other is not event):
                    loose.append(other)
            return add_up(known), loose

        def state(atom: Atom, side: int) -> Linear:
            known, loose = split(atom)
            return add_up([known, *(self._towards(other, atom, side) for other in loose)])

        return Moment(self._model.encoder, state)

    def _counts(self, other: Event, event: Event, closing: bool, this_step: bool) -> Linear:
        """1 if `other` has happened by that moment, and within its step if that is asked."""
        if other is event:
            return event.made * closing
        earlier = self._precedes(other, event)
        earlier = self._together[other, event] if this_step else earlier
        return earlier + self._together[event, other] if closing else earlier

    def _if(self, happened: Linear, event: Event, atom: Atom) -> Linear:
        change, whole = event.move.changes[atom], self._changes[atom][event]
        if not isinstance(change, Term) or not happened.weights:
            return happened * t.linear(change)[1]
        part = self._program.stand_in(whole, *self._program.ends(whole), atom.grain == 1)
        self._program.require_equal(part, whole, happened)
        self._program.require_equal(part, Linear(), 1 - happened)
        return part

    def _share(self, number: Event, event: Event) -> Linear:
        """How much of a number has been added by the time of an event."""
        shares = self._shares.setdefault(number, {})
        if event not in shares:
            shares[event] = self._program.stand_in(number.count, 0, inf, number.move.own.grain == 1)
            self._program.require(number.count - shares[event])
        return shares[event]

    def _precedes(self, first: Event, second: Event) -> Linear:
        """1 if both happen, in that order."""
        if (first, second) not in self._earlier:
            program = self._program
            for a, b in ((first, second), (second, first)):
                assert a.time and b.time
                earlier = self._earlier[a, b] = program.variable()
                program.require(b.time - a.time - 1, earlier)
                if a.step and b.step:
                    in_one_step = int(a.move.position <= b.move.position)
                    together = self._together[a, b] = program.variable(0, in_one_step)
                    program.require(earlier - together)
                    program.require_equal(a.step, b.step, together)
                    program.require(b.step - a.step - 1, earlier - together)
            either = self._earlier[first, second] + self._earlier[second, first]
            program.require(either + 1 - first.made - second.made)
            program.require(first.made - either)
            program.require(second.made - either)
        return self._earlier[first, second]

    def constrain(self) -> None:
        model, program = self._model, self._program
        consumers: dict[Term, dict[Event, Linear]] = {}
        """By condition: how often each event happens while it holds."""
        for event in self.events:
            moment = self._before(event) if event.time else self.anytime
            for clause in filter(model.enforced, event.move.clauses):
                moment.require(clause.term, event.made)
                if isinstance(clause.term, Term):
                    consumers.setdefault(clause.term, {})[event] = event.count
            if event.step:
                closing = self._before(event, closing=True)
                for clause in model.binding(model.game.closing[self.stage]):
                    closing.require(clause.term, event.made)
            for term, part in event.parts.items():
                upper, lower = moment.bound(term, UPPER), moment.bound(term, LOWER)
                if event.is_single:
                    program.require(upper - part, event.made)
                    program.require(part - lower, event.made)
                elif t.is_condition(term):
                    program.require(part * -1, 1 - upper)
                    program.require(part - event.count, lower)
                if isinstance(term, Gate):
                    consumers.setdefault(term, {}).setdefault(event, part)
                    opposite = t.negation(term)
                    assert isinstance(opposite, Term)
                    consumers.setdefault(opposite, {}).setdefault(event, event.count - part)
        for condition, users in consumers.items():
            self._account_for(condition, users)
        for shares in self._shares.values():
            for a, b in combinations(shares, 2):
                program.require(shares[b] - shares[a], self._precedes(a, b))
                program.require(shares[a] - shares[b], self._precedes(b, a))
        for atom in self._changes:
            self.final(atom)
            self._chain_levels(atom)

    def _account_for(self, condition: Term, users: Mapping[Event, Linear]) -> None:
        """Moves that change what their own condition reads: one cannot count itself, and those
        that use up its margin can use it only once."""
        program, (weights, least) = self._program, t.inequality(condition)
        using: dict[Event, Number] = {}
        used: dict[Atom, Number] = {}
        for event, count in users.items():
            changes = event.move.changes.items()
            own = {
                a: weights[a] * x for a, x in changes if a in weights and not isinstance(x, Term)
            }
            push = sum(own.values())
            if push < 0 and not any(map(self._restarts, own)):
                using[event] = -push
                used |= {atom: weights[atom] for atom in own}
            elif push > 0 and event.is_single and not event.time and min(own.values()) > 0:
                program.require(self.anytime.total(weights, UPPER) - least - push, count)
        if len(using) > 1 or any(not event.is_single for event in using):
            rest = self.anytime.total({x: w for x, w in weights.items() if x not in used}, UPPER)
            regained = (
                self._towards(event, atom, UPPER if w > 0 else LOWER) * w
                for atom, w in used.items()
                for event in self._changes.get(atom, ())
                if event not in using
                or len(used) == 1
                or isinstance(event.move.changes[atom], Term)
            )
            start = combine((self.start(atom), w) for atom, w in used.items())
            margin = add_up([rest, start, *regained]) - least + max(using.values())
            some = _ONE if program.ends(margin)[0] >= 0 else program.variable()
            for event in using if some.weights else ():
                program.require(users[event] * -1, 1 - some)
            program.require(margin - combine((users[event], n) for event, n in using.items()), some)

    def _chain_levels(self, atom: Atom) -> None:
        """Where nothing else moves a rating, its levels are bought from the bottom up."""
        events, start = self._changes[atom], self.start(atom)
        if not start.weights and all(
            e.move.own is atom and e.move.action == "raise" for e in events
        ):
            levels = {e: t.low(e.move.ceilings[atom]) for e in events if e.move.most == 1}
            above = (
                e for e in sorted(levels, key=levels.__getitem__) if levels[e] > start.constant
            )
            for lower, higher in pairwise(above):
                self._program.require(lower.made - higher.made)
