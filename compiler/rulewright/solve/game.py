"""The planning problem of one rulebook: a start, the moves of each stage, and what ends a step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from ..formula.operations import Op
from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import binding
from ..graphs.terms import Atom, Expr, Term
from ..graphs.variants import Variant
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Budget, Section, Stage
from .effects import Clause, clauses
from .moves import Move, MoveMaker, SharedEffects

FREE = ("answer", "option")
"""The roles of atoms that no move changes: a sheet sets them as it likes."""


@dataclass(frozen=True)
class Outset:
    """Where a search begins. By default, at an empty sheet."""

    stage: int = 0
    values: Mapping[Atom, Number] = field(default_factory=dict)
    written: Mapping[Variant, int] = field(default_factory=dict)
    """Picks that the sheet buys in a stage that is still open, with that stage."""
    receipts: Mapping[Variant, Mapping[str, Expr]] = field(default_factory=dict)
    """What was paid for the picks that are held."""


class Game:
    def __init__(
        self,
        character: SymbolicCharacter,
        outset: Outset,
        selling: bool = True,
        inventing: bool = True,
    ) -> None:
        self.character, self.outset, self.rules = character, outset, character.index.rules
        self.stages = dict(list(enumerate(self.rules.stages))[outset.stage :])
        self._shared = SharedEffects(
            character, outset.values, outset.written, outset.receipts, inventing
        )
        self._settled = bool(character.index.nodes.get(Op.BUDGET)) or any(
            buy.use_first for s in self.stages.values() for buy in s.buy.values()
        )
        self.moves = [
            self._in_stage(move)
            for at in self.stages
            for move in MoveMaker(character, at, self._shared, selling).moves()
        ]
        self.closing = {
            at: self._settle(at, self._closing(stage)) for at, stage in self.stages.items()
        }
        """What holds after each step of a stage."""
        self.ending = {
            at: self._settle(at, self._ending(stage)) for at, stage in self.stages.items()
        }
        """What holds when it is over."""
        self.invariants_of = cache(self._invariants_of)
        self.invariants = [
            clause
            for variant in character.possessed
            if variant.origin == "sheet" and not variant.listing.is_rating
            for clause in self._shared.still_needed(variant)
        ]

    @cached_property
    def sources(self) -> dict[tuple[Atom, int], list[Move]]:
        """The moves that may make an atom rise, or fall."""
        found: dict[tuple[Atom, int], list[Move]] = {}
        for move in self.moves:
            for atom, change in move.changes.items():
                if t.high(change) > 0:
                    found.setdefault((atom, t.RISES), []).append(move)
                if t.low(change) < 0:
                    found.setdefault((atom, t.FALLS), []).append(move)
        return found

    def _invariants_of(self, move: Move) -> list[Clause]:
        bought = move.variant if move.action == "take" and not move.wild else None
        return [*move.invariants, *(self._shared.still_needed(bought) if bought else ())]

    def phase(self, move: Move) -> tuple[int, int]:
        """Phases follow each other in this order. Within one, any order is possible."""
        return move.stage, 0 if self.stages[move.stage].repeats else move.position

    def is_played(self, at: int) -> bool:
        """Whether the stage has a step even if it buys nothing."""
        return not self.stages[at].repeats or (
            not self.outset.values and any(self._required_in(self.stages[at]))
        )

    def resets(self, atom: Atom, at: int) -> str:
        """`step` or `stage` if the atom starts again from 0 after each, in that stage."""
        lapses = (
            atom.role not in ("spent", "funds")
            or self.stages[at].id in self.character.index.budgets[atom.owner].stages
        )
        return atom.span if lapses else ""

    def _has_lapsed(self, budget: Budget[Formula], at: int) -> bool:
        return any(stage.id == budget.until for stage in self.rules.stages[:at])

    def settled(self, term: Expr, at: int) -> Expr:
        """With the budgets that have lapsed by that stage filled in."""
        lapsed = {
            self.character.lapsed(b.id): int(self._has_lapsed(b, at))
            for b in self.rules.budgets
            if b.until
        }
        return (
            t.substitute(term, lapsed)
            if self._settled and lapsed and isinstance(term, Term)
            else term
        )

    def _settle(self, at: int, found: Iterator[Clause] | list[Clause]) -> list[Clause]:
        return [
            each for clause in found for each in clauses(self.settled(clause.term, at), *clause[1:])
        ]

    def _in_stage(self, move: Move) -> Move:
        terms = (
            (*(clause.term for clause in move.clauses), *move.changes.values())
            if self._settled
            else ()
        )
        if any(atom.role == "lapsed" for term in terms for atom in t.polarity(term)):
            move.clauses = self._settle(move.stage, move.clauses)
            move.changes = {atom: self.settled(x, move.stage) for atom, x in move.changes.items()}
            move.paid = {budget: self.settled(x, move.stage) for budget, x in move.paid.items()}
        return move

    def _required_in(self, stage: Stage[Formula]) -> Iterator[Section[Formula]]:
        for section in self.rules.sections:
            if section.required and stage is next(
                (s for s in self.rules.stages if section.id in s.buy), None
            ):
                yield section

    def _holdings(self, section: Section[Formula], bought: bool = False) -> Expr:
        character = self.character
        variants = [
            v
            for x in character.listings[section.id].values()
            for v in character.variants[x]
            if not bought or v.origin != "grant"
        ]
        awake = (character.member(v, "now").copies for v in variants)
        return t.total([*awake, *(self._shared.asleep(v) for v in variants if section.dormant)])

    def _closing(self, stage: Stage[Formula]) -> Iterator[Clause]:
        character, run, at = self.character, self.character.run, self.rules.stages.index(stage)
        required = [section.id for section in self._required_in(stage)]
        for section in self.rules.sections:
            if section.required and (section.id in required or section.id in stage.sell):
                filled = t.implies(run(section.required), t.at_least(self._holdings(section), 1))
                # A drop may not empty it, but it may have been empty before.
                doubt = 0 if section.id in required else t.between(0, 1, guess=0)
                yield Clause(t.any_of([filled, doubt]), "required", section.required, section)
            if section.limit:
                yield Clause(
                    t.at_most(
                        self._holdings(section, bought=True), t.greatest(run(section.limit), 0)
                    ),
                    "limit",
                    section.limit,
                    section,
                )
            if (
                section.form == "number"
                and section.id in stage.buy
                and section.scale
                and section.scale.min
            ):
                amount = character.number(section.id, "step")
                enough = t.at_least(amount, run(section.scale.min, amount))
                yield Clause(
                    t.any_of([enough, t.equal(amount, 0)])
                    if section.scale.min.node.op == Op.VALUE
                    else 1
                )
        for variant in self._ratings():
            rule, base = variant.listing.max, character.base(variant)
            if rule and (
                isinstance(most := run(rule, variant.item), Term) or isinstance(base, Term)
            ):
                rating = t.plus(base, variant.atom)
                yield Clause(t.at_most(rating, t.greatest(most, 0)), "max", rule, variant.listing)
        for budget in self.rules.budgets:
            if not self._has_lapsed(budget, at):
                yield Clause(t.at_least(self._left(budget), 0), "budget", budget.allowed, budget)
                if budget.resets == "step" and stage.id in budget.stages:
                    yield from self._all_spent(budget)
        for check in binding((*stage.checks, *self.rules.checks)):
            yield Clause(run(check.holds), "check", check.holds)

    def _ratings(self) -> Iterator[Variant]:
        return (
            v
            for x, variants in self.character.variants.items()
            if x.is_rating
            for v in variants
            if not v.wild
        )

    def _left(self, budget: Budget[Formula]) -> Expr:
        return t.minus(
            self.character.allowed(budget.id), self.character.account("spent", budget.id)
        )

    def _all_spent(self, budget: Budget[Formula]) -> Iterator[Clause]:
        if budget.leftover == "forbid":
            yield Clause(t.at_most(self._left(budget), 0), "check", budget.allowed, budget)

    def _ending(self, stage: Stage[Formula]) -> Iterator[Clause]:
        last = stage is self.rules.stages[-1]
        for budget in self.rules.budgets:
            lapses = budget.until == stage.id or (
                budget.resets == "stage" and stage.id in budget.stages
            )
            if lapses or (last and not budget.until and not budget.resets):
                yield from self._all_spent(budget)
        for variant in self._ratings() if last else ():
            if rule := variant.listing.min:
                rating = t.plus(self.character.base(variant), variant.atom)
                yield Clause(
                    t.any_of(
                        [
                            t.at_least(rating, self.character.run(rule, variant.item)),
                            t.equal(rating, 0),
                        ]
                    ),
                    "check",
                    rule,
                    variant.listing,
                )
