"""Dropping picks, and what is refunded."""

from __future__ import annotations

from fractions import Fraction

from ...messages import message
from ..values.bonuses import occasions
from ..values.functions import RuleError
from ..values.numbers import Number, simplest
from ..values.rules import Grant, Rule, Section, Sell
from ..values.things import Thing, fits
from ..values.verdict import Path
from .binding import marks_in_use
from .grants import grant_anew, grants_at, release, use_up
from .journal import Journal
from .prices import Bill, count_against_limit
from .progress import Holding
from .support import losing
from .vacancy import describe


def _price_now(
    journal: Journal, section: Section[Rule], holding: Holding
) -> tuple[tuple[str, Number], ...]:
    """A pick from `start` has no history, so it counts as bought at this stage's price."""
    buy = journal.book.stages.by_id[journal.step.stage].buy.get(section.id)
    if buy is None:
        return ()
    trial = journal.trial()
    trial.progress.update(section, holding.key, None)
    bill = Bill(trial, holding.path)
    bill.charge(
        section, buy, (holding.thing, journal.book.blank(section.type)), holding.thing.quantity
    )
    return tuple(bill.costs.items())


def drop(
    journal: Journal, section: Section[Rule], sell: Sell[Rule], wanted: Thing, path: Path
) -> None:
    """Drops one pick that fits, or a quantity: spare ones first, bought ones, the latest."""
    progress = journal.progress
    journal.count_search(len(progress.held[section.id]))
    fitting = [
        holding
        for holding in reversed(progress.held[section.id])
        if holding.thing == wanted and holding.thing.quantity > 0 and fits(wanted, holding.thing)
    ]
    granted_by = next((it.granted_by for it in reversed(fitting) if it.granted_by), "")
    going: list[Holding] = []
    owned, left = 0, wanted.quantity
    in_use = marks_in_use(journal, section) if section.marked and len(fitting) > 1 else set()
    for holding in sorted(fitting, key=lambda it: (it.thing.mark_ in in_use, bool(it.source))):
        if owned < left and (sell.granted or not holding.source):
            going.append(holding)
            owned += holding.thing.quantity
    if owned < left:
        words = message("verdict.not_owned", pick=describe(wanted))
        if owned:
            words = message("verdict.too_few_owned", name=wanted.name, owned=owned, count=left)
        elif granted_by:
            words = message("verdict.granted_stays", name=wanted.name, source=granted_by)
        if section.id not in progress.faults.unread:
            journal.report("not_owned", path, words)
        buy = journal.book.stages.by_id[journal.step.stage].buy.get(section.id)
        for budget in (*sell.refund, *(buy.pay if buy and sell.refund_paid else ())):
            journal.step.unrefunded.add(budget)
        return
    count_against_limit(journal, sell.limit, "sell", section, path)
    with losing(journal, section, path):
        for holding in going:
            thing = holding.thing
            count = min(left, thing.quantity)
            left -= count
            journal.review([(c, (thing,)) for c in sell.requires], thing.name, path, every=False)
            share = Fraction(count, thing.quantity)
            bill = Bill(journal, path)
            bill.refund(sell.refund, (thing,), count)
            price = holding.paid if sell.refund_paid else ()
            bill.repay(_price_now(journal, section, holding) if price is None else price, share)
            bill.post(message("verdict.drop", pick=describe(thing.but(quantity=count))))
            step, cost = journal.step, sum(bill.costs.values())
            if holding.source:
                use_up(journal, section, holding, cost < 0)
            step.buying_off, step.refunding = cost > 0, cost < 0
            give_up(journal, section, holding, count, path)
            step.buying_off = step.refunding = False


def give_up(
    journal: Journal, section: Section[Rule], holding: Holding, count: int, path: Path
) -> None:
    """Removes some of a pick's quantity, or the pick."""
    thing = holding.thing
    rest = thing.quantity - count
    if min(rest, thing.quantity) <= 0:
        release(journal, section, holding, path)
        return
    kept = thing.but(quantity=rest, answers={**thing.answers, "quantity": rest})
    share = Fraction(rest, thing.quantity)
    paid = holding.paid and tuple((b, simplest(cost * share)) for b, cost in holding.paid)
    rest_of_it = holding._replace(thing=kept, paid=paid)
    journal.progress.update(section, holding.key, rest_of_it)
    journal.changed(path)
    if holding.key in journal.progress.grants_made:
        _regrant(journal, section, thing, rest_of_it, path)


def _regrant(
    journal: Journal, section: Section[Rule], whole: Thing, rest: Holding, path: Path
) -> None:
    """Grants that depend on a pick's quantity are made again for what is left of it."""
    progress = journal.progress
    earlier = progress.held[section.id][: progress.position(section, rest.key)]
    terms = journal.book.terms(section, whole)
    rank = sum(terms.series(holding.thing) == terms.series(whole) for holding in earlier)
    grants = grants_at(terms, rank, rank + 1)
    if _outcomes(journal, grants, whole) != _outcomes(journal, grants, rest.thing):
        grant_anew(journal, section, rest.key, grants, path)


def _outcomes(journal: Journal, grants: tuple[Grant[Rule], ...], this: Thing) -> list[object]:
    try:
        return [
            rule.run(*args)
            for grant in grants
            for args in occasions(grant, journal.progress.character, this)
            for rule in (grant.entry, grant.amount, grant.choose, *grant.choices.values())
            if rule
        ]
    except RuleError:
        return []
