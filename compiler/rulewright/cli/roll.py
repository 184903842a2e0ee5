"""The `roll` command."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import click

from ..messages import translate
from ..project.book import Book, BookLike, program_of
from ..project.dice import Drawn, Rolled, draw, roll, table_named
from ..project.mixing import mixed
from ..runtime.dice.draws import drawn_table
from ..runtime.values.things import show
from . import options
from .dice import read_faces, read_inputs, result_lines
from .options import Format
from .output import print_answer


@click.command()
@options.for_players
@options.roll
@options.inputs
@options.seed
@options.faces
@options.sheet
@options.format
def command(
    rulebook: BookLike,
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
    shown = read_faces(faces, seed)
    given = read_inputs(inputs)
    book = mixed(rulebook, sheet, *given.values())
    table = table_named(book, name, given)
    made: Rolled | Drawn
    if table is None:
        made = roll(book, name, given, seed=seed, faces=shown, sheet=sheet)
        lines = result_lines(made.result)
    else:
        made = draw(book, table, seed=seed, faces=shown, sheet=sheet)
        lines = list(_rows(book, table, made))
    dice = translate("terminal.dice", faces=show(made.faces))
    print_answer(made.to_dict(), [*lines, dice], made.problems, format)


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
