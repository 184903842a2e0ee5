"""Reading how much of each limit a step has used."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..values.address import Address
from ..values.functions import RuleError
from ..values.numbers import Number
from ..values.rules import Condition, Gauge, Rule, Section, Stage
from ..values.things import Thing
from ..values.verdict import Limit, Path
from .journal import Journal


def measure_checks(journal: Journal, checks: Iterable[Condition[Rule]]) -> None:
    for check in checks:
        for gauge in check.shows:
            _note(journal, _read(journal, check, gauge, (), gauge.about or None, None))


def measure_pick(journal: Journal, section: Section[Rule], thing: Thing, path: Path) -> None:
    """Just before it is taken, which is when its checks are judged."""
    for check in journal.book.terms(section, thing).checks:
        for gauge in check.shows:
            _note(journal, _read(journal, check, gauge, (thing,), section.id, path))


def measure_sections(journal: Journal) -> None:
    for section in journal.book.rules.sections:
        if section.limit and not section.play:
            count = journal.progress.bought(section)
            rule = section.address / "limit"
            _note(journal, _counted(journal, rule, section, count, section.limit))


def measure_stage(journal: Journal, stage: Stage[Rule]) -> None:
    for action, terms in (("buy", stage.buy), ("sell", stage.sell)):
        for section in journal.book.rules.sections:
            if section.id in terms and (limit := terms[section.id].limit):
                rule = Address("stages", stage.id, action, section.id, "limit")
                count = journal.step.counts.get(rule, 0)
                _note(journal, _counted(journal, rule, section, count, limit))


def _note(journal: Journal, limits: Iterator[Limit]) -> None:
    """A figure that has no value is left out. The verdict reports that, if it matters."""
    assert journal.limits is not None
    with suppress(RuleError):
        journal.limits += list(limits)


def _is_open(journal: Journal, allowed: Rule | None) -> bool:
    """Whether a pick that is still missing decides it."""
    return bool(allowed and any(id in journal.progress.faults.gaps for id in allowed.reads))


def _counted(
    journal: Journal, rule: str, section: Section[Rule], count: Number, limit: Rule
) -> Iterator[Limit]:
    if not _is_open(journal, limit):
        most = max(limit.run(journal.progress.character), 0)
        yield Limit(rule, section.name, section.id, None, count, most)


def _read(
    journal: Journal,
    check: Condition[Rule],
    gauge: Gauge[Rule],
    given: tuple[Thing, ...],
    section: str | None,
    pick: Path | None,
) -> Iterator[Limit]:
    if _is_open(journal, gauge.allowed):
        return
    character = journal.progress.character
    items = gauge.each.run(character, *given) if gauge.each else None
    for args in [given] if items is None else [(*given, item) for item in items]:
        if gauge.when is None or gauge.when.run(character, *args):
            name, used = gauge.name.run(character, *args), gauge.used.run(character, *args)
            allowed = gauge.allowed.run(character, *args) if gauge.allowed else None
            if used or not (gauge.each and _is_lacking(journal, gauge.each, args[-1], section)):
                yield Limit(check.id, str(name), section, pick, used, allowed)


def _is_lacking(journal: Journal, each: Rule, item: object, shown_in: str | None) -> bool:
    """Whether it is an entry at 0, as a list of some other section's ratings gives them too."""
    rated = (id for id in each.reads if id != shown_in and id in journal.book.zeros)
    return isinstance(item, Thing) and any(journal.progress.view(id).get(item) == 0 for id in rated)
