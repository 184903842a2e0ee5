"""A character's printed sheet."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..diagnostics import Diagnostic
from ..emit.sheet import Laid, Paper, with_lines
from ..messages import speaking
from ..model.rulebook import Rulebook
from ..pages.reference import Reference
from ..runtime.play.layout import layout
from ..runtime.values.address import Address
from .book import BookLike, compiled
from .dice import refusing
from .errors import UsageError, with_problems
from .mixing import mixed
from .party import seated
from .validate import Sheet


@dataclass(frozen=True)
class Printed:
    """A sheet that has been laid out, to be set in any format."""

    _laid: Laid
    _book: Rulebook = field(repr=False)
    problems: tuple[Diagnostic, ...]
    """The sheet's errors. With any, its figures are a best effort."""

    def to_dict(self) -> dict[str, Any]:
        own = {key: value for key, value in self._laid.items() if key != "problems"}
        return with_problems(own, self.problems)

    def markdown(self) -> str:
        from ..emit.sheet.markdown import sheet_markdown

        with speaking(self._book.language):
            return sheet_markdown(self._laid)

    def html(self, paper: Paper = "a4") -> str:
        from ..emit.sheet.html import sheet_html

        with speaking(self._book.language):
            return sheet_html(self._laid, self._book.site.colour, _checked(paper))

    def pdf(self, paper: Paper = "a4") -> bytes:
        from ..emit.sheet.pdf import sheet_pdf
        from .typesetting import setting

        with setting(self._book):
            return sheet_pdf(self._laid, self._book, _checked(paper))


def _checked(paper: Paper) -> Paper:
    if paper not in ("a4", "letter"):
        raise UsageError("bad_input", f"the paper is `a4` or `letter`, not `{paper}`")
    return paper


def sheet(book: BookLike, sheet: Sheet) -> Printed:
    """Lay out a character's sheet, with every figure as it stands in play."""
    book = mixed(book, sheet)
    rules = compiled(book, gm=True)
    with seated(rules.program.book) as party, refusing(book, Address("sheet")):
        laid = layout(party, sheet)
    with speaking(rules.model.language):
        laid = with_lines(laid, Reference(rules.model, rules.program))
    return Printed(laid, rules.model, party.errors)
