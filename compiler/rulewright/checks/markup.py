"""Markup that would not do what its author meant: links that lead nowhere, and HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote

from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from ..diagnostics import Diagnostic, Place, did_you_mean
from ..model.markdown import strict_parser, walk_tokens
from ..model.rulebook import Rulebook, Text
from ..model.targets import SLOT, WEB, Targets, with_slots
from ..runtime.values.address import Address
from ..source.folder import MARKDOWN

_TAG = re.compile(r"</?([A-Za-z0-9]+)")
_NOT_QUOTED = r"(?<![`\\])"
_INLINE_TAGS = "a b br code del em font i img kbd mark s script small span strong style sub sup u"
_ALSO_WORDS = {"address", "base", "body", "form", "head", "link", "main", "option", "title"}
_TAGS = {*block_names, *_INLINE_TAGS.split()} - _ALSO_WORDS
"""Other words in angle brackets are an author's placeholders, such as `<name>`."""


class MarkupCheck:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._targets = book, Targets(book)

    def faults(self, address: Address, text: Text) -> Iterator[Diagnostic]:
        ends: dict[str, int] = {}

        def place(written: str, before: str) -> Place:
            """Of its next occurrence: the parser keeps no positions within a line."""
            spelt = "|".join(re.escape(it) for it in (written, unquote(written)))
            pattern = re.compile(f"{before}({spelt})")
            found = pattern.search(text.written, ends.get(written, 0))
            if not (found := found or pattern.search(text.written)):
                return text.place
            ends[written] = found.end()
            return text.written.place_of(*found.span(1))

        def warning(code: str, message: str, at: Place, help: str) -> Diagnostic:
            return Diagnostic(code, message, at, "warning", help=help, about=address)

        tokens = list(walk_tokens(strict_parser().parse(with_slots(text))))
        if tag := next(filter(_is_html, tokens), None):
            message = "readers will see this HTML as it is written"
            help = "write it in Markdown, or put a `\\` before the `<`"
            yield warning("shown_as_written", message, place(tag.content, _NOT_QUOTED), help)
        notes = {it.meta["label"] for it in tokens if it.type == "footnote_reference_open"}
        for token in tokens:
            if token.type == "footnote_ref" and token.meta["label"] not in notes:
                mark = f"[^{token.meta['label']}]"
                help = f"add a line `{mark}: ...`. A footnote can have none of its own"
                yield warning(
                    "dead_link", f"there is no footnote `{mark}`", place(mark, _NOT_QUOTED), help
                )
            elif token.type in ("link_open", "image"):
                href = str(token.attrs.get("href", token.attrs.get("src")))
                if fault := self._fault(text, href, token.type == "image"):
                    yield warning("dead_link", fault[0], place(href, r"\][(:]\s*<?"), fault[1])

    def _fault(self, text: Text, href: str, picture: bool) -> tuple[str, str] | None:
        """The message and its help."""
        if WEB.match(href) or self._targets.asset(text, href):
            return None
        written = SLOT.sub("...", unquote(href))
        file, _, fragment = written.partition("#")
        near = did_you_mean(file, self._book.assets)
        if picture:
            return f"there is no picture `{written}`", near or "put it in the book's folder"
        spot = self._targets.spot(text, href)
        if spot is None and file.lower().endswith(MARKDOWN):
            return f"no chapter has the file `{file}`", "list it under `chapters`"
        if spot is None:
            help = "write `[[id]]` for a rule, `https://...` for the web, or a handout's path"
            return f"the link to `{written}` leads nowhere", near or help
        if spot.found:
            return None
        where = f"`{file}`" if spot.chapter else "this text"
        return f"{where} has no heading `{fragment}`", "write its words, with `-` between them"


def _is_html(token: Token) -> bool:
    tag = _TAG.match(token.content) if token.type == "html_inline" else None
    return tag is not None and tag[1].lower() in _TAGS
