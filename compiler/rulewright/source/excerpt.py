"""A text with ranges removed or replaced, which maps its positions back to the file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ..diagnostics import Place
from .tree import Scalar

_FRONT_MATTER = re.compile(
    r"\s*(?:"
    # After a blank line only a key makes it front matter, as `---` is also a divider.
    r"---(?:yaml|toml)?[ \t]*\n(?![ \t]*\n(?!\s*[a-z_][\w-]*:))(?:.*\n)*?(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?:.*\n)*?\+\+\+"
    r")[ \t]*(?:\n|\Z)"
)


class Excerpt(Scalar):
    __slots__ = ("_origins", "_starts", "_whole")
    _whole: Scalar
    _starts: list[int]
    """Where each piece that was kept starts here; `_origins` has where it does in the whole."""
    _origins: list[int]

    def place_of(self, start: int, end: int) -> Place:
        piece = bisect_right(self._starts, start) - 1
        shift = self._origins[piece] - self._starts[piece]
        return self._whole.place_of(start + shift, end + shift)


def kept(text: str, cuts: Sequence[tuple[int, int]]) -> list[str]:
    """The pieces around the `cuts`, which are ranges in order and apart."""
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def without(text: Scalar, cuts: Sequence[tuple[int, int]]) -> Scalar:
    if not cuts:
        return text
    pieces = kept(text, cuts)
    excerpt = Excerpt("".join(pieces))
    excerpt.place, excerpt._whole = text.place, text
    excerpt._origins = [0, *(end for _, end in cuts)]
    excerpt._starts = [0, *accumulate(map(len, pieces[:-1]))]
    return excerpt


class _Spliced(Scalar):
    __slots__ = ("_pieces", "_starts")
    _pieces: list[tuple[Scalar, int]]
    """The text that each piece is from, and where it starts there; `_starts` has where here."""
    _starts: list[int]

    def place_of(self, start: int, end: int) -> Place:
        piece = bisect_right(self._starts, start) - 1
        text, origin = self._pieces[piece]
        shift = origin - self._starts[piece]
        return text.place_of(start + shift, end + shift)


def spliced(text: Scalar, changes: Sequence[tuple[int, int, Scalar]]) -> Scalar:
    """Each range, in order and apart, is replaced by a text from elsewhere."""
    if not changes:
        return text
    pieces: list[tuple[Scalar, int]] = []
    parts, at = [], 0
    for start, end, new in changes:
        pieces += [(text, at), (new, 0)]
        parts += [text[at:start], new]
        at = end
    whole = _Spliced("".join(parts) + text[at:])
    whole.place, whole._pieces = text.place, [*pieces, (text, at)]
    whole._starts = [0, *accumulate(map(len, parts))]
    return whole


def without_front_matter(chapter: Scalar) -> Scalar:
    """YAML between `---` lines, or TOML between `+++` lines, at the top of a file."""
    found = _FRONT_MATTER.match(chapter)
    return without(chapter, [found.span()] if found else [])
