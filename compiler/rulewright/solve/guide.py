"""The heuristics of greedy growth: which moves, and which parts of a term, to try first."""

from __future__ import annotations

from collections import Counter
from functools import cache
from math import inf

from ..graphs.polarity import helps, movers, polarity
from ..graphs.terms import RISES, Atom, Between, Expr, Term
from ..graphs.values import Item
from .effects import FREE
from .fixpoint import Envelope
from .moves import Move

BY_GRANT = 10**9
"""The distance of what no move buys for its own sake. That of an answer is below 0."""


class Guide:
    def __init__(self, envelope: Envelope) -> None:
        self.envelope, character = envelope, envelope.game.character
        sure = (
            x for _, _, x in character.grants if not (x.grant.when or character.is_chosen(x.grant))
        )
        self._grants = Counter(_subject(x.target.atom) for x in sure if x.target)
        self.moves, self.conditions = cache(self._moves), cache(self._conditions)
        self.levels, self.purchases = cache(self._levels), cache(self._purchases)
        self.distance, self.parts = cache(self._distance), cache(self._parts)
        self.gives, self.deadline = cache(self._gives), cache(self._deadline)

    def _moves(self, atom: Atom, way: int) -> list[Move]:
        """Its own purchases first, and those of later stages, which have the fewest limits."""
        depth, sources = self.envelope.depth, self.envelope.movers(atom, way)
        found = (m for m in sources if not m.wild and not m.is_loss)
        return sorted(
            found, key=lambda m: (m.own is not atom, -m.stage * (m.own is atom), depth[m])
        )

    def _conditions(self, move: Move) -> list[Expr]:
        return [clause.term for clause in move.clauses if self.envelope.enforced(clause)]

    def _levels(self, move: Move) -> list[Expr]:
        """The conditions that say from which level it starts."""
        forms = (clause.term for clause in move.clauses if clause.role == "form")
        return [term for term in forms if list(polarity(term)) == [move.own]]

    def _purchases(self, goal: Expr) -> list[tuple[Move, list[Expr]]]:
        """Of the atoms that it reads, each with its conditions."""
        moves = (m for atom in polarity(goal) for m in self.moves(atom, RISES) if m.own is atom)
        return [(move, self.conditions(move)) for move in moves]

    def _deadline(self, condition: Expr) -> float:
        """The last stage with a move that helps it."""
        return max((m.stage for way in helps(condition) for m in self.moves(*way)), default=inf)

    def _gives(self, term: Term) -> list[tuple[str, str]]:
        """The entries that an answer names, or that a purchase brings with it."""
        own = (m for m in self.moves(term, RISES) if m.own is term) if type(term) is Atom else ()
        atoms = (term, *(atom for move in own for atom in move.changes))
        return list(filter(None, map(_subject, atoms)))

    def _distance(self, term: Expr, way: int) -> float:
        if isinstance(term, Atom) and term.role in FREE:
            return -1 / (
                1 + self._grants[_subject(term)]
            )  # a grant of the same might clash with it
        if isinstance(term, Atom):
            moves, depth = self.moves(term, way), self.envelope.depth
            return min((depth[m] + BY_GRANT * (m.own is not term) for m in moves), default=inf)
        nearest = self.parts(term, way)[:1] if isinstance(term, Term) else []
        return self.distance(*nearest[0]) if nearest else inf

    def _parts(self, term: Term, way: int) -> list[tuple[Term, int]]:
        """The direct parts that can be moved so as to move the term that way, the nearest first."""
        guess = term.guess if isinstance(term, Between) else None
        found = (x for x in movers(term, way) if guess is None or x[0] is guess)
        distances = {part: self.distance(*part) for part in found}
        return sorted((x for x in distances if distances[x] < inf), key=distances.__getitem__)


def _subject(term: Term) -> tuple[str, str] | None:
    """The kind and the id of the entry that an atom holds or answers with, if any."""
    owner = term.owner if isinstance(term, Atom) else None
    item = owner[1] if type(owner) is tuple else getattr(owner, "item", None)
    return (item.kind, item.id) if type(item) is Item else None
