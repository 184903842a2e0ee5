"""What a character can buy now, and its cheapest way to a goal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..diagnostics import Report
from ..messages import speaking
from ..runtime.replay import offers as shop
from ..runtime.replay.limits import limits as measured
from ..runtime.values.calls import InputError
from ..runtime.values.numbers import parse_number
from ..runtime.values.verdict import Limit
from ..source import Scalar
from .book import BookLike, Compiled, compiled, program_of
from .check import Progress, quietly
from .errors import RulesError, UsageError, raise_errors
from .evaluate import as_typed, locating_errors
from .mixing import mixed
from .validate import Sheet, read_sheet, sheet_errors

if TYPE_CHECKING:
    from ..codegen import Validator
    from ..formula.tree import Formula
    from ..planning.result import Plan

LIMIT = 30_000


def plan(
    book: BookLike,
    sheet: Sheet,
    goal: str,
    *,
    keep: bool = False,
    limit: int = LIMIT,
    progress: Progress = quietly,
) -> Plan:
    """The cheapest legal steps from a valid sheet until the formula `goal` holds.

    With `keep`, nothing is dropped or lowered. `limit` bounds the search, in the solver's nodes.
    """
    from ..planning.plans import find_plan

    if limit < 1:
        raise UsageError("bad_input", f"a search needs a limit of 1 or more, not {limit}")
    rules = compiled(mixed(book, sheet), gm=True)
    formula = read_goal(rules, goal, "<goal>")
    with locating_errors(rules.program):
        return find_plan(
            rules.program, as_data(_valid(rules.program, sheet)), formula, limit, keep, progress
        )


def read_goal(rules: Compiled, text: str, name: str) -> Formula:
    from ..formula.types import BOOL
    from ..model import compile_formula

    report = Report()
    formula = compile_formula(rules.model, as_typed(text, name), report, BOOL)
    raise_errors(report)
    assert formula is not None
    return formula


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
    linked = program_of(mixed(book, sheet)).book
    try:
        with speaking(linked.rules.language):
            return shop.offers(linked, read_sheet(sheet), stage, step, section)
    except InputError as error:
        raise UsageError("bad_input", str(error)) from None


def limits(
    book: BookLike, sheet: Sheet, *, stage: str | None = None, step: int | None = None
) -> list[Limit]:
    """How much of each limit is used at the end of a step, which is found as for `offers`."""
    linked = program_of(mixed(book, sheet)).book
    try:
        with speaking(linked.rules.language):
            return measured(linked, read_sheet(sheet), stage, step)
    except InputError as error:
        raise UsageError("bad_input", str(error)) from None


def _valid(program: Validator, sheet: Sheet) -> Mapping[str, object]:
    tree = read_sheet(sheet)
    if errors := sheet_errors(program, tree):
        raise RulesError(errors)
    return tree


def as_data(tree: object) -> Any:
    """As JSON data, for a plan may hand back a step of the sheet."""
    if isinstance(tree, Mapping):
        return {str(key): as_data(value) for key, value in tree.items()}
    if isinstance(tree, list | tuple):
        return [as_data(item) for item in tree]
    if isinstance(tree, Scalar):
        number = parse_number(tree)
        return number if isinstance(number, int) and str(number) == tree else str(tree)
    return tree
