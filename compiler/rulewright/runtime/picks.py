"""Buying and dropping picks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from .functions import RuleError
from .grants import describe, earlier_picks, fits, release, room_for, take
from .journal import Journal, Test
from .numbers import simplest
from .parts import part_breaches, part_tests
from .prices import Bill, count_against_limit
from .progress import Holding
from .rules import Buy, Rule, Section, Sell
from .support import losing
from .things import Thing
from .verdict import Path


class PickPurchase:
    def __init__(
        self,
        journal: Journal,
        section: Section[Rule],
        buy: Buy[Rule],
        thing: Thing,
        path: Path,
        flawed: bool = False,
    ) -> None:
        self.section, self.buy, self.thing, self.path = section, buy, thing, path
        self.terms = journal.book.terms(section, thing)
        self.flawed = flawed
        """A fault in its choices has been reported, so checks on them would only echo it."""
        self.done = False

    def _replaced(self, journal: Journal) -> Holding | None:
        rules = (
            (*self.terms.replaces, self.buy.replaces) if self.buy.replaces else self.terms.replaces
        )
        for holding in (
            journal.progress.held[self.section.id] if rules and not journal.starting else ()
        ):
            if any(
                journal.value(rule, self.path, False, self.thing, holding.thing) for rule in rules
            ):
                return holding
        return None

    def _sale_tests(self, old: Thing) -> list[Test]:
        tests: list[Test] = [(c, (self.thing,)) for c in self.section.requires]
        return tests + [(c, (self.thing, old)) for c in self.buy.requires]

    def _own_tests(self, journal: Journal, checked: bool) -> list[Test]:
        conditions = [*self.terms.requires, *(self.terms.checks if checked else ())]
        if self.terms.ranks:
            taken = len(earlier_picks(journal.progress, self.section, self.thing))
            conditions += self.terms.requires_between(taken, taken + 1)
        tests: list[Test] = [(c, (self.thing,)) for c in conditions]
        if checked and journal.book.nested[self.thing.kind]:
            tests += part_tests(journal.book, self.thing)
        return tests

    def _old(self, journal: Journal, replaced: Holding | None) -> Thing:
        return replaced.thing if replaced else journal.book.blank(self.section.type)

    def tests(self, journal: Journal) -> list[Test]:
        old = self._old(journal, self._replaced(journal))
        return self._sale_tests(old) + self._own_tests(journal, not self.flawed)

    @contextmanager
    def assumed(self, journal: Journal) -> Iterator[None]:
        progress = journal.progress
        key = progress.new_key()
        progress.hold(self.section, Holding(key, self.thing, self.path))
        yield
        progress.unhold(self.section)

    def advance(self, journal: Journal, forced: bool = False) -> bool:
        section, thing, path, progress = self.section, self.thing, self.path, journal.progress
        if journal.starting and self._claim_granted(journal):
            return True
        tests = self.tests(journal)
        if tests and not forced and not journal.passes(tests):
            return False
        self.done = True
        replaced = self._replaced(journal)
        if not room_for(journal, section, self.terms, thing, path, replaced):
            return True
        old = self._old(journal, replaced)
        review = forced or journal.needs_review(tests)
        bill = Bill(journal, path)
        if review and not journal.review(self._sale_tests(old), thing.name, path, every=False):
            bill.excused = True
        else:
            checked = not self.flawed and self._parts_fit(journal)
            if review:
                journal.review(self._own_tests(journal, checked), thing.name, path)
            bill.excused = not count_against_limit(journal, self.buy.limit, "buy", section, path)
        if bill.excused and section.limit:
            rule = f"sections.{section.id}.limit"
            progress.reported[rule] = progress.reported.get(rule, 0) + 1
        bill.excused = bill.excused or self.flawed
        if not journal.starting:
            bill.charge(section, self.buy, (thing, old), thing.quantity)
            bill.post(describe(thing) + (f", in place of {describe(old)}" if replaced else ""))
            progress.track(section, thing)
        if replaced:
            with losing(journal, path):
                release(journal, section, replaced, path)
                self._take(journal, bill)
        else:
            self._take(journal, bill)
        return True

    def _take(self, journal: Journal, bill: Bill) -> None:
        paid = tuple(bill.costs.items())
        holding = Holding(journal.progress.new_key(), self.thing, self.path, paid=paid)
        take(journal, self.section, self.terms, holding)

    def _parts_fit(self, journal: Journal) -> bool:
        if not journal.book.nested[self.thing.kind]:
            return True
        try:
            breaches = part_breaches(journal.book, journal.progress.character, self.thing)
        except RuleError as error:
            journal.broken(error, self.path)
            return False
        standing = [journal.report(b.code, self.path, b.message, b.rule) for b in breaches]
        return not any(standing)

    def _claim_granted(self, journal: Journal) -> bool:
        """In `start`, a listed pick may be the very one that another has already granted."""
        for holding in journal.progress.held[self.section.id]:
            unlisted = holding.source and holding.key not in journal.step.listed
            if unlisted and fits(holding.thing, self.thing):
                journal.step.listed.add(holding.key)
                listed = holding._replace(thing=self.thing.but(granted=True), path=self.path)
                journal.progress.update(self.section, holding.key, listed)
                self.done = True
                break
        return self.done


def drop(
    journal: Journal, section: Section[Rule], sell: Sell[Rule], wanted: Thing, path: Path
) -> None:
    """Drops the latest picks that fit: one, or in a section with quantities as many as it says."""
    progress = journal.progress
    fitting = [holding for holding in progress.held[section.id] if fits(wanted, holding.thing)]
    bought = [holding for holding in fitting if not holding.source]
    owned = sum(holding.thing.quantity for holding in bought)
    left = wanted.quantity
    if owned < left:
        message = f"{describe(wanted)} is not owned, so it cannot be dropped"
        if owned:
            message = f"only {owned} of {wanted.name} can be dropped, not {left}"
        elif fitting:
            message = (
                f"{wanted.name} was granted by {fitting[0].granted_by}, and goes only with that"
            )
        journal.report("not_owned", path, message)
        return
    count_against_limit(journal, sell.limit, "sell", section, path)
    with losing(journal, path):
        while left:
            holding = bought.pop()
            thing = holding.thing
            count = min(left, thing.quantity)
            left -= count
            journal.review([(c, (thing,)) for c in sell.requires], thing.name, path, every=False)
            share = Fraction(count, thing.quantity)
            bill = Bill(journal, path)
            bill.refund(sell.refund, (thing,), count)
            for budget, paid in holding.paid if sell.refund_paid else ():
                if not progress.accounts[budget].closed:
                    bill.spend(budget, -simplest(paid * share))
            bill.post(f"Drop {describe(thing.but(quantity=count))}")
            if share == 1:
                release(journal, section, holding, path)
                continue
            rest = thing.quantity - count
            kept = thing.but(quantity=rest, answers={**thing.answers, "quantity": rest})
            paid_for_rest = tuple((b, simplest(paid * (1 - share))) for b, paid in holding.paid)
            progress.update(section, holding.key, holding._replace(thing=kept, paid=paid_for_rest))
            journal.changed(path)
