"""Legal characters made at random."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from .book import BookLike, Compiled, compiled
from .check import Progress, quietly
from .errors import RulesError, UsageError
from .evaluate import locating_errors
from .mixing import mixed
from .plan import as_data, read_goal
from .validate import Sheet, read_sheet, sheet_errors

_MENDABLE = (
    "failed_check",
    "missing_choice",
    "missing_prerequisite",
    "missing_section",
    "not_allowed",
    "over_budget",
    "under_minimum",
    "unspent",
)
"""Errors of a half-made sheet that more purchases may put right."""


def generate(
    book: BookLike,
    *,
    seed: int | None = None,
    count: int = 1,
    sheet: Sheet | None = None,
    where: str | None = None,
    gm: bool = False,
    progress: Progress = quietly,
) -> list[dict[str, Any]]:
    """Valid sheets with their budgets spent, as JSON data. The same `seed` gives the same ones.

    Each completes `sheet`, if one is given, and meets the formula `where`.
    """
    return list(
        each_character(compiled(mixed(book, sheet), gm=gm), seed, count, sheet, where, progress)
    )


def each_character(
    rules: Compiled,
    seed: int | None,
    count: int,
    sheet: Sheet | None,
    where: str | None,
    progress: Progress,
) -> Iterator[dict[str, Any]]:
    from ..planning.characters import Generator, NoCharacter

    if count < 1:
        raise UsageError("bad_input", f"the count must be 1 or more, not {count}")
    if not rules.model.rules.stages:
        raise UsageError(
            "bad_input", f"`{rules.model.id}` has no stage in which to make a character"
        )
    goal = None if where is None else read_goal(rules, where, "<where>")
    tree = {} if sheet is None else read_sheet(sheet)
    errors = [] if sheet is None else sheet_errors(rules.program, tree)
    if any(error.code not in _MENDABLE for error in errors):
        raise RulesError(errors)
    begun = as_data(tree)
    named = any(key.lower() == "rulebook" for key in begun)
    version = rules.model.rules.version if sheet is None else ""
    own = {"rulebook": rules.model.id, **({"version": version} if version else {})}
    random = Random(seed)
    with locating_errors(rules.program):
        generator = Generator(rules.program, begun if named else own | begun, goal)
        for number in range(count):
            progress(f"Making characters: {number:,} of {count:,}")
            try:
                yield generator.character(random)
            except NoCharacter as failure:
                if errors and not where:
                    raise RulesError(errors) from None
                wanted = (
                    "legal character"
                    + " from that sheet" * (sheet is not None)
                    + f" where {where}" * bool(where)
                )
                message = (
                    f"there is no {wanted}"
                    if failure.proved
                    else f"found no {wanted}, though there may be one"
                )
                raise UsageError("bad_input", message) from None
