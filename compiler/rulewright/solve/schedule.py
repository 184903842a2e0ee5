"""List scheduling: puts a set of moves in an order, and cuts that into steps.

Each step takes as much as it can. A move waits while it would spoil another that is still to come,
or while it is dearer than it was meant to be. It is a simulation: the validator decides.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from ..graphs import terms as t
from ..graphs.intervals import ZERO, Valuation
from ..graphs.terms import FALLS, FLIPPED, RISES, Atom, Expr, Term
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
    order: Sequence[Move] = ()
    """Those whose order has been worked out."""
    steps: Mapping[Move, Number] = field(default_factory=dict)
    """For those whose step has been too, a number that only the moves of that step share."""


class Made(NamedTuple):
    move: Move
    times: Number
    result: Number
    """The rating that it reaches, or the amount that it adds."""


Step = list[Made]


class Simulation(Valuation):
    def __init__(
        self,
        values: Mapping[Atom, Number],
        trail: list[tuple[Simulation, Atom, Number]] | None = None,
    ) -> None:
        super().__init__({atom: (n, n) for atom, n in values.items() if n}, guessing=True)
        self.trail = [] if trail is None else trail

    def value(self, x: Expr) -> Number:
        """Of what is not known, the value nearest to 0."""
        low, high = self.of(x)
        return low if low == high else max(low, min(high, 0))  # type: ignore[return-value]

    def margin(self, condition: Expr) -> t.Bound:
        """How far a condition is from failing."""
        weights, least = t.inequality(condition) if isinstance(condition, Term) else ({}, 0)
        return sum(weight * self.of(part)[weight > 0] for part, weight in weights.items()) - least

    def put(self, atom: Atom, value: Number) -> None:
        self.trail.append((self, atom, self.atoms.get(atom, ZERO)[0]))  # type: ignore[arg-type]
        self.set(atom, (value, value))

    def changes(self, move: Move, count: Number = 1) -> list[tuple[Atom, Number]]:
        return [(atom, n * count) for atom, x in move.changes.items() if (n := self.value(x))]

    def add(self, changes: Iterable[tuple[Atom, Number]]) -> None:
        for atom, amount in changes:
            self.put(atom, self.atoms.get(atom, ZERO)[0] + amount)  # type: ignore[arg-type]

    def rewind(self, mark: int) -> None:
        while len(self.trail) > mark:
            state, atom, value = self.trail.pop()
            state.set(atom, (value, value))


def schedules(
    game: Game, proposal: Proposal, enforced: Enforced = everything
) -> Iterator[dict[int, list[Step]]]:
    """The steps of each stage, in a few ways, the likeliest first."""
    ways = [(True, PATIENT)] * bool(proposal.order) + [(False, PATIENT), (False, EAGER)]
    for in_order, care in ways:
        state = Simulation({**game.outset.values, **proposal.answers})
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
        self._counts = dict(self._left)
        self._terms = {move: [c.term for c in move.clauses if enforced(c)] for move in self._left}
        self._closing = [clause.term for clause in game.closing[at] if enforced(clause)]
        order = [move for move in proposal.order if move in self._left] if in_order else []
        self._after = {
            b: a for a, b in zip(order, order[1:], strict=False) if game.phase(a) == game.phase(b)
        }
        self._steps = proposal.steps if in_order else {}
        changed = {
            atom
            for move in self._left
            for atom in move.changes
            if not (self._repeats and atom.span == "step")
        }
        self._fragile: dict[tuple[Atom, int], list[tuple[Term, list[Move], int]]] = {}
        users: dict[tuple[Expr, int], list[Move]] = {}
        for move in self._left:
            for term in self._terms[move]:
                users.setdefault((term, HARMLESS), []).append(move)
            users.setdefault((self._prices.get(move, 1), PATIENT), []).append(move)
        for (term, care), moves in users.items():
            for atom, mask in t.polarity(term).items():
                for way in (RISES, FALLS) if atom in changed and isinstance(term, Term) else ():
                    if FLIPPED[mask] & way:
                        self._fragile.setdefault((atom, way), []).append((term, moves, care))  # type: ignore[arg-type]

    def steps(self, care: int) -> list[Step] | None:
        found: list[Step] = []
        while any(move.action != "follow" for move in self._left) or (
            not found and self._game.is_played(self._at)
        ):
            tries = (
                (self._step(care, bold) for bold in range(care, EAGER + 1))
                if self._repeats
                else [self._fill(care, EAGER, {})]
            )
            step = next((step for step in tries if step is not None), None)
            if step is None or (
                not self._repeats and any(m.action != "follow" for m in self._left)
            ):
                return None
            found.append(step)
            self._restart("step")
        self._restart("stage")
        return found

    def _restart(self, span: str) -> None:
        for atom in [
            a for a in self._state.atoms if a.span == span and self._game.resets(a, self._at)
        ]:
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
            if any(not t.polarity(term).keys().isdisjoint(move.changes) for term in broken):
                before, mark = list(map(state.margin, broken)), len(state.trail)
                state.add(state.changes(move, -(less := ceil(count / 2))))
                if any(
                    state.margin(term) > margin for term, margin in zip(broken, before, strict=True)
                ):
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
        step: Step = []
        turns = {
            m: n for m, n in self._steps.items() if self._left.get(m) == self._counts.get(m, 0)
        }
        first = min(turns.values(), default=0)
        quota = {move: 0 for move, turn in turns.items() if turn > first} | dict(caps)
        position = attrgetter("position")
        for _, group in groupby(sorted(self._left, key=position), key=position):
            moves, level, made = list(group), care, Step()
            while level <= bold:
                if not self._pass(moves, level, quota, made, once=level > care):
                    level += 1
                elif level > care:
                    level, bold = care, care if self._repeats else bold
            step += made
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
        state, before = self._state, self._after.get(move)
        if not most or (before in self._left and self._left[before] == self._counts[before]):
            return 0
        if not state.may_all_hold(self._terms[move]):
            return (
                self._make_another_level(move)
                if care == EAGER and move.action == "raise" and not self._repeats
                else 0
            )
        if care == PATIENT and not state.may_hold(self._prices.get(move, 1)):
            return 0
        count = min(most, self._left[move]) if move.is_divisible else 1
        mark = len(state.trail)
        if not self._try(move, count, care):
            good, bad = 0, ceil(count)
            while bad - good > 1:
                state.rewind(mark)
                good, bad = (
                    (middle, bad)
                    if self._try(move, middle := (good + bad) // 2, care)
                    else (good, middle)
                )
            state.rewind(mark)
            if not (count := good):
                return 0
            self._try(move, count, care)
        self._left[move] -= count
        if not self._left[move]:
            del self._left[move]
        return count

    def _make_another_level(self, move: Move) -> int:
        """A grant has come earlier or later than reckoned, so it rises from where it is."""
        for other in self._game.sources[move.own, RISES] if move.most == 1 else ():
            if (other.own, other.stage) == (move.own, move.stage) and self._state.may_all_hold(
                c.term for c in other.clauses
            ):
                self._state.add(self._state.changes(other))
                del self._left[move]
                return 1
        return 0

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
