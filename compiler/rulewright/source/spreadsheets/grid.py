"""The filled cells of one table, whatever file they came from."""

from __future__ import annotations

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from ...diagnostics import Cell, Diagnostic, File, Place

MAX_CELLS = 200_000
MAX_CHARACTERS = 16_000_000

Sort = Literal["text", "number", "percentage", "truth", "date", "error", "uncalculated"]

_INVISIBLE = "\ufeff\u200b\u2060"


class Unreadable(Exception):
    """Carries the diagnostic that ends the reading of a table, or of one cell."""

    def __init__(self, code: str, message: str, place: Place, help: str = "") -> None:
        self.diagnostic = Diagnostic(code, message, place, help=help)


class Content(NamedTuple):
    text: str
    sort: Sort = "text"
    """What a workbook stores. In a text file everything is text."""
    last_column: int = 0
    """Where a cell that is merged across columns ends."""


class Merge(NamedTuple):
    row: int
    column: int
    last_row: int
    last_column: int


def trimmed(text: str) -> str:
    return text.strip().strip(_INVISIBLE).strip()


def number(value: float, percentage: bool) -> Content:
    """With the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3."""
    if percentage:
        return Content(f"{value * 100:.15g}%", "percentage")
    return Content(f"{value:.15g}", "number")


class Grid:
    """Sparse, so that its cost does not depend on how far apart its cells are."""

    def __init__(self, file: File, sheet: str = "", separator: str = "") -> None:
        self.file = file
        self.sheet = sheet
        self.separator = separator
        self.rows: dict[int, dict[int, Content]] = {}
        """By row and then by column, each counted from 1."""
        self._cells = self._characters = 0

    def put(self, row: int, column: int, content: Content) -> None:
        text = trimmed(content.text)
        if not text:
            return
        self._cells += 1
        self._characters += len(content.text)
        if self._cells > MAX_CELLS or self._characters > MAX_CHARACTERS:
            limit = f"{MAX_CELLS:,} filled cells"
            limit = limit if self._cells > MAX_CELLS else f"{MAX_CHARACTERS:,} characters"
            message = f"this table has more than the limit of {limit}"
            raise Unreadable("too_large", message, self.place(row, column), "split it in two")
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
        self.rows.setdefault(row, {})[column] = content._replace(text=text)

    def merge(self, merges: Iterable[Merge]) -> None:
        """Each filled row that a merged cell spans shows its value, and not what it covers."""
        rows = sorted(self.rows)
        for top, column, bottom, right in merges:
            if content := self.rows.get(top, {}).get(column):
                content = content._replace(last_column=right if right > column else 0)
                for row in rows[bisect_left(rows, top) : bisect_left(rows, bottom + 1)]:
                    self.put(row, column, content)

    def place(self, row: int, column: int) -> Place:
        content = self.rows.get(row, {}).get(column)
        text = content.text if content else ""
        cell = Cell(self.file.path, self.file.label, text, self.sheet, row, column)
        return Place(cell, 1, 1, len(text))


class Worksheet(NamedTuple):
    name: str
    visible: bool
    fill: Callable[[Grid], None]
