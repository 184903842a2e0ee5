"""Buying picks."""

from __future__ import annotations

from contextlib import AbstractContextManager, ExitStack

from ...messages import message
from ..values.functions import RuleError
from ..values.rules import Buy, Rule, Section
from ..values.things import Thing, fits
from ..values.verdict import Path
from .binding import check_records, unrecorded, with_records, with_references
from .drops import give_up
from .gauges import measure_pick
from .grants import take
from .journal import Journal
from .parts import part_breaches, part_keys, part_tests
from .prices import Bill, count_against_limit
from .progress import Holding
from .step_record import Test
from .support import losing
from .vacancy import describe, misplaced_choices, room_for


class PickPurchase:
    def __init__(
        self,
        journal: Journal,
        section: Section[Rule],
        buy: Buy[Rule],
        thing: Thing,
        path: Path,
        flawed: bool = False,
        written: object = None,
    ) -> None:
        self.section, self.buy, self.thing, self.path = section, buy, thing, path
        self.terms = journal.book.terms(section, thing)
        self.flawed = flawed
        """A fault in its choices has been reported, so checks on them would only echo it."""
        self._written = written
        self.done = False
        self.has_grants = bool(self.terms.grants)
        self._tests: list[Test] | None = None
        self._stated = thing
        self._replaces = (
            (*self.terms.replaces, buy.replaces) if buy.replaces else self.terms.replaces
        )
        self._binds = bool(section.source or section.records or self.terms.references)

    def _bind(self, journal: Journal) -> None:
        """What it refers to and what it records are as the character now stands."""
        section = self.section
        self.thing = with_references(journal, section, self.terms, self._stated)
        if section.records:
            old = self._portions(journal, self._replaced(journal))[0][0]
            self.thing = with_records(journal, section, self.thing, old, self.path)
        self._tests = None

    def _replaced(self, journal: Journal) -> Holding | None:
        rules = self._replaces
        if journal.starting or not rules:
            return None
        for holding in journal.progress.held[self.section.id]:
            if any(
                journal.value(rule, self.path, False, self.thing, holding.thing) for rule in rules
            ):
                return holding
        return None

    def _sale_tests(self, portions: list[tuple[Thing, int]]) -> list[Test]:
        tests: list[Test] = [(c, (self.thing,)) for c in self.section.requires]
        if self.buy.requires:
            tests += [(c, (self.thing, old)) for old, _ in portions for c in self.buy.requires]
        return self._answered(tests) if self.flawed else tests

    def _answered(self, tests: list[Test]) -> list[Test]:
        """A rule that reads a missing answer could only echo that fault."""
        missing = set(self.terms.required_choices) - self.thing.stated
        return [test for test in tests if missing.isdisjoint(test[0].answers)]

    def _own_tests(self, journal: Journal, checked: bool) -> list[Test]:
        nested = checked and journal.book.nested[self.thing.kind]
        if not (self.terms.conditional or nested) or (self.flawed and self.thing.custom):
            return []
        conditions = [*self.terms.requires, *(self.terms.checks if checked else ())]
        if self.terms.ranks:
            taken = journal.progress.lines(self.section, self.thing)
            conditions += self.terms.requires_between(taken, taken + 1)
        tests: list[Test] = [(c, (self.thing,)) for c in conditions]
        if nested:
            tests += part_tests(journal.book, self.thing)
        return self._answered(tests) if self.flawed else tests

    def _portions(self, journal: Journal, replaced: Holding | None) -> list[tuple[Thing, int]]:
        """Each `old`, with how many are bought in its place. The exchange is one for one."""
        blank, count = journal.book.blank(self.section.type), self.thing.quantity
        if replaced is None:
            return [(blank, count)]
        rest = count - replaced.thing.quantity
        return (
            [(replaced.thing, count - rest), (blank, rest)]
            if rest > 0
            else [(replaced.thing, count)]
        )

    def tests(self, journal: Journal) -> list[Test]:
        if self._binds:
            self._bind(journal)
        if self._tests is None or self.terms.ranks or self._replaces:
            self._tests = self._own_tests(journal, not self.flawed)
            if self.section.requires or self.buy.requires:
                self._tests[:0] = self._sale_tests(self._portions(journal, self._replaced(journal)))
        return self._tests

    def assumed(self, journal: Journal) -> AbstractContextManager[None]:
        return journal.progress.assuming(self.section, self.thing)

    def is_ready(self, journal: Journal) -> bool:
        if journal.starting and self._granted_twin(journal):
            return True
        tests = self.tests(journal)
        if tests and not journal.passes(tests) and not self._replaced_before(journal):
            return False
        if not self.terms.ranked_choices:
            return True
        rank = journal.progress.lines(self.section, self.thing) + 1
        return not misplaced_choices(self.terms, self.thing, rank)

    def is_fragile(self, journal: Journal) -> bool:
        tests = self.tests(journal)
        ranked = any(rank.requires for rank in self.terms.ranks)
        shut_out = self.terms.order_matters(self.section) or any(c.order_matters for c, _ in tests)
        return ranked or shut_out

    def advance(self, journal: Journal, forced: bool = False, share: int = 1) -> bool:
        if journal.watch:
            journal.watch(self)
        if not forced and not self.is_ready(journal):
            return False
        if self._binds:
            self.tests(journal)
        section, thing, path, progress = self.section, self.thing, self.path, journal.progress
        self.done = True
        if journal.starting and (twin := self._granted_twin(journal)):
            journal.step.listed.add(twin.key)
            listed = twin._replace(thing=thing.but(granted=True, mark_=twin.thing.mark_), path=path)
            progress.update(section, twin.key, listed)
            return True
        if journal.limits is not None:
            measure_pick(journal, section, thing, path)
        replaced = None
        if self._replaces:
            journal.count_search(len(progress.held[section.id]))
            replaced = self._replaced(journal)
        if not room_for(journal, section, self.terms, thing, path, replaced):
            return True
        bill = self.appraise(journal, forced, replaced)
        if not journal.starting:
            item = describe(thing)
            if replaced:
                item = message("verdict.replacement", pick=item, old=describe(replaced.thing))
            bill.post(item)
            progress.track(section, thing)
        if replaced:
            source = self._source_of_discount(journal, replaced)
            with losing(journal, section, path):
                journal.step.buying_off = True
                give_up(journal, section, replaced, thing.quantity, path)
                journal.step.buying_off = False
                gone = replaced.thing == thing and not progress.holding(section, replaced.key)
                self._take(journal, bill, source, replaced.thing.mark_ if gone else "")
        else:
            self._take(journal, bill)
        return True

    def appraise(self, journal: Journal, forced: bool, replaced: Holding | None = None) -> Bill:
        """Reports what stands against it, and charges its price."""
        section, thing, path = self.section, self.thing, self.path
        portions = self._portions(journal, replaced)
        review = forced or journal.needs_review(self._tests or [])
        bill = Bill(journal, path)
        if review and not journal.review(self._sale_tests(portions), thing.name, path, every=False):
            bill.excused = True
        else:
            checked = not self.flawed and self._parts_fit(journal)
            answered = not review or self._review_own(journal, checked)
            within = count_against_limit(journal, self.buy.limit, "buy", section, path)
            bill.excused = not (within and answered)
        if section.records:
            check_records(journal, section, self._stated, thing, path)
        if bill.excused and section.limit:
            journal.progress.faults.forgive(section.address / "limit", 1)
        bill.excused = bill.excused or (self.flawed and not journal.quoting)
        for old, count in () if journal.starting else portions:
            bill.charge(section, self.buy, (thing, old), count)
        return bill

    def _source_of_discount(self, journal: Journal, replaced: Holding) -> str:
        """The source that granted what is traded in, if the price is the lower for that."""
        source = replaced.source or replaced.traded_for
        olds = (replaced.thing, journal.book.blank(self.section.type)) if source else ()
        prices = [
            sum(
                journal.value(rule, self.path, 0, self.thing, old) for rule in self.buy.pay.values()
            )
            for old in olds
        ]
        return source if source and prices[0] < prices[1] else ""

    def _review_own(self, journal: Journal, checked: bool) -> bool:
        """False if an answer is refused, which may be all that is wrong with the price."""
        answered = True
        for condition, args in self._own_tests(journal, checked):
            path = self._path_of(journal, args[0])
            if not journal.review([(condition, args)], self.thing.name, path):
                answered = answered and condition.code != "invalid_choice"
        return answered

    def _path_of(self, journal: Journal, part: Thing) -> Path:
        return (*self.path, *part_keys(journal.book, self.thing, part, self._written))

    def _replaced_before(self, journal: Journal) -> bool:
        """In `start`, what a pick required may be gone because the pick replaced it."""
        if not journal.starting:
            return False
        buys = (stage.buy.get(self.section.id) for stage in journal.book.rules.stages)
        rules = [*self.terms.replaces, *(buy.replaces for buy in buys if buy and buy.replaces)]
        if not rules:
            return False
        with ExitStack() as stack:
            for old in journal.book.things(self.section.type.kinds):
                if any(journal.value(rule, self.path, False, self.thing, old) for rule in rules):
                    stack.enter_context(journal.progress.assuming(self.section, old))
            return journal.passes(self.tests(journal))

    def _take(self, journal: Journal, bill: Bill, traded_for: str = "", mark: str = "") -> None:
        paid = None if journal.starting else tuple(bill.costs.items())
        holding = Holding(
            journal.progress.new_key(), self.thing, self.path, paid=paid, traded_for=traded_for
        )
        take(journal, self.section, self.terms, holding, mark=mark)

    def _parts_fit(self, journal: Journal) -> bool:
        if not journal.book.nested[self.thing.kind]:
            return True
        try:
            breaches = part_breaches(journal.book, journal.progress.character, self.thing)
        except RuleError as error:
            journal.broken(error, self.path)
            return False
        standing = [
            journal.report(b.code, self._path_of(journal, part), b.words, b.rule)
            for part, b in breaches
        ]
        return not any(standing)

    def _granted_twin(self, journal: Journal) -> Holding | None:
        """In `start`, a listed pick may be the very one that another has already granted."""
        progress, id = journal.progress, self.section.id
        for holding in progress.held[id] if self.thing in progress.character.owned[id] else ():
            unlisted = holding.source and holding.key not in journal.step.listed
            if unlisted and fits(unrecorded(self.section, holding.thing), self.thing):
                return holding
        return None
