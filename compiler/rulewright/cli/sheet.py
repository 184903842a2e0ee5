"""The `sheet` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..emit.sheet import Paper
from ..project.book import BookLike
from ..project.errors import UsageError
from ..project.printing import sheet
from . import options
from .options import Format
from .output import print_json, say, show_problems, write_file

_BY_SUFFIX = {".html": "html", ".htm": "html", ".md": "markdown", ".pdf": "pdf"}


@click.command()
@options.translatable
@click.argument("path", metavar="SHEET", type=options.PATH)
@click.option(
    "--format",
    type=click.Choice(["html", "markdown", "pdf", "json"]),
    help="By default what the name of `--out` says, or else markdown.",
)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--out", type=options.PATH, metavar="FILE", help="Write here, and print nothing.")
def command(
    rulebook: BookLike, path: Path, format: str | None, paper: Paper, out: Path | None
) -> None:
    """Print a character's sheet, to play from."""
    format = format or _BY_SUFFIX.get(out.suffix.lower() if out else "", "markdown")
    if out and out.suffix.lower() in (".yaml", ".yml", ".json"):
        raise UsageError(
            "bad_input", f"`{out}` may hold a character or rules, so it is not written"
        )
    if format == "pdf" and not out and sys.stdout.isatty():
        raise UsageError("bad_input", "a PDF is not for the terminal", "add `--out sheet.pdf`")
    if format == "json" and out:
        raise UsageError("bad_input", "JSON is printed, so it does not go with `--out`")
    printed = sheet(rulebook, path)
    if format == "json":
        print_json(printed.to_dict())
    elif format == "pdf":
        _deliver(printed.pdf(paper), out)
    else:
        _deliver(printed.html(paper) if format == "html" else printed.markdown(), out)
    if printed.problems:
        if format != "json":
            show_problems(printed.problems, Format.text, err=True)
        raise SystemExit(1)


def _deliver(content: str | bytes, out: Path | None) -> None:
    if out:
        write_file(out, content.encode() if isinstance(content, str) else content)
    elif isinstance(content, str):
        say(content.removesuffix("\n"))
    else:
        click.echo(content, nl=False)
