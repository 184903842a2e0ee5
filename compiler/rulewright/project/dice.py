"""Rolling, and drawing from tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ..diagnostics import Diagnostic
from ..runtime.dice import draws, rolling
from ..runtime.dice.sources import Face, FacesError
from ..runtime.values.address import Address
from ..runtime.values.calls import InputError
from ..runtime.values.character import Character
from ..runtime.values.functions import RuleError
from ..runtime.values.names import fold
from .book import Book, BookLike, compiled, load, program_of
from .errors import RulesError, UsageError, with_problems
from .validate import Sheet, reading

TABLES = "tables."


class Rolled(rolling.Rolled):
    problems: tuple[Diagnostic, ...] = ()
    """The sheet's errors. With any, the result is a best effort."""

    def to_dict(self) -> dict[str, Any]:
        return with_problems(super().to_dict(), self.problems)


class Drawn(draws.Drawn):
    problems: tuple[Diagnostic, ...] = ()
    """The sheet's errors. With any, the rows are a best effort."""

    def to_dict(self) -> dict[str, Any]:
        return with_problems(super().to_dict(), self.problems)


def roll(
    book: BookLike,
    roll: str,
    inputs: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
    sheet: Sheet | None = None,
) -> Rolled:
    """Make a roll: at random, the same each time for a `seed`, or with the `faces` of real dice."""
    book = load(book)
    with character_on(book, sheet) as (character, errors), refusing(book, Address("rolls", roll)):
        rules = program_of(book).book
        rolled = Rolled(*rolling.roll(rules, roll, inputs or {}, seed, faces, character))
    rolled.problems = errors
    return rolled


def draw(
    book: BookLike,
    table: str,
    *,
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
    sheet: Sheet | None = None,
) -> Drawn:
    """Draw a row of a table, and any further rows that it calls for."""
    book = load(book)
    with character_on(book, sheet) as (character, errors), refusing(book, Address("tables", table)):
        drawn = Drawn(*draws.draw(program_of(book).book, table, seed, faces, character))
    drawn.problems = errors
    return drawn


def table_named(book: Book, name: str, inputs: Mapping[str, object]) -> str | None:
    """The table that a name stands for. A roll of the same name wins, but for `tables.ID`."""
    rules = program_of(book).book
    known = (*rules.tables.by_spelling, *rules.tables.by_former_id)
    is_table = fold(name) in known and fold(name) not in rules.rolls.by_spelling
    if not is_table and not name.startswith(TABLES):
        return None
    if inputs:
        raise UsageError("bad_input", "a draw from a table takes no inputs")
    return name.removeprefix(TABLES)


@contextmanager
def character_on(
    book: Book, sheet: Sheet | None
) -> Iterator[tuple[Character | None, tuple[Diagnostic, ...]]]:
    """The character on a sheet, legal or not, and the sheet's errors."""
    program = program_of(book)
    with reading(program, sheet) as (tree, errors):
        yield None if tree is None else program.character(tree), errors


@contextmanager
def refusing(book: Book, address: Address) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message, _, help = str(error).rpartition("; ")
        raise UsageError("bad_input", message or help, help if message else "") from error
    except FacesError as error:
        raise UsageError("bad_faces", str(error)) from error
    except RuleError as error:
        rules = compiled(book)
        about = None if error.place else rules.model.about.get(address)
        place = about.place if about else rules.program.place_of(error)
        raise RulesError([Diagnostic("rule_error", error.message, place)]) from error
