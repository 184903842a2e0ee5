"""The fold of bonuses over a figure, as a term. It mirrors the runtime's `fold_bonuses`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple, get_args

from ..formula.tree import Formula
from ..runtime.values.rules import Bonus, BonusOperation
from . import terms as t
from .arithmetic import extreme
from .terms import Expr

_MOST_FACTORS = 4


class Boost(NamedTuple):
    bonus: Bonus[Formula]
    amount: Expr
    occurs: Expr
    times: Expr
    total: Expr
    """The amounts of all those times."""


def fold(
    value: Expr, boosts: Sequence[Boost], orders: Mapping[str, int], caps: Mapping[str, Expr]
) -> Expr:
    """`orders` and `caps` are those of the types."""

    def turn(boost: Boost) -> tuple[int, int]:
        return orders.get(boost.bonus.type, 0), get_args(BonusOperation).index(
            boost.bonus.operation
        )

    for _, group in groupby(sorted(boosts, key=turn), turn):
        found = list(group)
        match operation := found[0].bonus.operation:
            case "set":
                highest = extreme(1, [(x.occurs, x.amount) for x in found])
                value = t.choose(t.any_of(x.occurs for x in found), highest, value)
            case "add":
                types = dict.fromkeys(x.bonus.type for x in found)
                parts = (
                    _added([x for x in found if x.bonus.type == id], caps.get(id)) for id in types
                )
                value = t.total([value, *parts])
            case "multiply":
                for boost in found:
                    value = _multiplied(value, boost, found)
                value = t.round_down(value) if found[0].bonus.whole else value
            case "at_least" | "at_most":
                sign = 1 if operation == "at_least" else -1
                value = extreme(sign, [(1, value), *((x.occurs, x.amount) for x in found)])
    return value


def _added(boosts: Sequence[Boost], cap: Expr | None) -> Expr:
    """Of one type."""
    each = [t.choose(x.occurs, x.amount) for x in boosts if not x.bonus.stacks]
    total = t.total(
        [t.greatest(0, *each), t.smallest(0, *each)] if each else [x.total for x in boosts]
    )
    if cap is None:
        return total
    applies = 1 if t.low(cap) >= 0 else t.any_of(x.occurs for x in boosts)
    return t.choose(applies, t.smallest(total, cap))


def _multiplied(value: Expr, boost: Boost, others: Sequence[Boost]) -> Expr:
    amount, times = boost.amount, boost.times
    if not boost.bonus.stacks:  # only the strongest each way counts, and of equals the first
        at, beaten = [x is boost for x in others].index(True), []
        for n, other in enumerate(others):
            if other.bonus.type == boost.bonus.type and n != at:
                beyond = t.at_least if n < at else t.above
                ways = beyond(other.amount, amount), beyond(amount, other.amount)
                beaten.append(t.all_of([other.occurs, t.choose(t.above(amount, 1), *ways)]))
        times = t.all_of([boost.occurs, t.negation(t.any_of(beaten))])
    for n in range(int(min(t.high(times), _MOST_FACTORS))):
        value = t.choose(t.above(times, n), t.times(value, amount), value)
    low = 0 if min(t.low(value), t.low(amount)) >= 0 else -inf
    return t.choose(t.above(times, _MOST_FACTORS), t.between(low, inf, value, 0), value)
