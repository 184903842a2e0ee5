"""The pages of the book as a whole: front, chapters, rulings, claims, changes, credits, index."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection

from ..formula.english import English
from ..formula.phrases import Phrase, capital, say, series, spaced
from . import blocks as b
from .context import GROUPS, PageContext
from .credits import base_line
from .kinds import KindPages, kind_cards

_DESCRIPTIONS = {
    "stages": "Each stage, with its budgets, prices and limits.",
    "rolls": "How each roll goes, with its odds.",
    "tables": "Every table in the book.",
    "formulas": "How each figure is worked out.",
    "examples": "Finished characters, purchase by purchase.",
    "rulings": "How unclear rules are read here.",
    "glossary": "Everything from A to Z.",
}


def front_page(context: PageContext, kind_pages: KindPages, pages: Collection[str]) -> b.Page:
    blocks = list(context.text(""))
    if "changes" in pages:
        bases = series([spaced(base).title() for base in context.rules.bases])
        note = b.paragraph(
            "This book builds on ",
            bases,
            ", and holds all its rules. ",
            (Phrase("See what differs", "changes"),),
            ".",
        )
        blocks.append(b.Callout("change", say("A variant"), (note,)))
    chapters = [f"chapters.{id}" for id in context.book.chapters]
    cards = (
        context.card(a)._replace(name=f"{n}. {context.words.name(a)}")
        for n, a in enumerate(chapters, 1)
    )
    tools = (
        b.Card(GROUPS[group], group, note)
        for group, note in _DESCRIPTIONS.items()
        if group in pages
    )
    contents = (
        *b.titled("Read", (b.Cards(tuple(cards)),) if chapters else ()),
        *b.titled("Play", (b.Cards(tuple(tools)),)),
        *b.titled(
            "Look up", (kind_cards(context, kind_pages, described=False),) if context.kinds else ()
        ),
    )
    return b.Page("", context.rules.name, (*blocks, *context.closing(""), b.Aside(contents)))


def chapter_page(context: PageContext, address: str) -> b.Page:
    order = [f"chapters.{id}" for id in context.book.chapters]
    blocks = (*context.opening(address), *context.closing(address))
    label = f"Chapter {order.index(address) + 1}"
    return b.Page(
        address, context.words.name(address), blocks, label, (), *context.around(address, order)
    )


def cards_page(context: PageContext, group: str) -> b.Page:
    cards = (context.card(address) for address in context.things(group))
    return b.Page(group, GROUPS[group], (b.Cards(tuple(cards)),))


def rulings_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = [
        b.paragraph("Where the printed game is unclear, this is how it is read here.")
    ]
    for ruling in context.book.rulings:
        blocks += context.part(f"rulings.{ruling.id}", *context.ruling(ruling.id))
    return b.Page("rulings", GROUPS["rulings"], tuple(blocks))


def claims_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = [
        b.paragraph("Each of these is tried for every case when the book is built.")
    ]
    for claim in context.book.claims:
        english, facts = English(context.words.name), []
        for name, values in claim.ranges:
            facts.append(
                b.fact(
                    f"For each {spaced(name).capitalize()}",
                    capital(english.value(context.words.tree(values))),
                )
            )
            english = english.calling(name, spaced(name).capitalize())
        for label, rule in (("Where", claim.where), ("Claim", claim.holds)):
            facts += (
                [b.fact(label, capital(english.statement(context.words.tree(rule))))]
                if rule
                else []
            )
        if claim.fails:
            facts.append(
                b.fact("False in print", "See ", context.words.link(f"rulings.{claim.fails}"))
            )
        blocks += context.part(f"claims.{claim.id.removeprefix('claims.')}", *b.stat_block(facts))
    return b.Page("claims", GROUPS["claims"], tuple(blocks))


def changes_page(context: PageContext) -> b.Page:
    groups: dict[str, list[b.FactRow]] = {}
    for address in context.changes:
        group, *ids = address.split(".")
        if not ids or group not in (*GROUPS, "entries", "paths") or group == "examples":
            continue
        here = address in context.book.about
        name = context.words.link(address) if here else say(context.words.name(address))
        title = GROUPS.get(group, "Paths")
        if group == "entries":
            title = context.words.link(f"kinds.{ids[0]}")[0].text
        groups.setdefault(title, []).append(b.fact(name, context.difference(address)))
    blocks: list[b.Block] = [b.paragraph("Everything else is as in the base game.")]
    for title, facts in groups.items():
        blocks += b.titled(title, b.stat_block(facts))
    return b.Page("changes", GROUPS["changes"], tuple(blocks))


def credits_page(context: PageContext) -> b.Page:
    book = context.book
    lines = tuple((b.paragraph(line),) for line in book.credits)
    own = [
        b.GridRow((b.Cell(context.words.link(address)), b.cell(source), b.cell(licence)))
        for credits in context.credits.values()
        for address, source, licence in credits
    ]
    bases: list[b.Block] = []
    for base in book.attributions:
        authors = tuple((b.paragraph(line),) for line in base.credits)
        bases += (b.paragraph(base_line(base)), *((b.Bullets(authors),) if authors else ()))
    licence = book.about[""].licence or "This book states no licence."
    others = (
        (b.Grid("Other sources", b.columns("What", "Source", "Licence"), tuple(own)),)
        if own
        else ()
    )
    blocks = (
        *((b.Bullets(lines),) if lines else ()),
        b.heading("Licence", "credits.licence"),
        b.paragraph(licence),
        *b.titled("Based on", tuple(bases), anchor="credits.bases"),
        *b.titled("Other sources", others),
    )
    return b.Page("credits", GROUPS["credits"], blocks)


def glossary_page(context: PageContext) -> b.Page:
    """What a reader without scripts has in place of search."""
    words = context.words
    items = [(words.plural(kind), f"kinds.{kind}", "List") for kind in context.kinds]
    items += (
        (e.name, f"entries.{k.id}.{e.id}", k.name) for k in context.rules.kinds for e in k.entries
    )
    for group in (
        "chapters",
        "stages",
        "budgets",
        "derived",
        "options",
        "rolls",
        "tables",
        "formulas",
    ):
        items += (
            (words.name(address), address, _singular(group)) for address in context.things(group)
        )
    keyed = sorted((unicodedata.normalize("NFKD", item[0]).casefold(), item) for item in items)
    letters: dict[str, list[b.Inlines]] = {}
    for key, (name, address, sort) in keyed:
        letter = key[0].upper() if key[:1].isascii() and key[:1].isalpha() else "Other"
        letters.setdefault(letter, []).append(
            b.inline((Phrase(name, address),), " ", b.styled("note", sort))
        )
    blocks = (
        x
        for letter, links in letters.items()
        for x in (b.heading(letter, f"glossary.{letter}"), b.Links(tuple(links)))
    )
    return b.Page("glossary", GROUPS["glossary"], tuple(blocks))


def _singular(group: str) -> str:
    return "Derived value" if group == "derived" else group.removesuffix("s").title()
