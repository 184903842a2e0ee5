"""What a character can buy next, for how much, and why not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple

from ...messages import message
from ..values.address import Address
from ..values.book import LinkedBook
from ..values.calls import InputError, find
from ..values.functions import RuleError
from ..values.numbers import Number
from ..values.rules import Rule, Section
from ..values.things import Thing, to_json
from ..values.verdict import Problem
from .appraisals import Appraiser
from .faults import Supposed
from .gaps import Gaps, identity
from .journal import MOST_PURCHASES, Journal, TooLong
from .lookalikes import Recording, family_of
from .progress import Progress
from .proposals import Candidate, StepDraft
from .sheets import Turn, blank_journal, turns
from .steps import play_step

Reached = tuple[Progress, Turn]


class Offer(NamedTuple):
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
    book: LinkedBook,
    sheet: object,
    stage: str | None = None,
    step: int | None = None,
    supposed: Supposed | None = None,
) -> Reached | None:
    """The character just before a step of the stage: its only one, number `step`, or a new one.

    The stage defaults to the last. None if the sheet never gets there.
    """
    wanted = stage or (book.rules.stages[-1].id if book.rules.stages else "")
    journal = blank_journal(book, supposed)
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


def try_step(
    progress: Progress, turn: Turn, step: object, quoting: bool = False, measuring: bool = False
) -> Journal:
    """Plays a step on a copy of the character."""
    return _played(Journal(progress.fork()), turn, step, quoting, measuring)


def _played(journal: Journal, turn: Turn, step: object, quoting: bool, measuring: bool) -> Journal:
    journal.quoting, journal.limits = quoting, [] if measuring else None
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
    shop = _Shop(reached, partial(before_step, book, sheet, stage, step))
    return [offer for each in sections if each.id in shop.open for offer in shop.of(each)]


class _Model(NamedTuple):
    """A trial that lookalikes share, with its new errors before and after the pick's own."""

    trial: Recording
    cost: Mapping[str, Number]
    before: tuple[Problem, ...]
    after: tuple[Problem, ...]


class _Family:
    def __init__(self) -> None:
        self.appraiser: Appraiser | None = None
        self.models: dict[Hashable, list[_Model | None]] = defaultdict(list)
        """By the outcome of an appraisal. None is a trial that could not be shared."""


_MOST_MODELS = 4


