"""The whole reference as a typeset book."""

from __future__ import annotations

import json
from importlib import resources
from typing import Literal

from ...messages import pieces, translate
from ...pages import blocks as b
from ...pages.credits import base_notice
from ...pages.reference import Reference
from ..site.colours import shade
from ..typesetter import CannotSet, MissingGlyph, Typesetter, typesetter
from .articles import ArticleWriter
from .inlines import InlineWriter
from .nodes import node
from .outline import Article, Outline

BookPaper = Literal["a4", "letter", "a5"]

_PAGES: dict[BookPaper, dict[str, float]] = {
    "a4": {"width": 210, "height": 297, "margin": 16, "columns": 2},
    "letter": {"width": 215.9, "height": 279.4, "margin": 16, "columns": 2},
    "a5": {"width": 148, "height": 210, "margin": 14, "columns": 1},
}
"""In millimetres."""
_LONGEST_BLURB = 900
_DATA_IN_A_SQUARE_MILLIMETRE = 0.25


class BadPicture(CannotSet):
    pass


def book_pdf(reference: Reference, paper: BookPaper) -> bytes:
    book, text = reference.book, InlineWriter()
    writer = ArticleWriter(text)
    front, *chapters = Outline(reference).chapters()
    blurb = _blurb(front)
    if front.items and not blurb:
        chapters.insert(0, front)
    glossary = reference.page("glossary").blocks
    version = book.rules.version
    data: dict[str, object] = {
        "page": _PAGES[paper],
        "accent": shade(book.site.colour),
        "title": book.rules.name,
        "version": version and translate("site.version", version=version),
        "warning": translate("site.for_the_gm") if book.gm else "",
        "logo": book.site.logo and text.image(book.site.logo),
        "notice": base_notice(book),
        "contents": translate("site.contents"),
        "see_page": pieces("pdf.see_page", {"page": None}),
        "blurb": writer.blocks(blurb),
        "chapters": [writer.article(chapter) for chapter in chapters],
        "index": node("index", title=translate("pdf.index"), body=list(writer.index(glossary))),
    }
    text.resolve_links()
    data["digits"] = _digits(len(json.dumps(data)), paper)
    with typesetter(resources.files(__package__), book.assets) as setter:
        for asset, name in text.images.items():
            setter.add(name, book.assets[asset])
            _try_picture(setter, asset, name)
        return setter.pdf("book.typ", data)


def _digits(size: int, paper: BookPaper) -> int:
    """Of the last page's number, roughly. Asking Typst would cost another pass over the book."""
    area = _PAGES[paper]["width"] * _PAGES[paper]["height"]
    return max(2, len(str(round(size / _DATA_IN_A_SQUARE_MILLIMETRE / area))))


def _blurb(front: Article) -> b.Blocks:
    """A front page of a few paragraphs goes on the title page."""
    plain = tuple(it for it in front.items if isinstance(it, b.Paragraph | b.Callout))
    lines = b.joined(b.prose_lines(plain), " ")
    short = len(b.text(lines)) <= _LONGEST_BLURB and not any(b.spans(lines, "image"))
    return plain if short and plain == front.items else ()


def _try_picture(setter: Typesetter, asset: str, name: str) -> None:
    """On its own, since Typst's error would not say which picture is at fault."""
    try:
        setter.pdf("picture.typ", {"file": name})
    except MissingGlyph:
        raise
    except CannotSet as error:
        raise BadPicture(f"the picture `{asset}` cannot be read: {error}") from error
