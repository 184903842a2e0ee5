"""Exact numbers: reading them as people type them, and writing them."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import cast

Number = int | Fraction

LARGEST = 10**12
_LONGEST = 40

_VULGAR = re.compile("[¼-¾⅐-⅞]")
_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")
_FRACTION = re.compile(r"([+-]?) *(?:([0-9]+) +)?([0-9]+) */ *([0-9]+)")


def simplest(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def parse_number(typed: object) -> Number | None:
    """`+2`, `4.5`, `9/2`, `4½` or `4 1/2`; None for anything else."""
    if type(typed) is int:
        return typed
    if not isinstance(typed, (str, float, Decimal)):
        exact = isinstance(typed, int | Fraction) and not isinstance(typed, bool)
        return simplest(cast(Number, typed)) if exact else None
    text = str(typed)
    if len(text) > _LONGEST:
        return None
    if text.isascii() and text.isdigit():
        return int(text)
    if "A" <= text[:1] <= "z":
        return None
    # Without the space, normalising would turn 4½ into 41/2.
    text = unicodedata.normalize("NFKC", _VULGAR.sub(r" \g<0>", text)).strip()
    text = text.replace("\N{FRACTION SLASH}", "/").replace("\N{MINUS SIGN}", "-")
    if _DECIMAL.fullmatch(text):
        return simplest(Fraction(text))
    parts = _FRACTION.fullmatch(text)
    if parts is None or int(parts[4]) == 0:
        return None
    size = int(parts[2] or 0) + Fraction(int(parts[3]), int(parts[4]))
    return simplest(-size if parts[1] == "-" else size)


def number_to_json(number: Number) -> int | str:
    return number.numerator if number.denominator == 1 else str(number)
