"""Located trees: YAML as plain containers that remember where each part was written."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ..diagnostics import Place
from .text import place_at

_ESCAPE = re.compile(r"\\(?:x..|u[dD][89abAB]..\\u....|u....|U.{8}|.)")
_WORD = re.compile(r"\S+")


def _visible(text: str) -> int:
    return sum(map(len, text.split()))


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
            first = place_at(file, start)
            return first._replace(length=max(1, len(self[start:end].partition("\n")[0])))
        written = file.line(line)
        if written.startswith(self, column - 1):
            return Place(file, line, column + start, max(1, end - start))
        if written.startswith(("'", '"'), column - 1) and written.startswith(self, column):
            return Place(file, line, column + 1 + start, max(1, end - start))
        # Folding changes only white space, so all other characters pair up in order.
        skipped = min(_visible(self[:start]), _visible(self) - 1)
        marks = list(islice(self._visible_characters(skipped), max(1, _visible(self[start:end]))))
        if not marks or skipped < 0:
            return self.place
        first = marks[0]
        last = [mark for mark in marks if mark.line == first.line][-1]
        return first._replace(length=last.column + last.length - first.column)

    def part(self, start: int, end: int) -> Scalar:
        return Scalar.at(self[start:end], self.place_of(start, end))

    def _visible_characters(self, skip: int) -> Iterator[Place]:
        """The place of each character of the value that is not white space, after `skip`."""
        file, line, column, _ = self.place
        at = column - 1
        if anchor := re.compile(r"([&!]\S*\s*)+").match(file.line(line), at):
            at = anchor.end()
        style = file.line(line)[at : at + 1]
        if style in ("|", ">"):
            line, at = line + 1, 0
        elif style in ("'", '"'):
            at += 1
        for number in range(line, len(file.lines) + 1):
            text = file.line(number)
            if style not in ("'", '"'):  # without escapes, whole words can be skipped
                for word in _WORD.finditer(text, at):
                    if len(word[0]) > skip:
                        break
                    skip, at = skip - len(word[0]), word.end()
            while at < len(text):
                size, visible = 1, not text[at].isspace()
                if style == "'" == text[at]:
                    size = 2
                elif style == '"' and text[at] == "\\":
                    escape = _ESCAPE.match(text, at)
                    size = escape.end() - at if escape else 1
                    visible = escape is not None and escape[0][1] not in "ntrvf _NLP"
                if visible and skip:
                    skip -= 1
                elif visible:
                    yield Place(file, number, at + 1, size)
                at += size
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
        return Keys.at(self.place, ((k, _copied(it)) for k, it in self.items() if k not in without))

    if TYPE_CHECKING:  # plain text finds a located key

        def __getitem__(self, key: str) -> Tree: ...
        def __delitem__(self, key: str) -> None: ...
        def get(self, key: str) -> Tree | None: ...  # type: ignore[override]


Tree = Scalar | Items | Keys


def _copied(tree: Tree) -> Tree:
    if isinstance(tree, Items):
        return Items.at(tree.place, map(_copied, tree))
    return tree.copied() if isinstance(tree, Keys) else tree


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
