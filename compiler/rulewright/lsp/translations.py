"""Carries translations through a rename, since a `.po` entry is found by its address and text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from ..diagnostics import File, Report
from ..model.build import draft_model
from ..model.translator import with_marks_of
from ..source.po import WORD, Key, Unit, key_of, on_plain_lines, parse_po
from .analysis import Analysis
from .text import Edit, Span, Text

_WIDTH = 100


def moved_units(before: Analysis, after: Analysis) -> dict[Key, Unit] | None:
    """What each changed name and text has become. None if they cannot be paired."""
    old, new = _units(before), _units(after)
    gone, come = (
        sorted(
            (it for key, it in these.items() if key not in those), key=lambda it: Span.of(it.place)
        )
        for these, those in ((old, new), (new, old))
    )
    if len(gone) != len(come):  # a bare word may have another use, before or after
        gone, come = ([it for it in units if it.context != WORD] for units in (gone, come))
    return {a.key: b for a, b in zip(gone, come, strict=True)} if len(gone) == len(come) else None


def _units(book: Analysis) -> dict[Key, Unit]:
    assert book.model is not None
    listed = draft_model(replace(book.model.source, translation={}), Report())
    return {unit.key: unit for unit in listed.units}


def po_edits(path: Path, text: Text, moved: Mapping[Key, Unit]) -> Iterator[Edit]:
    """Each entry keeps its place, its comments and its flags."""
    from polib import POEntry

    for entry in parse_po(File(str(path), "", "\n".join(text.lines)), Report()) or ():
        unit = moved.get(key_of(entry.msgctxt, entry.msgid))
        if unit is None or entry.obsolete:
            continue
        msgstr = with_marks_of(entry.msgstr, entry.msgid, unit.text)
        new = POEntry(msgctxt=unit.context, msgid=on_plain_lines(unit.text), msgstr=msgstr)
        written = text.line_end.join(new.__unicode__(_WIDTH).strip().split("\n"))
        first, last = _fields(text, max(1, entry.linenum or 1))
        yield Edit(Span(path, first, 1, 0), written, through=last)


def _fields(text: Text, start: int) -> tuple[int, int]:
    """The lines of an entry from its `msgctxt` to the end of its `msgstr`."""

    def opens(word: str, number: int) -> bool:
        return text.line(number).lstrip().startswith(word)

    lines = range(start, len(text.lines) + 1)
    first, msgstr = (next(n for n in lines if opens(word, n)) for word in ("msg", "msgstr"))
    more = takewhile(lambda n: opens('"', n), range(msgstr + 1, lines.stop))
    return first, max(more, default=msgstr)