class _Shop:
    """Compares a step as it stands with the same step and one purchase more."""

    def __init__(self, reached: Reached, reach: Callable[[Supposed], Reached | None]) -> None:
        progress, turn = self._reached = reached
        self._reach = reach
        self._supposing: dict[str, Reached | None] = {}
        self._draft = StepDraft(
            progress, turn, lambda step: try_step(progress, turn, step, quoting=True).progress
        )
        now = try_step(progress, turn, self._draft.step, quoting=True, measuring=True)
        self.open = {*turn.stage.buy, *(question.section for question in now.step.questions)}
        self._now, self._gaps = now, Gaps(now, partial(self._suppose, self._draft.step))
        errors = [p for p in (*now.problems, *self._gaps.unmendable()) if p.severity == "error"]
        self._standing = {(p.code, p.rule, p.keys) for p in errors}
        # These are judged on a total, and point at whatever crosses it.
        closing = {check.id for check in (*progress.book.rules.checks, *turn.stage.checks)}
        self._failing = {
            p.rule for p in errors if p.rule in closing or p.code in ("over_budget", "over_limit")
        }

    def _suppose(self, step: object, supposed: Supposed) -> Journal:
        key = repr(supposed)
        if key not in self._supposing:
            self._supposing[key] = self._reach(supposed)
        reached = self._supposing[key]
        if reached is None:
            return blank_journal(self._now.book)
        return try_step(*reached, step, quoting=True)

    def of(self, section: Section[Rule]) -> list[Offer]:
        retired, alike = self._now.book.retired, self._may_share(section)
        families: dict[Hashable, _Family] = defaultdict(_Family)
        # What happens to their other copies in this step may depend on one more.
        touched = _changed(self._reached[0], self._now.progress, section)
        found = [
            (alike and it.thing not in touched and self._by_likeness(section, families, it))
            or self._offer(section, it)
            for it in self._draft.proposals(section)
            if not retired or Address("entries", it.thing.kind, it.thing.id) not in retired
        ]
        if section.id not in self._now.progress.faults.gaps:
            return found
        # What is wrong without a choice, and with every choice, is the fault of none.
        shared = set(map(identity, self._gaps.as_it_stands))
        for offer in found:
            if not offer.choices:  # or it has been tried without some rules
                shared.intersection_update(map(identity, offer.problems))
        return [
            offer._replace(problems=tuple(p for p in offer.problems if identity(p) not in shared))
            for offer in found
        ]

    def _may_share(self, section: Section[Rule]) -> bool:
        """Not where the replay itself asks which pick it is."""
        now, buy = self._now, self._reached[1].stage.buy.get(section.id)
        plain = not (section.single or section.source or section.records or section.dormant)
        asked = any(question.section == section.id for question in now.step.questions)
        sold = section.form == "picks" and buy is not None and not buy.replaces
        return plain and sold and not asked and not now.progress.faults.gaps

    def _by_likeness(
        self, section: Section[Rule], families: Mapping[Hashable, _Family], proposal: Candidate
    ) -> Offer | None:
        """From the trial of a lookalike, or else from one that later picks may share."""
        thing, terms, progress = proposal.thing, proposal.terms, self._now.progress
        name = family_of(progress.book, terms, thing)
        if name is None:
            return None
        family = families[name]
        appraisal = family.appraiser and family.appraiser.of(thing, terms)
        models = family.models[appraisal and appraisal.outcome]
        if appraisal:
            errors = []
            for problem in appraisal.problems:
                if problem.rule in self._failing or problem.code == "rule_error":
                    return None
                if problem.severity == "error":
                    errors.append(problem)
            for model in models:
                if model and model.trial.holds_for(appraisal):
                    problems = (*model.before, *errors, *model.after)
                    return _offer_of(section, proposal, model.cost, problems)
        no_room = not appraisal and (family.appraiser or progress.copies(section, thing))
        if no_room or len(models) >= _MOST_MODELS:
            return None
        trial = Recording(self._reached[0].fork(), proposal.path)
        offer = self._offer(section, proposal, trial)
        if not (trial.is_shareable and (appraisal := trial.appraiser.of(thing, terms))):
            models.append(None)
            return offer
        start, new = trial.first_problem, set(map(id, offer.problems))
        parts = trial.problems[:start], trial.problems[start + len(appraisal.problems) :]
        before, after = (tuple(it for it in part if id(it) in new) for part in parts)
        family.models[appraisal.outcome].append(_Model(trial, offer.cost, before, after))
        family.appraiser = family.appraiser or trial.appraiser
        return offer

    def _offer(
        self, section: Section[Rule], proposal: Candidate, journal: Journal | None = None
    ) -> Offer:
        progress, turn = self._reached
        journal = journal or Journal(progress.fork())
        step = proposal.step(proposal.thing)
        trial = _played(journal, turn, step, True, bool(self._failing))
        before = _spent(self._now)
        cost = {id: n - before[id] for id, n in _spent(trial).items() if n != before[id]}

        def is_new(problem: Problem) -> bool:
            if problem.severity != "error" or problem.code in ("missing_choice", "missing_section"):
                return False
            if problem.rule in self._failing:
                paid = [Address("budgets", id) for id, n in cost.items() if n > 0]
                worse = _excess(trial, problem.rule) > _excess(self._now, problem.rule)
                return worse or problem.rule in paid
            own = problem.keys[: len(proposal.path)] == proposal.path
            return own or (problem.code, problem.rule, problem.keys) not in self._standing

        held_back = Gaps(trial, partial(self._suppose, step)).unmendable(is_new)
        return _offer_of(section, proposal, cost, (*filter(is_new, trial.problems), *held_back))


def _offer_of(
    section: Section[Rule],
    proposal: Candidate,
    cost: Mapping[str, Number],
    problems: tuple[Problem, ...],
) -> Offer:
    thing, _, _, _, choices, rating, specialty = proposal
    return Offer(
        section.id, thing.kind, thing.id, thing.name, specialty, rating, {**cost}, choices, problems
    )


def _changed(before: Progress, after: Progress, section: Section[Rule]) -> set[Thing]:
    """The picks of which a step has gained, lost or altered a copy."""
    old, new = ({id(it): it.thing for it in at.held.get(section.id, ())} for at in (before, after))
    return {old.get(key) or new[key] for key in old.keys() ^ new.keys()}


def _excess(journal: Journal, rule: str | None) -> Number:
    return sum(
        max(limit.used - limit.allowed, 0)
        for limit in journal.limits or ()
        if limit.rule == rule and limit.allowed is not None
    )


def _spent(journal: Journal) -> dict[str, Number]:
    return {id: a.spent + a.past_spent for id, a in journal.progress.accounts.items()}
