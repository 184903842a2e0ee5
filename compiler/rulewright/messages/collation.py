"""Alphabetical order: the Unicode Collation Algorithm, with the letters that a language adds."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from string import ascii_uppercase
from typing import Any, TypeVar

from . import spoken

T = TypeVar("T")

_OWN_LETTERS = {
    **dict.fromkeys(("es", "gl"), "nñ"),
    **dict.fromkeys(("fi", "sv"), "zåäö"),
    **dict.fromkeys(("da", "nb", "nn", "no"), "zæøå"),
    **dict.fromkeys(("hr", "sl"), "cčć dđ sš zž"),
    "cs": "cč rř sš zž",
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "sk": "aä cč oô rř sš zž",
    "tr": "cç gğ hı oö sş uü",
}
"""Letters that are no accented form of another, in runs after the letter that they follow."""
_LAST = "\U0010fffd"
"""It sorts after every letter."""


def alphabetical(items: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """Stable, and blind to case. Most lists are plain ASCII, and are spared loading the table."""
    listed = list(items)
    if len(listed) < 2 or all(name(item).isascii() for item in listed):
        return sorted(listed, key=lambda item: name(item).lower())
    own, key = _tailoring(spoken().primary), _collator().sort_key
    return sorted(listed, key=lambda item: key(name(item).lower().translate(own)))


def initial(name: str) -> str:
    """The letter under which an index lists it. Empty if the language's alphabet lacks that."""
    first, language = name[:1], spoken().primary
    if first.isascii() or not first.isalpha():
        return first.upper() if first.isalpha() else ""
    if ord(first.lower()[0]) in _tailoring(language):
        return first.upper()
    weight = _collator().sort_key
    plain = (*ascii_uppercase, unicodedata.normalize("NFD", first)[0].upper(), first.upper())
    letter = next(it for it in plain if weight(it)[:1] == weight(first)[:1] or it == first.upper())
    has_case = letter != letter.lower()
    return letter if letter.isascii() or (has_case and language != "en") else ""


@cache
def _tailoring(language: str) -> dict[int, str]:
    runs = _OWN_LETTERS.get(language, "").split()
    return {ord(it): run[0] + _LAST * at for run in runs for at, it in enumerate(run) if at}


@cache
def _collator() -> Any:
    from pyuca import Collator

    return Collator()
