"""The parts of a character sheet: sections, budgets, checks, derived values and options."""

from __future__ import annotations

from ..formula.phrases import Words, capital, figure, say, tell
from ..formula.tree import Formula
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Adjustment, Budget, Scale, Section
from . import blocks as b
from .context import PageContext, group_links, group_page, member_name
from .formulas import working
from .prices import PriceList
from .terms import RuleTerms, repeats


def sections_page(context: PageContext) -> b.Page:
    cards = b.Cards(
        tuple(context.card(Address("sections", section.id)) for section in context.rules.sections)
    )
    order = b.paragraph(translate("pages.sections_note"))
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
            b.stat_block(prices.facts((offer, prices.rule(offer)) for offer in offers)),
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
    form = "single" if section.single else section.form
    holds = tell(
        "pages.section_form_from" if lists else "pages.section_form", form=form, lists=lists
    )
    if section.open:
        holds = tell("pages.section_open", holds=holds)
    facts = [
        b.fact(translate("pages.holds"), holds, anchor=address / "single"),
        terms.conditions(translate("pages.requires"), section.requires),
        terms.fact(translate("pages.pick_limit"), section.limit, address / "limit"),
        terms.choices(
            translate("pages.choose"), ((address / "choices" / c.id, c) for c in section.choices)
        ),
        terms.conditions(translate("pages.conditions"), section.checks),
    ]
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


def _limits(context: PageContext, terms: RuleTerms, section: Section[Formula]) -> list[b.FactRow]:
    """Verdicts point at these, so they are stated even where the book leaves them as they come."""
    address, scale = Address("sections", section.id), section.scale or Scale()
    rated = section.form == "ratings"
    kinds = [context.kinds[kind] for kind in section.type.kinds] if section.entry_rules else []
    scales = [it.rated for kind in kinds for it in (kind, *kind.entries) if it.rated]

    def limit(label: str, key: str, value: Words | str) -> b.FactRow:
        varies = any(getattr(own, key) is not None for own in scales)
        note = translate("pages.unless_entry_differs") if varies else ""
        return b.fact(label, b.remarked(say(value), note), anchor=address / key)

    low = (
        capital(terms.value(scale.min))
        if scale.min
        else "0"
        if rated
        else translate("pages.no_limit")
    )
    high = capital(terms.value(scale.max)) if scale.max else translate("pages.no_limit")
    facts = [
        terms.fact(translate("pages.starts_at"), scale.base, address / "base"),
        limit(translate("pages.lowest"), "min", low),
        limit(translate("pages.highest"), "max", high),
    ]
    return (
        facts
        + [limit(translate("pages.in_steps_of"), "increment", figure(scale.increment or 1))] * rated
    )


def _is_funded(context: PageContext, budget: Budget[Formula]) -> bool:
    return budget.allowed is not None and context.words.known(budget.allowed) != 0


def allowance(context: PageContext, budget: Budget[Formula]) -> Words:
    if budget.allowed is None or not _is_funded(context, budget):
        givers = context.some_links(context.contributors.get(Address("budgets", budget.id), ()))
        return tell("pages.only_granted_by", givers=givers) if givers else tell("pages.nothing")
    return capital(context.words.value(budget.allowed))


def budgets_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = []
    for budget in context.rules.budgets:
        rules = {
            translate("pages.you_have"): allowance(context, budget),
            translate("pages.changed_by"): context.some_links(
                context.contributors.get(Address("budgets", budget.id), ())
            )
            * _is_funded(context, budget),
            translate("pages.spent_in"): context.words.links(
                Address("stages", stage) for stage in budget.stages
            ),
            translate("pages.lapses_after"): context.words.link(Address("stages", budget.until))
            if budget.until
            else (),
            translate("pages.starts_anew"): tell("pages.resets", when=budget.resets)
            if budget.resets
            else (),
            translate("pages.any_left_over"): ()
            if budget.leftover == "allow"
            else tell("pages.leftover", rule=budget.leftover),
        }
        facts = [b.fact(label, words) for label, words in rules.items() if words]
        blocks += context.part(Address("budgets", budget.id), *b.stat_block(facts))
    return group_page("budgets", blocks)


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
    blocks: list[b.Block] = []
    for derived in context.rules.derived:
        address, facts = Address("derived", derived.id), working(context, derived)
        if bonuses := context.some_links(context.contributors.get(address, ())):
            facts.append(b.fact(translate("pages.bonuses_from"), bonuses))
        blocks += context.part(address, *b.stat_block(facts))
    return group_page("derived", blocks)


def named_things_page(context: PageContext, group: str) -> b.Page:
    """For the things that have only a name and a text."""
    stacking = {
        Address("bonus_types", bonus.type): bonus.stacks
        for kind in context.rules.kinds
        for entry in kind.entries
        for bonus in (*kind.bonuses, *entry.bonuses, *(x for r in entry.ranks for x in r.bonuses))
    }
    rules = {
        True: translate("pages.bonuses_stack"),
        False: translate("pages.bonuses_do_not_stack"),
    }
    blocks: list[b.Block] = []
    for address in context.things(group):
        blocks += context.part(
            address, *([b.paragraph(rules[stacking[address]])] if address in stacking else [])
        )
    return group_page(group, blocks)
