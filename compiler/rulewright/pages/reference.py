"""The whole reference of one book. A page is made when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from ..codegen import Program
from ..graphs.graph import PrerequisiteGraph, Ref
from ..model.rulebook import Embed, Rulebook
from ..runtime.values.address import Address
from ..source.po import key_of
from . import blocks as b
from . import book_pages, characters, formulas, play, sheet, stages
from .addresses import former_addresses, home_of
from .bonuses import bonuses_page, order_matters
from .budgets import budgets_page
from .context import PageContext
from .credits import base_notice
from .diagram_pages import DiagramPages
from .editions import editions_page
from .embeds import Embeds
from .entries import entry_page
from .kinds import KindPages, kinds_page
from .marks import with_marks
from .menu import Menu
from .prices import PriceList
from .rolls import roll_page

_NOT_COMPARED = ("", "kinds", "glossary", "credits", "examples")
"""Their figures are no rules."""

Maker = Callable[[], b.Page]


class BookSummary(NamedTuple):
    """What an index of many books says of one."""

    id: str
    title: str
    version: str
    summary: str
    colour: str
    notice: str
    """The licences and credits of its bases, one to a line. The summary may be a base's text."""
    bases: str
    """Their ids, with spaces between."""
    languages: str
    """The same, of the tags of its own language and of its translations."""
    titles: str
    """Its title in each of those translations, one to a line."""


