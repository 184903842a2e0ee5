"""The page of one entry."""

from __future__ import annotations

from collections.abc import Iterator

from ..analysis.graph import Edge, Ref
from ..formula.phrases import Phrase, Words, figure, join, say, text_of
from ..formula.tree import Formula
from ..runtime.rules import Entry, Kind, Repeat
from ..runtime.types import Field
from . import blocks as b
from .graphs import neighbourhood
from .kinds import Lists
from .prices import Prices, ladder_grid
from .shelf import Shelf, up
from .terms import Terms, repeats

_LONGEST_FIGURE = 24
_MOST_UNLOCKS = 80


def entry_page(shelf: Shelf, prices: Prices, lists: Lists, ref: Ref) -> b.Page:
    entry, kind, address = shelf.graph.entries[ref], shelf.kinds[ref.kind], ref.address
    terms = prices.terms(entry)
    stated: list[tuple[Field, Words]] = [
        (field, lists.field_value(kind, field, entry)) for field in kind.fields
    ]
    fields = [b.fact(field.name, value) for field, value in stated if value]
    figures = tuple(f for f in fields if len(b.text(f.lines[0].content)) <= _LONGEST_FIGURE)
    unlocks, givers = shelf.graph.unlocks(ref), shelf.graph.granted_by(ref)
    facts = [
        *(fact for fact in fields if fact not in figures),
        *_rules(shelf, prices, terms, kind, entry),
        *_edges(shelf, "Unlocks", [(edge.target, edge) for edge in unlocks if edge.direct]),
        *_edges(shelf, "Granted by", [(edge.source, edge) for edge in givers]),
    ]
    facts = [fact for fact in facts if fact.lines]
    shown = (*(edge.target.address for edge in unlocks), *(edge.source.address for edge in givers))
    graph = neighbourhood(shelf, ref)
    blocks = (
        *shelf.opening(address),
        *((b.Facts(tuple(facts), figures),) if facts or figures else ()),
        *b.titled("Ranks", _ranks(shelf, terms, entry, address)),
        *_buying(shelf, prices, terms, entry),
        *_once(prices, kind, address, facts),
        *shelf.closing(address),
        *((b.Aside((b.heading("Prerequisites"), graph)),) if graph else ()),
        *shelf.see_also(address, shown),
    )
    before, after = lists.neighbours(ref)
    trail = (*up("kinds"), Phrase(shelf.words.plural(kind.id), f"kinds.{kind.id}"))
    return b.Page(address, entry.name, blocks, kind.name, trail, before, after)


def _rules(
    shelf: Shelf, prices: Prices, terms: Terms, kind: Kind[Formula], entry: Entry[Formula]
) -> Iterator[b.Fact]:
    address = f"entries.{kind.id}.{entry.id}"
    sections = [section for section in prices.sections_of(kind.id) if section.entry_rules]
    # A rule of the whole kind that this entry is known to pass says nothing about it.
    requires = [c for c in kind.requires if terms.known(c.holds) is not True]
    checks = [
        c
        for c in (*kind.checks, *entry.checks)
        if terms.known(c.holds) is not True or c in entry.checks
    ]
    yield terms.conditions("Requires", (*entry.requires, *requires))
    holders = ((f"kinds.{kind.id}", kind), (address, entry))
    yield terms.choices(
        "Choose", ((f"{at}.choices.{c.id}", c) for at, it in holders for c in it.choices)
    )
    yield terms.conditions("Conditions", checks)
    yield from terms.scale(entry.rated, f"{address}.rated")
    yield terms.effects("Grants", (*kind.grants, *entry.grants))
    yield terms.effects("Bonuses", (*kind.bonuses, *entry.bonuses))
    if replaces := entry.replaces or kind.replaces:
        yield terms.replaces(replaces)
    picking = next((section for section in sections if section.form == "picks"), None)
    repeat = entry.repeat or (picking and picking.repeat) or kind.repeat
    if repeat is None and picking and picking.quantity:
        repeat = Repeat()
    if repeat and repeat.max != 1:
        yield b.fact("Can be taken", repeats(shelf, repeat), anchor=f"{address}.repeat")


