"""The formula and the ranges with which Foundry draws each row of a table as often as the book."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from ...probability import row_label, solve
from ...runtime.values.book import LinkedBook
from ...runtime.values.rules import Table

MOST_SIDES = 1_000_000


class Span(NamedTuple):
    low: int
    high: int
    weight: int
    """In proportion to the row's chance, which Foundry's "normalize" then keeps."""


class Draw(NamedTuple):
    formula: str
    spans: Mapping[str, Span]
    """By the label of each row that can be drawn, from low to high."""
    own_keys: bool
    """The formula's total is the key that the book prints."""
    exact: bool


def draw_of(book: LinkedBook, table: Table, formula: str) -> Draw:
    """Without the roll's own `formula`, one die has a share of its faces for each row.

    Raises `RuleError` if the roll is too large to solve, or can give a key that no row has.
    """
    odds = solve(book, table.roll)
    keys: dict[str, list[Any]] = {}
    for key in odds.outcomes:
        keys.setdefault(row_label(book.row(table.id, key)), []).append(key)
    chances = {
        row: sum(map(odds.outcomes.__getitem__, own), Fraction()) for row, own in keys.items()
    }
    # A face for each key if that is few enough, so that a plain d100 keeps its numbers.
    tried = (lcm(*(it.denominator for it in of.values())) for of in (odds.outcomes, chances))
    sides = next((n for n in tried if n <= MOST_SIDES), MOST_SIDES)
    weights = Counter({row: max(1, round(chance * sides)) for row, chance in chances.items()})
    weights[weights.most_common(1)[0][0]] += sides - weights.total()
    if formula:
        spans = {row: Span(own[0], own[-1], weights[row]) for row, own in keys.items()}
        return Draw(formula, spans, own_keys=True, exact=True)
    spans, last = {}, 0
    for row, weight in weights.items():
        spans[row] = Span(last + 1, last := last + weight, weight)
    return Draw(
        f"1d{sides}",
        spans,
        own_keys=all((own[0], own[-1]) == spans[row][:2] for row, own in keys.items()),
        exact=all(Fraction(weights[row], sides) == chance for row, chance in chances.items()),
    )
