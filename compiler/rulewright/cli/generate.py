from __future__ import annotations

from pathlib import Path

import click

from ..project.generate import generate
from . import options
from .options import Format
from .output import print_json, say, showing_progress
from .steps import sheet_as_yaml


@click.command()
@options.rulebook
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same characters.")
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many to make."
)
@click.option("--from", "sheet", type=options.PATH, metavar="SHEET", help="Complete this sheet.")
@click.option("--where", metavar="FORMULA", help="A condition that each character meets.")
@options.gm
@options.format
def command(
    rulebook: str,
    seed: int | None,
    count: int,
    sheet: Path | None,
    where: str | None,
    gm: bool,
    format: Format,
) -> None:
    """Make legal characters at random, with their budgets spent."""
    with showing_progress(logged=False) as progress:
        sheets = generate(
            rulebook, seed=seed, count=count, sheet=sheet, where=where, gm=gm, progress=progress
        )
    if format is Format.json:
        for each in sheets:
            print_json(each)
    else:
        say("\n---\n".join(map(sheet_as_yaml, sheets)))
