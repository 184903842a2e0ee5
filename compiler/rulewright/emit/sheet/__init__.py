"""A character's printed sheet in each format, from the rows that the runtime lays out."""

from __future__ import annotations

from typing import Any, Literal

from ...pages.lines import line_on
from ...pages.reference import Reference
from ...runtime.values.address import Address

Paper = Literal["a4", "letter"]
Laid = dict[str, Any]
MOST_BOXES = 40
"""A longer track is a figure with room to write beside it."""


def with_lines(laid: Laid, reference: Reference) -> Laid:
    """Each row that is `about` an entry gets that entry's `line`."""
    entries = {
        Address("entries", kind.id, entry.id): entry
        for kind in reference.book.rules.kinds
        for entry in kind.entries
    }
    for row in (row for block in laid["blocks"] for row in block["rows"] if "about" in row):
        own = entries[row["about"]]
        if line := line_on(reference.context, own, reference.prices.terms(own)):
            row["line"] = line
    return laid
