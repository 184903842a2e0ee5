"""The parts of a character sheet: sections, budgets, checks, derived values and options."""

from __future__ import annotations

from ..formula.english import label
from ..formula.phrases import Words, figure, say, series, tell
from ..formula.tree import Formula
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Adjustment, Scale, Section
from . import blocks as b
from .context import PageContext, group_links, group_page, member_name
from .formulas import derived_part
from .play import section_facts
from .prices import PriceList
from .terms import RuleTerms, repeats
from .wording import qualified


def sections_page(context: PageContext) -> b.Page:
    cards = b.Cards(
        tuple(context.card(Address("sections", section.id)) for section in context.rules.sections)
    )
    free = [Address("stages", stage.id) for stage in context.rules.stages if stage.any_order]
    order = b.paragraph(
        tell("pages.sections_note_any_order", stages=map(context.words.link, free))
        if free
        else translate("pages.sections_note")
    )
    return group_page("sections", (order, cards))


def adjustment_words(terms: RuleTerms, adjustment: Adjustment[Formula]) -> Words:
    price = terms.value(adjustment.price)
    if adjustment.when:
        return tell("pages.costs_if", condition=terms.clause(adjustment.when), price=price)
    return tell("pages.costs", price=price)


def section_page(context: PageContext, prices: PriceList, section: Section[Formula]) -> b.Page:
    address, terms = Address("sections", section.id), prices.general_terms(section)
    offers = prices.of_section[section.id]
    blocks = [
        *context.opening(address),
        *b.stat_block(_section_rules(context, terms, section)),
        *b.titled(
            translate("pages.price"),
            b.stat_block(prices.facts((it, prices.line(it, each=True)) for it in offers)),
        ),
    ]
    for adjustment in section.adjustments:
        here = address / "adjustments" / adjustment.id
        stages = [context.words.link(Address("stages", stage)) for stage in adjustment.stages]
        scope = say(" ", tell("pages.holds_in", stages=stages)) if stages else ""
        rule = b.paragraph(
            adjustment_words(terms, adjustment), scope, quiet=bool(context.note(here))
        )
        blocks += (
            b.heading(adjustment.name, here, 3 if offers else 2),
            *context.text(here, 3),
            rule,
            *context.closing(here),
        )
    blocks += (*context.closing(address), *context.see_also(address))
    around = context.around(
        address, [Address("sections", each.id) for each in context.rules.sections]
    )
    return b.Page(
        address,
        section.name,
        tuple(blocks),
        member_name("sections"),
        group_links("sections"),
        *around,
    )


def _section_rules(
    context: PageContext, terms: RuleTerms, section: Section[Formula]
) -> list[b.FactRow]:
    address, lists = Address("sections", section.id), context.places(section, itself=False)
    if section.source:
        lists = tell(
            "formula.your_section", section=context.words.link(Address("sections", section.source))
        )
    form = "single" if section.single else section.form
    holds = tell(
        "pages.section_form_from" if lists else "pages.section_form", form=form, lists=lists
    )
    if section.open:
        holds = tell("pages.section_open", holds=holds)
    facts = [
        b.FactRow(
            tell("pages.holds"),
            (
                b.FactLine(holds, address / "single"),
                *[b.FactLine(tell("pages.each_is_a_copy"), address / "from")]
                * bool(section.source),
            ),
        ),
        *(section_facts(context, section) if section.play else ()),
        terms.conditions(translate("pages.requires"), section.requires),
        terms.fact(translate("pages.pick_limit"), section.limit, address / "limit"),
        terms.choices(
            translate("pages.choose"),
            ((address / "choices" / c.id, c) for c in section.choices if not c.recorded),
        ),
        _records(context, terms, section),
        terms.conditions(
            translate("pages.conditions"), (c for c in section.checks if c.id != address / "from")
        ),
    ]
    if givers := context.some_links(context.contributors.get(address, ())):
        facts.append(b.fact(translate("pages.changed_by"), givers))
    if section.ladder:
        rungs = (qualified(say(name), say(figure(at))) for name, at in section.ladder)
        facts.append(
            b.fact(translate("pages.ladder"), series(rungs, "commas"), anchor=address / "ladder")
        )
    if section.required:
        always = terms.known(section.required)
        when = (
            tell("pages.required_if", condition=terms.clause(section.required))
            if always is None
            else translate("pages.always")
            if always
            else translate("pages.never")
        )
        facts.append(b.fact(translate("pages.must_be_filled"), when, anchor=address / "required"))
    if section.form != "picks":
        facts += _limits(context, terms, section)
    if section.repeat:
        facts.append(
            b.fact(
                translate("pages.each_can_be_taken"),
                repeats(section.repeat, section.choices),
                anchor=address / "repeat",
            )
        )
    if section.quantity:
        facts.append(b.fact(translate("pages.quantity"), translate("pages.quantity_note")))
    if section.dormant:
        facts.append(b.fact(translate("pages.lost_prerequisites"), translate("pages.dormant_note")))
    return facts


def _records(context: PageContext, terms: RuleTerms, section: Section[Formula]) -> b.FactRow:
    lines = []
    for id, rule in section.records.items():
        address = section.address / "records" / id
        note = b.styled("note", context.note(address))
        line = b.tell(
            "pages.choice_with_note" if note else "pages.choice",
            name=b.styled("strong", context.words.name(address)),
            sort=terms.value(rule),
            note=note,
        )
        lines.append(b.FactLine(line, address))
    return b.FactRow(tell("pages.recorded"), tuple(lines))


def _limits(context: PageContext, terms: RuleTerms, section: Section[Formula]) -> list[b.FactRow]:
    """Verdicts point at these, so they are stated even where the book leaves them as they come."""
    address, scale = Address("sections", section.id), section.scale or Scale()
    rated = section.form == "ratings"
    kinds = [context.kinds[kind] for kind in section.type.kinds] if section.entry_rules else []
    scales = [it.rated for kind in kinds for it in (kind, *kind.entries) if it.rated]

    def limit(name: str, key: str, value: Words | str) -> b.FactRow:
        varies = any(getattr(own, key) is not None for own in scales)
        note = translate("pages.unless_entry_differs") if varies else ""
        return b.fact(name, b.remarked(say(value), note), anchor=address / key)

    low = (
        terms.capitalised(scale.min)
        if scale.min
        else label(section, 0)
        if rated
        else translate("pages.no_limit")
    )
    high = terms.capitalised(scale.max) if scale.max else translate("pages.no_limit")
    facts = [
        terms.fact(translate("pages.starts_at"), scale.base, address / "base"),
        limit(translate("pages.lowest"), "min", low),
        limit(translate("pages.highest"), "max", high),
    ]
    return (
        facts
        + [limit(translate("pages.in_steps_of"), "increment", figure(scale.increment or 1))] * rated
    )


def checks_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = [b.paragraph(translate("pages.checks_note"))]
    for check in context.rules.checks:
        rule = b.stat_block([RuleTerms(context).conditions(translate("pages.rule"), [check])])
        blocks += (
            b.heading(context.words.name(check.id), check.id),
            *context.changed(check.id),
            *rule,
        )
        blocks += context.closing(check.id) if check.id in context.book.about else ()
    return group_page("checks", blocks)


def derived_page(context: PageContext) -> b.Page:
    parts = (derived_part(context, derived) for derived in context.rules.derived)
    return group_page("derived", (block for part in parts for block in part))


def options_page(context: PageContext) -> b.Page:
    parts = map(context.part, context.things("options"))
    return group_page("options", (block for part in parts for block in part))
