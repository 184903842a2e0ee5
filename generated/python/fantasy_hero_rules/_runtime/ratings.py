"""Raising and lowering ratings, and adding to a section that is one number."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .grants import move, rating_change, rise
from .journal import MOST_PURCHASES, Journal, Test, TooLong
from .numbers import Number, show_number
from .parts import outside
from .prices import Bill, count_against_limit
from .rules import Buy, Rule, Section
from .support import losing
from .terms import Terms
from .things import Thing
from .verdict import Path


class RatingPurchase:
    def __init__(
        self,
        journal: Journal,
        section: Section[Rule],
        buy: Buy[Rule],
        entry: Thing,
        target: Number,
        path: Path,
    ) -> None:
        self.section, self.buy, self.entry, self.target, self.path = (
            section,
            buy,
            entry,
            target,
            path,
        )
        self.terms = journal.book.terms(section, entry)
        self.done = False
        self._legal: Number | None = None
        """How far it may rise, once its limits have been checked."""

    def tests(self, journal: Journal) -> list[Test]:
        current = journal.progress.rating(self.section, self.entry)
        return self._sale_tests(current) + self._own_tests(journal, current)

    def _sale_tests(self, current: Number) -> list[Test]:
        tests: list[Test] = [(c, (self.entry,)) for c in self.section.requires]
        args = (self.entry, current, current + self.terms.increment)
        return tests + [(c, args) for c in self.buy.requires]

    def _own_tests(self, journal: Journal, current: Number) -> list[Test]:
        terms = self.terms
        conditions = terms.requires_between(current, current + terms.increment)
        if current <= journal.progress.base(self.section, self.entry):
            conditions = [*terms.requires, *terms.checks, *conditions]
        return [(c, (self.entry,)) for c in conditions]

    @contextmanager
    def assumed(self, journal: Journal) -> Iterator[None]:
        ratings = journal.progress.view(self.section.id)
        current, ratings[self.entry] = ratings[self.entry], self.target
        yield
        ratings[self.entry] = current

    def advance(self, journal: Journal, forced: bool = False) -> bool:
        section, buy, entry, terms, path = self.section, self.buy, self.entry, self.terms, self.path
        first = current = journal.progress.rating(section, entry)
        if self._legal is None and self.target < current:
            self._lower(journal, current)
        if self.target <= current:
            self.done = True
            return True
        if self._legal is None:
            self._legal = self._check_limits(journal, current)
        conditional = (
            section.requires or buy.requires or terms.requires or terms.checks or terms.ranks
        )
        bill = Bill(journal, path)
        if not (conditional or buy.limit or terms.grants or journal.starting):
            current = self._rise_plainly(journal, bill, current, self._legal)
        while current + terms.increment <= self._legal:
            new = current + terms.increment
            if conditional and (tests := self.tests(journal)):
                if not forced and not journal.passes(tests):
                    break
                if forced or journal.needs_review(tests):
                    if journal.review(self._sale_tests(current), entry.name, path, every=False):
                        journal.review(self._own_tests(journal, current), entry.name, path)
                    else:
                        bill.excused = True
            if buy.limit and not count_against_limit(journal, buy.limit, "buy", section, path):
                bill.excused = True
            if buy.pay:
                bill.charge(section, buy, (entry, current, new))
            if section.tracked and not journal.starting:
                journal.progress.track(section, entry, terms.increment)
            rise(journal, section, terms, entry, new, path)
            current = new
        else:
            self.done = True
            if current < self.target:
                # Past a limit that has been reported: the figure stands, and is not priced.
                current = journal.progress.view(section.id)[entry] = self.target
                journal.step.unpriced = True
                journal.changed(path)
        if current != first and not journal.starting:
            bill.post(rating_change(entry, first, current))
        return current != first

    def _rise_plainly(self, journal: Journal, bill: Bill, current: Number, last: Number) -> Number:
        """Most ratings have a price and no other rule, and most of a replay is spent here."""
        section, buy, entry, path = self.section, self.buy, self.entry, self.path
        progress, increment = journal.progress, self.terms.increment
        ratings = progress.view(section.id)
        while (new := current + increment) <= last:
            if buy.pay:
                bill.charge(section, buy, (entry, current, new))
            if section.tracked:
                progress.track(section, entry, increment)
            current = ratings[entry] = new
            journal.count_purchase(path)
            if progress.bases:
                journal.changed(path)
        return current

    def _check_limits(self, journal: Journal, current: Number) -> Number:
        section, entry, target, path = self.section, self.entry, self.target, self.path
        legal = target
        if not journal.starting:
            legal = check_scale(journal, section, self.terms, entry, target, path)
        cap = journal.value(self.buy.max, path, target, entry)
        if legal == target and cap < target and not journal.unsure(self.buy.max):
            stage = journal.book.stages.by_id[journal.step.stage]
            message = (
                f"{stage.name} takes {entry.name} to {show_number(cap)} at most, "
                f"not {show_number(target)}"
            )
            if journal.report(
                "over_maximum", path, message, f"stages.{stage.id}.buy.{section.id}.max"
            ):
                legal = cap
        if legal == target and not self._on_increment(journal, current):
            legal = current
        if (min(legal, target) - current) / self.terms.increment > MOST_PURCHASES:
            raise TooLong(path)
        if legal < target and self.terms.grants:
            # Grants of a refused figure would only set off further errors.
            journal.doubt_grants(self.terms.grants)
            return current
        return min(legal, cap) if legal < target else legal

    def _on_increment(self, journal: Journal, current: Number) -> bool:
        increment = self.terms.increment
        if (self.target - current) % increment == 0 or journal.starting:
            return True
        message = (
            f"{self.entry.name} moves in steps of {show_number(increment)}, so it cannot go "
            f"from {show_number(current)} to {show_number(self.target)}"
        )
        journal.report("off_increment", self.path, message, f"sections.{self.section.id}.increment")
        return False

    def _lower(self, journal: Journal, current: Number) -> None:
        section, entry, target, path = self.section, self.entry, self.target, self.path
        if journal.starting:
            return
        stage = journal.book.stages.by_id[journal.step.stage]
        sell = stage.sell.get(section.id)
        if sell is None:
            message = (
                f"{entry.name} is already {show_number(current)}, and {stage.name} cannot lower it"
            )
            notes = ("a sheet gives the new rating, not the difference",)
            unsure = section.id in journal.progress.unread or journal.unsure(self.terms.base)
            if unsure or journal.report(
                "rating_lowered", path, message, f"stages.{stage.id}", notes
            ):
                return
        elif check_scale(
            journal, section, self.terms, entry, target, path, rising=False
        ) != target or not self._on_increment(journal, current):
            return
        bill = Bill(journal, path)
        first = current
        journal.progress.lowered |= {(section.id, entry)}
        with losing(journal, section, path):
            while current > target:
                new = max(current - self.terms.increment, target)
                journal.count_purchase(path)
                if sell is not None:
                    args = (entry, current, new)
                    journal.review(
                        [(c, args) for c in sell.requires], entry.name, path, every=False
                    )
                    count_against_limit(journal, sell.limit, "sell", section, path)
                    bill.refund(sell.refund, args)
                journal.progress.track(section, entry, new - current)
                move(journal, section, entry, new, path)
                current = new
        bill.post(rating_change(entry, first, target))


def check_scale(
    journal: Journal,
    section: Section[Rule],
    terms: Terms,
    entry: Thing,
    rating: Number,
    path: Path,
    rising: bool = True,
) -> Number:
    """Reports a rating past its absolute limit, and gives the nearest that is allowed."""
    if rising:
        rule, bound = terms.max, journal.value(terms.max, path, rating, entry)
        passed = outside(rating, None, bound)
    else:
        rule, bound = terms.min, journal.value(terms.min, path, 0, entry)
        passed = outside(rating, bound, None)
    if passed is None or journal.doubts(rule):
        return rating
    message = f"{entry.name} must be {passed[1]}, not {show_number(rating)}"
    code = "over_maximum" if rising else "under_minimum"
    if rising:
        journal.progress.reported[f"{section.id}.{entry}"] = 1
    if not journal.report(code, path, message, f"sections.{section.id}.{passed[0]}"):
        return rating
    journal.step.doubted.add(section.id)
    allowed: Number = bound
    return allowed


def add_number(
    journal: Journal, section: Section[Rule], buy: Buy[Rule], amount: Number, path: Path
) -> None:
    progress = journal.progress
    bill = Bill(journal, path)
    if section.scale:
        low = journal.value(section.scale.min, path, None, amount)
        # `start` holds the total of many steps, and the maximum is that of one.
        repeated = journal.starting and any(
            s.repeats and section.id in s.buy for s in journal.book.rules.stages
        )
        high = None if repeated else journal.value(section.scale.max, path, None, amount)
        if passed := outside(amount, low, high):
            message = f"{section.name} must be {passed[1]}, not {show_number(amount)}"
            if journal.report("out_of_range", path, message, f"sections.{section.id}.{passed[0]}"):
                bill.excused = True
                journal.step.doubted.add(section.id)
    if amount == 0:
        return
    tests: list[Test] = [(c, (amount,)) for c in (*section.requires, *buy.requires)]
    bill.excused = not journal.review(tests, section.name, path, every=False) or bill.excused
    if not journal.starting:
        bill.charge(section, buy, (amount,))
        bill.post(f"{section.name} {show_number(amount)}")
        progress.track(section, None, amount)
    vars(progress.character)[journal.book.slots[section.id]] += amount
    journal.changed(path)
