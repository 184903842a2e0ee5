"""Turns articles and blocks into the data that the templates set.

A node is a string, which is only ever text, a list of nodes, or a mapping whose `is` names the
function in `nodes.typ` that sets it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, assert_never

from ...formula.phrases import Phrase
from ...messages import joined, translate
from ...pages import blocks as b
from ...pages.addresses import is_neighbour
from ...probability import percent
from ...runtime.values.address import Address
from ..site.diagram_layout import layout
from .outline import Article, Item

Node = Any
_LONGEST_RUN_IN = 48
_LONGEST_TITLE_LINE = 54
_LONGEST_UNBROKEN = 400
_MOST_BARS_IN_A_TABLE = 24
_PATH_COLOURS = (
    "#44403a", "#1f66b8", "#b84a00", "#17783f", "#b8237a", "#6a42c2", "#806a00", "#00767f",
)  # fmt: skip


def node(name: str, /, **fields: object) -> dict[str, Any]:
    return {"is": name, **fields}


class NodeWriter:
    def __init__(self) -> None:
        self.images: dict[str, str] = {}
        """From each asset that is shown to the name that Typst reads it by."""
        self._anchors: dict[str, str] = {}
        self._links: list[dict[str, Any]] = []
        self._cited: set[str] = set()
        """What has had its page number lately, and needs none again."""
        self._citing = True
        self._rulings: set[b.Inlines] = set()

    def resolve_links(self) -> None:
        """Each leads to its target, or else to the nearest thing that holds it."""
        for link in self._links:
            address = Address(link["to"])
            while address and address not in self._anchors:
                address = address.parent
            link["to"] = self._anchors.get(address)

    def image(self, asset: str) -> str:
        return self.images.setdefault(asset, f"image-{len(self.images)}")

    def _anchor(self, address: str) -> str | None:
        if not address or address in self._anchors:
            return None
        return self._anchors.setdefault(address, f"at-{len(self._anchors)}")

    def _link(self, text: str, address: str, page: bool) -> Node:
        self._links.append(link := node("link", text=text, to=address, page=page))
        return link

    @contextmanager
    def _citing_if(self, wanted: bool) -> Iterator[None]:
        """An example names many things in passing, and page numbers would bury it."""
        before, self._citing = self._citing, self._citing and wanted
        yield
        self._citing = before

    def article(self, article: Article, level: int = 1) -> Node:
        role, address, title, items, label = article
        small = role not in ("chapter", "section")
        # An entry is read on its own, but what all entries of a list name is cited once.
        self._cited = {it for it in self._cited if small and Address(it).group != "entries"}
        self._cited.add(address)
        level = level if title else level - 1
        anchor = self._anchor(address)
        # Below a chapter's sections and an appendix's own, headings are for the eye alone.
        outlined = role == "chapter" or (role == "section" and not Address(address).parent)
        beside, items = _figures_beside(title, items) if role == "entry" else ((), items)
        with self._citing_if(Address(address).group != "sheets"):
            body = self._items(items, level, outlined, floats=role not in ("entry", "shared"))
        return node(
            role,
            title=title,
            label=label,
            level=level,
            anchor=anchor,
            beside=[self._fact(row, pages=False) for row in beside],
            short=_is_short(items),
            body=body,
        )

    def _items(self, items: Sequence[Item], level: int, outlined: bool, floats: bool) -> Node:
        nodes, depth = [], level
        kept = _without_empty_headings(items)
        for before, item in zip((None, *kept), kept, strict=False):
            if isinstance(item, Article):
                nodes.append(self.article(item, depth + 1))
            elif isinstance(item, b.Heading) and outlined:
                depth = level + item.level - 1
                self._cited = self._cited if depth > 2 else set()
                title, anchor = b.text(item.content), self._anchor(item.anchor)
                notes = self._inlines(tuple(b.spans(item.content, "footnote")))
                nodes.append(node("heading", title=title, notes=notes, level=depth, anchor=anchor))
            else:
                made = self._block(item, floats)
                if not outlined and _runs_in(before, item):
                    made["lead"] = nodes.pop()
                elif _introduces(before, item):
                    nodes[-1] = node("sticky", body=nodes[-1])
                nodes.append(made)
        return nodes

    def blocks(self, blocks: b.Blocks) -> Node:
        return [self._block(block, floats=False) for block in blocks]

    def _block(self, block: b.Block, floats: bool) -> Node:
        """Only what `floats` may leave its column for the page's whole width."""
        match block:
            case b.Paragraph(content, quiet):
                return node("paragraph", body=self._inlines(_as_worded(content)), quiet=quiet)
            case b.Heading(level, content, anchor):
                body = self._inlines(content, pages=False)
                return node("subhead", body=body, level=level, anchor=self._anchor(anchor))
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
                return self._diagram(block, floats)
            case b.BarChart():
                return _chart(block)
            case b.Roller() | b.Aside():
                return []
            case _:
                assert_never(block)

    def _inlines(self, content: b.Inlines, pages: bool = True) -> Node:
        return [
            self._phrase(
                part, pages and self._citing and _ends_a_word(content[place + 1 : place + 2])
            )
            if isinstance(part, Phrase)
            else self._styled(part, pages)
            for place, part in enumerate(content)
        ]

    def _phrase(self, phrase: Phrase, pages: bool) -> Node:
        if not phrase.address:
            return phrase.text
        page = pages and phrase.address not in self._cited
        if page:
            self._cited.add(phrase.address)
        return self._link(phrase.text, phrase.address, page)

    def _styled(self, part: b.Styled, pages: bool) -> Node:
        match part.style:
            case "strong" | "em" | "s" | "note" | "badge" | "break" | "footnote":
                return node(part.style, body=self._inlines(part.content, pages))
            case "detail":
                exact = b.tell("pages.exactly", rule=part.content)
                return node("detail", body=self._inlines(exact, pages))
            case "changed":
                was = b.tell("pages.remark", remark=b.tell("pages.was", old=part.target))
                return node("changed", body=self._inlines(part.content, pages), was=b.text(was))
            case "file":
                name = translate("pages.remark", remark=part.target)
                return [self._inlines(part.content, pages), node("note", body=[" ", name])]
            case "code":
                return node("code", text=b.text(part.content))
            case "url" if is_neighbour(part.target):
                return b.text(part.content)
            case "url":
                return node("url", text=b.text(part.content), target=part.target)
            case "image":
                return node("image", file=self.image(part.target), alt=b.text(part.content))
            case _:
                assert_never(part.style)

    def _links_of(self, links: Iterable[b.Inlines]) -> Node:
        self._cited = set()
        return node("links", items=[self._inlines(link) for link in links])

    def _fact(self, row: b.FactRow, pages: bool = True) -> Node:
        homes = (Address(it.address).parent for it in row.label if isinstance(it, Phrase))
        an_entry = any(home.parent == "entries" for home in homes)
        return {
            "label": self._inlines(b.tell("pages.label", label=row.label), pages and an_entry),
            "lines": [self._inlines(_opened(line.content), pages) for line in row.lines],
            "anchors": [at for line in row.lines if (at := self._anchor(line.anchor))],
            "short": len(row.lines) == 1 and _length(row) <= _LONGEST_RUN_IN,
            "listed": any(len(b.text(it.content)) > _LONGEST_RUN_IN for it in row.lines[:-1]),
        }

    def _callout(self, callout: b.Callout) -> Node:
        """A ruling stands in full beside the first rule that it touches, and is cited after."""
        if callout.tone == "ruling" and callout.title in self._rulings:
            self._cited -= {part.address for part in callout.title if isinstance(part, Phrase)}
            return node("paragraph", body=self._inlines(callout.title), quiet=True)
        self._rulings.add(callout.title)
        title = self._inlines(callout.title, pages=False)
        short = _is_short(callout.blocks)
        with self._citing_if(callout.tone != "example"):
            body = self.blocks(callout.blocks)
        return node("callout", tone=callout.tone, title=title, body=body, short=short)

    def _grid(self, grid: b.Grid, floats: bool) -> Node:
        self._cited = {it for it in self._cited if Address(it).group != "entries"}
        linked = (
            n for n in range(len(grid.columns)) if any(_is_link(r.cells[n]) for r in grid.rows)
        )
        cited, columns = next(linked, None), []
        for place, column in enumerate(grid.columns):
            cells = [b.text(_as_worded(row.cells[place].content)) for row in grid.rows]
            words = " ".join((b.text(column.name), *cells)).split()
            columns.append(
                {
                    "name": self._inlines(column.name, pages=False),
                    "label": self._inlines(b.tell("pages.label", label=column.name), pages=False),
                    "numeric": column.numeric,
                    "word": max(words, key=len, default=""),
                    "line": max(cells, key=len, default=""),
                    "cites": place == cited,
                }
            )
        rows = [
            {
                "anchor": self._anchor(row.anchor),
                "long": sum(len(b.text(it.content)) for it in row.cells) > _LONGEST_UNBROKEN,
                "cells": [
                    self._inlines(_as_worded(cell.content), pages=place == cited)
                    for place, cell in enumerate(row.cells)
                ],
            }
            for row in grid.rows
        ]
        # A Markdown table has only its columns' names for a title.
        named = grid.title != joined("commas", (b.text(it.name) for it in grid.columns))
        return node("grid", title=grid.title * named, columns=columns, rows=rows, floats=floats)

    def _diagram(self, diagram: b.Diagram, floats: bool) -> Node:
        """The arrows are one drawing, which holds no words. Typst sets the boxes over it."""
        width, height, positions, routes = layout(diagram)
        strokes, labels = [], []
        for arrow, route in zip(diagram.arrows, routes, strict=True):
            colour = _path_colour(arrow.path)
            dashes = ' stroke-dasharray="5 4"' * (arrow.optional and not arrow.path)
            strokes.append(
                f'<path d="{route.curve}" fill="none" stroke="{colour}"{dashes}/>'
                f'<path d="{route.head}" fill="{colour}"/>'
            )
            labels += [{"text": arrow.label, "x": route.x, "y": route.y}] if arrow.label else []
        sorts = sorted({arrow.optional for arrow in diagram.arrows if not arrow.path})
        return node(
            "diagram",
            title=diagram.title,
            width=width,
            height=height,
            floats=floats,
            arrows=f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
            f'<g stroke-width="1.4">{"".join(strokes)}</g></svg>',
            labels=labels,
            boxes=[
                {"name": self._link(box.label, box.address, False), "role": box.role} | at._asdict()
                for box, at in zip(diagram.boxes, positions, strict=True)
            ],
            keys=[
                {"dashed": it, "text": translate("site.key_optional" if it else "site.key_needed")}
                for it in sorts
            ],
            paths=[
                {
                    "colour": _path_colour(number),
                    "name": translate("site.path", number=number),
                    "steps": self._inlines(steps, pages=False),
                }
                for number, steps in diagram.paths
            ],
            note=translate("site.paths_note") if diagram.paths else "",
        )

    def index(self, glossary: b.Blocks) -> Iterator[Node]:
        for block in glossary:
            if isinstance(block, b.Heading):
                yield node("letter", text=b.text(block.content))
            for name, *rest in block.links if isinstance(block, b.Links) else ():
                assert isinstance(name, Phrase)
                link = self._link(name.text, name.address, True)
                yield node("term", name=link, note=self._inlines(tuple(rest), pages=False))


