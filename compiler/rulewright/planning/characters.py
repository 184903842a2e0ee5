"""Legal characters made at random, with their budgets spent."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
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
        self._wares: dict[tuple[int, str], dict[Atom, list[Move]]] = {}
        for move in self._envelope.depth:
            if (
                move.action in ("take", "raise")
                and not move.wild
                and move.variant
                and move.variant.origin == "sale"
            ):
                self._wares.setdefault((move.stage, move.section.id), {}).setdefault(
                    move.own, []
                ).append(move)
        self._income = {move for move in game.moves if move.is_income}
        self._custom = {
            move
            for move in game.moves
            if move.variant and move.variant.item.custom and move.variant.origin == "sale"
        }

    def character(self, random: Random) -> dict[str, Any]:
        """The most finished of a few attempts. Raises `NoCharacter`."""
        best: tuple[Number, Candidate] | None = None
        for attempt in range(_ATTEMPTS):
            if self._begin(random) or (
                attempt == _ATTEMPTS - 2 and not best and self._begin_by_solver(random)
            ):
                candidate = self._finish(random)
                used = (
                    candidate.verdict.budgets[b.id] for b in self._game.rules.budgets if b.stages
                )
                share = min((Fraction(n, most) for most, n in used if most > max(n, 0)), default=1)
                best = max(best or (share, candidate), (share, candidate), key=lambda each: each[0])
                if share >= _FINISHED:
                    break
        if best is None:
            raise NoCharacter(proved=False)
        return best[1].sheet

    def _accepted(self, candidates: Iterator[Candidate] | Sequence[Candidate]) -> Candidate | None:
        evaluate = self._sheets.program.evaluate
        return next(
            (
                x
                for x in candidates
                if x.verdict.valid and (not self._where or evaluate(self._where, x.sheet))
            ),
            None,
        )

    def _judged(self) -> Candidate | None:
        return self._accepted(self._sheets.candidates(self._draft.proposal()))

    def _begin(self, random: Random) -> bool:
        """With what the sheet has written, the goal, and what the rules demand."""
        draft = self._draft
        draft.barred = self._custom | {
            move for move in self._income if t.high(move.changes[move.own]) < 0
        }
        draft.restart(random, self._sheets.demands)
        if not draft.achieve(self._goal, _TRIES):
            draft.barred = set()
            if not draft.achieve(self._goal, _TRIES):
                return False
        return self._judged() is not None

    def _begin_by_solver(self, random: Random) -> bool:
        goal = [
            Clause(term) for term in (self._goal, *(demand for _, demand in self._sheets.demands))
        ]
        search = Search(self._sheets, goal, self._envelope.depth, Effort(_EFFORT))
        weights = {move: random.randint(1, 9) for move in search.moves if not move.is_income}
        proved = search.run(
            lambda candidate: () if self._accepted([candidate]) else None,
            hint=lambda move: weights.get(move, 0),
        )
        if search.proposal is None:
            raise NoCharacter(bool(proved) and not self._sheets.doubt)
        self._draft.restart(random).adopt(search.proposal)
        return self._judged() is not None

    def _finish(self, random: Random) -> Candidate:
        draft, game = self._draft, self._game
        if (
            not any(self._left(budget.id) > 0 for budget in game.rules.budgets)
            and not draft.made
            and self._sheets.sheet.keys().isdisjoint(("start", *self._sheets.keys))
        ):
            self._earn()
        best = self._judged()
        assert best is not None
        draft.barred = self._income | self._custom
        draft.keep(self._goal)
        for at, stage in game.stages.items():
            sections = [wares for (sold_in, _), wares in self._wares.items() if sold_in == at]
            free = [
                wares
                for wares in sections
                if not any(m.paid for moves in wares.values() for m in moves)
            ]
            paid = [wares for wares in sections if wares not in free]
            if not stage.repeats or at == 0 or any(move.stage == at for move, _ in draft.made):
                for wares in free:
                    best = self._buy([wares], random, self._how_many(wares, random)) or best
            # Custom entries are only for a budget that nothing printed can use up.
            for barred, spare in ((self._custom, Fraction(0)), (set(), 1 - _FINISHED)):
                draft.barred = self._income | barred
                open = {
                    b.id
                    for b in game.rules.budgets
                    if self._left(b.id) > spare * draft.end.value(game.character.allowed(b.id))
                }
                useful = [
                    wares
                    for wares in paid
                    if any(open & m.paid.keys() for moves in wares.values() for m in moves)
                ]
                best = self._buy(useful, random, _BATCH * _MOST_BATCHES) or best
            draft.barred = self._income | self._custom
        return best

    def _left(self, budget: str) -> Number:
        return self._draft.end.value(self._game.character.left(budget))

    def _earn(self) -> None:
        """Where all comes from income, enough of it for a usual character."""
        for budget in self._game.rules.budgets:
            prices = sorted(
                self._draft.end.value(m.paid[budget.id])
                for m in self._envelope.depth
                if budget.id in m.paid
            )
            if prices:
                mark = self._draft.mark()
                allowed = self._game.character.allowed(budget.id)
                enough = t.at_least(allowed, prices[len(prices) // 2] * _USUAL_PURCHASES)
                if not (
                    self._draft.achieve(t.all_of([enough, self._goal]), _TRIES) and self._judged()
                ):
                    self._draft.rewind(mark)

    def _how_many(self, wares: Mapping[Atom, list[Move]], random: Random) -> int:
        """Of a section that costs nothing: all that a limit allows, or else a few."""
        move = next(iter(wares.values()))[0]
        rules = (c.term for c in self._game.closing[move.stage] if c.role in ("limit", "check"))
        limited = any(polarity(term).get(atom) == t.FALLS for term in rules for atom in wares)
        return (
            _BATCH * 2
            if limited and move.action == "take"
            else random.randint(0, 2)
            if self._game.rules.budgets
            else random.randint(2, _BATCH)
        )

    def _buy(
        self, sections: Sequence[Mapping[Atom, list[Move]]], random: Random, most: int
    ) -> Candidate | None:
        """At random, while anything can be paid for. A batch that is refused is undone."""
        draft, best = self._draft, None
        shelves = [random.sample(list(wares.values()), len(wares)) for wares in sections]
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
