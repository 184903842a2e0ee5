"""The pages of the book as a whole: front, chapters, rulings, claims, changes, credits, index."""

from __future__ import annotations

from collections.abc import Collection

from ..formula.english import English
from ..formula.phrases import Phrase, capital, say, tell, text_of, titled
from ..messages import translate
from ..messages.collation import alphabetical, initial
from ..runtime.values.address import Address
from . import blocks as b
from .context import GROUPS, PageContext, group_name, group_page, member_name
from .credits import base_line
from .kinds import KindPages, kind_cards
from .menu import Menu

_ON_THE_FRONT = (
    "stages",
    "actions",
    "rolls",
    "tables",
    "formulas",
    "examples",
    "rulings",
    "glossary",
)


def front_page(
    context: PageContext, kind_pages: KindPages, pages: Collection[str], menu: Menu
) -> b.Page:
    blocks = list(context.text(""))
    if "changes" in pages:
        bases = [context.book_link(base.id) for base in context.book.attributions]
        link = (Phrase(translate("pages.see_what_differs"), "changes"),)
        key = "pages.adds_to" if context.book.source.linked else "pages.builds_on"
        note = b.paragraph(b.tell(key, bases=bases, link=link))
        blocks.append(b.Callout("change", tell("pages.a_variant"), (note,)))
    chapters = context.chapters
    cards = tuple(
        context.card(a)._replace(
            name=translate("pages.numbered", number=n, name=context.words.name(a))
        )
        for n, a in enumerate(chapters, 1)
        if a not in menu.hidden
    )
    kinds = menu.kinds()
    tools = tuple(
        b.Card(group_name(group), group, translate("pages.group_note", group=group))
        for group in _ON_THE_FRONT
        if group in pages and group not in menu.hidden
    )
    contents = (
        *b.titled(
            translate("pages.menu_group", group="read"),
            (b.Cards(cards),) if cards else (),
        ),
        *b.titled(translate("pages.play"), (b.Cards(tools),) if tools else ()),
        *b.titled(
            translate("pages.menu_group", group="look_up"),
            (kind_cards(context, kind_pages, kinds, described=False),) if kinds else (),
        ),
    )
    return b.Page(Address(), context.rules.name, (*blocks, *context.closing(""), b.Aside(contents)))


def chapter_page(context: PageContext, address: Address) -> b.Page:
    order = context.chapters
    blocks = (*context.opening(address), *context.closing(address))
    label = translate("pages.chapter", number=order.index(address) + 1)
    return b.Page(
        address, context.words.name(address), blocks, label, (), *context.around(address, order)
    )


def cards_page(context: PageContext, group: str) -> b.Page:
    cards = (context.card(address) for address in context.things(group))
    return group_page(group, (b.Cards(tuple(cards)),))


def rulings_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = [b.paragraph(translate("pages.rulings_note"))]
    for ruling in context.book.rulings:
        blocks += context.part(Address("rulings", ruling.id), *context.ruling(ruling.id))
    return group_page("rulings", blocks)


def claims_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = [b.paragraph(translate("pages.claims_note"))]
    for claim in context.book.claims:
        english, facts = English(context.words.name), []
        for name, values in claim.ranges:
            facts.append(
                b.fact(
                    translate("pages.claim_for_each", name=titled(name)),
                    capital(english.value(context.words.tree(values))),
                )
            )
            english = english.calling(name, titled(name))
        for label, rule in (
            (translate("pages.claim_where"), claim.where),
            (translate("pages.claim"), claim.holds),
        ):
            facts += (
                [b.fact(label, capital(english.statement(context.words.tree(rule))))]
                if rule
                else []
            )
        if claim.fails:
            facts.append(
                b.fact(
                    translate("pages.false_in_print"),
                    tell(
                        "pages.see_ruling",
                        ruling=context.words.link(Address("rulings", claim.fails)),
                    ),
                )
            )
        blocks += context.part(Address("claims", Address(claim.id).id), *b.stat_block(facts))
    return group_page("claims", blocks)


