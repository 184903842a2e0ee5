"""The record of one replay: its problems and its ledger, and the rules that it has judged."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from copy import copy
from functools import lru_cache, partial
from typing import Any

from ...messages import Words, message, word
from ..values.address import Address
from ..values.functions import RuleError
from ..values.numbers import LARGEST, Number
from ..values.reader import Fault
from ..values.rules import Condition, Grant, Rule, Section, Severity
from ..values.things import Thing
from ..values.verdict import Limit, Line, Path, Problem
from .progress import Progress
from .refusals import failure, trail
from .step_record import Step, Test, Waiver

MOST_PURCHASES = 100_000

Found = dict[str, tuple[object, Path]]
"""What a sheet writes under each key, and where."""


class TooLong(Exception):
    def __init__(self, path: Path) -> None:
        self.path = path


@lru_cache(maxsize=64)
def _prefixes(path: Path) -> frozenset[Path]:
    return frozenset(path[:length] for length in range(len(path) + 1))


def _add(problems: list[Problem], faulty: set[Path], problem: Problem) -> None:
    problems.append(problem)
    if problem.severity == "error":
        faulty.update(_prefixes(problem.keys))


def _misread(problems: list[Problem], faulty: set[Path], fault: Fault) -> None:
    problem = Problem(fault.severity, fault.code, fault.path, fault.words, advice=fault.advice)
    _add(problems, faulty, problem)


class Journal:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.book = progress.book
        self.problems: list[Problem] = []
        self.ledger: list[Line] = []
        self.step = Step()
        self.starting = False
        """In `start`, nothing is priced or granted again."""
        self.quoting = False
        """For an offer: a pick whose choices are still open is charged like any other."""
        self.header: Found = {}
        """What the sheet says beside its stages."""
        self.state: tuple[object, Path] | None = None
        """The sheet's play state, which is read after its history."""
        self.scouting = False
        """A trial that only notes what grants ask."""
        self.limits: list[Limit] | None = None
        """If it is a list, each limit is measured into it when it is judged."""
        self.watch: Callable[[Any], None] | None = None
        """Is shown each pick whose turn has come."""
        self.granting: list[str] = []
        """The sources that are in the middle of their grants."""
        self.purchases = 0
        self._broken_rules: set[str] = set()
        self._said: set[tuple[str, object]] = set()
        self._faulty: set[Path] = set()
        """Each path with an error at it or inside it."""
        # No bound method, so that a journal is freed without the garbage collector.
        self.misread = partial(_misread, self.problems, self._faulty)
        self.reader = self.book.reader(self.book, self.misread)

    def trial(self) -> Journal:
        """A copy to try things on, in the middle of a step. It keeps no record so far."""
        trial = Journal(self.progress.fork())
        trial.starting, trial.quoting, trial.purchases = self.starting, self.quoting, self.purchases
        waivers = {rule: list(map(copy, its)) for rule, its in self.step.waivers.items()}
        trial.step = Step(self.step.stage, self.step.path, waivers=waivers)
        step, trial.scouting = self.step, self.scouting
        trial.step.listed, trial.step.paths = step.listed.copy(), step.paths
        trial.step.questions, trial.step.answers = step.questions.copy(), step.answers.copy()
        trial.step.answering = step.answering
        return trial

    def rewind(self, to: Journal) -> Journal:
        """Forgets what it has found, and takes up the step where that journal has it.

        That is enough for appraising one purchase in a step without waivers.
        """
        own, step = self.step, to.step
        own.stage, own.path, own.priced_as = step.stage, step.path, step.priced_as
        own.counts, own.said, own.doubted = step.counts.copy(), step.said.copy(), {*step.doubted}
        self.quoting, self._said, own.refused = to.quoting, to._said.copy(), []
        for found in (self.problems, self._faulty, self._broken_rules):
            found.clear()
        return self

    def count_purchase(self, path: Path, count: int = 1) -> None:
        self.purchases += count
        if self.purchases > MOST_PURCHASES:
            raise TooLong(path)

    def count_search(self, held: int) -> None:
        """Looking through what is held counts too, so that no sheet takes for ever."""
        self.count_purchase(self.step.path, held // 50)

    def waiver(self, rule: str, case: str = "") -> Waiver | None:
        if waivers := self.step.waivers:
            for name in (rule, rule.removeprefix("checks.")):
                for waiver in waivers.get(name, ()):
                    if waiver.case in ("", case):
                        return waiver
        return None

    def report(
        self,
        code: str,
        path: Path,
        words: Words,
        rule: str | None = None,
        details: tuple[Words, ...] = (),
        severity: Severity = "error",
        case: str = "",
        advice: Words = "",
    ) -> bool:
        """False if the GM waived the rule."""
        waiver = self.waiver(rule, case) if rule else None
        if waiver:
            waiver.used, waiver.case = True, case
            words, details = message("verdict.waived", reason=waiver.reason), (words,)
            code, severity, advice = "waived", "notice", ""
        problem = Problem(severity, code, path, words, rule, details, advice=advice)
        _add(self.problems, self._faulty, problem)
        return waiver is None

    def is_faulty(self, path: Path) -> bool:
        return path in self._faulty

    def broken(self, error: RuleError, path: Path) -> None:
        """A formula with no value is news only where the sheet is otherwise in order."""
        explained = self.progress.faults.unread or self.step.doubted or self.is_faulty(path)
        if not explained and error.rule not in self._broken_rules:
            self.report("rule_error", path, message("verdict.rule_error", cause=error.words))
            self._broken_rules.add(error.rule)

    def value(self, rule: Rule | None, path: Path, otherwise: Any, *args: object) -> Any:
        if rule is None:
            return otherwise
        try:
            return rule.run(self.progress.character, *args)
        except RuleError as error:
            self.broken(error, path)
            return otherwise

    def changed(self, path: Path) -> None:
        if self.progress.bases:
            try:
                self.progress.move_bases()
            except RuleError as error:
                self.broken(error, path)

    def unsure(self, rule: Rule | None) -> bool:
        unread = self.progress.faults.unread
        return bool(unread and rule and not unread.isdisjoint(rule.reads))

    def doubts(self, rule: Rule | None) -> bool:
        return self.unsure(rule) or bool(rule and not self.step.doubted.isdisjoint(rule.reads))

    def doubt_grants(self, grants: Iterable[Grant[Rule]], source: Thing) -> None:
        """A mistake kept these from being made, so what they add to is not known."""
        progress = self.progress
        for grant in grants:
            if grant.action == "fund":
                progress.faults.forgive(Address("budgets", grant.to), LARGEST)
                continue
            progress.faults.unread.add(grant.to)
            picks = progress.faults.unmade.setdefault(grant.to, ())
            if grant.action == "give" and grant.entry and not (grant.each or grant.choose):
                with suppress(RuleError):
                    pick = grant.entry.run(progress.character, source)
                    progress.faults.unmade[grant.to] += (
                        (pick,) if pick and pick not in picks else ()
                    )

    def lose_track(self, section: Section[Rule]) -> None:
        """A mistake hides which picks the section holds."""
        self.progress.faults.unread.add(section.id)
        if section.single and not self.progress.held[section.id]:
            for thing in self.book.things(section.type.kinds):
                self.doubt_grants(self.book.terms(section, thing).grants, thing)

    def _is_echo(self, test: Test) -> bool:
        """Whether a test that fails may well pass once an earlier mistake is mended."""
        (condition, args), progress = test, self.progress
        if self.unsure(condition.holds):
            return True
        if not progress.faults.unmade:
            return False
        with ExitStack() as stack, suppress(RuleError):
            for id, picks in progress.faults.unmade.items():
                for pick in picks:
                    stack.enter_context(progress.assuming(self.book.sections.by_id[id], pick))
            return bool(condition.holds.run(progress.character, *args))
        return False

    def passes(self, tests: Iterable[Test]) -> bool:
        character = self.progress.character
        for condition, args in tests:
            try:
                if condition.holds.run(character, *args):
                    continue
            except RuleError:
                return False
            if not self._is_echo((condition, args)) and not self.waiver(condition.id):
                return False
        return True

    def shortfall(self, test: Test) -> Number:
        """How far a test that fails is from passing."""
        condition, args = test
        try:
            rule = condition.shortfall
            distance: Number = rule.run(self.progress.character, *args) if rule else 1
        except RuleError:
            return 1
        return distance

    def needs_review(self, tests: Sequence[Test]) -> bool:
        """Whether tests that pass may still call for a notice."""
        for condition, _ in tests:
            if condition.approvals:
                return True
        return bool(self.step.waivers)

    def review(self, tests: Iterable[Test], subject: Words, path: Path, every: bool = True) -> bool:
        """Reports each test that fails, or only the first. True if none stands against it."""
        character = self.progress.character
        legal = True
        for condition, args in tests:
            name = args[0].name if args and isinstance(args[0], Thing) else subject
            if not self.value(condition.holds, path, True, *args):
                if not self._is_echo((condition, args)) and self.refuse(
                    condition, args, name, path
                ):
                    legal = False
                    if not every:
                        break
            elif condition.approvals:
                character.approved = False
                if not self.value(condition.holds, path, True, *args):
                    self._once(condition, args, name, path, needs_approval=True)
                character.approved = True
        return legal

    def refuse(
        self, condition: Condition[Rule], args: tuple[Any, ...], name: Words, path: Path
    ) -> bool:
        """False if the GM waived it."""
        self._once(condition, args, name, path)
        return self.waiver(condition.id) is None

    def _once(
        self,
        condition: Condition[Rule],
        args: tuple[Any, ...],
        name: Words,
        path: Path,
        needs_approval: bool = False,
    ) -> None:
        occasion = (condition.id, None if condition.general else (path, name))
        # One that reads no section, such as an option left off, is one mistake in any step.
        lasting = condition.general and not (condition.holds.reads or needs_approval)
        said = self._said if lasting and not self.waiver(condition.id) else self.step.said
        if occasion in said:
            return
        said.add(occasion)
        if needs_approval:
            asked = [word(it) for it in condition.approvals]
            words = message("verdict.needs_approval", name=name, approvals=asked)
            self.report("needs_approval", path, words, condition.id, severity="notice")
            return
        words = self.value(condition.message, path, "", *args)
        words = words or failure(condition, name, self.unmet((condition, args)))
        details = (
            tuple(trail(self.progress, args[0], it) for it in condition.paths)
            if condition.paths
            else ()
        )
        if self.report(condition.code, path, words, condition.id, details, condition.severity):
            self.step.refused.append((len(self.problems) - 1, (condition, args)))

    def unmet(self, test: Test) -> list[int]:
        """Of several things that are needed together, which are lacking; none if not known."""
        condition, args = test
        if not condition.met:
            return []
        try:
            met = condition.met.run(self.progress.character, *args)
        except RuleError:  # a clause may have a value only when those before it hold
            return []
        return [at for at, holds in enumerate(met) if not holds]
