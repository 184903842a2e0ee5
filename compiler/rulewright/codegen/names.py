"""The one table through which an author's ids become Python names."""

from __future__ import annotations

import keyword
import re
from functools import lru_cache

# What the generated module imports or defines for itself, and its fixed parameter names.
_IMPORTED = "annotations Sequence Fraction ceil floor trunc rt fn LinkedBook Column Dice Map Number"
_OWN = "Thing Type Field Pick Rule AnyCharacter Character RULES BOOK"
_LOCAL = "c dice state going next_round start trace"
_BUILT_IN = "abs all any bool dict int len list max min object round sorted str sum tuple"
_RESERVED = frozenset([*f"{_IMPORTED} {_OWN} {_LOCAL} {_BUILT_IN}".split(), *keyword.kwlist])
_NO_NAME = re.compile(r"\W+|__+")


@lru_cache(maxsize=256)
def identifier(text: str) -> str:
    plain = (
        text
        if text.isascii()
        else "".join(letter if letter.isascii() else f"u{ord(letter):x}" for letter in text)
    )
    name = _NO_NAME.sub("_", plain).strip("_")[:80] or "x"
    return f"n{name}" if name[0].isdigit() else name


class Names:
    def __init__(self, outer: Names | None = None) -> None:
        self._outer = outer
        self._taken: set[str] = set() if outer else set(_RESERVED)

    def __contains__(self, name: str) -> bool:
        return name in self._taken or (self._outer is not None and name in self._outer)

    def claim(self, wanted: str) -> str:
        name = wanted if wanted not in self else f"{wanted}_"
        number = 1
        while name in self:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(name)
        return name
