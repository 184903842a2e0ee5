"""The `eval` command."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..project.evaluate import work_out
from ..runtime.values.things import show, to_json
from . import options
from .dice import read_inputs
from .options import Format
from .output import print_answer

if TYPE_CHECKING:
    from ..codegen.explain import Term


@click.command(context_settings={"ignore_unknown_options": True})  # a formula may start with `-`
@options.rulebook
@click.argument("formula")
@options.inputs
@options.sheet
@click.option("--explain", "explained", is_flag=True, help="Show the value term by term.")
@options.format
def command(
    rulebook: str,
    formula: str,
    inputs: tuple[str, ...],
    sheet: Path | None,
    explained: bool,
    format: Format,
) -> None:
    """Work out a formula.

    RULEBOOK is a folder, or the id of a book under rules/ or in the package. Put FORMULA in quotes,
    for the shell. With NAME=VALUE, it is the id of a named formula, and those are its inputs.
    """
    found, term, errors = work_out(rulebook, formula, sheet, read_inputs(inputs), explained)
    value = to_json(found)
    terms = {"explanation": term.to_dict()} if term else {}
    lines = [_written(value), *(_outline(term) if term else ())]
    print_answer({"value": value, **terms}, lines, errors, format)


def _outline(term: Term, branch: str = "", stem: str = "", file: str = "") -> Iterator[str]:
    """A term's place is shown where it leaves the file and line of the term above."""
    place = f"{term.place.file.path}:{term.place.position[0]}"
    where = "" if place == file or term.place.file.path.startswith("<") else f"  ({place})"
    sign = "?" if isinstance(term.value, bool) else " ="
    yield f"{branch}{term.text}{sign} {show(term.value)}{where}"
    for position, inner in enumerate(term.terms, 1):
        fork, trunk = ("`- ", "   ") if position == len(term.terms) else ("|- ", "|  ")
        yield from _outline(inner, stem + fork, stem + trunk, place)


def _written(value: object) -> str:
    """A value as a rule file would write it."""
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_written(item)}' for key, item in value.items())}}}"
    return value if isinstance(value, str) else json.dumps(value)
