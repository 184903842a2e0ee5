"""The one interface that rolls compile against, and dice that fall at random or as given."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import Any, Protocol, TypeVar

from ...messages import message
from ..values.functions import RuleError
from ..values.names import fold
from ..values.numbers import Number, parse_number
from ..values.things import N, Thing, show

T = TypeVar("T", bound=Hashable)

Face = Number | str
"""As it is printed: a number, a word, or an entry's id or name."""

MOST_DICE = 1_000
MOST_SIDES = 1_000
MOST_FACES = 100_000
_ZEROS = ((10, "0"), (100, "00"))
"""What these dice have printed on their highest face."""


class Dice(Protocol):
    """`place` is where the rulebook asks for it. Each callable rolls these same dice."""

    def sum(self, count: int, sides: int, place: str) -> int: ...

    def face(self, faces: Sequence[T], place: str) -> T:
        """One die with listed faces."""

    def total(self, count: int, item: Callable[[], N], place: str) -> N: ...

    def keep(
        self, keep: int, highest: bool, count: int, item: Callable[[], N], place: str
    ) -> N: ...

    def pool(
        self,
        groups: Sequence[tuple[int, Callable[[], T]]],
        place: str,
        read: Callable[[Sequence[Any]], object] | None = None,
        folds: bool = False,
    ) -> Iterable[T]:
        """So many of each die, whose order does not matter.

        `read` gives all that the roll can tell of a throw. With `folds`, two throws that read alike
        still do after one more die.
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
        self.faces: list[Any] = []
        self._work = 0

    def fall(self, sides: int, place: str) -> int:
        raise NotImplementedError

    def fall_on(self, faces: Sequence[T], place: str) -> T:
        return faces[self.fall(len(faces), place) - 1]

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

    def face(self, faces: Sequence[T], place: str) -> T:
        self._spend(1, place)
        self.faces.append(face := self.fall_on(faces, place))
        return face

    def total(self, count: int, item: Callable[[], N], place: str) -> N:
        return self.keep(count, True, count, item, place)

    def keep(self, keep: int, highest: bool, count: int, item: Callable[[], N], place: str) -> N:
        check_count(count, place)
        self._spend(count, place)
        results = sorted([item() for _ in range(count)], reverse=highest)
        return sum(results[: max(keep, 0)])

    def pool(
        self,
        groups: Sequence[tuple[int, Callable[[], T]]],
        place: str,
        read: Callable[[Sequence[Any]], object] | None = None,
        folds: bool = False,
    ) -> Iterable[T]:
        return (item() for count, item in groups for _ in range(count))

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
    def __init__(self, faces: Sequence[Face]) -> None:
        super().__init__()
        self._given = faces

    def fall(self, sides: int, place: str) -> int:
        position = len(self.faces)
        if position == len(self._given):
            raise FacesError(str(message("verdict.too_few_faces", given=position, sides=sides)))
        typed = str(self._given[position])
        face = sides if (sides, typed.strip()) in _ZEROS else parse_number(typed)
        if not isinstance(face, int) or not 1 <= face <= sides:
            words = message(
                "verdict.impossible_face", position=position + 1, face=typed, sides=sides
            )
            raise FacesError(str(words))
        return face

    def fall_on(self, faces: Sequence[T], place: str) -> T:
        position, shown = len(self.faces), map(show, dict.fromkeys(faces))
        if position == len(self._given):
            words = message("verdict.too_few_listed_faces", given=position, faces=list(shown))
            raise FacesError(str(words))
        typed = str(self._given[position])
        face = face_typed(faces, typed)
        if face is None:
            words = message(
                "verdict.unlisted_face", position=position + 1, face=typed, faces=list(shown)
            )
            raise FacesError(str(words))
        return face

    def check_all_used(self) -> None:
        if len(self.faces) < len(self._given):
            raise FacesError(
                str(message("verdict.too_many_faces", used=len(self.faces), given=len(self._given)))
            )


def face_typed(faces: Sequence[T], typed: str) -> T | None:
    """The face itself wins over another spelling of one, and that over its name."""
    number, folded = parse_number(typed), fold(typed)
    ways: tuple[Callable[[object], bool], ...] = (
        lambda face: not isinstance(face, bool) and face in (typed, number),
        lambda face: isinstance(face, str | bool) and fold(str(face)) == folded,
        lambda face: isinstance(face, Thing | bool) and fold(show(face)) == folded,
    )
    return next((face for fits in ways for face in faces if fits(face)), None)
