"""Writes running text as HTML. It is the most frequent markup, so it is not a template."""

from __future__ import annotations

from html import escape

from markupsafe import Markup

from ...formula.phrases import Phrase
from ...messages import translate
from ...pages import blocks as b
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


def inline_html(content: b.Inlines, links: PageLinks) -> Markup:
    return Markup(_inlines(content, links))


def _inlines(content: b.Inlines, links: PageLinks) -> str:
    written = ""
    for part in content:
        if not isinstance(part, Phrase):
            written += _styled(part, links)
        elif part.address and part.address != links.address:
            written += f'<a href="{links.href(part.address)}">{escape(part.text, False)}</a>'
        else:
            written += escape(part.text, False)
    return written


def _styled(part: b.Styled, links: PageLinks) -> str:
    if part.style == "image":
        return f'<img src="{links.src(part.target)}" alt="{escape(b.text(part.content))}">'
    inner = _inlines(part.content, links)
    if part.style == "url":
        return f'<a href="{escape(part.target)}" rel="noreferrer">{inner}</a>'
    if part.style == "detail":
        summary = escape(translate("site.exact_rule"))
        return f'<details class="exact"><summary>{summary}</summary>{inner}</details>'
    opening, closing = _TAGS[part.style]
    return opening + inner + closing
