"""Where the Markdown links and pictures of a text lead. The pages and `check` both ask here."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from ..runtime.values.address import Address
from ..runtime.values.names import fold
from ..source.folder import MARKDOWN
from ..source.spellings import Spellings
from .markdown import parser, walk_tokens
from .rulebook import Embed, Rulebook, Text

WEB = re.compile("(https?://|mailto:)", re.IGNORECASE)
# A link or live value passes through the Markdown parser as its number between these marks.
OPEN, CLOSE = "\ue000", "\ue001"
SLOT = re.compile(f"{OPEN}([0-9]+){CLOSE}")
_NO_MARKS = str.maketrans("", "", OPEN + CLOSE)
_QUOTED = re.compile(r"[ >]*")
_REPEATED = re.compile("(.+)-([0-9]{1,4})")


def with_slots(text: Text) -> str:
    """Its Markdown, in which each embed is a paragraph, inside any quote or list that it is in."""
    pieces = [""]
    for number, part in enumerate(text.parts):
        slot = f"{OPEN}{number}{CLOSE}"
        if isinstance(part, Embed):
            line = pieces[-1].rpartition("\n")[2]
            gap = f"\n{line if _QUOTED.fullmatch(line) else ''}" * 2
            slot = gap + slot + gap
        pieces.append(part.translate(_NO_MARKS) if isinstance(part, str) else slot)
    return "".join(pieces)


class Spot(NamedTuple):
    """A text, or one of its headings."""

    chapter: Address | None
    """None for the text that has the link."""
    line: int | None = None
    """Of the heading, in `with_slots`."""
    found: bool = True
    """False if the text has no such heading."""


class Targets:
    def __init__(self, book: Rulebook) -> None:
        self._about = book.about
        self._assets = Spellings(book.assets)
        chapters = (Address("chapters", id) for id in book.chapters)
        self._chapters = {
            text.place.file.label.partition("/")[2]: address
            for address in chapters
            if (text := book.about[address].text)
        }
        self._files = Spellings(self._chapters)
        self.headings = cache(_headings)

    def asset(self, text: Text, href: str) -> str:
        """Empty if the book has no such file."""
        paths = (it for name in (href, re.split("[?#]", href)[0]) for it in _paths(text, name))
        return self._assets.first(paths)

    def spot(self, text: Text, href: str) -> Spot | None:
        file, _, fragment = href.partition("#")
        chapter = None
        if file:
            if not file.lower().endswith(MARKDOWN):
                return None
            named = Address("chapters", PurePosixPath(unquote(file)).stem)
            chapter = self._chapters.get(self._files.first(_paths(text, file)), named)
            if chapter not in self._about:
                return None
        if not fragment:
            return Spot(chapter) if chapter else None
        there = self._about[chapter].text if chapter else text
        line = _heading_line(self.headings(there), unquote(fragment)) if there else None
        if there and there.original and line is None:
            # A translation keeps its links, and the number and order of its headings.
            before = self.headings(Text((there.original,), there.written))
            lines: dict[int | None, int] = dict(zip(before, self.headings(there), strict=False))
            line = lines.get(_heading_line(before, unquote(fragment)))
        return Spot(chapter, line, line is not None)


def _paths(text: Text, href: str) -> Iterator[str]:
    """From the text's own file, or else from the book's folder."""
    folders = PurePosixPath(text.place.file.label).parent.parts
    path = unquote(href).replace("\\", "/")
    for start in range(len(folders) + 1):
        yield posixpath.normpath(posixpath.join(*folders[start:], path)).removeprefix("/")


def _headings(text: Text) -> dict[int, str]:
    """The words of each, by its line."""
    return {
        opening.map[0]: "".join(
            it.content for it in walk_tokens([words]) if it.type in ("text", "code_inline")
        )
        for opening, words in pairwise(parser().parse(with_slots(text)))
        if opening.type == "heading_open" and opening.map
    }


def _letters(words: str) -> str:
    return "".join(it for it in fold(words) if unicodedata.category(it)[0] in "LMN")


def _heading_line(headings: dict[int, str], fragment: str) -> int | None:
    """By its words, however an editor joins them. As on GitHub, `#x-1` is the second `x`."""

    def matching(words: str) -> list[int]:
        same = [line for line, title in headings.items() if fold(title) == fold(words)]
        return same or [
            line
            for line, title in headings.items()
            # A link or a live value in a heading stands for any words.
            if fnmatchcase(_letters(words), "*".join(map(_letters, SLOT.split(title)[::2])))
        ]

    fragment = fragment.rpartition(".text.")[2]
    lines = matching(fragment)
    if not lines and (repeated := _REPEATED.fullmatch(fragment)):
        lines = matching(repeated[1])[int(repeated[2]) :]
    return next(iter(lines), None)
