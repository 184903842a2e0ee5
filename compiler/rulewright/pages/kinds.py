"""The page of a kind, and its list of entries."""

from __future__ import annotations

from functools import cache, lru_cache

from ..formula.phrases import Phrase, Words, figure, say, tell, text_of
from ..formula.tree import Formula
from ..formula.types import is_number
from ..graphs.graph import Ref
from ..messages import translate
from ..messages.collation import alphabetical
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Entry, Kind
from ..runtime.values.types import Field
from . import blocks as b
from .context import PageContext, group_links, group_name, group_page, member_name
from .diagram_pages import DiagramPages
from .diagrams import diagrams_address
from .formulas import derived_part
from .prices import PriceList
from .terms import RuleTerms, repeats, this_one

_LONGEST_IN_A_COLUMN = 160
_LONGEST_TAG = 40
_MOST_COLUMNS_BESIDE_SUMMARY = 5

Neighbours = tuple[Phrase | None, Phrase | None]


@lru_cache(maxsize=1024)
def _figure(value: Number, signed: bool) -> Words:
    return say("+" * (value > 0 and signed) + figure(value))


class KindPages:
    def __init__(
        self, context: PageContext, prices: PriceList, diagram_pages: DiagramPages
    ) -> None:
        self._diagram_pages = diagram_pages
        self._context, self._words, self._prices = context, context.words, prices
        self._signed = cache(self._find_signed)
        self._neighbours = cache(self._find_neighbours)

    def entries(self, kind: Kind[Formula]) -> list[Entry[Formula]]:
        return [e for id in kind.members or (kind.id,) for e in self._context.kinds[id].entries]

    def own_entries(self, kind: Kind[Formula]) -> list[Entry[Formula]]:
        """Without those that are left to the site of a base."""
        base_of = self._context.elsewhere.base_of
        return [e for e in self.entries(kind) if not base_of(Address("entries", e.kind, e.id))]

    def _find_neighbours(self, kind: str) -> dict[str, Neighbours]:
        entries = self._context.kinds[kind].entries
        links = [None, *(Phrase(e.name, Address("entries", kind, e.id)) for e in entries), None]
        return {entry.id: (links[at], links[at + 2]) for at, entry in enumerate(entries)}

    def neighbours(self, ref: Ref) -> Neighbours:
        return self._neighbours(ref.kind)[ref.id]

    def _find_signed(self, kind: str) -> frozenset[str]:
        """Where some figures are below zero, the others show their plus."""
        numbers = [f.id for f in self._context.kinds[kind].fields if is_number(f.type)]
        entries = self._context.kinds[kind].entries
        return frozenset(id for id in numbers if any(e.fields.get(id, 0) < 0 for e in entries))

    def field_value(self, kind: Kind[Formula], field: Field, entry: Entry[Formula]) -> b.Inlines:
        """Nothing where the entry is silent, or says no."""
        value = entry.fields.get(field.id)
        if value is None:
            choice = next((c for c in entry.choices if c.id == field.id), None)
            if choice and choice.min is not None and choice.max is not None:
                return say(f"{figure(choice.min)}–{figure(choice.max)}")
            return tell("pages.varies") if choice else ()
        if is_number(field.type):
            return _figure(value, field.id in self._signed(kind.id))
        if texts := self._context.field(Address("entries", kind.id, entry.id), field.id):
            return b.series((b.joined(b.prose_lines(it), b.BREAK) for it in texts), "commas")
        return self._words.data(value, field.type) if value else ()

    def long_fields(self, kind: Kind[Formula], entry: Entry[Formula]) -> dict[str, b.Blocks]:
        """Those of text that are more than a paragraph, and so do not fit a stat block."""
        address = Address("entries", kind.id, entry.id)
        if not (marked_up := self._context.book.about[address].fields):
            return {}
        texts = (
            (it, self._context.field(address, it.id)) for it in kind.fields if it.id in marked_up
        )
        return {
            field.id: b.titled(field.name, tuple(block for blocks in values for block in blocks))
            for field, values in texts
            if any(list(map(type, blocks)) != [b.Paragraph] for blocks in values)
        }

    def _cell(self, field: Field, entry: Entry[Formula]) -> b.GridCell:
        words = self.field_value(self._context.kinds[entry.kind], field, entry)
        value = entry.fields.get(field.id)
        if field.type.base == "bool":
            return b.GridCell(words, tags=(translate("common.yes" if value else "common.no"),))
        if is_number(field.type):
            return b.GridCell(words, value, (b.text(words),) if words else ())
        if texts := self._context.field(Address("entries", entry.kind, entry.id), field.id):
            plain = (b.text(b.joined(b.prose_lines(it), " ")) for it in texts)
            return b.GridCell(words, tags=tuple(it for it in plain if len(it) <= _LONGEST_TAG))
        if field.type.base == "list" and field.type.item:
            return b.GridCell(
                words,
                tags=tuple(text_of(self._words.data(v, field.type.item)) for v in value or ()),
            )
        links = tuple(
            phrase.text for phrase in words if isinstance(phrase, Phrase) and phrase.address
        )
        text = b.text(words)
        return b.GridCell(words, tags=links or ((text,) if 0 < len(text) <= _LONGEST_TAG else ()))

    def grid(self, kind: Kind[Formula], entries: list[Entry[Formula]]) -> b.Blocks:
        context = self._context
        if not entries:
            return ()
        addresses = [Address("entries", entry.kind, entry.id) for entry in entries]
        retired = b.inline(" ", b.styled("badge", translate("pages.badge_retired")))
        names = [
            b.cell(self._words.link(address), context.badge(address), retired * entry.retired)
            for address, entry in zip(addresses, entries, strict=True)
        ]
        table = [(b.GridColumn(say(kind.name), id="name"), names)]
        if kind.members:
            sorts = [self._words.name(Address("kinds", entry.kind)) for entry in entries]
            table.append(
                (
                    b.GridColumn(tell("pages.kind"), id="-kind"),
                    [b.GridCell(say(s), tags=(s,)) for s in sorts],
                )
            )
        books = [context.books[context.book.book_of(at)] for at in addresses if context.books]
        if len(set(books)) > 1:
            sources = [b.GridCell(say(title), tags=(title,)) for title in books]
            table.append((b.GridColumn(tell("pages.book"), id="-book"), sources))
        for field in kind.fields:
            cells = [self._cell(field, entry) for entry in entries]
            if field.type.base != "text" or all(
                len(b.text(c.content)) <= _LONGEST_IN_A_COLUMN for c in cells
            ):
                table.append(
                    (b.GridColumn(say(field.name), is_number(field.type), field.id), cells)
                )
        needs = [self._needs(Ref(entry.kind, entry.id)) for entry in entries]
        table.append((b.GridColumn(tell("pages.requires"), id="-requires"), needs))
        if places := self._diagram_pages.places(kind.id):
            found = (places.get(Ref(entry.kind, entry.id)) for entry in entries)
            links = [
                b.GridCell((Phrase(translate("pages.show_tree"), at),) if at else ())
                for at in found
            ]
            table.append((b.GridColumn(tell("pages.tree"), id="-tree"), links))
        table = [column for column in table if any(cell.content for cell in column[1])]
        room = sum(column.id != "-book" for column, _ in table) <= _MOST_COLUMNS_BESIDE_SUMMARY
        summaries = [b.cell(context.summary(address)) for address in addresses if room]
        if any(cell.content for cell in summaries):
            table.append((b.GridColumn(tell("pages.summary"), id="-summary"), summaries))
        columns, cells_by_column = zip(*table, strict=True)
        rows = tuple(map(b.GridRow, zip(*cells_by_column, strict=True)))
        return (b.Grid(self._words.plural(kind.id), columns, rows, filters=True),)

    def _needs(self, ref: Ref) -> b.GridCell:
        """Its own prerequisites, without those of its whole kind."""
        entry = self._context.graph.entries[ref]
        terms = self._prices.terms(entry)
        needs = (
            b.joined((line.content for line in terms.condition(rule, quoted=True)), b.BREAK)
            for rule in entry.requires
        )
        return b.GridCell(b.series(needs, "semicolons"))

    def page(self, kind: Kind[Formula]) -> b.Page:
        context, address = self._context, Address("kinds", kind.id)
        grid = self.grid(kind, self.own_entries(kind))
        blocks = (
            *context.opening(address),
            *((b.Aside(grid),) if kind.members else grid),
            *b.titled(
                translate("pages.prerequisites"),
                self._diagram_pages.overview(kind.id),
                anchor=diagrams_address(kind.id),
            ),
            *b.titled(translate("pages.rules"), b.stat_block(self._rules(kind))),
            *b.titled(group_name("derived"), self._values(kind)),
            *b.titled(translate("pages.price"), b.stat_block(self._general_prices(kind))),
            *context.closing(address),
            *context.see_also(address),
        )
        return b.Page(
            address, self._words.plural(kind.id), blocks, member_name("kinds"), group_links("kinds")
        )

    def _values(self, kind: Kind[Formula]) -> b.Blocks:
        """Its own in full, and the way to those of its families."""
        context = self._context
        addresses = (value.body.address for value in context.values_of(kind.id).values())
        shared = [self._words.link(at) for at in addresses if at.parts[1] != kind.id]
        return (
            *((b.paragraph(tell("pages.shared_values", values=shared)),) if shared else ()),
            *(block for value in kind.derived for block in derived_part(context, value, 3)),
        )

    def _rules(self, kind: Kind[Formula]) -> list[b.FactRow]:
        context, words, address = self._context, self._words, Address("kinds", kind.id)
        terms = RuleTerms(context, this_one(kind), chosen=frozenset(c.id for c in kind.choices))
        fields = [(address / "fields" / field.id, field) for field in kind.fields]
        facts = [
            terms.conditions(translate("pages.requires"), kind.requires),
            terms.choices(
                translate("pages.choose"), ((address / "choices" / c.id, c) for c in kind.choices)
            ),
            terms.conditions(translate("pages.conditions"), kind.checks),
            *terms.scale(kind.rated, address / "rated"),
            terms.effects(translate("pages.grants"), kind.grants, self._prices.is_rated(kind.id)),
            terms.effects(translate("pages.bonuses"), kind.bonuses),
        ]
        if kind.custom:
            facts.insert(0, b.fact(translate("pages.your_own"), translate("pages.may_invent")))
            facts.insert(
                1, terms.choices(translate("pages.you_state"), (f for f in fields if f[1].custom))
            )
        else:
            facts += (
                b.fact(f.name, note, anchor=at) for at, f in fields if (note := context.note(at))
            )
        if kind.replaces:
            facts.append(terms.replaces(kind.replaces))
        if kind.repeat:
            facts.append(
                b.fact(
                    translate("pages.can_be_taken"),
                    repeats(kind.repeat, kind.choices),
                    anchor=address / "repeat",
                )
            )
        if kind.part_of:
            facts.append(
                b.fact(
                    translate("pages.part_of"),
                    (Phrase(words.plural(kind.part_of), Address("kinds", kind.part_of)),),
                )
            )
        if sections := self._prices.sections_of(kind.id):
            facts.append(
                b.fact(
                    translate("pages.on_the_sheet"),
                    words.links(Address("sections", s.id) for s in sections),
                )
            )
        return facts

    def _general_prices(self, kind: Kind[Formula]) -> list[b.FactRow]:
        prices = self._prices
        own = next((s for s in prices.sections_of(kind.id) if s.entry_rules), None)
        offers = prices.of_section[own.id] if own else []
        paid = any(prices.rule(offer) != tell("pages.free") for offer in offers)
        return prices.facts((offer, prices.overview(offer)) for offer in offers if paid)


def kinds_page(context: PageContext, kind_pages: KindPages) -> b.Page:
    kinds = alphabetical(context.kinds, context.words.plural)
    return group_page("kinds", (kind_cards(context, kind_pages, kinds),))


def kind_cards(
    context: PageContext, kind_pages: KindPages, kinds: list[str], described: bool = True
) -> b.Cards:
    def card(kind: Kind[Formula]) -> b.Card:
        count, address = len(kind_pages.own_entries(kind)), Address("kinds", kind.id)
        size = translate("pages.kind_size", count=count)
        note = context.summary(address) if described else ""
        note = translate("pages.kind_card", size=size, summary=note) if note else size
        return b.Card(context.words.plural(kind.id), address, note, badge=context.badge(address))

    return b.Cards(tuple(card(context.kinds[id]) for id in kinds))
