"""The `diff` command."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path

import click

from ..diagnostics import printable
from ..diffs.differences import markdown, text
from ..messages import speaking
from ..project.diff import diff
from . import options
from .options import PATH
from .output import print_json, say


class NotesFormat(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"


@click.command()
@click.argument("old")
@click.argument("new")
@click.argument("sheets", type=PATH, nargs=-1, metavar="[SHEET]...")
@options.gm
@click.option(
    "--format",
    type=click.Choice(NotesFormat),
    default="text",
    help="text for people, json for programs, markdown for release notes.",
)
def command(old: str, new: str, sheets: tuple[Path, ...], gm: bool, format: NotesFormat) -> None:
    """Show what changed between two rulebooks, and for whom.

    OLD and NEW are each a rulebook's folder or id, or a bundle file. Each SHEET is judged by both.
    """
    differences = diff(old, new, *sheets, gm=gm)
    if format is NotesFormat.json:
        print_json(differences.to_dict())
    else:
        with speaking(differences.language):
            written = (markdown if format is NotesFormat.markdown else text)(differences)
        say(printable(written.rstrip()))
    raise SystemExit(int(any(sheet.became_illegal for sheet in differences.sheets)))
