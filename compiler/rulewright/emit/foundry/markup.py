"""Blocks as the HTML of a journal page, in plain tags that Foundry's editor keeps."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from typing import assert_never

from ...formula.phrases import Phrase
from ...messages import translate
from ...pages import blocks as b
from ...pages.addresses import is_neighbour
from ...probability import percent
from ...runtime.values.address import Address
from .omissions import without_diagrams
from .targets import Targets

_ENRICHED = re.compile(r"\[|(?<=:)//")


def inert(text: str) -> str:
    """Text that no enricher reads as `@UUID[…]`, `[[/r …]]`, a web address or the like.

    Enrichers search each text node after entities are decoded, so only an element can break one.
    """
    return _ENRICHED.sub(r"<span>\g<0></span>", escape(text, False))


def link(uuid: str, label: str) -> str:
    if "}" not in label and not _ENRICHED.search(label):
        return f"@UUID[{uuid}]{{{escape(label, False)}}}"
    # An enricher's label is one text, and ends at the first brace. This is what it would become.
    document, _, anchor = uuid.partition("#")
    data = f'data-link="" data-uuid="{document}"' + (f' data-hash="{anchor}"' if anchor else "")
    return f'<a class="content-link" draggable="true" {data}>{inert(label)}</a>'


def _tag(name: str, inner: str | Iterable[str], attributes: str = "") -> str:
    return f"<{name}{attributes}>{''.join(inner)}</{name}>"


def _table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    top = _tag("tr", (_tag("th", cell) for cell in head))
    body = (_tag("tr", (_tag("td", cell) for cell in row)) for row in rows)
    return _tag("table", _tag("thead", top) + _tag("tbody", body))


def html(blocks: b.Blocks, targets: Targets, page: str | None = None) -> str:
    """`page` is the address of the journal that they are, if they are one."""
    writer = _Writer(targets, page)
    return writer.blocks(blocks) + writer.footnotes()


class _Writer:
    def __init__(self, targets: Targets, page: str | None) -> None:
        self._targets, self._page = targets, page
        self._unclaimed = set() if page is None else set(targets.anchors(page))
        self._notes: dict[b.Inlines, int] = {}

    def footnotes(self) -> str:
        notes = [_tag("li", self._inlines(note)) for note in list(self._notes)]
        return "<hr>" + _tag("ol", notes) if notes else ""

    def _inlines(self, content: b.Inlines) -> str:
        written: list[str] = []
        text = ""
        for part in content:
            markup = self._link(part) if isinstance(part, Phrase) else self._styled(part)
            if isinstance(part, Phrase) and not markup:
                text += part.text  # neighbours make one text node, and so are escaped as one
            else:
                written += (inert(text), markup)
                text = ""
        return "".join(written) + inert(text)

    def _link(self, phrase: Phrase) -> str:
        leads_away = phrase.text and phrase.address and phrase.address != self._page
        uuid = self._targets.uuid(phrase.address) if leads_away else ""
        return uuid and link(uuid, phrase.text)

    def _styled(self, part: b.Styled) -> str:
        match part.style:
            case "strong" | "em" | "s" | "code":
                return _tag(part.style, self._inlines(part.content))
            case "note" | "badge":
                return _tag("em", self._inlines(part.content))
            case "break":
                return "<br>"
            case "detail":
                exactly = self._inlines(b.tell("pages.exactly", rule=part.content))
                return "<br>" + _tag("small", exactly)
            case "url" if is_neighbour(part.target):
                return self._inlines(part.content)
            case "url" | "file":
                url = part.target if part.style == "url" else self._targets.url(part.target)
                attributes = f' href="{escape(url)}" target="_blank" rel="noreferrer"'
                return _tag("a", self._inlines(part.content), attributes)
            case "image":
                alt = escape(b.text(part.content))
                return f'<img src="{self._targets.url(part.target)}" alt="{alt}">'
            case "footnote":
                return _tag("sup", str(self._notes.setdefault(part.content, len(self._notes) + 1)))
            case "changed":
                was = inert(translate("pages.was", old=part.target))
                return f"{_tag('strong', self._inlines(part.content))} {_tag('em', was)}"
            case _:
                assert_never(part.style)

    def blocks(self, blocks: b.Blocks) -> str:
        return "".join(map(self._block, without_diagrams(blocks)))

    def _block(self, block: b.Block) -> str:
        match block:
            case b.Paragraph(content):
                return _tag("p", self._inlines(content))
            case b.Heading(level, content, anchor):
                id = f' id="{anchor}"' if anchor in self._unclaimed else ""
                self._unclaimed.discard(anchor)
                return _tag(f"h{min(level, 6)}", self._inlines(content), id)
            case b.CodeBlock(text):
                return _tag("pre", _tag("code", inert(text)))
            case b.Divider():
                return "<hr>"
            case b.Bullets(items, start):
                listed = (_tag("li", self.blocks(item)) for item in items)
                return (
                    _tag("ul", listed) if start is None else _tag("ol", listed, f' start="{start}"')
                )
            case b.Facts(facts, figures):
                return "".join(map(self._fact, (*figures, *facts)))
            case b.Grid(_, columns, rows):
                cells = ((self._inlines(cell.content) for cell in row.cells) for row in rows)
                return _table((self._inlines(column.name) for column in columns), cells)
            case b.Callout(_, title, blocks):
                heading = (b.paragraph(b.styled("strong", title)),) if title else ()
                return _tag("blockquote", self.blocks((*heading, *blocks)))
            case b.Embedded(_, title, _, level, blocks):
                return self.blocks((b.Heading(level, title), *blocks))
            case b.Cards(cards):
                return _tag("ul", (_tag("li", self._inlines(_card(card))) for card in cards))
            case b.Links(links):
                return _tag("p", self._inlines(b.joined(links, " · ")))
            case b.Aside(blocks):
                return self.blocks(blocks)
            case b.BarChart():
                return _chart(block)
            case b.Roller(group, id):
                roller = self._targets.rollers.get(Address(f"{group}s", id))
                return _tag("p", roller) if roller else ""
            case b.Diagram():
                return ""
            case _:
                assert_never(block)

    def _fact(self, fact: b.FactRow) -> str:
        label = _tag("strong", self._inlines(b.tell("pages.label", label=fact.label)))
        lines = [self._inlines(line.content) for line in fact.lines]
        if len(lines) == 1:
            return _tag("p", f"{label} {lines[0]}")
        return _tag("p", label) + _tag("ul", (_tag("li", line) for line in lines))


def _card(card: b.Card) -> b.Inlines:
    name = b.inline((Phrase(card.name, card.address),), card.badge)
    return b.tell("pages.labelled", label=name, value=card.note) if card.note else name


def _chart(chart: b.BarChart) -> str:
    rows = [
        [inert(label), *(inert(percent(it)) for it in chances if it is not None)]
        for label, *chances in chart.bars
    ]
    head = (translate("pages.result"), translate("pages.chance"), translate("pages.at_least"))
    return _tag("p", inert(chart.title)) + _table(map(inert, head[: len(rows[0])]), rows)
