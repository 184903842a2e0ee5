from __future__ import annotations

import typer

from ..diagnostics import Report
from ..project.check import check_books, fails
from ..project.errors import in_reading_order
from ..project.locate import locate_all
from .options import Format, FormatOption, Rulebooks, Strict
from .output import counted, print_json, say, show_problems, showing_progress, tally


def command(
    rulebooks: Rulebooks = None, strict: Strict = False, format: FormatOption = Format.text
) -> None:
    """Run every check, example and claim, and write nothing."""
    locations, report = locate_all(rulebooks or ()), Report()
    with showing_progress() as progress:
        check_books(locations, report, progress)
    problems = in_reading_order(report.diagnostics)
    if format is Format.json:
        print_json({"problems": [problem.to_dict() for problem in problems]})
    else:
        show_problems(problems, format)
        say(f"Checked {counted(len(locations), 'rulebook')}: {tally(problems) or 'no problems'}.")
    raise typer.Exit(int(fails(problems, strict=strict)))
