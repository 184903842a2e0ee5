from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from ..diagnostics import printable
from ..project.book import load, program_of
from ..project.evaluate import evaluate
from ..project.validate import judge_file
from ..runtime.things import to_json
from .options import Format, FormatOption, Rulebook
from .output import print_json, say, show_problems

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
    book = load(rulebook)
    value = to_json(evaluate(book, formula, sheet))
    judged = judge_file(program_of(book), sheet).diagnostics if sheet else ()
    errors = [problem for problem in judged if problem.severity == "error"]
    if format is Format.json:
        problems = {"problems": [error.to_dict() for error in errors]} if errors else {}
        print_json({"value": value, **problems})
    else:
        show_problems(errors, format, err=True)
        say(printable(_written(value)))
    raise typer.Exit(int(bool(errors)))


def _written(value: object) -> str:
    """A value as a rule file would write it."""
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_written(item)}' for key, item in value.items())}}}"
    return value if isinstance(value, str) else json.dumps(value)
