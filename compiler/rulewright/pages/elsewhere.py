"""What an overlay leaves to the sites of its bases, when it publishes only its own pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..formula.phrases import Phrase
from ..model.rulebook import Rulebook
from ..runtime.values.address import Address
from . import blocks as b
from .addresses import home_of, url_of


class Elsewhere:
    """A thing is on the site of the last book to add or change it, if that one is linked to.

    A page is this book's own if any thing on it is. Empty for a book that republishes.
    """

    def __init__(self, book: Rulebook) -> None:
        self._sites, linked = book.site.bases, book.source.linked
        self._up = "../" * bool(book.folder)
        self._things: dict[str, str] = {}
        self._pages: dict[str, str] = {}
        if not linked:
            return
        authors = {at: [book.book_of(at)] for at in map(Address, book.about) if at == at.thing}
        if "turn_order" in authors:
            label = book.source.tree["turn_order"].place.file.label
            authors[Address("turn_order")] = [label.partition("/")[0]]
        for change in book.changes:
            at = change.address
            whole = Address(at.group) if at.group == "turn_order" else at.thing
            authors.get(whole, []).append(change.book)
        on_page: dict[Address, list[str]] = defaultdict(list)
        for thing, books in authors.items():
            if linked.issuperset(books):
                self._things[thing] = books[-1]
            for page in _pages_with(thing, book):
                on_page[page] += books
        for page, books in on_page.items():
            if linked.issuperset(books):
                self._pages[page] = max(books, key=book.rules.bases.index)

    def base_of(self, address: str) -> str:
        """The id of the book whose site shows it. Empty for this book's."""
        if not self._things:
            return ""
        page = home_of(address)
        shares_its_page = not page.parent and self._things.get(Address(address).thing)
        return shares_its_page or self._pages.get(page, "")

    def url(self, address: str, root: str, suffix: str = ".html") -> str:
        """Empty for this book's. `root` and `suffix` are for a base in a folder beside it."""
        if not (base := self._things and self.base_of(address)):
            return ""
        site = f"{self._sites[base].removesuffix('/')}/"
        if site[0] == ".":
            return root + self._up + site + url_of(address, suffix)
        return site + url_of(address)

    def without_theirs(self, blocks: b.Blocks) -> b.Blocks:
        """For a page that lists things: without theirs, and without the headings of nothing."""
        kept: list[b.Block] = []
        skipping = 0
        for block in blocks:
            if isinstance(block, b.Heading) and (not skipping or block.level <= skipping):
                skipping = block.level if self.base_of(block.anchor) else 0
            if skipping:
                continue
            if shorter := self._shortened(block):
                kept.append(shorter)
            elif kept and isinstance(kept[-1], b.Heading):
                kept.pop()
        return tuple(kept)

    def _shortened(self, block: b.Block) -> b.Block | None:
        match block:
            case b.Cards(cards):
                own = tuple(card for card in cards if not self.base_of(card.address))
                return b.Cards(own) if own else None
            case b.Links(links):
                kept = tuple(link for link in links if not self._leads_away(link))
                return b.Links(kept) if kept else None
            case b.Aside(blocks):
                return replace(block, blocks=self.without_theirs(blocks))
        return block

    def _leads_away(self, words: b.Inlines) -> bool:
        return any(isinstance(it, Phrase) and self.base_of(it.address) for it in words)


def _pages_with(thing: Address, book: Rulebook) -> Iterator[Address]:
    """Its own page, and those that list it."""
    yield home_of(thing)
    if thing.group == "entries":
        kind = thing.parent.id
        yield Address("kinds")
        yield from (
            Address("kinds", it.id) for it in book.rules.kinds if kind in (it.id, *it.members)
        )
    elif thing.parent:
        yield thing.parent
