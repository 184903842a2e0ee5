"""Telling picks apart, and whether a section has room for one more."""

from __future__ import annotations

from ...messages import Words, message
from ..values.rules import Rule, Section
from ..values.terms import Terms
from ..values.things import Thing, answer, attribute, show
from ..values.types import Field
from ..values.verdict import Path
from .journal import Journal
from .parts import repeat_breach
from .progress import Holding, Progress


def describe(thing: Thing) -> Words:
    """A pick's name with its short answers."""
    if thing.custom or not thing.answers:
        return thing.name
    answers = [
        show(value)
        for choice in thing.answers
        if choice not in ("quantity", *thing.recorded_)
        and (value := getattr(thing, attribute(choice))) not in ((), {})
    ]
    pick = message("verdict.answered", name=thing.name, answers=answers) if answers else thing.name
    if thing.quantity == 1:
        return pick
    return message("verdict.quantity", pick=pick, count=thing.quantity)


def is_full(progress: Progress, section: Section[Rule], terms: Terms, thing: Thing) -> bool:
    """Whether a copy that it holds leaves the section no room for another."""
    if not (copies := progress.copies(section, thing)):
        return False
    per = terms.repeat.per
    alike = progress.copies(section, thing, per) + thing.quantity if per else 0
    return section.single or repeat_breach(terms, thing, copies + thing.quantity, alike) is not None


def room_for(
    journal: Journal,
    section: Section[Rule],
    terms: Terms,
    thing: Thing,
    path: Path,
    replacing: Holding | None = None,
) -> bool:
    """Reports a pick that repeats too often, or that finds its single section filled."""
    progress, old = journal.progress, replacing and replacing.thing
    held = progress.held[section.id]
    if not (section.single or thing.quantity > 1 or progress.copies(section, thing)):
        return True
    refused = False
    if section.single and held and (old is None or old.quantity > thing.quantity):
        if section.id in journal.step.doubted:
            return False
        words = message("verdict.already_filled", section=section.name, name=held[0].thing.name)
        refused = journal.report("already_filled", path, words, section.address / "single")

    def after(per: tuple[str, ...]) -> int:
        same = old == thing and all(answer(old, c) == answer(thing, c) for c in per)
        gone = min(old.quantity, thing.quantity) if old and same else 0
        return progress.copies(section, thing, per) + thing.quantity - gone

    per = terms.repeat.per
    if not refused and (breach := repeat_breach(terms, thing, after(()), after(per) if per else 0)):
        refused = journal.report(breach.code, path, breach.words, breach.rule)
    if refused:
        # It cannot be held, so what would have followed from it is left unjudged.
        progress.faults.unread.add(section.id)
        journal.doubt_grants(terms.grants, thing)
    return not refused


def misplaced_choices(terms: Terms, thing: Thing, rank: int) -> list[Field]:
    """The choices of one rank that are wrongly answered, or left out, at this one."""
    return [
        choice
        for choice in terms.ranked_choices
        if (
            choice.required and choice.id not in thing.answers
            if choice.rank == rank
            else choice.default is None and choice.id in thing.answers
        )
    ]


def check_rank_choices(journal: Journal, terms: Terms, holding: Holding, rank: int) -> None:
    thing = holding.thing
    for choice in misplaced_choices(terms, thing, rank):
        if choice.rank == rank:
            words = message(
                "verdict.choice_of_this_rank", name=thing.name, choice=choice.id, rank=rank
            )
            journal.reader.fault("missing_choice", holding.path, words)
        else:
            words = message(
                "verdict.choice_of_another_rank",
                name=thing.name,
                choice=choice.id,
                its_rank=choice.rank,
                rank=rank,
            )
            journal.reader.fault("unknown_key", holding.path, words)
