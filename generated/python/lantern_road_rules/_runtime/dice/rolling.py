"""Making one roll, with random dice or with the faces that real ones showed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..values.book import LinkedBook
from ..values.calls import call, find
from ..values.character import Character
from ..values.things import to_json
from .sources import Face, FallingDice, GivenDice, RandomDice


class Rolled(NamedTuple):
    result: Any
    """A mapping by name, if the roll has several results."""
    faces: tuple[Any, ...]
    """In the order rolled."""

    def to_dict(self) -> dict[str, Any]:
        return {"result": to_json(self.result), "faces": to_json(self.faces)}


def roll(
    book: LinkedBook,
    id: str,
    inputs: Mapping[str, object],
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
    character: Character | None = None,
) -> Rolled:
    function = find(book, book.rolls, id, "roll")
    with falling(seed, faces) as dice:
        result = call(book, function, inputs, character, dice)
    if parts := function.gives.parts:
        result = {name: value for (name, _), value in zip(parts, result, strict=True)}
    return Rolled(result, tuple(dice.faces))


@contextmanager
def falling(seed: int | None, faces: Sequence[Face] | None) -> Iterator[FallingDice]:
    """Given faces must all be used by the end of the block."""
    if faces is None:
        yield RandomDice(seed)
        return
    dice = GivenDice(faces)
    yield dice
    dice.check_all_used()