class Reference:
    def __init__(
        self, book: Rulebook, program: Program, graph: PrerequisiteGraph | None = None
    ) -> None:
        self.book = book
        self.context = context = PageContext(book, program, self._embed, graph)
        self.prices = PriceList(context)
        self._diagram_pages = DiagramPages(context)
        self._kind_pages = KindPages(context, self.prices, self._diagram_pages)
        self._makers = {Address(address): maker for address, maker in self._pages()}
        self.page: Callable[[str], b.Page] = cache(self._make)
        self.elsewhere = context.elsewhere
        self.addresses = tuple(it for it in self._makers if not self.elsewhere.base_of(it))
        """Without `diagram_addresses`, which take the whole graph to find."""
        self.menu = Menu(context, self.addresses)
        self.reading_order = self.menu.reading_order()
        self.notice = base_notice(book)
        self.cover = BookSummary(
            book.id,
            book.rules.name,
            book.rules.version,
            context.summary(""),
            book.site.colour,
            "\n".join(self.notice),
            " ".join(book.rules.bases),
            " ".join(book.source.languages if book.source.languages[1:] else [book.language.tag]),
            "\n".join(_translated_titles(book)),
        )

    @cached_property
    def assets(self) -> frozenset[str]:
        """The assets that the pages show or link to."""
        return frozenset(self.context.assets() if self.book.assets else ())

    def diagram_addresses(self) -> Iterator[str]:
        return self._diagram_pages.addresses()

    def _make(self, address: str) -> b.Page:
        maker = self._makers.get(Address(address))
        if maker is None:
            return self._diagram_pages.page(Address(address))
        page = maker()
        if self._base and address in self._base._makers and address not in _NOT_COMPARED:
            page = replace(page, blocks=with_marks(page.blocks, self._base._make(address).blocks))
        if self.book.source.linked:
            page = self._own_part(page)
        origin = self.context.origin(page.address)
        return replace(page, blocks=(*origin, *page.blocks)) if origin else page

    def _own_part(self, page: b.Page) -> b.Page:
        """A list has only this book's things, and says where the others are."""
        address, context = page.address, self.context
        if address.parent and address.parent != "kinds" or address in ("changes", "editions"):
            return page
        blocks = page.blocks if address.parent else self.elsewhere.without_theirs(page.blocks)
        if address.parent:
            kind = context.kinds[address.id]
            listed = [Address("entries", e.kind, e.id) for e in self._kind_pages.entries(kind)]
        else:
            listed = list(self._makers) if address == "glossary" else context.things(address)
        bases = dict.fromkeys(filter(None, map(self.elsewhere.base_of, listed)))
        links = [context.book_link(id, address) for id in bases]
        note = (b.paragraph(b.tell("pages.rest_elsewhere", bases=links), quiet=True),)
        return replace(page, blocks=(*(note if links else ()), *blocks))

    @cached_property
    def _base(self) -> Reference | None:
        base = self.context.base
        return Reference(base.book, base.words.program) if base else None

    def _pages(self) -> Iterator[tuple[str, Maker]]:
        context, prices, kind_pages, rules = (
            self.context,
            self.prices,
            self._kind_pages,
            self.book.rules,
        )
        yield "", lambda: book_pages.front_page(context, kind_pages, self._makers, self.menu)
        if self.book.changes:
            yield "changes", partial(book_pages.changes_page, context)
        if self.book.source.history:
            yield "editions", partial(editions_page, context)
        for id in self.book.chapters:
            yield (
                Address("chapters", id),
                partial(book_pages.chapter_page, context, Address("chapters", id)),
            )
        yield "stages", partial(stages.stages_page, context, prices)
        for stage in rules.stages:
            yield Address("stages", stage.id), partial(stages.stage_page, context, prices, stage)
        if rules.sections:
            yield "sections", partial(sheet.sections_page, context)
        for section in rules.sections:
            yield (
                Address("sections", section.id),
                partial(sheet.section_page, context, prices, section),
            )
        yield from self._those_with_content(
            ("budgets", rules.budgets, budgets_page),
            ("checks", rules.checks, sheet.checks_page),
            ("derived", rules.derived, sheet.derived_page),
            ("bonus_types", rules.bonus_types or order_matters(rules), bonuses_page),
            ("options", rules.options, sheet.options_page),
            ("kinds", rules.kinds, partial(kinds_page, kind_pages=kind_pages)),
        )
        for kind in rules.kinds:
            yield Address("kinds", kind.id), partial(kind_pages.page, kind)
            for ref in (Ref(kind.id, entry.id) for entry in kind.entries):
                yield ref.address, partial(entry_page, context, prices, kind_pages, ref)
        yield from self._those_with_content(
            ("pools", rules.pools, play.pools_page),
            ("times", rules.times, play.times_page),
            ("links", rules.links, play.links_page),
            ("turn_order", rules.turn_order, play.turn_order_page),
            ("actions", rules.actions, play.actions_page),
        )
        for action in rules.actions:
            yield Address("actions", action.id), partial(play.action_page, context, action)
        if rules.rolls:
            yield "rolls", partial(book_pages.cards_page, context, "rolls")
        for roll in rules.rolls:
            yield Address("rolls", roll.id), partial(roll_page, context, prices, roll)
        if rules.tables:
            yield "tables", partial(book_pages.cards_page, context, "tables")
        for table in rules.tables:
            yield Address("tables", table.id), partial(formulas.table_page, context, table)
        for path in self.book.sheets:
            yield (
                context.words.sheet(path)[0].address,
                partial(characters.character_page, context, path),
            )
        yield from self._those_with_content(
            ("formulas", rules.formulas, formulas.formulas_page),
            ("examples", self.book.sheets or context.examples(""), characters.examples_page),
            ("claims", self.book.claims, book_pages.claims_page),
            ("rulings", self.book.rulings, book_pages.rulings_page),
            ("credits", True, book_pages.credits_page),
            ("glossary", True, lambda it: book_pages.glossary_page(it, self.menu)),
        )

    def _those_with_content(
        self, *pages: tuple[str, object, Callable[[PageContext], b.Page]]
    ) -> Iterator[tuple[str, Maker]]:
        return ((address, partial(make, self.context)) for address, held, make in pages if held)

    def _embed(self, host: Address, embed: Embed, level: int) -> b.Blocks:
        blocks = Embeds(self.context, self._kind_pages, self.page).blocks(host, embed, level)
        if self._base and embed.address in self._base._makers and not embed.in_full:
            return with_marks(blocks, self._base._embed(host, Embed(embed.address), level))
        return blocks

    @cached_property
    def moved(self) -> dict[str, str]:
        """The page of each former id, and the page that it is now."""
        # A verdict's link stays within the site, so a page that is left to a base leads there.
        moved: dict[str, str] = {it: it for it in self._makers if self.elsewhere.base_of(it)}
        # Some file systems would let a redirect overwrite a page that differs only in case.
        taken = {address.casefold() for address in self._makers}
        for address in self.addresses if self.book.has_former_ids else ():
            for old in former_addresses(self.book, address) if address in self.book.about else ():
                if old.casefold() not in taken and home_of(old) == old:
                    taken.add(old.casefold())
                    moved[old] = address
        return moved


def _translated_titles(book: Rulebook) -> Iterator[str]:
    """Straight from the `.po` files, so that `serve` need not compile each translation."""
    source, title = book.source, book.rules.name
    for tag in source.languages[1:]:
        translated = source.translations.texts.get(tag, {}).get(key_of("name", title), title)
        yield " ".join(translated.split())
