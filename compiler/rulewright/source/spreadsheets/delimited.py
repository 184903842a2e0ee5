"""CSV and TSV files."""

from __future__ import annotations

import contextlib
import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from ...diagnostics import File
from ..text import decode, place_at
from .grid import Content, Grid, Unreadable

_SAMPLED_ROWS = 100


def read_delimited(data: bytes, file: File, score: Callable[[Iterable[str]], int]) -> Grid:
    """`score` counts the known headings in a row: the right separator brings out the most."""
    try:
        text, unreadable = decode(data), "\0"  # UTF-16 without its mark is full of these
    except UnicodeDecodeError:
        text, unreadable = decode(data, "replace"), "\ufffd"

    def headings(separator: str) -> int:
        best = 0
        with contextlib.suppress(csv.Error):
            for row in islice(_rows(text, separator, strict=False), _SAMPLED_ROWS):
                best = max(best, score(row))
        return best

    separators = ",;\t|" if file.path.lower().endswith(".csv") else "\t,;|"
    grid = Grid(file, separator=max(separators, key=headings))
    row = 0
    try:
        rows = _rows(text, grid.separator, strict=unreadable not in text)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                if cell:
                    grid.put(row, column, Content(cell))
                if unreadable in cell:
                    raise _bad_encoding(grid, row, column, unreadable)
    except csv.Error as error:
        place = grid.place(row + 1, 1)
        if "field limit" in str(error):
            message = (
                f"a cell of this row passes the limit of {csv.field_size_limit():,} characters"
            )
            raise Unreadable("too_large", message, place, 'is a closing `"` missing?') from None
        message = 'a cell of this row starts with `"`, but does not end with one'
        help = 'put the whole cell in quotes, and write each `"` inside it twice'
        raise Unreadable("bad_table", message, place, help) from None
    return grid


def _rows(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _bad_encoding(grid: Grid, row: int, column: int, unreadable: str) -> Unreadable:
    cell = grid.place(row, column).file
    message = "this file is not saved as UTF-8, so this character cannot be read"
    help = 'save it again as "CSV UTF-8", or import the workbook itself'
    return Unreadable("bad_encoding", message, place_at(cell, cell.text.index(unreadable)), help)


def write_delimited(rows: Sequence[Sequence[Content]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([cell.text for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes a legacy code page
