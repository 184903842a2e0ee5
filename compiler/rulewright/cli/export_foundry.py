"""The `export foundry` command."""

from __future__ import annotations

from pathlib import Path

import click

from ..diagnostics import printable
from ..project.book import BookLike
from ..project.foundry import export_foundry
from . import options
from .options import Format
from .output import counted, print_json, say, show_problems, showing_progress


@click.command()
@options.translatable
@click.option(
    "--out", type=options.PATH, metavar="DIR", help="The module's folder; by default ./<id>-rules."
)
@options.gm
@options.format
def command(rulebook: BookLike, out: Path | None, gm: bool, format: Format) -> None:
    """Write a Foundry VTT module, with journals and roll tables."""
    with showing_progress() as progress:
        module = export_foundry(rulebook, out, gm=gm, progress=progress)
    if format is Format.json:
        problems = [problem.to_dict() for problem in module.problems]
        print_json({"id": module.id, "folder": str(module.folder), "problems": problems})
        return
    show_problems(module.problems, format)
    say(printable(f"Exported to {module.folder}: {counted(len(module.changed), 'file')} written."))
    say(f"Foundry loads that folder as Data/modules/{module.id}.")
