"""Terms as linear rows: interval arithmetic carried out inside a mixed-integer program.

At a moment, each atom lies between two linear expressions, which are equal if the moment is known
exactly. A term's upper bound is an expression that can be as large as the term, but no larger than
those intervals allow. Only the side that a rule's polarity asks for is ever encoded.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from itertools import pairwise
from math import inf

from ..graphs import terms as t
from ..graphs.intervals import Valuation
from ..graphs.terms import Atom, Between, Expr, Floor, Gate, If, Max, Sum, Term
from ..runtime.values.numbers import Number
from .linear import Linear, LinearProgram, add_up, combine

UPPER, LOWER = 1, -1
_MOST_FACTORS = 100
_HAIR = Fraction(1, 1000)


class Encoder:
    """What all the moments of one program share."""

    def __init__(self, program: LinearProgram, envelope: Valuation, guessing: bool) -> None:
        self.program, self.envelope, self.guessing = program, envelope, guessing
        self.answers: dict[Atom, Linear] = {}
        self._gates: dict[Hashable, Linear] = {}
        self._ladders: dict[Hashable, tuple[Linear, int, dict[Linear, Number]]] = {}
        """A form and a side, with the bound that each of its gates puts on it."""

    def answer(self, atom: Atom) -> Linear:
        if atom not in self.answers:
            self.answers[atom] = self.program.variable(atom.low, atom.high, atom.grain == 1)
        return self.answers[atom]

    def margin(self, grain: int) -> Number:
        """The least by which a value with that grain can fall short of a whole number."""
        return Fraction(1, grain) if grain else _HAIR * self.guessing

    def gate(self, form: Linear, least: Number, grain: int, side: int) -> Linear:
        program = self.program
        low, high = program.ends(form)
        if low >= least or high < least:
            return Linear(constant=int(low >= least))
        if (low, high, least, grain) == (0, 1, 1, 1):
            return form
        key = tuple(form.weights.items()), form.constant
        if (key, least) not in self._gates:
            self._gates[key, least] = program.variable()
        gate = self._gates[key, least]
        _, _, edges = self._ladders.setdefault((key, side), (form, side, {}))
        if gate not in edges:
            edge = edges[gate] = least if side == UPPER else least - self.margin(grain)
            program.require((form - edge) * side, gate if side == UPPER else 1 - gate)
        return gate

    def exactly(self, form: Linear, least: Number, grain: int) -> Linear:
        """A gate that is 1 when the form reaches that, and only then."""
        self.gate(form, least, grain, LOWER)
        return self.gate(form, least, grain, UPPER)

    def link_gates(self) -> None:
        """The gates of one form are its unary digits. Together they bound it far better."""
        for form, side, edges in self._ladders.values():
            end = self.program.ends(form)[side == LOWER]
            if len(edges) < 2 or isinstance(end, float):
                continue
            gates = sorted(edges, key=edges.__getitem__)
            for lower, higher in pairwise(gates):
                self.program.require(lower - higher)
            levels = sorted([end, *edges.values()])
            steps = zip(gates, (b - a for a, b in pairwise(levels)), strict=True)
            self.program.require((form - combine(steps, levels[0])) * side)


class Moment:
    def __init__(self, encoder: Encoder, atoms: Callable[[Atom, int], Linear]) -> None:
        self._encoder, self._program, self._atoms = encoder, encoder.program, atoms
        self._known: dict[tuple[Term, int], Linear] = {}

    def require(self, condition: Expr, when: Linear | None = None) -> None:
        if isinstance(condition, Term) and isinstance(opposite := t.negation(condition), Gate):
            room = opposite.least - self._encoder.margin(opposite.form.grain)
            self._program.require(room - self.bound(opposite.form, LOWER), when)
        elif isinstance(condition, Gate):
            self._program.require(self.bound(condition.form, UPPER) - condition.least, when)
        else:
            self._program.require(self.bound(condition, UPPER) - 1, when)

    def bound(self, x: Expr, side: int) -> Linear:
        if not isinstance(x, Term):
            return Linear(constant=x)
        if (x, side) not in self._known:
            low, high = self._encoder.envelope.of(x)
            if low == high and not isinstance(low, float):
                return Linear(constant=low)
            self._known[x, side] = self._encode(x, side, low, high)
        return self._known[x, side]

    def total(self, weights: Mapping[Term, Number], side: int) -> Linear:
        return combine((self.bound(x, side if w > 0 else -side), w) for x, w in weights.items())

    def _encode(self, term: Term, side: int, low: t.Bound, high: t.Bound) -> Linear:
        program, whole = self._program, term.grain == 1

        def limited(*options: tuple[Linear, Linear | None]) -> Linear:
            """A variable that does not pass any of these while its condition holds."""
            widest = max((x for x, _ in options), key=program.reach)
            value = program.stand_in(widest, low, high, whole)
            for x, when in options:
                program.require((x - value) * side, when)
            return value

        if isinstance(term, Atom):
            least, most = program.ends(found := self._atoms(term, side))
            passes = most > high if side == UPPER else least < low
            return limited((found, None)) if passes else found
        if isinstance(term, Sum):
            return self.total(term.weights, side) + term.constant
        if isinstance(term, Gate):
            return self._gate(term, side)
        if isinstance(term, If):
            test, yes, no = term.args
            taken = program.variable()
            program.require(self.bound(test, UPPER) - taken)
            program.require(taken - self.bound(test, LOWER))
            return limited((self.bound(yes, side), taken), (self.bound(no, side), 1 - taken))
        if isinstance(term, Max):
            chosen = [program.variable() if side == UPPER else None for _ in term.args]
            if side == UPPER:
                program.require(add_up(filter(None, chosen)) - 1)
            return limited(*zip((self.bound(x, side) for x in term.args), chosen, strict=True))
        if isinstance(term, Floor):
            [x] = term.args
            lost = 1 - self._encoder.margin(t.grain(x)) if side == LOWER else 0
            return limited((self.bound(x, side) - lost, None))
        if isinstance(term, Between):
            end = term.most if side == UPPER else term.least
            end = term.guess if self._encoder.guessing and term.guess is not None else end
            if isinstance(end, float):
                return program.variable(low, high, whole)
            return self.bound(end, side)
        return self.bound(self._by_cases(term, low, high), side)

    def _gate(self, gate: Gate, side: int) -> Linear:
        parts, least = t.junction(gate) or ([], 0)
        if parts and least == (len(parts) if side == UPPER else 1):  # a row for each is tighter
            value = self._program.variable()
            for part in parts:
                self._program.require((self.bound(part, side) - value) * side)
            return value
        return self._encoder.gate(self.bound(gate.form, side), gate.least, gate.form.grain, side)

    def _by_cases(self, product: Term, low: t.Bound, high: t.Bound) -> Expr:
        """A product, as one case for each value of its narrower factor."""
        of = self._encoder.envelope.of
        a, b = sorted(product.args, key=lambda x: (t.grain(x) != 1, of(x)[1] - of(x)[0]))
        first, last = of(a)
        if t.grain(a) != 1:
            return t.between(low, high, None, product.grain)
        start = int(first) if first > -inf else -_MOST_FACTORS // 4
        stop = int(last) if last - start <= _MOST_FACTORS else start + _MOST_FACTORS // 2
        outside = t.any_of([start > first and t.above(start, a), stop < last and t.above(a, stop)])
        cases = (t.choose(t.equal(a, n), t.times(b, n)) for n in range(start, stop + 1) if n)
        least = t.times(b, stop + 1) if min(first, of(b)[0]) >= 0 else None
        beyond = t.between(low if least is None else least, high, least or 0, product.grain)
        return t.total([*cases, t.choose(outside, beyond)])
