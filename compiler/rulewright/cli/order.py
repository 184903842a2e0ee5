"""The `order` command."""

from __future__ import annotations

import os
from functools import reduce
from pathlib import Path

import click

from ..messages import translate
from ..project.book import BookLike
from ..project.errors import UsageError
from ..project.play import turn_order
from ..runtime.values.things import show
from . import options
from .dice import read_faces, read_inputs
from .options import Format
from .output import print_play
from .verdict import aligned


@click.command()
@options.for_players
@click.argument("fighters", nargs=-1, required=True, metavar="SHEET [NAME=VALUE]... ...")
@options.seed
@options.faces
@options.format
def command(
    rulebook: BookLike,
    fighters: tuple[str, ...],
    seed: int | None,
    faces: str | None,
    format: Format,
) -> None:
    """Roll for the order of turns.

    Each NAME=VALUE gives an input for the SHEET before it.
    """
    sheets: list[Path] = []
    given: list[list[str]] = []
    for argument in fighters:
        if "=" not in argument or os.path.exists(argument):
            sheets.append(Path(argument))
            given.append([])
        elif given:
            given[-1].append(argument)
        else:
            message = f"`{argument}` is an input, but no sheet comes before it"
            raise UsageError("bad_input", message, "put each input after its sheet")
    inputs, shown = [read_inputs(own) for own in given], read_faces(faces, seed)
    ordered = turn_order(rulebook, sheets, inputs, seed=seed, faces=shown)
    rows = [
        (
            f"{place.turn}.",
            "" if place.name.isdecimal() else place.name,
            str(sheets[place.who]),
            reduce(_then, map(show, place.figures)),
        )
        for place in ordered.places
    ]
    lines = [*aligned(rows, right=(0,)), translate("terminal.dice", faces=show(ordered.faces))]
    print_play(ordered.to_dict(), lines, ordered.diagnostics, format)


def _then(figures: str, figure: str) -> str:
    return translate("terminal.then", figures=figures, figure=figure)
