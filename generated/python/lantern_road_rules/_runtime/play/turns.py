"""Who acts when."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from ...messages import message
from ..dice.rolling import falling
from ..dice.sources import Face
from ..values.calls import InputError, read_inputs
from ..values.numbers import Number
from ..values.things import to_json
from ..values.verdict import Problem
from .actions import Scene, problems_of, work_out
from .cast import Cast
from .log import Logged

MOST_REROLLS = 100
"""Dice that cannot break a tie leave it standing."""


class Place(NamedTuple):
    turn: int
    """From 1. Those who act together have the same."""
    who: int
    """Its position among the sheets that were given."""
    name: str
    figures: tuple[Number, ...]
    """Its initiative, and then whatever was worked out to break its ties."""


@dataclass(frozen=True)
class Ordered:
    places: tuple[Place, ...]
    faces: tuple[Any, ...]
    log: tuple[Logged, ...]
    problems: tuple[tuple[str, Problem], ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "order": [to_json(place._asdict()) for place in self.places],
            "faces": to_json(self.faces),
            "log": [line.to_dict() for line in self.log],
            "problems": [{"who": role, **problem.to_dict()} for role, problem in self.problems],
        }


def turn_order(
    cast: Cast,
    fighters: Sequence[object],
    inputs: Sequence[Mapping[str, object]] = (),
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
) -> Ordered:
    """`inputs` are those of each fighter. All roll in the order given, and then each tie."""
    book, rules = cast.book, cast.book.rules.turn_order
    if rules is None:
        raise InputError(str(message("verdict.no_turn_order")))
    actors = [cast.actor(sheet, str(at)) for at, sheet in enumerate(fighters)]
    given = [*inputs, *[{}] * (len(actors) - len(inputs))]
    args = [
        read_inputs(
            book, it.name, rules.inputs, cast.opened(rules.inputs, own, f"{at}."), it.character
        )
        for at, (it, own) in enumerate(zip(actors, given, strict=False))
    ]
    deciders = [rules.roll, *rules.ties, *[rules.roll] * (MOST_REROLLS if rules.again else 0)]
    figures: list[list[Number]] = [[] for _ in actors]
    turns: list[list[int]] = []
    with falling(seed, faces) as dice:
        log = Scene(cast, dice).log
        pending = [list(range(len(actors)))] if actors else []
        while pending:
            tied = pending.pop()
            depth = len(figures[tied[0]])
            if depth and (len(tied) == 1 or depth == len(deciders)):
                turns.append(tied)
                continue
            for at in tied:
                figures[at].append(work_out(deciders[depth], actors[at], dice, args[at]))
                log.figure("turn_order", actors[at], deciders[depth].name, figures[at][-1])
            last_first = sorted(tied, key=lambda at: figures[at][-1], reverse=rules.lowest_first)
            pending += (list(group) for _, group in groupby(last_first, lambda at: figures[at][-1]))
    places = (
        Place(turn, at, actors[at].name, tuple(figures[at]))
        for turn, together in enumerate(turns, 1)
        for at in together
    )
    return Ordered(tuple(places), tuple(dice.faces), tuple(log.lines), problems_of(cast))
