"""Makes half-typed YAML readable, so that one open bracket does not hide the rest of a book.

Every line keeps its number and every name its column. No diagnostic comes from mended text.
"""

from __future__ import annotations

import re
from functools import lru_cache

from ..diagnostics import Diagnostic, File, Report
from ..source.reader import parse_tree

_MOST_ROUNDS = 5
_CLOSERS = {"[": "]", "{": "}"}
_MARKS = re.compile(
    r"""(?:^|(?<=[\s\[{,]))(?P<quote>["'])(?:(?!(?P=quote)).)*(?P<closed>(?P=quote))?"""
    r"|(?P<comment>\s#.*)|[\[\]{}]"
)


@lru_cache(maxsize=256)
def mended(text: str) -> str:
    for _ in range(_MOST_ROUNDS):
        if (error := _syntax_error(text)) is None:
            return text
        lines = text.split("\n")
        suspects = _suspects(error, lines)
        for repair in (_closed, "{}:".format, lambda _: ""):
            for at in suspects:
                attempt = "\n".join([*lines[:at], repair(lines[at]), *lines[at + 1 :]])
                if attempt != text and _syntax_error(attempt) is None:
                    return attempt
        for at in suspects[:1]:  # there is more than one mistake
            lines[at] = ""
        text = "\n".join(lines)
    return ""


def _syntax_error(text: str) -> Diagnostic | None:
    report = Report()
    return report.diagnostics[-1] if parse_tree(File("", "", text), report) is None else None


def _suspects(error: Diagnostic, lines: list[str]) -> list[int]:
    """Where a bracket opened, where the parser gave up, and the line before that."""
    opened = [note.place.line - 1 for note in error.notes if note.place]
    written = [at for at, line in enumerate(lines[: error.place.line]) if line.strip()]
    return list(dict.fromkeys([*opened, *written[:-3:-1]]))


def _closed(line: str) -> str:
    wanted: list[str] = []
    for mark in _MARKS.finditer(line):
        if mark["comment"]:
            line = line[: mark.start()]
        elif mark["quote"]:
            wanted += "" if mark["closed"] else mark["quote"]
        elif mark[0] in _CLOSERS:
            wanted.append(_CLOSERS[mark[0]])
        else:
            del wanted[-1:]
    return line + "".join(reversed(wanted))
