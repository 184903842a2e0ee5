"""Raising and lowering ratings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from ...messages import message
from ..values.numbers import Number
from ..values.reader import out_of_range
from ..values.rules import Buy, Rule, Section
from ..values.terms import Terms
from ..values.things import Thing
from ..values.verdict import Path
from .faults import breach
from .grants import lowest, move, rating_change, rise
from .journal import MOST_PURCHASES, Journal, TooLong
from .prices import Bill, count_against_limit
from .progress import Increment, Payment
from .step_record import Test
from .support import losing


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
        self.section, self.buy, self.entry = section, buy, entry
        self.target, self.path = target, path
        self.terms = journal.book.terms(section, entry)
        self.done = False
        self.has_grants = bool(self.terms.grants)
        self._legal: Number | None = None
        """How far it may rise. None until it has begun."""
        self._checked = False
        self.patient = False
        """It rises as far as its limits allow, and waits for other purchases to lift them."""
        self.grantable: float = 0
        """In `start`: how much of it grants may have given, which needs no prerequisites."""

    def tests(self, journal: Journal) -> list[Test]:
        current = journal.progress.rating(self.section, self.entry)
        if (
            journal.starting
            and current - journal.progress.base(self.section, self.entry) < self.grantable
        ):
            return []
        return self._sale_tests(current) + self._own_tests(journal, current)

    def is_ready(self, journal: Journal) -> bool:
        reached = journal.progress.rating(self.section, self.entry) >= self.target
        return reached or journal.passes(self.tests(journal))

    def is_fragile(self, journal: Journal) -> bool:
        return self.terms.order_matters(self.section)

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

    def advance(self, journal: Journal, forced: bool = False, share: int = 1) -> bool:
        section, buy, entry, terms, path = self.section, self.buy, self.entry, self.terms, self.path
        progress = journal.progress
        before = current = progress.rating(section, entry)
        if journal.starting:  # a base gives its points without a purchase
            current = max(current, min(journal.progress.base(section, entry), self.target))
            journal.progress.view(section.id)[entry] = current
        first = current
        if self._legal is None and self.target < current:
            self._lower(journal, current)
        if self.target <= current:
            self.done = True
            return True
        if self._legal is None or not self._checked:
            self._legal = self._room(journal, current) if self.patient else self.target
            if self._legal >= self.target:
                self._legal, self._checked = self._check_limits(journal, current), True
        conditional = (
            section.requires or buy.requires or terms.requires or terms.checks or terms.ranks
        )
        bill = Bill(journal, path)
        bill.excused = section.id in journal.progress.faults.unmade  # it may have started higher
        traded = section.id in journal.book.refunded and not journal.starting
        repaid = section.id in journal.book.repaid
        if not (conditional or buy.limit or terms.grants or journal.starting or traded or repaid):
            current = self._rise_plainly(journal, bill, current, self._legal)
        while current < self._legal:
            if share > 1 and (current - first) * share >= max(self.target, -self.target, 1):
                break
            new = min(current + terms.increment, self._legal)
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
            args = self._trade(journal, buy.pay, current, new) if traded else (entry, current, new)
            so_far = bill.costs.copy() if repaid else {}
            if buy.pay:
                bill.charge(section, buy, args)
            if repaid:
                costs = tuple((id, cost - so_far.get(id, 0)) for id, cost in bill.costs.items())
                payments, rating = journal.progress.payments, (section.id, entry)
                payments[rating] = Payment(
                    None if journal.starting else costs, payments.get(rating)
                )
            if section.tracked and not journal.starting:
                journal.progress.track(section, entry, new - current)
            rise(journal, section, terms, entry, new, path)
            current = progress.view(section.id)[entry]
        else:
            self.done = self._checked or current >= self.target
            if self.done and current < self.target:
                # Past a limit that has been reported: the figure stands, and is not priced.
                current = journal.progress.view(section.id)[entry] = self.target
                journal.step.unpriced = True
                journal.changed(path)
        if current != first and not journal.starting:
            bill.post(rating_change(section, entry, first, current))
        return current != before

    def _trade(
        self, journal: Journal, prices: Mapping[str, Rule], current: Number, new: Number
    ) -> tuple[Thing, Number, Number]:
        """The arguments that price one increment.

        Grants and bases shift a rating, so it could be bought low and sold high. An increment that
        undoes an earlier one is therefore priced at no better a level than that one.
        """
        trades, rating = journal.progress.trades, (self.section.id, self.entry)
        top, mark = trades.get(rating), "bought" if new > current else "sold"
        args = (self.entry, current, new)
        if top and top.mark != mark:
            trades[rating], low, high = top.below, top.low, top.high
        else:
            shift = self._borrowed(journal, new) if new < current else 0
            low, high = min(current, new) - shift, max(current, new) - shift
            trades[rating] = Increment(low, high, mark, top)

        def price(args: tuple[Thing, Number, Number]) -> Number:
            return sum(journal.value(rule, self.path, 0, *args) for rule in prices.values())

        if new > current:
            return max(args, (self.entry, low, high), key=price)
        return min(args, (self.entry, high, low), key=price)

    def _paid(self, journal: Journal, current: Number, new: Number) -> Iterable[tuple[str, Number]]:
        """Undoes the latest increment that was bought. One from `start` has this stage's price."""
        progress, section, entry = journal.progress, self.section, self.entry
        top = progress.payments.get((section.id, entry))
        if top is None:
            return ()
        progress.payments[section.id, entry] = top.below
        if top.costs is not None:
            return top.costs
        history = progress.histories.get((section.id, entry))
        if new < progress.base(section, entry) + (history.total if history else 0):
            return ()
        trial = journal.trial()
        trial.progress.view(section.id)[entry] = new
        bill = Bill(trial, self.path)
        bill.charge(section, self.buy, (entry, new, current))
        return bill.costs.items()

    def _borrowed(self, journal: Journal, new: Number) -> Number:
        """How far grants that can be given up have lifted a point that was never bought."""
        history = journal.progress.histories.get((self.section.id, self.entry))
        lift = sum(effect.gave for effect in history.effects if effect.loose) if history else 0
        return lift if 0 < lift <= new - lowest(journal, self.section, self.entry) else 0

    def _rise_plainly(self, journal: Journal, bill: Bill, current: Number, last: Number) -> Number:
        """Most ratings have a price and no other rule, and most of a replay is spent here."""
        section, buy, entry, path = self.section, self.buy, self.entry, self.path
        progress, increment = journal.progress, self.terms.increment
        ratings = progress.view(section.id)
        count = (last - current) // increment if last > current else 0
        journal.count_purchase(path, count)
        if count > 1 and not progress.bases and bill.is_flat(section, buy):
            increment, last = increment * count, current + increment * count
        else:
            count = 1
        while (new := current + increment) <= last:
            if buy.pay:
                bill.charge(section, buy, (entry, current, new), count)
            if section.tracked:
                progress.track(section, entry, increment)
            current = ratings[entry] = new
            if progress.bases:
                journal.changed(path)
        return current

    def _room(self, journal: Journal, current: Number) -> Number:
        """The highest figure that its limits allow as things stand."""
        rules, increment = (self.terms.max, self.buy.max), self.terms.increment
        most: Number = min(journal.value(x, self.path, self.target, self.entry) for x in rules)
        return most if most >= self.target else most - (most - current) % increment

    def _check_limits(self, journal: Journal, current: Number) -> Number:
        section, entry, target, path = self.section, self.entry, self.target, self.path
        legal = target
        if self.terms.max and not journal.starting:
            legal = check_scale(journal, section, self.terms, entry, target, path)
        cap = journal.value(self.buy.max, path, target, entry) if self.buy.max else target
        if legal == target and cap < target and not journal.unsure(self.buy.max):
            stage = journal.book.stages.by_id[journal.step.stage]
            words = message(
                "verdict.over_stage_maximum",
                stage=stage.name,
                name=entry.name,
                bound=section.label(cap),
                figure=section.label(target),
            )
            if journal.report(
                "over_maximum", path, words, stage.address / "buy" / section.id / "max"
            ):
                legal = cap
        uneven = legal == target and (target - current) % self.terms.increment
        if uneven and not self._on_increment(journal, current):
            legal = current
        room = MOST_PURCHASES - journal.purchases
        if legal - current > room * self.terms.increment:
            raise TooLong(path)
        if legal < target and self.terms.grants:
            # Grants of a refused figure would only set off further errors.
            journal.doubt_grants(self.terms.grants, entry)
            return current
        return min(legal, cap) if legal < target else legal

    def _on_increment(self, journal: Journal, current: Number) -> bool:
        increment = self.terms.increment
        if (self.target - current) % increment == 0 or journal.starting:
            return True
        words = message(
            "verdict.off_increment",
            name=self.entry.name,
            increment=increment,
            current=self.section.label(current),
            figure=self.section.label(self.target),
        )
        rule = self.section.address / "increment"
        return not journal.report("off_increment", self.path, words, rule)

    def _lower(self, journal: Journal, current: Number) -> None:
        section, entry, target, path = self.section, self.entry, self.target, self.path
        if journal.starting:
            return
        stage = journal.book.stages.by_id[journal.step.stage]
        sell = stage.sell.get(section.id)
        if sell is None:
            words = message(
                "verdict.rating_lowered",
                name=entry.name,
                current=section.label(current),
                stage=stage.name,
            )
            notes = (message("verdict.not_the_difference"),)
            unsure = section.id in journal.progress.faults.unread or journal.unsure(self.terms.base)
            rule, case = stage.address, f"sell.{section.id}"
            faults, key = journal.progress.faults, f"{section.id} {entry} lowered"
            if unsure or target >= faults.reported.get(key, current):
                return
            if journal.report("rating_lowered", path, words, rule, notes, case=case):
                faults.reported[key] = target  # later steps may build on the figure as written
                return
        if check_scale(
            journal, section, self.terms, entry, target, path, rising=False
        ) != target or not self._on_increment(journal, current):
            return
        bill = Bill(journal, path)
        first = current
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
                if section.id in journal.book.refunded:
                    refund = sell.refund if sell else {}
                    bill.refund(refund, self._trade(journal, refund, current, new))
                if section.id in journal.book.repaid:
                    costs = self._paid(journal, current, new)
                    bill.repay(costs if sell and sell.refund_paid else ())
                journal.progress.track(section, entry, new - current)
                move(journal, section, entry, new, path)
                current = min(new, journal.progress.rating(section, entry))
        bill.post(rating_change(section, entry, first, target))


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
        passed = None if rating <= bound else ("max", bound)
    else:
        rule, bound = terms.min, journal.value(terms.min, path, 0, entry)
        passed = None if rating >= bound else ("min", bound)
    if passed is None or journal.doubts(rule):
        return rating
    words = out_of_range(entry.name, section.label(rating), passed[0], section.label(passed[1]))
    code = "over_maximum" if rising else "under_minimum"
    stands = journal.report(code, path, words, section.address / passed[0])
    journal.progress.faults.note_breach(
        *breach(section.id, entry, passed[0], rating, bound), stands
    )
    if not stands:
        return rating
    journal.step.doubted.add(section.id)
    allowed: Number = bound
    return allowed
