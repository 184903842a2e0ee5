"""What must hold at the end of every step: budgets, limits and the rulebook's checks."""

from __future__ import annotations

from math import ceil

from ...messages import message
from ..values.character import Account
from ..values.functions import RuleError
from ..values.numbers import Number
from ..values.rules import Budget, Condition, Rule, Section
from ..values.things import Thing
from ..values.verdict import Path
from .faults import breach
from .gauges import measure_checks
from .grants import lowest
from .journal import Journal
from .waivers import note_waived, stays_waived


def allowed(journal: Journal, budget: Budget[Rule]) -> Number:
    try:
        return journal.progress.character.budgets.allowed(budget.id)
    except RuleError as error:
        journal.broken(error, journal.step.path)
        return journal.progress.character.budgets.spent(budget.id)


def check_budgets(journal: Journal) -> None:
    progress = journal.progress
    for budget in journal.book.rules.budgets:
        account = progress.accounts[budget.id]
        if account.closed:
            spent = account.past_spent + account.spent
            most = max(account.past_allowed, account.past_spent)
        else:
            spent, most = account.spent, allowed(journal, budget)
        if spent <= most and not progress.faults.waived:
            continue
        rule = budget.address
        excess = spent - progress.faults.reported.get(rule, 0) - most
        if excess <= 0:
            progress.faults.waived.pop(rule, None)
        elif not progress.faults.was_waived(rule, excess, spent):
            echo = journal.doubts(budget.allowed) or budget.id in journal.step.unrefunded
            words = message("verdict.over_budget", budget=budget.name, spent=spent, allowed=most)
            path = _crossing(journal, budget.id, excess)
            if echo or journal.report("over_budget", path, words, rule):
                progress.faults.forgive(rule, excess)
            else:
                progress.faults.waived[rule] = excess, spent


def _crossing(journal: Journal, budget: str, excess: Number) -> Path:
    """The purchase of this step that took the budget past its limit."""
    path = journal.step.path
    for line in reversed(journal.ledger[journal.step.first_line :]):
        if line.budget == budget:
            excess -= line.cost
            if line.cost > 0:
                path = line.keys
            if excess <= 0:
                break
    return path


def lapse(journal: Journal, budget: Budget[Rule], path: Path, closed: bool) -> None:
    """Judges what is left, and starts the budget anew or closes it."""
    account = journal.progress.accounts[budget.id]
    if account.closed:
        return
    most = allowed(journal, budget)
    check_leftover(journal, budget, most - account.spent, path)
    journal.progress.faults.mend(budget.address)
    period = journal.progress.periods.get(budget.id, 0)
    journal.progress.periods[budget.id] = period + 1
    if account.extra > 0:
        journal.progress.lapsed[budget.id, period] = max(most - account.spent, 0)
    journal.progress.accounts[budget.id] = Account(
        closed=closed,
        past_allowed=account.past_allowed + most,
        past_spent=account.past_spent + account.spent,
    )


def check_leftover(journal: Journal, budget: Budget[Rule], left: Number, path: Path) -> None:
    if (
        budget.leftover == "allow"
        or left <= 0
        or journal.progress.faults.unread
        or journal.step.unpriced
    ):
        return
    forbidden = budget.leftover == "forbid"
    key = "verdict.must_be_spent" if forbidden else "verdict.left_unspent"
    words = message(key, budget=budget.name, left=left)
    journal.report("unspent", path, words, budget.address, (), "error" if forbidden else "warning")


def check_limit(journal: Journal, section: Section[Rule]) -> None:
    progress, step = journal.progress, journal.step
    count = progress.bought(section)
    most = journal.value(section.limit, step.path, count) if count else 0
    if count <= most and not progress.faults.waived:
        return
    rule = section.address / "limit"
    excess = count - max(most, 0) - progress.faults.reported.get(rule, 0)
    if excess <= 0:
        progress.faults.waived.pop(rule, None)
    elif not progress.faults.was_waived(rule, excess, count):
        echo = journal.doubts(section.limit) or section.id in step.doubted
        bought = [holding for holding in progress.held[section.id] if not holding.source]
        new = [h.path for h in bought[-ceil(excess) :] if h.path[: len(step.path)] == step.path]
        words = message("verdict.over_limit", section=section.name, count=count, most=most)
        if echo or journal.report("over_limit", new[0] if new else step.path, words, rule):
            progress.faults.forgive(rule, excess)
        else:
            progress.faults.waived[rule] = excess, count


