"""Working out what a purchase costs, and writing it in the ledger."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction

from ...messages import Words, message
from ..values.address import Address
from ..values.functions import Fixed, RuleError, bounded
from ..values.numbers import LARGEST, Number, simplest
from ..values.rules import Adjustment, Buy, Rule, Section
from ..values.verdict import Line, Path
from .journal import Journal

_LIMITS = {
    ("buy", False): "verdict.stage_buys",
    ("sell", False): "verdict.stage_sells",
    ("buy", True): "verdict.step_buys",
    ("sell", True): "verdict.step_sells",
}


class Bill:
    """The cost of one item on a sheet, which may be several increments."""

    __slots__ = ("_changes", "_journal", "_line", "_path", "costs", "excused")

    def __init__(self, journal: Journal, path: Path) -> None:
        self._journal = journal
        self._path = path
        self._line = len(journal.ledger)
        self._changes: dict[tuple[str, str], Number] = {}
        self.costs: dict[str, Number] = {}
        self.excused = False
        """The purchase was refused outright, so its cost is no second mistake."""

    def spend(self, budget: str, cost: Number, unsure: bool = False) -> None:
        account = self._journal.progress.accounts[budget]
        spent = account.spent + cost
        account.spent = (
            spent if type(spent) is int and -LARGEST < spent < LARGEST else bounded(spent)
        )
        if cost > 0 and (self.excused or unsure):
            self._journal.progress.faults.forgive(Address("budgets", budget), cost)
        self.costs[budget] = self.costs.get(budget, 0) + cost

    def is_flat(self, section: Section[Rule], buy: Buy[Rule]) -> bool:
        """Whether every increment costs the same, whatever the character."""
        if buy.use_first or (section.adjustments and self._adjustments(section)):
            return False
        return {type(rule.run) for rule in buy.pay.values()} <= {Fixed}

    def _adjustments(self, section: Section[Rule]) -> tuple[Adjustment[Rule], ...]:
        step = self._journal.step
        stage = step.priced_as.get(section.id, step.stage)
        return self._journal.book.adjustments[section.id].get(stage, ())

    def charge(
        self, section: Section[Rule], buy: Buy[Rule], args: tuple[object, ...], quantity: int = 1
    ) -> None:
        if not buy.pay:
            return
        journal = self._journal
        character, unread = journal.progress.character, journal.progress.faults.unread
        adjustments = section.adjustments and self._adjustments(section)
        try:
            if len(buy.pay) == 1 and not (buy.use_first or adjustments or unread):
                [(budget, rule)] = buy.pay.items()
                self.spend(budget, rule.run(character, *args) * quantity)
                return
            # All prices are fixed before any is paid, so that their order does not matter.
            prices = {budget: rule.run(character, *args) for budget, rule in buy.pay.items()}
            unsure = bool(unread) and any(map(journal.unsure, buy.pay.values()))
            for adjustment in adjustments:
                unsure = unsure or (bool(unread) and journal.unsure(adjustment.when))
                for budget, price in prices.items():
                    if adjustment.when is None or adjustment.when.run(character, *args, price):
                        prices[budget] = simplest(adjustment.price.run(character, *args, price))
                        key = budget, adjustment.name
                        change = (prices[budget] - price) * quantity
                        self._changes[key] = self._changes.get(key, 0) + change
            for position, (budget, price) in enumerate(prices.items()):
                owed = price * quantity
                if position == 0 and buy.use_first:
                    owed = self._use_first(buy, args, owed)
                self.spend(budget, owed, unsure)
        except RuleError as error:
            journal.broken(error, self._path)

    def _use_first(self, buy: Buy[Rule], args: tuple[object, ...], owed: Number) -> Number:
        progress = self._journal.progress
        for slot in buy.use_first:
            if slot.when is None or slot.when.run(progress.character, *args):
                worth = slot.worth.run(progress.character, *args) if slot.worth else 1
                wanted = Fraction(owed, worth) if worth > 0 else 0
                used = simplest(min(progress.character.budgets.left(slot.budget), wanted))
                if used > 0:
                    self.spend(slot.budget, used)
                    owed = simplest(owed - used * worth)
        return owed

    def refund(
        self, rules: Mapping[str, Rule], args: tuple[object, ...], quantity: int = 1
    ) -> None:
        amounts = {b: self._journal.value(rule, self._path, 0, *args) for b, rule in rules.items()}
        for budget, amount in amounts.items():
            self.spend(budget, -amount * quantity)

    def repay(self, costs: Iterable[tuple[str, Number]], share: Number = 1) -> None:
        """What a lapsed budget paid is gone, but what it received is still owed."""
        for budget, paid in costs:
            if paid < 0 or not self._journal.progress.accounts[budget].closed:
                self.spend(budget, -simplest(paid * share))

    def post(self, item: Words) -> None:
        """Its lines go before those of whatever it granted."""
        ledger, at = self._journal.ledger, self._line
        for budget, cost in self.costs.items():
            changes = self._changes_to(budget) if self._changes else ()
            if cost or changes:
                ledger.insert(at, Line(self._path, item, budget, cost, changes))
                at += 1
        if at == self._line:
            ledger.insert(at, Line(self._path, item))

    def _changes_to(self, budget: str) -> tuple[tuple[str, Number], ...]:
        return tuple((name, n) for (of, name), n in self._changes.items() if of == budget and n)


def count_against_limit(
    journal: Journal, limit: Rule | None, action: str, section: Section[Rule], path: Path
) -> bool:
    """Counts one purchase or sale in this step. False if it is one too many."""
    if limit is None:
        return True
    step = journal.step
    rule = Address("stages", step.stage, action, section.id, "limit")
    count = step.counts[rule] = step.counts.get(rule, 0) + 1
    most = journal.value(limit, path, count)
    if count <= most or journal.doubts(limit):
        return True
    if (rule, None) not in step.said:
        step.said.add((rule, None))
        stage = journal.book.stages.by_id[step.stage]
        key = _LIMITS[action, stage.repeats]
        words = message(key, stage=stage.name, section=section.name, most=max(most, 0))
        journal.report("over_limit", path, words, rule)
    return journal.waiver(rule) is not None
