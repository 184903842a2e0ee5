"""What must hold at the end of every step: budgets, limits and the rulebook's checks."""

from __future__ import annotations

from math import ceil

from .functions import RuleError
from .journal import Journal
from .numbers import Number, show_number
from .progress import Account
from .rules import Budget, Condition, Rule, Section
from .verdict import Path

_SUBJECT = "This character"


def allowed(journal: Journal, budget: Budget[Rule]) -> Number:
    try:
        return journal.progress.allowed(budget.id)
    except RuleError as error:
        journal.broken(error, journal.step.path)
        return journal.progress.spent(budget.id)


def check_budgets(journal: Journal) -> None:
    for budget in journal.book.rules.budgets:
        account = journal.progress.accounts[budget.id]
        if account.closed:
            continue
        most = allowed(journal, budget)
        excess = account.spent - account.forgiven - most
        if excess <= 0:
            continue
        if not journal.doubts(budget.allowed) and budget.id not in journal.step.unrefunded:
            figures = f"{show_number(account.spent)} spent, but only {show_number(most)} allowed"
            path = _crossing(journal, budget.id, excess)
            journal.report("over_budget", path, f"{budget.name}: {figures}", f"budgets.{budget.id}")
        account.forgiven += excess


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
    journal.progress.accounts[budget.id] = Account(
        closed=closed,
        past_allowed=account.past_allowed + most,
        past_spent=account.past_spent + account.spent,
    )


def check_leftover(journal: Journal, budget: Budget[Rule], left: Number, path: Path) -> None:
    if budget.leftover == "allow" or left <= 0 or journal.progress.unread or journal.step.unpriced:
        return
    forbidden = budget.leftover == "forbid"
    message = (
        f"{budget.name}: {show_number(left)} {'must be spent' if forbidden else 'left unspent'}"
    )
    journal.report(
        "unspent", path, message, f"budgets.{budget.id}", (), "error" if forbidden else "warning"
    )


def check_limit(journal: Journal, section: Section[Rule]) -> None:
    progress, step = journal.progress, journal.step
    bought = [holding for holding in progress.held[section.id] if not holding.source]
    if not bought:
        return
    rule = f"sections.{section.id}.limit"
    most = journal.value(section.limit, step.path, len(bought))
    excess = len(bought) - max(most, 0) - progress.reported.get(rule, 0)
    if excess <= 0:
        return
    progress.reported[rule] = progress.reported.get(rule, 0) + excess
    if not journal.doubts(section.limit) and section.id not in step.doubted:
        new = [h.path for h in bought[-ceil(excess) :] if h.path[: len(step.path)] == step.path]
        message = f"{section.name}: {len(bought)} owned, but only {show_number(most)} allowed"
        journal.report("over_limit", new[0] if new else step.path, message, rule)


def check_maxima(journal: Journal) -> None:
    """A maximum may fall, and a base may carry its rating up."""
    progress, step = journal.progress, journal.step
    for section, entry, rule in journal.book.moving_maxima:
        rating, key = progress.view(section.id)[entry], f"{section.id}.{entry}"
        most = journal.value(rule, step.path, rating, entry) if rating > 0 else rating
        if rating <= most:
            progress.reported.pop(key, None)
        elif key not in progress.reported:
            progress.reported[key] = 1
            if not journal.doubts(rule):
                message = (
                    f"{entry.name} is {show_number(rating)}, "
                    f"and can now be {show_number(most)} at most"
                )
                journal.report("over_maximum", step.path, message, f"sections.{section.id}.max")


def is_missing(journal: Journal, section: Section[Rule]) -> bool:
    return (
        not journal.progress.held[section.id]
        and f"sections.{section.id}.required" not in journal.progress.reported
        and section.id not in journal.progress.unread
        and not journal.unsure(section.required)
        and bool(journal.value(section.required, journal.step.path, False))
    )


def report_missing(journal: Journal, section: Section[Rule]) -> None:
    rule = f"sections.{section.id}.required"
    journal.progress.reported[rule] = 1
    path = journal.step.paths.get(section.id, journal.step.path)
    journal.report(
        "missing_section", path, f"{section.name} must be chosen", rule, (f"add `{section.id}`",)
    )


def run_checks(journal: Journal, checks: tuple[Condition[Rule], ...]) -> None:
    """A check that goes on failing is one mistake; but a waiver covers only its own step."""
    reported, step = journal.progress.reported, journal.step
    for check in checks:
        path = step.paths.get(check.about, step.path)
        if journal.value(check.holds, path, True):
            reported.pop(check.id, None)
            if check.approvals:
                journal.review([(check, ())], _SUBJECT, path)
        elif check.id not in reported or (reported[check.id] == 0 and check.about in step.paths):
            stands = journal.doubts(check.holds) or journal.refuse(check, (), _SUBJECT, path)
            reported[check.id] = int(stands)


def check_waivers(journal: Journal) -> None:
    for waiver in journal.step.waivers:
        if not waiver.used:
            message = f"this step breaks no rule called `{waiver.rule}`"
            notes = ("a waiver names the `rule` of a problem in the verdict",)
            journal.report("unused_waiver", waiver.path, message, None, notes, "warning")
    journal.step.waivers = []
