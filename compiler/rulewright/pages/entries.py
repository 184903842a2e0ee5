"""The page of one entry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from operator import not_

from ..formula.phrases import Phrase, Words, say, series, tell
from ..formula.tree import Formula
from ..graphs.graph import Edge, Ref
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Entry, Kind, Repeat, Section
from . import blocks as b
from .context import PageContext, change_badge, group_links
from .diagrams import diagrams_address, edge_figures, neighbourhood
from .embeds import before_last_entries
from .kinds import KindPages
from .play import entry_facts
from .prices import PriceList, StageOffer, ladder_grid
from .stages import most_in_all, slot_words
from .terms import RuleTerms, repeats
from .wording import and_more, qualified, row

_LONGEST_FIGURE = 24
_MOST_UNLOCKS = 80
_ONCE, _FREELY = Repeat(max=1), Repeat()


def entry_page(context: PageContext, prices: PriceList, kind_pages: KindPages, ref: Ref) -> b.Page:
    entry, kind, address = context.graph.entries[ref], context.kinds[ref.kind], ref.address
    terms = prices.terms(entry)
    changed = {
        it.address.parts[3] for it in context.changes.get(address, ()) if it.address != address
    }
    long_fields = kind_pages.long_fields(kind, entry)
    fields = [
        b.fact(b.inline(field.name, change_badge()) if field.id in changed else field.name, value)
        for field in kind.fields
        if field.id not in long_fields and (value := kind_pages.field_value(kind, field, entry))
    ]
    fields += (
        b.fact(context.words.link(value.body.address), terms.derived(value))
        for value in context.values_of(kind.id).values()
    )
    short = list(map(_is_figure, fields))
    figures = tuple(compress(fields, short))
    unlocks, givers = context.graph.unlocks(ref), context.graph.granted_by(ref)
    rules = (
        *compress(fields, map(not_, short)),
        *_rules(prices, kind, entry, address),
        *_edges(context, ref, [*(edge for edge in unlocks if edge.direct), *givers]),
    )
    facts = tuple([fact for fact in rules if fact.lines])
    shown = [edge.target.address for edge in unlocks] + [edge.source.address for edge in givers]
    opening, embedded = before_last_entries(context.opening(address))
    blocks = (
        *opening,
        *((b.Facts(facts, figures),) if facts or figures else ()),
        *(block for blocks in long_fields.values() for block in blocks),
        *b.titled(translate("pages.ranks"), b.stat_block(_ranks(terms, entry, address))),
        *_buying(context, prices, terms, entry, _repeat(context, prices, kind, entry)),
        *context.closing(address),
        *embedded,
        *_before_and_after(context, ref),
        *context.see_also(address, shown),
    )
    trail = (*group_links("kinds"), *context.words.link(Address("kinds", kind.id)))
    return b.Page(address, entry.name, blocks, kind.name, trail, *kind_pages.neighbours(ref))


@lru_cache(maxsize=1024)
def _is_figure(fact: b.FactRow) -> bool:
    value = fact.lines[0].content
    return len(b.text(value)) <= _LONGEST_FIGURE and not any(b.spans(value, "strong", "em"))


def _before_and_after(context: PageContext, ref: Ref) -> b.Blocks:
    if not (graph := neighbourhood(context, ref)):
        return ()
    blocks: list[b.Block] = [b.heading(translate("pages.before_and_after")), graph]
    unlocks, needs = context.graph.unlocks(ref), context.graph.requires(ref)
    if any(edge.source.kind == edge.target.kind for edge in (*unlocks, *needs)):
        whole = translate("pages.all_prerequisites", kinds=context.words.plural(ref.kind))
        blocks.append(b.paragraph((Phrase(whole, diagrams_address(ref.kind)),)))
    return (b.Aside(tuple(blocks)),)


def _rules(
    prices: PriceList, kind: Kind[Formula], entry: Entry[Formula], address: Address
) -> Iterator[b.FactRow]:
    terms = prices.terms(entry)
    # A rule that this entry is known to pass says nothing about it.
    requires = [it for it in entry.requires + kind.requires if terms.known(it.holds) is not True]
    checks = [it for it in kind.checks + entry.checks if terms.known(it.holds) is not True]
    if requires:
        yield terms.conditions(translate("pages.requires"), requires)
    if kind.choices or entry.choices:
        holders = ((Address("kinds", kind.id), kind), (address, entry))
        choices = ((at / "choices" / c.id, c) for at, it in holders for c in it.choices)
        yield terms.choices(translate("pages.choose"), choices)
    if checks:
        yield terms.exclusions(c for c in checks if c.code == "excluded")
        others = (c for c in checks if c.code != "excluded")
        yield terms.conditions(translate("pages.conditions"), others)
    if entry.rated:
        yield from terms.scale(entry.rated, address / "rated")
    if grants := (*kind.grants, *entry.grants):
        yield terms.effects(translate("pages.grants"), grants, prices.is_rated(kind.id))
    if bonuses := (*kind.bonuses, *entry.bonuses):
        yield terms.effects(translate("pages.bonuses"), bonuses)
    if replaces := entry.replaces or kind.replaces:
        yield terms.replaces(replaces)


def _repeat(
    context: PageContext, prices: PriceList, kind: Kind[Formula], entry: Entry[Formula]
) -> list[b.FactRow]:
    """Nothing for an entry that is never picked, such as a part that only has a figure."""
    picking = [section for section in prices.sections_of(kind.id) if section.form == "picks"]
    held = (field.type for field in context.kinds[kind.part_of].fields) if kind.part_of else ()
    if not picking and not any(it.item and kind.id in it.item.kinds for it in held):
        return []
    section = min(picking, key=lambda section: not section.entry_rules, default=None)
    usual = _FREELY if section and section.quantity else _ONCE
    repeat = entry.repeat or (section and section.repeat) or kind.repeat or usual
    choices = (*kind.choices, *entry.choices, *(section.choices if section else ()))
    label = translate("pages.can_be_taken")
    if section and not section.entry_rules:
        label = translate("pages.taken_in", section=section.name)
    address = Address("entries", kind.id, entry.id, "repeat")
    return [b.fact(label, repeats(repeat, choices), anchor=address)]


def _edges(context: PageContext, ref: Ref, edges: list[Edge]) -> Iterator[b.FactRow]:
    """What asks for the entry and what gives it. Only a rating that is a must is stated."""
    rows: dict[str, dict[Words, None]] = defaultdict(dict)
    for edge in sorted(edges, key=lambda it: (it.relation == "grants", not it.necessary)):
        rating, rank = edge_figures(context, edge)
        notes = [tell("pages.at_rating", rating=rating)] if rating and edge.necessary else []
        notes += [tell("pages.rank", rank=rank)] if rank else []
        other = context.words.link((edge.target if edge.source == ref else edge.source).address)
        key = "pages.relation" if edge.necessary else "pages.possible_relation"
        label = translate(key, how=edge.change if edge.relation == "grants" else "requires")
        rows[label][qualified(other, series(notes, "commas")) if notes else other] = None
    for label, names in rows.items():
        shown = series([*names][:_MOST_UNLOCKS], "commas")
        yield b.fact(label, and_more(shown, len(names) - _MOST_UNLOCKS))


def _ranks(terms: RuleTerms, entry: Entry[Formula], address: Address) -> Iterator[b.FactRow]:
    for rank in entry.ranks:
        note = terms.context.note(address / "ranks" / str(rank.at))
        needs = terms.conditions(translate("pages.rank_requires"), rank.requires)
        gains = terms.effects(translate("pages.rank_grants"), (*rank.grants, *rank.bonuses))
        lines = [b.FactLine(note)] if note else []
        for label, said in (needs, gains):
            lines += (b.FactLine(b.inline(b.styled("em", label), " ", it), at) for it, at in said)
        name = terms.context.words.ratings.label(entry.kind, rank.at)
        yield b.FactRow(tell("pages.rank_heading", rank=name), tuple(lines))


def _price(
    prices: PriceList, terms: RuleTerms, offer: StageOffer, entry: Entry[Formula]
) -> b.Inlines:
    if not prices.for_sale(offer, entry):
        return tell("pages.not_available")
    buy, notes = offer.buy, list[b.Inlines]()
    if buy.max:
        notes.append(tell("pages.price_up_to", most=terms.value(buy.max)))
    if offer.section.single:
        notes.append(tell("pages.price_of_the_one"))
    notes += (
        tell("pages.price_first_from", budget=slot_words(terms, slot))
        for slot in buy.use_first
        if terms.known(slot.when) is not False
    )
    notes += (terms.limit(rule) for rule in buy.requires if terms.known(rule.holds) is None)
    ladder, whole, _ = prices.quote(offer, entry)
    figures = prices.span(offer, ladder.values()) if buy.pay and whole else ()
    return b.remarked(
        figures or prices.line(offer, terms, each=True), b.series(notes, "semicolons")
    )


def _unsold(
    prices: PriceList, context: PageContext, section: Section[Formula], entry: Entry[Formula]
) -> Words:
    """Why no stage sells it in this section, if none does."""
    ref = Ref(entry.kind, entry.id)
    if entry.retired:
        return tell("pages.no_longer_sold")
    if giver := prices.comes_with(ref, section.id):
        return tell("pages.comes_with", giver=context.words.link(giver.address))
    if prices.of_section[section.id]:
        return ()
    given = section.id in context.granted_into
    return tell("pages.only_granted" if given else "pages.never_sold")


def _buying(
    context: PageContext,
    prices: PriceList,
    terms: RuleTerms,
    entry: Entry[Formula],
    once: list[b.FactRow],
) -> b.Blocks:
    """Its price in each stage, for each section that holds it."""
    blocks: list[b.Block] = []
    labels = []
    for section in prices.sections_of(entry.kind):
        offers, name = prices.of_section[section.id], context.words.link(section.address)
        if not section.entry_rules:
            labels.append(name)
            continue
        if section.play:
            held = [*entry_facts(context, section, entry), *([] if blocks else once)]
            blocks += b.titled(translate("pages.in_play"), b.stat_block(held))
            continue
        sold = [offer for offer in offers if prices.for_sale(offer, entry)]
        quotes = [(say(it.stage.name), prices.quote(it, entry)) for it in sold if it.buy.pay]
        adjustments = dict.fromkeys(at for _, quote in quotes for at in quote.left_out)
        limits = [terms.limit(rule) for rule in section.requires if terms.known(rule.holds) is None]
        if section.limit and quotes:
            limits.append(most_in_all(terms, section.limit))
        if why := _unsold(prices, context, section, entry):
            facts = [row("pages.not_for_sale", why)]
        else:
            facts = prices.facts((offer, _price(prices, terms, offer, entry)) for offer in offers)
            facts += [row("pages.limits", *limits)] if limits else []
        if adjustments:
            facts.append(row("pages.may_change_with", context.words.links(adjustments)))
        rising = [(stage, it.ladder) for stage, it in quotes if len({*it.ladder.values()}) > 1]
        blocks += (
            b.heading(tell("pages.price_in", section=name) if blocks else translate("pages.price")),
            *b.stat_block(facts if blocks else facts + once),
        )
        if rising:
            blocks += ladder_grid(translate("pages.prices_of", name=entry.name), section, rising)
    blocks = blocks or list(b.stat_block(once))
    if labels:
        also = b.paragraph(tell("pages.also_named_under", sections=labels), quiet=True)
        blocks.append(b.Aside((also,)))
    return tuple(blocks)
