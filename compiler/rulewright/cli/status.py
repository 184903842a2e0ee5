"""The `status` command."""

from __future__ import annotations

from pathlib import Path

import click

from ..project.book import BookLike, program_of
from ..project.mixing import mixed
from ..project.play import status_of
from . import options
from .options import Format
from .output import print_play
from .verdict import status_lines


@click.command()
@options.for_players
@click.argument("sheet", type=options.PATH)
@options.format
def command(rulebook: BookLike, sheet: Path, format: Format) -> None:
    """Show a character's pools, conditions and figures in play."""
    book = mixed(rulebook, sheet)
    found, problems = status_of(book, sheet)
    lines = [found["name"] or str(sheet), *status_lines(found, program_of(book).rules)]
    print_play(found, lines, problems, format)
