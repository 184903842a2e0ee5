"""The `odds` command."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import click

from ..probability import Odds, percent
from ..project.odds import odds
from ..runtime.values.things import show
from . import options
from .dice import read_inputs
from .options import Format
from .output import counted, print_answer
from .verdict import aligned

_LONGEST_BAR = 40
_MOST_ROWS = 30
_RARE = Fraction(1, 20_000)
"""In a long histogram, the results at each end that together round to 0.00% are left out."""


@click.command()
@options.rulebook
@options.roll
@options.inputs
@options.sheet
@options.format
def command(
    rulebook: str, name: str, inputs: tuple[str, ...], sheet: Path | None, format: Format
) -> None:
    """Work out the exact chance of each result of a roll.

    ROLL is the id of a roll, or of a table that has one. Each NAME=VALUE gives one of its inputs.
    """
    solved = odds(rulebook, name, read_inputs(inputs), sheet=sheet)
    print_answer(solved.to_dict(), _lines(solved), solved.problems, format)


def _lines(solved: Odds) -> Iterator[str]:
    for position, (name, own) in enumerate((solved.results or {"result": solved}).items()):
        yield from [""] * bool(position)
        yield from _histogram(name, own)
    if solved.unresolved:
        yield f"unresolved: {float(solved.unresolved):.0e} (the rounds that were cut off)"


def _histogram(name: str, solved: Odds) -> Iterator[str]:
    at_least, shown = solved.at_least(), dict(solved.outcomes)
    if len(at_least) > _MOST_ROWS:
        shown = {n: p for n, p in shown.items() if _RARE <= at_least[n] <= 1 + p - _RARE}
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    likeliest = max(shown.values())
    rows = [[name, "chance", *["at least"] * bool(at_least), ""]]
    for result, chance in shown.items():
        tail = [percent(at_least[result])] if at_least else []
        bar = block * round(chance / likeliest * _LONGEST_BAR)
        rows.append([show(result), percent(chance), *tail, bar])
    yield from aligned(rows, right=(0, 1, 2) if at_least else (1,))
    if solved.mean is not None:
        hundredths = round(abs(solved.mean) * 100)
        sign = "-" if solved.mean < 0 < hundredths else ""
        yield f"mean: {sign}{hundredths // 100}.{hundredths % 100:02}"
    if len(shown) < len(solved.outcomes):
        rarer = counted(len(solved.outcomes) - len(shown), "rarer result")
        low, *_, high = map(show, solved.outcomes)
        yield f"not shown: {rarer}, from {low} to {high}; --format json lists all"
