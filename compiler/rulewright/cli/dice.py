"""What the commands that roll share: their inputs, faces and results."""

from __future__ import annotations

from collections.abc import Sequence

from ..diagnostics import File, Report
from ..project.errors import UsageError
from ..runtime.values.numbers import parse_number
from ..runtime.values.things import show
from ..source.reader import parse_tree


def read_inputs(arguments: Sequence[str]) -> dict[str, object]:
    """Each value is written as on a sheet."""
    inputs: dict[str, object] = {}
    for argument in arguments:
        name, equals, text = (part.strip() for part in argument.partition("="))
        if not (name and equals and text):
            message = f"`{argument}` does not give an input its value"
            raise UsageError("bad_input", message, "write NAME=VALUE, with no spaces")
        if name in inputs:
            raise UsageError("bad_input", f"the input `{name}` is given twice")
        tree = parse_tree(File(name, name, f"value: {text}"), Report())
        inputs[name] = text if tree is None else tree["value"]
    return inputs


def read_faces(text: str | None, seed: int | None) -> list[str] | None:
    """Commas part the faces. So do spaces among numbers, but a name may have spaces."""
    if text is None:
        return None
    if seed is not None:
        raise UsageError("bad_faces", "`--seed` rolls the dice, so it cannot go with `--faces`")
    faces = []
    for part in text.strip().strip("[]").split(","):
        words = part.split()
        faces += words if None not in map(parse_number, words) else [part.strip()]
    return faces


def result_lines(result: object) -> list[str]:
    if isinstance(result, dict):
        return [f"{name}: {show(value)}" for name, value in result.items()]
    return [show(result)]
