"""Dijkstra's search through the states of a small game, move by move and step by step.

It follows what a program cannot: drops and second purchases, and the rules of each step's end. An
endless income, the budgets that it fills and the answers to choices stay intervals, so this is a
relaxation too. Its cost grows with the number of states, so it is for the few that are left.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from heapq import heappop, heappush
from itertools import chain, count, product
from math import ceil, floor, inf, prod
from operator import add
from typing import NamedTuple

from ..graphs import terms as t
from ..graphs.intervals import Valuation
from ..graphs.terms import Bound, Ends, Expr
from ..runtime.values.numbers import Number
from .effects import FREE, Clause
from .fixpoint import Envelope
from .gifts import gifts_to
from .moves import Move
from .presolve import Cone, atoms_behind
from .schedule import Proposal

Objective = Callable[[Move], Expr]
Costs = tuple[Bound, ...]
Turn = tuple[float, float]
Path = tuple[Move | None, ...]
_BETWEEN = -3
"""The position between two steps."""
_SMALL, _MOST_BRANCHES = 3_000, 16
_MOST_STEPS, _AMPLE = 4, 1_000
"""Later steps are not told apart, and an endless income is earned so amply at the start."""


class State(NamedTuple):
    stage: int
    position: int
    values: tuple[Ends, ...]
    is_due: bool
    """The stage must still have a step."""
    has_goal: bool
    turn: Turn = (_BETWEEN, 0)
    """The section and the rating that the replay's first pass has come to."""


