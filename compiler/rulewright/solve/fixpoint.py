"""Relaxed reachability: the least fixpoint of all moves over intervals, and the cone of a goal.

A move is possible once each of its clauses may hold within the envelope of what earlier moves can
do. Nothing outside the envelope is ever part of a legal sheet. Each round looks only at the moves
whose terms have changed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import groupby
from math import inf

from ..graphs import terms as t
from ..graphs.intervals import ZERO, Ends, Valuation
from ..graphs.terms import FALLS, FLIPPED, RISES, Atom, Expr, Term
from .effects import Clause
from .game import FREE, Game
from .moves import Move

Enforced = Callable[[Clause], bool]
_MOST_WIDENINGS = 12


def everything(_clause: Clause) -> bool:
    return True


class _FreeAtoms(Valuation):
    """Answers and options are anything that they can be."""

    def _work_out(self, term: Term) -> Ends:
        for part in term.args:
            if type(part) is Atom and part.role in FREE and part not in self.atoms:
                self.atoms[part] = part.low, part.high
        return super()._work_out(term)

    def of(self, x: Expr | float) -> Ends:
        if type(x) is Atom:
            return self.atoms.get(x) or ((x.low, x.high) if x.role in FREE else ZERO)
        return super().of(x)


class Envelope:
    def __init__(
        self,
        game: Game,
        moves: Iterable[Move],
        enforced: Enforced = everything,
        counts: Mapping[Move, t.Bound] | None = None,
        answers: Mapping[Atom, Ends] | None = None,
        caps: Mapping[Atom, t.Bound] | None = None,
    ) -> None:
        """`counts` limits how often each move is made, and `caps` how high atoms go."""
        self._caps = caps or {}
        self._game, self._enforced, self._counts = game, enforced, counts
        self.bounds = _FreeAtoms(
            {atom: (min(n, 0) if atom.span else n, n) for atom, n in game.outset.values.items()}
            | dict(answers or {})
        )
        self.depth: dict[Move, int] = {}
        """The possible moves, each with the round in which it became so."""
        self.born: dict[Atom, int] = {}
        """The round in which each atom first rose."""
        self.times: dict[Move, t.Bound] = {}
        self._round = 0
        for _, phase in groupby(sorted(moves, key=game.phase), key=game.phase):
            self._saturate(list(phase))

    def _saturate(self, moves: list[Move]) -> None:
        bounds, enforced = self.bounds, self._enforced
        undone = {(atom, t.high(x) > 0) for move in moves for atom, x in move.changes.items()}
        undone |= {
            (atom, False) for move in moves for atom, x in move.changes.items() if t.low(x) < 0
        }
        waiting: dict[Expr, dict[Move, None]] = {}
        before: dict[Atom, Ends] = {}
        gains: dict[Atom, dict[Move, tuple[t.Bound, t.Bound, t.Bound]]] = {}
        widenings: dict[Move, int] = {}
        while moves:
            self._round += 1
            changed: dict[Atom, None] = {}
            for move in moves:
                if move not in self.depth:
                    unmet = next(
                        (c.term for c in move.clauses if bounds.of(c.term)[1] < 1 and enforced(c)),
                        None,
                    )
                    if unmet is not None:
                        waiting.setdefault(unmet, {})[move] = None
                        continue
                    self.depth[move] = self._round
                    again = (
                        move.own,
                        move.action in ("drop", "lower"),
                    ) in undone and move.action != "add"
                    self.times[move] = (
                        self._counts[move] if self._counts else inf if again else move.most
                    )
                often, widenings[move] = self.times[move], widenings.get(move, 0) + 1
                for atom, change in move.changes.items():
                    ceiling = move.ceilings.get(atom, inf)
                    (low, high), top = bounds.of(change), bounds.of(ceiling)[1]
                    if not all(enforced(c) for c in move.clauses if c.role == "max"):
                        top = inf
                    if widenings[move] > _MOST_WIDENINGS:
                        low, high, top = t.low(change), t.high(change), t.high(ceiling)
                    else:
                        for term in (change, ceiling):
                            if isinstance(term, Term):
                                waiting.setdefault(term, {})[move] = None
                    gain = top, high * often if high > 0 else 0, low * often if low < 0 else 0
                    if gains.setdefault(atom, {}).get(move) != gain:
                        gains[atom][move], changed[atom] = gain, None
            woken: dict[Move, None] = {}
            for atom in changed:
                now = bounds.of(atom)
                ends = _widened(atom, before.setdefault(atom, now), now, gains[atom].values())
                ends = ends[0], min(ends[1], max(now[1], self._caps.get(atom, inf)))
                if ends != now:
                    if ends[1] > now[1]:
                        self.born.setdefault(atom, self._round)
                    for term in bounds.set(atom, ends):
                        woken |= waiting.pop(term, ())
            moves = list(woken)


def _widened(
    atom: Atom, start: Ends, now: Ends, gains: Collection[tuple[t.Bound, t.Bound, t.Bound]]
) -> Ends:
    """Gains with the lowest ceilings come first, since that takes it furthest."""
    low, high = start
    if len(gains) > 200 and atom.role not in ("held", "rated"):
        return (now[0] if now[1] == inf and not any(g[2] for g in gains) else atom.low), atom.high
    for ceiling, gain, loss in sorted(gains):
        low, high = low + loss, max(high, min(high + gain, ceiling))
    return min(now[0], max(low, atom.low)), max(now[1], min(high, atom.high))


def cone(
    game: Game, goals: Iterable[Expr], possible: Collection[Move], enforced: Enforced = everything
) -> tuple[list[Move], set[Atom]]:
    """The moves that can help towards the goals, and the atoms that matter.

    Leaving any other move out of a legal history breaks no clause and costs no more.
    """
    pending: list[tuple[Expr | float, int]] = [(goal, RISES) for goal in goals]
    start = Valuation({atom: (n, n) for atom, n in game.outset.values.items()})
    # What holds at the outset matters only once a move that is kept can break it.
    threatened: dict[tuple[Atom, int], list[Expr]] = {}
    for clause in (
        *game.invariants,
        *(c for each in (game.closing, game.ending) for cs in each.values() for c in cs),
    ):
        read = t.polarity(clause.term)
        if not enforced(clause):
            continue
        if start.of(clause.term)[0] < 1 or any(atom.span or atom.role == "option" for atom in read):
            pending.append((clause.term, RISES))
            continue
        for atom, mask in read.items():
            for way in (RISES, FALLS):
                if FLIPPED[mask] & way:
                    threatened.setdefault((atom, way), []).append(clause.term)
    seen: set[tuple[Expr | float, int]] = set()
    wanted: dict[Atom, int] = {}
    kept: dict[Move, None] = {}
    held = {atom for atom, n in game.outset.values.items() if n > 0}
    unneeded: dict[Atom, list[Move]] = {}
    """Nothing is bought only so that it can be dropped."""

    def keep(move: Move) -> None:
        kept[move] = None
        pending.extend(
            (c.term, RISES) for c in (*move.clauses, *game.invariants_of(move)) if enforced(c)
        )
        pending.extend((price, FALLS) for price in move.paid.values())
        for atom, change in move.changes.items():
            pending.extend((change, way) for way in (RISES, FALLS) if wanted.get(atom, 0) & way)
            if t.low(change) < 0:
                pending.extend((term, RISES) for term in threatened.pop((atom, FALLS), ()))
            if t.high(change) > 0:
                pending.extend((term, RISES) for term in threatened.pop((atom, RISES), ()))
                held.add(atom)
                for drop in unneeded.pop(atom, ()):
                    keep(drop)

    for term, way in pending:
        if not isinstance(term, Term) or (term, way) in seen:
            continue
        seen.add((term, way))
        if not isinstance(term, Atom):
            pending += t.movers(term, way)
            continue
        wanted[term] = wanted.get(term, 0) | way
        for side in (RISES, FALLS):
            for move in game.sources.get((term, side), ()):
                if move in kept:
                    pending.append((move.changes[term], way))
                elif side == way and move in possible:
                    if move.action == "drop" and move.own is term and term not in held:
                        unneeded.setdefault(term, []).append(move)
                    else:
                        keep(move)
    return [move for move in game.moves if move in kept], set(wanted)
