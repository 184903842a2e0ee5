"""Rolling, drawing from tables, and the exact odds of both."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..diagnostics import Diagnostic
from ..runtime import draws, rolling
from ..runtime.calls import InputError
from ..runtime.dice import FacesError
from ..runtime.functions import RuleError
from ..runtime.names import fold
from ..runtime.things import State
from .book import Book, BookLike, compiled, load, program_of
from .errors import RulesError, UsageError
from .validate import Sheet, read_sheet

if TYPE_CHECKING:
    from ..analysis.odds import Odds

TABLES = "tables."


def roll(
    book: BookLike,
    roll: str,
    inputs: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    faces: Sequence[int] | None = None,
    sheet: Sheet | None = None,
) -> rolling.Rolled:
    """Make a roll: at random, the same each time for a `seed`, or with the `faces` of real dice."""
    book = load(book)
    with _refusing(book, f"rolls.{roll}"):
        rules = program_of(book).book
        return rolling.roll(rules, roll, inputs or {}, seed, faces, _character(book, sheet))


def draw(
    book: BookLike,
    table: str,
    *,
    seed: int | None = None,
    faces: Sequence[int] | None = None,
    sheet: Sheet | None = None,
) -> draws.Drawn:
    """Draw a row of a table, and any further rows that it calls for."""
    book = load(book)
    with _refusing(book, TABLES + table):
        return draws.draw(program_of(book).book, table, seed, faces, _character(book, sheet))


def odds(
    book: BookLike,
    roll: str,
    inputs: Mapping[str, object] | None = None,
    *,
    sheet: Sheet | None = None,
) -> Odds:
    """The exact chance of each result of a roll, or of each row on one draw from a table."""
    from ..analysis.odds import solve, solve_table

    book = load(book)
    rules, character = program_of(book).book, _character(book, sheet)
    table = table_named(book, roll, inputs or {})
    with _refusing(book, f"rolls.{roll}" if table is None else TABLES + table):
        if table is None:
            return solve(rules, roll, inputs, character)
        return solve_table(rules, table, character)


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


def _character(book: Book, sheet: Sheet | None) -> State | None:
    return None if sheet is None else program_of(book).character(read_sheet(sheet))


@contextmanager
def _refusing(book: Book, address: str) -> Iterator[None]:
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
