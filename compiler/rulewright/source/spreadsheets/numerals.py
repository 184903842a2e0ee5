"""Numbers as spreadsheets show them, respelt as the rule language writes them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from ...runtime.values.numbers import LARGEST, parse_number
from ..tree import Scalar
from .grid import Unreadable

AMBIGUOUS = re.compile(r"[+\-\u2212]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
"""`1,500` is one and a half in some countries."""

_NUMERAL = re.compile(
    r"(?P<sign>[+\-\u2212]?)"
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<group>[.,'\u2019 \xa0\u202f])"
    r"[0-9]{3}(?:(?P=group)[0-9]{3})*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<decimals>[0-9]+))?(?P<exponent>[eE][+-]?[0-9]{1,2})?"
)
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?|\d\d?:\d\d.*"
    r"|\d\d?(?:-|\. ?)(?!d\d)[^\W\d]{3,4}\.?(-\d+)?|[^\W\d]{3,4}[- ]\d\d"
)
_LARGEST_DENOMINATOR = 10_000


def decimal_mark(texts: Iterable[str]) -> str:
    """The one mark that these numbers leave no doubt about, if there is one."""
    bare = (text.removesuffix("%").strip() for text in texts)
    found = (_NUMERAL.fullmatch(text) for text in bare if not AMBIGUOUS.fullmatch(text))
    marks = {parts["mark"] for parts in found if parts and parts["mark"]}
    return marks.pop() if len(marks) == 1 else ""


def read_number(cell: Scalar, whole: bool, mark: str, usual_mark: str) -> str:
    """`mark` is the table's decimal mark, if it is known. Text that is no number stays as it is."""
    text = cell.removesuffix("%").strip()
    if whole and text and text != cell and _NUMERAL.fullmatch(text):
        message = f"`{cell}` is a percentage, but this column takes whole numbers"
        help = f"write `{text}` in a cell that is not formatted as a percentage"
        raise Unreadable("bad_cell", message, cell.place, help)
    if doubtful := AMBIGUOUS.fullmatch(text):
        if not mark and (whole or doubtful[1] != usual_mark):
            raise _ambiguous(cell, text, doubtful[1])
        text = text.replace(doubtful[1], "." if doubtful[1] == (mark or usual_mark) else "")
    elif parts := _NUMERAL.fullmatch(text):
        digits = re.sub("[^0-9]", "", parts["whole"])
        decimals = f".{parts['decimals']}" if parts["decimals"] else ""
        text = f"{parts['sign']}{digits}{decimals}{parts['exponent'] or ''}"
    elif _DATE.fullmatch(text):
        raise turned_into_date(cell)
    value = parse_number(text)
    if value is None:
        return cell
    exact = Fraction(value, 100 if cell.endswith("%") else 1)
    if max(exact.denominator, abs(exact.numerator)) > LARGEST:
        exact = _unrounded(exact)
    return text if exact == value else str(exact)


def _unrounded(value: Fraction) -> Fraction:
    """The simple fraction of which a spreadsheet has kept 15 digits, as of `=1/3`."""
    simple = value.limit_denominator(_LARGEST_DENOMINATOR)
    return simple if abs(simple - value) <= abs(value) / 10**14 else value


def _ambiguous(cell: Scalar, text: str, mark: str) -> Unreadable:
    small, large = Decimal(text.replace(mark, ".").replace("\u2212", "-")), text.replace(mark, "")
    message = f"`{cell}` may mean {small.normalize():f} or {large}"
    help = 'name the decimal mark beside `from`, as `decimal: "."` or `decimal: ","`'
    return Unreadable("bad_cell", message, cell.place, help)


def turned_into_date(cell: Scalar) -> Unreadable:
    message = f"the spreadsheet has made a date or a time of this cell: `{cell}`"
    help = "format the column as text, and type the value again"
    return Unreadable("bad_cell", message, cell.place, help)
