"""The `build` command."""

from __future__ import annotations

from pathlib import Path

import click

from ..diagnostics import printable
from ..project.build import BuildResult, build, output_folder
from . import options
from .options import Format
from .output import counted, print_json, say, show_problems, showing_progress, tally

_MOST_LISTED = 10


@click.command()
@options.rulebooks
@options.out
@options.gm
@click.option("--check", is_flag=True, help="Write nothing; say whether the output is up to date.")
@options.strict
@options.format
def command(
    rulebooks: tuple[str, ...],
    out: Path | None,
    gm: bool,
    check: bool,
    strict: bool,
    format: Format,
) -> None:
    """Compile rulebooks into validators, reference pages and bundles.

    RULEBOOK is a folder or an id; by default, every book under rules/.
    """
    out = output_folder(out, gm=gm)
    with showing_progress() as progress:
        result = build(*rulebooks, out=out, gm=gm, check=check, strict=strict, progress=progress)
    outdated = [*result.changed, *result.removed] if check else []
    if format is Format.json:
        problems = [problem.to_dict() for problem in result.problems]
        print_json({"problems": problems + [_out_of_date(path) for path in outdated]})
    else:
        show_problems(result.problems, format)
        for path in outdated[:_MOST_LISTED]:
            say(printable(f"out of date: {path}"))
        say(_summary(result, out, check))
        if gm and result.ok and not check:
            say("This build is for the GM. Do not publish it.")
    raise SystemExit(int(not result.ok))


def _out_of_date(path: Path) -> dict[str, object]:
    message = "this file does not match the rules; run `rulewright build`"
    place = {"file": str(path), "line": None, "column": None}
    return {"severity": "error", "code": "out_of_date", **place, "message": message}


def _summary(result: BuildResult, out: Path, check: bool) -> str:
    if not result.books:
        return f"Nothing was written: {tally(result.problems)}."
    if check and not result.ok:
        files = counted(len(result.changed) + len(result.removed), "file")
        return f"{out} is out of date in {files}. Run `rulewright build`."
    if check:
        return f"{out} is up to date."
    removed = f", {len(result.removed):,} removed" if result.removed else ""
    written = counted(len(result.changed), "file")
    return f"Built {', '.join(result.books)} in {out}: {written} written{removed}."
