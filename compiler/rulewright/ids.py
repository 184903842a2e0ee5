"""What an id is made of: letters with their marks, digits and `_`.

The word class of `re` lacks combining marks, without which Hindi or Thai cannot be written.
"""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import groupby

MAX_ID = 80
"""Ids become file names, which have room for this many letters of any script in common use."""


@cache
def _marks() -> str:
    runs = groupby(map(chr, range(sys.maxunicode + 1)), unicodedata.category)
    marks = ("".join(run) for category, run in runs if category in ("Mn", "Mc"))
    return "".join(f"{run[0]}-{run[-1]}" for run in marks)


def id_pattern(text: str) -> str:
    """A pattern for the ids in this text. Most texts are spared the listing of every mark."""
    plain = text.isascii() or not any(unicodedata.category(c) in ("Mn", "Mc") for c in text)
    return r"\w+" if plain else rf"\w[\w{_marks()}]*"


@cache
def _whole(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern).fullmatch


def is_id(text: str) -> bool:
    return len(text) <= MAX_ID and _whole(id_pattern(text))(text) is not None


def as_id(text: str) -> str:
    """`Owl Eye` as `owl_eye`; empty if it has no letter or digit."""
    return "_".join(re.findall(id_pattern(text), text)).strip("_").lower()