def _opened(content: b.Inlines) -> b.Inlines:
    """A rule that the site only shows on request, with no words before it, is plain text."""
    match content:
        case (b.Styled("detail", rule),):
            return rule
    return content


def _as_worded(content: b.Inlines) -> b.Inlines:
    """In a sentence or a cell, an author's wording of a rule does without the formula."""
    return tuple(it for it in _opened(content) if isinstance(it, Phrase) or it.style != "detail")


def _ends_a_word(after: b.Inlines) -> bool:
    return re.match(r"['’\w-]", b.text(after), re.ASCII) is None


def _length(row: b.FactRow) -> int:
    return len(b.text(row.label)) + sum(len(b.text(line.content)) for line in row.lines)


def _figures_beside(
    title: str, items: tuple[Item, ...]
) -> tuple[tuple[b.FactRow, ...], tuple[Item, ...]]:
    """An entry's figures, if they fit on the line of its name, and the rest of it."""
    for place, item in enumerate(items):
        if isinstance(item, b.Facts) and item.figures:
            if len(title) + sum(_length(row) + 4 for row in item.figures) > _LONGEST_TITLE_LINE:
                break
            return item.figures, (*items[:place], *b.stat_block([*item.facts]), *items[place + 1 :])
    return (), items


def _is_short(items: tuple[Item, ...]) -> bool:
    """Whether it is a few lines, which are not to be parted."""
    length = 0
    for item in items:
        if isinstance(item, b.Paragraph | b.Heading):
            lines = [item.content]
        elif isinstance(item, b.Facts):
            lines = [line.content for row in (*item.figures, *item.facts) for line in row.lines]
        else:
            return False
        if any(any(b.spans(line, "image", "footnote")) for line in lines):
            return False
        length += sum(len(b.text(line)) + 20 for line in lines)
    return length <= _LONGEST_UNBROKEN


