"""What becomes of the things that depended on a pick or a rating that is lost."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .grants import describe, set_dormant
from .journal import Journal, Test
from .numbers import Number
from .progress import Holding
from .rules import Rule, Section
from .things import Thing
from .verdict import Path


class Dependant(NamedTuple):
    """A pick, or a rating above its base."""

    key: str
    section: Section[Rule]
    thing: Thing
    tests: list[Test]
    holding: Holding | None = None


def _pick(journal: Journal, section: Section[Rule], holding: Holding, rank: int) -> Dependant:
    terms = journal.book.terms(section, holding.thing)
    conditions = [*terms.checks]
    if not holding.source:
        conditions += [*section.requires, *terms.requires, *terms.requires_between(rank - 1, rank)]
    tests: list[Test] = [(condition, (holding.thing,)) for condition in conditions]
    return Dependant(holding.key, section, holding.thing, tests, holding)


def _dependants(journal: Journal, dormant: bool = False) -> Iterator[Dependant]:
    progress = journal.progress
    for section in journal.book.rules.sections:
        ranks: dict[str, int] = {}
        for holding in progress.held.get(section.id, ()):
            rank = ranks[holding.thing] = ranks.get(holding.thing, 0) + 1
            if holding.dormant == dormant:
                yield _pick(journal, section, holding, rank)
        if section.form != "ratings" or dormant:
            continue
        for entry, rating in progress.view(section.id).items():
            base = progress.base(section, entry)
            if rating > base:
                terms = journal.book.terms(section, entry)
                ranked = terms.requires_between(base, rating)
                conditions = (*section.requires, *terms.requires, *terms.checks, *ranked)
                tests: list[Test] = [(condition, (entry,)) for condition in conditions]
                yield Dependant(f"{section.id}.{entry}", section, entry, tests)


def _unsupported(
    journal: Journal,
    excused: Collection[str],
    suspects: Collection[str] = (),
    may_sleep: bool = False,
) -> list[tuple[Dependant, list[Test]]]:
    """Takes everything away and puts it back as its prerequisites return, so that nothing can
    lean on what leans on it. Gives what had to be forced back, with the tests that it failed."""
    trial = Journal(journal.progress.fork())
    progress = trial.progress
    waiting = [d for d in _dependants(journal) if d.tests or (d.holding and d.holding.source)]
    absent = {dependant.key for dependant in waiting}
    for id, held in progress.held.items():
        progress.rehold(journal.book.sections.by_id[id], [h for h in held if h.key not in absent])
    points: dict[str, list[tuple[str, Thing, Number]]] = {key: [] for key in absent}
    for effect in progress.effects:
        if effect.entry is not None and effect.source in absent:
            points[effect.source].append((effect.to, effect.entry, effect.amount))
            progress.view(effect.to)[effect.entry] -= effect.amount
    for key, section, thing, _, holding in waiting:
        if holding is None:
            ratings, base = progress.view(section.id), progress.base(section, thing)
            points[key].append((section.id, thing, ratings[thing] - base))
            ratings[thing] = base

    def restore(dependant: Dependant) -> None:
        absent.remove(dependant.key)
        for id, entry, amount in points[dependant.key]:
            progress.view(id)[entry] += amount
        if dependant.holding is not None:
            progress.hold(dependant.section, dependant.holding)

    def has_source(dependant: Dependant) -> bool:
        return dependant.holding is None or dependant.holding.source not in absent

    def urgency(dependant: Dependant) -> tuple[bool, ...]:
        sleeps = may_sleep and dependant.section.dormant
        return (
            dependant.key not in excused,
            not has_source(dependant),
            dependant.key not in suspects,
            not sleeps,
        )

    forced = []
    while waiting:
        for dependant in waiting:
            if has_source(dependant) and trial.passes(dependant.tests):
                restore(dependant)
        if len(absent) == len(waiting):
            stuck = min(waiting, key=urgency)
            forced.append((stuck, [test for test in stuck.tests if not trial.passes([test])]))
            if may_sleep and stuck.section.dormant and stuck.key not in excused:
                waiting.remove(stuck)
                absent.remove(stuck.key)
            else:
                restore(stuck)
        waiting = [dependant for dependant in waiting if dependant.key in absent]
    return forced


@contextmanager
def losing(journal: Journal, lost: Section[Rule], path: Path) -> Iterator[None]:
    """Notes what loses its prerequisites in the block, or puts it to sleep if it may."""
    if not lost.needed or (lost.form == "picks" and lost.id in journal.step.doubted):
        yield
        return
    step = journal.step
    serial = journal.progress.serial
    before = {d.key for d, _ in _unsupported(journal, step.excused, step.suspects)}
    step.excused |= before - step.suspects.keys()
    yield
    # What replaces a pick may well have required it.
    step.excused |= {f"#{n}" for n in range(serial + 1, journal.progress.serial + 1)}
    for dependant, _ in _unsupported(journal, step.excused, step.suspects, may_sleep=True):
        if dependant.key in step.excused:
            continue
        section = dependant.section
        held = [h for h in journal.progress.held.get(section.id, ()) if h.key == dependant.key]
        if not section.dormant:
            step.suspects.setdefault(dependant.key, path)
        elif not held[0].dormant:
            set_dormant(journal, section, held[0], True, path)
            message = f"{describe(dependant.thing)} lies dormant until its prerequisites return"
            journal.report("dormant", path, message, f"sections.{section.id}", severity="notice")


def wake(journal: Journal) -> None:
    """Wakes each dormant pick whose prerequisites have returned."""
    held = journal.progress.held
    sections = [section.id for section in journal.book.rules.sections if section.dormant]
    while any(holding.dormant for id in sections for holding in held[id]):
        sleepers = list(_dependants(journal, dormant=True))
        asleep = {sleeper.key for sleeper in sleepers}
        for sleeper in sleepers:
            assert sleeper.holding is not None
            if sleeper.holding.source not in asleep and journal.passes(sleeper.tests):
                set_dormant(journal, sleeper.section, sleeper.holding, False, journal.step.path)
                break
        else:
            return


def report_losses(journal: Journal) -> None:
    """At the end of a step: what lost its prerequisites in it and has not got them back."""
    step = journal.step
    for dependant, failed in _unsupported(journal, step.excused, step.suspects):
        if dependant.key in step.suspects and failed:
            condition = failed[0][0]
            message = f"{dependant.thing.name} depends on this: it needs {condition.text}"
            journal.report("still_needed", step.suspects[dependant.key], message, condition.id)
