"""Solving a named roll, and the figures that people ask of its distribution."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any

from ..runtime.dice.draws import drawn_table
from ..runtime.values.book import LinkedBook
from ..runtime.values.calls import bind, find
from ..runtime.values.character import Character
from ..runtime.values.numbers import number_to_json
from ..runtime.values.rules import Row
from ..runtime.values.things import to_json
from ..runtime.values.types import Type
from .chances import MOST_STEPS, Chances, Meter, check_digits
from .exact import ExactDice

MOST_UNRESOLVED = Fraction(1, 10**9)


@dataclass(frozen=True)
class Odds:
    outcomes: Mapping[Any, Fraction]
    """Numbers from low to high; words and entries in the rulebook's order.

    Of a roll with several results, each is a tuple of them.
    """
    unresolved: Fraction
    """What a roll with endless states leaves unaccounted for."""
    results: Mapping[str, Odds] = field(default_factory=dict, kw_only=True)
    """Of a roll with several results, the odds of each on its own."""

    @property
    def numeric(self) -> bool:
        return not any(isinstance(outcome, bool | str | tuple) for outcome in self.outcomes)

    @property
    def mean(self) -> Fraction | None:
        if not self.numeric:
            return None
        return sum((n * chance for n, chance in self.outcomes.items()), Fraction())

    def at_least(self) -> dict[Any, Fraction]:
        """The chance of each number or a higher one. Empty for other results."""
        if not self.numeric:
            return {}
        tails = list(accumulate(reversed(list(self.outcomes.values()))))
        return dict(zip(self.outcomes, reversed(tails), strict=True))

    def to_dict(self) -> dict[str, Any]:
        mean = self.mean
        data: dict[str, Any] = {
            "outcomes": _by_key(self.outcomes),
            "unresolved": number_to_json(self.unresolved),
            "mean": None if mean is None else number_to_json(mean),
            "at_least": _by_key(self.at_least()),
        }
        if self.results:
            data["results"] = {name: odds.to_dict() for name, odds in self.results.items()}
            data["joint"] = [
                to_json({"result": dict(zip(self.results, together, strict=True)), "chance": p})
                for together, p in self.outcomes.items()
            ]
        return data


def solve(
    book: LinkedBook,
    roll: str,
    inputs: Mapping[str, object] | None = None,
    character: Character | None = None,
    limit: int = MOST_STEPS,
    meter: Meter | None = None,
) -> Odds:
    function = find(book, book.rolls, roll, "roll")
    arguments = bind(book, function, inputs or {}, character)
    chances = chances_of(lambda dice: function.body.run(dice, *arguments), meter or Meter(limit))
    return _odds(book, function.gives, chances)


def _odds(book: LinkedBook, type: Type, chances: Chances) -> Odds:
    weights, denominator = chances
    results = {}
    for position, (name, part) in enumerate(type.parts):
        own = Counter[Any]()
        for together, weight in weights.items():
            own[together[position]] += weight
        results[name] = _odds(book, part, Chances(own, denominator))
    order = sorted(weights, key=_rank(book, type))
    outcomes = {outcome: Fraction(weights[outcome], denominator) for outcome in order}
    return Odds(outcomes, Fraction(chances.lost, denominator), results=results)


def chances_of(roll: Callable[[ExactDice], Any], meter: Meter) -> Chances:
    tolerance = 1e-12
    while True:
        dice = ExactDice(meter, tolerance)
        chances = dice.solve(partial(roll, dice))
        check_digits(chances.denominator, "")
        unresolved = Fraction(chances.lost, chances.denominator)
        if unresolved < MOST_UNRESOLVED:
            return chances
        tolerance *= float(MOST_UNRESOLVED / unresolved) / 10


def solve_table(
    book: LinkedBook, table: str, character: Character | None = None, limit: int = MOST_STEPS
) -> Odds:
    """The chance of each row on one draw, by its key as text."""
    found = drawn_table(book, table)
    odds = solve(book, found.roll, {}, character, limit)
    rows: dict[str, Fraction] = {}
    for key, chance in odds.outcomes.items():
        label = row_label(book.row(found.id, key))
        rows[label] = rows.get(label, 0) + chance
    return Odds(rows, odds.unresolved)


def row_label(row: Row) -> str:
    if isinstance(row.key, str):
        return row.key
    low, high = row.key
    if low is None:
        return f"..{high}"
    if high is None:
        return f"{low}+"
    return str(low) if low == high else f"{low}{'..' if low < 0 else '-'}{high}"


def percent(chance: Fraction) -> str:
    """To two decimals, but never 0% or 100% for what is not certain."""
    text = f"{float(chance):.2%}"
    if 0 < chance < 1 and text in ("0.00%", "100.00%"):
        return "<0.01%" if text == "0.00%" else ">99.99%"
    return text


def _rank(book: LinkedBook, type: Type) -> Callable[[Any], Any]:
    if type.parts:
        ranks = [_rank(book, part) for _, part in type.parts]
        return lambda together: [rank(it) for rank, it in zip(ranks, together, strict=True)]
    listed = type.words or (book.entries(type.kinds).by_id if type.kinds else ())
    positions = {id: position for position, id in enumerate(listed)}
    return lambda outcome: (positions.get(outcome, len(positions)), outcome)


def _by_key(chances: Mapping[Any, Fraction]) -> dict[str, int | str]:
    def key(outcome: object) -> str:
        if isinstance(outcome, tuple):
            return ", ".join(map(key, outcome))
        return str(outcome).lower() if isinstance(outcome, bool) else str(to_json(outcome))

    keyed: dict[str, Fraction] = {}
    for outcome, chance in chances.items():
        text = key(outcome)
        keyed[text] = keyed[text] + chance if text in keyed else chance
    return {text: number_to_json(chance) for text, chance in keyed.items()}
