"""A gettext `.po` file: its entries, and where each translation stands in it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..diagnostics import File, Place, Report
from .tree import Scalar

if TYPE_CHECKING:
    from polib import POFile

Key = tuple[str, str]
"""A context, and an original text in which all white space is one space."""

WORD = "word"
"""The context of the words that have no name, such as those of a `one of`."""

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_LINE = re.compile(
    rf"(?:#.*|(?:msgctxt|msgid|msgid_plural|msgstr(?:\[[0-9]\])?)\s+{_QUOTED.pattern}|{_QUOTED.pattern})?"
)
_CHARACTER = re.compile(r'\\[\\ntrvbf"]|.')
_OTHER_LINE_ENDS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
"""polib would break a line at these."""


class Unit(NamedTuple):
    """One name, paragraph or word of a book, to translate."""

    context: str
    text: str
    place: Place

    @property
    def key(self) -> Key:
        return key_of(self.context, self.text)


def key_of(context: str | None, text: str) -> Key:
    return context or "", " ".join(text.split())


def on_plain_lines(text: str) -> str:
    return _OTHER_LINE_ENDS.sub(" ", text)


class _Msgstr(Scalar):
    """Its place is that of the first line that has any of it."""

    __slots__ = ()

    def place_of(self, start: int, end: int) -> Place:
        marks = list(self._characters())[start : max(end, start + 1)]
        if not marks:
            return self.place
        last = [mark for mark in marks if mark.line == marks[0].line][-1]
        return marks[0]._replace(length=last.column + last.length - marks[0].column)

    def _characters(self) -> Iterator[Place]:
        file = self.place.file
        for number in range(self.place.line, len(file.lines) + 1):
            line = file.line(number)
            if number > self.place.line and not line.lstrip().startswith('"'):
                return
            for found in _CHARACTER.finditer(line, line.index('"') + 1, line.rindex('"')):
                yield Place(file, number, found.start() + 1, len(found[0]))


def parse_po(file: File, report: Report) -> POFile | None:
    import polib  # most books have no translation

    def refuse(number: int, message: str, help: str = "") -> None:
        place = Place(file, number, 1, max(1, len(file.line(number))))
        report.error("po_syntax", message, place, help=help)

    text = on_plain_lines(file.text)
    # polib takes a line's first and last characters for quotes, whatever they are.
    for number, line in enumerate(text.split("\n"), 1):
        if not _LINE.fullmatch(line.strip()):
            help = 'a text stands between quotes, and a quote inside it is written `\\"`'
            refuse(number, "this is no line of a `.po` file", help)
            return None
    try:
        # It would open a text that is the name of a file, such as `#x`. The line end prevents that.
        return polib.pofile(f"{text}\n", encoding="utf-8", wrapwidth=100)
    except OSError as error:
        found = re.search(r"line ([0-9]+)", str(error))
        help = "an entry is `msgctxt`, `msgid` and `msgstr`, in that order"
        refuse(int(found[1]) if found else 1, "this line is out of place", help)
        return None


def read_po(file: File, report: Report) -> dict[Key, Scalar]:
    """The finished translations: none that is empty, fuzzy or obsolete."""
    found: dict[Key, Scalar] = {}
    for entry in parse_po(file, report) or ():
        if entry.obsolete or entry.fuzzy or not entry.msgid or not entry.msgstr.strip():
            continue
        lines = range(max(1, entry.linenum or 1), len(file.lines) + 1)
        number = next(n for n in lines if file.line(n).lstrip().startswith("msgstr"))
        number += file.line(number).split() == ["msgstr", '""']
        line = file.line(number)
        start = line.find('"') + 1
        place = Place(file, number, start + 1, max(1, line.rfind('"') - start))
        key, text = key_of(entry.msgctxt, entry.msgid), _Msgstr.at(entry.msgstr, place)
        if found.setdefault(key, text) != text:
            message = f"this text is translated on line {found[key].place.line} too"
            report.error("duplicate_key", message, place)
    return found
