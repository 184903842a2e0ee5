from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..diagnostics import printable
from ..project.book import program_of
from ..project.validate import Judgement, judge_file
from .options import Format, FormatOption, Rulebook
from .output import print_json, say, show_problems, tally
from .verdict import character_lines, ledger_lines


def command(
    rulebook: Rulebook,
    sheets: Annotated[
        list[Path], typer.Argument(metavar="SHEET", help="YAML or JSON files.", readable=False)
    ],
    character: Annotated[
        bool, typer.Option("--character", help="Show the character that results.")
    ] = False,
    ledger: Annotated[
        bool, typer.Option("--ledger", help="Show every purchase, discount and grant.")
    ] = False,
    format: FormatOption = Format.text,
) -> None:
    """Judge character sheets."""
    program = program_of(rulebook)
    status = 0
    for path in sheets:
        judged = judge_file(program, path)
        verdict = judged.verdict
        unopened = any(problem.code == "cannot_open" for problem in verdict.problems)
        status = max(status, 2 if unopened else int(not verdict.valid))
        if format is Format.json:
            print_json(verdict.to_dict())
            continue
        show_problems(judged.diagnostics, format)
        for wanted, lines in ((character, character_lines), (ledger, ledger_lines)):
            if wanted and verdict.character:
                say(printable("\n".join(lines(verdict, program.rules))) + "\n")
        if not unopened:
            say(_summary(judged))
    raise typer.Exit(status)


def _summary(judged: Judgement) -> str:
    valid = judged.verdict.valid
    word = typer.style("valid" if valid else "not valid", fg="green" if valid else "red", bold=True)
    found = f" ({tally(judged.diagnostics)})" if judged.diagnostics else ""
    return f"{printable(str(judged.verdict.sheet))}: {word}{found}"
