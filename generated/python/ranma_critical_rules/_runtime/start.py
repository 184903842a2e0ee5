"""`start`: a character with no history."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from . import closing
from .journal import Journal, Step
from .numbers import LARGEST, show_number
from .ordering import Purchase, settle, take_legal
from .orders import read_picks, read_ratings
from .progress import Account
from .ratings import RatingPurchase, add_number, check_scale
from .reader import is_empty
from .rules import Rule, Stage
from .steps import FREE, Found, close_step, read_waivers, split_step
from .verdict import Path

MOST_ORDERS_TRIED = 500


def play_start(journal: Journal, raw: object, path: Path, skipped: Sequence[Stage[Rule]]) -> None:
    book = journal.book
    journal.step = Step("", path)
    journal.starting = True
    message = "this character starts with no history, so what it cost is not checked"
    journal.report("unchecked_history", path, message, severity="notice")
    budgets = tuple(id.lower() for id in book.budgets.by_id)
    found, special = split_step(journal, raw, path, ("waive", "budgets", *budgets))
    journal.step.paths = {id: here for id, (_, here) in found.items()}
    if "waive" in special:
        read_waivers(journal, *special.pop("waive"))

    ratings: list[RatingPurchase] = []
    picks: list[Purchase] = []
    for section in book.rules.sections:
        if section.id not in found:
            continue
        given, here = found[section.id]
        if section.form == "ratings":
            ratings += read_ratings(journal, section, FREE, given, here)
        elif section.form == "picks":
            picks += read_picks(journal, section, FREE, given, here)
        elif (amount := journal.reader.number(given, here, section.type.base == "int")) is not None:
            add_number(journal, section, FREE, amount, here)
    _take_all(journal, ratings, picks)
    for rating in ratings:
        _check_rating(journal, rating)
    _open_budgets(journal, special, skipped)
    close_step(journal, [id for stage in skipped for id in book.required[stage.id]])
    journal.starting = False


def _take_all(journal: Journal, ratings: list[RatingPurchase], picks: list[Purchase]) -> None:
    progress = journal.progress
    # A stated rating is final: a base that moves later does not carry it along.
    for rating in ratings:
        progress.rating(rating.section, rating.entry)
        progress.pinned.add((rating.section.id, rating.entry))
    journal.changed(journal.step.path)
    purchases = [*ratings, *picks]
    order = _find_order(journal, purchases)
    for position in order:
        purchases[position].advance(journal)
    settle(journal, [purchase for purchase in purchases if not purchase.done])
    for rating in ratings:
        progress.view(rating.section.id)[rating.entry] = rating.target
    journal.changed(journal.step.path)
    progress.pinned.clear()


def _trial(journal: Journal, purchases: Sequence[Purchase]) -> tuple[Journal, list[Purchase]]:
    trial = Journal(journal.progress.fork())
    trial.starting = True
    trial.step = Step("", journal.step.path, waivers=[copy(w) for w in journal.step.waivers])
    trial.step.listed = journal.step.listed.copy()
    return trial, [copy(purchase) for purchase in purchases]


def _find_order(journal: Journal, purchases: Sequence[Purchase]) -> list[int]:
    """What to take first, where the listed order fails only because one thing shuts out another."""
    trial, copies = _trial(journal, purchases)
    stuck = take_legal(trial, copies)
    tests = (test for purchase in stuck for test in purchase.tests(trial))
    if not any(test[0].order_matters and not trial.passes([test]) for test in tests):
        return []
    tries = 0
    seen: set[frozenset[int]] = set()
    pending: list[tuple[list[int], Journal, list[Purchase]]] = [([], *_trial(journal, purchases))]
    while pending and tries < MOST_ORDERS_TRIED:
        order, state, left = pending.pop(0)
        trial, copies = _trial(state, left)
        stuck = take_legal(trial, copies)
        if not stuck:
            return order
        wanted = [position for position, purchase in enumerate(copies) if not purchase.done]
        found = []
        for position in [*wanted, *(p for p in range(len(left)) if p not in wanted)]:
            taken = frozenset([*order, position])
            if (
                left[position].done
                or taken in seen
                or not state.passes(left[position].tests(state))
            ):
                continue
            tries += 1
            trial, copies = _trial(state, left)
            copies[position].advance(trial)
            seen.add(taken)
            found.append(([*order, position], trial, copies))
        # Taking a stuck purchase is progress, so that line is followed first.
        gains = [line for line in found if line[0][-1] in wanted]
        pending = gains + pending + [line for line in found if line not in gains]
    return []


def _check_rating(journal: Journal, rating: RatingPurchase) -> None:
    section, entry, target, path = rating.section, rating.entry, rating.target, rating.path
    for rising in (True, False):
        if check_scale(journal, section, rating.terms, entry, target, path, rising) != target:
            return
    base = journal.progress.base(section, entry)
    increment = rating.terms.increment
    if increment != 1 and (target - base) % increment:
        message = (
            f"{entry.name} moves in steps of {show_number(increment)}, "
            f"so it cannot be {show_number(target)}"
        )
        journal.report("off_increment", path, message, f"sections.{section.id}.increment")


def _open_budgets(journal: Journal, special: Found, skipped: Sequence[Stage[Rule]]) -> None:
    """What the skipped stages allowed is gone, but for what the sheet says is unspent."""
    book, reader = journal.book, journal.reader
    unspent = {id: special[id.lower()] for id in book.budgets.by_id if id.lower() in special}
    if "budgets" in special:
        raw, path = special["budgets"]
        items = reader.mapping(raw, path, "a mapping from budgets to what is unspent")
        unspent |= reader.keyed(book.budgets, items, path, "budget", "unknown_id")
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
                    "out_of_range", path, f"what is unspent of {budget.name} must be at least 0"
                )
            account.forgiven = LARGEST
        else:
            account.extra += amount
        if budget.until in past:
            account.closed, account.past_allowed = True, max(amount or 0, 0)
