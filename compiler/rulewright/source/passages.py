"""Secret passages: the parts of a text between `::: secret` and `:::`.

The marks count wherever they stand, in code and in the middle of a line too. So neither a stray
backtick nor YAML's folding of lines can bring a passage to light.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..runtime.values.names import closest
from .excerpt import without
from .tree import Scalar

_MARK = re.compile(r"(?<![\\:]):{3,}(?P<opens>[ \t]*secret\b)?", re.IGNORECASE)
_SLIP = re.compile(r"(?<![\\:;：])(?P<run>[:;：]{2,})[\s{\[.#!]{0,4}(?P<word>[^\W\d_]+)")
_GUESSES = ("gm", "dm", "hidden", "private", "spoiler", "spoilers")
_MARGIN = " \t>"
_HOW = "a secret passage opens with `::: secret` and closes with `:::`; `\\:::` is plain colons"


class Passage(NamedTuple):
    start: int
    end: int
    """If the marks have lines of their own, the passage takes those whole."""
    content: str
    margin: str | None
    """What stands before the marks on their lines; None for a passage inside a line."""


def has_marks(text: str) -> bool:
    return "::" in text or ";;" in text or "：：" in text


def _around(text: str, mark: re.Match[str]) -> tuple[str, str]:
    """The rest of its line, on each side."""
    end = text.find("\n", mark.end())
    start = text.rfind("\n", 0, mark.start()) + 1
    return text[start : mark.start()], text[mark.end() : end if end >= 0 else len(text)]


def _is_alone(text: str, mark: re.Match[str]) -> bool:
    before, after = _around(text, mark)
    return not before.strip(_MARGIN) and not after.strip()


def _is_named(text: str, mark: re.Match[str]) -> bool:
    """Whether it opens a block of another Markdown dialect, such as `::: tip`."""
    before, after = _around(text, mark)
    return not before.strip(_MARGIN) and bool(after.strip())


def _paired(text: str) -> Iterator[tuple[re.Match[str], re.Match[str] | None]]:
    """Each mark that closes no passage, with the one that closes its own."""
    marks = [*_MARK.finditer(text)][::-1]
    while marks:
        mark = marks.pop()
        closed = mark["opens"] and marks and not marks[-1]["opens"]
        if closed and _is_alone(text, mark) and _is_named(text, marks[-1]):
            closed = False
        yield mark, marks.pop() if closed else None


def passages(text: str) -> Iterator[Passage]:
    for opening, closing in _paired(text):
        if closing is None:
            continue
        content = text[opening.end() : closing.start()]
        if _is_alone(text, opening) and _is_alone(text, closing):
            margin, after = _around(text, opening)[0], _around(text, closing)[1]
            end = min(len(text), closing.end() + len(after) + 1)
            yield Passage(opening.start() - len(margin), end, content, margin)
        else:
            start = opening.start() - (text[opening.start() - 1 : opening.start()] == " ")
            yield Passage(start, closing.end(), content.strip(" \t"), None)


def without_passages(text: Scalar) -> Scalar:
    return without(text, [it[:2] for it in passages(text)]) if ":::" in text else text


def first_fault(text: Scalar, book_has_secrets: bool) -> Diagnostic | None:
    """In a book without secrets, marks that cannot be meant for one are plain text."""

    def wrong_mark(message: str, mark: re.Match[str]) -> Diagnostic:
        return Diagnostic("bad_passage", message, text.place_of(*mark.span()), help=_HOW)

    closings = {closing.start() for _, closing in _paired(text) if closing}
    for slip in _SLIP.finditer(text):
        exact, long = _MARK.match(text, slip.start()), len(slip["run"]) > 2
        if (exact and exact["opens"]) or slip.start() in closings:
            continue
        near = closest(slip["word"], ["secret"], 2 if long else 1)
        in_a_name = not long and text[slip.start() - 1 : slip.start()].isalnum()
        if (near or slip["word"].lower() in _GUESSES) and not in_a_name:
            return wrong_mark("this does not open a secret passage", slip)
    other_blocks = 0
    for mark, closing in _paired(text):
        if closing:
            continue
        if mark["opens"]:
            return wrong_mark("this secret passage is never closed", mark)
        other_blocks += _is_named(text, mark) - _is_alone(text, mark)
        if book_has_secrets or other_blocks < 0:
            return wrong_mark("this mark neither opens nor closes a secret passage", mark)
    return None
