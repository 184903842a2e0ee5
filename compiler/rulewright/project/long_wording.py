"""Finds the rules whose generated wording is too long to read with ease."""

from __future__ import annotations

from collections.abc import Iterator

from ..diagnostics import Diagnostic, Note
from ..formula.phrases import text_of
from ..messages import speaking
from ..pages.formulas import definition
from ..pages.reference import Reference
from .book import Compiled

_WITHOUT_RULES = ("glossary", "sheets", "examples", "chapters", "changes", "tables", "rolls")


def long_wordings(book: Compiled) -> Iterator[Diagnostic]:
    """It makes the pages, so that it lists exactly what they show."""
    with speaking(book.model.language):
        reference = Reference(book.model, book.program)
        for address in reference.addresses:
            if address.group not in _WITHOUT_RULES:
                reference.page(address)
        for roll in book.model.rules.rolls:  # their pages would work out the odds too
            definition(reference.context, roll)
    for place, words in reference.context.words.long.items():
        yield Diagnostic(
            "long_wording",
            "the generated wording of this rule is long",
            place,
            severity="notice",
            notes=(Note(text_of(words)),),
            help="give it, or a formula that it uses, a `reads`; or give a named formula a `text`",
        )
