"""Working out a formula that was typed on the command line."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from ..diagnostics import Diagnostic, File, Place, Report
from ..runtime.values.address import Address
from ..runtime.values.calls import call, find, read_inputs
from ..runtime.values.character import Character, blank_character
from ..runtime.values.functions import RuleError
from ..runtime.values.names import Index
from ..runtime.values.numbers import simplest
from ..runtime.values.things import to_json
from ..source import Scalar
from .book import Book, BookLike, Compiled, compiled, interpreted, program_of
from .dice import refusing
from .errors import RulesError, raise_errors
from .mixing import mixed
from .party import Party, seated
from .validate import Sheet

if TYPE_CHECKING:
    from ..codegen import Program
    from ..codegen.explain import Term
    from ..formula.tree import Formula


Inputs = Mapping[str, object] | None


class Evaluated(NamedTuple):
    value: object
    term: Term | None
    errors: tuple[Diagnostic, ...]
    """Of the sheets."""


def evaluate(
    book: BookLike, formula: str, sheet: Sheet | None = None, *, inputs: Inputs = None
) -> object:
    """The value of a formula, which may read the character on a sheet, legal or not.

    With `inputs`, the formula is the id of a named one.
    """
    return work_out(book, formula, sheet, inputs).value


def explain(
    book: BookLike, formula: str, sheet: Sheet | None = None, *, inputs: Inputs = None
) -> Term:
    """The value of a formula, with each term that went into it and where that was written."""
    term = work_out(book, formula, sheet, inputs, explained=True).term
    assert term is not None
    return term


def work_out(
    book: BookLike, formula: str, sheet: Sheet | None, inputs: Inputs, explained: bool = False
) -> Evaluated:
    book = mixed(book, sheet, *(inputs or {}).values())
    if interpreted(book) and not explained:
        return _interpret(book, formula, sheet, inputs)
    rules = compiled(book, gm=True)
    linked, term = rules.program.book, None

    def arguments(party: Party) -> tuple[Character | None, list[object]]:
        character = party.character_on(sheet)
        given = party.opened(fields, inputs or {})
        return character, read_inputs(party.book, formula, fields, given, character)

    with seated(linked) as party, refusing(book, Address("formulas", formula)):
        if inputs:
            named = find(linked, Index(rules.model.rules.formulas), formula, "formula")
            typed, fields = named.body, named.inputs
        else:
            typed, fields = read_formula(rules, formula), ()
        with locating_errors(rules.program):  # The plain run knows the place of an error.
            character, args = arguments(party)
            value = _plain(rules.program.run(typed, *args, character=character))
        if explained:
            from ..codegen.explain import Explainer

            explainer = Explainer(rules.model)
            again = Party(explainer.book, like=party)
            term = explainer.explain(typed, again, *arguments(again))
    return Evaluated(value, term, party.errors)


def _interpret(book: Book, formula: str, sheet: Sheet | None, inputs: Inputs) -> Evaluated:
    """For a bundle that has no model."""
    from ..interpreter.questions import outside_formula

    linked = program_of(book).book
    with seated(linked) as party, refusing(book, Address("formulas", formula)):
        character = party.character_on(sheet) or blank_character(linked)
        if inputs:
            named = find(linked, linked.formulas, formula, "formula")
            value = call(linked, named, party.opened(named.inputs, inputs), character)
        else:
            report = Report()
            rule = outside_formula(book._interpreted or {}, linked, as_typed(formula), report)
            raise_errors(report)
            assert rule is not None
            value = rule.run(character)
    return Evaluated(_plain(value), None, party.errors)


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
