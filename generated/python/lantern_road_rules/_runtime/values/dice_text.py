"""Dice that a rulebook or a sheet writes as a value, such as `2d6+1`."""

from __future__ import annotations

import re
from typing import NamedTuple

_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}D", "--d", " ")
_DICE = re.compile(r"([0-9]{0,3})d([1-9][0-9]{0,2})([+-][0-9]{1,6})?|([+-]?[0-9]{1,6})")


class DiceText(NamedTuple):
    number: int = 0
    sides: int = 1
    plus: int = 0

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        return f"{self.number}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


def parse_dice(text: str) -> DiceText | None:
    """A plain number is no dice and that much more."""
    found = _DICE.fullmatch(text.translate(_SIGNS))
    if found is None:
        return None
    number, sides, plus, alone = found.groups()
    if alone:
        return DiceText(plus=int(alone))
    return DiceText(int(number or 1), int(sides), int(plus or 0))
