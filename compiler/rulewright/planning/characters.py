"""Legal characters made at random, with their budgets spent."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import filterfalse
from random import Random
from statistics import median_high
from typing import Any

from ..codegen import Program
from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.index import RuleIndex
from ..graphs.polarity import polarity
from ..graphs.terms import Atom
from ..runtime.values.numbers import Number
from ..solve.effects import Clause
from ..solve.fixpoint import Envelope
from ..solve.greedy import Draft
from ..solve.moves import Move
from ..solve.resuming import Resumed
from ..solve.search import Effort, Search
from ..solve.sheets import Candidate

_FINISHED = Fraction(9, 10)
_ATTEMPTS, _TRIES, _TRIES_FOR_A_PURCHASE = 5, 1_000, 6
_BATCH = 12
"""Purchases between two verdicts."""
_MOST_BATCHES = 60
_USUAL_PURCHASES = 20
_EFFORT = 20_000
Shelf = dict[Atom, list[Move]]
"""What one stage sells in one section."""


def _budgets_of(shelf: Shelf) -> set[str]:
    return {budget for moves in shelf.values() for move in moves for budget in move.paid}


class NoCharacter(Exception):
    def __init__(self, proved: bool) -> None:
        self.proved = proved


class Generator:
    def __init__(self, program: Program, sheet: Mapping[str, Any], where: Formula | None) -> None:
        # Choices that only play or a bonus reads should vary too.
        index = RuleIndex(program.rulebook, *program.rulebook.formulas, *filter(None, [where]))
        self._sheets, self._where = Resumed(program, index, sheet, inventing=True), where
        self._game = game = self._sheets.game
        self._envelope = Envelope(game, game.moves)
        self._draft = Draft(self._envelope)
        self._goal = game.settled(game.character.run(where), len(game.rules.stages)) if where else 1
        sales = [(m, m.variant) for m in self._envelope.depth if m.variant and not m.wild]
        self._shelves: dict[tuple[int, str], Shelf] = {}
        for move, variant in sales:
            if move.action in ("take", "raise") and variant.origin == "sale":
                shelf = self._shelves.setdefault((move.stage, move.section.id), {})
                shelf.setdefault(move.own, []).append(move)
        self._income = set(game.incomes)
        self._custom = {move for move, it in sales if it.item.custom and it.origin == "sale"}

    def character(self, random: Random) -> dict[str, Any]:
        """The most finished of a few attempts. Raises `NoCharacter`."""
        made: list[Candidate] = []
        for attempt in range(_ATTEMPTS):
            is_stuck = attempt == _ATTEMPTS - 2 and not made
            if self._begin(random) or (is_stuck and self._begin_by_solver(random)):
                made.append(self._finish(random, lavish=len(made) % 2 == 1))
                if self._share_spent(made[-1]) >= _FINISHED:
                    break
        if not made:
            raise NoCharacter(proved=False)
        return max(made, key=self._share_spent).sheet

    def _share_spent(self, candidate: Candidate) -> Number:
        """Of the budget of which it has used least."""
        used = (candidate.verdict.budgets[b.id] for b in self._game.rules.budgets if b.stages)
        return min((Fraction(n, most) for most, n in used if most > max(n, 0)), default=1)

    def _is_accepted(self, candidate: Candidate) -> bool:
        evaluate, where = self._sheets.program.evaluate, self._where
        return candidate.verdict.valid and (not where or bool(evaluate(where, candidate.sheet)))

    def _judged(self) -> Candidate | None:
        candidates = self._sheets.candidates(self._draft.proposal())
        return next(filter(self._is_accepted, candidates), None)

    def _begin(self, random: Random) -> bool:
        """With what the sheet has written, the goal, and what the rules demand."""
        draft, losses = self._draft, {m for m in self._income if t.high(m.changes[m.own]) < 0}
        draft.barred = self._custom | losses
        draft.restart(random, self._sheets.demands)
        if not draft.achieve(self._goal, _TRIES):
            draft.barred = set()
            if not draft.achieve(self._goal, _TRIES):
                return False
        return self._judged() is not None

    def _begin_by_solver(self, random: Random) -> bool:
        goal = [Clause(self._goal), *(Clause(demand) for _, demand in self._sheets.demands)]
        search = Search(self._sheets, goal, self._envelope.depth, Effort(_EFFORT))
        weights = {move: random.randint(1, 9) for move in search.moves if not move.is_income}
        proved = search.run(
            lambda candidate: () if self._is_accepted(candidate) else None,
            hint=lambda move: weights.get(move, 0),
        )
        if search.proposal is None:
            raise NoCharacter(bool(proved) and not self._sheets.doubt)
        self._draft.restart(random).adopt(search.proposal)
        return self._judged() is not None

    def _finish(self, random: Random, lavish: bool) -> Candidate:
        """If `lavish`, it starts with the dearest, for which what is cheap may leave no room."""
        draft, game = self._draft, self._game
        is_blank = self._sheets.sheet.keys().isdisjoint(("start", *self._sheets.keys))
        if is_blank and not draft.made and not self._unspent(0):
            self._earn()
        best = self._judged()
        assert best is not None
        draft.keep(self._goal)
        for at, stage in game.stages.items():
            draft.barred = self._income | self._custom
            shelves = [shelf for (sold_in, _), shelf in self._shelves.items() if sold_in == at]
            for shelf in filter(_budgets_of, shelves if lavish else ()):
                best = self._buy([shelf], random, _BATCH, self._price) or best
            if not stage.repeats or at == 0 or any(move.stage == at for move, _ in draft.made):
                for shelf in filterfalse(_budgets_of, shelves):
                    best = self._buy([shelf], random, self._how_many(shelf, random)) or best
            # Custom entries are only for a budget that nothing printed can use up.
            for barred, spare in ((self._custom, Fraction(0)), (set(), 1 - _FINISHED)):
                draft.barred, open = self._income | barred, self._unspent(spare)
                useful = [shelf for shelf in shelves if open & _budgets_of(shelf)]
                best = self._buy(useful, random, _BATCH * _MOST_BATCHES) or best
        return best

    def _unspent(self, share: Number) -> set[str]:
        """The budgets of which more than that share is left."""
        it, value = self._game.character, self._draft.end.value
        return {id for id in it.index.budgets if value(it.left(id)) > share * value(it.allowed(id))}

    def _earn(self) -> None:
        """Where all comes from income, enough of it for a usual character."""
        draft, character = self._draft, self._game.character
        for id in character.index.budgets:
            prices = [draft.end.value(m.paid[id]) for m in self._envelope.depth if id in m.paid]
            if prices:
                enough = t.at_least(character.allowed(id), median_high(prices) * _USUAL_PURCHASES)
                mark = draft.mark()
                if not (draft.achieve(t.all_of([enough, self._goal]), _TRIES) and self._judged()):
                    draft.rewind(mark)

    def _how_many(self, shelf: Shelf, random: Random) -> int:
        """Of a section that costs nothing: all that a limit allows, or else a few."""
        move = next(iter(shelf.values()))[0]
        rules = (c.term for c in self._game.closing[move.stage] if c.role in ("limit", "check"))
        limited = any(polarity(term).get(atom) == t.FALLS for term in rules for atom in shelf)
        if limited and move.action == "take":
            return _BATCH * 2
        return random.randint(0, 2) if self._game.rules.budgets else random.randint(2, _BATCH)

    def _price(self, moves: list[Move]) -> Number:
        return sum(map(self._draft.end.value, moves[0].paid.values()))

    def _buy(
        self,
        sections: Sequence[Shelf],
        random: Random,
        most: int,
        appeal: Callable[[list[Move]], Number] = lambda _: 0,
    ) -> Candidate | None:
        """At random, while anything can be paid for. A batch that is refused is undone."""
        draft, best = self._draft, None
        shelves = [sorted(random.sample([*it.values()], len(it)), key=appeal) for it in sections]
        size = _BATCH
        while most > 0 and (shelves := [shelf for shelf in shelves if shelf]):
            mark, bought = draft.mark(), 0
            while bought < min(size, most) and (stocked := [shelf for shelf in shelves if shelf]):
                shelf = random.choice(stocked)
                moves = shelf.pop()
                if draft.buy(moves, _TRIES_FOR_A_PURCHASE):
                    bought += 1
                    if moves[0].action == "raise":  # soon again, so that some ratings stand out
                        shelf.insert(max(0, len(shelf) - random.randint(0, 4)), moves)
            most -= bought
            if judged := bought and self._judged():
                best = judged
            else:
                draft.rewind(mark)
                size = max(1, size // 2)
        return best
