"""What must hold at the end of every step: budgets, limits and the rulebook's checks."""

from __future__ import annotations

from math import ceil

from .functions import RuleError
from .grants import lowest
from .journal import Journal
from .numbers import Number, show_number
from .progress import Account
from .rules import Budget, Condition, Rule, Section
from .things import Thing
from .verdict import Path

_SUBJECT = "This character"


def allowed(journal: Journal, budget: Budget[Rule]) -> Number:
    try:
        return journal.progress.allowed(budget.id)
    except RuleError as error:
        journal.broken(error, journal.step.path)
        return journal.progress.spent(budget.id)


def _was_waived(journal: Journal, key: str, *figures: Number) -> bool:
    """Whether an earlier step's waiver left the rule broken, and none of the figures has grown."""
    waived = journal.progress.waived
    before = waived.pop(key, None)
    if before is not None and all(now <= then for now, then in zip(figures, before, strict=True)):
        waived[key] = figures
    return key in waived


def check_budgets(journal: Journal) -> None:
    progress = journal.progress
    for budget in journal.book.rules.budgets:
        account, rule = progress.accounts[budget.id], f"budgets.{budget.id}"
        if account.closed:
            spent = account.past_spent + account.spent
            most = max(account.past_allowed, account.past_spent)
        else:
            spent, most = account.spent, allowed(journal, budget)
        excess = spent - account.forgiven - most
        if excess <= 0:
            progress.waived.pop(rule, None)
        elif not _was_waived(journal, rule, excess, spent):
            echo = journal.doubts(budget.allowed) or budget.id in journal.step.unrefunded
            figures = f"{show_number(spent)} spent, but only {show_number(most)} allowed"
            path = _crossing(journal, budget.id, excess)
            if echo or journal.report("over_budget", path, f"{budget.name}: {figures}", rule):
                account.forgiven += excess
            else:
                progress.waived[rule] = excess, spent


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
    journal.progress.waived.pop(f"budgets.{budget.id}", None)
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
    progress, step, rule = journal.progress, journal.step, f"sections.{section.id}.limit"
    count = progress.bought(section)
    most = journal.value(section.limit, step.path, count) if count else 0
    excess = count - max(most, 0) - progress.reported.get(rule, 0)
    if excess <= 0:
        progress.waived.pop(rule, None)
    elif not _was_waived(journal, rule, excess, count):
        echo = journal.doubts(section.limit) or section.id in step.doubted
        bought = [holding for holding in progress.held[section.id] if not holding.source]
        new = [h.path for h in bought[-ceil(excess) :] if h.path[: len(step.path)] == step.path]
        message = f"{section.name}: {count} owned, but only {show_number(most)} allowed"
        if echo or journal.report("over_limit", new[0] if new else step.path, message, rule):
            progress.reported[rule] = progress.reported.get(rule, 0) + excess
        else:
            progress.waived[rule] = excess, count


def check_ratings(journal: Journal) -> None:
    """A maximum may fall, and a base may carry its rating past either limit."""
    book, progress, step = journal.book, journal.progress, journal.step
    for section in book.rules.sections:
        if section.form != "ratings" or section.steady:
            continue
        for entry, rating in progress.view(section.id).items():
            rule = book.terms(section, entry).max if rating > 0 else None
            most = journal.value(rule, step.path, rating, entry)
            if rating > most or progress.reported or progress.waived:
                _check_bound(journal, section, entry, "max", most)
            if (section.id, entry) in progress.fallen:
                _check_bound(journal, section, entry, "min", lowest(journal, section, entry))
    progress.fallen.clear()


def check_minima(journal: Journal) -> None:
    """A rating may be on its way up to its minimum until the sheet ends, and 0 is no rating."""
    book, progress = journal.book, journal.progress
    for section in book.rules.sections:
        for entry, rating in progress.view(section.id).items() if section.form == "ratings" else ():
            if rating and (rule := book.terms(section, entry).min):
                least = journal.value(rule, journal.step.path, rating, entry)
                _check_bound(journal, section, entry, "min", least)


def _check_bound(
    journal: Journal, section: Section[Rule], entry: Thing, side: str, bound: Number
) -> None:
    progress, key = journal.progress, f"{section.id}.{entry}.{side}"
    rating = progress.rating(section, entry)
    sign = 1 if side == "max" else -1
    figures = sign * (rating - bound), sign * rating
    if figures[0] <= 0:
        progress.reported.pop(key, None)
        progress.waived.pop(key, None)
    elif key not in progress.reported and not _was_waived(journal, key, *figures):
        terms = journal.book.terms(section, entry)
        rule = terms.max if side == "max" else terms.min
        echo = journal.doubts(rule) or journal.doubts(terms.base) or section.id in progress.unread
        code, words = "under_minimum", f"must be at least {show_number(bound)}"
        if side == "max":
            code, words = "over_maximum", f"can now be {show_number(bound)} at most"
        message = f"{entry.name} is {show_number(rating)}, and {words}"
        address = f"sections.{section.id}.{side}"
        stands = echo or journal.report(code, journal.step.path, message, address)
        progress.note_breach(section, entry, side, rating, bound, stands)


def is_missing(journal: Journal, section: Section[Rule]) -> bool:
    progress, rule = journal.progress, f"sections.{section.id}.required"
    return (
        not progress.held[section.id]
        and rule not in progress.reported
        and rule not in progress.waived
        and section.id not in progress.unread
        and not journal.unsure(section.required)
        and bool(journal.value(section.required, journal.step.path, False))
    )


def check_required(journal: Journal, section: Section[Rule]) -> None:
    progress, rule = journal.progress, f"sections.{section.id}.required"
    if not is_missing(journal, section):
        return
    path = journal.step.paths.get(section.id, journal.step.path)
    notes = (f"add `{section.id}`",)
    if journal.report("missing_section", path, f"{section.name} must be chosen", rule, notes):
        progress.reported[rule] = 1
        progress.unread.add(section.id)
    else:
        progress.waived[rule] = ()


def run_checks(journal: Journal, checks: tuple[Condition[Rule], ...]) -> None:
    """A check that goes on failing is one mistake, or stays waived while it gets no worse."""
    progress, step = journal.progress, journal.step
    for check in checks:
        path = step.paths.get(check.about, step.path)
        if journal.value(check.holds, path, True):
            progress.reported.pop(check.id, None)
            progress.waived.pop(check.id, None)
            if check.approvals:
                journal.review([(check, ())], _SUBJECT, path)
        elif check.id not in progress.reported:
            shortfall = journal.shortfall((check, ()))
            if not check.shortfall and any(id in step.paths for id in check.holds.reads):
                progress.waived.pop(check.id, None)  # it may have got worse
            if _was_waived(journal, check.id, shortfall):
                continue
            if journal.doubts(check.holds) or journal.refuse(check, (), _SUBJECT, path):
                progress.reported[check.id] = 1
            else:
                progress.waived[check.id] = (shortfall,)


def check_waivers(journal: Journal) -> None:
    for waiver in journal.step.waivers:
        if not waiver.used:
            message = f"this step breaks no rule called `{waiver.rule}`"
            notes = ("a waiver names the `rule` of a problem in the verdict",)
            journal.report("unused_waiver", waiver.path, message, None, notes, "warning")
    journal.step.waivers = []
