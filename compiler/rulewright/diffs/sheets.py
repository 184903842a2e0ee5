"""Compares the verdicts of two editions on one sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number, parse_number
from ..runtime.values.verdict import Problem, Verdict
from .edition import Edition
from .renames import Renames
from .results import Figure, SheetChange

_Figures = dict[tuple[str, ...], tuple[str, Number]]
"""Each with its name, by the ids that lead to it."""


def compare_verdicts(
    before: Verdict, after: Verdict, old: Edition, new: Edition, renames: Renames
) -> SheetChange:
    def differing(was: _Figures, now: _Figures) -> tuple[Figure, ...]:
        pairs = renames.pair(was, now)
        moved = {pairs.get(key, key): figure for key, figure in was.items()}
        figures = (
            Figure(name, moved.get(key, ("", 0))[1], now.get(key, ("", 0))[1])
            for key, (name, _) in (moved | now).items()
        )
        return tuple(figure for figure in figures if comparable and figure.old != figure.new)

    had, has = _errors(before), _errors(after)
    unknown_to = [any(p.code == "wrong_rulebook" for p in errors) for errors in (had, has)]
    back_to_base = new.bundle["id"] in old.bundle["bases"]
    if unknown_to == [True, False] or (unknown_to == [False, True] and back_to_base):
        # The sheet names the later edition, or house rules, and asks how the other judges it.
        had, has = ([p for p in errors if p.code != "wrong_rulebook"] for errors in (had, has))
    known = {(problem.code, problem.keys) for problem in had}
    sides = (before, old), (after, new)
    # After any other error, a verdict's figures are only a best effort.
    exact = all(problem.code in ("over_budget", "unspent") for problem in (*had, *has))
    comparable = exact or known == {(problem.code, problem.keys) for problem in has}
    return SheetChange(
        after.sheet,
        was_valid=not had,
        valid=not has,
        problems=tuple(problem for problem in has if (problem.code, problem.keys) not in known),
        spent=differing(*(_budgets(*side, "spent") for side in sides)),
        allowed=differing(*(_budgets(*side, "allowed") for side in sides)),
        purchases=differing(*(_purchases(*side) for side in sides)),
        character=differing(*(dict(_character(*side)) for side in sides)),
    )


def _errors(verdict: Verdict) -> list[Problem]:
    return [problem for problem in verdict.problems if problem.severity == "error"]


def _budgets(verdict: Verdict, edition: Edition, figure: str) -> _Figures:
    return {
        (id,): (edition.name(Address("budgets", id)), getattr(balance, figure))
        for id, balance in verdict.budgets.items()
    }


def _purchases(verdict: Verdict, edition: Edition) -> _Figures:
    found: _Figures = {}
    seen = Counter[tuple[str, str]]()
    for line in verdict.ledger:
        if line.budget and not line.granted_by:
            seen[line.path, line.budget] += 1
            budget = edition.name(Address("budgets", line.budget))
            name = translate("diff.purchase", item=line.item, budget=budget)
            found[line.path, line.budget, str(seen[line.path, line.budget])] = name, line.cost
    return found


def _entry_values(
    verdict: Verdict, edition: Edition
) -> Iterator[tuple[tuple[str, ...], tuple[str, Number]]]:
    """The derived values of picks and ratings, where they are numbers."""
    holders: list[tuple[tuple[str, ...], str, Mapping[str, Any]]] = [
        ((pick["section"], pick["path"], pick["id"] or pick["name"]), pick["name"], pick["derived"])
        for pick in verdict.picks
        if "derived" in pick
        and "source" not in edition.things[Address("sections", pick["section"])]
    ]
    for section, entries in verdict.derived.items():
        type = edition.things[Address("sections", section)]["type"]
        holders += (((section, id), edition.show(id, type), its) for id, its in entries.items())
    names = {
        value["id"]: value["name"]
        for value in edition.kind_values.values()
        if value["gives"]["base"] in ("int", "number")
    }
    for key, entry, values in holders:
        for id, value in values.items():
            if isinstance(value, Mapping):  # a specialty, whose values are one level down
                name = translate("formula.specialty", entry=entry, specialty=id)
                holders.append(((*key, id), name, value))
            elif id in names and (figure := parse_number(value)) is not None:
                name = translate("diff.value_of_entry", value=names[id], entry=entry)
                yield (*key, id), (name, figure)


def _character(
    verdict: Verdict, edition: Edition
) -> Iterator[tuple[tuple[str, ...], tuple[str, Number]]]:
    yield from _entry_values(verdict, edition)
    for id, value in verdict.character.items():
        if derived := edition.things.get(Address("derived", id)):
            if derived["gives"]["base"] in ("int", "number"):
                yield (id,), (derived["name"], parse_number(value) or 0)
        elif isinstance(value, Mapping):
            for entry, rating in value.items():
                name = edition.show(entry, edition.things[Address("sections", id)]["type"])
                specialties: Mapping[str, Any] = (
                    rating if isinstance(rating, Mapping) else {"": rating}
                )
                for specialty, figure in specialties.items():
                    full = (
                        translate("formula.specialty", entry=name, specialty=specialty)
                        if specialty
                        else name
                    )
                    yield (id, entry, specialty), (full, parse_number(figure) or 0)