def changes_page(context: PageContext) -> b.Page:
    groups: dict[str, list[b.FactRow]] = {}
    for address in map(Address, context.changes):
        group = address.group
        if not address.parent or group not in (*GROUPS, "entries", "paths") or group == "examples":
            continue
        here = address in context.book.about
        name = context.words.link(address) if here else say(context.words.name(address))
        if group == "entries":
            title = text_of(context.words.link(Address("kinds", address.parts[1])))
        else:
            title = group_name(group)
        summary = context.summary(address) if here and context.is_new(address) else ""
        told = b.fact(name, context.difference(address), summary and b.styled("note", " ", summary))
        groups.setdefault(title, []).append(told)
    bases = [context.book_link(base.id) for base in context.book.attributions]
    blocks: list[b.Block] = [b.paragraph(b.tell("pages.changes_note", bases=bases))]
    for title, facts in groups.items():
        blocks += b.titled(title, b.stat_block(facts))
    return group_page("changes", blocks)


def credits_page(context: PageContext) -> b.Page:
    book = context.book
    lines = tuple((b.paragraph(line),) for line in book.credits)
    own = [
        b.GridRow((b.GridCell(context.words.link(address)), b.cell(source), b.cell(licence)))
        for credits in context.credits.values()
        for address, source, licence in credits
    ]
    bases: list[b.Block] = []
    for base in book.attributions:
        authors = tuple((b.paragraph(line),) for line in base.credits)
        bases += (b.paragraph(base_line(base)), *((b.Bullets(authors),) if authors else ()))
    licence = book.about[""].licence or translate("pages.no_licence")
    others = (
        (
            b.Grid(
                translate("pages.other_sources"),
                b.columns(
                    translate("pages.credited_thing"),
                    translate("pages.source"),
                    translate("pages.licence"),
                ),
                tuple(own),
            ),
        )
        if own
        else ()
    )
    blocks = (
        *((b.Bullets(lines),) if lines else ()),
        b.heading(translate("pages.licence"), Address("credits", "licence")),
        b.paragraph(licence),
        *b.titled(translate("pages.based_on"), tuple(bases), anchor=Address("credits", "bases")),
        *b.titled(translate("pages.other_sources"), others),
    )
    return group_page("credits", blocks)


def glossary_page(context: PageContext, menu: Menu) -> b.Page:
    """What a reader without scripts has in place of search."""
    words = context.words
    items = [
        (words.plural(kind), Address("kinds", kind), member_name("kinds")) for kind in context.kinds
    ]
    items += (
        (e.name, Address("entries", k.id, e.id), k.name)
        for k in context.rules.kinds
        for e in k.entries
    )
    for group in (
        "chapters",
        "stages",
        "budgets",
        "derived",
        "options",
        "actions",
        "pools",
        "times",
        "links",
        "rolls",
        "tables",
        "formulas",
    ):
        items += (
            (words.name(address), address, member_name(group)) for address in context.things(group)
        )
    # Nothing else need link to a page that is left out of the menu.
    items += ((group_name(it), it, "") for it in menu.hidden if it in GROUPS and it != "glossary")
    items += (
        (value.name, value.body.address, translate("pages.value_of_kind", kind=kind.name))
        for kind in context.rules.kinds
        for value in kind.derived
    )
    letters: dict[str, list[b.Inlines]] = {}
    for name, address, sort in alphabetical(sorted(items), lambda item: item[0]):
        letter = initial(name) or "Other"
        letters.setdefault(letter, []).append(
            b.inline((Phrase(name, address),), " ", b.styled("note", sort))
        )
    blocks = (
        x
        for letter, links in letters.items()
        for x in (
            b.heading(
                translate("pages.glossary_letter", letter=letter), Address("glossary", letter)
            ),
            b.Links(tuple(links)),
        )
    )
    return group_page("glossary", blocks)
