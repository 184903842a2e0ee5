"""Puts the reference's pages in the order of a book, each once.

The author's chapters come first, with the entries and tables that they embed. What is left makes
the appendices, in the order of the site's menu.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, takewhile
from typing import Literal, NamedTuple

from ...formula.phrases import Phrase
from ...messages import translate
from ...pages import blocks as b
from ...pages.diagrams import diagrams_address
from ...pages.reference import Reference
from ...runtime.values.address import Address
from .condense import condensed, listed_entries, overview

_APART = ("", "changes", "kinds", "credits", "glossary")
Role = Literal["chapter", "section", "entry", "line", "table", "shared"]


class Article(NamedTuple):
    """A page of the reference, in the book."""

    role: Role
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
        self._condensed: dict[Address, tuple[Role, b.Blocks]] = {}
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
        page, blocks = self._reference.page(address), self._blocks(address)
        named = {
            it for block in blocks if isinstance(block, b.Grid) for it in listed_entries(block)
        }
        sections = _sections(blocks)
        titles = [b.text(head.content) if head else page.title for head, _ in sections]
        made: list[list[Item]] = []
        for place, (head, own) in enumerate(sections):
            items: list[Item] = [head] if head else []
            made.append(items)
            listed: list[Address] = []
            for block in own:
                if isinstance(block, b.Grid) and (entries := listed_entries(block)):
                    follows = all(it in self._waiting and it not in listed for it in entries)
                    items += overview(block, or_names=not follows)
                    listed += entries
                elif isinstance(block, b.Grid) and self._take(self._tables.get(block, "")):
                    items.append(self._article(self._tables[block]))
                else:
                    items.append(self._placed(block))
            # Entries wait for the end of their section, so that they do not cut its text in two.
            for kind, group in groupby(listed, lambda entry: entry.parent.id):
                home, entries = Address("kinds", kind), list(group)
                if not (named.issuperset(self._entries_of(kind)) and self._take(home)):
                    items += self._articles(entries)
                    continue
                rules = self._kind(home, with_overview=False)
                # A section that has the kind's name takes its rules, even one above this.
                near = (at for at in (place, place - 1) if at >= 0)
                at = next((n for n in near if titles[n].casefold() == rules.title.casefold()), None)
                if at is None:
                    items.append(rules._replace(items=(*rules.items, *self._articles(entries))))
                else:
                    made[at].append(rules._replace(title=""))
                    items += self._articles(entries)
        return Article("chapter", address, page.title, tuple(chain(*made)), page.label)

    def _placed(self, block: b.Block) -> Item:
        """An embedded entry has its home here, unless it has one already."""
        if isinstance(block, b.Embedded) and self._take(block.address):
            self._condensed.pop(block.address, None)  # it stands far from what its kind shares
            return self._article(block.address)._replace(label=block.label)
        return block

    def _entries_of(self, kind: str) -> list[Address]:
        entries = self._reference.context.kinds[kind].entries
        return [Address("entries", kind, entry.id) for entry in entries]

    def _articles(self, addresses: Iterable[str]) -> Iterator[Article]:
        return (self._article(Address(address)) for address in addresses if self._take(address))

    def _article(self, address: Address) -> Article:
        if address.parent == "kinds":
            rules, entries = self._kind(address), self._entries_of(address.id)
            return rules._replace(items=(*rules.items, *self._articles(entries)))
        title, blocks = self._reference.page(address).title, self._blocks(address)
        if address in self._condensed:
            role, blocks = self._condensed[address]
            return Article(role, address, title, tuple(map(self._placed, blocks)))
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
        """Its rules, and what its entries share. Those still to come will not repeat it."""
        title, every = self._reference.page(address).title, self._entries_of(address.id)
        coming = [entry for entry in every if entry in self._waiting]
        own: list[b.Block] = []
        diagrams: list[b.Block] = []
        for block in self._blocks(address):
            if isinstance(block, b.Grid) and every and listed_entries(block) == every:
                own += overview(block, or_names=coming != every) if with_overview else ()
            elif isinstance(block, b.Links):
                diagrams += self._diagrams(address.id)
            elif isinstance(block, b.Diagram):
                diagrams.append(block)
            elif isinstance(block, b.Heading) and block.anchor == diagrams_address(address.id):
                continue  # each has a caption, as it may float away
            else:
                own.append(block)
        own += diagrams
        shared, entries = condensed(tuple(own), [self._blocks(entry) for entry in every])
        mostly_lines = 4 * sum(map(_is_a_line, entries)) >= 3 * len(entries)
        for entry, blocks in zip(every, entries, strict=True):
            role: Role = "line" if mostly_lines and _is_a_line(blocks) else "entry"
            self._condensed[entry] = role, blocks
        box = Article("shared", "", translate("pdf.shared", kinds=title), shared)
        return Article("section", address, title, (*own, box) if shared and coming else (*own,))

    def _diagrams(self, kind: str) -> Iterator[b.Block]:
        """Those for which the site has pages of their own."""
        for address in self._reference.diagram_addresses():
            if Address(address).parent.id == kind:
                yield from (it for it in self._blocks(address) if isinstance(it, b.Diagram))


def _is_a_line(blocks: b.Blocks) -> bool:
    said = [block for block in blocks if not isinstance(block, b.Heading)]
    return len(said) <= 1 and all(isinstance(block, b.Paragraph) for block in said)


def _sections(blocks: b.Blocks) -> list[tuple[b.Heading | None, list[b.Block]]]:
    """Each heading with the blocks up to the next, after those that have none."""
    sections: list[tuple[b.Heading | None, list[b.Block]]] = [(None, [])]
    for block in blocks:
        if isinstance(block, b.Heading):
            sections.append((block, []))
        else:
            sections[-1][1].append(block)
    return sections
