"""The blocks of a page as HTML. They are too many for templates, so each string is escaped here."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote

from ...formula.phrases import Phrase
from ...pages import blocks as b
from ...pages.addresses import home_of, url_of
from .assets import SiteAssets
from .figures import chart, graph
from .tables import grid

_TAGS = {
    "strong": ("<strong>", "</strong>"),
    "em": ("<em>", "</em>"),
    "s": ("<s>", "</s>"),
    "code": ("<code>", "</code>"),
    "note": ('<span class="muted">', "</span>"),
    "detail": ('<details class="exact"><summary>Exact rule</summary>', "</details>"),
    "badge": ('<span class="badge">', "</span>"),
    "break": ("<br>", ""),
}


class Pen:
    """Writes the blocks of one page."""

    def __init__(self, address: str, root: str, assets: SiteAssets) -> None:
        self.address, self.root, self.assets = address, root, assets
        self.deeper = 0
        self._anchored = {address}

    def href(self, address: str) -> str:
        return self.root + url_of(address)

    def id(self, anchor: str) -> str:
        """A rule that is quoted on another page keeps its one anchor at home."""
        if not anchor or anchor in self._anchored or home_of(anchor) != self.address:
            return ""
        self._anchored.add(anchor)
        return f' id="{escape(anchor)}"'

    def blocks(self, blocks: b.Blocks) -> str:
        return "".join([_WRITERS[type(block)](self, block) for block in blocks])

    def words(self, content: b.Inlines) -> str:
        written = ""
        for part in content:
            if not isinstance(part, Phrase):
                written += self._styled(part)
            elif part.address and part.address != self.address:
                written += f'<a href="{self.href(part.address)}">{escape(part.text, False)}</a>'
            else:
                written += escape(part.text, False)
        return written

    def _styled(self, part: b.Styled) -> str:
        if part.style == "image":
            source = self.root + self.assets.url(part.target)
            return f'<img src="{source}" alt="{escape(b.text(part.content))}">'
        inner = self.words(part.content)
        if part.style == "url":
            return f'<a href="{escape(part.target)}" rel="noreferrer">{inner}</a>'
        opening, closing = _TAGS[part.style]
        return opening + inner + closing


class BookPen(Pen):
    """Writes a page as one part of the whole book."""

    def __init__(self, address: str, included: frozenset[str], assets: SiteAssets) -> None:
        super().__init__(address, "", assets)
        self.deeper = 2 if address.startswith("entries.") else 1 if address else 0
        self._included = included

    def href(self, address: str) -> str:
        if address and home_of(address) in self._included:
            return "#" + (address if address.isascii() else quote(address))
        return url_of(address)

    def blocks(self, blocks: b.Blocks) -> str:
        return super().blocks(tuple(x for x in blocks if not isinstance(x, b.Aside | b.Roller)))


def _heading(pen: Pen, it: b.Heading) -> str:
    level = min(6, it.level + pen.deeper)
    return f"<h{level}{pen.id(it.anchor)}>{pen.words(it.content)}</h{level}>\n"


def _paragraph(pen: Pen, it: b.Paragraph) -> str:
    look = ' class="muted"' * it.quiet
    return f"<p{look}>{pen.words(it.content)}</p>\n"


def _bullets(pen: Pen, it: b.Bullets) -> str:
    items = "".join(f"<li>{pen.blocks(item)}</li>" for item in it.items)
    return f"<ul>{items}</ul>\n" if it.start is None else f'<ol start="{it.start}">{items}</ol>\n'


def _facts(pen: Pen, it: b.Facts) -> str:
    written = '<div class="stat-block">\n'
    for look, facts in (("figures", it.figures), ("facts", it.facts)):
        if facts:
            written += f'<dl class="{look}">\n'
            for label, lines in facts:
                written += f"<div><dt>{pen.words(label)}</dt>"
                for content, anchor in lines:
                    written += f"<dd{pen.id(anchor)}>{pen.words(content)}</dd>"
                written += "</div>\n"
            written += "</dl>\n"
    return written + "</div>\n"


def _callout(pen: Pen, it: b.Callout) -> str:
    if it.tone == "quote":
        return f"<blockquote>{pen.blocks(it.blocks)}</blockquote>\n"
    title = f'<p class="callout-title">{pen.words(it.title)}</p>'
    return f'<div class="callout {it.tone}" role="note">\n{title}\n{pen.blocks(it.blocks)}</div>\n'


def _cards(pen: Pen, it: b.Cards) -> str:
    def card(card: b.Card) -> str:
        note = f" <span>{escape(card.note)}</span>" if card.note else ""
        link = f'<a class="card" href="{pen.href(card.address)}">'
        name = f"<strong>{escape(card.name)}</strong>{pen.words(card.badge)}"
        return f"<li{pen.id(card.anchor)}>{link}{name}{note}</a></li>\n"

    return f'<ul class="cards">\n{"".join(map(card, it.cards))}</ul>\n'


def _links(pen: Pen, it: b.Links) -> str:
    items = "".join([f"<li>{pen.words(link)}</li>\n" for link in it.links])
    return f'<ul class="links">\n{items}</ul>\n'


_WRITERS: dict[type, Callable[[Pen, Any], str]] = {
    b.Heading: _heading,
    b.Paragraph: _paragraph,
    b.Code: lambda _, it: f"<pre><code>{escape(it.text)}</code></pre>\n",
    b.Divider: lambda *_: "<hr>\n",
    b.Bullets: _bullets,
    b.Facts: _facts,
    b.Grid: grid,
    b.Callout: _callout,
    b.Cards: _cards,
    b.Links: _links,
    b.Aside: lambda pen, it: f'<div class="aside">\n{pen.blocks(it.blocks)}</div>\n',
    b.Roller: lambda _, it: f'<div class="roller" data-{it.group}="{escape(it.id)}"></div>\n',
    b.Graph: graph,
    b.Chart: lambda _, it: chart(it),
}
