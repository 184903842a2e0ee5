"""The arguments that `roll` and `odds` share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ..diagnostics import File, Report
from ..project.errors import UsageError
from ..source.reader import parse_tree

Roll = Annotated[
    str, typer.Argument(metavar="ROLL", help="The id of a roll, or of a table that has one.")
]
Inputs = Annotated[
    list[str] | None, typer.Argument(metavar="[NAME=VALUE...]", help="The roll's inputs.")
]
SheetOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The character that the roll reads.", readable=False),
]


def read_inputs(arguments: Sequence[str] | None) -> dict[str, object]:
    """Each value is written as on a sheet."""
    inputs: dict[str, object] = {}
    for argument in arguments or ():
        name, equals, text = (part.strip() for part in argument.partition("="))
        if not (name and equals and text):
            message = f"`{argument}` does not give an input its value"
            raise UsageError("bad_input", message, "write NAME=VALUE, with no spaces")
        if name in inputs:
            raise UsageError("bad_input", f"the input `{name}` is given twice")
        tree = parse_tree(File(name, name, f"value: {text}"), Report())
        inputs[name] = text if tree is None else tree["value"]
    return inputs
