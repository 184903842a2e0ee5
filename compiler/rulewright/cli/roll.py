"""The `roll` command."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import click

from ..project.book import Book, load, program_of
from ..project.dice import Drawn, Rolled, draw, roll, table_named
from ..project.errors import UsageError
from ..runtime.dice.draws import drawn_table
from ..runtime.values.numbers import parse_number
from ..runtime.values.things import show
from . import options
from .dice import read_inputs
from .options import Format
from .output import print_answer


@click.command()
@options.rulebook
@options.roll
@options.inputs
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice.")
@click.option("--faces", metavar="3,5,10", help="Score real dice, in the order rolled.")
@options.sheet
@options.format
def command(
    rulebook: str,
    name: str,
    inputs: tuple[str, ...],
    seed: int | None,
    faces: str | None,
    sheet: Path | None,
    format: Format,
) -> None:
    """Make a roll, or draw from a table.

    ROLL is the id of either, and each NAME=VALUE gives one of its inputs.
    """
    if seed is not None and faces is not None:
        raise UsageError("bad_faces", "`--seed` rolls the dice, so it cannot go with `--faces`")
    shown = None if faces is None else _read_faces(faces)
    book, given = load(rulebook), read_inputs(inputs)
    table = table_named(book, name, given)
    made: Rolled | Drawn
    if table is None:
        made = roll(book, name, given, seed=seed, faces=shown, sheet=sheet)
        lines = _results(made.result)
    else:
        made = draw(book, table, seed=seed, faces=shown, sheet=sheet)
        lines = list(_rows(book, table, made))
    print_answer(made.to_dict(), [*lines, f"dice: {show(made.faces)}"], made.problems, format)


def _read_faces(text: str) -> list[str]:
    """Commas part the faces. So do spaces among numbers, but a name may have spaces."""
    faces = []
    for part in text.strip().strip("[]").split(","):
        words = part.split()
        faces += words if None not in map(parse_number, words) else [part.strip()]
    return faces


def _results(result: object) -> list[str]:
    if isinstance(result, dict):
        return [f"{name}: {show(value)}" for name, value in result.items()]
    return [show(result)]


def _rows(book: Book, id: str, drawn: Drawn) -> Iterator[str]:
    table = drawn_table(program_of(book).book, id)
    names = {column.id: column.name for column in table.columns}
    for key, cells, depth in drawn.rows:
        stated = {column: cell for column, cell in cells.items() if column != table.again}
        said = [
            show(cell) if len(stated) == 1 else f"{names[column]}: {show(cell)}"
            for column, cell in stated.items()
        ]
        yield f"{'  ' * depth}{show(key)}: {'; '.join(said) or 'draw again'}"
