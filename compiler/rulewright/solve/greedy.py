"""Growing a character by backward chaining: to meet a condition, make a move that helps it.

It is depth-first, with a small allowance of tries, and proves nothing. It settles most entries of a
book in a fraction of what one call of the solver costs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import chain
from math import ceil, inf
from random import Random
from typing import NamedTuple, TypeVar

from ..graphs import terms as t
from ..graphs.terms import RISES, Atom, Between, Expr, Gate, If, Sum, Term
from ..graphs.values import Item
from ..runtime.values.numbers import Number
from .fixpoint import Enforced, Envelope, everything
from .game import FREE, Game
from .moves import Move
from .schedule import Proposal, Simulation, schedules

T = TypeVar("T")
_DEEPEST = 120
_MOST_PUSHES = 400
_AN_ANSWER = 0.25
"""Of a try."""
_SMALL_GAP = 16
"""It is closed 1 at a time, which spreads it over several answers."""
_LAST = 10**9
When = tuple[int, int]
"""The latest stage, and the latest place in its step, at which a move would help."""


class Guide:
    """Which moves to try first. All the drafts of one game share it."""

    def __init__(self, game: Game, envelope: Envelope, enforced: Enforced = everything) -> None:
        self.game, self.envelope, self.enforced = game, envelope, enforced
        self.budgets = {
            at: [c.term for c in game.closing[at] if c.role == "budget" and enforced(c)]
            for at in game.stages
        }
        links = (
            x.occasion
            for x in game.character.grants
            if not game.character.is_chosen(x.occasion.grant)
        )
        self._grants = Counter(
            (x.target.item.kind, x.target.item.id) for x in links if x.target and not x.grant.when
        )
        other = (f for f in game.character.index.rulebook.formulas if f.address.group != "budgets")
        read = {
            x.id for formula in other if formula.address.group != "formulas" for x in formula.reads
        }
        self.spare = {
            m.own
            for m in game.moves
            if m.is_income
            and m.section.id not in read
            and not (m.section.scale and m.section.scale.max)
        }
        """Incomes that nothing but budgets read."""
        self.conditions = cache(self._conditions)
        self._distances: dict[tuple[Term, int], float] = {}
        self._parts: dict[tuple[Term, int], list[tuple[Term, int]]] = {}
        self._purchases: dict[Expr, list[tuple[Move, list[Expr]]]] = {}
        self._moves: dict[tuple[Atom, int], list[Move]] = {}

    def moves(self, atom: Atom, way: int) -> list[Move]:
        """Its own purchases first, and those of later stages, which have the fewest limits."""
        if (atom, way) not in self._moves:
            depth = self.envelope.depth
            found = [
                m
                for m in self.game.sources.get((atom, way), ())
                if m in depth and not m.wild and m.action in ("take", "raise", "add")
            ]
            self._moves[atom, way] = sorted(
                found, key=lambda m: (m.own is not atom, -m.stage * (m.own is atom), depth[m])
            )
        return self._moves[atom, way]

    def _conditions(self, move: Move) -> tuple[list[Expr], list[Expr]]:
        """Those that say from which level it starts, and all."""
        own = [
            c.term
            for c in move.clauses
            if c.role == "form" and list(t.polarity(c.term)) == [move.own]
        ]
        return own, [c.term for c in move.clauses if self.enforced(c)]

    def purchases(self, goal: Expr) -> list[tuple[Move, list[Expr]]]:
        """Of the atoms that it reads, each with its conditions."""
        if goal not in self._purchases:
            moves = (
                m for atom in t.polarity(goal) for m in self.moves(atom, RISES) if m.own is atom
            )
            self._purchases[goal] = [(m, self.conditions(m)[1]) for m in moves]
        return self._purchases[goal]

    def distance(self, term: Expr, way: int) -> float:
        if not isinstance(term, Term):
            return inf
        if (term, way) not in self._distances:
            if isinstance(term, Atom):
                found = (
                    -1 / (1 + self._given(term))
                    if term.role in FREE
                    else min(
                        (
                            self.envelope.depth[m] + _LAST * (m.own is not term)
                            for m in self.moves(term, way)
                        ),
                        default=inf,
                    )
                )
            else:
                found = min(
                    (self.distance(*part) for part in self.parts(term, way)[:1]), default=inf
                )
            self._distances[term, way] = found
        return self._distances[term, way]

    def _given(self, answer: Atom) -> int:
        """How many grants give for sure what the answer names, and so might clash with it."""
        item = answer.owner[1] if isinstance(answer.owner, tuple) else None
        return self._grants[item.kind, item.id] if isinstance(item, Item) else 0

    def parts(self, term: Term, way: int) -> list[tuple[Term, int]]:
        """The direct parts that can be moved so as to move the term that way, the nearest first."""
        if (term, way) not in self._parts:
            found = t.movers(term, way)
            if isinstance(term, Between) and term.guess is not None:
                found = [(x, w) for x, w in found if x is term.guess]
            self._parts[term, way] = sorted(
                (x for x in found if self.distance(*x) < inf), key=lambda x: self.distance(*x)
            )
        return self._parts[term, way]


class Mark(NamedTuple):
    trail: int
    moves: int


class Draft:
    """A character in the making, as it stands at the end of each stage."""

    def __init__(self, guide: Guide, lavish: bool = False) -> None:
        """If `lavish`, it may earn more than it needs."""
        self._guide, self._game, self._lavish = guide, guide.game, lavish
        self._random: Random | None = None
        self._trail: list[tuple[Simulation, Atom, Number]] = []
        self.states = {
            at: Simulation(self._game.outset.values, self._trail) for at in self._game.stages
        }
        self.end = self.states[max(self.states)]
        self.made: list[tuple[Move, Number]] = []
        self.familiar: set[tuple[str, str]] = set()
        self.barred: set[Move] = set()
        self._kept: list[tuple[Simulation, Expr]] = []
        self._pursued: set[Term] = set()
        self._closing: set[int] = set()
        self._tries: float = 0

    def mark(self) -> Mark:
        return Mark(len(self._trail), len(self.made))

    def rewind(self, mark: Mark) -> None:
        self.end.rewind(mark.trail)
        del self.made[mark.moves :]

    def restart(self, random: Random | None) -> Draft:
        """Quicker than a new one, since most of what it has worked out still holds."""
        self.rewind(Mark(0, 0))
        self._random, self._kept = random, []
        return self

    def proposal(self) -> Proposal:
        counts: dict[Move, Number] = {}
        for move, count in self.made:
            counts[move] = counts.get(move, 0) + count
        return Proposal(
            counts, {atom: self.end.value(atom) for atom in self.end.atoms if atom.role in FREE}
        )

    def keep(self, condition: Expr) -> None:
        """No later move may break it."""
        self._kept.append((self.end, condition))

    def ready(self, goal: Expr) -> list[Atom]:
        """The atoms that the goal reads whose purchase has all that it needs."""
        purchases = self._guide.purchases(goal)
        return list(
            dict.fromkeys(
                m.own for m, terms in purchases if self.states[m.stage].may_all_hold(terms)
            )
        )

    def meet(self, condition: Expr, when: When, tries: int) -> bool:
        """With moves up to that point, and without regard for the rules at the end of a step."""
        self._tries = tries
        return self._meet([condition], when)

    def buy(self, moves: Sequence[Move], budgets: Sequence[Expr], tries: int) -> bool:
        """One of these moves of one entry, if that breaks none of those budgets of its stage."""
        state, mark, self._tries = self.states[moves[0].stage], self.mark(), tries
        move = next(
            (
                m
                for m in moves
                if m not in self.barred and state.may_all_hold(self._guide.conditions(m)[0])
            ),
            None,
        )
        if move and self._random:
            self._answer_at_random(move, self._random)
        self._kept += [(state, term) for term in budgets]
        made = move is not None and self._make(move, None, RISES, 1) and self._close()
        del self._kept[len(self._kept) - len(budgets) :]
        if not made:
            self.rewind(mark)
        return made

    def _answer_at_random(self, move: Move, random: Random) -> None:
        """Of a choice among entries, which would otherwise get its first answer."""
        terms = (c.term for c in move.clauses if c.role == "choice" and not c.formula)
        for flags in ([a for a in t.polarity(term) if a.high == 1] for term in terms):
            if flags and not any(map(self.end.value, flags)):
                self._set(random.choice(flags), RISES, 1)

    def adopt(self, proposal: Proposal) -> None:
        """Starts from moves that were found in another way."""
        for state in self.states.values():
            state.add(proposal.answers.items())
        for steps in next(schedules(self._game, proposal), {}).values():
            for made in chain.from_iterable(steps):
                self._apply(made.move, made.times)

    def achieve(self, goal: Expr, tries: int) -> bool:
        """Adds moves until the goal and the rules of every stage hold, or changes nothing."""
        mark, self._tries = self.mark(), tries
        if self._meet(t.conjuncts(goal), (max(self.states), _LAST), self._close):
            return True
        self.rewind(mark)
        return False

    def _close(self, before: int = _LAST) -> bool:
        game = self._game
        for _ in range(3):
            size = len(self.made)
            for at in (at for at in self.states if at < before and at not in self._closing):
                played = game.is_played(at) or any(
                    move.stage == at for move, _ in reversed(self.made)
                )
                rules = (*(game.closing[at] if played else ()), *game.ending[at])
                state = self.states[at]
                self._closing.add(at)
                closed = True
                for _ in range(4):  # mending one may break another
                    broken = [
                        c.term for c in rules if state.of(c.term)[1] < 1 and self._guide.enforced(c)
                    ]
                    if not broken or not (closed := self._meet(broken, (at, _LAST))):
                        break
                self._closing.remove(at)
                if broken or not closed:
                    return False
            if size == len(self.made):
                return True
        return False

    def _meet(
        self, conditions: Sequence[Expr], when: When, then: Callable[[], bool] | None = None
    ) -> bool:
        """Those that hold are kept so while the others are pursued."""
        state, kept = self.states[when[0]], len(self._kept)
        unmet = []
        for condition in conditions:
            if state.may_hold(condition):
                self._kept.append((state, condition))
            else:
                unmet.append(condition)
        if len(unmet) > 1:
            unmet = sorted(self._shuffled(unmet), key=self._urgency)
        met = True
        for condition in unmet:
            if not (met := state.may_hold(condition) or self._push(condition, RISES, 1, when)):
                break
            self._kept.append((state, condition))
        met = met and (then is None or then())
        del self._kept[kept:]
        return met

    def _urgency(self, condition: Expr) -> tuple[int, float]:
        """The hopeless, then answers, then grants, whose moment can be missed, then the rest."""
        distance = self._guide.distance(condition, RISES)
        rank = 0 if distance == inf else 1 if distance < 0 else 2 if distance >= _LAST else 3
        return (rank, distance * (rank == 3)) if not self._random else (min(rank, 2), 0)

    def _close_before(self, stage: int) -> bool:
        pursued, self._pursued = self._pursued, set()
        closed = self._close(stage)
        self._pursued = pursued
        return closed

    def _shuffled(self, items: Sequence[T]) -> Sequence[T]:
        return self._random.sample(items, len(items)) if self._random else items

    def _push(self, term: Expr, way: int, gap: t.Bound, when: When) -> bool:
        """Moves a term that way, by `gap` if it can do so at once, or else changes nothing."""
        if (
            not isinstance(term, Term)
            or term in self._pursued
            or self._tries <= 0
            or len(self._pursued) > _DEEPEST
        ):
            return False
        state, side = self.states[when[0]], way == RISES
        now = state.of(term)[side]
        if now == self._guide.envelope.bounds.of(term)[side]:
            return False
        mark = self.mark()
        self._pursued.add(term)
        if isinstance(term, Atom):
            moved = (
                self._set(term, way, gap) if term.role in FREE else self._buy(term, way, gap, when)
            )
        else:
            for _ in range(_MOST_PUSHES):
                moved = any(self._push(*each, when) for each in self._levers(term, way, gap, state))
                if not moved or (state.of(term)[side] - now) * (1 if side else -1) > 0:
                    break
            else:
                moved = False
        self._pursued.remove(term)
        if not moved:
            self.rewind(mark)
        return moved

    def _levers(
        self, term: Term, way: int, gap: t.Bound, state: Simulation
    ) -> Iterable[tuple[Term, int, t.Bound]]:
        if isinstance(term, Gate):
            low, high = state.of(term.form)
            return [
                (
                    term.form,
                    way,
                    term.least - high if way == RISES else low - term.least + term.form.grain,
                )
            ]
        parts = self._guide.parts(term, way)
        if isinstance(term, If):
            idle = term.args[2 if state.may_hold(term.args[0]) else 1]
            parts = [part for part in parts if part[0] is not idle]
        if self._random or self._closing or (parts and self._guide.distance(*parts[0]) < 0):
            parts = sorted(self._shuffled(parts), key=lambda part: self._preference(part, state))
        weights = term.weights if isinstance(term, Sum) else {}
        ordered: Iterable[tuple[Term, int]] = parts
        if len(parts) > _SMALL_GAP:
            ordered = chain(
                (x for x in parts if type(x[0]) is Atom and x[1] == RISES and self.ready(x[0])),
                parts,
            )
        return ((part, w, gap / t.size(weights[part]) if weights else 1) for part, w in ordered)

    def _preference(self, part: tuple[Term, int], state: Simulation) -> tuple[object, ...]:
        """Answers first, each once before any twice, and entries that are not yet `familiar`."""
        term, distance = part[0], self._guide.distance(*part)
        owner = term.owner if isinstance(term, Atom) else None
        item = owner[1] if type(owner) is tuple else getattr(owner, "item", None)
        familiar = type(item) is not Item or (item.kind, item.id) in self.familiar
        return (
            distance >= 0,
            distance < 0 and owner and state.value(term) or 0,
            familiar,
            0 if self._random else distance,
        )

    def _set(self, atom: Atom, way: int, gap: t.Bound) -> bool:
        """An answer or an option, unless a move has been made that depends on it."""
        listing = atom.owner[0] if isinstance(atom.owner, tuple) else None
        for move, _ in self.made:
            if move.variant and move.variant.listing is listing or move.section is atom.owner:
                return False
            if atom.role == "option" and any(
                atom in t.polarity(x)
                for x in (*move.changes.values(), *(c.term for c in move.clauses))
            ):
                return False
        self._tries -= _AN_ANSWER
        size = 1 if gap <= _SMALL_GAP or gap == inf else ceil(gap)
        value = max(
            atom.low, min(atom.high, self.end.value(atom) + (size if way == RISES else -size))
        )
        for state in self.states.values():
            state.put(atom, value)  # type: ignore[arg-type]
        return self._keeps()

    def _keeps(self) -> bool:
        return all(state.of(condition)[1] >= 1 for state, condition in reversed(self._kept))

    def _buy(self, atom: Atom, way: int, gap: t.Bound, when: When) -> bool:
        mark = self.mark()
        moves = [
            m
            for m in self._guide.moves(atom, way)
            if m.own is not atom or self.states[m.stage].may_all_hold(self._guide.conditions(m)[0])
        ]
        for move in (
            moves if len(moves) > 1 and all(m.stage < moves[0].stage for m, _ in self.made) else ()
        ):
            # What an early stage can pay for as it stands is bought there.
            if (
                move.paid
                and move.own is atom
                and move.stage < min(moves[0].stage, when[0] + 1)
                and move not in self.barred
            ):
                if self._make(move, atom, way, gap, when) and self.states[move.stage].may_all_hold(
                    self._guide.budgets[move.stage]
                ):
                    return True
                self.rewind(mark)
        for move in self._shuffled(moves):
            if self._tries <= 0:
                break
            if self._game.phase(move) <= when and move not in self.barred:
                if self._make(move, atom, way, gap, when):
                    return True
                self.rewind(mark)
        return False

    def _make(
        self, move: Move, atom: Atom | None, way: int, gap: t.Bound, when: When | None = None
    ) -> bool:
        state, (level, conditions) = self.states[move.stage], self._guide.conditions(move)
        if state is not self.end and any(
            x.stage > move.stage and x.section is move.section for x, _ in self.made
        ):
            return False  # a later stage has built on the section
        if any(not state.may_hold(x) and self._guide.distance(x, RISES) == inf for x in conditions):
            return False
        if not self.made or self.made[-1][0].own is not move.own:
            self._tries -= 1
        if atom and isinstance(change := move.changes[atom], Term):
            conditions = [
                *t.conjuncts(t.above(change, 0) if way == RISES else t.above(0, change)),
                *conditions,
            ]
        asker = self.states[when[0]] if when else state
        before, here = (
            asker.value(atom or 0),
            (move.stage, _LAST if self._game.stages[move.stage].repeats else move.position),
        )
        begun = move.stage == min(self.states) or any(
            each.stage >= move.stage for each, _ in reversed(self.made)
        )
        earlier = None if begun else partial(self._close_before, move.stage)
        # Closing the earlier stages may make this very move, so its level is not kept.
        met = self._meet(
            [x for x in conditions if x not in level] if earlier else conditions, here, earlier
        )
        if asker.value(atom or 0) != before:
            return (asker.value(atom or 0) > before) == (way == RISES)
        if not met or (earlier and not self._meet(conditions, here)):
            return False
        count = (
            ceil(gap / t.size(state.value(move.changes[atom])))
            if atom and move.is_divisible and 0 < gap < inf
            else 1
        )
        if (
            self._lavish and move.own in self._guide.spare
        ):  # so that it is not asked for again at once
            count = max(count, ceil(state.value(move.own)))
        self._apply(move, count)
        # Where there are many steps, what pays for a move must not come to depend on it.
        owed = (
            self._guide.budgets[move.stage]
            if move.paid and self._game.stages[move.stage].repeats
            else ()
        )
        return self._keeps() and self._meet(owed, here)

    def _apply(self, move: Move, count: Number) -> None:
        changes = self.states[move.stage].changes(move, count)
        for at, state in self.states.items():
            if at == move.stage and not self._game.stages[at].repeats:
                state.add(changes)
            elif at >= move.stage:
                state.add(
                    x
                    for x in changes
                    if not x[0].span or (at == move.stage and x[0].span == "stage")
                )
        self.made.append((move, count))
