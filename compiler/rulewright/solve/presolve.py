"""What a goal says about its search beforehand: which moves matter, and how high atoms can go."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import partial

from ..graphs import terms as t
from ..graphs.intervals import Valuation
from ..graphs.polarity import atoms_to_move, polarity, threats, ways_of
from ..graphs.terms import FALLS, RISES, Atom, Ends, Expr, Term
from .effects import FREE, Clause
from .fixpoint import Enforced, Envelope, everything
from .game import Game
from .moves import Move

_FURTHEST_PROBE = 1_000


def bearing(clauses: Iterable[Clause], atoms: Collection[Atom]) -> list[Clause]:
    """One that reads an atom outside a cone was left out of it, and holds anyway."""
    return [clause for clause in clauses if all(atom in atoms for atom in polarity(clause.term))]


def cone(
    game: Game, goals: Iterable[Expr], possible: Collection[Move], enforced: Enforced = everything
) -> tuple[list[Move], set[Atom]]:
    """The moves that can help towards the goals, and the atoms that matter.

    Leaving any other move out of a legal history breaks no clause and costs no more.
    """
    pending: list[tuple[Expr, int]] = [(goal, RISES) for goal in goals]
    start = Valuation({atom: (n, n) for atom, n in game.outset.values.items()})
    # What holds at the outset matters only once a move that is kept can break it.
    threatened: dict[tuple[Atom, int], list[Expr]] = {}
    for term in (clause.term for clause in game.shared_clauses if enforced(clause)):
        read = polarity(term)
        if start.of(term)[0] < 1 or any(atom.span or atom.role == "option" for atom in read):
            pending.append((term, RISES))
        for threat in threats(term):
            threatened.setdefault(threat, []).append(term)
    wanted: dict[Atom, int] = {}
    kept: dict[Move, None] = {}
    held = {atom for atom, n in game.outset.values.items() if n > 0}
    unneeded: dict[Atom, list[Move]] = {}
    """Nothing is bought only so that it can be dropped."""

    def keep(move: Move) -> None:
        kept[move] = None
        rules = filter(enforced, (*move.clauses, *game.invariants_of(move)))
        pending.extend((clause.term, RISES) for clause in rules)
        pending.extend((price, FALLS) for price in move.paid.values())
        for atom, change in move.changes.items():
            pending.extend((change, way) for way in (RISES, FALLS) if wanted.get(atom, 0) & way)
            for way in ways_of(change):
                pending.extend((term, RISES) for term in threatened.pop((atom, way), ()))
            if t.high(change) > 0:
                held.add(atom)
                for drop in unneeded.pop(atom, ()):
                    keep(drop)

    for atom, way in atoms_to_move(pending):
        wanted[atom] = wanted.get(atom, 0) | way
        for side in (RISES, FALLS):
            for move in game.sources.get((atom, side), ()):
                if move in kept:
                    pending.append((move.changes[atom], way))
                elif side == way and move in possible:
                    if move.action == "drop" and move.own is atom and atom not in held:
                        unneeded.setdefault(atom, []).append(move)
                    else:
                        keep(move)
    return [move for move in game.moves if move in kept], set(wanted)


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
