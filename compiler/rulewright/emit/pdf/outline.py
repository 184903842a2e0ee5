"""Puts the reference's pages in the order of a book, each once.

The author's chapters come first, with the entries and tables that they embed. What is left makes
the appendices, in the order of the site's menu.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from ...formula.phrases import Phrase
from ...messages import translate
from ...pages import blocks as b
from ...pages.reference import Reference
from ...runtime.values.address import Address
from .condense import condensed, listed_entries, overview

_APART = ("", "changes", "kinds", "credits", "glossary")


class Article(NamedTuple):
    """A page of the reference, in the book."""

    role: Literal["chapter", "section", "entry", "line", "table", "shared"]
    """An entry is any short thing whose own headings are too small for the bookmarks, and a line
    is one that has only a paragraph. What is `shared` holds for the entries that follow it."""
    address: str
    title: str
    """Empty where the heading above says it already."""
    items: tuple[b.Block | Article, ...]
    label: str = ""


Item = b.Block | Article


class Outline:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self._waiting = dict.fromkeys(it for it in reference.addresses if it not in _APART)
        self._tables = {
            block: address
            for address in self._waiting
            if address.parent == "tables"
            for block in self._blocks(address)
            if isinstance(block, b.Grid)
        }

    def chapters(self) -> Iterator[Article]:
        """From the front page to the credits. The first has the front page's empty address."""
        reference = self._reference
        yield self._chapter(Address())._replace(title=translate("pdf.introduction"))
        if "changes" in reference.addresses:
            yield self._chapter(Address("changes"))
        yield from map(self._chapter, reference.context.chapters)
        groups = [(title, [it.address for it in links]) for title, links in reference.menu.groups]
        # A page that the menu hides is still linked to.
        groups.append((translate("pdf.further_rules"), list(self._waiting)))
        count, sort = 0, "pdf.appendix" if reference.context.chapters else "pages.chapter"
        for title, addresses in groups:
            if items := tuple(self._articles(addresses)):
                count += 1
                label = translate(sort, number=count)
                yield Article("chapter", "", title, items, label)
        yield self._chapter(Address("credits"))

    def _blocks(self, address: str) -> b.Blocks:
        blocks = self._reference.page(address).blocks
        return tuple(block for block in blocks if not isinstance(block, b.Aside | b.Roller))

    def _take(self, address: str) -> bool:
        """Whether the page still needs its place. From now on it has one."""
        waiting = address in self._waiting
        self._waiting.pop(Address(address), None)
        return waiting

    def _chapter(self, address: Address) -> Article:
        self._take(address)
        page = self._reference.page(address)
        items: list[Item] = []
        # Entries wait for the end of their section, so that they do not cut its text in two.
        for title, blocks in _sections(page.title, self._blocks(address)):
            entries: list[Article] = []
            for block in blocks:
                if isinstance(block, b.Grid) and (listed := listed_entries(block)):
                    follows = all(entry in self._waiting for entry in listed)
                    items += overview(block, or_names=not follows)
                    entries += self._entries(listed)
                elif isinstance(block, b.Grid) and self._take(self._tables.get(block, "")):
                    items.append(self._article(self._tables[block]))
                else:
                    items.append(self._placed(block))
            if entries and entries[0].title.casefold() == title.casefold():
                entries[0] = entries[0]._replace(title="")
            items += entries
        return Article("chapter", address, page.title, tuple(items), page.label)

    def _placed(self, block: b.Block) -> Item:
        """An embedded entry has its home here, unless it has one already."""
        if isinstance(block, b.Embedded) and self._take(block.address):
            return self._article(block.address)._replace(label=block.label)
        return block

    def _entries(self, listed: list[Address]) -> Iterator[Article]:
        """A kind whose entries are all listed comes whole, with its rules."""
        named = set(listed)
        for kind in dict.fromkeys(address.parent.id for address in listed):
            home = Address("kinds", kind)
            if named.issuperset(self._entries_of(kind)) and self._take(home):
                yield self._kind(home, with_overview=False)
        yield from self._articles(listed)

    def _entries_of(self, kind: str) -> list[Address]:
        entries = self._reference.context.kinds[kind].entries
        return [Address("entries", kind, entry.id) for entry in entries]

    def _articles(self, addresses: Iterable[str]) -> Iterator[Article]:
        return (self._article(Address(address)) for address in addresses if self._take(address))

    def _article(self, address: Address) -> Article:
        if address.parent == "kinds":
            return self._kind(address)
        title, blocks = self._reference.page(address).title, self._blocks(address)
        if address.group == "entries":
            _, [blocks] = condensed((), [blocks])
        if address.group == "sheets":
            blocks = self._without_ledger(blocks)
        if address.parent == "tables":
            return Article("table", address, title, blocks)
        if address.parent and address.parent != "stages":
            return Article("entry", address, title, tuple(map(self._placed, blocks)))
        items: list[Item] = []
        lists = not address.parent
        for block in blocks:
            items += self._cards(block) if isinstance(block, b.Cards) and lists else (block,)
        items += self._articles([it for it in self._waiting if it.parent == address])
        return Article("section", address, title, tuple(items))

    def _without_ledger(self, blocks: b.Blocks) -> b.Blocks:
        stages = self._reference.book.rules.stages
        ledgers = [b.heading(translate("pages.bought_in", stage=stage.name)) for stage in stages]
        return tuple(takewhile(lambda block: block not in ledgers, blocks))

    def _cards(self, block: b.Cards) -> Iterator[Item]:
        """The pages themselves, after the way to those that stand elsewhere."""
        elsewhere = (card for card in block.cards if card.address not in self._waiting)
        if links := tuple((Phrase(card.name, card.address),) for card in elsewhere):
            yield b.Links(links)
        yield from self._articles(card.address for card in block.cards)

    def _kind(self, address: Address, with_overview: bool = True) -> Article:
        page = self._reference.page
        every = self._entries_of(address.id)
        here = [entry for entry in every if self._take(entry)]
        own: list[b.Block] = []
        for block in self._blocks(address):
            if isinstance(block, b.Grid) and every and listed_entries(block) == every:
                own += overview(block, or_names=here != every) if with_overview else ()
            elif isinstance(block, b.Links):
                own += self._diagrams(address.id)
            else:
                own.append(block)
        shared, entries = condensed(tuple(own), [self._blocks(entry) for entry in here])
        box = [Article("shared", "", translate("pdf.shared"), shared)] if shared else []
        mostly_lines = 4 * sum(map(_is_a_line, entries)) >= 3 * len(entries)
        articles = (
            Article(
                "line" if mostly_lines and _is_a_line(blocks) else "entry",
                at,
                page(at).title,
                tuple(map(self._placed, blocks)),
            )
            for at, blocks in zip(here, entries, strict=True)
        )
        return Article("section", address, page(address).title, (*own, *box, *articles))

    def _diagrams(self, kind: str) -> Iterator[b.Block]:
        """Those for which the site has pages of their own."""
        for address in self._reference.diagram_addresses():
            if Address(address).parent.id == kind:
                for block in self._blocks(address):
                    yield replace(block, level=3) if isinstance(block, b.Heading) else block


def _is_a_line(blocks: b.Blocks) -> bool:
    said = [block for block in blocks if not isinstance(block, b.Heading)]
    return len(said) <= 1 and all(isinstance(block, b.Paragraph) for block in said)


def _sections(title: str, blocks: b.Blocks) -> Iterator[tuple[str, b.Blocks]]:
    """Each run of blocks, with the last heading so far."""
    for are_headings, group in groupby(blocks, lambda block: isinstance(block, b.Heading)):
        run = tuple(group)
        if are_headings and isinstance(run[-1], b.Heading):
            title = b.text(run[-1].content)
        yield title, run
