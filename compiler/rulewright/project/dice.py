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
from ..runtime.values.functions import RuleError
from ..runtime.values.names import fold
from ..source.text import start_of
from .book import Book, BookLike, compiled, interpreted, program_of
from .bundles import blaming
from .errors import RulesError, UsageError, with_problems
from .mixing import mixed
from .party import seated
from .validate import Sheet

TABLES = "tables."


class Rolled(rolling.Rolled):
    problems: tuple[Diagnostic, ...] = ()
    """The sheets' errors. With any, the result is a best effort."""

    def to_dict(self) -> dict[str, Any]:
        return with_problems(super().to_dict(), self.problems)


class Drawn(draws.Drawn):
    problems: tuple[Diagnostic, ...] = ()
    """The sheets' errors. With any, the rows are a best effort."""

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
    book = mixed(book, sheet, *(inputs or {}).values())
    rules = program_of(book).book
    with seated(rules) as party, refusing(book, Address("rolls", roll)):
        character = party.character_on(sheet)
        opened = party.inputs_of(rules.rolls, roll, inputs)
        rolled = Rolled(*rolling.roll(rules, roll, opened, seed, faces, character))
    rolled.problems = party.errors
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
    book = mixed(book, sheet)
    rules = program_of(book).book
    with seated(rules) as party, refusing(book, Address("tables", table)):
        drawn = Drawn(*draws.draw(rules, table, seed, faces, party.character_on(sheet)))
    drawn.problems = party.errors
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
def refusing(book: Book, address: Address) -> Iterator[None]:
    with blaming(interpreted(book)), _refusing(book, address):
        yield


@contextmanager
def _refusing(book: Book, address: Address) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message, _, help = str(error).rpartition("; ")
        raise UsageError("bad_input", message or help, help if message else "") from error
    except FacesError as error:
        raise UsageError("bad_faces", str(error)) from error
    except RuleError as error:
        if bundle := interpreted(book):
            raise RulesError([Diagnostic("rule_error", str(error), start_of(bundle))]) from error
        rules = compiled(book, gm=True)
        about = None if error.place else rules.model.about.get(address)
        place = about.place if about else rules.program.place_of(error)
        raise RulesError([Diagnostic("rule_error", error.message, place)]) from error
