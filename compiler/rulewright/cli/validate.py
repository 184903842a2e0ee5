"""The `validate` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..diagnostics import printable
from ..project.book import BookLike, Clash, program_of
from ..project.errors import UsageError
from ..project.mixing import mix_for, with_causes
from ..project.validate import Judgement, judge_file, judge_lines, judge_of
from . import options
from .options import JSONL, Format
from .output import print_json, say, show_problems, tally
from .verdict import character_lines, ledger_lines

_STANDARD_INPUT = Path("-")


@click.command()
@options.for_players
@click.argument("sheets", type=options.PATH, nargs=-1, required=True, metavar="SHEET...")
@click.option("--character", is_flag=True, help="Show the character that results.")
@click.option("--ledger", is_flag=True, help="Show every purchase, discount and grant.")
@click.option(
    "--format",
    type=click.Choice([*map(str, Format), JSONL]),
    default="text",
    help="text for people, json for programs, github for text with annotations, "
    "jsonl to answer a stream.",
)
def command(
    rulebook: BookLike, sheets: tuple[Path, ...], character: bool, ledger: bool, format: str
) -> None:
    """Judge character sheets.

    RULEBOOK is a folder, a bundle, or the id of a book under rules/ or in the package. Each SHEET
    is a YAML or JSON file. With `--format jsonl`, `-` is standard input, with a sheet a line.
    """
    if _STANDARD_INPUT in sheets and format != JSONL:
        message = "`-` reads a stream of sheets from standard input, which needs `--format jsonl`"
        raise UsageError("bad_call", message)
    if _STANDARD_INPUT in sheets and sys.stdin is None:
        raise UsageError("cannot_open", "cannot open standard input: it is closed")
    judge = judge_of(rulebook)
    status = 0
    for path in sheets:
        if path == _STANDARD_INPUT:
            for verdict in judge_lines(judge, sys.stdin.buffer, path):
                status = max(status, int(not verdict.valid))
                print_json(verdict.to_dict())
            continue
        judged = judge_file(judge, path)
        verdict = judged.verdict
        unopened = any(problem.code == "cannot_open" for problem in verdict.problems)
        status = max(status, 2 if unopened else int(not verdict.valid))
        if format in (Format.json, JSONL):
            print_json(verdict.to_dict())
            continue
        book = mix_for(judge.book, judged.tree)
        shown = judged.diagnostics
        if isinstance(book, Clash):
            shown = tuple(with_causes(it, book) for it in shown)
        show_problems(shown, Format(format))
        for wanted, lines in ((character, character_lines), (ledger, ledger_lines)):
            if wanted and verdict.character and not isinstance(book, Clash):
                say(printable("\n".join(lines(verdict, program_of(book).rules))) + "\n")
        if not unopened:
            say(_summary(judged))
    raise SystemExit(status)


def _summary(judged: Judgement) -> str:
    valid = judged.verdict.valid
    word = click.style("valid" if valid else "not valid", fg="green" if valid else "red", bold=True)
    found = f" ({tally(judged.diagnostics)})" if judged.diagnostics else ""
    return f"{printable(str(judged.verdict.sheet))}: {word}{found}"
