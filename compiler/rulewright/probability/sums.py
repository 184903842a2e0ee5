"""Sums of many like dice, without listing their combinations.

The sum of all is icepool's convolution. The sum of the best is a dynamic programme over the faces,
best first, whose state is how many dice have been kept and their sum: its cost does not grow with
the dice that are dropped.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import comb, gcd, lcm
from typing import Any

from ..runtime.dice.sources import MOST_DICE
from .chances import Chances, Meter, check_digits

# Against one run of a roll's code, as measured.
_ADDITIONS_PER_STEP = 6


def kept_sum(
    one: Chances, count: int, keep: int, highest: bool, meter: Meter, place: str
) -> Chances:
    """The sum of the `keep` highest, or lowest, of `count` rolls."""
    keep = max(0, min(keep, count))
    if count == keep == 1:
        return one
    denominator = one.denominator**count
    check_digits(denominator, place)
    for held, totals in enumerate(islice(_totals(one), keep)):
        passes = 1 if keep == count else keep - held
        meter.spend(len(one.weights) * passes * totals // _ADDITIONS_PER_STEP, place)
    if keep < count:
        return Chances(_best(one, count, keep, highest), denominator)

    from icepool import Die

    # `count @ die` recurses once for each die.
    die, total = Die(one.weights), Die([0])
    for _ in range(count):
        total += die
    return Chances(dict(total.items()), denominator)


def _best(one: Chances, count: int, keep: int, highest: bool) -> dict[Any, int]:
    worse = sum(one.weights.values())
    if keep == 0:
        return {0: worse**count}
    sums: list[dict[Any, int]] = [defaultdict(int) for _ in range(keep + 1)]
    sums[0][0] = 1
    for face, own in sorted(one.weights.items(), reverse=highest):
        worse -= own
        for held in reversed(range(keep)):
            left, wanted = count - held, keep - held
            ways = [comb(left, shown) * own**shown for shown in range(wanted)]
            too_few = sum(way * worse ** (left - shown) for shown, way in enumerate(ways))
            ways.append((own + worse) ** left - too_few)
            for shown, way in enumerate(ways[1:], 1):
                for total, weight in sums[held].items():
                    sums[held + shown][total + shown * face] += weight * way
    return sums[keep]


def _totals(one: Chances) -> Iterator[int]:
    """At most how many different sums there are of no dice, of one die, of two..."""
    low = min(one.weights)
    offsets = [Fraction(face - low) for face in one.weights]
    scale = lcm(*(offset.denominator for offset in offsets))
    whole = [int(offset * scale) for offset in offsets]
    width = max(whole) // (gcd(*whole) or 1)
    for dice in range(MOST_DICE):
        yield min(dice * width + 1, comb(dice + len(whole) - 1, dice))
