"""Writes running text as HTML. It is the most frequent markup, so it is not a template."""

from __future__ import annotations

from functools import lru_cache, partial
from html import escape
from urllib.parse import quote

import markupsafe

from ...formula.phrases import Phrase
from ...messages import translate
from ...pages import blocks as b
from ...pages.addresses import is_neighbour
from .links import PageLinks

_TAGS = {
    "strong": ("<strong>", "</strong>"),
    "em": ("<em>", "</em>"),
    "s": ("<s>", "</s>"),
    "code": ("<code>", "</code>"),
    "note": ('<span class="muted">', "</span>"),
    "badge": ('<span class="badge">', "</span>"),
    "break": ("<br>", ""),
}
_text = lru_cache(maxsize=4096)(partial(escape, quote=False))


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """As a template does it, but plain: `Markup` would escape what is added to it."""
    return str(markupsafe.escape(text))


def id_attribute(anchor: str, links: PageLinks) -> str:
    return f' id="{escaped(anchor)}"' if anchor and links.claim(anchor) else ""


def inline_html(content: b.Inlines, links: PageLinks) -> str:
    written = ""
    for part in content:
        if not isinstance(part, Phrase):
            written += _styled(part, links)
        elif part.address and part.address != links.address:
            written += f'<a href="{links.href(part.address)}">{_text(part.text)}</a>'
        else:
            written += _text(part.text)
    return written


def _styled(part: b.Styled, links: PageLinks) -> str:
    if part.style == "image":
        return f'<img src="{links.src(part.target)}" alt="{escape(b.text(part.content))}">'
    if part.style == "footnote":
        first, anchor = part.content not in links.footnotes, links.footnote(part.content)
        id, number = f' id="{escape(anchor)}-mark"' * first, anchor.rpartition("-")[2]
        return f'<sup><a{id} href="#{quote(anchor)}" role="doc-noteref">{number}</a></sup>'
    inner = inline_html(part.content, links)
    if part.style == "file":
        return f'<a href="{links.src(part.target)}">{inner}</a>'
    if part.style == "changed":
        was = escape(translate("pages.was", old=part.target))
        return f'<mark class="differs">{inner}</mark> <span class="was">{was}</span>'
    if part.style == "url":
        url = links.root * is_neighbour(part.target) + part.target
        return f'<a href="{escape(url)}" rel="noreferrer">{inner}</a>'
    if part.style == "detail":
        summary = escape(translate("site.exact_rule"))
        return f'<details class="exact"><summary>{summary}</summary>{inner}</details>'
    opening, closing = _TAGS[part.style]
    return opening + inner + closing
