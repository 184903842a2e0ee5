"""The `init` command."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from ..diagnostics import printable
from ..project.init import init
from . import options
from .options import Format
from .output import print_json, say, showing_progress


@click.command()
@click.argument("folder", type=options.PATH, default=".")
@click.option("--extends", metavar="RULEBOOK", help="Start house rules for this book.")
@options.format
def command(folder: Path, extends: str | None, format: Format) -> None:
    """Start a small working project. No file is overwritten.

    FOLDER, by default the current one, also names the game.
    """
    with showing_progress():
        result = init(folder, extends=extends)
    created, kept = ([path.as_posix() for path in it] for it in (result.created, result.kept))
    if format is Format.json:
        to_fill_in = result.to_fill_in and result.to_fill_in.as_posix()
        print_json({"id": result.id, "created": created, "kept": kept, "to_fill_in": to_fill_in})
        return
    lines = [*(f"created {path}" for path in created), *(f"kept your {path}" for path in kept)]
    if result.to_fill_in:
        lines += ["", f"Before you publish, fill in RULEWRIGHT in {result.to_fill_in.as_posix()}."]
    lines += ["", f"To read {result.id} as a site that follows your edits:"]
    if folder.resolve() != Path.cwd():
        lines.append(f"  cd {shlex.quote(str(folder))}")
    say(printable("\n".join([*lines, "  rulewright serve --open"])))
