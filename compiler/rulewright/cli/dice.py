"""Reading the inputs that `roll` and `odds` are given."""

from __future__ import annotations

from collections.abc import Sequence

from ..diagnostics import File, Report
from ..project.errors import UsageError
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
