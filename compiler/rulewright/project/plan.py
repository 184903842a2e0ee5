"""What a character can buy now, and its cheapest way to a goal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..diagnostics import Report
from ..runtime.replay import offers as shop
from ..runtime.values.calls import InputError
from ..runtime.values.numbers import parse_number
from ..source import Scalar
from .book import BookLike, compiled, load, program_of
from .errors import RulesError, UsageError, raise_errors
from .evaluate import as_typed, locating_errors
from .validate import Sheet, read_sheet, sheet_errors

if TYPE_CHECKING:
    from ..codegen import Validator
    from ..planning import Plan

LIMIT = 30_000


def plan(
    book: BookLike, sheet: Sheet, goal: str, *, keep: bool = False, limit: int = LIMIT
) -> Plan:
    """The cheapest legal steps from a valid sheet until the formula `goal` holds.

    With `keep`, nothing is dropped or lowered. `limit` bounds the search, in trial steps.
    """
    from ..formula.types import BOOL
    from ..model import compile_formula
    from ..planning import find_plan

    if limit < 1:
        raise UsageError("bad_input", f"a search needs a limit of 1 or more, not {limit}")
    rules, report = compiled(book), Report()
    formula = compile_formula(rules.model, as_typed(goal, "<goal>"), report, BOOL)
    raise_errors(report)
    assert formula is not None
    with locating_errors(rules.program):
        return find_plan(rules.program, _plain(_valid(rules.program, sheet)), formula, limit, keep)


def offers(
    book: BookLike,
    sheet: Sheet,
    *,
    stage: str | None = None,
    step: int | None = None,
    section: str | None = None,
) -> list[shop.Offer]:
    """Each thing that a stage sells, with its price for this character and what stands against it.

    The stage defaults to the last, and the step to a new one. The sheet need not be valid.
    """
    try:
        return shop.offers(program_of(load(book)).book, read_sheet(sheet), stage, step, section)
    except InputError as error:
        raise UsageError("bad_input", str(error)) from None


def _valid(program: Validator, sheet: Sheet) -> Mapping[str, object]:
    tree = read_sheet(sheet)
    if errors := sheet_errors(program, tree):
        raise RulesError(errors)
    return tree


def _plain(tree: object) -> Any:
    """As JSON data, for a plan may hand back a step of the sheet."""
    if isinstance(tree, Mapping):
        return {str(key): _plain(value) for key, value in tree.items()}
    if isinstance(tree, list | tuple):
        return [_plain(item) for item in tree]
    if isinstance(tree, Scalar):
        number = parse_number(tree)
        return number if isinstance(number, int) and str(number) == tree else str(tree)
    return tree
