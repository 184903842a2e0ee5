"""Runs of text as nodes, with their anchors and links, and which links give a page number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, assert_never

from ...formula.phrases import Phrase
from ...messages import translate
from ...pages import blocks as b
from ...pages.addresses import is_neighbour
from ...runtime.values.address import Address
from .nodes import Node, node


class InlineWriter:
    def __init__(self) -> None:
        self.images: dict[str, str] = {}
        """From each asset that is shown to the name that Typst reads it by."""
        self._anchors: dict[str, str] = {}
        self._links: list[dict[str, Any]] = []
        self.cited: set[str] = set()
        """What has had its page number lately, and needs none again."""
        self._citing = True

    def resolve_links(self) -> None:
        """Each leads to its target, or else to the nearest thing that holds it."""
        for link in self._links:
            address = Address(link["to"])
            while address and address not in self._anchors:
                address = address.parent
            link["to"] = self._anchors.get(address)

    def image(self, asset: str) -> str:
        return self.images.setdefault(asset, f"image-{len(self.images)}")

    def anchor(self, address: str) -> str | None:
        if not address or address in self._anchors:
            return None
        return self._anchors.setdefault(address, f"at-{len(self._anchors)}")

    def link(self, text: str, address: str, page: bool) -> Node:
        self._links.append(link := node("link", text=text, to=address, page=page))
        return link

    @contextmanager
    def citing_if(self, wanted: bool) -> Iterator[None]:
        """An example names many things in passing, and page numbers would bury it."""
        before, self._citing = self._citing, self._citing and wanted
        yield
        self._citing = before

    def inlines(self, content: b.Inlines, pages: bool = True) -> Node:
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
        page = pages and phrase.address not in self.cited
        if page:
            self.cited.add(phrase.address)
        return self.link(phrase.text, phrase.address, page)

    def _styled(self, part: b.Styled, pages: bool) -> Node:
        match part.style:
            case "strong" | "em" | "s" | "note" | "badge" | "break" | "footnote":
                return node(part.style, body=self.inlines(part.content, pages))
            case "detail":
                exact = b.tell("pages.exactly", rule=part.content)
                return node("detail", body=self.inlines(exact, pages))
            case "changed":
                was = b.tell("pages.remark", remark=b.tell("pages.was", old=part.target))
                return node("changed", body=self.inlines(part.content, pages), was=b.text(was))
            case "file":
                name = translate("pages.remark", remark=part.target)
                return [self.inlines(part.content, pages), node("note", body=[" ", name])]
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


def opened(content: b.Inlines) -> b.Inlines:
    """A rule that the site only shows on request, with no words before it, is plain text."""
    match content:
        case (b.Styled("detail", rule),):
            return rule
    return content


def as_worded(content: b.Inlines) -> b.Inlines:
    """In a sentence or a cell, an author's wording of a rule does without the formula."""
    return tuple(it for it in opened(content) if isinstance(it, Phrase) or it.style != "detail")


def _ends_a_word(after: b.Inlines) -> bool:
    return re.match(r"['’\w-]", b.text(after), re.ASCII) is None
