"""List scheduling: puts a set of moves in an order, and cuts that into steps.

Each step takes as much as it can. A move waits while it would spoil another that is still to come,
or while it is dearer than it was meant to be. It is a simulation: the validator decides.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from ..graphs import terms as t
from ..graphs.intervals import Valuation
from ..graphs.polarity import polarity, threats
from ..graphs.terms import FALLS, RISES, Atom, Expr, Gate, Term
from ..runtime.values.numbers import Number
from ..runtime.values.reader import LONGEST_LIST
from .fixpoint import Enforced, everything
from .game import Game
from .moves import Move

PATIENT, HARMLESS, EAGER = range(3)
"""How readily a move is made: at its price and spoiling nothing; spoiling nothing; at all."""


@dataclass(frozen=True)
class Proposal:
    counts: Mapping[Move, Number]
    answers: Mapping[Atom, Number]
    prices: Mapping[Move, Expr] = field(default_factory=dict)
    """That a move costs no more than was reckoned."""
    order: Mapping[tuple[Move, int], Number] = field(default_factory=dict)
    """Each move and n-th time whose order has been worked out, with the number of its step."""


class Made(NamedTuple):
    move: Move
    times: Number
    result: Number
    """The rating that it reaches, or the amount that it adds."""


Step = list[Made]
Trail = list[tuple["Simulation", Atom, Number]]
"""Each change, with the value before it."""


class Simulation(Valuation):
    """One character, with what it usually is in place of what is not known."""

    def __init__(
        self, start: Valuation | None = None, trail: Trail | None = None, uncut: bool = False
    ) -> None:
        """If it is not yet cut into steps, a step may have any part of what they all have."""
        super().__init__({}, guessing=True)
        if start:
            self.follow(start)
        self.values: dict[Atom, Number] = {atom: self.value(atom) for atom in self.atoms}
        self.trail, self._uncut = [] if trail is None else trail, uncut

    def value(self, x: Expr) -> Number:
        """Of what is not known, the value nearest to 0."""
        low, high = self.of(x)
        return low if low == high else max(low, min(high, 0))  # type: ignore[return-value]

    def margin(self, condition: Expr) -> t.Bound:
        """A figure that rises as a condition comes closer to holding."""
        if isinstance(opposite := t.negation(condition), Gate):
            return -self.of(opposite.form)[0]
        return self.of(condition.form if isinstance(condition, Gate) else condition)[1]

    def put(self, atom: Atom, value: Number) -> None:
        self.trail.append((self, atom, self.values.get(atom, 0)))
        self._put(atom, value)

    def _put(self, atom: Atom, value: Number) -> None:
        self.values[atom], spread = value, self._uncut and atom.span == "step"
        self.set(atom, (min(value, 0), max(value, 0)) if spread else (value, value))

    def changes(self, move: Move, count: Number = 1) -> list[tuple[Atom, Number]]:
        return [
            (atom, n * count)
            for atom, change in move.changes.items()
            if (n := self.value(change) if isinstance(change, Term) else change)
        ]

    def add(self, changes: Iterable[tuple[Atom, Number]]) -> None:
        for atom, amount in changes:
            self.put(atom, self.values.get(atom, 0) + amount)

    def rewind(self, mark: int) -> None:
        earliest = {(state, atom): value for state, atom, value in reversed(self.trail[mark:])}
        del self.trail[mark:]
        for (state, atom), value in earliest.items():
            if state.values[atom] != value:
                state._put(atom, value)


def schedules(
    game: Game, proposal: Proposal, enforced: Enforced = everything
) -> Iterator[dict[int, list[Step]]]:
    """The steps of each stage, in a few ways, the likeliest first."""
    ways = [(True, PATIENT)] * bool(proposal.order) + [(False, PATIENT), (False, EAGER)]
    for in_order, care in ways:
        state = Simulation(game.opening)
        state.add(proposal.answers.items())
        found = {}
        for at in game.stages:
            steps = _Scheduler(game, at, proposal, state, in_order, enforced).steps(care)
            if steps is None:
                break
            found[at] = steps
        else:
            yield found


class _Scheduler:
    def __init__(
        self,
        game: Game,
        at: int,
        proposal: Proposal,
        state: Simulation,
        in_order: bool,
        enforced: Enforced,
    ) -> None:
        self._game, self._at, self._state, self._prices = game, at, state, proposal.prices
        self._repeats = game.stages[at].repeats
        self._left = {move: n for move, n in proposal.counts.items() if move.stage == at}
        self._waits = {m: self._left.pop(m) for m in list(self._left) if m.action == "wait"}
        """The least number of steps, where rules count them."""
        self._counts = dict(self._left)
        self._terms = {move: [c.term for c in move.clauses if enforced(c)] for move in self._left}
        self._caps = {
            m: [c.term for c in m.clauses if c.role == "max" and enforced(c)] for m in self._left
        }
        self._closing = [clause.term for clause in game.closing[at] if enforced(clause)]
        self._order = {x: n for x, n in proposal.order.items() if in_order and x[0] in self._left}
        self._after = {b: a for a, b in pairwise(self._order) if a[0].phase == b[0].phase}
        users: dict[tuple[Expr, int], list[Move]] = {}
        for move, terms in self._terms.items():
            for term in terms:
                users.setdefault((term, HARMLESS), []).append(move)
            users.setdefault((self._prices.get(move, 1), PATIENT), []).append(move)
        changed = {atom for move in self._left for atom in move.changes if atom.role != "due"}
        lasting = {atom for atom in changed if not (self._repeats and atom.span == "step")}
        self._fragile: dict[tuple[Atom, int], list[tuple[Expr, list[Move], int]]] = {}
        """What a change can break, with the moves that need it and how much they mind."""
        for (term, care), moves in users.items():
            for threat in (threat for threat in threats(term) if threat[0] in lasting):
                self._fragile.setdefault(threat, []).append((term, moves, care))

    def _made(self, move: Move) -> Number:
        return self._counts[move] - self._left.get(move, 0)

    def _is_done(self) -> bool:
        return all(move.action == "follow" for move in self._left)

    def steps(self, care: int) -> list[Step] | None:
        found: list[Step] = []
        least = max([int(self._game.is_played(self._at)), *self._waits.values()])
        while not self._is_done() or len(found) < least:
            self._state.add(x for wait in self._waits for x in self._state.changes(wait))
            if self._repeats:
                tries = (self._step(care, bold) for bold in range(care, EAGER + 1))
                idle = Step() if len(found) + 1 < least else None
                step = next((step for step in tries if step is not None), idle)
            else:
                step = self._fill(care, EAGER, {})
            if step is None or not (self._repeats or self._is_done()):
                return None
            found.append(step)
            self._restart("step")
        self._restart("stage")
        return found

    def _restart(self, span: str) -> None:
        for atom in [a for a, n in self._state.values.items() if a.span == span and n]:
            if self._game.resets(atom, self._at):
                self._state.put(atom, 0)

    def _step(self, care: int, bold: int) -> Step | None:
        """The largest that leaves the rules of the step's end unbroken."""
        state, left, mark = self._state, dict(self._left), len(self._state.trail)
        caps: dict[Move, Number] = {}
        while True:
            step = self._fill(care, bold, caps)
            broken = [term for term in self._closing if not state.may_hold(term)]
            if not broken and (step or not left):
                return step
            blamed = self._blame(step, broken, caps)
            state.rewind(mark)
            self._left = dict(left)
            if not blamed:
                return None

    def _blame(self, step: Step, broken: list[Expr], caps: dict[Move, Number]) -> bool:
        """Caps the latest moves that work against what is broken, until it holds."""
        state, blamed = self._state, False
        made: dict[Move, Number] = {}
        for move, count, _ in step:
            made[move] = made.get(move, 0) + count
        for move, count, _ in reversed(step):
            if any(not polarity(term).keys().isdisjoint(move.changes) for term in broken):
                before, mark = list(map(state.margin, broken)), len(state.trail)
                state.add(state.changes(move, -(less := ceil(count / 2))))
                if any(state.margin(term) > was for term, was in zip(broken, before, strict=True)):
                    caps[move] = made[move] = max(made[move] - less, 0)
                    blamed = True
                    if not (broken := [term for term in broken if not state.may_hold(term)]):
                        break
                else:
                    state.rewind(mark)
        if not blamed and step:  # several together may be at fault
            caps[step[-1].move] = made[step[-1].move] - step[-1].times
        return bool(step)

    def _fill(self, care: int, bold: int, caps: Mapping[Move, Number]) -> Step:
        """In a stage that repeats, one move may be as `bold` as that; in any other, all may."""
        step, holds = Step(), self._state.may_all_hold
        turns = [(move, n) for (move, nth), n in self._order.items() if nth >= self._made(move)]
        first = min((n for _, n in turns), default=0)
        quota: dict[Move, Number] = {m: turns.count((m, first)) for m, n in turns if n > first}
        quota |= caps
        position, any_order = attrgetter("position"), self._game.stages[self._at].any_order
        size = -1
        while size < len(step) and (any_order or size < 0):
            size, waiting = len(step), [m for m in self._left if size < 0 or m.position >= 0]
            for _, group in groupby(sorted(waiting, key=position), key=position):
                moves, level, made = list(group), care, Step()
                # A list of ratings is held against its limits before any of it is bought.
                quota |= {m: 0 for m in moves if self._repeats and not holds(self._caps[m])}
                while level <= bold:
                    if not self._pass(moves, level, quota, made, once=level > care):
                        level += 1
                    elif level > care:
                        level, bold = care, care if self._repeats else bold
                step += made
                # What is ready does not wait for the next pass.
                quota |= {
                    m: 0 for m in moves if any_order and self._repeats and holds(self._terms[m])
                }
        return step

    def _pass(
        self, moves: list[Move], care: int, quota: dict[Move, Number], made: Step, once: bool
    ) -> bool:
        """Adds to what a step has `made` in one section. A rating goes only one way in a step."""
        size = len(made)
        ways = {each.move.own: each.move.action for each in made if each.move.own.role == "rated"}
        for move in moves:
            while move in self._left and ways.get(move.own, move.action) == move.action:
                count = self._make(move, care, quota.get(move, self._left[move]))
                if not count:
                    break
                ways |= {move.own: move.action} if move.own.role == "rated" else {}
                quota |= {move: quota[move] - count} if move in quota else {}
                made.append(Made(move, count, self._result(move, count)))
                if once:
                    return True
                if self._repeats and len(made) >= LONGEST_LIST:
                    quota |= dict.fromkeys(moves, 0)
        return len(made) > size

    def _result(self, move: Move, count: Number) -> Number:
        if move.variant is None:
            return self._state.value(move.changes.get(move.own, 0)) * count
        base = self._game.character.base(move.variant) if move.own.role == "rated" else 0
        return self._state.value(base) + self._state.value(move.own)

    def _make(self, move: Move, care: int, most: Number) -> Number:
        """Gives how often it made the move: once, or for a number as often as it could."""
        state, before = self._state, self._after.get((move, int(self._made(move))))
        if not most or (before and self._made(before[0]) <= before[1]):
            return 0
        if not state.may_all_hold(self._terms[move]):
            return 0
        if care == PATIENT and not state.may_hold(self._prices.get(move, 1)):
            return 0
        count = min(most, self._left[move]) if move.is_divisible else 1
        mark = len(state.trail)

        def fails(times: Number) -> bool:
            state.rewind(mark)
            return not self._try(move, times, care)

        if fails(count):
            count = bisect_left(range(1, ceil(count)), True, key=fails)
            if not count or fails(count):
                state.rewind(mark)
                return 0
        self._left[move] -= count
        if not self._left[move]:
            del self._left[move]
        return count

    def _try(self, move: Move, count: Number, care: int) -> bool:
        state, changes = self._state, self._state.changes(move, count)
        at_risk = [
            term
            for atom, amount in changes
            for term, moves, minded in self._fragile.get((atom, RISES if amount > 0 else FALLS), ())
            if care <= minded
            and any(other is not move and other in self._left for other in moves)
            and state.may_hold(term)
        ]
        if count > 1:
            state.add(state.changes(move, count - 1))
            if not state.may_all_hold(self._terms[move]):
                return False
            changes = state.changes(move)
        state.add(changes)
        return state.may_all_hold(at_risk)
