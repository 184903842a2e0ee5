"""Dropping picks, and what is refunded."""

from __future__ import annotations

from fractions import Fraction

from .grants import describe, fits, release
from .journal import Journal
from .numbers import Number, simplest
from .prices import Bill, count_against_limit
from .progress import Holding
from .rules import Rule, Section, Sell
from .support import losing
from .things import Thing
from .verdict import Path


def _price_now(
    journal: Journal, section: Section[Rule], holding: Holding
) -> tuple[tuple[str, Number], ...]:
    """A pick from `start` has no history, so it counts as bought at this stage's price."""
    buy = journal.book.stages.by_id[journal.step.stage].buy.get(section.id)
    if buy is None:
        return ()
    trial = Journal(journal.progress.fork())
    trial.step.stage = journal.step.stage
    trial.progress.update(section, holding.key, None)
    bill = Bill(trial, holding.path)
    bill.charge(
        section, buy, (holding.thing, journal.book.blank(section.type)), holding.thing.quantity
    )
    return tuple(bill.costs.items())


def drop(
    journal: Journal, section: Section[Rule], sell: Sell[Rule], wanted: Thing, path: Path
) -> None:
    """Drops the latest picks that fit: one, or in a section with quantities as many as it says."""
    progress = journal.progress
    fitting = [
        holding
        for holding in progress.held[section.id]
        if holding.thing.quantity > 0 and fits(wanted, holding.thing)
    ]
    bought = [holding for holding in fitting if not holding.source]
    owned = sum(holding.thing.quantity for holding in bought)
    left = wanted.quantity
    if owned < left:
        message = f"{describe(wanted)} is not owned, so it cannot be dropped"
        if owned:
            message = f"only {owned} of {wanted.name} can be dropped, not {left}"
        elif fitting:
            message = (
                f"{wanted.name} was granted by {fitting[0].granted_by}, and goes only with that"
            )
        journal.report("not_owned", path, message)
        buy = journal.book.stages.by_id[journal.step.stage].buy.get(section.id)
        for budget in (*sell.refund, *(buy.pay if buy and sell.refund_paid else ())):
            journal.step.unrefunded.add(budget)
        return
    count_against_limit(journal, sell.limit, "sell", section, path)
    with losing(journal, section, path):
        while left > 0:
            holding = bought.pop()
            thing = holding.thing
            count = min(left, thing.quantity)
            left -= count
            journal.review([(c, (thing,)) for c in sell.requires], thing.name, path, every=False)
            share = Fraction(count, thing.quantity)
            bill = Bill(journal, path)
            bill.refund(sell.refund, (thing,), count)
            price = _price_now(journal, section, holding) if holding.paid is None else holding.paid
            for budget, paid in price if sell.refund_paid else ():
                if not progress.accounts[budget].closed:
                    bill.spend(budget, -simplest(paid * share))
            bill.post(f"Drop {describe(thing.but(quantity=count))}")
            give_up(journal, section, holding, count, path)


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
    journal.progress.update(section, holding.key, holding._replace(thing=kept, paid=paid))
    journal.changed(path)
