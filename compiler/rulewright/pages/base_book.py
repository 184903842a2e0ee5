"""An overlay's base as a book of its own, to tell what each figure was."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cache

from ..codegen import Program
from ..diagnostics import Report
from ..formula.phrases import Words, text_of
from ..formula.tree import Formula
from ..model.build import build_model, compile_formula
from ..model.rulebook import Rulebook
from ..source.tree import Scalar
from . import blocks as b
from .wording import Wording


class BaseBook:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.words = book, Wording(book, Program(book))
        self._figure = cache(self._work_out)

    def marked(self, formula: Formula, shown: Words) -> b.Inlines:
        """A live value of the overlay, with what it gives in the base if that is another figure."""
        old = self._figure(formula.source)
        return (b.Styled("changed", shown, old),) if old and old != text_of(shown) else shown

    def _work_out(self, source: str) -> str:
        formula = compile_formula(self.book, Scalar.at(source, self.book.about[""].place), Report())
        value = self.words.known(formula) if formula else None
        return text_of(self.words.show(value)) if type(value) in (int, Fraction) else ""


def base_of(overlay: Rulebook) -> BaseBook | None:
    """Without its chapters and examples. None if there is no base, or it has errors of its own."""
    source = overlay.source
    if source.base_tree is None or not source.changes:
        return None
    base = replace(source, tree=source.base_tree, chapters={}, sheets={}, changes=())
    book = build_model(base, Report())
    return BaseBook(book) if book else None
