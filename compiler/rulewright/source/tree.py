"""Located trees: YAML as plain containers that remember where each part was written."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, takewhile
from operator import attrgetter, not_
from typing import TYPE_CHECKING, NamedTuple

from ..diagnostics import Place
from .text import place_at

_UNQUOTED = re.compile(r"(?P<plain>\S+)")
_RUNS = {
    "'": re.compile(r"''|(?P<plain>[^\s']+|')"),
    '"': re.compile(r"\\(?:x..|u[dD][89abAB]..\\u....|u....|U.{8}|.)|(?P<plain>[^\s\\]+)"),
}
"""By the opening quote: one escaped character of the value, or a word that is written as it is."""


class _Run(NamedTuple):
    line: int
    column: int
    length: int
    before: int
    """How many visible characters of the value come before it."""
    plain: bool


class Scalar(str):
    """A scalar, always as the text that was typed. What it means depends on the type expected."""

    __slots__ = ("place",)
    place: Place

    @classmethod
    def at(cls, text: str, place: Place) -> Scalar:
        scalar = cls(text)
        scalar.place = place
        return scalar

    def place_of(self, start: int, end: int) -> Place:
        """Where `self[start:end]` was written, through quotes, escapes and folded lines."""
        file, line, column, _ = self.place
        if line == column == 1 and len(self) == len(file.text):  # a chapter
            begun = place_at(file, start)
            return begun._replace(length=max(1, len(self[start:end].partition("\n")[0])))
        written = file.line(line)
        if written.startswith(self, column - 1):
            return Place(file, line, column + start, max(1, end - start))
        if written.startswith(("'", '"'), column - 1) and written.startswith(self, column):
            return Place(file, line, column + 1 + start, max(1, end - start))
        # Folding changes only white space, so all other characters pair up in order.
        before, runs = _folding(self, self.place)
        first = min(before[min(start, len(self))], before[-1] - 1)
        last = max(first, before[min(end, len(self))] - 1)
        if not runs:
            return self.place
        opening = runs[bisect_right(runs, first, key=attrgetter("before")) - 1]
        on_its_line = bisect_right(runs, opening.line, key=attrgetter("line"))
        closing = runs[bisect_right(runs, last, hi=on_its_line, key=attrgetter("before")) - 1]
        column = opening.column + first - opening.before
        taken = min(closing.length, last - closing.before + 1) if closing.plain else closing.length
        return Place(file, opening.line, column, closing.column + taken - column)

    def part(self, start: int, end: int) -> Scalar:
        return Scalar.at(self[start:end], self.place_of(start, end))


@lru_cache(maxsize=4)
def _folding(text: str, place: Place) -> tuple[list[int], list[_Run]]:
    """How many visible characters come before each offset, and where they were written."""
    before = list(accumulate(map(not_, map(str.isspace, text)), initial=0))
    return before, list(takewhile(lambda run: run.before < before[-1], _visible_runs(place)))


def _visible_runs(start: Place) -> Iterator[_Run]:
    """From the start of a scalar on, all that is not white space."""
    file, line, column, _ = start
    at, count = column - 1, 0
    if anchor := re.compile(r"([&!]\S*\s*)+").match(file.line(line), at):
        at = anchor.end()
    style = file.line(line)[at : at + 1]
    if style in ("|", ">"):
        line, at = line + 1, 0
    elif style in ("'", '"'):
        at += 1
    for number in range(line, len(file.lines) + 1):
        for found in _RUNS.get(style, _UNQUOTED).finditer(file.line(number), at):
            plain, written = bool(found["plain"]), found[0]
            if plain or written[1] not in "ntrvf _NLP":
                yield _Run(number, found.start() + 1, len(written), count, plain)
                count += len(written) if plain else 1
        at = 0


class Items(list["Tree"]):
    __slots__ = ("place",)
    place: Place

    @classmethod
    def at(cls, place: Place, items: Iterable[Tree] = ()) -> Items:
        made = cls(items)
        made.place = place
        return made


class Keys(dict[Scalar, "Tree"]):
    """A mapping. Its keys are located too. An empty value (`key:`, `~`) is an empty `Keys`."""

    __slots__ = ("place",)
    place: Place

    @classmethod
    def at(cls, place: Place, pairs: Iterable[tuple[Scalar, Tree]] = ()) -> Keys:
        made = cls(pairs)
        made.place = place
        return made

    def key(self, name: str) -> Scalar:
        """The key as it was written, with its place."""
        return next(key for key in self if key == name)

    def mapping(self, name: str) -> Keys:
        """The mapping under a key; an empty one if there is none."""
        found = self.get(name)
        return found if isinstance(found, Keys) else Keys.at(self.place)

    def words(self, name: str) -> list[Scalar]:
        """The scalars under a key, which may hold one or a list."""
        found = self.get(name)
        if found is None:
            return []
        items = found if isinstance(found, Items) else [found]
        return [item for item in items if isinstance(item, Scalar)]

    def refill(self, pairs: Iterable[tuple[Scalar, Tree]]) -> None:
        """Replace the contents, to change a key or the order."""
        kept = list(pairs)
        self.clear()
        self.update(kept)

    def copied(self, without: Collection[str] = ()) -> Keys:
        """A copy that shares no list or mapping with it."""
        return Keys.at(self.place, [(k, _copied(it)) for k, it in self.items() if k not in without])

    if TYPE_CHECKING:  # plain text finds a located key

        def __getitem__(self, key: str) -> Tree: ...
        def __delitem__(self, key: str) -> None: ...
        def get(self, key: str) -> Tree | None: ...  # type: ignore[override]


Tree = Scalar | Items | Keys


def _copied(tree: Tree) -> Tree:
    if isinstance(tree, Scalar):
        return tree
    return tree.copied() if isinstance(tree, Keys) else Items.at(tree.place, map(_copied, tree))


def place_of_keys(sheet: Tree, keys: Iterable[str | int]) -> Place:
    """Where a verdict's problem was written, or the nearest thing above it that was."""
    node: Tree = sheet
    name = None
    for key in keys:
        if isinstance(node, Keys) and key in node:
            name = node.key(str(key))
            node = node[name]
        elif isinstance(node, Items) and isinstance(key, int) and key < len(node):
            node, name = node[key], None
        elif key != 0:  # a lone value stands for a list of one
            break
    if name is None:
        return (next(iter(node), node) if isinstance(node, Keys) else node).place
    start, value = name.place, node.place
    if isinstance(node, Scalar) and value.line == start.line and value.column > start.column:
        return start._replace(length=value.column + value.length - start.column)
    return start
