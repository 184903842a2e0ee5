"""The `serve` command."""

from __future__ import annotations

import contextlib
import webbrowser
from pathlib import Path

import click

from ..diagnostics import printable
from ..project.preview import Preview, Round, serve
from . import options
from .options import Format
from .output import print_json, say, show_problems, tally


@click.command()
@options.rulebooks
@click.option("--port", type=click.IntRange(0, 65535), help="By default, the first free from 8000.")
@options.out
@options.gm
@click.option("--open", "browse", is_flag=True, help="Open the site in a browser.")
@options.format
def command(
    rulebooks: tuple[str, ...],
    port: int | None,
    out: Path | None,
    gm: bool,
    browse: bool,
    format: Format,
) -> None:
    """Show the site on this computer, and rebuild it on every save.

    RULEBOOK is a folder or an id; by default, every book under rules/.
    """
    with (
        contextlib.suppress(KeyboardInterrupt),
        serve(*rulebooks, port=port, out=out, gm=gm) as preview,
    ):
        if format is not Format.json:
            say(f"Serving {preview.url} (stop with Ctrl+C)")
        if browse:
            webbrowser.open(preview.url)
        for round in preview.rounds():
            _show(preview, round, format)


def _show(preview: Preview, round: Round, format: Format) -> None:
    if format is Format.json:
        problems = [problem.to_dict() for problem in round.problems]
        print_json(
            {"url": preview.url, "ok": round.ok, "problems": problems, "unwritten": round.unwritten}
        )
    elif round.unwritten:
        say(printable(f"The site is served, but the output is not written: {round.unwritten}"))
    else:
        show_problems(round.problems, format)
        if round.ok:
            notes = f", with {tally(round.problems)}" if round.problems else ""
            say(printable(f"Built {', '.join(round.books)} in {round.seconds:.2f} s{notes}."))
        else:
            say(f"{tally(round.problems)}. The site stays as it was until you save again.")
