"""Working out a formula that was typed on the command line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..diagnostics import File, Place, Report
from ..source import Scalar
from .book import BookLike, Compiled, compiled
from .errors import raise_errors
from .validate import Sheet, read_sheet

if TYPE_CHECKING:
    from ..formula.tree import Formula


def evaluate(book: BookLike, formula: str, sheet: Sheet | None = None) -> object:
    """The value of a formula, which may read the character on a sheet."""
    rules = compiled(book)
    typed = read_formula(rules, formula)
    return rules.program.evaluate(typed, None if sheet is None else read_sheet(sheet))


def read_formula(book: Compiled, text: str) -> Formula:
    from ..model import compile_formula

    report = Report()
    formula = compile_formula(book.model, as_typed(text), report)
    raise_errors(report)
    assert formula is not None
    return formula


def as_typed(text: str, name: str = "<formula>") -> Scalar:
    """An argument as a one-line file, so that a problem in it can point at its place."""
    line = " ".join(text.splitlines())
    return Scalar.at(line, Place(File(name, name, line), 1, 1, len(line)))
