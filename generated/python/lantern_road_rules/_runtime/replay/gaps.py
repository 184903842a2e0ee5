"""The faults of an unfinished sheet that no way of finishing it would mend.

While a required section is missing, a replay enforces no rule that its pick might satisfy. For a
section of a single pick that can be settled by cases: a depth-first search plays the sheet again
with each choice in the gap. A fault is reported if the sheet as it stands has it, and so does
every completion. So leaving the pick out of a legal sheet still gives one error.

It costs one more replay where nothing was held back, and gives up on what is open at `_MOST_WORK`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property

from ..values.book import LinkedBook
from ..values.rules import Rule, Section
from ..values.things import Thing
from ..values.types import Field
from ..values.verdict import Problem
from .faults import Supposed
from .journal import Found, Journal

_EMPTY, _INVENTED = "", "*"
_MOST_WORK = 200_000
"""In purchases and steps."""
_WORK_OF_A_REPLAY = 500
_MOST_ANSWERS = 50
_UNFINISHED = ("missing_section", "missing_choice", "unspent")


def suppose(journal: Journal, found: Found) -> None:
    """Fills the gaps of the step under way as the trial supposes."""
    book, faults = journal.book, journal.progress.faults
    for id, (path, pick) in faults.supposed.items():
        if path != journal.step.path:
            continue
        section = book.sections.by_id[id]
        if pick == _EMPTY:
            faults.waived[section.address / "required"] = ()
        elif pick == _INVENTED:
            faults.unread.add(id)
            for kind in section.type.kinds if section.entry_rules else ():
                journal.doubt_grants(book.kinds[kind].grants, book.blank(section.type))
        else:
            found[id] = pick, (*path, id)


def doubts_of_stage_checks(journal: Journal) -> set[str]:
    """They judge what was bought, which the grants of an invented entry come too late to change."""
    faults = journal.progress.faults
    unread = faults.unread
    bought: set[str] = set()
    for section in journal.book.rules.sections:
        if faults.supposed.get(section.id) == (journal.step.path, _INVENTED):
            unread = unread - bought
        elif section.tracked:
            bought.add(section.id)
    return unread


def identity(problem: Problem) -> Hashable:
    """A limit points at the purchase that crosses it, which depends on how high it is."""
    keys = problem.keys
    if problem.code in ("over_budget", "over_limit", "waived"):
        keys = keys[:2] if keys[1:] and isinstance(keys[1], int) else keys[:1]
    return problem.code, problem.rule, keys


def _identities(journal: Journal) -> set[Hashable]:
    return set(map(identity, journal.problems))


def _is_fault(problem: Problem) -> bool:
    if problem.severity == "error":
        return problem.code not in _UNFINISHED
    return problem.code in ("failed_check", "waived")


class Gaps:
    """`play` does again what gave `journal`, with suppositions."""

    def __init__(self, journal: Journal, play: Callable[[Supposed], Journal]) -> None:
        self._journal, self._play = journal, play
        self._work = 0

    @cached_property
    def as_it_stands(self) -> list[Problem]:
        """The problems if the gaps stayed empty, and excused nothing."""
        gaps = self._journal.progress.faults.gaps
        if not gaps:
            return self._journal.problems
        return self._play({id: (path, _EMPTY) for id, path in gaps.items()}).problems

    def unmendable(self, matters: Callable[[Problem], bool] = bool) -> list[Problem]:
        """Those that the journal held back."""
        if not self._journal.progress.faults.gaps:
            return []
        known = _identities(self._journal)
        suspects = [
            problem
            for problem in self.as_it_stands
            if _is_fault(problem) and identity(problem) not in known and matters(problem)
        ]
        certain = self._in_every_case(set(map(identity, suspects)), {}, self._journal)
        return [problem for problem in suspects if identity(problem) in certain]

    def _in_every_case(
        self, suspects: set[Hashable], supposed: Supposed, trial: Journal
    ) -> set[Hashable]:
        certain = suspects & _identities(trial)
        gaps = trial.progress.faults.gaps
        gap = next((id for id in gaps if id not in supposed), None)
        doubtful = suspects - certain
        if gap is None or not doubtful:
            return certain
        for pick in _picks_for(trial.book, trial.book.sections.by_id[gap]):
            if not doubtful or self._work > _MOST_WORK:
                return certain
            more = {**supposed, gap: (gaps[gap], pick)}
            case = self._play(more)
            self._work += _WORK_OF_A_REPLAY + case.purchases + case.progress.character.step.number_
            doubtful = self._in_every_case(doubtful, more, case)
        return certain | doubtful


def _picks_for(book: LinkedBook, section: Section[Rule]) -> Iterator[object]:
    """As on a sheet. An invented entry stands for the printed ones with no effects of their own."""
    invented = any(book.kinds[kind].custom for kind in section.type.kinds)
    if invented:
        yield _INVENTED
    for thing in book.things(section.type.kinds):
        terms = book.terms(section, thing)
        own = len(terms.grants) > len(book.kinds[thing.kind].grants)
        if not invented or own or terms.bonuses or terms.ranks:
            yield from _answered(book, section, thing)


def _answered(book: LinkedBook, section: Section[Rule], thing: Thing) -> list[object]:
    """A choice that stays open puts in doubt what depends on it."""
    ways: list[dict[str, object]] = [{}]
    for choice in book.terms(section, thing).choices:
        answers = _answers_to(book, choice)
        if answers and len(ways) * len(answers) <= _MOST_ANSWERS:
            endings = [{choice.id: answer} for answer in answers] + [{}] * (not choice.required)
            ways = [way | ending for way in ways for ending in endings]
    return [{thing.id: way} if way else thing.id for way in ways]


def _answers_to(book: LinkedBook, choice: Field) -> Sequence[object]:
    """All of them, or none if they cannot be listed."""
    type = choice.type
    if choice.recorded or choice.rank not in (None, 1):
        return ()
    if type.base == "bool":
        return True, False
    return [thing.id for thing in book.things(type.kinds)] if type.base == "entry" else type.words
