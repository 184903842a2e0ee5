"""What could stand at the cursor: the book is compiled with a marker in the place of that word."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..ids import id_pattern
from ..mentions import CURSOR, Offer
from ..model import Rulebook
from ..source.folder import MARKDOWN
from .analysis import Analysis
from .text import Edit, Span
from .workspace import Workspace

_PAIRS = {"[[": "]]", "{{": "}}"}
_BRACKETS = re.compile(r"\[\[|\]\]|\{\{|\}\}")
_BEFORE_KEY = re.compile(r"(^[\s-]*|[{,]\s*)$")


class Completion(NamedTuple):
    word: Span
    offers: list[Offer]
    model: Rulebook | None = None


def complete(workspace: Workspace, point: Span) -> Completion:
    path, text, home = point.path, workspace.buffers.text(point.path), workspace.home(point.path)
    line = text.line(point.line)
    words = (
        point._replace(column=word.start() + 1, length=len(word[0]))
        for word in re.finditer(id_pattern(line), line)
    )
    word = next((it for it in words if it.touches(point)), point)
    before = "\n".join([*text.lines[: word.line - 1], line[: word.column - 1]])
    after = "\n".join([line[word.column - 1 + word.length :], *text.lines[word.line :]])
    for marker in _markers(before, after, path.suffix.lower() in MARKDOWN):
        buffers = workspace.buffers.but({path: text.edited([Edit(word, marker)])})
        if home.sheet:
            book, notes, _ = workspace.sheet(path, home, buffers)
        elif home.book:
            book = Analysis([home.book], buffers, mend=True)
            notes = book.notes
        else:
            break
        offers: dict[str, Offer] = {}
        for offer in (offer for some in notes.offers for offer in some):
            if CURSOR not in offer.text:
                offers.setdefault(offer.text, offer)
        if offers and book:
            return Completion(word, list(offers.values()), book.readable.model)
    return Completion(word, [])


def _markers(before: str, after: str, prose: bool) -> Iterator[str]:
    """With the brackets of an unfinished link or live value, and perhaps as a key."""
    opened = _BRACKETS.findall(before.rpartition("\n\n")[2])[-1:]
    closer = _PAIRS.get(opened[0]) if opened else None
    if closer:
        following = _BRACKETS.search(after.partition("\n\n")[0])
        yield CURSOR if following and following[0] == closer else CURSOR + closer
    if not prose:
        yield CURSOR
        if _BEFORE_KEY.search(before.rpartition("\n")[2]) and not after.startswith(":"):
            yield f"{CURSOR}: 1"
