"""Sums of many like dice, which icepool works out without listing their combinations."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import comb, gcd, lcm

from ..runtime.dice.sources import MOST_DICE
from .chances import Chances, Meter, check_digits

# Against one run of a roll's code, as measured.
_ADDITIONS_PER_STEP = 6


def pool(one: Chances, count: int, keep: int, highest: bool, meter: Meter, place: str) -> Chances:
    """The sum of the `keep` highest, or lowest, of `count` rolls."""
    keep = max(0, min(keep, count))
    if count == keep == 1:
        return one
    denominator = one.denominator**count
    check_digits(denominator, place)
    faces = len(one.weights)
    passes = faces if keep == count else 3 * faces * count
    for totals in islice(_totals(one), keep):
        meter.spend(passes * totals // _ADDITIONS_PER_STEP, place)

    from icepool import Die

    die = Die(one.weights)
    if keep == count:
        # `count @ die` recurses once for each die.
        total = Die([0])
        for _ in range(count):
            total += die
    else:
        total = die.highest(count, keep) if highest else die.lowest(count, keep)
    return Chances(dict(total.items()), denominator)


def _totals(one: Chances) -> Iterator[int]:
    """At most how many different sums there are of no dice, of one die, of two..."""
    low = min(one.weights)
    offsets = [Fraction(face - low) for face in one.weights]
    scale = lcm(*(offset.denominator for offset in offsets))
    whole = [int(offset * scale) for offset in offsets]
    width = max(whole) // (gcd(*whole) or 1)
    for dice in range(MOST_DICE):
        yield min(dice * width + 1, comb(dice + len(whole) - 1, dice))
