"""Landmarks: what every history has made true by the time that it first gains an entry.

All the moves that could give the entry share some conditions. If one asks for another entry, that
was gained earlier, and its own shared conditions still hold unless a move can break them. Where
these contradict each other, that is a proof which takes no solver. It costs one pass over them.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from fractions import Fraction
from functools import cache

from ..graphs import terms as t
from ..graphs.index import Listing
from ..graphs.intervals import Valuation
from ..graphs.polarity import polarity, threats
from ..graphs.terms import RISES, Atom, Ends, Expr, Term
from .effects import FREE, Clause
from .fixpoint import Envelope

Trail = dict[Listing, tuple[Clause, Listing] | None]
"""Each entry that must have been gained, with the clause and the entry that asked for it."""


class Landmarks:
    def __init__(self, envelope: Envelope) -> None:
        self._envelope, self._game = envelope, envelope.game
        self._shared, self._lasting = cache(self._shared_by), cache(self._lasting_of)
        self._bounds = cache(_bounds)

    def _shared_by(self, entry: Listing) -> list[tuple[Clause, bool]]:
        """The clauses of all the moves that can be first to give it. With each: is it invariant?"""
        envelope, atoms = self._envelope, [v.atom for v in self._game.character.variants[entry]]
        moves = (m for atom in atoms for m in self._game.sources.get((atom, RISES), ()))
        unheld, shared = Valuation({}), None
        for move in (move for move in moves if move in envelope.depth):
            levels = (c.term for c in move.clauses if list(polarity(c.term)) == [move.own])
            if move.own not in atoms or move.own.low < 0 or unheld.may_all_hold(levels):
                own = [*((c, False) for c in move.clauses), *((c, True) for c in move.invariants)]
                shared = own if shared is None else [each for each in shared if each in own]
        return [each for each in shared or () if envelope.enforced(each[0])]

    def _lasting_of(self, entry: Listing) -> list[Clause]:
        sources, possible = self._game.sources, self._envelope.depth

        def lasts(term: Expr) -> bool:
            breaking = (move for threat in threats(term) for move in sources.get(threat, ()))
            fleeting = any(atom.span for atom in polarity(term))
            return not fleeting and not any(move in possible for move in breaking)

        return [clause for clause, always in self._shared(entry) if always or lasts(clause.term)]

    def _conditions(self, entry: Listing, trail: Trail) -> list[Clause]:
        return self._lasting(entry) if trail[entry] else [c for c, _ in self._shared(entry)]

    def trail(self, entry: Listing, stop_at: Container[Listing] = ()) -> Trail:
        """Breadth first, so the nearest come first."""
        trail: Trail = {entry: None}
        pending = [entry]
        for later in pending:
            for clause, always in self._shared(later) if later not in stop_at else ():
                atom, (least, _) = self._bounds(clause.term)
                if atom and least > 0 and not always and atom.owner.listing not in trail:
                    trail[atom.owner.listing] = clause, later
                    pending.append(atom.owner.listing)
        return trail

    def clash(self, trail: Trail) -> Sequence[Clause]:
        """A few clauses that cannot all hold as the first entry of the trail is gained."""
        found = [(clause, entry) for entry in trail for clause in self._conditions(entry, trail)]
        reasons: dict[tuple[Atom, int], tuple[Clause, Listing]] = {}
        state = Valuation(self._envelope.bounds.atoms, free=FREE)
        for clause, entry in found:
            atom, ends = self._bounds(clause.term)
            low, high = state.of(atom or 0)
            if atom and low <= ends[1] and ends[0] <= high:
                state.set(atom, (max(low, ends[0]), min(high, ends[1])))
                reasons |= {(atom, RISES): (clause, entry)} if ends[0] > low else {}
                reasons |= {(atom, t.FALLS): (clause, entry)} if ends[1] < high else {}
        for false in (each for each in found if not state.may_hold(each[0].term)):
            core = [false, *(reasons[x] for x in threats(false[0].term) if x in reasons)]
            for _, entry in core:
                core += [link for link in [trail[entry]] if link and link not in core]
            every = (each for entry in trail for each, _ in self._shared(entry))
            return [*filter({clause for clause, _ in core}.__contains__, dict.fromkeys(every))]
        return ()


def _bounds(condition: Expr) -> tuple[Atom | None, Ends]:
    """If it only bounds how much of an entry is had: that atom, and its bounds."""
    weights, least = t.inequality(condition) if isinstance(condition, Term) else ({}, 0)
    atom = next(iter(weights), None)
    if len(weights) != 1 or not isinstance(atom, Atom) or atom.role not in ("held", "rated"):
        return None, (0, 0)
    weight = weights[atom]
    limit = least if weight == 1 else t.times(least, 1 / Fraction(weight))
    return atom, (t.low(limit), atom.high) if weight > 0 else (atom.low, t.high(limit))
