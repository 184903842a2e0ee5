"""The parts of a character sheet: sections, budgets, checks, derived values and options."""

from __future__ import annotations

from collections.abc import Iterator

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
from .wording import qualified, row


def sections_page(context: PageContext) -> b.Page:
    cards = tuple(context.card(section.address) for section in context.rules.sections)
    free = [Address("stages", stage.id) for stage in context.rules.stages if stage.any_order]
    key = "pages.sections_note_any_order" if free else "pages.sections_note"
    order = b.paragraph(tell(key, stages=map(context.words.link, free)))
    return group_page("sections", (order, b.Cards(cards)))


def adjustment_words(terms: RuleTerms, adjustment: Adjustment[Formula]) -> Words:
    price = terms.value(adjustment.price)
    if adjustment.when:
        return tell("pages.costs_if", condition=terms.clause(adjustment.when), price=price)
    return tell("pages.costs", price=price)


def section_page(context: PageContext, prices: PriceList, section: Section[Formula]) -> b.Page:
    address, terms = section.address, prices.general_terms(section)
    offers = prices.of_section[section.id]
    stated = prices.facts((it, prices.line(it, each=True)) for it in offers)
    blocks = [
        *context.opening(address),
        *b.stat_block(_section_rules(context, terms, section)),
        *b.titled(translate("pages.price"), b.stat_block(stated)),
    ]
    for adjustment in section.adjustments:
        here = address / "adjustments" / adjustment.id
        stages = [context.words.link(Address("stages", stage)) for stage in adjustment.stages]
        scope = say(" ", tell("pages.holds_in", stages=stages)) if stages else ""
        blocks += (
            b.heading(adjustment.name, here, 3 if offers else 2),
            *context.text(here, 3),
            b.paragraph(adjustment_words(terms, adjustment), scope, quiet=bool(context.note(here))),
            *context.closing(here),
        )
    blocks += (*context.closing(address), *context.see_also(address))
    around = context.around(address, [each.address for each in context.rules.sections])
    label, trail = member_name("sections"), group_links("sections")
    return b.Page(address, section.name, tuple(blocks), label, trail, *around)


def _section_rules(
    context: PageContext, terms: RuleTerms, section: Section[Formula]
) -> Iterator[b.FactRow]:
    address, words = section.address, context.words
    yield _holds(context, section)
    yield from section_facts(context, section) if section.play else ()
    yield terms.conditions(translate("pages.requires"), section.requires)
    yield terms.fact("pages.pick_limit", section.limit, address / "limit")
    asked = ((address / "choices" / c.id, c) for c in section.choices if not c.recorded)
    yield terms.choices(translate("pages.choose"), asked)
    records = ((address / "records" / id, rule) for id, rule in section.records.items())
    noted = (terms.answer(at, words.name(at), terms.value(rule)) for at, rule in records)
    yield b.FactRow(tell("pages.recorded"), tuple(noted))
    checks = (check for check in section.checks if check.id != address / "from")
    yield terms.conditions(translate("pages.conditions"), checks)
    yield row("pages.changed_by", context.some_links(context.contributors.get(address, ())))
    rungs = (qualified(say(name), say(figure(at))) for name, at in section.ladder)
    yield row("pages.ladder", series(rungs, "commas"), anchor=address / "ladder")
    if section.required:
        always = terms.known(section.required)
        key = {True: "pages.always", False: "pages.never", None: "pages.required_if"}[always]
        when = tell(key, condition=terms.clause(section.required))
        yield row("pages.must_be_filled", when, anchor=address / "required")
    yield from _limits(context, terms, section) if section.form != "picks" else ()
    often = repeats(section.repeat, section.choices) if section.repeat else ""
    yield row("pages.each_can_be_taken", often, anchor=address / "repeat")
    if section.quantity:
        yield row("pages.quantity", tell("pages.quantity_note"))
    if section.dormant:
        yield row("pages.lost_prerequisites", tell("pages.dormant_note"))


def _holds(context: PageContext, section: Section[Formula]) -> b.FactRow:
    lists, more = context.places(section, itself=False), []
    if section.source:
        source = context.words.link(Address("sections", section.source))
        lists = tell("formula.your_section", section=source)
        more = [b.FactLine(tell("pages.each_is_a_copy"), section.address / "from")]
    key = "pages.section_form_from" if lists else "pages.section_form"
    holds = tell(key, form="single" if section.single else section.form, lists=lists)
    holds = tell("pages.section_open", holds=holds) if section.open else holds
    return b.FactRow(tell("pages.holds"), (b.FactLine(holds, section.address / "single"), *more))


def _limits(
    context: PageContext, terms: RuleTerms, section: Section[Formula]
) -> Iterator[b.FactRow]:
    """Verdicts point at these, so they are stated even where the book leaves them as they come."""
    scale, rated = section.scale or Scale(), section.form == "ratings"

    def limit(name: str, key: str, value: Words | str) -> b.FactRow:
        said = b.remarked(say(value), unless_entry_differs(context, section, key))
        return row(name, said, anchor=section.address / key)

    none = translate("pages.no_limit")
    lowest = label(section, 0) if rated else none
    yield terms.fact("pages.starts_at", scale.base, section.address / "base")
    yield limit("pages.lowest", "min", terms.capitalised(scale.min) if scale.min else lowest)
    yield limit("pages.highest", "max", terms.capitalised(scale.max) if scale.max else none)
    if rated:
        yield limit("pages.in_steps_of", "increment", figure(scale.increment or 1))


def unless_entry_differs(context: PageContext, section: Section[Formula], key: str) -> str:
    """A remark on this key of the section's scale, if a kind or an entry has its own."""
    kinds = [context.kinds[id] for id in section.type.kinds if section.entry_rules]
    own = any(getattr(it.rated, key, None) for kind in kinds for it in (kind, *kind.entries))
    return translate("pages.unless_entry_differs") if own else ""


def checks_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = [b.paragraph(translate("pages.checks_note"))]
    for check in context.rules.checks:
        rule = b.stat_block([RuleTerms(context).conditions(translate("pages.rule"), [check])])
        title = b.heading(context.words.name(check.id), check.id)
        blocks += (title, *context.changed(check.id), *rule)
        blocks += context.closing(check.id) if check.id in context.book.about else ()
    return group_page("checks", blocks)


def derived_page(context: PageContext) -> b.Page:
    parts = (derived_part(context, derived) for derived in context.rules.derived)
    return group_page("derived", (block for part in parts for block in part))


def options_page(context: PageContext) -> b.Page:
    parts = map(context.part, context.things("options"))
    return group_page("options", (block for part in parts for block in part))
