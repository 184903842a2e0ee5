"""Finding a thing by what someone typed for it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Generic, Protocol, TypeVar

_APOSTROPHES = re.compile("['\N{RIGHT SINGLE QUOTATION MARK}\ufe00-\ufe0f]")
"""And the selectors that only choose how a character is drawn."""
_DASHES = re.compile("[\N{MINUS SIGN}\N{EN DASH}]")
_NOT_A_LETTER = re.compile(r"[\W_]")
_GAPS = re.compile("_+")
_PLAIN = re.compile("[A-Za-z0-9]+(?:[ _][A-Za-z0-9]+)*")


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """The same for `Owl's Eye` and `owls_eye`, but not for `Charm +1` and `Charm -1`."""
    if _PLAIN.fullmatch(text):
        return text.lower().replace(" ", "_")
    lower = unicodedata.normalize("NFKC", text).lower()
    plain = _DASHES.sub("-", _APOSTROPHES.sub("", lower))
    return _GAPS.sub("_", _NOT_A_LETTER.sub(_spelt, plain)).strip("_") or lower


def _spelt(found: re.Match[str]) -> str:
    """A mark is part of its letter, a sign is a word of its own, and the rest is a gap."""
    text, at, character = found.string, found.start(), found[0]
    category = unicodedata.category(character)
    if category[0] == "M":
        return character
    if character == "-":
        before, after = text[max(at - 1, 0) : at], text[at + 1 : at + 2]
        is_sign = not after.strip() if before.isalnum() else after.isdecimal()
    else:
        is_sign = category in ("Sm", "Sc", "So") or character in "#%*"
    return f"_{character}_" if is_sign and character != "\N{FRACTION SLASH}" else "_"


def slug(text: str) -> str:
    """For an id or an address: the words of `fold`, without its signs."""
    words = [word for word in fold(text).split("_") if word[:1].isalnum()]
    return "_".join(words) or fold(text)


def _distance(a: str, b: str) -> int:
    """Edits from one to the other; swapping two neighbours counts as one."""
    before: list[int] = []
    last = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            best = min(last[j] + 1, row[-1] + 1, last[j - 1] + (x != y))
            if i > 1 and j > 1 and x == b[j - 2] and y == a[i - 2]:
                best = min(best, before[j - 2] + 1)
            row.append(best)
        before, last = last, row
    return last[-1]


def closest(typed: str, ids: Iterable[str], most_edits: int = 2) -> str | None:
    """The first of the nearest ids, if a slip of the fingers could explain the difference."""
    folded = fold(typed)
    letters = set(folded)
    nearest, reach = None, min(most_edits, len(folded) // 3)
    for id in ids:
        if abs(len(id) - len(folded)) <= reach and len(letters - set(id.lower())) <= reach:
            distance = _distance(folded, id.lower())
            if distance <= reach:
                nearest, reach = id, distance - 1
    return nearest


class _HasId(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def formerly(self) -> tuple[str, ...]: ...
    @property
    def names(self) -> tuple[str, ...]: ...


T = TypeVar("T", bound=_HasId)


class Index(Generic[T]):
    """Things by id, by former id, and by id or name in any spelling."""

    def __init__(self, things: Iterable[T]) -> None:
        self.by_id = {thing.id: thing for thing in things}

    @cached_property
    def by_former_id(self) -> dict[str, T]:
        return {fold(old): thing for thing in self.by_id.values() for old in thing.formerly}

    @cached_property
    def by_spelling(self) -> dict[str, list[T]]:
        """An id wins over another thing's name, and that over a translated one. Two may clash."""
        found: dict[str, list[T]] = {}
        translated: dict[str, list[T]] = {}
        for thing in self.by_id.values():
            original, *others = map(fold, thing.names or (thing.name,))
            found.setdefault(original, []).append(thing)
            for other in set(others):
                translated.setdefault(other, []).append(thing)
        return translated | found | {fold(id): [thing] for id, thing in self.by_id.items()}