def check_ratings(journal: Journal) -> None:
    """A maximum may fall, and a base may carry its rating past either limit."""
    book, progress, step = journal.book, journal.progress, journal.step
    faults = progress.faults
    for section in book.rules.sections:
        if section.form != "ratings" or section.steady:
            continue
        for entry, rating in progress.view(section.id).items():
            rule = book.terms(section, entry).max if rating > 0 else None
            most = journal.value(rule, step.path, rating, entry) if rule else rating
            if rating > most or faults.reported or faults.waived:
                _check_bound(journal, section, entry, "max", most)
            if progress.fallen and (section.id, entry) in progress.fallen:
                _check_bound(journal, section, entry, "min", lowest(journal, section, entry))
    progress.fallen.clear()


def check_minima(journal: Journal, only_waived: bool = False) -> None:
    """A rating may be on its way up to its minimum until the sheet ends, and 0 is no rating."""
    book, progress = journal.book, journal.progress
    for section in book.rules.sections:
        if section.id not in book.floored or (
            only_waived and not journal.waiver(section.address / "min")
        ):
            continue
        for entry, rating in progress.view(section.id).items():
            if rating and (rule := book.terms(section, entry).min):
                least = journal.value(rule, journal.step.path, rating, entry)
                _check_bound(journal, section, entry, "min", least)


def _check_bound(
    journal: Journal, section: Section[Rule], entry: Thing, side: str, bound: Number
) -> None:
    progress = journal.progress
    rating = progress.rating(section, entry)
    key, figures = breach(section.id, entry, side, rating, bound)
    if figures[0] <= 0:
        progress.faults.mend(key)
    elif key not in progress.faults.reported and not progress.faults.was_waived(key, *figures):
        terms = journal.book.terms(section, entry)
        rule = terms.max if side == "max" else terms.min
        echo = (
            journal.doubts(rule)
            or journal.doubts(terms.base)
            or section.id in progress.faults.unread
        )
        code = "over_maximum" if side == "max" else "under_minimum"
        words = message(
            "verdict.carried_out_of_range",
            name=entry.name,
            figure=section.label(rating),
            side=side,
            bound=section.label(bound),
        )
        stands = echo or journal.report(code, journal.step.path, words, section.address / side)
        progress.faults.note_breach(key, figures, stands)


def is_missing(journal: Journal, section: Section[Rule]) -> bool:
    progress = journal.progress
    if progress.held[section.id]:
        return False
    rule = section.address / "required"
    return (
        rule not in progress.faults.reported
        and rule not in progress.faults.waived
        and section.id not in progress.faults.unread
        and not journal.unsure(section.required)
        and bool(journal.value(section.required, journal.step.path, False))
    )


def report_missing(journal: Journal, section: Section[Rule]) -> None:
    progress, rule = journal.progress, section.address / "required"
    path = journal.step.paths.get(section.id, journal.step.path)
    words = message("verdict.missing_section", section=section.name)
    advice = message("verdict.write_section", id=section.id)
    if journal.report("missing_section", path, words, rule, advice=advice):
        progress.faults.reported[rule] = 1
        progress.faults.unread.add(section.id)
        if section.single:
            progress.faults.gaps[section.id] = journal.step.path
    else:
        progress.faults.waived[rule] = ()


def run_checks(journal: Journal, checks: tuple[Condition[Rule], ...]) -> None:
    """A check that goes on failing is one mistake, or stays waived while it gets no worse."""
    progress, step = journal.progress, journal.step
    if journal.limits is not None:
        measure_checks(journal, checks)
    for check in checks:
        path = step.paths.get(check.about, step.path)
        if journal.value(check.holds, path, True):
            progress.faults.mend(check.id)
            if check.approvals:
                journal.review([(check, ())], message("verdict.this_character"), path)
        elif check.id not in progress.faults.reported:
            if stays_waived(journal, check):
                continue
            subject = message("verdict.this_character")
            if journal.doubts(check.holds) or journal.refuse(check, (), subject, path):
                progress.faults.reported[check.id] = 1
            else:
                note_waived(journal, check)
