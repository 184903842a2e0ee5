"""Marks the figures of a page that the same page of an overlay's base has otherwise.

It compares the finished blocks, so it also finds a price that changes only by way of a formula.
Lines are paired by their heading, label, row and column, and then their words are aligned.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from ..formula.phrases import Phrase
from . import blocks as b

_Key = tuple[object, ...]
_FIGURE = re.compile(r"((?<!\w)(?:[+−-]?d?\d+(?:[.,/–d+−]\d+)*[¼-¾⅐-⅞]?%?|[¼-¾⅐-⅞]))")
_MOST_WORDS_AROUND = 3
"""A figure among more words that differ is part of another sentence."""


def with_marks(new: b.Blocks, old: b.Blocks) -> b.Blocks:
    if new == old:
        return new
    lines: dict[_Key, b.Inlines] = {}
    _Lines(lines.setdefault).rewritten(old)
    return _Lines(lambda key, line: _marked(line, lines.get(key, line))).rewritten(new)


class _Lines:
    """Gives each line to `visit`, with a key that says where it stands."""

    def __init__(self, visit: Callable[[_Key, b.Inlines], b.Inlines]) -> None:
        self._visit, self._heading, self._seen = visit, "", Counter[_Key]()

    def rewritten(self, blocks: b.Blocks) -> b.Blocks:
        return tuple(map(self._block, blocks))

    def _line(self, line: b.Inlines, *where: object) -> b.Inlines:
        key = (self._heading, *where)
        self._seen[key] += 1
        return self._visit((*key, self._seen[key]), line)

    def _block(self, block: b.Block) -> b.Block:
        match block:
            case b.Heading(_, content, anchor):
                self._heading = anchor or _name(content)
            case b.Paragraph(content):
                return replace(block, content=self._line(content, _wording(content)))
            case b.Bullets(items):
                return replace(block, items=tuple(map(self.rewritten, items)))
            case b.Aside(blocks) | b.Callout("note" | "quote" | "ruling", _, blocks):
                return replace(block, blocks=self.rewritten(blocks))
            case b.Facts(facts, figures):
                return b.Facts(tuple(map(self._fact, facts)), tuple(map(self._fact, figures)))
            case b.Grid(rows=rows):
                names = [_name(column.name) for column in block.columns]
                return replace(block, rows=tuple(self._row(block.title, names, it) for it in rows))
        return block

    def _fact(self, fact: b.FactRow) -> b.FactRow:
        """One of several lines is known by its words, as lines may have come or gone."""
        label, several = _name(fact.label), len(fact.lines) > 1
        lines = (
            it._replace(content=self._line(it.content, label, several and _wording(it.content)))
            for it in fact.lines
        )
        return fact._replace(lines=tuple(lines))

    def _row(self, title: str, names: list[str], row: b.GridRow) -> b.GridRow:
        first, *others = row.cells
        name = _name(first.content)
        cells = (
            it._replace(content=self._line(it.content, title, name, column))
            for column, it in zip(names[1:], others, strict=True)
        )
        return row._replace(cells=(first, *cells))


def _name(content: b.Inlines) -> str:
    """A link stands for its address, and badges for nothing."""
    parts = (it for it in content if isinstance(it, Phrase) or it.style != "badge")
    said = (it.address or it.text if isinstance(it, Phrase) else b.text((it,)) for it in parts)
    return "".join(said).strip()


def _wording(content: b.Inlines) -> str:
    return _FIGURE.sub("#", b.text(content))


def _phrases(content: b.Inlines) -> Iterator[Phrase]:
    for part in content:
        yield from [part] if isinstance(part, Phrase) else _phrases(part.content)


def _words(content: b.Inlines) -> tuple[list[str], list[str]]:
    """Its words, with "" for each figure; and those figures."""
    words: list[str] = []
    figures: list[str] = []
    for phrase in _phrases(content):
        for place, piece in enumerate(_FIGURE.split(phrase.text)):
            words += [""] if place % 2 else piece.split()
            figures += [piece] * (place % 2)
    return words, figures


def _marked(new: b.Inlines, old: b.Inlines) -> b.Inlines:
    if new == old:
        return new
    (words, figures), (old_words, old_figures) = _words(new), _words(old)
    if figures == old_figures or len(figures) != len(old_figures):
        return new
    edits = SequenceMatcher(None, old_words, words).get_opcodes()
    changed = (old_words[i:j] + words[k:m] for tag, i, j, k, m in edits if tag != "equal")
    if any("" in it or len(it) > 2 * _MOST_WORDS_AROUND for it in changed):
        return new
    return tuple(_with_old(new, iter(old_figures)))


def _with_old(content: b.Inlines, figures: Iterator[str]) -> Iterator[Phrase | b.Styled]:
    for part in content:
        if not isinstance(part, Phrase):
            inner = tuple(_with_old(part.content, figures))
            yield part if part.style in ("changed", "code") else part._replace(content=inner)
            continue
        said = ""
        for place, piece in enumerate(_FIGURE.split(part.text)):
            if place % 2 and (old := next(figures)) != piece:
                yield from [part._replace(text=said)] if said else ()
                yield b.Styled("changed", (part._replace(text=piece),), old)
                said = ""
            else:
                said += piece
        yield from [part._replace(text=said)] if said else ()
