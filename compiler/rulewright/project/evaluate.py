"""Working out a formula that was typed on the command line."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING

from ..diagnostics import Diagnostic, File, Place, Report
from ..runtime.values.functions import RuleError
from ..runtime.values.numbers import simplest
from ..runtime.values.things import to_json
from ..source import Scalar
from .book import BookLike, Compiled, compiled
from .errors import RulesError, raise_errors
from .validate import Sheet, read_sheet

if TYPE_CHECKING:
    from ..codegen import Program
    from ..codegen.explain import Term
    from ..formula.tree import Formula


def evaluate(book: BookLike, formula: str, sheet: Sheet | None = None) -> object:
    """The value of a formula, which may read the character on a sheet, legal or not."""
    rules = compiled(book)
    typed = read_formula(rules, formula)
    with locating_errors(rules.program):
        character = None if sheet is None else rules.program.character(read_sheet(sheet))
        return _plain(rules.program.run(typed, character=character))


def explain(book: BookLike, formula: str, sheet: Sheet | None = None) -> Term:
    """The value of a formula, with each term that went into it and where that was written."""
    from ..codegen import explain as tracing

    rules = compiled(book)
    typed = read_formula(rules, formula)
    given = None if sheet is None else read_sheet(sheet)
    with locating_errors(rules.program):
        # The plain run knows the place of an error.
        rules.program.evaluate(typed, given)
    return tracing.explain(rules.model, typed, given)


@contextmanager
def locating_errors(program: Program) -> Iterator[None]:
    """Reports a formula that has no value at the place where it was written."""
    try:
        yield
    except RuleError as error:
        problem = Diagnostic("rule_error", error.message, program.place_of(error))
        raise RulesError([problem]) from error


def _plain(value: object) -> object:
    """As in a verdict, but with exact numbers as numbers."""
    if isinstance(value, Fraction):
        return simplest(value)
    if isinstance(value, Mapping):
        return {to_json(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return to_json(value)


def read_formula(book: Compiled, text: str) -> Formula:
    from ..model import compile_formula

    report = Report()
    formula = compile_formula(book.model, as_typed(text), report)
    raise_errors(report)
    assert formula is not None
    return formula


def as_typed(text: str, name: str = "<formula>") -> Scalar:
    """An argument as a one-line file, so that a problem in it can point at its place."""
    line = unicodedata.normalize("NFC", " ".join(text.splitlines()))
    return Scalar.at(line, Place(File(name, name, line), 1, 1, len(line)))
