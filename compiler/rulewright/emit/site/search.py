"""Writes the search index. It is a script, because a page on `file://` cannot fetch data."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import lru_cache, partial

from ...messages import spoken, translate
from ...messages.language import Language
from ...pages import blocks as b
from ...pages.addresses import home_of, url_of
from ...pages.credits import notice_comment
from ...pages.reference import Reference
from ...runtime.values.address import Address

_json = json.JSONEncoder(ensure_ascii=False).encode


def search_index(reference: Reference) -> bytes:
    book, titles = reference.book, reference.context.books
    lines = []
    for address in reference.reading_order:
        for title, context, at, text in _records(reference.page(address)):
            record: list[object] = [title, context, url_of(at), text]
            if titles and (thing := Address(at).thing) in book.about:
                record.append(list(titles).index(book.book_of(thing)))
            lines.append(_json(record).encode(errors="replace"))
    head = (
        notice_comment(book, "//") + "// Title, context, address, text, and in an overlay the book."
    )
    books = f"globalThis.rulewrightBooks = {json.dumps([*titles.values()])};\n" * bool(titles)
    opening = f"{head}\n{books}globalThis.rulewrightSearch = [\n".encode(errors="replace")
    return b"%b%b\n];\n" % (opening, b",\n".join(lines))


def _records(page: b.Page) -> Iterator[tuple[str, str, str, str]]:
    """One for the page, and one for each heading that can be linked to."""
    title, context, address = page.title, page.label, str(page.address)
    words: list[str] = []
    for block in page.blocks:
        if isinstance(block, b.Heading) and block.anchor and home_of(block.anchor) == page.address:
            yield title, context, address, " ".join(words)
            title, context, address, words = b.text(block.content), page.title, block.anchor, []
        elif not isinstance(block, b.Aside):
            words.extend(filter(None, _words(block)))
    yield title, context, address, " ".join(words)


def _words(top: b.Block) -> Iterator[str]:
    if isinstance(top, b.Embedded):  # an entry is found on its own page
        return
    for block in b.walk((top,)):
        match block:
            case b.Paragraph(content, quiet=False) | b.Heading(content=content):
                yield b.text(content)
                yield from (b.text(note.content) for note in b.spans(content, "footnote"))
            case b.Callout("note", title):
                yield b.text(title)
            case b.CodeBlock(text):
                yield text
            case b.Facts(facts, figures):
                yield from map(partial(_fact, spoken()), (*figures, *facts))
            case b.Grid(_, columns, rows) if not columns[0].id:
                # The rows of a kind's list are found on their own pages.
                yield from (b.text(cell.content) for row in rows for cell in row.cells)


@lru_cache(maxsize=1024)
def _fact(_: Language, fact: b.FactRow) -> str:
    values = [b.text(line.content) for line in fact.lines]
    return translate("site.indexed_fact", label=b.text(fact.label), values=values)
