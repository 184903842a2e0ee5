"""Growing a character by backward chaining: to meet a condition, make a move that helps it.

It is depth-first, with a small allowance of tries, and proves nothing. It settles most entries of a
book in a fraction of what one call of the solver costs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from math import ceil, inf
from random import Random
from typing import TypeVar

from ..graphs import terms as t
from ..graphs.polarity import polarity
from ..graphs.terms import RISES, Atom, Expr, Gate, If, Sum, Term
from ..runtime.values.numbers import Number
from .effects import FREE
from .fixpoint import Envelope
from .guide import BY_GRANT, Guide
from .moves import Move
from .schedule import Proposal, Simulation, Trail, schedules

T = TypeVar("T")
_DEEPEST, _MOST_PUSHES, _TRIES_FOR_A_DEMAND = 100, 400, 1_000
_AN_ANSWER, _A_REPEAT = 1 / 4, 1 / 32
"""Of a try."""
_FOR_LATER = 7 / 8
"""The share of the tries that an early stage, whose limits may make them vain, must leave."""
_SMALL_GAP = 16
"""It is closed 1 at a time, which spreads it over several answers."""
_LAST = 10**9
When = tuple[int, int]
"""The latest stage, and the latest place in its step, at which a move would help."""
Mark = tuple[int, int]
"""How many changes and moves a draft had."""


class Draft:
    """A character in the making, as it stands at the end of each stage."""

    def __init__(self, envelope: Envelope, familiar: set[tuple[str, str]] | None = None) -> None:
        """With entries that are `familiar`, it seeks out others."""
        self._guide, self._familiar, self._game = Guide(envelope), familiar, envelope.game
        self._random: Random | None = None
        self._trail: Trail = []
        game, enforced, start = self._game, envelope.enforced, self._game.opening
        self.states = {
            at: Simulation(start, self._trail, it.repeats) for at, it in game.stages.items()
        }
        self.end = self.states[max(self.states)]
        self._closing = {at: [c for c in game.closing[at] if enforced(c)] for at in game.stages}
        self._ending = {at: [c for c in game.ending[at] if enforced(c)] for at in game.stages}
        self._budgets = {
            at: {c.term: c.subject.id for c in x if c.role == "budget"}
            for at, x in self._closing.items()
        }
        self.made: list[tuple[Move, Number]] = []
        self._paid: dict[Move, list[tuple[Expr, Number]]] = {}
        """The prices that can change, as they stood when a move was last made."""
        self.barred: set[Move] = set()
        self.is_thrifty = True
        """It buys in an early stage what it can, though the order of a step may then be wrong."""
        self._kept: list[tuple[Simulation, Expr]] = []
        self._pursued: set[Term] = set()
        self._mending: set[int] = set()
        self._tries: float = 0

    def mark(self) -> Mark:
        return len(self._trail), len(self.made)

    def rewind(self, mark: Mark) -> None:
        self.end.rewind(mark[0])
        del self.made[mark[1] :]

    def restart(self, random: Random | None, demands: Iterable[tuple[When, Expr]] = ()) -> Draft:
        """Quicker than a new one, since most of what it has worked out still holds."""
        self.rewind((0, 0))
        self._random, self._kept = random, []
        for when, demand in demands:
            self._tries = _TRIES_FOR_A_DEMAND
            self._meet([demand], when)
        return self

    def proposal(self) -> Proposal:
        counts: dict[Move, Number] = {}
        for move, count in self.made:
            counts[move] = counts.get(move, 0) + count
        answers = {atom: n for atom, n in self.end.values.items() if n and atom.role in FREE}
        prices = {move: t.all_of(t.at_most(*it) for it in self._paid[move]) for move in counts}
        return Proposal(counts, answers, prices)

    def adopt(self, proposal: Proposal) -> None:
        """Starts from moves that were found in another way."""
        for state in self.states.values():
            state.add(proposal.answers.items())
        for steps in next(schedules(self._game, proposal), {}).values():
            for made in chain.from_iterable(steps):
                self._apply(made.move, made.times)

    def keep(self, condition: Expr) -> None:
        """No later move may break it."""
        self._kept.append((self.end, condition))

    def ready(self, goal: Expr) -> list[Atom]:
        """The atoms that the goal reads whose purchase has all that it needs."""
        moves, states = self._guide.purchases(goal), self.states
        return list({m.own: None for m, terms in moves if states[m.stage].may_all_hold(terms)})

    def achieve(self, goal: Expr, tries: int) -> bool:
        """Adds moves until the goal and the rules of every stage hold, or changes nothing."""
        mark, self._tries = self.mark(), tries
        if not (met := self._meet(t.conjuncts(goal), (max(self.states), _LAST), self._close)):
            self.rewind(mark)
        return met

    def buy(self, moves: Sequence[Move], tries: int) -> bool:
        """One of these moves of one entry, if that breaks no budget of its stage."""
        at, mark, kept, self._tries = moves[0].stage, self.mark(), len(self._kept), tries
        if not (
            move := next((m for m in moves if m not in self.barred and self._is_next(m)), None)
        ):
            return False
        # A choice among entries would otherwise get its first answer.
        for term in (c.term for c in move.clauses if c.role == "choice" and not c.formula):
            flags = [atom for atom in polarity(term) if atom.high == 1]
            if self._random and flags and not any(map(self.end.value, flags)):
                self._set(self._random.choice(flags), RISES, 1)
        self._kept += [(self.states[at], term) for term in self._budgets[at]]
        if not (made := self._make(move, None, RISES, 1, move.phase) and self._close()):
            self.rewind(mark)
        del self._kept[kept:]
        return made

    def _is_next(self, move: Move) -> bool:
        return self.states[move.stage].may_all_hold(self._guide.levels(move))

    def _close(self, before: int = _LAST) -> bool:
        """Mends the rules of each stage's end, which may break those of another."""
        for _ in range(3):
            size = len(self.made)
            if not all(
                self._mend(at) for at in self.states if at < before and at not in self._mending
            ):
                return False
            if size == len(self.made):
                return True
        return False

    def _mend(self, at: int) -> bool:
        played = self._game.is_played(at) or any(m.stage == at for m, _ in reversed(self.made))
        rules, state = (*(self._closing[at] if played else ()), *self._ending[at]), self.states[at]
        self._mending.add(at)
        for _ in range(4):  # mending one may break another
            broken = [clause.term for clause in rules if state.of(clause.term)[1] < 1]
            if not broken or not self._meet(broken, (at, _LAST)):
                break
        self._mending.remove(at)
        return not broken

    def _close_before(self, stage: int) -> bool:
        pursued, self._pursued = self._pursued, set()
        closed = self._close(stage)
        self._pursued = pursued
        return closed

    def _meet(
        self, conditions: Sequence[Expr], when: When, then: Callable[[], bool] | None = None
    ) -> bool:
        """Those that hold are kept so while the others are pursued."""
        state, kept = self.states[when[0]], len(self._kept)
        unmet = [term for term in conditions if not state.may_hold(term)]
        if not unmet and not then:
            return True
        self._kept += [(state, term) for term in conditions if term not in unmet]
        met = True
        if unmet[1:]:
            unmet = sorted(self._shuffled(unmet), key=partial(self._urgency, when[0]))
        for term in unmet:
            met = met and (state.may_hold(term) or self._push(term, RISES, 1, when))
            self._kept.append((state, term))
        met = met and (then is None or then())
        del self._kept[kept:]
        return met

    def _urgency(self, at: int, condition: Expr) -> tuple[int, float]:
        """The hopeless; what only an earlier stage has, before closing that takes the place of it;
        answers; grants, whose moment can be missed; and the rest."""
        distance = self._guide.distance(condition, RISES)
        if distance == inf or (deadline := self._guide.deadline(condition)) < at:
            return (0, 0) if distance == inf else (1, deadline)
        rank = 2 if distance < 0 else 3 if distance >= BY_GRANT or self._random else 4
        return rank, distance if rank == 4 else 0

    def _shuffled(self, items: Sequence[T]) -> Sequence[T]:
        return self._random.sample(items, len(items)) if self._random else items

    def _push(self, term: Expr, way: int, gap: t.Bound, when: When) -> bool:
        """Moves a term that way, by `gap` if it can do so at once, or else changes nothing."""
        pursued, state, side = self._pursued, self.states[when[0]], way == RISES
        is_spent = self._tries <= 0 or len(pursued) > _DEEPEST
        if is_spent or not isinstance(term, Term) or term in pursued:
            return False
        if (now := state.of(term)[side]) == self._guide.envelope.bounds.of(term)[side]:
            return False
        mark, moved = self.mark(), False
        pursued.add(term)
        if isinstance(term, Atom) and term.role in FREE:
            moved = self._set(term, way, gap)
        elif isinstance(term, Atom):
            moved = self._buy(term, way, gap, when)
        for _ in range(_MOST_PUSHES if term.args else 0):
            if not any(self._push(*each, when) for each in self._parts(term, way, gap, state)):
                break
            if moved := state.of(term)[side] > now if side else state.of(term)[side] < now:
                break
        pursued.remove(term)
        if not moved:
            self.rewind(mark)
        return moved

    def _parts(
        self, term: Term, way: int, gap: t.Bound, state: Simulation
    ) -> Iterable[tuple[Term, int, t.Bound]]:
        """Those to push next, each with its way and its gap."""
        if isinstance(term, Gate):
            low, high = state.of(term.form)
            short = term.least - high if way == RISES else low - term.least + term.form.grain
            return [(term.form, way, short)]
        parts = self._guide.parts(term, way)
        if isinstance(term, If):
            idle = term.args[2 if state.may_hold(term.args[0]) else 1]
            parts = [part for part in parts if part[0] is not idle]
        if self._random or self._mending or (parts and self._guide.distance(*parts[0]) < 0):
            parts = sorted(self._shuffled(parts), key=lambda part: self._preference(part, state))
        many = parts if len(parts) > _SMALL_GAP else ()
        ready = (x for x in many if type(x[0]) is Atom and x[1] == RISES and self.ready(x[0]))
        weights = term.weights if isinstance(term, Sum) else {}
        return ((x, w, gap / t.size(weights[x]) if weights else 1) for x, w in chain(ready, parts))

    def _preference(self, part: tuple[Term, int], state: Simulation) -> tuple[object, ...]:
        """Answers first, each once before any twice, and entries that are not yet familiar."""
        distance = self._guide.distance(*part)
        given = state.value(part[0]) if distance < 0 and type(part[0]) is Atom else 0
        return distance >= 0, given, self._is_familiar(part[0]), 0 if self._random else distance

    def _is_familiar(self, term: Term) -> bool:
        return self._familiar is None or self._familiar.issuperset(self._guide.gives(term))

    def _set(self, atom: Atom, way: int, gap: t.Bound) -> bool:
        """An answer or an option, unless a move has been made that depends on it."""
        for move, _ in self.made:
            if atom.role == "option":
                terms = (*move.changes.values(), *(clause.term for clause in move.clauses))
                if any(atom in polarity(term) for term in terms):
                    return False
            elif atom.owner[0] is move.section or (
                move.variant and atom.owner[0] is move.variant.listing
            ):
                return False
        self._tries -= _AN_ANSWER
        size = 1 if gap <= _SMALL_GAP or gap == inf else ceil(gap)
        value = self.end.value(atom) + (size if way == RISES else -size)
        for state in self.states.values():
            state.put(atom, max(atom.low, min(atom.high, value)))  # type: ignore[arg-type]
        return self._keeps()

    def _keeps(self) -> bool:
        return all(state.of(condition)[1] >= 1 for state, condition in reversed(self._kept))

    def _buy(self, atom: Atom, way: int, gap: t.Bound, when: When) -> bool:
        mark, every = self.mark(), self._guide.moves(atom, way)
        every = [move for move in every if move.stage == when[0]] if atom.span else every
        moves = [
            m for m in every if (m.own is not atom or self._is_next(m)) and m not in self.barred
        ]
        # What an early stage can pay for as it stands is bought there.
        early = [m for m in moves[1:] if m.own is atom and m.stage < moves[0].stage]
        is_open = early and self.is_thrifty and all(m.stage < moves[0].stage for m, _ in self.made)
        for move in early if is_open else ():
            self._tries -= (reserve := self._tries * _FOR_LATER)
            made = move.phase <= when and self._make(move, atom, way, gap, when)
            self._tries += reserve
            if made and self.states[move.stage].may_all_hold(self._budgets[move.stage]):
                return True
            self.rewind(mark)
        moves = list(self._shuffled(moves))
        if atom.role == "due" and way != RISES:  # to take nothing is the last resort
            moves.sort(key=lambda move: (move.own is atom, self._is_familiar(move.own)))
        for move in moves:
            if self._tries > 0 and move.phase <= when and self._make(move, atom, way, gap, when):
                return True
            self.rewind(mark)
        return False

    def _make(self, move: Move, atom: Atom | None, way: int, gap: t.Bound, when: When) -> bool:
        """With all that it needs, so that it moves the atom that way."""
        at, guide, conditions = move.stage, self._guide, self._guide.conditions(move)
        state, asker, repeats = self.states[at], self.states[when[0]], self._game.stages[at].repeats
        later = (each for each, _ in self.made if each.stage > at) if state is not self.end else ()
        if any(each.section is move.section for each in later):  # that stage has built on it
            return False
        owed = atom and atom.role == "due" and way != RISES
        unmet = (term for term in conditions if not state.may_hold(term))
        if any(owed or guide.distance(x, RISES) == inf for x in unmet):
            return False
        again = self.made and self.made[-1][0].own is move.own
        self._tries -= _A_REPEAT if owed or again else 1
        if atom and isinstance(change := move.changes[atom], Term):
            helps = t.above(change, 0) if way == RISES else t.above(0, change)
            conditions = [*t.conjuncts(helps), *conditions]
        before, here = asker.value(atom or 0), (at, _LAST if repeats else move.position)
        met = True
        if at > min(self.states) and not any(each.stage >= at for each, _ in reversed(self.made)):
            # Closing the earlier stages may make this very move, so its level is not kept.
            others = [term for term in conditions if term not in guide.levels(move)]
            met = self._meet(others, here, partial(self._close_before, at))
        met = met and (asker.value(atom or 0) != before or self._meet(conditions, here))
        if asker.value(atom or 0) != before:
            return (asker.value(atom or 0) > before) == (way == RISES)
        if not met:
            return False
        count = 1
        if atom and move.is_divisible and 0 < gap < inf:
            count = ceil(gap / t.size(state.value(move.changes[atom])))
        self._apply(move, count)
        # Where there are many steps, what pays for a move must not come to depend on it.
        paying = [term for term, id in self._budgets[at].items() if repeats and id in move.paid]
        return self._keeps() and self._meet(paying, here)

    def _apply(self, move: Move, count: Number) -> None:
        state = self.states[move.stage]
        changes = state.changes(move, count)
        self._paid[move] = [(x, state.value(x)) for x in move.paid.values() if isinstance(x, Term)]
        for at in range(move.stage, max(self.states) + 1):
            self.states[at].add(x for x in changes if at == move.stage or not x[0].span)
        self.made.append((move, count))
