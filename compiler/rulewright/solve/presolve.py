"""What a goal says about its search beforehand: which moves matter, and how high atoms can go."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import inf
from operator import attrgetter

from ..graphs import terms as t
from ..graphs.intervals import Valuation
from ..graphs.polarity import helps, movers, polarity, threats, ways_of
from ..graphs.terms import FALLS, RISES, Atom, Ends, Expr, Gate, Term
from .effects import FREE, Clause
from .fixpoint import Enforced, Envelope
from .game import Game
from .moves import Move

_FURTHEST_PROBE = 1_000


class Cone:
    """The moves that can help towards the goals, and the atoms and the conditions that matter.

    Leaving any other move out of a legal history breaks no clause and costs no more, once purchases
    of what is then still held are left out too.
    """

    def __init__(
        self, game: Game, goals: Iterable[Expr], possible: Collection[Move], enforced: Enforced
    ) -> None:
        self._game, self._possible, self._enforced = game, possible, enforced
        self.atoms: dict[Atom, int] = {}
        """Each with the ways in which it may need to move."""
        self._pending: list[tuple[Expr, int]] = [(goal, RISES) for goal in goals]
        self._seen: set[tuple[Expr, int]] = set()
        self._kept: set[Move] = set()
        self._moved = {(atom, RISES) for atom, n in game.outset.values.items() if n > 0}
        self._threatened: dict[tuple[Atom, int], list[Expr]] = {}
        self._unneeded: dict[Atom, list[Move]] = {}
        """Nothing is bought only so that it can be dropped."""
        start = Valuation(game.outset.points)
        for term in (clause.term for clause in game.shared_clauses if enforced(clause)):
            if start.of(term)[0] < 1 or any(a.span or a.role == "option" for a in polarity(term)):
                self._pending.append((term, RISES))
            for threat in threats(term):  # what holds at the outset matters once it can break
                self._threatened.setdefault(threat, []).append(term)
        # A budget that income can always fill needs no refund, unless something minds that income.
        funded = _endless_budgets(game, possible)
        self._expand(funded)
        if any(self.atoms.get(a, 0) & FALLS for x in funded.values() for m in x for a in m.changes):
            self._seen -= {(term, RISES) for term in funded}
            self._expand({})
        self.moves = [move for move in game.moves if move in self._kept]

    def binding(self, clauses: Iterable[Clause]) -> list[Clause]:
        """The others are not enforced, or hold anyway."""
        return [c for c in clauses if (c.term, RISES) in self._seen and self._enforced(c)]

    def _expand(self, funded: Mapping[Expr, list[Move]]) -> None:
        for term, way in self._pending:
            if (term, way) in self._seen:
                continue
            self._seen.add((term, way))
            if way == RISES and term in funded:
                for each in helps(term):
                    self._follow(*each)
                self._pending += ((move.own, RISES) for move in funded[term])
            elif type(term) is Atom:
                self._want(term, way, inf)
            elif type(term) is Gate and type(term.form) is Atom and way == RISES:
                self._want(term.form, way, term.least)
            elif isinstance(term, Term):
                self._pending += movers(term, way)

    def _follow(self, atom: Atom, way: int) -> None:
        if not self.atoms.get(atom, 0) & way:
            self.atoms[atom], sources = self.atoms.get(atom, 0) | way, self._game.sources
            moves = (move for side in (RISES, FALLS) for move in sources.get((atom, side), ()))
            self._pending += ((move.changes[atom], way) for move in moves if move in self._kept)

    def _want(self, atom: Atom, way: int, enough: t.Bound) -> None:
        self._follow(atom, way)
        if any(move.own is not atom for move in self._game.sources.get((atom, FALLS), ())):
            enough = inf
        for move in filter(self._possible.__contains__, self._game.sources.get((atom, way), ())):
            if move.own is not atom:
                # It may pay to lose it and buy it again.
                self._pending += [(move.own, FALLS)] * _is_plain_gain(move)
                self._keep(move)
            elif move.action == "drop" and (atom, RISES) not in self._moved:
                self._unneeded.setdefault(atom, []).append(move)
            elif move.start < enough:
                self._keep(move)

    def _keep(self, move: Move) -> None:
        if move in self._kept:
            return
        self._kept.add(move)
        pending, room = self._pending, _is_plain_gain(move) and {move.own: FALLS}
        rules = (c for c in move.clauses if c.role != "form" or polarity(c.term) != room)
        pending += ((clause.term, RISES) for clause in rules if self._enforced(clause))
        pending += ((price, FALLS) for price in move.paid.values())
        for term, *_, rank in filter(self._enforced, self._game.invariants_of(move)):
            pending += [(term, RISES)] * bool(rank)  # a program cannot tell which copy is the n-th
            for threat in (threat for threat in threats(term) if threat[0] is not move.own):
                self._threatened.setdefault(threat, []).append(term)
                pending += [(term, RISES)] * (threat in self._moved)
        for atom, change in move.changes.items():
            pending += ((change, way) for way in (RISES, FALLS) if self.atoms.get(atom, 0) & way)
            for way in ways_of(change):
                self._moved.add((atom, way))
                pending += ((term, RISES) for term in self._threatened.pop((atom, way), ()))
            for drop in self._unneeded.pop(atom, ()) if t.high(change) > 0 else ():
                self._keep(drop)


def _endless_budgets(game: Game, possible: Collection[Move]) -> dict[Expr, list[Move]]:
    """The conditions of those that every stage can add any amount to, with the moves that do."""
    free = [m for m in game.incomes if m in possible and m.is_divisible and not m.clauses]
    found: dict[Expr, list[Move]] = {}
    for term in {c.term for each in game.closing.values() for c in each if c.role == "budget"}:
        weights = t.inequality(term)[0] if isinstance(term, Term) else {}
        filling = (m for m in free if weights.get(m.own, 0) > 0 and m.changes[m.own] == 1)
        moves = [move for move in filling if polarity(term)[move.own] == RISES]
        found |= {term: moves} if {move.stage for move in moves} == {*game.stages} else {}
    return found


def _is_plain_gain(move: Move) -> bool:
    """Whoever has it already can skip it, so the room for it is no reason to lose anything."""
    return move.action in ("take", "raise") and not move.own.owner.listing.has_grants


def atoms_behind(
    terms: Iterable[Expr], moves: Iterable[Move], open: Container[Atom] = ()
) -> list[Atom]:
    """The options and the changing atoms on which the terms depend, but for the `open` ones."""
    pending, seen, changes = list(terms), set(), dict[Atom, list[Expr]]()
    for atom, change in (each for move in moves for each in move.changes.items()):
        changes.setdefault(atom, []).append(change)
    for term in pending:
        for atom in (a for a in polarity(term) if a not in seen and a not in open):
            seen.add(atom)
            pending += changes.get(atom, ())
    found = (atom for atom in seen if atom in changes or atom.role == "option")
    return sorted(found, key=attrgetter("serial"))


def bounds_in(condition: Expr) -> tuple[Atom | None, Ends]:
    """If it only bounds how much of an entry is had: that atom, and its bounds."""
    weights, least = t.inequality(condition) if isinstance(condition, Term) else ({}, 0)
    atom = next(iter(weights), None)
    if len(weights) != 1 or not isinstance(atom, Atom) or atom.role not in ("held", "rated"):
        return None, (0, 0)
    weight = weights[atom]
    limit = least if weight == 1 else t.times(least, 1 / Fraction(weight))
    return atom, (t.low(limit), atom.high) if weight > 0 else (atom.low, t.high(limit))


def narrow(state: Valuation, atom: Atom | None, ends: Ends) -> list[tuple[Atom, int]]:
    """To those bounds, unless nothing would be left. Gives the ways in which its ends moved."""
    low, high = state.of(atom or 0)
    if not atom or low > ends[1] or ends[0] > high:
        return []
    state.set(atom, (max(low, ends[0]), min(high, ends[1])))
    return [(atom, RISES)] * (ends[0] > low) + [(atom, FALLS)] * (ends[1] < high)


def caps_for(envelope: Envelope, goals: Sequence[Expr]) -> dict[Atom, t.Bound]:
    """Probing: what never falls cannot at any time be so high that it rules out the goals."""
    state, caps = Valuation(envelope.bounds.atoms, free=FREE), dict[Atom, t.Bound]()

    def rules_out(atom: Atom, most: t.Bound, least: int) -> bool:
        state.set(atom, (least, most))
        return not state.may_all_hold(goals)

    for goal in goals:
        narrow(state, *bounds_in(goal))
    for atom in dict.fromkeys(a for goal in goals for a, way in threats(goal) if way == RISES):
        if atom.grain == 1 and not (atom.span or atom.role in FREE or envelope.movers(atom, FALLS)):
            ends = low, high = state.of(atom)
            levels = range(int(low) + 1, int(min(high, low + _FURTHEST_PROBE)) + 1)
            allowed = bisect_left(levels, True, key=partial(rules_out, atom, high))
            state.set(atom, ends)
            most = low + allowed if allowed < len(levels) else high
            caps |= {atom: most} if most < envelope.bounds.of(atom)[1] else {}
    return caps
