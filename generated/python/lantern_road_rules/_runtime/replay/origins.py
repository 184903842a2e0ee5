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
                    if grant.entry is None and grant.action == "add":
                        yield _Offering(grant, args, (section.id, this), (grant.to, ""), count)
                    elif grant.entry and not grant.choose and (target := grant.entry.run(*args)):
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


class Grantable:
    """The most that the grants of some ratings and picks can give, of each rating and pick."""

    def __init__(
        self,
        journal: Journal,
        ratings: Sequence[RatingPurchase],
        picks: Sequence[tuple[Section[Rule], Thing]],
    ) -> None:
        self.most: dict[tuple[str, str], float] = {}
        for grant, args, source, target, times in _offerings(journal, ratings, picks):
            amount = inf if grant.amount and grant.amount.reads else 1
            if grant.amount and amount == 1:
                amount = max(journal.value(grant.amount, journal.step.path, 0, *args[1:]), 0)
            if source != target:
                self.most[target] = self.most.get(target, 0) + amount * times

    def of(self, rating: RatingPurchase) -> float | None:
        """None if no grant reaches it, either way."""
        keys = {(rating.section.id, it) for it in (rating.entry, rating.entry.id)}
        amounts = [self.most[key] for key in keys if key in self.most]
        return sum(amounts) if amounts else None


def warn_of_orphans(
    journal: Journal,
    amounts: Sequence[AmountPurchase],
    ratings: Sequence[RatingPurchase],
    picks: Sequence[PickPurchase],
) -> None:
    """Of what no stage sells and nothing on the sheet grants."""
    book, progress = journal.book, journal.progress
    if progress.faults.unread:
        return
    sold = {id for stage in book.rules.stages for id in stage.buy}

    def warn(section: Section[Rule], name: Words, path: Path) -> None:
        words = message("verdict.ungranted", section=section.name, thing=name)
        journal.report("ungranted", path, words, section.address, severity="warning")

    held = [(book.sections.by_id[id], h.thing) for id, its in progress.held.items() for h in its]
    grantable = Grantable(journal, ratings, held)
    for amount in amounts:
        id = amount.section.id
        if id not in sold and amount.amount and (id, "") not in grantable.most:
            warn(amount.section, show_number(amount.amount), amount.path)
    for rating in ratings:
        section = rating.section
        if section.id not in journal.step.doubted and not _in_reach(journal, rating, grantable):
            words = message(
                "verdict.unreached", name=rating.entry.name, figure=section.label(rating.target)
            )
            journal.report("ungranted", rating.path, words, section.address, severity="warning")
    for pick in picks:
        key = pick.section.id, pick.thing
        grantable.most[key] = grantable.most.get(key, 0) - 1
        if pick.section.id not in sold and grantable.most[key] < 0:
            warn(pick.section, pick.thing.name, pick.path)


def _in_reach(journal: Journal, rating: RatingPurchase, grantable: Grantable) -> bool:
    section, entry, given = rating.section, rating.entry, grantable.of(rating)
    base = journal.progress.base(section, entry)
    if rating.target < base:
        return given is not None or section.id in journal.book.sold_back
    buys = (stage.buy.get(section.id) for stage in journal.book.rules.stages)
    caps = [
        journal.value(buy.max, rating.path, inf, entry)
        if buy.max and section.steady and not buy.max.reads
        else inf
        for buy in filter(None, buys)
    ]
    return bool(rating.target <= max([base, *caps]) + (given or 0))
