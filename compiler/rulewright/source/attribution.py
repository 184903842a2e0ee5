"""Collects the licence and the credits of each base, which no overlay can change or remove."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..runtime.values.address import Address
from .book import Attribution, Credit
from .tree import Keys, Scalar


class Attributions:
    """Call `note` with the merged tree after each base is applied to it."""

    def __init__(self) -> None:
        self._bases: list[Attribution] = []
        self._licence: object = None
        self._lines: set[str] = set()
        self._holders: dict[Credit, Keys] = {}

    def inherit(self, bases: Iterable[Attribution]) -> None:
        """Those that a bundle carries."""
        self._bases += bases

    def note(self, id: str, own: Keys, merged: Keys) -> None:
        """A base may state its terms outright or by `change`, so this looks for what is new."""
        licence, lines = merged.get("licence"), merged.words("credits")
        stated = isinstance(licence, Scalar) and licence is not self._licence
        new_lines = [*own.words("credits"), *(x for x in lines if x not in self._lines)]
        things = {c: keys for c, keys in _credited(merged) if self._holders.get(c) is not keys}
        self._licence, self._lines = licence, set(lines)
        self._holders |= things
        self._bases.append(
            Attribution(
                id,
                _word(merged, "title"),
                str(licence) if stated else "",
                tuple(dict.fromkeys(map(str, new_lines))),
                tuple(things),
                _word(own, "version"),
            )
        )

    def within(self, book: Keys) -> tuple[Attribution, ...]:
        """Without the credits of the things that an overlay has removed."""

        def remains(credit: Credit) -> bool:
            keys = book
            for key in credit.address.parts:
                keys = keys.mapping(key)
            return keys is self._holders[credit]

        return tuple(b._replace(things=tuple(filter(remains, b.things))) for b in self._bases)


def _word(keys: Keys, name: str) -> str:
    return str(next(iter(keys.words(name)), ""))


def _credited(keys: Keys, path: tuple[str, ...] = ()) -> Iterator[tuple[Credit, Keys]]:
    for key, value in keys.items():
        if not isinstance(value, Keys):
            continue
        terms = (_word(value, "source"), _word(value, "licence")) if key == "credit" else ()
        if any(terms):
            yield Credit(Address(*path), *terms), keys
        else:
            yield from _credited(value, (*path, key))
