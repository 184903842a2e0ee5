"""`start`: a character with no history."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from ...messages import message
from ..values.character import Account
from ..values.numbers import LARGEST
from ..values.raw import is_empty
from ..values.reader import Sought
from ..values.rules import Rule, Stage
from ..values.verdict import Path
from . import closing
from .amounts import AmountPurchase
from .gaps import suppose
from .grants import lowest
from .journal import Found, Journal
from .order_search import SLICES, find_order
from .ordering import Purchase, settle
from .origins import Grantable, could_be_granted, warn_of_orphans
from .picks import PickPurchase
from .purchases import read_picks, read_ratings
from .questions import left_to_buy, report_unanswered, set_answers_aside
from .ratings import RatingPurchase, check_scale
from .step_record import Step
from .steps import FREE, close_step, split_step
from .waivers import read_waivers


def play_start(journal: Journal, raw: object, path: Path, skipped: Sequence[Stage[Rule]]) -> None:
    book = journal.book
    journal.step = Step("", path)
    journal.starting = True
    words = message("verdict.unchecked_history")
    journal.report("unchecked_history", path, words, severity="notice")
    budgets = tuple(id.lower() for id in book.budgets.by_id)
    found, special = split_step(journal, raw, path, ("waive", "budgets", *budgets))
    journal.step.paths = {id: here for id, (_, here) in found.items()}
    if "waive" in special:
        read_waivers(journal, *special.pop("waive"))
    suppose(journal, found)
    set_answers_aside(journal, found, lambda _: True, lambda trial: _play(trial, found))
    amounts, ratings, picks = _play(journal, found)
    if journal.step.answers:
        picks += _play(journal, left_to_buy(journal, found))[2]
    report_unanswered(journal)
    for rating in ratings:
        _check_rating(journal, rating)
    warn_of_orphans(journal, amounts, ratings, picks)
    _open_budgets(journal, special, skipped)
    close_step(journal, [id for stage in skipped for id in book.required[stage.id]])
    journal.starting = False


def _play(
    journal: Journal, found: Found
) -> tuple[list[AmountPurchase], list[RatingPurchase], list[PickPurchase]]:
    ratings: list[RatingPurchase] = []
    picks: list[PickPurchase] = []
    amounts: list[AmountPurchase] = []
    for section in journal.book.rules.sections:
        if section.id not in found:
            continue
        given, here = found[section.id]
        if section.form == "ratings":
            ratings += read_ratings(journal, section, FREE, given, here)
        elif section.form == "picks":
            picks += read_picks(journal, section, FREE, given, here)
        elif (amount := journal.reader.number(given, here, section.type.base == "int")) is not None:
            amounts.append(AmountPurchase(journal, section, FREE, amount, here))
    _take_all(journal, amounts, ratings, picks)
    return amounts, ratings, picks


def _take_all(
    journal: Journal,
    amounts: list[AmountPurchase],
    ratings: list[RatingPurchase],
    picks: list[PickPurchase],
) -> None:
    progress = journal.progress
    # A stated rating is final: a base that moves later does not carry it along.
    for rating in ratings:
        progress.rating(rating.section, rating.entry)
        progress.pinned.add((rating.section.id, rating.entry))
    journal.changed(journal.step.path)
    grantable = Grantable(journal, ratings, [(pick.section, pick.thing) for pick in picks])
    for rating in ratings:
        rating.grantable = grantable.of(rating) or 0
    first, *others = _arrangements(journal, amounts, ratings, picks)
    legal = (
        it for it in (first, *others) if others and _take(journal.trial(), list(map(copy, it)))
    )
    _take(journal, next(legal, first))
    for rating in ratings:
        progress.view(rating.section.id)[rating.entry] = rating.target
    journal.changed(journal.step.path)
    progress.pinned.clear()
    progress.fallen.clear()
    for (id, entry), history in progress.histories.items():
        section = journal.book.sections.by_id[id]
        history.fit(progress.rating(section, entry), lowest(journal, section, entry))


def _arrangements(
    journal: Journal,
    amounts: list[AmountPurchase],
    ratings: list[RatingPurchase],
    picks: list[PickPurchase],
) -> list[list[Purchase]]:
    """A pick that another may grant goes after it, and a rating after what may move its base.

    Picks whose grants have conditions go last of their like, or else first.
    """
    granted = could_be_granted(journal, ratings, picks)
    bases = journal.progress.bases
    fixed = [rating for rating in ratings if (rating.section.id, rating.entry) not in bases]
    moving = [rating for rating in ratings if (rating.section.id, rating.entry) in bases]

    def is_conditional(pick: PickPurchase) -> bool:
        return any(grant.when for grant in pick.terms.grants)

    def arranged(sign: int) -> list[Purchase]:
        def place(pick: PickPurchase) -> tuple[int, int]:
            return granted.get((pick.section.id, pick.thing), 0), sign * is_conditional(pick)

        return [*amounts, *fixed, *sorted(picks, key=place), *moving]

    return [arranged(1), arranged(-1)] if any(map(is_conditional, picks)) else [arranged(1)]


def _take(journal: Journal, purchases: list[Purchase]) -> bool:
    """True if the journal has no error then."""
    for position in find_order(journal, purchases):
        purchases[position].advance(journal, share=SLICES)
    settle(journal, [purchase for purchase in purchases if not purchase.done])
    return all(problem.severity != "error" for problem in journal.problems)


def _check_rating(journal: Journal, rating: RatingPurchase) -> None:
    section, entry, target, path = rating.section, rating.entry, rating.target, rating.path
    for rising in (True, False):
        if check_scale(journal, section, rating.terms, entry, target, path, rising) != target:
            return
    base = journal.progress.base(section, entry)
    increment = rating.terms.increment
    if increment != 1 and (target - base) % increment:
        words = message(
            "verdict.starts_off_increment",
            name=entry.name,
            increment=increment,
            figure=section.label(target),
        )
        journal.report("off_increment", path, words, section.address / "increment")


def _open_budgets(journal: Journal, special: Found, skipped: Sequence[Stage[Rule]]) -> None:
    """What the skipped stages allowed is gone, but for what the sheet says is unspent."""
    book, reader = journal.book, journal.reader
    unspent = {id: special[id.lower()] for id in book.budgets.by_id if id.lower() in special}
    if "budgets" in special:
        raw, path = special["budgets"]
        items = reader.mapping(raw, path, "unspent")
        named = reader.keyed(book.budgets, items, path, Sought("budget"), "unknown_id")
        for id, given in named.items():
            reader.note(unspent, id, *given)
    past = {stage.id for stage in skipped}
    for budget in book.rules.budgets:
        account = journal.progress.accounts[budget.id] = Account()
        fresh = (budget.until or budget.resets) and past.isdisjoint(budget.stages)
        raw, path = unspent.get(budget.id, (None, ()))
        if not budget.resets and not (fresh and is_empty(raw)):
            account.extra = -closing.allowed(journal, budget)
        amount = 0 if is_empty(raw) else reader.number(raw, path, whole=False)
        if amount is None or amount < 0:
            if amount is not None:
                reader.fault(
                    "out_of_range", path, message("verdict.negative_unspent", budget=budget.name)
                )
            journal.progress.faults.forgive(budget.address, LARGEST)
        else:
            account.extra += amount
        if budget.until in past:
            account.closed, account.past_allowed = True, max(amount or 0, 0)
