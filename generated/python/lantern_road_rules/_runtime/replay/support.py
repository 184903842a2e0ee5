"""What becomes of the things that depended on a pick or a rating that is lost."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from ...messages import message
from ..values.numbers import Number
from ..values.rules import Condition, Rule, Section
from ..values.terms import Terms
from ..values.things import Thing
from ..values.verdict import Path
from .grants import set_dormant
from .journal import Journal
from .ordering import ONE_AT_A_TIME, group_size
from .progress import Holding
from .step_record import Test
from .vacancy import describe


class Dependant(NamedTuple):
    """A pick, or a rating above its base."""

    key: str
    section: Section[Rule]
    thing: Thing
    tests: list[Test]
    holding: Holding | None = None


def _pick(section: Section[Rule], terms: Terms, holding: Holding, rank: int) -> Dependant:
    conditions = [*terms.checks]
    if not holding.source:
        conditions += [*section.requires, *terms.requires, *terms.requires_between(rank - 1, rank)]
    tests: list[Test] = [(condition, (holding.thing,)) for condition in conditions]
    return Dependant(holding.key, section, holding.thing, tests, holding)


def _dependants(journal: Journal, dormant: bool = False) -> Iterator[Dependant]:
    """Those that sleep; or else those that are awake, and may need something."""
    book, progress = journal.book, journal.progress
    for section in book.rules.sections:
        ranks: dict[object, int] = {}
        for holding in progress.held.get(section.id, ()):
            terms, rank = book.terms(section, holding.thing), 1
            if terms.ranks:
                series = terms.series(holding.thing)
                rank = ranks[series] = ranks.get(series, 0) + 1
            if holding.dormant == dormant and (dormant or holding.source or terms.conditional):
                yield _pick(section, terms, holding, rank)
        if dormant or section.id not in book.conditional_ratings:
            continue
        for entry, base, rating in progress.raised(section):
            terms = book.terms(section, entry)
            if terms.conditional:
                ranked = terms.requires_between(base, rating)
                conditions = (*section.requires, *terms.requires, *terms.checks, *ranked)
                tests: list[Test] = [(condition, (entry,)) for condition in conditions]
                yield Dependant(f"{section.id}.{entry}", section, entry, tests)


def _unexcused(dependant: Dependant, excused: Collection[str] | None) -> Dependant:
    """Without the conditions, or the clauses of them, that are excused."""
    if not excused:
        return dependant
    tests = [(_narrowed(it, excused), args) for it, args in dependant.tests if it.id not in excused]
    return dependant._replace(tests=tests)


def _narrowed(condition: Condition[Rule], excused: Collection[str]) -> Condition[Rule]:
    kept = [at for at in range(len(condition.clauses)) if f"{condition.id} {at}" not in excused]
    if not (met := condition.met) or len(kept) == len(condition.clauses):
        return condition

    def holds(*args: object) -> bool:
        results = met.run(*args)
        return all(results[at] for at in kept)

    return replace(condition, holds=Rule(holds, condition.holds.reads))


def _excuses(journal: Journal, failed: list[Test]) -> Iterator[str]:
    """What would let these tests pass: each clause that fails, or else the whole condition."""
    for condition, args in failed:
        clauses = [f"{condition.id} {at}" for at in journal.unmet((condition, args))]
        yield from clauses or [condition.id]


class _Lapse(NamedTuple):
    dependant: Dependant
    failed: list[Test]
    excuses: set[str]


def _forced_back(journal: Journal, may_sleep: bool = False) -> list[_Lapse]:
    """Takes everything away and puts it back as its prerequisites return, so that nothing can
    lean on what leans on it. Gives what had to be forced back, with any tests that it failed."""
    step, trial = journal.step, Journal(journal.progress.fork())
    progress = trial.progress
    every = (_unexcused(d, step.excused.get(d.key)) for d in _dependants(journal))
    waiting = [d for d in every if d.tests or (d.holding and d.holding.source)]
    journal.count_search(sum(map(len, progress.held.values())))
    absent = {dependant.key for dependant in waiting}
    for id in {dependant.section.id for dependant in waiting if dependant.holding}:
        progress.withdraw(journal.book.sections.by_id[id], absent)
    points: dict[str, list[tuple[str, Thing, Number]]] = {key: [] for key in absent}
    for (id, entry), history in progress.histories.items():
        for effect in history.effects:
            if effect.source in absent:
                points[effect.source].append((id, entry, effect.gave))
                progress.view(id)[entry] -= effect.gave
    numbers = {
        key: [made for made in progress.grants_made.get(key, ()) if made.form == "number"]
        for key in absent
    }
    for key, section, thing, _, holding in waiting:
        for made in numbers[key]:
            progress.add(made.to, -made.figure)
        if holding is None:
            ratings, base = progress.view(section.id), progress.base(section, thing)
            points[key].append((section.id, thing, ratings[thing] - base))
            ratings[thing] = base

    def restore(dependant: Dependant) -> None:
        absent.remove(dependant.key)
        for id, entry, amount in points[dependant.key]:
            progress.view(id)[entry] += amount
        for made in numbers[dependant.key]:
            progress.add(made.to, made.figure)
        if dependant.holding is not None:
            progress.hold(dependant.section, dependant.holding)

    def has_source(dependant: Dependant) -> bool:
        holding = dependant.holding
        if holding is None or not holding.source:
            return True
        return any(claim.source not in absent for claim in holding.claims if not claim.asleep)

    def failures(dependant: Dependant, judge: Journal = trial) -> list[Test]:
        return [test for test in dependant.tests if not judge.passes([test])]

    whole = Journal(journal.progress)

    def urgency(dependant: Dependant) -> tuple[bool, ...]:
        # These can be stuck though nothing was lost, and what leans on them must not be excused.
        failed = [] if may_sleep else [condition for condition, _ in failures(dependant)]
        return (
            not has_source(dependant),
            not failures(dependant, whole),
            dependant.key not in step.suspects,
            not (may_sleep and dependant.section.dormant),
            not any(".ranks." in it.id for it in failed if dependant.holding is None),
            not any(it.order_matters for it in failed),
        )

    forced: list[_Lapse] = []
    while waiting:
        for dependant in waiting:
            if has_source(dependant) and trial.passes(dependant.tests):
                restore(dependant)
        if len(absent) == len(waiting):
            for stuck in sorted(waiting, key=urgency)[: group_size(len(forced))]:
                failed = failures(stuck)
                forced.append(_Lapse(stuck, failed, set(_excuses(trial, failed))))
                if may_sleep and stuck.section.dormant and failed:
                    absent.remove(stuck.key)
                else:
                    restore(stuck)
        waiting = [dependant for dependant in waiting if dependant.key in absent]
    return forced


def _excuse(journal: Journal, since: int = -1) -> bool:
    """Excuses what now fails through no loss of this step; or only of holdings since a serial.

    False if everything has its prerequisites.
    """
    step, lapses = journal.step, _forced_back(journal)
    for (key, _, _, _, holding), _, excuses in lapses:
        if key not in step.suspects and (since < 0 or (holding and int(key[1:]) > since)):
            step.excused.setdefault(key, set()).update(excuses)
    return bool(lapses)


@contextmanager
def losing(journal: Journal, lost: Section[Rule], path: Path) -> Iterator[None]:
    """Notes what loses its prerequisites in the block, or puts it to sleep if it may."""
    step = journal.step
    if not lost.needed or (lost.form == "picks" and lost.id in step.doubted):
        yield
        return
    if step.unjudged is None:
        _excuse(journal)
        place = path if step.losses < ONE_AT_A_TIME else path[:-1]
        step.unjudged = place, journal.progress.serial
    step.losses += 1
    yield
    if step.losses <= ONE_AT_A_TIME:
        _judge_losses(journal)


def end_of_list(journal: Journal) -> None:
    """Judges together the losses of a long list."""
    if journal.step.unjudged:
        _judge_losses(journal)
    journal.step.losses = 0


def _judge_losses(journal: Journal) -> None:
    step, progress = journal.step, journal.progress
    assert step.unjudged is not None
    (path, serial), step.unjudged = step.unjudged, None
    # What replaces a pick may well have required it.
    if progress.serial > serial and not _excuse(journal, serial):
        return
    slept = True
    while slept:
        slept = False
        for dependant in (
            it.dependant for it in _forced_back(journal, may_sleep=True) if it.failed
        ):
            section, key = dependant.section, dependant.key
            if not section.dormant:
                step.suspects.setdefault(key, path)
            elif (holding := progress.holding(section, key)) and not holding.dormant:
                excused = frozenset(step.excused.get(key, ()))
                set_dormant(journal, section, holding._replace(excused=excused), True, path)
                words = message("verdict.dormant", pick=describe(holding.thing))
                rule = section.address
                journal.report("dormant", path, words, rule, severity="notice")
                slept = True


def wake(journal: Journal) -> bool:
    """Wakes each dormant pick whose prerequisites have returned. True if any."""
    progress, path = journal.progress, journal.step.path
    woke, any_woke = True, False
    while woke and progress.has_dormant:
        woke = False
        sleepers = list(_dependants(journal, dormant=True))
        asleep = {sleeper.key for sleeper in sleepers}
        for sleeper in sleepers:
            assert sleeper.holding is not None
            tests = _unexcused(sleeper, sleeper.holding.excused).tests
            if sleeper.holding.source in asleep or not journal.passes(tests):
                continue
            if holding := progress.holding(sleeper.section, sleeper.key):
                if journal.step.waivers:
                    journal.review(tests, holding.thing.name, path)
                set_dormant(journal, sleeper.section, holding, False, path)
                woke = any_woke = True
    return any_woke


def report_losses(journal: Journal) -> None:
    """At the end of a step: what lost its prerequisites in it and has not got them back."""
    for dependant, failed, _ in _forced_back(journal):
        path = journal.step.suspects.get(dependant.key)
        for condition, _ in failed if path else ():
            words = message(
                "verdict.still_needed", name=dependant.thing.name, requirement=str(condition.text)
            )
            if journal.report("still_needed", path or (), words, condition.id):
                break
