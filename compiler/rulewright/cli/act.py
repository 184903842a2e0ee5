"""The `act` command."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from ..messages import translate
from ..project.book import BookLike
from ..project.patching import in_flow
from ..project.play import Acted, act
from ..runtime.play.log import Logged
from ..runtime.values.things import show
from . import options
from .dice import read_faces, read_inputs
from .options import Format
from .output import print_play


@click.command()
@options.for_players
@click.argument("action")
@options.inputs
@click.option("--sheet", type=options.PATH, metavar="FILE", required=True, help="Who acts.")
@options.seed
@options.faces
@click.option("--write", is_flag=True, help="Put each new state into its sheet.")
@options.format
def command(
    rulebook: BookLike,
    action: str,
    inputs: tuple[str, ...],
    sheet: Path,
    seed: int | None,
    faces: str | None,
    write: bool,
    format: Format,
) -> None:
    """Take an action in play.

    Each NAME=VALUE gives one of its inputs. A character is the path of its sheet.
    """
    given, shown = read_inputs(inputs), read_faces(faces, seed)
    acted = act(rulebook, action, given, sheet=sheet, seed=seed, faces=shown, write=write)
    print_play(acted.to_dict(), _lines(acted), acted.diagnostics, format)


def _lines(acted: Acted) -> Iterator[str]:
    if not acted.allowed:
        yield translate("terminal.refused")
        return
    yield from log_lines(acted.log)
    if acted.result is not None:
        yield translate("terminal.result", result=show(acted.result))
    if acted.faces:
        yield translate("terminal.dice", faces=show(acted.faces))
    yield ""
    for role in acted.changed:
        state = acted.states[role]
        said = in_flow(state) if state else translate("terminal.no_state")
        yield f"{acted.sources[role]}: {said}"
    if acted.written:
        yield translate("terminal.written")
    elif not acted.changed:
        yield translate("terminal.unchanged")
    else:
        yield translate("terminal.not_written", dice=len(acted.faces))


def log_lines(log: Iterable[Logged]) -> Iterator[str]:
    for line in log:
        rolled = [translate("terminal.rolled", faces=show(line.faces))] if line.faces else []
        why = "; ".join([*rolled, *map(str, line.details)])
        yield "  " * (line.depth + (line.what != "action")) + line.text + (why and f" ({why})")
