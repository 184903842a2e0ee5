"""Renders a page as an HTML file, by filling its template."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from io import BytesIO

from markupsafe import Markup

from ...formula.phrases import Words
from ...messages.locales import own_name
from ...pages import blocks as b
from ...pages.addresses import root_of, url_of
from ...pages.reference import Reference
from ...runtime.values.address import Address
from .assets import SiteAssets
from .links import PageLinks, WholeBookLinks
from .templating import template

_FEWEST_HEADINGS_TO_LIST = 4
_ALONE = ("book.html", "builder.html")
"""Templates that make one page, of their own name."""


class SiteRenderer:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.assets = SiteAssets(reference)
        self._menu, self._frame = cache(self._write_menu), cache(self._write_frame)
        self._trail = cache(self._write_trail)
        self._groups = reference.menu.short()
        self._listed = {link.address for _, links in self._groups for link in links}
        self._lacks_kinds = "kinds" not in self._listed | reference.menu.hidden and not (
            self._listed.issuperset(reference.context.things("kinds"))
        )

    def page(self, address: str) -> str:
        page = self._reference.page(address)
        headings = [
            x for x in page.blocks if isinstance(x, b.Heading) and x.anchor and x.level == 2
        ]
        current, root = next(self._in_menu(page), ""), root_of(address)
        first = next((x for x in page.blocks if isinstance(x, b.Paragraph) and not x.quiet), None)
        return self._render(
            "page.html",
            address,
            page=page,
            menu=self._menu(root, current),
            trail=self._trail(root, page.trail),
            outline=headings if len(headings) >= _FEWEST_HEADINGS_TO_LIST else (),
            description=b.text(first.content)[:200] if first else "",
            rolls=b.Roller in map(type, page.blocks),
        )

    def whole_book(self) -> bytes:
        """Encoded piece by piece, since as text it would be the largest thing in memory."""
        order = self._reference.reading_order
        included = frozenset(order)
        parts = (
            (
                self._reference.page(at),
                WholeBookLinks(at, included, self.assets, self._reference.elsewhere),
            )
            for at in order
        )
        groups = [
            (g, [x for x in items if x.address in included])
            for g, items in self._reference.menu.groups
        ]
        values = self._values("book.html", "", menu=self._menu("", "book"))
        pieces, file = template("book.html").generate(values, parts=parts, groups=groups), BytesIO()
        file.writelines(piece.encode(errors="replace") for piece in pieces)
        return file.getvalue()

    def builder(self) -> str:
        return self._render("builder.html", "", menu=self._menu("", "builder"))

    def redirect(self, old: str, new: str) -> str:
        title = self._reference.menu.link(Address(new)).text
        return self._render("moved.html", old, old=old, new=new, title=title)

    def _in_menu(self, page: b.Page) -> Iterator[str]:
        nearest_first = (page.address, *(step.address for step in reversed(page.trail)))
        return (address for address in nearest_first if address in self._listed)

    def _write_menu(self, root: str, current: str) -> Markup:
        menu = template("menu.html").render(
            groups=self._groups,
            links=self._links("", root),
            current=current,
            lacks_kinds=self._lacks_kinds,
        )
        return Markup(menu)

    def _write_trail(self, root: str, steps: Words) -> Markup:
        return Markup(template("trail.html").render(steps=steps, links=self._links("", root)))

    def _links(self, address: str, root: str) -> PageLinks:
        return PageLinks(address, root, self.assets, self._reference.elsewhere)

    def _render(self, name: str, address: str, **values: object) -> str:
        return template(name).render(self._values(name, address, **values))

    def _values(self, name: str, address: str, **own: object) -> dict[str, object]:
        links = self._links(address, root := root_of(address))
        languages = self._languages(root, name if name in _ALONE else url_of(address))
        return own | self._frame(root) | {"links": links, "languages": languages}

    def _write_frame(self, root: str) -> dict[str, object]:
        """What all the pages at one depth share."""
        book = self._reference.book
        values: dict[str, object] = {
            "root": root,
            "cover": self._reference.cover,
            "logo": self.assets.url(book.site.logo),
            "stylesheet": self.assets.url(book.site.stylesheet),
            "notice": self._reference.notice,
            "gm": book.gm,
        }
        return values | {"frame": template("frame.html").make_module(values)}

    def _languages(self, root: str, page: str) -> list[tuple[str, str, str]]:
        """For the switch: the tag and the name of each language, and this page in it."""
        book = self._reference.book
        first, *others = tags = book.source.languages
        top = root + "../" * bool(book.folder)
        return [
            (tag, own_name(tag), top + f"{tag}/" * (tag != first) + page) for tag in tags if others
        ]
