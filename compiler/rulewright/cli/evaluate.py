from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..diagnostics import printable
from ..project.evaluate import evaluate
from .options import Format, FormatOption, Rulebook
from .output import print_json, say

SETTINGS = {"ignore_unknown_options": True}  # a formula may start with a minus


def command(
    rulebook: Rulebook,
    formula: Annotated[str, typer.Argument(metavar="FORMULA", help="In quotes, for the shell.")],
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The character that the formula reads.", readable=False),
    ] = None,
    format: FormatOption = Format.text,
) -> None:
    """Work out a formula."""
    value = evaluate(rulebook, formula, sheet)
    if format is Format.json:
        print_json({"value": value})
    else:
        say(printable(str(value)))
