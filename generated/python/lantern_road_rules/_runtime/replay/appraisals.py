"""What the replay would make of each of many picks in one place, before it is held.

Picks with no conditions of their own meet the same tests and prices. Where those give the same
results, one appraisal serves them all, and only its refusals are worded again.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..values.functions import RuleError
from ..values.rules import Rule
from ..values.terms import Terms
from ..values.things import Thing
from ..values.types import Pick
from ..values.verdict import Problem
from .journal import Journal
from .picks import PickPurchase
from .step_record import Test
from .vacancy import is_full


class Appraisal(NamedTuple):
    thing: Thing
    outcome: Hashable
    """All that the rest of the step can learn from it."""
    problems: Sequence[Problem]
    refused: Sequence[Test]


class Appraiser:
    """For the picks of one family, in the place of a purchase whose turn has come."""

    def __init__(self, journal: Journal, purchase: PickPurchase) -> None:
        self._own, self._progress = purchase, journal.progress.fork()
        self._before = Journal(self._progress).rewind(journal)
        self._aside = Journal(self._progress)
        self._rules: list[tuple[Rule, tuple[object, ...]]] | None = None
        """The shared tests and prices, with their arguments after the pick."""
        self._known: dict[Hashable, Appraisal] = {}
        """By the results of those."""

    def of(self, entry: Thing, terms: Terms) -> Appraisal | None:
        """None if there is no room for it."""
        book, section, answers = self._progress.book, self._own.section, self._own.thing.answers
        thing = book.make(Pick(entry.kind, entry.id, answers)) if answers else entry
        if is_full(self._progress, section, terms, thing):
            return None
        if terms.own_conditions:
            return self._afresh(thing)
        results = self._results(thing)
        if known := self._known.get(results):
            return self._restated(known, thing)
        appraisal = self._afresh(thing)
        if results is not None and len(appraisal.refused) in (0, len(appraisal.problems)):
            self._known[results] = appraisal
        return appraisal

    def _purchase(self, thing: Thing) -> PickPurchase:
        own = self._own
        return PickPurchase(self._aside, own.section, own.buy, thing, own.path, own.flawed)

    def _afresh(self, thing: Thing) -> Appraisal:
        journal, purchase = self._aside.rewind(self._before), self._purchase(thing)
        forced = not purchase.is_ready(journal)
        bill = purchase.appraise(journal, forced)
        for budget, cost in bill.costs.items():
            self._progress.accounts[budget].spent -= cost
        refused = [test for _, test in journal.step.refused]
        faulty = journal.is_faulty(purchase.path)
        outcome = forced, bool(refused), faulty, bill.excused, *bill.costs.items()
        return Appraisal(thing, outcome, journal.problems.copy(), refused)

    def _results(self, thing: Thing) -> Hashable:
        """None where they would not settle the appraisal."""
        section, buy, character = self._own.section, self._own.buy, self._progress.character
        if self._rules is None:
            tests = self._purchase(thing).tests(self._aside)
            if section.adjustments or buy.use_first or self._aside.needs_review(tests):
                return None
            old = (self._progress.book.blank(section.type),)
            self._rules = [(condition.holds, args[1:]) for condition, args in tests]
            self._rules += [(price, old) for price in buy.pay.values()]
        results = [thing.quantity]
        try:
            for rule, rest in self._rules:
                results.append(rule.run(character, thing, *rest))
        except RuleError:
            return None
        return tuple(results)

    def _restated(self, known: Appraisal, thing: Thing) -> Appraisal:
        if not known.refused:
            return Appraisal(thing, known.outcome, known.problems, ())
        journal = self._aside.rewind(self._before)
        refused = [(condition, (thing, *args[1:])) for condition, args in known.refused]
        for condition, args in refused:
            journal.refuse(condition, args, thing.name, self._own.path)
        return Appraisal(thing, known.outcome, journal.problems.copy(), refused)
