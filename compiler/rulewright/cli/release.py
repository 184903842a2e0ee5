"""The `release` command."""

from __future__ import annotations

import click

from ..diagnostics import printable
from ..project.release import release
from . import options
from .options import Format
from .output import print_json, say, showing_progress


@click.command()
@options.rulebook
@options.format
def command(rulebook: str, format: Format) -> None:
    """Keep this version's public bundle, for the editions page."""
    with showing_progress() as progress:
        kept = release(rulebook, progress=progress)
    file = kept.path.as_posix()
    if format is Format.json:
        print_json({"id": kept.id, "version": kept.version, "file": file, "written": kept.written})
    elif kept.written:
        say(printable(f"Released {kept.id} {kept.version} as {file}. Commit that file."))
    else:
        say(printable(f"{file} is this very release already."))
