"""Turns an author's Markdown into blocks, so that no back end handles it as markup."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, cast

from ..formula.phrases import Phrase
from ..formula.tree import Formula
from ..messages import joined, translate
from ..model.markdown import syntax_tree
from ..model.rulebook import Embed, Link, Rulebook, Text
from ..model.targets import OPEN, SLOT, WEB, Spot, Targets, with_slots
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from ..source.folder import IMAGES
from . import blocks as b
from .secrets import with_passages_marked

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_NO_MARKUP = re.compile(f"[A-Za-z{OPEN}][^\\n*_`\\[<&\\\\~]*\\n?")
_SIDE_NOTE = re.compile(r"\[!(note|tip|important|warning|caution)\] *", re.IGNORECASE)


@dataclass
class Prose:
    """Reads one text."""

    book: Rulebook
    source: Text
    address: Address
    fill: Callable[[Link | Formula], b.Inlines]
    embed: Callable[[Embed, int], b.Blocks]
    """It is given the level that a heading would have in that place."""
    targets: Targets
    anchors_of: Callable[[Address], dict[int, str]] | None
    """The `anchors` of a chapter. None leaves the links to headings unresolved."""
    level: int = 2
    """Of its highest headings."""
    _headings: dict[str, int] = field(default_factory=dict, init=False)
    _anchors: dict[int, str] = field(default_factory=dict, init=False)
    _open_levels: list[int] = field(default_factory=list, init=False)
    _footnotes: dict[str, b.Inlines] = field(default_factory=dict, init=False)

    def blocks(self) -> b.Blocks:
        markdown = with_slots(self.source)
        if self.book.gm:
            markdown = with_passages_marked(markdown)
        if _NO_MARKUP.fullmatch(markdown):
            return (b.Paragraph(self._filled(markdown.strip())),)
        tree = syntax_tree(markdown)
        if "[^" in markdown:
            self._footnotes = dict(self._read_footnotes(tree))
        return self._blocks(tree.children)

    def line(self) -> b.Inlines:
        """For a value of one line, in which `1.`, `-` and `>` start no list or quote."""
        markdown = with_slots(self.source).strip()
        return self._inlines(syntax_tree(markdown, inline=True).children)

    @cached_property
    def anchors(self) -> dict[int, str]:
        """Of its headings, by their lines."""
        bare = replace(self, embed=lambda *_: (), anchors_of=None)
        bare.blocks()
        return bare._anchors

    def _read_footnotes(self, tree: SyntaxTreeNode) -> Iterator[tuple[str, b.Inlines]]:
        apart = replace(self, embed=lambda it, _: (b.Paragraph(self.fill(Link(it.address, ""))),))
        for node in tree.walk():
            if node.type == "footnote_reference":
                lines = b.prose_lines(apart._blocks(node.children))
                yield node.meta["label"], b.joined(lines, b.BREAK)

    def _part(self, number: str) -> str | Link | Embed | Formula:
        # A character reference can spell the marks, with any number between them.
        parts = self.source.parts
        return parts[int(number)] if int(number[:9]) < len(parts) else ""

    def _filled(self, text: str) -> b.Inlines:
        pieces: list[str | b.Inlines] = []
        for place, piece in enumerate(SLOT.split(text)):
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
                slot = SLOT.fullmatch(node.children[0].content)
                if slot and isinstance(part := self._part(slot[1]), Embed):
                    return self.embed(part, min(6, self.level + len(self._open_levels)))
                return (b.Paragraph(self._inlines(node.children)),)
            case "heading":
                return self._heading(node)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return (b.Bullets(tuple(self._blocks(i.children) for i in node.children), start),)
            case "blockquote":
                return (self._quote(node),)
            case "footnote_reference":
                return ()
            case "table":
                return (self._table(node),)
            case "hr":
                return (b.Divider(),)
        return (b.CodeBlock(b.text(self._filled(node.content)).rstrip("\n")),)

    def _quote(self, node: SyntaxTreeNode) -> b.Callout:
        """One that opens with `[!NOTE]` is a side note, and the rest of that line is its title."""
        opens = node.children and node.children[0].type == "paragraph"
        words = node.children[0].children[0].children if opens else []
        mark = _SIDE_NOTE.match(words[0].content) if words and words[0].type == "text" else None
        if not mark:
            return b.Callout("quote", (), self._blocks(node.children))
        end = next((n for n, it in enumerate(words) if it.type.endswith("break")), len(words))
        title = b.inline(self._filled(words[0].content[mark.end() :]), self._inlines(words[1:end]))
        first = self._inlines(words[end + 1 :])
        return b.Callout(
            "note",
            title or b.tell("pages.side_note", sort=mark[1].lower()),
            (*([b.Paragraph(first)] if first else ()), *self._blocks(node.children[1:])),
        )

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
        self._anchors[(node.map or [0])[0]] = anchor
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
            case "footnote_ref":
                label = node.meta["label"]
                note = self._footnotes.get(label)
                return b.inline(f"[^{label}]") if note is None else b.styled("footnote", note)
            case "link":
                return self._link(str(node.attrs["href"]), content)
            case "image":
                source = str(node.attrs["src"])
                asset = self.targets.asset(self.source, source)
                if asset.lower().endswith(IMAGES):
                    return (b.Styled("image", b.inline(b.text(content)), asset),)
                # A picture on another host becomes a link: a page asks nothing of other hosts.
                return self._link(source, content or b.inline(translate("pages.picture")))
        return self._filled(node.content)

    def _link(self, href: str, content: b.Inlines) -> b.Inlines:
        pictures = tuple(b.spans(content, "image"))
        words = b.text(tuple(part for part in content if part not in pictures))
        label = b.inline(pictures, words)
        if WEB.match(href):
            return (b.Styled("url", label or b.inline(href), href),)
        if asset := self.targets.asset(self.source, href):
            return (b.Styled("file", label or b.inline(asset), asset),)
        if (spot := self.targets.spot(self.source, href)) and (address := self._address(spot)):
            return (*pictures, Phrase(words or b.text(pictures), address))
        return content

    def _address(self, spot: Spot) -> str:
        """A heading that only repeats the name of its page has no anchor."""
        page = spot.chapter or (self.address if spot.found else "")
        if spot.line is None or self.anchors_of is None:
            return page
        anchors = self.anchors_of(spot.chapter) if spot.chapter else self.anchors
        return anchors.get(spot.line, page)
