"""What a character can buy next, for how much, and why not."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...messages import message
from ..values.address import Address
from ..values.book import LinkedBook
from ..values.calls import InputError, find
from ..values.functions import RuleError
from ..values.numbers import Number
from ..values.rules import Rule, Section
from ..values.things import to_json
from ..values.verdict import Problem
from .journal import MOST_PURCHASES, Journal, TooLong
from .progress import Progress
from .proposals import Candidate, StepDraft
from .sheets import Turn, turns
from .steps import play_step


@dataclass(frozen=True)
class Offer:
    """One more pick, or one more increment of a rating."""

    section: str
    kind: str
    id: str
    name: str
    specialty: str | None
    """The answer that is rated, as a sheet writes it."""
    rating: Number | None
    """The rating that it would reach."""
    cost: Mapping[str, Number]
    choices: tuple[str, ...]
    """What the player must still answer. Conditions on the answers have not been tried."""
    problems: tuple[Problem, ...]
    """The errors that buying it would add."""

    @property
    def available(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        return {
            "section": self.section,
            "kind": self.kind,
            "id": self.id,
            "name": self.name,
            "specialty": self.specialty,
            "rating": to_json(self.rating),
            "cost": to_json(self.cost),
            "choices": list(self.choices),
            "available": self.available,
            "problems": [problem.to_dict() for problem in self.problems],
        }


def before_step(
    book: LinkedBook, sheet: object, stage: str | None = None, step: int | None = None
) -> tuple[Progress, Turn] | None:
    """The character just before a step of the stage: its only one, number `step`, or a new one.

    The stage defaults to the last. None if the sheet never gets there.
    """
    wanted = stage or (book.rules.stages[-1].id if book.rules.stages else "")
    journal = Journal(Progress(book))
    played = 0
    try:
        for turn in turns(journal, sheet):
            if turn.stage.id == wanted:
                last = not (turn.stage.repeats and turn.path)
                if step == played or (last and step is None):
                    return journal.progress, turn._replace(path=turn.path or (wanted, played))
                if last:
                    raise InputError(
                        str(message("verdict.no_such_step", stage=turn.stage.name, step=step))
                    )
                played += 1
            if turn.path:
                play_step(journal, *turn)
    except (TooLong, RuleError):
        pass
    return None


def try_step(progress: Progress, turn: Turn, step: object, quoting: bool = False) -> Journal:
    """Plays a step on a copy of the character."""
    journal = Journal(progress.fork())
    journal.quoting = quoting
    try:
        play_step(journal, turn.stage, step, turn.path)
    except TooLong as error:
        journal.report(
            "too_large", error.path, message("verdict.too_many_purchases", most=MOST_PURCHASES)
        )
    except RuleError as error:
        journal.report("rule_error", turn.path, message("verdict.rule_error", cause=error.words))
    return journal


def offers(
    book: LinkedBook,
    sheet: object,
    stage: str | None = None,
    step: int | None = None,
    section: str | None = None,
) -> list[Offer]:
    """Each printed entry that the stage sells, or that a grant may ask for, tried on its own."""
    sections = book.rules.sections
    if section is not None:
        sections = (find(book, book.sections, section, "section"),)
    if stage is not None:
        stage = find(book, book.stages, stage, "stage").id
    reached = before_step(book, sheet, stage, step)
    if reached is None:
        return []
    shop = _Shop(*reached)
    return [offer for each in sections if each.id in shop.open for offer in shop.of(each)]


class _Shop:
    """Compares a step as it stands with the same step and one purchase more."""

    def __init__(self, progress: Progress, turn: Turn) -> None:
        self._play = partial(try_step, progress, turn, quoting=True)
        self._draft = StepDraft(progress, turn, lambda step: self._play(step).progress)
        now = self._play(self._draft.step)
        self.open = {*turn.stage.buy, *(question.section for question in now.step.questions)}
        self._spent = _spent(now)
        self._standing = {(p.code, p.rule, p.keys) for p in now.problems if p.severity == "error"}
        # These are judged when the step ends, and point at whatever it then holds.
        closing = {check.id for check in (*progress.book.rules.checks, *turn.stage.checks)}
        self._failing = {
            rule for code, rule, _ in self._standing if rule in closing or code == "over_budget"
        }

    def of(self, section: Section[Rule]) -> Iterator[Offer]:
        for proposal in self._draft.proposals(section):
            thing, trial = proposal.thing, self._play(proposal.step)
            cost = {id: n - self._spent[id] for id, n in _spent(trial).items()}
            errors = [
                problem
                for problem in trial.problems
                if problem.severity == "error" and self._is_new(problem, proposal, cost)
            ]
            yield Offer(
                section.id,
                thing.kind,
                thing.id,
                thing.name,
                proposal.specialty,
                proposal.rating,
                {id: n for id, n in cost.items() if n},
                proposal.choices,
                tuple(p for p in errors if p.code not in ("missing_choice", "missing_section")),
            )

    def _is_new(self, problem: Problem, proposal: Candidate, cost: Mapping[str, Number]) -> bool:
        if problem.rule in self._failing:
            return any(problem.rule == Address("budgets", id) for id, n in cost.items() if n > 0)
        own = problem.keys[: len(proposal.path)] == proposal.path
        return own or (problem.code, problem.rule, problem.keys) not in self._standing


def _spent(journal: Journal) -> dict[str, Number]:
    return {id: a.spent + a.past_spent for id, a in journal.progress.accounts.items()}
