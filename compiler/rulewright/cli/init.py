from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..diagnostics import printable
from ..project.init import init
from .options import Format, FormatOption
from .output import print_json, say, showing_progress


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="[FOLDER]", help="Where to start; it also names the game.")
    ] = Path(),
    extends: Annotated[
        str | None, typer.Option(metavar="RULEBOOK", help="Start house rules for this book.")
    ] = None,
    format: FormatOption = Format.text,
) -> None:
    """Start a small working project. No file is overwritten."""
    with showing_progress():
        result = init(folder, extends=extends)
    created, kept = ([path.as_posix() for path in it] for it in (result.created, result.kept))
    if format is Format.json:
        print_json({"id": result.id, "created": created, "kept": kept})
        return
    lines = [*(f"created {path}" for path in created), *(f"kept your {path}" for path in kept)]
    lines += ["", f"To read {result.id} as a site that follows your edits:"]
    if folder.resolve() != Path.cwd():
        lines.append(f"  cd {shlex.quote(str(folder))}")
    say(printable("\n".join([*lines, "  rulewright serve --open"])))
