"""The `pdf` command."""

from __future__ import annotations

from pathlib import Path

import click

from ..diagnostics import printable
from ..emit.pdf import BookPaper
from ..project.book import BookLike
from ..project.typesetting import check_destination, pdf
from . import options
from .options import Format
from .output import print_json, say, showing_progress, write_file


@click.command()
@options.translatable
@click.option("--out", type=options.PATH, metavar="FILE", required=True, help="Where to write.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter", "a5"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="A5 has one column, and the others two.",
)
@options.gm
@options.format
def command(rulebook: BookLike, out: Path, paper: BookPaper, gm: bool, format: Format) -> None:
    """Typeset the whole rulebook, with contents and an index."""
    check_destination(rulebook, out)
    with showing_progress(logged=False) as progress:
        progress(f"typesetting {out}")
        made = pdf(rulebook, paper=paper, gm=gm)
    write_file(out, made)
    if format is Format.json:
        print_json({"file": out.as_posix(), "paper": paper, "bytes": len(made)})
    else:
        say(printable(f"Wrote {out}"))
