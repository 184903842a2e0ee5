"""The printed sheet as a PDF, set by Typst."""

from __future__ import annotations

from copy import deepcopy
from importlib import resources

from ...messages import translate
from ...model.rulebook import Rulebook
from ..site.colours import shade
from ..typesetter import typesetter
from . import MOST_BOXES, Laid, Paper

_SIZES = (9.5, 8.5, 7.5)
"""In points. The first that needs no more than two pages is taken."""
_PAPERS = {"a4": "a4", "letter": "us-letter"}


def sheet_pdf(laid: Laid, book: Rulebook, paper: Paper) -> bytes:
    laid = deepcopy(laid)
    for row in (row for block in laid["blocks"] for row in block["rows"] if "plain" in row):
        row["plain"] = translate("sheet.plain", plain=row["plain"])
    given = {
        "sheet": laid,
        "title": laid["name"] or translate("sheet.unnamed"),
        "accent": shade(book.site.colour),
        "paper": _PAPERS[paper],
        "most_boxes": MOST_BOXES,
    }
    # A player's name may be in a script that the book's author never thought of.
    with typesetter(resources.files(__package__), book.assets, system_fonts=True) as setter:
        for size in _SIZES:
            given["size"] = size
            if setter.query("printed.typ", given, "<pages>") <= 2:
                break
        return setter.pdf("printed.typ", given)