def _runs_in(before: Item | None, block: b.Block) -> bool:
    """Whether a heading opens the first line of a stat block, and takes no line of its own."""
    rows = isinstance(block, b.Facts) and not block.figures
    return rows and isinstance(before, b.Heading) and before.level == 2


def _introduces(before: Item | None, block: b.Block) -> bool:
    if not (isinstance(before, b.Paragraph) and _is_short((before,))):
        return False
    answers = before.quiet and isinstance(block, b.Paragraph) and not block.quiet
    return answers or isinstance(block, b.Facts | b.Grid | b.BarChart)


def _is_link(cell: b.GridCell) -> bool:
    return any(isinstance(part, Phrase) and part.address for part in cell.content)


def _path_colour(number: int) -> str:
    return _PATH_COLOURS[number % len(_PATH_COLOURS)]


def _chart(chart: b.BarChart) -> Node:
    most = max(bar.chance for bar in chart.bars)
    ordered = chart.bars[0].at_least is not None
    heads = (translate("pages.result"), translate("pages.chance"), translate("pages.at_least"))
    bars = [
        {
            "label": label,
            "share": float(chance / most),
            "chances": [percent(it) for it in (chance, at_least) if it is not None],
        }
        for label, chance, at_least in chart.bars
    ]
    name = "histogram" if ordered and len(bars) > _MOST_BARS_IN_A_TABLE else "bars"
    return node(name, title=chart.title, heads=heads[: 2 + ordered], bars=bars)


def _without_empty_headings(items: Sequence[Item]) -> list[Item]:
    """A heading goes if all that stood under it is left out, unless a link may lead to it."""
    kept: list[Item] = []
    for item in reversed(items):
        after = kept[-1] if kept else None
        if isinstance(item, b.Heading) and not item.anchor:
            closed = isinstance(after, b.Heading) and after.level <= item.level
            if (
                after is None
                or closed
                or (isinstance(after, b.Callout) and after.tone in ("example", "ruling"))
            ):
                continue
        kept.append(item)
    return kept[::-1]
