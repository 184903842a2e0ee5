"""Articles and their blocks as nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from ...formula.phrases import Phrase
from ...messages import joined
from ...pages import blocks as b
from ...runtime.values.address import Address
from . import fitting
from .figures import chart_node, diagram_node
from .inlines import InlineWriter, as_worded, opened
from .nodes import Node, node
from .outline import Article, Item


class ArticleWriter:
    def __init__(self, text: InlineWriter) -> None:
        self._text = text
        self._rulings: set[b.Inlines] = set()

    def article(self, article: Article, level: int = 1) -> Node:
        role, address, title, items, label = article
        small = role not in ("chapter", "section")
        # An entry is read on its own, but what all entries of a list name is cited once.
        self._text.cited = {
            it for it in self._text.cited if small and Address(it).group != "entries"
        }
        self._text.cited.add(address)
        level = level if title else level - 1
        anchor = self._text.anchor(address)
        # Below a chapter's sections and an appendix's own, headings are for the eye alone.
        outlined = role == "chapter" or (role == "section" and not Address(address).parent)
        beside, items = fitting.figures_beside(title, items) if role == "entry" else ((), items)
        with self._text.citing_if(Address(address).group != "sheets"):
            body = self._items(items, level, outlined, floats=role not in ("entry", "shared"))
        return node(
            role,
            title=title,
            label=label,
            level=level,
            anchor=anchor,
            beside=[self._fact(row, pages=False) for row in beside],
            short=fitting.is_short(items),
            body=body,
        )

    def _items(self, items: Sequence[Item], level: int, outlined: bool, floats: bool) -> Node:
        nodes, depth = [], level
        kept = fitting.without_empty_headings(items)
        for before, item in zip((None, *kept), kept, strict=False):
            if isinstance(item, Article):
                nodes.append(self.article(item, depth + 1))
            elif isinstance(item, b.Heading) and outlined:
                depth = level + item.level - 1
                self._text.cited = self._text.cited if depth > 2 else set()
                title, anchor = b.text(item.content), self._text.anchor(item.anchor)
                notes = self._text.inlines(tuple(b.spans(item.content, "footnote")))
                nodes.append(node("heading", title=title, notes=notes, level=depth, anchor=anchor))
            else:
                made = self._block(item, floats)
                if not outlined and fitting.runs_in(before, item):
                    made["lead"] = nodes.pop()
                elif fitting.introduces(before, item):
                    nodes[-1] = node("sticky", body=nodes[-1])
                nodes.append(made)
        return nodes

    def blocks(self, blocks: b.Blocks) -> Node:
        return [self._block(block, floats=False) for block in blocks]

    def _block(self, block: b.Block, floats: bool) -> Node:
        """Only what `floats` may leave its column for the page's whole width."""
        match block:
            case b.Paragraph(content, quiet):
                return node("paragraph", body=self._text.inlines(as_worded(content)), quiet=quiet)
            case b.Heading(level, content, anchor):
                body = self._text.inlines(content, pages=False)
                return node("subhead", body=body, level=level, anchor=self._text.anchor(anchor))
            case b.CodeBlock(text):
                return node("listing", text=text)
            case b.Divider():
                return node("divider")
            case b.Bullets(items, start):
                return node("bullets", items=[self.blocks(item) for item in items], start=start)
            case b.Facts(facts, figures):
                return node(
                    "facts",
                    figures=[self._fact(row, pages=False) for row in figures],
                    rows=[self._fact(row) for row in facts],
                )
            case b.Grid():
                return self._grid(block, floats)
            case b.Callout():
                return self._callout(block)
            case b.Embedded(_, title, label, level, blocks):
                raised = tuple(
                    replace(it, level=it.level - level + 1) if isinstance(it, b.Heading) else it
                    for it in blocks
                )
                again = Article("entry", "", b.text(title), raised, label)
                return self.article(again) | {"level": None}
            case b.Cards(cards):
                return self._links_of((Phrase(card.name, card.address),) for card in cards)
            case b.Links(links):
                return self._links_of(links)
            case b.Diagram():
                return diagram_node(self._text, block, floats)
            case b.BarChart():
                return chart_node(block)
            case b.Roller() | b.Aside():
                return []
            case _:
                assert_never(block)

    def _links_of(self, links: Iterable[b.Inlines]) -> Node:
        self._text.cited = set()
        return node("links", items=[self._text.inlines(link) for link in links])

    def _fact(self, row: b.FactRow, pages: bool = True) -> Node:
        homes = (Address(it.address).parent for it in row.label if isinstance(it, Phrase))
        an_entry = any(home.parent == "entries" for home in homes)
        return {
            "label": self._text.inlines(b.tell("pages.label", label=row.label), pages and an_entry),
            "lines": [self._text.inlines(opened(line.content), pages) for line in row.lines],
            "anchors": [at for line in row.lines if (at := self._text.anchor(line.anchor))],
            "short": fitting.is_one_line(row),
            "listed": fitting.is_listed(row),
        }

    def _callout(self, callout: b.Callout) -> Node:
        """A ruling stands in full beside the first rule that it touches, and is cited after."""
        if callout.tone == "ruling" and callout.title in self._rulings:
            self._text.cited -= {part.address for part in callout.title if isinstance(part, Phrase)}
            return node("paragraph", body=self._text.inlines(callout.title), quiet=True)
        self._rulings.add(callout.title)
        title = self._text.inlines(callout.title, pages=False)
        short = fitting.is_short(callout.blocks)
        with self._text.citing_if(callout.tone != "example"):
            body = self.blocks(callout.blocks)
        return node("callout", tone=callout.tone, title=title, body=body, short=short)

    def _grid(self, grid: b.Grid, floats: bool) -> Node:
        self._text.cited = {it for it in self._text.cited if Address(it).group != "entries"}
        linked = (
            n for n in range(len(grid.columns)) if any(_is_link(r.cells[n]) for r in grid.rows)
        )
        cited, columns = next(linked, None), []
        for place, column in enumerate(grid.columns):
            cells = [b.text(as_worded(row.cells[place].content)) for row in grid.rows]
            words = " ".join((b.text(column.name), *cells)).split()
            columns.append(
                {
                    "name": self._text.inlines(column.name, pages=False),
                    "label": self._text.inlines(
                        b.tell("pages.label", label=column.name), pages=False
                    ),
                    "numeric": column.numeric,
                    "word": max(words, key=len, default=""),
                    "line": max(cells, key=len, default=""),
                    "cites": place == cited,
                }
            )
        rows = [
            {
                "anchor": self._text.anchor(row.anchor),
                "long": fitting.is_long(row),
                "cells": [
                    self._text.inlines(as_worded(cell.content), pages=place == cited)
                    for place, cell in enumerate(row.cells)
                ],
            }
            for row in grid.rows
        ]
        # A Markdown table has only its columns' names for a title.
        named = grid.title != joined("commas", (b.text(it.name) for it in grid.columns))
        return node("grid", title=grid.title * named, columns=columns, rows=rows, floats=floats)

    def index(self, glossary: b.Blocks) -> Iterator[Node]:
        for block in glossary:
            if isinstance(block, b.Heading):
                yield node("letter", text=b.text(block.content))
            for name, *rest in block.links if isinstance(block, b.Links) else ():
                assert isinstance(name, Phrase)
                link = self._text.link(name.text, name.address, True)
                yield node("term", name=link, note=self._text.inlines(tuple(rest), pages=False))


def _is_link(cell: b.GridCell) -> bool:
    return any(isinstance(part, Phrase) and part.address for part in cell.content)
