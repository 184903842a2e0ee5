"""The `check` command."""

from __future__ import annotations

import click

from ..diagnostics import Report
from ..project.check import check_books, fails
from ..project.errors import in_reading_order
from ..project.locate import locate_all
from . import options
from .options import Format
from .output import counted, print_json, say, show_problems, showing_progress, tally


@click.command()
@options.rulebooks
@options.strict
@click.option("--wording", is_flag=True, help="List the rules whose generated wording is long.")
@options.format
def command(rulebooks: tuple[str, ...], strict: bool, wording: bool, format: Format) -> None:
    """Run every check, example and claim, and write nothing.

    RULEBOOK is a folder or an id; by default, every book under rules/.
    """
    locations, report = locate_all(rulebooks), Report()
    with showing_progress() as progress:
        books = check_books(locations, report, progress)
        if wording:
            from ..project.long_wording import long_wordings

            for problem in (it for book in books for it in long_wordings(book.for_reader(gm=True))):
                report.add(problem)
    problems = in_reading_order(report.diagnostics)
    if format is Format.json:
        print_json({"problems": [problem.to_dict() for problem in problems]})
    else:
        show_problems(problems, format)
        say(f"Checked {counted(len(locations), 'rulebook')}: {tally(problems) or 'no problems'}.")
    raise SystemExit(int(fails(problems, strict=strict)))