def _once(prices: Prices, kind: Kind[Formula], address: str, facts: list[b.Fact]) -> b.Blocks:
    """The usual limit, which a verdict may point to, is told in small print."""
    anchor = f"{address}.repeat"
    picked = kind.part_of or any(s.form == "picks" for s in prices.sections_of(kind.id))
    if not picked or any(fact.lines[0].anchor == anchor for fact in facts):
        return ()
    return (b.Aside((b.paragraph("It can be picked only once.", anchor=anchor, quiet=True),)),)


def _edges(shelf: Shelf, label: str, others: list[tuple[Ref, Edge]]) -> Iterator[b.Fact]:
    def named(other: Ref, edge: Edge) -> Words:
        notes = [f"at {figure(edge.rating)}"] if edge.rating else []
        notes += [f"rank {figure(edge.rank)}"] if edge.rank else []
        return say(shelf.words.link(other.address), f" ({', '.join(notes)})" * bool(notes))

    if others:
        more = len(others) - _MOST_UNLOCKS
        names = dict.fromkeys(named(*other) for other in others[:_MOST_UNLOCKS])
        yield b.fact(label, join(names, ", "), f" and {more} more" * (more > 0))


def _ranks(shelf: Shelf, terms: Terms, entry: Entry[Formula], address: str) -> b.Blocks:
    facts = []
    for rank in entry.ranks:
        here = f"{address}.ranks.{rank.at}"
        needs = (line for condition in rank.requires for line in terms.condition(condition))
        lines = (
            *((b.Line(note),) if (note := shelf.note(here)) else ()),
            *(b.Line(b.inline(b.styled("em", "Requires:"), " ", need), at) for need, at in needs),
            *terms.effects("", (*rank.grants, *rank.bonuses)).lines,
        )
        facts.append(b.Fact(b.inline(f"Rank {figure(rank.at)}"), lines))
    return b.stat_block(facts)


def _buying(shelf: Shelf, prices: Prices, terms: Terms, entry: Entry[Formula]) -> b.Blocks:
    """Its price in each stage, for each section that holds it."""
    blocks: list[b.Block] = []
    sections = sorted(prices.sections_of(entry.kind), key=lambda section: not section.entry_rules)
    for section in sections:
        facts, ladders = [], []
        adjustments: dict[str, None] = {}
        for offer in prices.of_section[section.id]:
            if not prices.for_sale(offer, terms):
                facts.append(prices.fact(offer, say("Not available")))
                continue
            adjustments |= dict.fromkeys(prices.possible_adjustments(offer, terms))
            price, note = say(), say()
            if section.form == "picks":
                cost = prices.cost(offer, terms)
                price = () if cost is None else prices.shown(offer, cost)
            elif offer.buy.pay and (ladder := prices.ladder(offer, entry, terms)):
                first, *others = dict.fromkeys(ladder.values())
                if others:
                    ladders.append((say(offer.stage.name), ladder))
                    price = say(prices.span(offer, ladder), " a step, as below")
                else:
                    price = say(prices.shown(offer, first), " a step")
            if offer.buy.max:
                note = say("up to ", terms.value(offer.buy.max))
            slots = (
                shelf.words.link(f"budgets.{slot.budget}")
                for slot in offer.buy.use_first
                if terms.known(slot.when) is not False
            )
            first_from = join(slots, ", ")
            facts.append(
                prices.fact(
                    offer,
                    price or prices.rule(offer),
                    note,
                    first_from and say(first_from, " are used first"),
                )
            )
        if not facts:
            continue
        if adjustments:
            facts.append(b.fact("May change with", shelf.words.links(adjustments)))
        facts.append(
            terms.conditions(
                "Only with", (c for c in section.requires if terms.known(c.holds) is None)
            )
        )
        own = section.entry_rules and not blocks
        title = say("Price") if own else say("As ", shelf.words.link(f"sections.{section.id}"))
        part = (b.heading(title), *b.stat_block(facts))
        part += (ladder_grid(f"{entry.name}: {text_of(title)}", ladders),) if ladders else ()
        blocks += part if own else [b.Aside(part)]
    return tuple(blocks)
