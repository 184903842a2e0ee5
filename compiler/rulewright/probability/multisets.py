"""The throws of like dice as multisets, each with its multinomial weight.

Throws that a roll reads alike are merged, and one of them stands for all. `n` dice with `f` faces
have C(n + f - 1, n) multisets. Where the readings are folds, as sums and counts are, merging after
each die makes that `n * f` readings for each throw that can be told apart.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from math import comb
from typing import Any

from .chances import Chances, Meter, check_digits

Throw = tuple[Any, ...]
Reading = Callable[[Throw], Hashable]

_FACES_PER_STEP = 24
_TRIAL = 3
"""If no throws of so many dice read alike, few of any number will."""


def throws(
    groups: Iterable[tuple[Chances, int]],
    read: Reading | None,
    folds: bool,
    meter: Meter,
    place: str,
) -> Chances:
    """Of so many of each die. There are several groups only if the readings are folds, or none."""
    held = Chances({(): 1}, 1)
    for position, (one, count) in enumerate(groups):
        own = _like_dice(one, count, read, folds, meter, place)
        if position:
            length = sum(len(next(iter(it.weights))) for it in (held, own))
            steps = len(held.weights) * len(own.weights) * (1 + length // _FACES_PER_STEP)
            meter.spend(steps, place)
            both = (
                (first + second, weight * other)
                for first, weight in held.weights.items()
                for second, other in own.weights.items()
            )
            own = Chances(_merged(both, read or tuple), held.denominator * own.denominator)
        held = own
    return held


def _like_dice(
    one: Chances, count: int, read: Reading | None, folds: bool, meter: Meter, place: str
) -> Chances:
    denominator = 1
    for _ in range(count):
        denominator *= one.denominator
        check_digits(denominator, place)
    faces = one.weights
    if read and folds:
        singles = _merged((((face,), weight) for face, weight in faces.items()), read)
        faces = {face: weight for (face,), weight in singles.items()}
        if folded := _die_by_die(faces, count, read, meter, place):
            return Chances(folded, denominator)
        read = None
    size = comb(count + len(faces) - 1, count)
    meter.foresee(size, place)
    meter.spend(size * count // _FACES_PER_STEP + (size if read else 0), place)
    every = _multisets(faces, count)
    return Chances(_merged(every, read) if read else dict(every), denominator)


def _merged(weighted: Iterable[tuple[Throw, int]], read: Reading) -> dict[Throw, int]:
    first: dict[Hashable, Throw] = {}
    weights: dict[Throw, int] = {}
    for throw, weight in weighted:
        standing = first.setdefault(read(throw), throw)
        weights[standing] = weights.get(standing, 0) + weight
    return weights


def _die_by_die(
    faces: Mapping[Any, int], count: int, read: Reading, meter: Meter, place: str
) -> dict[Throw, int] | None:
    """None if merging saves nothing."""
    held: dict[Throw, int] = {(): 1}
    for dice in range(1, count + 1):
        steps = len(held) * len(faces) * (1 + dice // _FACES_PER_STEP)
        meter.spend(steps, place)
        longer = (
            ((*throw, face), weight * own)
            for throw, weight in held.items()
            for face, own in faces.items()
        )
        held = _merged(longer, read)
        if dice == _TRIAL and len(held) == comb(dice + len(faces) - 1, dice) > 1:
            return None
    return held


def _multisets(faces: Mapping[Any, int], count: int) -> Iterator[tuple[Throw, int]]:
    """Decides for one face after another how many dice show it."""
    begun: list[tuple[Throw, int]] = [((), 1)]
    for position, (face, own) in enumerate(faces.items(), 1):
        further = []
        for throw, weight in begun:
            left = count - len(throw)
            yield throw + (face,) * left, weight * own**left
            for shown in range(left if position < len(faces) else 0):
                further.append((throw + (face,) * shown, weight * comb(left, shown) * own**shown))
        begun = further
