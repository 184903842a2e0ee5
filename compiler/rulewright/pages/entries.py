"""The page of one entry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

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
from .wording import and_more, qualified

_LONGEST_FIGURE = 24
_MOST_UNLOCKS = 80


def entry_page(context: PageContext, prices: PriceList, kind_pages: KindPages, ref: Ref) -> b.Page:
    entry, kind, address = context.graph.entries[ref], context.kinds[ref.kind], Address(ref.address)
    terms = prices.terms(entry)
    changed = {
        Address(c.address).parts[3]
        for c in context.changes.get(address, ())
        if c.address != address
    }
    long_fields = kind_pages.long_fields(kind, entry)
    fields = [
        b.fact(b.inline(field.name, change_badge() if field.id in changed else ()), value)
        for field in kind.fields
        if field.id not in long_fields and (value := kind_pages.field_value(kind, field, entry))
    ]
    fields += (
        b.fact(context.words.link(value.body.address), terms.derived(value))
        for value in context.values_of(kind.id).values()
    )
    figures = tuple(
        f
        for f in fields
        if len(b.text(f.lines[0].content)) <= _LONGEST_FIGURE
        and not any(b.spans(f.lines[0].content, "strong", "em"))
    )
    unlocks, givers = context.graph.unlocks(ref), context.graph.granted_by(ref)
    facts = [
        *(fact for fact in fields if fact not in figures),
        *_rules(terms, kind, entry),
        *_edges(context, ref, [*(edge for edge in unlocks if edge.direct), *givers]),
    ]
    facts = [fact for fact in facts if fact.lines]
    shown = (*(edge.target.address for edge in unlocks), *(edge.source.address for edge in givers))
    graph = neighbourhood(context, ref)
    ends = (*(edge.target for edge in unlocks), *(e.source for e in context.graph.requires(ref)))
    link = Phrase(
        translate("pages.all_prerequisites", kinds=context.words.plural(kind.id)),
        diagrams_address(kind.id),
    )
    whole = [b.paragraph((link,))] if any(end.kind == kind.id for end in ends) else []
    opening, embedded = before_last_entries(context.opening(address))
    blocks = (
        *opening,
        *((b.Facts(tuple(facts), figures),) if facts or figures else ()),
        *(block for blocks in long_fields.values() for block in blocks),
        *b.titled(translate("pages.ranks"), _ranks(context, terms, entry, address)),
        *_buying(context, prices, terms, entry, _repeat(context, prices, kind, entry)),
        *context.closing(address),
        *embedded,
        *(
            (b.Aside((b.heading(translate("pages.before_and_after")), graph, *whole)),)
            if graph
            else ()
        ),
        *context.see_also(address, shown),
    )
    before, after = kind_pages.neighbours(ref)
    trail = (
        *group_links("kinds"),
        Phrase(context.words.plural(kind.id), Address("kinds", kind.id)),
    )
    return b.Page(address, entry.name, blocks, kind.name, trail, before, after)


def _rules(terms: RuleTerms, kind: Kind[Formula], entry: Entry[Formula]) -> Iterator[b.FactRow]:
    address = Address("entries", kind.id, entry.id)

    # A rule that this entry is known to pass says nothing about it.
    requires, checks = (
        [rule for rule in rules if terms.known(rule.holds) is not True]
        for rules in ((*entry.requires, *kind.requires), (*kind.checks, *entry.checks))
    )
    yield terms.conditions(translate("pages.requires"), requires)
    holders = ((Address("kinds", kind.id), kind), (address, entry))
    if choices := [(at / "choices" / c.id, c) for at, it in holders for c in it.choices]:
        yield terms.choices(translate("pages.choose"), choices)
    if checks:
        yield terms.exclusions(c for c in checks if c.code == "excluded")
        yield terms.conditions(
            translate("pages.conditions"), (c for c in checks if c.code != "excluded")
        )
    yield from terms.scale(entry.rated, address / "rated")
    if grants := (*kind.grants, *entry.grants):
        yield terms.effects(translate("pages.grants"), grants)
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
    usual = Repeat() if section and section.quantity else Repeat(max=1)
    repeat = entry.repeat or (section and section.repeat) or kind.repeat or usual
    choices = (*kind.choices, *entry.choices, *(section.choices if section else ()))
    labelled = section and not section.entry_rules
    label = (
        translate("pages.taken_in", section=section.name)
        if section and labelled
        else translate("pages.can_be_taken")
    )
    return [
        b.fact(
            label, repeats(repeat, choices), anchor=Address("entries", kind.id, entry.id, "repeat")
        )
    ]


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
        rows[label][qualified(other, series(notes, "commas"))] = None
    for label, names in rows.items():
        shown = series([*names][:_MOST_UNLOCKS], "commas")
        yield b.fact(label, and_more(shown, len(names) - _MOST_UNLOCKS))


def _ranks(
    context: PageContext, terms: RuleTerms, entry: Entry[Formula], address: Address
) -> b.Blocks:
    facts = []
    for rank in entry.ranks:
        here = address / "ranks" / str(rank.at)
        needs = (line for condition in rank.requires for line in terms.condition(condition))
        gains = terms.effects("", (*rank.grants, *rank.bonuses))
        lines = (
            *((b.FactLine(note),) if (note := context.note(here)) else ()),
            *(
                b.FactLine(
                    b.inline(b.styled("em", translate("pages.rank_requires")), " ", need), at
                )
                for need, at in needs
            ),
            *(
                b.FactLine(b.inline(b.styled("em", translate("pages.rank_grants")), " ", gain))
                for gain, _ in gains.lines
            ),
        )
        facts.append(
            b.FactRow(
                tell("pages.rank_heading", rank=context.words.ratings.label(entry.kind, rank.at)),
                lines,
            )
        )
    return b.stat_block(facts)


def _price(
    prices: PriceList, terms: RuleTerms, offer: StageOffer, entry: Entry[Formula]
) -> b.Inlines:
    if not prices.for_sale(offer, terms):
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
    price: b.Inlines = (
        prices.span(offer, prices.ladder(offer, entry).values())
        if buy.pay and prices.is_whole(offer, entry)
        else prices.line(offer, terms, each=True)
    )
    return b.remarked(price, b.series(notes, "semicolons"))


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
        offers, name = (
            prices.of_section[section.id],
            context.words.link(Address("sections", section.id)),
        )
        if not section.entry_rules:
            labels.append(name)
            continue
        if section.play:
            held = [*entry_facts(context, section, entry), *([] if blocks else once)]
            blocks += b.titled(translate("pages.in_play"), b.stat_block(held))
            continue
        sold = [offer for offer in offers if prices.for_sale(offer, terms)]
        adjustments = dict.fromkeys(a for o in sold for a in prices.possible_adjustments(o, entry))
        limits = [terms.limit(rule) for rule in section.requires if terms.known(rule.holds) is None]
        if section.limit and any(offer.buy.pay for offer in sold):
            limits.append(most_in_all(terms, section.limit))
        if why := _unsold(prices, context, section, entry):
            facts = [b.fact(translate("pages.not_for_sale"), why)]
        else:
            facts = prices.facts((offer, _price(prices, terms, offer, entry)) for offer in offers)
            facts.append(b.FactRow(tell("pages.limits"), tuple(map(b.FactLine, limits))))
        if adjustments:
            facts.append(
                b.fact(translate("pages.may_change_with"), context.words.links(adjustments))
            )
        facts += [] if blocks else once
        ladders = [(say(o.stage.name), prices.ladder(o, entry)) for o in sold if o.buy.pay]
        blocks += (
            b.heading(tell("pages.price_in", section=name) if blocks else translate("pages.price")),
            *b.stat_block(facts),
            *ladder_grid(
                translate("pages.prices_of", name=entry.name),
                section,
                [x for x in ladders if len({*x[1].values()}) > 1],
            ),
        )
    if not blocks:
        blocks += b.stat_block(once)
    if labels:
        blocks.append(
            b.Aside((b.paragraph(tell("pages.also_named_under", sections=labels), quiet=True),))
        )
    return tuple(blocks)
