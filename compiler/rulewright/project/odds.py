"""The exact odds of a roll, or of a draw from a table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .. import probability as solver
from ..diagnostics import Diagnostic
from ..runtime.values.address import Address
from .book import BookLike, program_of
from .dice import refusing, table_named
from .errors import with_problems
from .mixing import mixed
from .party import seated
from .validate import Sheet


@dataclass(frozen=True)
class Odds(solver.Odds):
    problems: tuple[Diagnostic, ...] = ()
    """The sheet's errors. With any, the odds are a best effort."""

    def to_dict(self) -> dict[str, Any]:
        return with_problems(super().to_dict(), self.problems)


def odds(
    book: BookLike,
    roll: str,
    inputs: Mapping[str, object] | None = None,
    *,
    sheet: Sheet | None = None,
) -> Odds:
    """The exact chance of each result of a roll, or of each row on one draw from a table."""
    book = mixed(book, sheet, *(inputs or {}).values())
    rules, table = program_of(book).book, table_named(book, roll, inputs or {})
    address = Address("rolls", roll) if table is None else Address("tables", table)
    with seated(rules) as party, refusing(book, address):
        character = party.character_on(sheet)
        if table is None:
            solved = solver.solve(
                rules, roll, party.inputs_of(rules.rolls, roll, inputs), character
            )
        else:
            solved = solver.solve_table(rules, table, character)
    return Odds(solved.outcomes, solved.unresolved, party.errors, results=solved.results)
