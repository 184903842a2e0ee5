"""Turns an author's Markdown into blocks, so that no back end handles it as markup."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import cast
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from ..formula.phrases import Phrase
from ..formula.tree import Formula
from ..messages import joined, translate
from ..model.markdown import parser
from ..model.rulebook import Embed, Link, Rulebook, Text
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from . import blocks as b

# A link or live value passes through the Markdown parser as its number between these marks.
_OPEN, _CLOSE = "\ue000", "\ue001"
_SLOT = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")
_NO_MARKS = str.maketrans("", "", _OPEN + _CLOSE)
_NO_MARKUP = re.compile(f"[A-Za-z{_OPEN}][^\\n*_`\\[<&\\\\~]*\\n?")
_WEB = re.compile("(https?://|mailto:)", re.IGNORECASE)


@dataclass
class Prose:
    """Reads one text."""

    book: Rulebook
    source: Text
    address: Address
    fill: Callable[[Link | Formula], b.Inlines]
    embed: Callable[[Address], b.Blocks]
    level: int = 2
    """Of its highest headings."""
    _headings: dict[str, int] = field(default_factory=dict)
    _open_levels: list[int] = field(default_factory=list)

    def blocks(self) -> b.Blocks:
        markdown = "".join(
            part.translate(_NO_MARKS) if isinstance(part, str) else self._slot(number, part)
            for number, part in enumerate(self.source.parts)
        )
        if _NO_MARKUP.fullmatch(markdown):
            return (b.Paragraph(self._filled(markdown.strip())),)
        return self._blocks(SyntaxTreeNode(parser().parse(markdown)).children)

    def _slot(self, number: int, part: Link | Embed | Formula) -> str:
        slot = f"{_OPEN}{number}{_CLOSE}"
        return f"\n\n{slot}\n\n" if isinstance(part, Embed) else slot

    def _part(self, number: str) -> str | Link | Embed | Formula:
        # A character reference can spell the marks, with any number between them.
        parts = self.source.parts
        return parts[int(number)] if int(number[:9]) < len(parts) else ""

    def _filled(self, text: str) -> b.Inlines:
        pieces: list[str | b.Inlines] = []
        for place, piece in enumerate(_SLOT.split(text)):
            part = self._part(piece) if place % 2 else piece
            if isinstance(part, Embed):
                part = Link(part.address, "")
            pieces.append(part if isinstance(part, str) else self.fill(part))
        return b.inline(*pieces)

    def _blocks(self, nodes: Sequence[SyntaxTreeNode]) -> b.Blocks:
        return tuple(block for node in nodes for block in self._block(node))

    def _block(self, node: SyntaxTreeNode) -> b.Blocks:
        match node.type:
            case "paragraph":
                slot = _SLOT.fullmatch(node.children[0].content)
                if slot and isinstance(part := self._part(slot[1]), Embed):
                    return self.embed(Address(part.address))
                return (b.Paragraph(self._inlines(node.children)),)
            case "heading":
                return self._heading(node)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return (b.Bullets(tuple(self._blocks(i.children) for i in node.children), start),)
            case "blockquote":
                return (b.Callout("quote", (), self._blocks(node.children)),)
            case "table":
                return (self._table(node),)
            case "hr":
                return (b.Divider(),)
        return (b.CodeBlock(b.text(self._filled(node.content)).rstrip("\n")),)

    def _heading(self, node: SyntaxTreeNode) -> b.Blocks:
        content = self._inlines(node.children)
        slug = fold(b.text(content)).replace(".", "")
        about = self.book.about.get(self.address)  # an example has no name
        if not slug or (node.tag == "h1" and about and slug == fold(about.name)):
            return ()
        # Whatever levels the author chose, the page's outline skips none.
        written = int(node.tag[1])
        self._open_levels = [*(level for level in self._open_levels if level < written), written]
        seen = self._headings[slug] = self._headings.get(slug, 0) + 1
        anchor = self._anchor(slug if seen == 1 else f"{slug}-{seen}")
        return (b.Heading(min(6, self.level + len(self._open_levels) - 1), content, anchor),)

    def _anchor(self, slug: str) -> str:
        # The front page's anchors open with a dot, which keeps them on that page.
        return self.address / "text" / slug if self.address else Address(".text", slug)

    def _table(self, node: SyntaxTreeNode) -> b.Grid:
        head, *rows = (row for part in node.children for row in part.children)
        columns = tuple(
            b.GridColumn(self._inlines(cell.children), "right" in str(cell.attrs.get("style", "")))
            for cell in head.children
        )
        cells = (tuple(b.GridCell(self._inlines(c.children)) for c in row.children) for row in rows)
        title = joined("commas", (b.text(column.name) for column in columns))
        return b.Grid(title, columns, tuple(map(b.GridRow, cells)))

    def _inlines(self, nodes: Sequence[SyntaxTreeNode]) -> b.Inlines:
        return tuple(part for node in nodes for part in self._inline(node))

    def _inline(self, node: SyntaxTreeNode) -> b.Inlines:
        content = self._inlines(node.children)
        match node.type:
            case "inline":
                return content
            case "strong" | "em" | "s":
                return b.styled(cast(b.Style, node.type), content)
            case "code_inline":
                return b.styled("code", b.text(self._filled(node.content)))
            case "softbreak":
                return b.inline(" ")
            case "hardbreak":
                return b.BREAK
            case "link":
                return self._link(str(node.attrs["href"]), content)
            case "image":
                source = str(node.attrs["src"])
                if asset := self._asset(source, self.book.assets):
                    return (b.Styled("image", b.inline(b.text(content)), asset),)
                # A picture on another host becomes a link: a page asks nothing of other hosts.
                return self._link(source, content or b.inline(translate("pages.picture")))
        return self._filled(node.content)

    def _link(self, target: str, content: b.Inlines) -> b.Inlines:
        label = b.text(content)
        if _WEB.match(target):
            return (b.Styled("url", b.inline(label or target), target),)
        file, _, fragment = unquote(target).partition("#")
        chapter = Address("chapters", PurePosixPath(file).stem)
        if file.endswith(".md") and chapter in self.book.about:
            return (Phrase(label, chapter),)
        if not file and fold(fragment) in self._all_headings:
            return (Phrase(label, self._anchor(fold(fragment))),)
        return content

    @cached_property
    def _all_headings(self) -> set[str]:
        written = "".join(part for part in self.source.parts if isinstance(part, str))
        return {fold(title) for title in re.findall("^##+ (.+)", written, re.MULTILINE)}

    def _asset(self, source: str, assets: Mapping[str, bytes]) -> str:
        """A path from the text's own file, or else from the book's folder."""
        folders = PurePosixPath(self.source.place.file.label).parent.parts
        tried = (
            posixpath.normpath(posixpath.join(*folders[start:], unquote(source)))
            for start in range(len(folders) + 1)
        )
        return next((path for path in tried if path in assets), "")
