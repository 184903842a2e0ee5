"""Landmarks: what every history has made true by the time that it first gains an entry.

All the moves that could give the entry share some conditions. If one asks for another entry, that
was gained earlier, and its own shared conditions still hold unless a move can break them. Where
these contradict each other, that is a proof which takes no solver. It costs one pass over them.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cache

from ..graphs.index import Listing
from ..graphs.intervals import Valuation
from ..graphs.polarity import polarity, threats
from ..graphs.terms import RISES, Atom, Expr
from .effects import FREE, Clause
from .fixpoint import Enforced, Envelope
from .moves import Move
from .presolve import bounds_in, narrow

Trail = dict[Listing, tuple[Clause, Listing] | None]
"""Each entry that must have been gained, with the clause and the entry that asked for it."""


class Landmarks:
    def __init__(self, envelope: Envelope) -> None:
        self._envelope, self._game = envelope, envelope.game
        self._shared, self._lasting = cache(self._shared_by), cache(self._lasting_of)
        self._bounds = cache(bounds_in)

    def _givers(self, entry: Listing) -> Iterator[Move]:
        """The moves that can be first to give it."""
        unheld, atoms = Valuation({}), [v.atom for v in self._game.character.variants[entry]]
        for move in (move for atom in atoms for move in self._envelope.movers(atom, RISES)):
            levels = (c.term for c in move.clauses if list(polarity(c.term)) == [move.own])
            if move.own not in atoms or move.own.low < 0 or unheld.may_all_hold(levels):
                yield move

    def _shared_by(self, entry: Listing) -> list[tuple[Clause, bool]]:
        """The clauses of all its givers. With each: is it invariant?"""
        shared = None
        for move in self._givers(entry):
            own = [*((c, False) for c in move.clauses), *((c, True) for c in move.invariants)]
            shared = own if shared is None else [each for each in shared if each in own]
        return [each for each in shared or () if self._envelope.enforced(each[0])]

    def _lasting_of(self, entry: Listing) -> list[Clause]:
        def lasts(term: Expr) -> bool:
            return not (_is_fleeting(term) or self._envelope.can_break(term))

        return [clause for clause, always in self._shared(entry) if always or lasts(clause.term)]

    def _conditions(self, entry: Listing, trail: Trail) -> list[Clause]:
        return self._lasting(entry) if trail[entry] else [c for c, _ in self._shared(entry)]

    def on_the_eve(self, entry: Listing) -> tuple[list[Clause], Enforced] | None:
        """What holds just before it is first gained, and the rules that a history has met by then.

        So does a rule of the step's end, with the gain, if the rest of the step could not mend it.
        None if no move can break what it needs, so that the moment does not matter.
        """
        game, envelope, after = self._game, self._envelope, None
        goal = [clause for clause, _ in self._shared(entry) if not _is_fleeting(clause.term)]
        if not any(c.role != "form" and envelope.can_break(c.term) for c in goal):
            return None
        for move in self._givers(entry):
            place, rules = min(move.position, move.last_place), game.closing[move.stage]
            final = (c for c in rules if envelope.last_help(c.term, move.stage) < place)
            own = [c._replace(term=move.now(c.term)) for c in final if not _is_fleeting(c.term)]
            after = own if after is None else [clause for clause in after if clause in own]
        goal += filter(envelope.enforced, after or ())
        met = {c for move in envelope.depth for c in (*move.clauses, *move.invariants)}
        return goal, {*goal, *filter(envelope.enforced, met - {*game.shared_clauses})}.__contains__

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
            reasons |= dict.fromkeys(narrow(state, *self._bounds(clause.term)), (clause, entry))
        for false in (each for each in found if not state.may_hold(each[0].term)):
            core = [false, *(reasons[x] for x in threats(false[0].term) if x in reasons)]
            for _, entry in core:
                core += [link for link in [trail[entry]] if link and link not in core]
            every = (each for entry in trail for each, _ in self._shared(entry))
            return [*filter({clause for clause, _ in core}.__contains__, dict.fromkeys(every))]
        return ()


def _is_fleeting(condition: Expr) -> bool:
    return any(atom.span for atom in polarity(condition))
