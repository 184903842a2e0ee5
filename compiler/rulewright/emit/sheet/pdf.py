"""The printed sheet as a PDF, set by Typst."""

from __future__ import annotations

import json
from copy import deepcopy
from importlib import resources

import typst

from ...messages import spoken, translate
from ..site.colours import shade
from . import MOST_BOXES, Laid, Paper

_SIZES = (9.5, 8.5, 7.5)
"""In points. The first that needs no more than two pages is taken."""
_PAPERS = {"a4": "a4", "letter": "us-letter"}


class CannotSet(Exception):
    pass


def sheet_pdf(laid: Laid, colour: str, paper: Paper) -> bytes:
    laid = deepcopy(laid)
    for row in (row for block in laid["blocks"] for row in block["rows"] if "plain" in row):
        row["plain"] = translate("sheet.plain", plain=row["plain"])
    given = {
        "sheet": laid,
        "title": laid["name"] or translate("sheet.unnamed"),
        "language": spoken().primary,
        "accent": shade(colour),
        "paper": _PAPERS[paper],
        "most_boxes": MOST_BOXES,
    }
    try:
        with resources.as_file(resources.files(__package__) / "printed.typ") as source:
            for size in _SIZES:
                compiler = typst.Compiler(
                    source, sys_inputs={"sheet": json.dumps(given | {"size": size})}
                )
                if json.loads(compiler.query("<pages>", field="value", one=True)) <= 2:
                    break
            # Only an archival PDF refuses a character that no font has. Others drop it in silence.
            made = compiler.compile(format="pdf", pdf_standards="a-2b")
    except typst.TypstError as error:
        raise CannotSet(error.message) from error
    assert isinstance(made, bytes)
    return made
