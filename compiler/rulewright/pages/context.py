"""What all pages share: the book's indexes, and blocks for any thing's text, examples and links."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial

from ..codegen import Program
from ..formula.operations import Op
from ..formula.phrases import Phrase, Words, capital, join, series, tell
from ..formula.tree import Formula
from ..graphs.graph import PrerequisiteGraph, build_graph
from ..messages import translate
from ..model.menu import GROUP_PAGES
from ..model.rulebook import Embed, Example, Link, Rulebook, Text
from ..model.targets import Targets
from ..model.usage import every_grant
from ..runtime.values.address import Address
from ..runtime.values.rules import Function, Section
from ..runtime.values.things import Thing
from ..source.book import OverlayChange
from . import blocks as b
from .addresses import things_by_group, url_of
from .base_book import BaseBook, base_of
from .changes import difference
from .credits import credit_line, credits_by_thing
from .crosslinks import contributors, referrers
from .elsewhere import Elsewhere
from .examples import home_of_example, worked_example
from .prose import Prose
from .secrets import secret_badge, secret_note
from .wording import Wording, and_more

GROUPS = GROUP_PAGES | {"chapters"}
"""Those that have a page."""
_MOST_LINKS = 80
_LONGEST_SUMMARY = 150


def group_links(*groups: str) -> tuple[Phrase, ...]:
    return tuple(Phrase(group_name(group), group) for group in groups)


def group_name(group: str) -> str:
    return translate("pages.group", group=group)


def member_name(group: str) -> str:
    """What one thing of a group is called."""
    return translate("pages.member", group=group)


def group_page(group: str, blocks: Iterable[b.Block], after: Phrase | None = None) -> b.Page:
    return b.Page(Address(group), group_name(group), tuple(blocks), after=after)


def change_badge(new: bool = False) -> b.Inlines:
    return b.inline(
        " ", b.styled("badge", translate("pages.badge_new" if new else "pages.badge_changed"))
    )


class PageContext:
    def __init__(
        self,
        book: Rulebook,
        program: Program,
        embed: Callable[[Address, Embed, int], b.Blocks],
        graph: PrerequisiteGraph | None,
    ) -> None:
        self.book, self.rules, self._graph = book, book.rules, graph
        self.words = Wording(book, program)
        self.kinds = {kind.id: kind for kind in book.rules.kinds}
        self.credits = credits_by_thing(book)
        self.elsewhere = Elsewhere(book)
        chapters = (Address("chapters", id) for id in book.chapters)
        self.chapters = [it for it in chapters if not self.elsewhere.base_of(it)]
        """Those that have pages here."""
        self._kind_values = book.rules.kind_values
        self._text = cache(self._read_text)
        self._things = things_by_group(book)
        self._embed = embed
        self._targets = Targets(book)
        self._anchors = cache(self._find_anchors)
        self._rulings = {ruling.id: ruling for ruling in book.rulings}
        self.changes: dict[str, list[OverlayChange]] = defaultdict(list)
        for change in book.changes:
            self.changes[Address(change.address).thing].append(change)
        self._examples: dict[str, list[Example]] = defaultdict(list)
        for example in book.examples:
            self._examples[home_of_example(example).thing].append(example)

    @cached_property
    def graph(self) -> PrerequisiteGraph:
        return self._graph or build_graph(self.book)

    @cached_property
    def base(self) -> BaseBook | None:
        return base_of(self.book)

    @cached_property
    def books(self) -> dict[str, str]:
        """The titles of an overlay's bases and its own, by id. Any other book has none."""
        bases = {base.id: base.name for base in self.book.attributions}
        return bases and bases | {self.book.id: self.rules.name}

    def book_link(self, id: str, address: str = "") -> b.Inlines:
        """A book's title. It leads to that page of a base's own site, if the author says where."""
        title = self.books[id]
        if site := self.book.site.bases.get(id):
            return (
                b.Styled("url", b.inline(title), f"{site.removesuffix('/')}/{url_of(address)}"),
            )
        return (Phrase(title, "" if id == self.book.id else Address("credits", "bases")),)

    @cached_property
    def _referrers(self) -> Mapping[str, Mapping[Address, None]]:
        return referrers(self.words)

    @cached_property
    def contributors(self) -> Mapping[str, Mapping[str, None]]:
        return contributors(self.rules)

    @cached_property
    def granted_into(self) -> frozenset[str]:
        """The sections that some grant reaches."""
        return frozenset(it.to for it in every_grant(self.rules) if it.action != "fund")

    def values_of(self, kind: str) -> dict[str, Function[Formula]]:
        """The derived values of a kind's entries, its families' included, by their full names."""
        return {name: self._kind_values[name] for name in self.words.things.values_of.get(kind, ())}

    def prose(
        self, text: Text | None, address: str, level: int = 2, embeds: bool = True
    ) -> b.Blocks:
        return self._reader(text, address, level, embeds).blocks() if text else ()

    def _reader(self, text: Text, address: str, level: int = 2, embeds: bool = False) -> Prose:
        home = Address(address)
        is_entry = home.group == "entries" and len(home.parts) == 3
        this = self.words.things.thing(*home.parts[1:]) if is_entry else None
        embed = partial(self._embed, home) if embeds else lambda *_: ()
        fill = partial(self._filled, this=this)
        return Prose(self.book, text, home, fill, embed, self._targets, self._anchors, level)

    def _filled(self, part: Link | Formula, this: Thing | None) -> b.Inlines:
        shown = self.words.filled(part, this)
        if isinstance(part, Link) or not self.base:
            return shown
        of_entry = any(node.op == Op.LOCAL and node.name == "this" for node in part.node.walk())
        return shown if of_entry else self.base.marked(part, shown)

    def _find_anchors(self, chapter: Address) -> dict[int, str]:
        text = self.book.about[chapter].text
        return self._reader(text, chapter).anchors if text else {}

    def field(self, entry: str, id: str) -> list[b.Blocks]:
        """Each value of a field of text. None, if it has no markup."""
        return [self._read_field(text, entry) for text in self.book.about[entry].fields.get(id, ())]

    def _read_field(self, text: Text, entry: str) -> b.Blocks:
        reader = self._reader(text, entry, 3)
        reader.embed = lambda it, _: (b.Paragraph(self.words.link(it.address)),)
        several_lines = "\n" in text.written.strip() or Embed in map(type, text.parts)
        return (several_lines and reader.blocks()) or (b.Paragraph(reader.line()),)

    def text(self, address: str, level: int = 2, embeds: bool = True) -> b.Blocks:
        about = self.book.about.get(address)
        if about is None or about.text is None:
            return ()
        # A text without embeds is read once, for its page and for its line in a list.
        return self._text(address, level, embeds and Embed in map(type, about.text.parts))

    def _read_text(self, address: str, level: int, embeds: bool) -> b.Blocks:
        return self.prose(self.book.about[address].text, address, level, embeds)

    def note(self, address: str) -> b.Inlines:
        """All of a short text, on one line."""
        if address not in self.book.about:
            return ()
        return b.joined(b.prose_lines(self.text(address, 2, False)), " ")

    def summary(self, address: str) -> str:
        """The opening of a text."""
        first = next((x for x in self.text(address, 2, False) if isinstance(x, b.Paragraph)), None)
        text = b.text(first.content) if first else ""
        if len(text) <= _LONGEST_SUMMARY:
            return text
        cut = text[:_LONGEST_SUMMARY]
        sentences, stop, _ = cut.rpartition(". ")
        return f"{sentences}." if stop else f"{cut.rpartition(' ')[0] or cut}…"

    def card(self, address: str) -> b.Card:
        return b.Card(
            self.words.name(address), address, self.summary(address), badge=self.badge(address)
        )

    def is_new(self, address: str) -> bool:
        """Whether an overlay adds the thing itself, and not only a part of it."""
        changes = self.changes.get(address, ())
        return any(change.action == "added" and change.address == address for change in changes)

    def badge(self, address: str) -> b.Inlines:
        """Marks a secret, and what an overlay adds or changes."""
        if self.is_secret(address):
            return secret_badge()
        if not self.changes.get(address):
            return ()
        return change_badge(self.is_new(address))

    def is_secret(self, address: str) -> bool:
        return self.book.gm and address in self.book.about and self.book.about[address].secret

    def changed(self, address: str) -> b.Blocks:
        if self.is_secret(address):
            return secret_note()
        if address not in self.changes:
            return ()
        title = (Phrase(translate("pages.differs_from_the_base_game"), "changes"),)
        return (b.Callout("change", title, (b.Paragraph(self.difference(address)),)),)

    def opening(self, address: str, level: int = 2) -> b.Blocks:
        return (*self.changed(address), *self.text(address, level))

    def things(self, group: str) -> list[Address]:
        """The addresses of one sort of thing, in the book's order."""
        return self._things.get(group, [])

    def around(self, address: str, order: Sequence[str]) -> tuple[Phrase | None, Phrase | None]:
        place = order.index(address)
        before, after = (
            self.words.link(order[at])[0] if 0 <= at < len(order) else None
            for at in (place - 1, place + 1)
        )
        return before, after

    def places(self, section: Section[Formula], itself: bool = True) -> Words:
        """Where to read on about a section: the lists that it draws on, and its own page."""
        lists = [(Phrase(self.words.plural(k), Address("kinds", k)),) for k in section.type.kinds]
        if not itself:
            return series(lists)
        own = (Phrase(translate("pages.section_rules"), Address("sections", section.id)),)
        return capital(join([*lists, own], " · "))

    def difference(self, address: str) -> Words:
        base = self.base.words if self.base else None
        return difference(self.words, base, Address(address), self.changes[address])

    def ruling(self, id: str) -> b.Blocks:
        ruling, address = self._rulings[id], Address("rulings", id)
        problem, reading = (
            self.prose(t, address, 3, False) for t in (ruling.problem, ruling.reading)
        )
        quiet = (
            b.Paragraph(x.content, quiet=True) if isinstance(x, b.Paragraph) else x for x in problem
        )
        return (*quiet, *reading)

    def closing(self, address: str) -> b.Blocks:
        """Its examples, its rulings and its own credit."""
        about = self.book.about[address]
        blocks: list[b.Block] = []
        if address and (examples := self.examples(address)):
            title = tell("pages.examples", count=len(self._examples[address]))
            blocks.append(b.Callout("example", title, examples))
        for id in about.rulings:
            name = tell("pages.ruling", name=self.words.link(Address("rulings", id)))
            blocks.append(
                b.Callout(
                    "ruling", b.inline(name, self.badge(Address("rulings", id))), self.ruling(id)
                )
            )
        blocks += (b.paragraph(credit_line(it), quiet=True) for it in self.credits.get(address, ()))
        return tuple(blocks)

    def origin(self, address: Address) -> b.Blocks:
        """In an overlay, the book that an entry is from."""
        if not self.books or address.group != "entries":
            return ()
        link = self.book_link(self.book.book_of(address), address)
        return (b.Aside((b.paragraph(b.tell("pages.from_book", book=link), quiet=True),)),)

    def examples(self, address: str) -> b.Blocks:
        items = tuple(
            (*self.prose(example.text, "examples", 3, False), *worked_example(self.words, example))
            for example in self._examples.get(address, ())
            if address or example.formula
        )
        return (b.Bullets(items),) if len(items) > 1 else items[0] if items else ()

    def assets(self) -> Iterator[str]:
        """The assets that the book's published texts show or link to."""
        book = self.book
        texts = [(about.text, address) for address, about in book.about.items()]
        texts += (
            (t, Address("rulings", r.id)) for r in book.rulings for t in (r.problem, r.reading)
        )
        texts += ((x.text, "examples") for x in book.examples if home_of_example(x) or x.formula)
        texts += ((self.introduction(path), "examples") for path in book.sheets)
        linking = ((t, at) for t, at in texts if t and ("](" in t.written or "]:" in t.written))
        read = [self.prose(text, address, embeds=False) for text, address in linking]
        for address, about in book.about.items():
            read += (blocks for id in about.fields for blocks in self.field(address, id))
        for line in (line for blocks in read for line in b.prose_lines(blocks)):
            yield from (it.target for it in b.spans(line, "image", "file"))

    def introduction(self, sheet: str) -> Text | None:
        """What the first example to describe a sheet says."""
        own = (x for x in self.book.examples if x.sheet == sheet and not (x.formula or x.action))
        told = (x.text for x in own if x.text and not x.roll)
        return next(told, None)

    def some_links(self, addresses: Iterable[str]) -> Words:
        """Links, but not thousands."""
        every = list(addresses)
        return and_more(self.words.links(every[:_MOST_LINKS]), len(every) - _MOST_LINKS)

    def mentions(self, address: str, shown: Iterable[str] = ()) -> list[b.FactRow]:
        groups: dict[str, list[str]] = defaultdict(list)
        known = set(shown)
        for source in self._referrers.get(address, ()):
            if source not in known and (source.group in GROUPS or source.group == "entries"):
                groups[self._source_name(source)].append(source)
        return [b.fact(label, self.some_links(sources)) for label, sources in groups.items()]

    def _source_name(self, source: Address) -> str:
        if source.group == "entries":
            return self.words.plural(source.parent.id)
        if source.group in ("stages", "sections"):
            return translate("pages.mentioned_by", group=source.group)
        return group_name(source.group)

    def see_also(self, address: str, shown: Iterable[str] = ()) -> b.Blocks:
        if not (facts := self.mentions(address, shown)):
            return ()
        return (b.Aside(b.titled(translate("pages.mentioned_in"), b.stat_block(facts))),)

    def users(self, address: str) -> Words:
        """The same on one line, for a thing that shares its page."""
        return self.some_links(self._referrers.get(address, ()))

    def part(self, address: Address, *blocks: b.Block, level: int = 2) -> b.Blocks:
        """A thing under a heading, on a page with others of its sort."""
        users = self.users(address)
        users = users and tell("pages.users", group=address.group, users=users)
        return (
            b.heading(self.words.name(address), address, level),
            *self.opening(address, level + 1),
            *blocks,
            *self.closing(address),
            *((b.Aside((b.paragraph(users, quiet=True),)),) if users else ()),
        )
