"""Why a goal is out of reach, and why an answer is not proved."""

from __future__ import annotations

from ...codegen import Program
from ...runtime.numbers import Number
from .scope import Scope
from .search import Search


def doubts(
    scope: Scope, search: Search, refused: list[Number], cost: Number | None
) -> tuple[str, ...]:
    def counts(least: Number) -> bool:
        return cost is None or least < cost - cost % search.trials.purchase

    found = [
        f"{move.thing.name} has more answers to its choices than were tried"
        for move, least in search.untried.items()
        if counts(least)
    ]
    if any(map(counts, refused)):
        found.append("some steps were found whose income could not be written into the sheet")
    if search.amended and cost is not None:
        found.append("other purchases may lower the price of what the step already has")
    return tuple(dict.fromkeys(found))


def obstacles(program: Program, scope: Scope, search: Search) -> tuple[str, ...]:
    return tuple(error.message for error in search.refusals.values())
