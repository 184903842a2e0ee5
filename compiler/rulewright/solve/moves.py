"""A move: one thing that a sheet can do in a stage, with the stage's terms and prices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Literal

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import binding
from ..graphs.terms import Atom, Expr, Term
from ..graphs.values import Symbolic
from ..graphs.variants import Variant
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Buy, Section, Sell
from .effects import Effects

Action = Literal["take", "drop", "raise", "lower", "add", "answer", "wait", "follow"]
"""`answer` is to a grant that asks, `wait` begins a step, and `follow` is what the replay does by
itself, as when a pick falls dormant."""
_DEAREST = 10**8
"""Of a higher price only that much is known, as the solver computes in floating point."""


@dataclass(frozen=True)
class Outset:
    """Where a search begins. By default, at an empty sheet."""

    stage: int = 0
    values: Mapping[Atom, Number] = field(default_factory=dict)
    written: Mapping[Variant, int] = field(default_factory=dict)
    """Picks that the sheet buys in a stage that is still open, with that stage."""
    receipts: Mapping[Variant, Mapping[str, Expr]] = field(default_factory=dict)
    """What was paid for the picks that are held."""
    granted: Mapping[Atom, Number] = field(default_factory=dict)
    """How much of a rating comes from grants, where that is known."""
    waived: frozenset[str] = frozenset()
    """The addresses of the rules that a GM has set aside."""

    @property
    def points(self) -> dict[Atom, t.Ends]:
        """Its values, as intervals."""
        return {atom: (n, n) for atom, n in self.values.items()}


class Move(Effects):
    def __init__(
        self,
        character: SymbolicCharacter,
        action: Action,
        stage: int,
        subject: Variant | Section[Formula],
        like: Effects | None = None,
    ) -> None:
        super().__init__(character, like)
        self.action, self.stage = action, stage
        self.variant = variant = subject if isinstance(subject, Variant) else None
        self.section = subject.listing.section if isinstance(subject, Variant) else subject
        self.own = variant.atom if variant else character.number(self.section.id, "now")
        self.put_at(
            {"wait": -2, "drop": -1}.get(action, character.index.positions[self.section.id])
        )
        self.answers = variant.answers if variant else {}
        self.most: t.Bound = self.own.high if action in ("take", "drop", "answer") else inf
        """How often it can be made, unless something undoes it."""
        self.start: t.Bound = -inf
        """The lowest level from which it raises its rating."""
        self.level: Number | None = None
        """The lower end of its increment, if that is always the same."""
        self.wild = bool(variant and variant.wild)
        """It stands for purchases that are not spelt out, so no sheet can be written from it."""
        self.paid: dict[str, Expr] = {}
        """By budget, without what a negative price brings in."""

    def put_at(self, position: int) -> None:
        self.position = position
        """Its place in a step."""
        stage = self.character.index.rules.stages[self.stage]
        first = min(position, 0) if stage.any_order else position
        self.phase = self.stage, 0 if stage.repeats else first
        """Phases follow each other in this order. Within one, any order is possible."""

    def __repr__(self) -> str:
        return f"{self.stage}:{self.action} {self.variant or self.section.id}"

    @property
    def last_place(self) -> float:
        """At which a step can make it, where all that may come in any order share one."""
        any_order = self.character.index.rules.stages[self.stage].any_order
        own = min(self.position, 0) if any_order else self.position
        return inf if self.action == "follow" else own

    @property
    def is_income(self) -> bool:
        return self.action == "add" and not self.paid

    @property
    def is_purchase(self) -> bool:
        return self.action not in ("answer", "wait", "follow") and not self.is_income

    @property
    def is_loss(self) -> bool:
        return self.action in ("drop", "lower", "follow")

    @property
    def is_twin(self) -> bool:
        """It answers a grant with what another source has given."""
        return self.variant is not None and self.own.role == "due"

    @property
    def is_divisible(self) -> bool:
        """It adds 1 to a number, and a step may do so any number of times at once."""
        return self.action == "add" and not isinstance(self.changes[self.own], Term)

    @property
    def is_one_increment(self) -> bool:
        """It raises or lowers its rating, and no grant that this sets off moves the rating too."""
        sign = {"raise": 1, "lower": -1}.get(self.action)
        return bool(sign and self.changes.get(self.own) == sign * self.own.owner.listing.increment)

    def offer(self, deal: Buy[Formula] | Sell[Formula], *arguments: Symbolic) -> None:
        """The conditions of a stage or a section, which see the state before the move."""
        character, section, buying = self.character, self.section, isinstance(deal, Buy)
        subject = self.variant.listing if self.variant else section
        for rule in binding((*section.requires, *deal.requires) if buying else deal.requires):
            holds = character.holds(rule.holds, *arguments[: len(rule.holds.parameters)])
            self.ask(holds, "sale", rule.holds, subject)
        if deal.limit and self.variant:
            made = character.atom("count", (section.id, buying), "step", 0, inf, 1)
            room = t.at_least(character.run(deal.limit), t.plus(made, 1))
            self.ask(room, "step_limit", deal.limit, section)
            self.change(made, 1)

    def track(self, variant: Variant, amount: Expr) -> None:
        """For formulas that read what the step or the stage has bought."""
        for span in self.section.tracked:
            self.change(self.character.figure(variant, span), amount)

    def prices(self, buy: Buy[Formula], *arguments: Symbolic) -> dict[str, Expr]:
        """By budget."""
        run, stage = self.character.run, self.character.index.rules.stages[self.stage]
        prices = {budget: run(rule, *arguments) for budget, rule in buy.pay.items()}
        for it in (x for x in self.section.adjustments if not x.stages or stage.id in x.stages):
            for budget, price in prices.items():
                if applies := run(it.when, *arguments, price) if it.when else 1:
                    prices[budget] = t.choose(applies, run(it.price, *arguments, price), price)
        main = next(iter(prices), "")
        for slot in buy.use_first if main else ():
            worth = run(slot.worth, *arguments) if slot.worth else 1
            taken = 0 if slot.budget in buy.pay else prices.get(slot.budget, 0)
            lapsed = self.character.index.has_lapsed(slot.budget, self.stage)
            left = t.greatest(t.minus(0 if lapsed else self.character.left(slot.budget), taken), 0)
            price, least = prices[main], t.smallest(prices[main], 0)
            if isinstance(worth, Term):
                used, prices[main] = t.between(0, left, 0, 0), t.between(least, price, price, 0)
            elif worth > 0:
                applies = run(slot.when, *arguments) if slot.when else 1
                wanted = t.greatest(t.times(price, 1 / Fraction(worth)), 0)
                used = t.choose(applies, t.smallest(left, wanted))
                rest = t.greatest(t.plus(price, left, -worth), least)
                prices[main] = t.choose(applies, rest, price)
            else:
                used = 0
            prices[slot.budget] = t.plus(prices.get(slot.budget, 0), used)
        return prices

    def bills(self, first: int, *arguments: Symbolic) -> dict[str, Expr]:
        """What the stages from the `first` may have charged. The guess is the last's price."""
        character, found = self.character, []
        for at, stage in list(enumerate(character.index.rules.stages))[first:]:
            if buy := stage.buy.get(self.section.id):
                found.append(Move(character, "take", at, self.section).prices(buy, *arguments))
        each = {id: [bill.get(id, 0) for bill in found] for bill in found for id in bill}
        return {
            id: t.between(min(map(t.low, x)), max(map(t.high, x)), x[-1], 0)
            for id, x in each.items()
        }

    def pay(self, prices: Mapping[str, Expr]) -> None:
        for budget, price in prices.items():
            price = t.between(_DEAREST, inf, grain=0) if t.low(price) > _DEAREST else price
            self.change(self.character.account("spent", budget), price)
            if t.high(price) > 0:
                self.paid[budget] = price if t.low(price) >= 0 else t.greatest(price, 0)

    def refund(self, amounts: Mapping[str, Expr]) -> None:
        for budget, amount in amounts.items():
            self.change(spent := self.character.account("spent", budget), t.minus(0, amount))
            # To buy off a flaw is to pay.
            self.paid[budget] = t.greatest(self.changes.get(spent, 0), 0)
        self.paid = {budget: price for budget, price in self.paid.items() if price}
