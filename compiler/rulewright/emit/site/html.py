"""Pages as HTML."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from ...analysis.odds import percent
from ...formula.phrases import Phrase
from ...pages import blocks as b
from ...pages.addresses import home_of, root_of, url_of
from ...pages.reference import Reference
from . import colours, drawing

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
_FEWEST_HEADINGS_TO_LIST = 4
_url = lru_cache(maxsize=4096)(url_of)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters |= {
        "percent": percent,
        "text": b.text,
        "layout": drawing.layout,
        "label_lines": drawing.label_lines,
        "accent": colours.accent,
    }
    return environment


def template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def _macros() -> Any:
    return template("blocks.html").module


class Pen:
    """Writes the blocks of one page."""

    def __init__(self, address: str, root: str) -> None:
        self.address, self.root = address, root
        self.deeper = 0
        self._anchored = {address}

    def href(self, address: str) -> str:
        return self.root + _url(address)

    def id(self, anchor: str) -> Markup:
        """A rule that is quoted on another page keeps its one anchor at home."""
        if not anchor or anchor in self._anchored or home_of(anchor) != self.address:
            return Markup()
        self._anchored.add(anchor)
        return Markup(f' id="{escape(anchor)}"')

    def blocks(self, blocks: b.Blocks) -> Markup:
        return Markup("".join(getattr(_macros(), type(x).__name__)(x, self) for x in blocks))

    def words(self, content: b.Inlines) -> Markup:
        return Markup("".join(map(self._inline, content)))

    def _inline(self, part: Phrase | b.Styled) -> str:
        if isinstance(part, Phrase):
            text = escape(part.text, quote=False)
            if part.address in ("", self.address):
                return text
            return f'<a href="{self.href(part.address)}">{text}</a>'
        if part.style == "image":
            source = f"{self.root}assets/{quote(part.target)}"
            return f'<img src="{source}" alt="{escape(b.text(part.content))}">'
        inner = str(self.words(part.content))
        if part.style == "url":
            return f'<a href="{escape(part.target)}" rel="noreferrer">{inner}</a>'
        opening, closing = _TAGS[part.style]
        return opening + inner + closing


class _BookPen(Pen):
    """Writes a page as one part of the whole book."""

    def __init__(self, address: str, included: frozenset[str]) -> None:
        super().__init__(address, "")
        self.deeper = 2 if address.startswith("entries.") else 1 if address else 0
        self._included = included

    def href(self, address: str) -> str:
        inside = address and home_of(address) in self._included
        return f"#{quote(address)}" if inside else super().href(address)

    def blocks(self, blocks: b.Blocks) -> Markup:
        return super().blocks(tuple(x for x in blocks if not isinstance(x, b.Aside | b.Roller)))


class Site:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self._menu = cache(self._write_menu)

    def page(self, address: str) -> str:
        page = self._reference.page(address)
        headings = [
            x for x in page.blocks if isinstance(x, b.Heading) and x.anchor and x.level == 2
        ]
        current = next(self._in_menu(page), "")
        first = next((x for x in page.blocks if isinstance(x, b.Paragraph) and not x.quiet), None)
        return self._render(
            "page.html",
            address,
            page=page,
            menu=self._menu(root_of(address), current),
            outline=headings if len(headings) >= _FEWEST_HEADINGS_TO_LIST else (),
            description=b.text(first.content)[:200] if first else "",
            rolls=any(isinstance(block, b.Roller) for block in page.blocks),
        )

    def whole_book(self) -> str:
        order = self._reference.reading_order
        included = frozenset(order)
        parts = ((self._reference.page(a), _BookPen(a, included)) for a in order)
        groups = [
            (g, [x for x in links if x.address in included]) for g, links in self._reference.menu
        ]
        return self._render(
            "book.html", "", parts=parts, groups=groups, menu=self._menu("", "book")
        )

    def builder(self) -> str:
        return self._render("builder.html", "", menu=self._menu("", "builder"))

    def redirect(self, old: str, new: str) -> str:
        title = self._reference.page(new).title
        return self._render("moved.html", old, old=old, new=new, title=title)

    def _in_menu(self, page: b.Page) -> Iterator[str]:
        nearest_first = (page.address, *(step.address for step in reversed(page.trail)))
        listed = {link.address for _, links in self._reference.menu for link in links}
        return (address for address in nearest_first if address in listed)

    def _write_menu(self, root: str, current: str) -> Markup:
        menu = template("menu.html").render(
            groups=self._reference.menu, pen=Pen("", root), current=current
        )
        return Markup(menu)

    def _render(self, name: str, address: str, **values: object) -> str:
        book = self._reference.book
        pen = Pen(address, root_of(address))
        return template(name).render(
            values, pen=pen, root=pen.root, cover=self._reference.cover, look=book.site
        )
