from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.diff.notes import text
from ..diagnostics import printable
from ..project.diff import diff
from .output import print_json, say

_EDITION = "A rulebook's folder or id, or a bundle file."


class Format(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help=_EDITION)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=_EDITION)],
    sheets: Annotated[
        list[Path] | None,
        typer.Argument(metavar="SHEET", help="Characters to judge by both.", readable=False),
    ] = None,
    format: Annotated[
        Format, typer.Option(help="text for people, json for programs, markdown for release notes.")
    ] = Format.text,
) -> None:
    """Show what changed between two rulebooks, and for whom."""
    differences = diff(old, new, *(sheets or ()))
    if format is Format.json:
        print_json(differences.to_dict())
    else:
        written = differences.to_markdown() if format is Format.markdown else text(differences)
        say(printable(written.rstrip()))
    raise typer.Exit(int(any(sheet.became_illegal for sheet in differences.sheets)))
