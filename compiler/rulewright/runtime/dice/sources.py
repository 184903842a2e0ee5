"""The one interface that rolls compile against, and dice that fall at random or as given."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import Any, Protocol, TypeVar

from ...messages import message
from ..values.functions import RuleError
from ..values.things import N

T = TypeVar("T", bound=Hashable)

MOST_DICE = 1_000
MOST_SIDES = 1_000
MOST_FACES = 100_000


class Dice(Protocol):
    """`place` is where the rulebook asks for it. Each callable rolls these same dice."""

    def sum(self, count: int, sides: int, place: str) -> int: ...

    def total(self, count: int, item: Callable[[], N], place: str) -> N: ...

    def keep(
        self, keep: int, highest: bool, count: int, item: Callable[[], N], place: str
    ) -> N: ...

    def pool(
        self,
        count: int,
        item: Callable[[], T],
        place: str,
        read: Callable[[Sequence[Any]], object] | None = None,
        folds: bool = False,
    ) -> Iterable[T]:
        """Like dice whose order does not matter. `read` gives all that the roll can tell of them.

        With `folds`, two throws that read alike still do after one more die.
        """

    def part(self, item: Callable[[], T]) -> T:
        """A part of a roll that can be solved on its own."""

    def repeat(
        self, start: T, going: Callable[[T], bool], round: Callable[[T], T], place: str
    ) -> T: ...


def check_count(count: int, place: str) -> None:
    if not 0 <= count <= MOST_DICE:
        raise RuleError(message("verdict.dice_count", most=MOST_DICE, count=count), place)


def check_sides(sides: int, place: str) -> None:
    if not 1 <= sides <= MOST_SIDES:
        raise RuleError(message("verdict.dice_sides", most=MOST_SIDES, sides=sides), place)


class FallingDice:
    """Dice that fall one at a time. `faces` lists them in order."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self._work = 0

    def fall(self, sides: int, place: str) -> int:
        raise NotImplementedError

    def _spend(self, work: int, place: str) -> None:
        self._work += work
        if self._work > MOST_FACES:
            raise RuleError(message("verdict.endless_roll", most=MOST_FACES), place)

    def sum(self, count: int, sides: int, place: str) -> int:
        check_count(count, place)
        check_sides(sides, place)
        self._spend(count, place)
        total = 0
        for _ in range(count):
            self.faces.append(self.fall(sides, place))
            total += self.faces[-1]
        return total

    def total(self, count: int, item: Callable[[], N], place: str) -> N:
        return self.keep(count, True, count, item, place)

    def keep(self, keep: int, highest: bool, count: int, item: Callable[[], N], place: str) -> N:
        check_count(count, place)
        self._spend(count, place)
        results = sorted([item() for _ in range(count)], reverse=highest)
        return sum(results[: max(keep, 0)])

    def pool(
        self,
        count: int,
        item: Callable[[], T],
        place: str,
        read: Callable[[Sequence[Any]], object] | None = None,
        folds: bool = False,
    ) -> Iterable[T]:
        return (item() for _ in range(count))

    def part(self, item: Callable[[], T]) -> T:
        return item()

    def repeat(
        self, start: T, going: Callable[[T], bool], round: Callable[[T], T], place: str
    ) -> T:
        state = start
        while going(state):
            self._spend(1, place)
            state = round(state)
        return state


class RandomDice(FallingDice):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._random = Random(seed)

    def fall(self, sides: int, place: str) -> int:
        return self._random.randint(1, sides)


class FacesError(ValueError):
    """The faces given do not fit the roll."""


class GivenDice(FallingDice):
    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._given = faces

    def fall(self, sides: int, place: str) -> int:
        position = len(self.faces)
        if position == len(self._given):
            raise FacesError(str(message("verdict.too_few_faces", given=position, sides=sides)))
        face = self._given[position]
        if not 1 <= face <= sides:
            words = message(
                "verdict.impossible_face", position=position + 1, face=face, sides=sides
            )
            raise FacesError(str(words))
        return face

    def check_all_used(self) -> None:
        if len(self.faces) < len(self._given):
            raise FacesError(
                str(message("verdict.too_many_faces", used=len(self.faces), given=len(self._given)))
            )
