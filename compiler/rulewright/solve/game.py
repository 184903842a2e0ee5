"""The planning problem of one rulebook: a start, the moves of each stage, and what ends a step."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cache, cached_property
from math import inf

from ..formula.operations import Op
from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import Listing, binding
from ..graphs.intervals import Valuation
from ..graphs.polarity import helps, polarity, substitute, subterms, threats, ways_of
from ..graphs.terms import Atom, Between, Expr, Term
from ..graphs.variants import Variant
from ..runtime.values.rules import Budget, Section, Stage
from ..runtime.values.types import Field
from .effects import FREE, Clause, clauses
from .moves import Move, Outset
from .picks import PickMoves
from .ratings import number_moves, rating_moves
from .support import Support
from .waivers import Waivers

_TESTED = "requires", "sale", "choice", "excludes", "max"
"""The roles of the clauses for which a purchase waits."""


class Game:
    def __init__(self, character: SymbolicCharacter, outset: Outset, selling: bool = True) -> None:
        self.character, self.outset, self.rules = character, outset, character.index.rules
        self.stages = dict(list(enumerate(self.rules.stages))[outset.stage :])
        self._selling, self._support = selling, Support(character, outset)
        self._picks = PickMoves(character, outset, self._support)
        self._waivers = Waivers(outset)
        self.counts_steps = Op.STEP in character.index.nodes and bool(self.rules.sections)
        self.closing = {at: self._lenient(at, self._closing(at)) for at in self.stages}
        """What holds after each step of a stage."""
        self.ending = {at: self._lenient(at, self._ending(at)) for at in self.stages}
        """What holds when it is over."""
        held = (v for v in character.possessed if v.origin == "sheet")
        needed = (clause for v in held for clause in self._support.still_needed(v))
        self.invariants = list(map(self._waivers.support, needed))
        self.invariants_of = cache(self._invariants_of)

    @property
    def shared_clauses(self) -> list[Clause]:
        """All that belong to no move."""
        by_stage = (*self.closing.values(), *self.ending.values())
        return [clause for each in (self.invariants, *by_stage) for clause in each]

    @cached_property
    def moves(self) -> list[Move]:
        """Making them adds to `closing` that each grant that asks has been answered."""
        moves = [move for at in self.stages for move in self._moves(at)]
        asked: dict[Hashable, Atom] = {}
        for move in moves:  # grows, and an answer may ask in its turn
            for atom in [a for a in move.changes if a.role == "due" and type(a.owner) is tuple]:
                # Its answers are taken at once, so each place in a step has its own count.
                if (place := (atom, move.stage, move.position)) not in asked:
                    due = asked[place] = Atom("due", move.section)
                    self.closing[move.stage].append(Clause(t.at_most(due, 0)))
                    moves += self._picks.answers(move, atom.owner, due)
                move.change(asked[place], move.changes.pop(atom))
        self._count_losses(moves)
        for move in moves if self.outset.waived else ():
            move.invariants = list(map(self._waivers.invariant, move.invariants))
        for move in (move for move in moves if self.counts_steps and move.action != "wait"):
            move.ask(t.at_least(self.character.step("stage"), 1))
        for move in moves if self._buying_reads_a_lapse() else ():
            move.clauses = self._settle(move.stage, iter(move.clauses))
            move.changes = {atom: self.settled(x, move.stage) for atom, x in move.changes.items()}
            move.paid = {budget: self.settled(x, move.stage) for budget, x in move.paid.items()}
        return moves

    def _count_losses(self, moves: list[Move]) -> None:
        """Holds back each variant that stands for a pick taken anew, until one has been lost."""
        later = (move.variant.listing for move in moves if move.variant and move.variant.losses)
        lost = {it: self.character.atom("tally", (it, "lost"), "", 0, inf, 1) for it in later}
        for move in moves if lost else ():
            fallen = (a for a, x in move.changes.items() if a.role == "held" and t.low(x) < 0)
            losing = dict.fromkeys(a.owner.listing for a in fallen if a.owner.listing in lost)
            if (variant := move.variant) and variant.losses and move.action in ("take", "answer"):
                before = variant.losses - (variant.listing in losing)
                move.ask(t.at_least(lost[variant.listing], before))
            for listing in losing:
                move.change(lost[listing], 1)

    def _buying_reads_a_lapse(self) -> bool:
        lists = self.rules.checks, *(stage.checks for stage in self.rules.stages)
        checks = {check.holds for each in lists for check in each}
        formulas = (x for x in self.character.index.rulebook.formulas if x not in checks)
        read = {x.id for formula in formulas for x in formula.reads if x.what == "budget"}
        return any(budget.until and budget.id in read for budget in self.rules.budgets)

    def _moves(self, at: int) -> Iterator[Move]:
        character, stage, outset = self.character, self.stages[at], self.outset
        if self.counts_steps:
            wait = Move(character, "wait", at, self.rules.sections[0])
            wait.own, wait.most = character.step(), inf if stage.repeats else 1
            wait.changes = {character.step(): 1, character.step("stage"): 1}
            wait.ask(1 if stage.repeats else t.at_most(character.step("stage"), 0))
            yield wait
        for id, section in character.index.sections.items():
            buy, sell = stage.buy.get(id), stage.sell.get(id) if self._selling else None
            if section.form == "number" and buy:
                yield from number_moves(character, at, section, buy, not character.from_sheet)
            for variant in character.variants_in(id) if buy or sell or section.dormant else ():
                entry = variant.listing.entry
                # `check` asks what is legal, which a retired entry still is.
                sale = None if character.from_sheet and entry and entry.retired else buy
                if section.form == "picks":
                    yield from self._picks.moves(at, variant, sale, sell)
                    continue
                for deal in (deal for deal in (sale, sell) if deal):
                    yield from rating_moves(character, at, variant, deal, outset)

    @cached_property
    def sources(self) -> dict[tuple[Atom, int], list[Move]]:
        """The moves that may make an atom rise, or fall."""
        found: dict[tuple[Atom, int], list[Move]] = {}
        for move in self.moves:
            for atom, change in move.changes.items():
                for way in ways_of(change):
                    found.setdefault((atom, way), []).append(move)
        return found

    @cached_property
    def waiting(self) -> set[tuple[int, Atom]]:
        """By stage, what the replay may have to put off until more of its step has been bought."""
        start = Valuation(self.outset.points, free=FREE)

        def holds_back(move: Move, clause: Clause) -> bool:
            term, is_fixed = clause.term, polarity(clause.term).keys() == {move.own}
            if clause.role not in _TESTED or (clause.role == "max" and is_fixed):
                return False
            if any(type(part) is Between for part in subterms([term])):
                return True
            fails = start.of(term)[0] < 1 or not self.sources.keys().isdisjoint(threats(term))
            # It may come to be another move: at a higher level, or with another pick to replace.
            shifts = move.own.role == "rated" or move.section.id in self.character.replaced
            return fails and (shifts or not self.sources.keys().isdisjoint(helps(term)))

        return {
            (move.stage, move.own)
            for move in self.moves
            if (move.variant and any(map(_has_own_tests, move.variant.listing.choices)))
            or any(holds_back(move, clause) for clause in move.clauses)
        }

    @cached_property
    def incomes(self) -> list[Move]:
        return [move for move in self.moves if move.is_income]

    @cached_property
    def opening(self) -> Valuation:
        """The character at the outset, as it usually is, with the rules of each step worked out."""
        state = Valuation(self.outset.points, guessing=True)
        for clause in self.shared_clauses:
            state.of(clause.term)
        return state

    def _invariants_of(self, move: Move) -> list[Clause]:
        bought = move.variant if move.action == "take" and not move.wild else None
        return [*move.invariants, *(self._support.still_needed(bought) if bought else ())]

    def is_played(self, at: int) -> bool:
        """Whether the stage has a step even if it buys nothing."""
        stage = self.stages[at]
        return not stage.repeats or (not self.outset.values and bool(self._required_in(stage)))

    def keeps(self, entry: Listing) -> bool:
        """Whether any history that gains it can be cut short so that it ends with it."""
        character, last = self.character, max(self.stages)
        cut = self.stages[last].repeats and not (self.is_played(last) or self.ending[last])
        selling = [at for at, stage in self.stages.items() if stage.sell]
        # Drops come first in a step, so only these can take away what it has gained.
        is_sold = any(s.form == "ratings" and s.id in character.sold for s in self.rules.sections)
        lowered = self.rules.moving_bases or any(map(character.grants_lower, character.granted_to))
        exposed = (
            entry.is_rating or entry in character.granted_to or character.may_vanish(entry.section)
        )
        within_a_step = exposed and (is_sold or lowered or character.replaced)
        return not within_a_step and (not selling or (selling == [last] and cut))

    def resets(self, atom: Atom, at: int) -> str:
        """`step` or `stage` if the atom starts again from 0 after each, in that stage."""
        budget = (
            self.character.index.budgets[atom.owner] if atom.role in ("spent", "funds") else None
        )
        return atom.span if not budget or self.stages[at].id in budget.stages else ""

    def settled(self, term: Expr, at: int) -> Expr:
        """With the budgets that have lapsed by that stage filled in."""
        character, lapsing = self.character, (b.id for b in self.rules.budgets if b.until)
        lapsed = {character.lapsed(id): int(character.index.has_lapsed(id, at)) for id in lapsing}
        return substitute(term, lapsed)

    def _settle(self, at: int, found: Iterator[Clause]) -> list[Clause]:
        return [part for c in found for part in clauses(self.settled(c.term, at), *c[1:])]

    def _lenient(self, at: int, found: Iterator[Clause]) -> list[Clause]:
        return list(map(self._waivers.rule, self._settle(at, found)))

    def _required_in(self, stage: Stage[Formula]) -> list[str]:
        """The sections that must be filled, and that it is the first to sell."""
        earlier = self.rules.stages[: [s.id for s in self.rules.stages].index(stage.id)]
        required = (s.id for s in self.rules.sections if s.required and s.id in stage.buy)
        return [id for id in required if not any(id in each.buy for each in earlier)]

    def _count(self, section: Section[Formula], granted: bool) -> Expr:
        character = self.character
        counted = [v for v in character.variants_in(section.id) if granted or v.origin != "grant"]
        awake = (character.member(v, "now").copies for v in counted)
        return t.total([*awake, *(character.asleep(v) for v in counted if section.dormant)])

    def _closing(self, at: int) -> Iterator[Clause]:
        character, run, stage = self.character, self.character.run, self.stages[at]
        required = self._required_in(stage)
        if self.counts_steps:
            yield Clause(t.at_least(character.step("stage"), 1))
        for section in self.rules.sections:
            if section.required and (section.id in required or section.id in stage.sell):
                filled = t.implies(run(section.required), t.at_least(self._count(section, True), 1))
                # A drop may not empty it, but it may have been empty before.
                doubt = 0 if section.id in required else t.perhaps()
                yield Clause(t.any_of([filled, doubt]), "required", section.required, section)
            if section.limit:
                within = t.at_most(self._count(section, False), t.greatest(run(section.limit), 0))
                yield Clause(within, "limit", section.limit, section)
            least = section.form == "number" and section.scale and section.scale.min
            if least and least.node.op == Op.VALUE and section.id in stage.buy:
                amount = character.number(section.id, "step")
                yield Clause(t.any_of([t.at_least(amount, least.node.value), t.equal(amount, 0)]))
        for variant, rating in self._ratings():
            if rule := variant.listing.max:
                most = run(rule, variant.item)
                if isinstance(most, Term) or isinstance(character.base(variant), Term):
                    yield Clause(
                        t.at_most(rating, t.greatest(most, 0)), "max", rule, variant.listing
                    )
        for budget in (b for b in self.rules.budgets if not character.index.has_lapsed(b.id, at)):
            yield Clause(t.at_least(character.left(budget.id), 0), "budget", budget.allowed, budget)
            if budget.resets == "step" and stage.id in budget.stages:
                yield from self._all_spent(budget)
        for check in binding((*stage.checks, *self.rules.checks)):
            yield Clause(run(check.holds), "check", check.holds)

    def _ending(self, at: int) -> Iterator[Clause]:
        stage, last = self.stages[at], at == len(self.rules.stages) - 1
        for budget in self.rules.budgets:
            resets = budget.resets == "stage" and stage.id in budget.stages
            if resets or budget.until == stage.id or (last and not (budget.until or budget.resets)):
                yield from self._all_spent(budget)
        for variant, rating in self._ratings() if last else ():
            if rule := variant.listing.min:
                enough = t.at_least(rating, self.character.run(rule, variant.item))
                yield Clause(t.any_of([enough, t.equal(rating, 0)]), "check", rule, variant.listing)

    def _ratings(self) -> Iterator[tuple[Variant, Expr]]:
        character = self.character
        for section in (section for section in self.rules.sections if section.form == "ratings"):
            for variant in (v for v in character.variants_in(section.id) if not v.wild):
                yield variant, t.plus(character.base(variant), variant.atom)

    def _all_spent(self, budget: Budget[Formula]) -> Iterator[Clause]:
        if budget.leftover == "forbid":
            nothing_left = t.at_most(self.character.left(budget.id), 0)
            yield Clause(nothing_left, "check", budget.allowed, budget)


def _has_own_tests(choice: Field) -> bool:
    """Which no clause stands for: of its rank, of its parts, or of the pick that it refers to."""
    return bool(
        choice.rank or choice.type.section or choice.type.item or choice.type.base == "pick"
    )
