"""Adding to a section that is one number."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ...messages import message
from ..values.numbers import Number
from ..values.reader import out_of_range, outside
from ..values.rules import Buy, Rule, Section
from ..values.verdict import Path
from .journal import Journal
from .prices import Bill
from .step_record import Test


class AmountPurchase:
    has_grants = False

    def __init__(
        self, journal: Journal, section: Section[Rule], buy: Buy[Rule], amount: Number, path: Path
    ) -> None:
        self.section, self.buy, self.amount, self.path = section, buy, amount, path
        self._in_range = self._check_range(journal)
        self._left = amount
        self.done = False

    def _check_range(self, journal: Journal) -> bool:
        section, amount, path = self.section, self.amount, self.path
        if not section.scale:
            return True
        low = journal.value(section.scale.min, path, None, amount)
        # `start` holds the total of many steps, and the maximum is that of one.
        repeated = journal.starting and any(
            s.repeats and section.id in s.buy for s in journal.book.rules.stages
        )
        high = None if repeated else journal.value(section.scale.max, path, None, amount)
        if passed := outside(amount, low, high):
            words = out_of_range(section.name, amount, *passed)
            if journal.report("out_of_range", path, words, section.address / passed[0]):
                journal.step.doubted.add(section.id)
                return False
        return True

    def tests(self, journal: Journal) -> list[Test]:
        conditions = (*self.section.requires, *self.buy.requires) if self.amount else ()
        return [(condition, (self.amount,)) for condition in conditions]

    def is_ready(self, journal: Journal) -> bool:
        return journal.passes(self.tests(journal))

    def is_fragile(self, journal: Journal) -> bool:
        return any(condition.order_matters for condition, _ in self.tests(journal))

    @contextmanager
    def assumed(self, journal: Journal) -> Iterator[None]:
        journal.progress.add(self.section.id, self._left)
        yield
        journal.progress.add(self.section.id, -self._left)

    def advance(self, journal: Journal, forced: bool = False, share: int = 1) -> bool:
        section, path, tests = self.section, self.path, self.tests(journal)
        if not forced and not self.is_ready(journal):
            return False
        amount = min(self._left, -(min(self.amount, -self.amount) // share))
        self._left -= amount
        self.done = not self._left
        bill = Bill(journal, path)
        allowed = journal.review(tests, section.name, path, every=False)
        bill.excused = not (allowed and self._in_range)
        if amount and not journal.starting:
            bill.charge(section, self.buy, (amount,))
            bill.post(message("common.entry_with_figure", entry=section.name, figure=amount))
            journal.progress.track(section, None, amount)
        journal.progress.add(self.section.id, amount)
        journal.changed(path)
        return True
