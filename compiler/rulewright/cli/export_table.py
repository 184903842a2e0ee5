"""The `export table` command."""

from __future__ import annotations

from pathlib import Path

import click

from ..diagnostics import printable
from ..project.export_table import export_table
from . import options
from .options import Format
from .output import counted, print_json, say


@click.command()
@options.rulebook
@click.argument("kind")
@click.option(
    "--out", type=options.PATH, required=True, metavar="FILE", help="A .csv, .tsv or .xlsx file."
)
@options.gm
@options.format
def command(rulebook: str, kind: str, out: Path, gm: bool, format: Format) -> None:
    """Write a kind's entries as a spreadsheet that `imports` reads back."""
    table = export_table(rulebook, kind, out, gm=gm)
    if format is Format.json:
        print_json(table.to_dict())
    else:
        say(printable(f"Wrote {counted(table.entries, 'entry')} to {out}"))
        if not table.complete:
            say("Secrets were left out. `--gm` includes them.")
