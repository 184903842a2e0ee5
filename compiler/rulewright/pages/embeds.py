"""What `![[...]]` sets into a text: a table, a list, or entries in full."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..formula.tree import Formula
from ..model.rulebook import Embed
from ..runtime.values.address import Address
from ..runtime.values.functions import RuleError
from ..runtime.values.rules import Entry
from . import blocks as b
from .context import PageContext
from .formulas import table_grid
from .kinds import KindPages


class Embeds:
    def __init__(
        self, context: PageContext, kind_pages: KindPages, page: Callable[[str], b.Page]
    ) -> None:
        self._context, self._kind_pages, self._page = context, kind_pages, page

    def blocks(self, host: Address, embed: Embed, level: int) -> b.Blocks:
        context, id = self._context, embed.address.id
        if embed.address.group == "tables":
            return (table_grid(context, next(t for t in context.rules.tables if t.id == id)),)
        if embed.address.group == "entries":
            return (self._entry(host, embed.address, level),)
        kind = context.kinds[id]
        entries = [it for it in self._kind_pages.entries(kind) if self._passes(it, embed.where)]
        if not embed.in_full:
            return self._kind_pages.grid(kind, entries)
        return tuple(self._entry(host, Address("entries", e.kind, e.id), level) for e in entries)

    def _passes(self, entry: Entry[Formula], where: Formula | None) -> bool:
        words = self._context.words
        try:
            return not where or words.program.run(where, words.things.thing(entry.kind, entry.id))
        except RuleError:  # `check` reports it
            return False

    def _entry(self, host: Address, address: Address, level: int) -> b.Block:
        """Within an entry, one that embeds entries itself is only a link: so nesting ends."""
        context, text = self._context, self._context.book.about[address].text
        nests = text and any(isinstance(part, Embed) and part.in_full for part in text.parts)
        if nests and host.group == "entries":
            return b.Paragraph(context.words.link(address))
        page, title = self._page(address), context.words.link(address)
        blocks = tuple(_lowered(page.blocks, level - 1))
        return b.Embedded(
            address, b.inline(title, context.badge(address)), page.label, level, blocks
        )


def before_last_entries(text: b.Blocks) -> tuple[b.Blocks, b.Blocks]:
    """Cut before the entries that end it, and their heading: a playbook's own rules go between."""
    end = len(text)
    while end and isinstance(text[end - 1], b.Embedded | b.Heading):
        end -= 1
    ends_in_entries = bool(text) and isinstance(text[-1], b.Embedded)
    return (text[:end], text[end:]) if ends_in_entries else (text, ())


def _lowered(blocks: b.Blocks, by: int) -> Iterator[b.Block]:
    for block in blocks:
        match block:
            case b.Heading(level, content):
                yield b.Heading(min(6, level + by), content)
            case b.Embedded(level=level, blocks=inner):
                yield replace(block, level=min(6, level + by), blocks=tuple(_lowered(inner, by)))
            case b.Aside():
                pass
            case _:
                yield block
