"""Finds a file by a name that is spelt as another system would accept it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from unicodedata import normalize


def loosely(name: str) -> str:
    return normalize("NFC", name.casefold())


# macOS writes accents as characters of their own, and like Windows it ignores letter case.
_LENIENCIES: tuple[Callable[[str], str], ...] = (str, partial(normalize, "NFC"), loosely)


class Spellings:
    """So that a book which works on its author's computer works on every other."""

    def __init__(self, paths: Iterable[str]) -> None:
        last_first = sorted(paths, reverse=True)
        self._tables = [(key, {key(path): path for path in last_first}) for key in _LENIENCIES]

    def first(self, names: Iterable[str]) -> str:
        """The path that one of the names means, with an exact one first. Empty if there is none."""
        tried = list(names)
        found = (paths.get(key(name)) for key, paths in self._tables for name in tried)
        return next(filter(None, found), "")
