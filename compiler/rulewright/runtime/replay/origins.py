"""What could have given a `start` the things that it lists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import NamedTuple

from ...messages import Words, message, show_number
from ..values.bonuses import occasions
from ..values.functions import RuleError
from ..values.rules import Grant, Rule, Section
from ..values.things import Thing
from ..values.verdict import Path
from .amounts import AmountPurchase
from .journal import Journal
from .picks import PickPurchase
from .ratings import RatingPurchase


class _Offering(NamedTuple):
    grant: Grant[Rule]
    args: tuple[object, ...]
    source: tuple[str, str]
    target: tuple[str, str]
    times: int


def _offerings(
    journal: Journal,
    ratings: Sequence[RatingPurchase],
    picks: Sequence[tuple[Section[Rule], Thing]],
) -> Iterator[_Offering]:
    """Every grant that these may make. A `when` may have held at some time, so it is ignored."""
    sources = [(r.section, r.entry, r.target, ceil(r.target / r.terms.increment)) for r in ratings]
    for section, this, level, times in (*sources, *((*pick, inf, 1) for pick in picks)):
        terms = journal.book.terms(section, this)
        once = [(grant, 1) for rank in terms.ranks if rank.at <= level for grant in rank.grants]
        for grant, count in (*((grant, times) for grant in terms.grants if times > 0), *once):
            try:
                for args in occasions(grant, journal.progress.character, this, always=True):
                    if grant.entry and (target := grant.entry.run(*args)):
                        yield _Offering(grant, args, (section.id, this), (grant.to, target), count)
            except RuleError:
                continue


def could_be_granted(
    journal: Journal, ratings: Sequence[RatingPurchase], picks: Sequence[PickPurchase]
) -> dict[tuple[str, str], int]:
    """The picks that the others may grant, each with the number of grants that lead to it."""
    gives: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for offering in _offerings(journal, ratings, [(pick.section, pick.thing) for pick in picks]):
        if offering.grant.action == "give":
            gives.setdefault(offering.source, []).append(offering.target)
    targets = {target for given in gives.values() for target in given}
    depths: dict[tuple[str, str], int] = {}
    pending = [source for source in gives if source not in targets]
    for source in pending:
        for target in gives.get(source, ()):
            if target not in depths:
                depths[target] = depths.get(source, 0) + 1
                pending.append(target)
    return depths


def warn_of_orphans(
    journal: Journal,
    amounts: Sequence[AmountPurchase],
    ratings: Sequence[RatingPurchase],
    picks: Sequence[PickPurchase],
) -> None:
    """Of what no stage sells and nothing on the sheet grants."""
    book, progress = journal.book, journal.progress
    sold = {id for stage in book.rules.stages for id in stage.buy}
    if progress.faults.unread or sold.issuperset(journal.step.paths):
        return

    def warn(section: Section[Rule], name: Words, path: Path) -> None:
        words = message("verdict.ungranted", section=section.name, thing=name)
        journal.report("ungranted", path, words, section.address, severity="warning")

    held = [(book.sections.by_id[id], h.thing) for id, its in progress.held.items() for h in its]
    most: dict[tuple[str, str], float] = {}
    for grant, args, source, target, times in _offerings(journal, ratings, held):
        amount = inf if grant.amount and grant.amount.reads else 1
        if grant.amount and amount == 1:
            amount = max(journal.value(grant.amount, journal.step.path, 0, *args[1:]), 0)
        if source != target:
            most[target] = most.get(target, 0) + amount * times
    for amount_of in amounts:
        if amount_of.section.id not in sold and amount_of.amount:
            warn(amount_of.section, show_number(amount_of.amount), amount_of.path)
    for rating in ratings:
        id, entry = rating.section.id, rating.entry
        given = most.get((id, entry), 0) + (most.get((id, entry.id), 0) if entry != entry.id else 0)
        if id not in sold and rating.target > progress.base(rating.section, entry) + given:
            rated = message("common.entry_with_figure", entry=entry.name, figure=rating.target)
            warn(rating.section, rated, rating.path)
    for pick in picks:
        key = pick.section.id, pick.thing
        most[key] = most.get(key, 0) - 1
        if pick.section.id not in sold and most[key] < 0:
            warn(pick.section, pick.thing.name, pick.path)
