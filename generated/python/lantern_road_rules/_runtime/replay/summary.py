"""The verdict on a sheet that has been replayed."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from itertools import compress
from typing import Any

from ..values.functions import RuleError, bounded
from ..values.numbers import Number, number_to_json
from ..values.rules import Function, Rule, Section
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
            character[section.id] = _ratings(compress(view.items(), view.values()))
            if section.id in book.bonus_sources and (changed := _with_bonuses(journal, section)):
                effective[section.id] = _ratings(changed.items())
        else:
            character[section.id] = to_json(view)
    for derived in book.rules.derived:
        character[derived.id] = _derived(journal, derived.id, derived)
    budgets = {}
    for budget in book.rules.budgets:
        account = progress.accounts[budget.id]
        allowed = 0 if budget.resets or account.closed else closing.allowed(journal, budget)
        budgets[budget.id] = Balance(
            account.past_allowed + allowed, account.past_spent + account.spent
        )
    picks, derived_values = _picks(journal), _rated_values(journal)
    return Verdict(
        tuple(journal.problems),
        budgets,
        character,
        effective,
        picks,
        tuple(journal.ledger),
        derived=derived_values,
    )


def _derived(
    journal: Journal, name: str, value: Function[Rule], of: Thing | None = None, held: bool = True
) -> Any:
    """With its bonuses, as JSON data. It need have no value for an entry that is not `held`."""
    character = journal.progress.character
    try:
        args = () if of is None else (of,)
        run = value.body.run
        found = run(character, *args) if value.reads_character else run(*args)
        if name in journal.book.bonus_sources:
            found = character.with_bonuses(found, name, of)
        return to_json(bounded(found) if type(found) in (int, Fraction) else found)
    except RuleError as error:
        if held:
            journal.broken(error, journal.step.path)
        return None


def _values(journal: Journal, thing: Thing, held: bool) -> dict[str, Any]:
    values = journal.book.values_of[thing.kind].items()
    return {value.id: _derived(journal, name, value, thing, held) for name, value in values}


def _rated_values(journal: Journal) -> dict[str, Any]:
    book, found = journal.book, {}
    for section in book.rules.sections if book.values_of else ():
        valued = section.entry_rules and not book.values_of.keys().isdisjoint(section.type.kinds)
        if section.form == "ratings" and valued:
            rated = journal.progress.view(section.id).items()
            values = {
                key: _values(journal, key, bool(rating))
                for key, rating in rated
                if key.kind in book.values_of
            }
            if values:
                found[section.id] = _nested(values)
    return found


def _ratings(ratings: Iterable[tuple[Thing, Number]]) -> dict[str, Any]:
    return _nested({key: number_to_json(rating) for key, rating in ratings})


def _nested(figures: dict[Thing, Any]) -> dict[str, Any]:
    """As a sheet writes them, specialties under their entry."""
    written: dict[str, Any] = {}
    for key, figure in figures.items():
        if key == key.id:
            written[key.id] = figure
        else:
            [specialty] = key.answers.values()
            written.setdefault(key.id, {})[specialty] = figure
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
            if thing.kind in journal.book.values_of:
                picks[-1]["derived"] = _values(journal, thing, not holding.dormant)
    return tuple(picks)
