"""Replaying a whole sheet, stage by stage."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...messages import message
from ..values.book import LinkedBook
from ..values.functions import RuleError
from ..values.raw import is_empty, quoted
from ..values.reader import Sought
from ..values.rules import Rule, Stage
from ..values.types import Type
from ..values.verdict import Path, Verdict
from . import closing
from .editions import check_rulebooks, note_edition
from .faults import Supposed
from .gaps import Gaps, identity
from .journal import MOST_PURCHASES, Found, Journal, TooLong
from .progress import Progress
from .start import play_start
from .state import read_state
from .steps import play_step
from .summary import summarise
from .waivers import end_waivers

FORMAT = 1
MOST_STEPS = 20_000
_SHEET_KEYS = ("name", "notes", "rulebook", "options", "format", "version", "start", "picks")


class Turn(NamedTuple):
    """A step of the sheet that is about to be played."""

    stage: Stage[Rule]
    raw: object
    path: Path


def validate(book: LinkedBook, sheet: object) -> Verdict:
    """A verdict for any value at all."""
    journal = replay(book, sheet)
    if journal.progress.faults.gaps:
        _judge_unfinished(journal, sheet)
    if journal.state:
        # Play never changes whether the history is legal.
        faults = read_state(journal.progress.fork(), *journal.state).journal.problems
        journal.problems += (
            it._replace(severity="warning") if it.severity == "error" else it for it in faults
        )
    note_edition(journal, sheet)
    return summarise(journal)


def _judge_unfinished(journal: Journal, sheet: object) -> None:
    gaps = Gaps(journal, partial(replay, journal.book, sheet))
    held_back = gaps.unmendable()
    # A waiver is not idle just because its rule was not enforced.
    idle = set(map(identity, gaps.as_it_stands))
    kept = [it for it in journal.problems if it.code != "unused_waiver" or identity(it) in idle]
    journal.problems[:] = *kept, *held_back


def blank_journal(book: LinkedBook, supposed: Supposed | None = None) -> Journal:
    journal = Journal(Progress(book))
    if supposed:
        journal.progress.faults.supposed = supposed
    return journal


def replay(book: LinkedBook, sheet: object, supposed: Supposed | None = None) -> Journal:
    journal = blank_journal(book, supposed)
    try:
        for turn in turns(journal, sheet):
            if turn.path:
                play_step(journal, *turn)
    except TooLong as error:
        words = message("verdict.too_many_purchases", most=MOST_PURCHASES)
        journal.report("too_large", error.path, words)
    except RuleError as error:
        words = message("verdict.rule_error", cause=error.words)
        journal.report("rule_error", journal.step.path, words)
    return journal


def turns(journal: Journal, sheet: object) -> Iterator[Turn]:
    """Each step for the caller to play, with all that lies between the steps done here.

    A stage that repeats ends with a turn that has no path: the place where a new step would go.
    """
    book, progress = journal.book, journal.progress
    stages, own = _read_sheet(journal, sheet)
    if journal.reader.errors and not stages and not own:
        return
    journal.changed(())
    played = book.rules.stages
    if "start" in own:
        played = _after_start(journal, stages)
        skipped = book.rules.stages[: len(book.rules.stages) - len(played)]
        play_start(journal, *own["start"], skipped)
    path: Path = journal.step.path
    for stage in played:
        progress.begin("stage")
        raw, path = stages.get(stage.id, (None, (stage.id,)))
        for step, here in _steps(journal, stage, raw, path):
            end_waivers(journal)
            yield Turn(stage, step, here)
        if stage.repeats:
            yield Turn(stage, None, ())
        for budget in book.rules.budgets:
            if budget.until == stage.id or (budget.resets == "stage" and stage.id in budget.stages):
                closing.lapse(journal, budget, path, closed=budget.until == stage.id)
    for budget in book.rules.budgets if played else ():
        if budget.leftover != "allow" and not budget.resets and not budget.until:
            left = closing.allowed(journal, budget) - progress.character.budgets.spent(budget.id)
            closing.check_leftover(journal, budget, left, journal.step.path or path)
    closing.check_minima(journal)
    end_waivers(journal)


def _steps(
    journal: Journal, stage: Stage[Rule], raw: object, path: Path
) -> list[tuple[object, Path]]:
    if is_empty(raw):
        return [] if stage.repeats and not journal.book.required[stage.id] else [(None, path)]
    if not isinstance(raw, list | tuple):
        return [(raw, path)]
    if len(raw) > MOST_STEPS:
        journal.reader.fault("too_large", path, message("verdict.too_many_steps", most=MOST_STEPS))
        return []
    if len(raw) > 1 and not stage.repeats:
        end_waivers(journal)  # those of the step before do not reach this far
        words = message("verdict.stage_is_one_step", stage=stage.name, count=len(raw))
        journal.report("too_many_steps", (*path, 1), words, stage.address)
    return [(step, (*path, position)) for position, step in enumerate(raw)]


def _after_start(journal: Journal, stages: Found) -> tuple[Stage[Rule], ...]:
    """`start` stands in for every stage before the first that repeats, or that the sheet has."""
    every = journal.book.rules.stages
    for position, stage in enumerate(every):
        given = stage.id in stages and not is_empty(stages[stage.id][0])
        if given and position == 0 and not stage.repeats:
            words = message("verdict.start_with_history", stage=stage.name)
            journal.report("start_with_history", stages[stage.id][1], words, stage.address)
        elif given or stage.repeats:
            return every[position:]
    return ()


def _read_sheet(journal: Journal, sheet: object) -> tuple[Found, Found]:
    book, reader = journal.book, journal.reader
    own = journal.header
    rest = []
    for key, value in reader.mapping(sheet, (), "sheet"):
        if key.lower() == book.state_key:
            journal.state = None if is_empty(value) else (value, (str(key),))
        elif key in book.stages.by_id or not (key.lower() in _SHEET_KEYS or key.startswith("_")):
            rest.append((key, value))
        elif not key.startswith("_") and not is_empty(value):
            reader.note(own, key.lower(), value, (str(key),))
    if "name" in own:
        journal.progress.character.name_ = reader.value(Type("text"), *own["name"]) or ""
    if "picks" in own:
        reader.fault("unknown_key", own["picks"][1], message("verdict.picks_on_sheet"))
    if "rulebook" in own:
        check_rulebooks(journal, *own["rulebook"])
    if "format" in own and (reader.number(*own["format"], whole=True) or FORMAT) != FORMAT:
        words = message("verdict.unknown_format", found=quoted(own["format"][0]), format=FORMAT)
        reader.fault("unknown_format", own["format"][1], words)
    options = [
        reader.find(book.options, option, here, Sought("option"))
        for option, here in reader.items(*own.get("options", (None, ())))
    ]
    journal.progress.character.options = frozenset(option.id for option in options if option)
    return reader.keyed(book.stages, rest, (), Sought("stage"), "unknown_key"), own
