"""One phase of a history, as rows of a mixed-integer program.

A move sees an envelope: every gain of the phase where that helps it, and none where that hurts. One
that has a place in the order sees, of the other ordered moves, just those before it.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import inf

from ..graphs import terms as t
from ..graphs.polarity import polarity, ways_of
from ..graphs.terms import Atom, Expr, Gate, Sum, Term
from ..runtime.values.numbers import Number
from .effects import FREE
from .encoding import LOWER, UPPER, Encoder, Moment
from .fixpoint import Envelope
from .linear import Linear, add_up, combine
from .moves import Move

_ONE = Linear(constant=1)


@dataclass(eq=False)
class Event:
    """The first time that a move is made, or else all the later times."""

    move: Move
    count: Linear
    made: Linear
    parts: dict[Term, Linear] = field(default_factory=dict)
    """The total, over those times, of each term in its changes."""
    time: Linear | None = None

    @property
    def is_single(self) -> bool:
        return self.count is self.made

    def total(self, x: Expr, encoder: Encoder) -> Linear:
        """Of a term, over the times that it happens."""
        if isinstance(x, Term) and x in self.parts:
            return self.parts[x]
        weights, constant = t.linear(x)
        for term in (term for term in weights if term not in self.parts):
            self.parts[term] = _total(term, self.count, self.made, encoder)
        found = combine([(self.count, constant), *((self.parts[x], w) for x, w in weights.items())])
        if (
            isinstance(x, Sum)
            and not self.is_single
            and encoder.program.ends(found)[0] < 0 <= x.low
        ):
            # Past the horizon its parts lose their ties, and a price would seem to pay.
            self.parts[x] = _total(x, self.count, self.made, encoder)
            encoder.program.require_equal(self.parts[x], found)
            return self.parts[x]
        return found


def _total(term: Term, count: Linear, made: Linear, encoder: Encoder) -> Linear:
    """A variable that stays within `count` times the bounds of the term."""
    program, (low, high) = encoder.program, encoder.envelope.of(term)
    if low == high and not isinstance(low, float):
        return count * low
    least, most = t.product_bounds((low, high), program.ends(count))
    reach = program.ends(count, clamped=True)[1] * max(-low, high)
    part = program.variable(least, most, term.grain == 1, 0 if isinstance(reach, float) else reach)
    for bound, side in ((low, LOWER), (high, UPPER)):
        if isinstance(bound, float):
            program.require(part * -side, 1 - made)
        else:
            program.require((count * bound - part) * side)
    return part


class Phase:
    def __init__(
        self,
        envelope: Envelope,
        atoms: Collection[Atom],
        encoder: Encoder,
        stage: int,
        events: Sequence[Event],
        previous: Phase | None,
    ) -> None:
        self._game, self._bounds, self._enforced = envelope.game, envelope.bounds, envelope.enforced
        self._encoder, self._program, self._previous = encoder, encoder.program, previous
        self.stage, self.events = stage, events
        self._changes: dict[Atom, dict[Event, Linear]] = {}
        for event in events:
            for atom, change in event.move.changes.items():
                if atom in atoms:
                    self._changes.setdefault(atom, {})[event] = event.total(change, encoder)
        self.start, self.final = cache(self._start), cache(self._final)
        self._crossings = cache(self._find_crossings)
        self._earlier: dict[tuple[Event, Event], Linear] = {}
        self.anytime = self.without(())
        self.end = Moment(encoder, self._at_end)

    def _restarts(self, atom: Atom) -> bool:
        """Whether it goes back to 0 within the phase."""
        game = self._game
        return game.stages[self.stage].repeats and game.resets(atom, self.stage) == "step"

    def _start(self, atom: Atom) -> Linear:
        previous, game = self._previous, self._game
        if atom.role in FREE:
            return self._encoder.answer(atom)
        if previous is None:
            return Linear(constant=game.outset.values.get(atom, 0))
        resets = previous.stage != self.stage and game.resets(atom, previous.stage)
        return Linear() if resets else previous.final(atom)

    def _flow(self, atom: Atom) -> Linear:
        return add_up([self.start(atom), *self._changes.get(atom, {}).values()])

    def _final(self, atom: Atom) -> Linear:
        value = self._net(self._flow(atom)) if atom.role == "spent" else self._flow(atom)
        (low, high), (least, most) = self._bounds.of(atom), self._program.ends(value)
        if least >= low and most <= high:
            return value
        bounded = self._program.stand_in(value, max(low, least), min(high, most), atom.grain == 1)
        self._program.require_equal(bounded, value)
        return bounded

    def _net(self, spent: Linear) -> Linear:
        """With each count of sales put as the purchases, less what is still had.

        Past the horizon two counts lose their ties, and refunds would seem to bring in any amount.
        """
        for event in self.events:
            if event.is_single or event.move.action not in ("drop", "lower"):
                continue
            for term, part in event.parts.items():  # a refund is its most, less a shortfall
                most, weight = self._bounds.of(term)[1], _weight_in(spent, part)
                if weight < 0 and not isinstance(most, float):
                    short = self._program.stand_in(part, 0, inf, whole=False)
                    self._program.require_equal(short, event.count * most - part)
                    spent += (event.count * most - short - part) * weight
            if weight := _weight_in(spent, event.count):
                spent += self._balance(event.move) * weight
        return spent

    def _balance(self, sale: Move) -> Linear:
        """What comes to 0, and falls by 1 with each such sale."""
        if sale.action == "lower":
            per_step = 1 / Fraction(sale.own.owner.listing.increment)
            in_all = (self._flow(sale.own) - self.final(sale.own)) * per_step
            balance = self._crossings(sale.own).get(sale.level, in_all)
            return balance if sale.own in self._changes else Linear()
        copies = sale.own, self._game.character.asleep(sale.own.owner)
        return add_up(self._flow(x) - self.final(x) for x in copies if sale.own in self._changes)

    def _at_end(self, atom: Atom, side: int) -> Linear:
        return self._envelope(atom, side, ()) if self._restarts(atom) else self.final(atom)

    def _towards(self, event: Event, atom: Atom, side: int) -> Linear:
        """The most that an event moves an atom in one direction."""
        low, high = self._bounds.of(event.move.changes[atom])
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
        # To pass a level again takes a rating no further.
        events = (x for x in events if x.is_single or not _is_one_level(x.move, atom))
        return add_up([self.start(atom), *(self._towards(event, atom, side) for event in events)])

    def without(self, moves: Collection[Move]) -> Moment:
        return Moment(self._encoder, lambda atom, side: self._envelope(atom, side, moves))

    def _before(self, event: Event) -> Moment:
        """Just before an event that has a time."""

        @cache
        def state(atom: Atom) -> Linear:
            """One value for all its conditions, within what events without a time may have done."""
            known, loose, restarts = [self.start(atom)], [], self._restarts(atom)
            for other in (other for other in self._changes.get(atom, ()) if other is not event):
                if other.time and not restarts:
                    known.append(self._if(self._precedes(other, event), other, atom))
                elif other.move is not event.move:
                    loose.append(other)
            least, most = (
                add_up([*known, *(self._towards(other, atom, side) for other in loose)])
                for side in (LOWER, UPPER)
            )
            if not loose:
                return least
            program = self._program
            ends = program.ends(least)[0], program.ends(most)[1]
            value = program.stand_in(max(least, most, key=program.reach), *ends, atom.grain == 1)
            program.require(value - least)
            program.require(most - value)
            return value

        return Moment(self._encoder, lambda atom, _: state(atom))

    def _if(self, happened: Linear, event: Event, atom: Atom) -> Linear:
        change, whole = event.move.changes[atom], self._changes[atom][event]
        if not isinstance(change, Term) or not happened.weights:
            return happened * t.linear(change)[1]
        part = self._program.stand_in(whole, *self._program.ends(whole), atom.grain == 1)
        self._program.require_equal(part, whole, happened)
        self._program.require_equal(part, Linear(), 1 - happened)
        return part

    def _precedes(self, first: Event, second: Event) -> Linear:
        """1 if both happen, in that order."""
        if (first, second) not in self._earlier:
            program = self._program
            for a, b in ((first, second), (second, first)):
                assert a.time and b.time
                earlier = self._earlier[a, b] = program.variable()
                program.require(b.time - a.time - 1, earlier)
            either = self._earlier[first, second] + self._earlier[second, first]
            program.require(either + 1 - first.made - second.made)
            program.require(first.made - either)
            program.require(second.made - either)
        return self._earlier[first, second]

    def constrain(self, limits: Mapping[Atom, Expr]) -> None:
        """`limits` hold of those atoms at every moment."""
        program = self._program
        consumers: dict[Term, dict[Event, Linear]] = {}
        """By condition: how often each event happens while it holds."""
        for event in self.events:
            moment = self._before(event) if event.time else self.anytime
            for clause in filter(self._enforced, event.move.clauses):
                moment.require(clause.term, event.made)
                if isinstance(clause.term, Term):
                    consumers.setdefault(clause.term, {})[event] = event.count
            read = (atom for c in event.move.clauses for atom in polarity(c.term) if atom in limits)
            for atom in dict.fromkeys(read) if event.time else ():
                moment.require(limits[atom], event.made)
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
        for atom in self._changes:
            self.final(atom)
            self._chain_levels(atom)
            if atom.role == "asleep":  # to sleep and wake past the horizon makes no more copies
                both = atom, atom.owner.atom
                program.require_equal(add_up(map(self.final, both)), add_up(map(self._flow, both)))

    def _account_for(self, condition: Term, users: Mapping[Event, Linear]) -> None:
        """Moves that use up the margin of their own condition can use it only once."""
        program, (weights, least) = self._program, t.inequality(condition)
        using: dict[Event, Number] = {}
        used: dict[Atom, Number] = {}
        for event in users:
            changes = event.move.changes.items()
            own = {
                a: weights[a] * x for a, x in changes if a in weights and not isinstance(x, Term)
            }
            push = sum(own.values())
            if push < 0 and not any(map(self._restarts, own)):
                using[event] = -push
                used |= {atom: weights[atom] for atom in own}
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

    def _find_crossings(self, rating: Atom) -> dict[Number | None, Linear]:
        """By level: how often the rating passes it upwards, less downwards, less its net rise."""
        program, events = self._program, self._changes.get(rating, {})
        plain = [x for x in events if x.move.own is rating and x.move.is_one_increment]
        found: dict[Number | None, Linear] = {}
        for level in dict.fromkeys(x.move.level for x in plain if x.move.level is not None):
            own = [x for x in plain if x.move.level == level]
            exact = {x.move.action for x in own}  # no other move of that kind passes this level
            unsure = (x for x in plain if x.move.level is None and x.move.action not in exact)
            others = [*unsure, *(x for x in events if x not in plain)]
            up, down = (
                add_up(x.count for x in others if way in ways_of(x.move.changes[rating]))
                for way in (t.RISES, t.FALLS)
            )
            passed = program.stand_in(up + down, -program.ends(down)[1], program.ends(up)[1], True)
            program.require(up - passed)
            program.require(down + passed)
            ends = self.start(rating), self.final(rating)
            above = level + rating.owner.listing.increment
            before, after = (self._encoder.exactly(x, above, rating.grain) for x in ends)
            bought = combine((x.count, 1 if x.move.action == "raise" else -1) for x in own)
            found[level] = bought + passed + before - after
            program.require_equal(found[level], Linear())
        return found

    def _chain_levels(self, atom: Atom) -> None:
        """Where nothing else moves a rating, its levels are bought from the bottom up."""
        events, start = self._changes[atom], self.start(atom)
        if any(e.move.own is atom and e.move.action == "lower" for e in events):
            self._crossings(atom)
        elif not start.weights and all(
            e.move.own is atom and e.move.is_one_increment for e in events
        ):
            above = (e for e in events if e.move.most == 1 and e.move.start >= start.constant)
            for lower, higher in pairwise(sorted(above, key=lambda event: event.move.start)):
                self._program.require(lower.made - higher.made)


def _is_one_level(move: Move, rating: Atom) -> bool:
    return move.own is rating and move.level is not None and move.is_one_increment


def _weight_in(x: Linear, variable: Linear) -> Number:
    """0 unless that is one variable."""
    is_one = list(variable.weights.values()) == [1] and not variable.constant
    return x.weights.get(next(iter(variable.weights)), 0) if is_one else 0
