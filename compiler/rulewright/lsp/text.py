"""Between the compiler's places and an editor's positions.

The compiler counts code points from 1, after NFC. An editor counts from 0, in its own code units,
and in the text as it was typed.
"""

from __future__ import annotations

import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lsprotocol.types import Position, Range
from pygls.workspace import PositionCodec

from ..diagnostics import Cell, Place
from ..source.released import SUFFIX

_LINE_END = re.compile(r"(\r\n|\r|\n)")


@lru_cache(maxsize=4096)
def real(path: str | Path) -> Path:
    """One name for a file, by whichever way it was reached."""
    return Path(os.path.realpath(path))


class Span(NamedTuple):
    """A `Place` that compares equal across compilations."""

    path: Path
    line: int
    column: int
    length: int
    packed: str = ""
    """In a spreadsheet or a bundle, where no column of the file is meant: the exact place."""

    @classmethod
    def of(cls, place: Place) -> Span:
        path, bundled, _ = place.file.path.partition(f"{SUFFIX}#")
        if bundled:
            return cls(real(path + SUFFIX), 1, 1, 0, str(place))
        if isinstance(place.file, Cell):
            return cls(real(path), place.file.row, 1, 0, f"{place}, {place.line}:{place.column}")
        return cls(real(path), place.line, place.column, place.length)

    def touches(self, other: Span) -> bool:
        ends = min(self.column + self.length, other.column + other.length)
        return not self.packed and self[:2] == other[:2] and max(self.column, other.column) <= ends


class Edit(NamedTuple):
    span: Span
    text: str
    through: int = 0
    """If not 0, it replaces whole lines: from that of `span` to this one."""


def _normal(typed: str) -> str:
    return unicodedata.normalize("NFC", typed.removeprefix("\ufeff"))


class Text:
    def __init__(self, typed: str, codec: PositionCodec) -> None:
        pieces = _LINE_END.split(typed)
        self._lines, self._ends = pieces[::2], [*pieces[1::2], ""]
        self._units = codec.client_num_units
        self.lines = [_normal(line) for line in self._lines]
        """As the compiler reads them."""
        self.line_end = self._ends[0] or "\n"

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def at(self, span: Span) -> str:
        return self.line(span.line)[span.column - 1 :][: span.length]

    def _index(self, line: int, column: int) -> int:
        """Into the line as it was typed. A mark stays with its letter."""
        typed = self._lines[line - 1]
        ends = range(len(typed) + 1)
        return bisect_right(ends, column - 1, key=lambda end: len(_normal(typed[:end]))) - 1

    def range(self, span: Span) -> Range:
        if span.packed:
            return Range(Position(span.line - 1, 0), Position(span.line - 1, 0))
        if span.line > len(self.lines):
            span = span._replace(line=len(self.lines), column=len(self.lines[-1]) + 1)
        typed = self._lines[span.line - 1]
        start, end = (
            Position(span.line - 1, self._units(typed[: self._index(span.line, column)]))
            for column in (span.column, span.column + span.length)
        )
        return Range(start, end)

    def range_of(self, edit: Edit) -> Range:
        if not edit.through:
            return self.range(edit.span)
        end = Position(edit.through - 1, self._units(self._lines[edit.through - 1]))
        return Range(Position(edit.span.line - 1, 0), end)

    def point(self, path: Path, position: Position) -> Span:
        line = min(position.line, len(self.lines) - 1)
        typed = self._lines[line]
        ends = range(len(typed) + 1)
        index = bisect_right(ends, position.character, key=lambda end: self._units(typed[:end])) - 1
        return Span(path, line + 1, len(_normal(typed[:index])) + 1, 0)

    def edited(self, edits: Iterable[Edit]) -> str:
        """What an editor makes of these, which do not overlap."""
        lines, ends = self._lines.copy(), self._ends.copy()
        for (_, line, column, length, _), new, through in sorted(edits, key=lambda it: it.span)[
            ::-1
        ]:
            if through:
                lines[line - 1 : through], ends[line - 1 : through - 1] = [new], []
                continue
            start, end = self._index(line, column), self._index(line, column + length)
            lines[line - 1] = lines[line - 1][:start] + new + lines[line - 1][end:]
        return "".join(map(str.__add__, lines, ends))