class States:
    def __init__(self, envelope: Envelope, cone: Cone, goal: Sequence[Expr], ever: bool) -> None:
        self._envelope, self._game, self._goal, self._ever = envelope, envelope.game, goal, ever
        game, character, bounds = envelope.game, envelope.game.character, envelope.bounds
        self._list_place = cache(self._find_list_place)
        self._endless = _endless(envelope)
        open = {atom: bounds.of(atom) for move in self._endless for atom in move.changes}
        funded = Valuation(open)
        for id in character.index.budgets:
            if funded.of(character.allowed(id))[1] == inf:
                accounts = (character.account(role, id) for role in ("spent", "funds"))
                open |= {atom: bounds.of(atom) for atom in accounts}
        self._moves = [m for m in envelope.depth if m.changes and m not in self._endless]
        self._now = Valuation(game.outset.points | open, free=FREE)

        def terms(clauses: Iterable[Clause]) -> list[Expr]:
            return [c.term for c in cone.binding(dict.fromkeys(clauses))]

        lasting = [*game.invariants, *(c for m in self._moves for c in game.invariants_of(m))]
        self._always = terms(clause for move in self._moves for clause in move.invariants)
        self._always += (gifts.limit for _, gifts in gifts_to(cone.atoms, envelope))
        self._ending = {at: terms(game.ending[at]) for at in game.stages}
        self._needs = {m: [c.term for c in m.clauses if envelope.enforced(c)] for m in self._moves}
        self._closing = {
            at: {x: envelope.last_help(x, at) for x in terms((*game.closing[at], *lasting))}
            for at in game.stages
        }
        prices = (move.paid.values() for move in self._moves)
        rules = (*self._ending.values(), *self._closing.values(), *self._needs.values())
        self._atoms = atoms_behind(chain(goal, self._always, *rules, *prices), self._moves, open)
        self._dues = [atom for atom in self._atoms if atom.role == "due"]
        self._answers = [move for move in self._moves if move.action in ("answer", "follow")]
        """All that can come between a grant that asks and its last answer."""

    @property
    def size(self) -> Bound:
        """How many characters there might be."""
        ranges = (self._envelope.bounds.of(a) for a in self._atoms if a.role in ("held", "rated"))
        return prod(high - low + 1 for low, high in ranges)

    @property
    def work(self) -> int:
        """What one state counts as, since each move may copy all of it."""
        return 1 + len(self._moves) * len(self._atoms) // _SMALL

    def search(self, objectives: Sequence[Objective]) -> Iterator[tuple[Costs, Proposal | None]]:
        """Each state that it visits, the cheapest first: its cost and, at a goal, its moves."""
        game, now, serial, seen = self._game, self._now, count(), set()
        first, nothing = min(game.stages), (0,) * len(objectives)
        each = ([(0, 0), (1, 1)] if a.role == "option" else [now.of(a)] for a in self._atoms)
        starts = (State(first, _BETWEEN, x, game.is_played(first), False) for x in product(*each))
        # Of equal costs, short steps win, as the replay has the least say in their order.
        queue: list[tuple[Costs, int, int, State, Path]] = []
        queue += [(nothing, 0, next(serial), start, ()) for start in starts]
        while queue:
            cost, crowding, _, state, path = heappop(queue)
            if state in seen:
                continue
            seen.add(state)
            for atom, ends in zip(self._atoms, state.values, strict=True):
                if now.of(atom) != ends:
                    now.set(atom, ends)
            is_over = state.stage not in game.stages
            yield cost, self._proposal(path) if is_over and state.has_goal else None
            for move, after in () if is_over else self._successors(state):
                prices = (max(now.of(it(move))[0], 0) for it in objectives) if move else nothing
                crowded = crowding + bool(move and state.position != _BETWEEN)
                total = tuple(map(add, cost, prices))
                heappush(queue, (total, crowded, next(serial), after, (*path, move)))

    def _successors(self, state: State) -> Iterator[tuple[Move | None, State]]:
        """Without a move, a step or a stage ends."""
        game, holds = self._game, self._now.may_all_hold
        at, position, values, is_due, had, _ = state
        repeats, in_step = game.stages[at].repeats, position != _BETWEEN or is_due
        past_mending = (x for x, last in self._closing[at].items() if _BETWEEN < position > last)
        if not holds(self._always) or not holds(past_mending):
            return
        # Between steps, what a step has bought is gone, but the goal may have read it.
        had = (had and (self._ever or not in_step)) or holds(self._goal)
        if in_step and holds(self._closing[at]) and (repeats or holds(self._ending[at])):
            yield None, State(at, _BETWEEN, self._reset(values, at, "step"), False, had)
        elif not in_step and (not repeats or holds(self._ending[at])):
            is_due = at + 1 in game.stages and game.is_played(at + 1)
            yield None, State(at + 1, _BETWEEN, self._reset(values, at, "stage"), is_due, had)
        is_asked = any(self._now.of(due)[0] >= 1 for due in self._dues)
        for move in (self._answers if is_asked else self._moves) if in_step or repeats else ():
            if move.stage == at and move.last_place >= position and holds(self._needs[move]):
                place = max(position, _BETWEEN + 1) if move.action == "follow" else move.last_place
                if (turn := self._turn_after(move, state.turn)) is None:
                    continue
                for after in self._results(move, values):
                    yield move, State(at, int(place), after, False, had and self._ever, turn)

    def _turn_after(self, move: Move, turn: Turn) -> Turn | None:
        """None if it is too late, since the replay makes each purchase as soon as it can."""
        stage = self._game.stages[move.stage]
        if move.action in ("answer", "follow") or (stage.repeats and not stage.any_order):
            return turn
        if (own := (move.position, self._list_place(move))) >= turn:
            return own
        if (move.stage, move.own) not in self._game.waiting:
            return None
        return inf if stage.any_order else move.position, inf

    def _find_list_place(self, move: Move) -> float:
        """Ratings are bought in the rulebook's order, and picks in the order of the sheet."""
        if not (move.variant and move.variant.listing.is_rating):
            return 0
        listing, listings = move.variant.listing, self._game.character.listings[move.section.id]
        return [*listings.values()].index(listing) if listing.entry else len(listings)

    def _reset(self, values: tuple[Ends, ...], at: int, span: str) -> tuple[Ends, ...]:
        each = zip(self._atoms, values, strict=True)
        return tuple((0, 0) if self._game.resets(atom, at) == span else ends for atom, ends in each)

    def _results(self, move: Move, values: tuple[Ends, ...]) -> Iterator[tuple[Ends, ...]]:
        """A change that is not known gives each whole number apart, if there are few."""
        results: list[list[Ends]] = [[ends] for ends in values]
        for at, atom in ((at, atom) for at, atom in enumerate(self._atoms) if atom in move.changes):
            low, high = map(add, values[at], self._now.of(move.changes[atom]))
            least, most = self._envelope.bounds.of(atom)
            low, high = max(low, least), min(high, most)
            if atom.role == "step" and low > (
                last := self._game.outset.values.get(atom, 0) + _MOST_STEPS
            ):
                low, high = last, inf
            few = atom.grain == 1 and (high - low + 1) * prod(map(len, results)) <= _MOST_BRANCHES
            results[at] = (
                [(n, n) for n in range(ceil(low), floor(high) + 1)]
                if few
                else [(low, high)] * (low <= high)
            )
        return product(*results)

    def _proposal(self, path: Path) -> Proposal:
        counts: dict[Move, Number] = {}
        order: dict[tuple[Move, int], Number] = {}
        step = 0
        for move in path:
            step += move is None
            if move:
                order |= {} if move.is_divisible else {(move, int(counts.get(move, 0))): step}
                counts[move] = counts.get(move, 0) + 1
        options = {
            atom: 1 for atom in self._atoms if atom.role == "option" and self._now.may_hold(atom)
        }
        found = Proposal(counts, options, {}, order)
        return with_ample_income(found, self._envelope) or found


def _endless(envelope: Envelope) -> list[Move]:
    return [m for m in envelope.depth if m.action == "add" and envelope.bounds.of(m.own)[1] == inf]


def with_ample_income(proposal: Proposal, envelope: Envelope) -> Proposal | None:
    """With far more of each income that has no end, if there is one."""
    earning = (m for m in _endless(envelope) if m.is_income and m.is_divisible)
    more = {
        m: 4 * proposal.counts.get(m, 0) + _AMPLE for m in earning if t.high(m.changes[m.own]) > 0
    }
    return replace(proposal, counts={**more, **proposal.counts, **more}) if more else None
