"""Regular expressions for every spelling of an id or a number that the compiler accepts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ...runtime.values.names import fold
from ...runtime.values.rules import Named

_GAP = r"[\W_]"
_WORD = re.compile(r"[^\W_]+")

NUMBER = r"^[^A-Za-z]*([eE][-+]?[0-9]+)?$"
"""Loose on purpose: `+2`, `4½` and `4 1/2` are all numbers, and a word is not."""

DICE = r"^[-+\u2212\u2013\s0-9dD]*$"
"""As loose: it has only the marks of `2d6+1`."""


def spellings(things: Iterable[Named]) -> str:
    """Matches each id, former id and name, in any letter case and with any punctuation."""
    return _any_of(tuple([text for it in things for text in (it.name, it.id, *it.formerly)]))


@lru_cache(maxsize=1)
def _any_of(texts: tuple[str, ...]) -> str:
    """A kind's ids are asked for as keys and as values, one after the other."""
    patterns: dict[str, str] = {}
    for text in texts:
        if (folded := fold(text)) not in patterns:
            patterns[folded] = _pattern(text)
    return f"^{_GAP}*({'|'.join(patterns.values())}){_GAP}*$"


def _pattern(text: str) -> str:
    return f"{_GAP}*".join(map(_in_any_case, _WORD.findall(text)))


@lru_cache(maxsize=4096)
def _in_any_case(word: str) -> str:
    return "".join(map(_either_case, word))


@cache
def _either_case(letter: str) -> str:
    cases = sorted({case for case in (letter, letter.upper(), letter.lower()) if len(case) == 1})
    return f"[{''.join(cases)}]" if len(cases) > 1 else letter
