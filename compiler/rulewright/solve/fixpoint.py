"""Relaxed reachability: the least fixpoint of all moves over intervals.

A move is possible once each of its clauses may hold within the envelope of what earlier moves can
do. Nothing outside the envelope is ever part of a legal sheet. Each round looks only at the moves
whose terms have changed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import groupby
from math import inf
from operator import attrgetter

from ..graphs import terms as t
from ..graphs.intervals import Valuation
from ..graphs.polarity import helps, threats, ways_of
from ..graphs.terms import FALLS, RISES, Atom, Ends, Expr, Term
from .effects import FREE, Clause
from .game import Game
from .moves import Move

Enforced = Callable[[Clause], bool]
_MOST_WIDENINGS = 12


def everything(_clause: Clause) -> bool:
    return True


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
        self.game, self.enforced, self._counts, self._caps = game, enforced, counts, caps or {}
        start = {atom: (min(n, 0) if atom.span else n, n) for atom, n in game.outset.values.items()}
        self.bounds = Valuation(start | dict(answers or {}), free=FREE)
        self.depth: dict[Move, int] = {}
        """The possible moves, each with the round in which it became so."""
        self.born: dict[Atom, int] = {}
        """The round in which each atom first rose."""
        self.times: dict[Move, t.Bound] = {}
        self._round = 0
        for _, phase in groupby(sorted(moves, key=attrgetter("phase")), key=attrgetter("phase")):
            self._saturate(list(phase))

    def unmet(self, move: Move) -> Iterator[Clause]:
        return (c for c in move.clauses if self.bounds.of(c.term)[1] < 1 and self.enforced(c))

    def movers(self, atom: Atom, way: int) -> list[Move]:
        """The possible moves that may move an atom that way."""
        return [move for move in self.game.sources.get((atom, way), ()) if move in self.depth]

    def helpers(self, condition: Expr) -> list[Move]:
        return [move for way in helps(condition) for move in self.movers(*way)]

    def can_break(self, condition: Expr) -> bool:
        return any(self.movers(*threat) for threat in threats(condition))

    def last_help(self, condition: Expr, at: int) -> float:
        """The last place in a step of that stage at which a move can mend it."""
        form = t.weighted(t.inequality(condition)[0].items() if isinstance(condition, Term) else ())
        moves = sorted(self.helpers(condition), key=attrgetter("last_place"), reverse=True)
        gaining = (m for m in moves if m.stage == at and t.high(t.minus(m.now(form), form)) > 0)
        return next((move.last_place for move in gaining), -inf)

    def _saturate(self, moves: list[Move]) -> None:
        bounds, enforced = self.bounds, self.enforced
        moved = {(atom, way) for m in moves for atom, x in m.changes.items() for way in ways_of(x)}
        waiting: dict[Expr, dict[Move, None]] = {}
        before: dict[Atom, Ends] = {}
        gains: dict[Atom, dict[Move, tuple[t.Bound, t.Bound, t.Bound]]] = {}
        widenings: dict[Move, int] = {}
        while moves:
            self._round += 1
            changed: dict[Atom, None] = {}
            for move in moves:
                if move not in self.depth:
                    if clause := next(self.unmet(move), None):
                        waiting.setdefault(clause.term, {})[move] = None
                        continue
                    undoing = RISES if move.action in ("drop", "lower") else FALLS
                    most = inf if (move.own, undoing) in moved and move.variant else move.most
                    self.depth[move] = self._round
                    self.times[move] = self._counts[move] if self._counts else most
                often, widenings[move] = self.times[move], widenings.get(move, 0) + 1
                capped = all(enforced(c) for c in move.clauses if c.role == "max")
                for atom, change in move.changes.items():
                    ceiling = move.ceilings.get(atom, inf) if capped else inf
                    low, high, top = t.low(change), t.high(change), t.high(ceiling)
                    if widenings[move] <= _MOST_WIDENINGS and (
                        isinstance(change, Term) or isinstance(ceiling, Term)
                    ):
                        (low, high), top = bounds.of(change), bounds.of(ceiling)[1]
                        for term in (x for x in (change, ceiling) if isinstance(x, Term)):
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
