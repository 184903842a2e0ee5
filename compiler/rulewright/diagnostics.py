"""A located problem in the rules, and its terminal and JSON forms."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .messages import Message, Words
from .runtime.values.names import closest
from .runtime.values.rules import Severity as Severity

_SHOWN_WIDTH = 120
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]")


@dataclass(eq=False)
class File:
    path: str
    """As the user would type it."""
    label: str
    """`<book>/<file>`: the same wherever the book is kept, so fit for generated output."""
    text: str = field(repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if number <= len(self.lines) else ""


@dataclass(eq=False)
class Cell(File):
    """One cell of a spreadsheet. Its `text` is the cell's, and places count lines within that."""

    sheet: str
    """Empty in a file that has no sheets."""
    row: int
    column: int


def column_letters(column: int) -> str:
    """`A` for 1, and `AA` for 27."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


class Place(NamedTuple):
    file: File
    line: int
    column: int
    length: int = 1

    @property
    def position(self) -> tuple[int, int]:
        """The line and column in the file on disk: in a spreadsheet, those of the cell."""
        file = self.file
        return (file.row, file.column) if isinstance(file, Cell) else (self.line, self.column)

    @property
    def label(self) -> str:
        line, column = self.position
        return f"{self.file.label}:{line}:{column}"

    def to_dict(self) -> dict[str, object]:
        file, (line, column) = self.file, self.position
        found: dict[str, object] = {"file": file.path, "line": line, "column": column}
        if isinstance(file, Cell):
            found |= {"worksheet": file.sheet or None, "cell": f"{column_letters(column)}{line}"}
        return found

    def __str__(self) -> str:
        if isinstance(cell := self.file, Cell):
            sheet = f", sheet `{cell.sheet}`" if cell.sheet else ""
            return f"{cell.path}{sheet}, row {cell.row}, column {column_letters(cell.column)}"
        return f"{self.file.path}:{self.line}:{self.column}"


class Note(NamedTuple):
    text: str
    place: Place | None = None


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    place: Place
    severity: Severity = "error"
    label: str = ""
    """Shown beside the carets."""
    notes: tuple[Note, ...] = ()
    help: str = ""
    about: str = ""
    """The address of the thing whose `accept` may silence this warning."""

    def to_dict(self) -> dict[str, object]:
        found = {"severity": self.severity, "code": self.code, **self.place.to_dict()}
        found["message"] = self.message
        if self.notes:
            found["notes"] = [
                {"message": text, **(place.to_dict() if place else {})}
                for text, place in self.notes
            ]
        if self.help:
            found["help"] = self.help
        return found

    def render(self) -> str:
        places = [self.place, *(note.place for note in self.notes if note.place)]
        margin = " " * max(2, *(len(str(place.position[0])) for place in places))
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        lines += _excerpt(self.place, margin, self.label)
        shown = self.place
        for text, place in self.notes:
            lines.append(f"{margin} = {text}")
            if place and place != shown:
                lines += _excerpt(place, margin, "")
                shown = place
        if self.help:
            lines.append(f"help: {self.help}")
        return printable("\n".join(lines))


class Report:
    """Collects the diagnostics of one run."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._seen: set[tuple[str, str, str]] = set()

    def add(self, diagnostic: Diagnostic) -> None:
        """A text that is used twice, through an alias or by two overlays, is reported once."""
        key = (diagnostic.code, diagnostic.message, str(diagnostic.place))
        if key not in self._seen:
            self._seen.add(key)
            self.diagnostics.append(diagnostic)

    def extend(self, other: Report) -> None:
        for diagnostic in other.diagnostics:
            self.add(diagnostic)

    def error(
        self,
        code: str,
        message: str,
        place: Place,
        *,
        label: str = "",
        notes: tuple[Note, ...] = (),
        help: str = "",
    ) -> None:
        self.add(Diagnostic(code, message, place, "error", label, notes, help))

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)


class Suggestion(str):
    """A line of help that an editor can also apply, by writing one of `meant` for `typed`."""

    typed: str
    meant: tuple[str, ...]

    @classmethod
    def of(cls, typed: str, *meant: str, words: str = "") -> Suggestion:
        made = cls(words or f"did you mean {backticked(meant, ' or ')}?")
        made.typed, made.meant = str(typed), tuple(map(str, meant))
        return made


def backticked(names: Iterable[str], between: str = ", ") -> str:
    return between.join(f"`{name}`" for name in names)


def as_help(words: Words, advice: Words) -> str:
    """The advice that the runtime gives with these words."""
    if isinstance(advice, Message) and advice.key == "verdict.did_you_mean":
        found = words.arguments.get("found") if isinstance(words, Message) else None
        if isinstance(found, Message) and "text" in found.arguments:
            return Suggestion.of(found.arguments["text"], advice.arguments["id"], words=str(advice))
    return str(advice)


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A help line, or nothing when no name is close."""
    meant = closest(name, names)
    return Suggestion.of(name, meant) if meant else ""


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _UNPRINTABLE.sub("\ufffd", text)


def _excerpt(place: Place, margin: str, label: str) -> list[str]:
    heading = f"{margin}--> {place}"
    if not place.file.text:
        return [heading]
    line = place.file.line(place.line).replace("\t", " ")
    start = place.column - 1
    if start > _SHOWN_WIDTH - 20:
        line, start = "..." + line[start - 40 :], 43
    if len(line) > _SHOWN_WIDTH:
        line = line[:_SHOWN_WIDTH] + "..."
    carets = "^" * max(1, width(line[start : start + place.length]))
    return [
        heading,
        f"{margin} |",
        f"{place.position[0]:>{len(margin)}} | {line}".rstrip(),
        f"{margin} | {' ' * width(line[:start])}{carets} {label}".rstrip(),
    ]


def width(text: str) -> int:
    """How many terminal columns the text fills."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if not unicodedata.combining(letter)
    )
