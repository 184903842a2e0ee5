"""The verdict on a sheet that has been replayed."""

from __future__ import annotations

from typing import Any

from ..values.functions import RuleError, bounded
from ..values.numbers import Number, number_to_json
from ..values.rules import Rule, Section
from ..values.things import Thing, to_json
from ..values.verdict import Balance, Verdict, dotted
from . import closing
from .journal import Journal


def summarise(journal: Journal) -> Verdict:
    book, progress = journal.book, journal.progress
    character: dict[str, Any] = {}
    effective: dict[str, Any] = {}
    for section in book.rules.sections:
        view = progress.view(section.id)
        if section.form == "ratings":
            rated = {key: rating for key, rating in view.items() if rating}
            character[section.id] = _ratings(rated)
            if section.id in book.bonus_sources and (changed := _with_bonuses(journal, section)):
                effective[section.id] = _ratings(changed)
        else:
            character[section.id] = to_json(view)
    for derived in book.rules.derived:
        try:
            value = derived.body.run(*([progress.character] if derived.reads_character else []))
            if derived.id in book.bonus_sources:
                value = progress.character.with_bonuses(value, derived.id)
            character[derived.id] = to_json(bounded(value) if isinstance(value, Number) else value)
        except RuleError as error:
            journal.broken(error, journal.step.path)
            character[derived.id] = None
    budgets = {}
    for budget in book.rules.budgets:
        account = progress.accounts[budget.id]
        allowed = 0 if budget.resets or account.closed else closing.allowed(journal, budget)
        budgets[budget.id] = Balance(
            account.past_allowed + allowed, account.past_spent + account.spent
        )
    return Verdict(
        tuple(journal.problems),
        budgets,
        character,
        effective,
        _picks(journal),
        tuple(journal.ledger),
    )


def _ratings(ratings: dict[Thing, Number]) -> dict[str, Any]:
    """As a sheet writes them, specialties under their entry."""
    written: dict[str, Any] = {}
    for key, rating in ratings.items():
        if key == key.id:
            written[key.id] = number_to_json(rating)
        else:
            [specialty] = key.answers.values()
            written.setdefault(key.id, {})[specialty] = number_to_json(rating)
    return written


def _with_bonuses(journal: Journal, section: Section[Rule]) -> dict[Thing, Number]:
    changed = {}
    try:
        for key, rating in journal.progress.view(section.id).items():
            if (
                total := journal.progress.character.with_bonuses(rating, section.id, key)
            ) != rating:
                changed[key] = total
    except RuleError as error:
        journal.broken(error, journal.step.path)
    return changed


def _picks(journal: Journal) -> tuple[dict[str, Any], ...]:
    picks = []
    for section, held in journal.progress.held.items():
        for holding in held:
            thing = holding.thing
            picks.append(
                {
                    "section": section,
                    "kind": thing.kind,
                    "id": None if thing.custom else thing.id,
                    "name": thing.name,
                    "fields" if thing.custom else "choices": to_json(thing.answers)
                    if thing.answers
                    else {},
                    "path": dotted(holding.path),
                    "granted_by": holding.granted_by or None,
                    "dormant": holding.dormant,
                }
            )
    return tuple(picks)
