"""The parts of a character sheet: sections, budgets, checks, derived values and options."""

from __future__ import annotations

from ..formula.phrases import Words, capital, figure, say, series
from ..formula.tree import Formula
from ..runtime.values.rules import Adjustment, Budget, Scale, Section
from . import blocks as b
from .context import GROUPS, PageContext, group_links
from .formulas import working
from .prices import PriceList
from .terms import RuleTerms, repeats

_FORMS = {
    "ratings": "Ratings",
    "picks": "Picks",
    "number": "A number, which adds up over the steps",
}
_LEFTOVERS = {"allow": "", "warn": "Allowed, with a warning", "forbid": "Not allowed: spend it all"}


def sections_page(context: PageContext) -> b.Page:
    cards = b.Cards(
        tuple(context.card(f"sections.{section.id}") for section in context.rules.sections)
    )
    order = b.paragraph(
        "A sheet has these headings. Within one step, they are applied in this order."
    )
    return b.Page("sections", GROUPS["sections"], (order, cards))


def adjustment_words(terms: RuleTerms, adjustment: Adjustment[Formula]) -> Words:
    when = say("If ", terms.clause(adjustment.when), ", it") if adjustment.when else say("It")
    return say(when, " costs ", terms.value(adjustment.price), ".")


def section_page(context: PageContext, prices: PriceList, section: Section[Formula]) -> b.Page:
    address, terms = f"sections.{section.id}", prices.general_terms(section)
    offers = prices.of_section[section.id]
    blocks = [
        *context.opening(address),
        *b.stat_block(_section_rules(context, terms, section)),
        *b.titled(
            "Price", b.stat_block(prices.facts((offer, prices.rule(offer)) for offer in offers))
        ),
    ]
    for adjustment in section.adjustments:
        here = f"{address}.adjustments.{adjustment.id}"
        stages = [context.words.link(f"stages.{stage}") for stage in adjustment.stages]
        scope = say(" This holds in ", series(stages), ".") if stages else ""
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
    around = context.around(address, [f"sections.{each.id}" for each in context.rules.sections])
    return b.Page(
        address, section.name, tuple(blocks), "Sheet section", group_links("sections"), *around
    )


def _section_rules(
    context: PageContext, terms: RuleTerms, section: Section[Formula]
) -> list[b.FactRow]:
    address, lists = f"sections.{section.id}", context.places(section, itself=False)
    form = "One pick" if section.single else _FORMS[section.form]
    facts = [
        b.fact(
            "Holds",
            form,
            lists and say(" from ", lists),
            ", or any other that you name" * section.open,
            anchor=f"{address}.single",
        ),
        terms.conditions("Requires", section.requires),
        terms.fact("Most picks", section.limit, f"{address}.limit"),
        terms.choices("Choose", ((f"{address}.choices.{c.id}", c) for c in section.choices)),
        terms.conditions("Conditions", section.checks),
    ]
    if section.required:
        always = terms.known(section.required)
        when = (
            say("If ", terms.clause(section.required))
            if always is None
            else "Always"
            if always
            else "Never"
        )
        facts.append(b.fact("Must be filled", when, anchor=f"{address}.required"))
    if section.form != "picks":
        facts += _limits(context, terms, section)
    if section.repeat:
        facts.append(
            b.fact(
                "Each can be taken",
                repeats(section.repeat, section.choices),
                anchor=f"{address}.repeat",
            )
        )
    if section.quantity:
        facts.append(b.fact("Quantity", "Take as many of each as you like. Prices are for one."))
    if section.dormant:
        facts.append(b.fact("Lost prerequisites", "The pick sleeps until they return."))
    return facts


def _limits(context: PageContext, terms: RuleTerms, section: Section[Formula]) -> list[b.FactRow]:
    """Verdicts point at these, so they are stated even where the book leaves them as they come."""
    address, scale = f"sections.{section.id}", section.scale or Scale()
    rated = section.form == "ratings"
    kinds = [context.kinds[kind] for kind in section.type.kinds] if section.entry_rules else []
    scales = [it.rated for kind in kinds for it in (kind, *kind.entries) if it.rated]

    def limit(label: str, key: str, value: Words | str) -> b.FactRow:
        varies = any(getattr(own, key) is not None for own in scales)
        note = b.styled("note", " (unless an entry says otherwise)" * varies)
        return b.fact(label, value, note, anchor=f"{address}.{key}")

    low = capital(terms.value(scale.min)) if scale.min else "0" if rated else "No limit"
    high = capital(terms.value(scale.max)) if scale.max else "No limit"
    facts = [
        terms.fact("Starts at", scale.base, f"{address}.base"),
        limit("Lowest", "min", low),
        limit("Highest", "max", high),
    ]
    return facts + [limit("In steps of", "increment", figure(scale.increment or 1))] * rated


def _is_funded(context: PageContext, budget: Budget[Formula]) -> bool:
    return budget.allowed is not None and context.words.known(budget.allowed) != 0


def allowance(context: PageContext, budget: Budget[Formula]) -> Words:
    if budget.allowed is None or not _is_funded(context, budget):
        givers = context.some_links(context.contributors.get(f"budgets.{budget.id}", ()))
        return say("Only what is granted by ", givers) if givers else say("Nothing")
    return capital(context.words.value(budget.allowed))


def budgets_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = []
    for budget in context.rules.budgets:
        rules = {
            "You have": allowance(context, budget),
            "Changed by": context.some_links(context.contributors.get(f"budgets.{budget.id}", ()))
            * _is_funded(context, budget),
            "Spent in": context.words.links(f"stages.{stage}" for stage in budget.stages),
            "Lapses after": context.words.link(f"stages.{budget.until}") if budget.until else (),
            "Starts anew": say(f"With each {budget.resets}" if budget.resets else ""),
            "Any left over": say(_LEFTOVERS[budget.leftover]),
        }
        facts = [b.fact(label, words) for label, words in rules.items() if words]
        blocks += context.part(f"budgets.{budget.id}", *b.stat_block(facts))
    return b.Page("budgets", GROUPS["budgets"], tuple(blocks))


def checks_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = [b.paragraph("These must hold after every step.")]
    for check in context.rules.checks:
        rule = b.stat_block([RuleTerms(context).conditions("Rule", [check])])
        blocks += (
            b.heading(context.words.name(check.id), check.id),
            *context.changed(check.id),
            *rule,
        )
        blocks += context.closing(check.id) if check.id in context.book.about else ()
    return b.Page("checks", GROUPS["checks"], tuple(blocks))


def derived_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = []
    for derived in context.rules.derived:
        address, facts = f"derived.{derived.id}", working(context, derived)
        if bonuses := context.some_links(context.contributors.get(address, ())):
            facts.append(b.fact("Bonuses from", bonuses))
        blocks += context.part(address, *b.stat_block(facts))
    return b.Page("derived", GROUPS["derived"], tuple(blocks))


def named_things_page(context: PageContext, group: str) -> b.Page:
    """For the things that have only a name and a text."""
    stacking = {
        f"bonus_types.{bonus.type}": bonus.stacks
        for kind in context.rules.kinds
        for entry in kind.entries
        for bonus in (*kind.bonuses, *entry.bonuses, *(x for r in entry.ranks for x in r.bonuses))
    }
    rules = {
        True: "Bonuses of this type add up.",
        False: "Only the best bonus and the worst penalty of this type count.",
    }
    blocks: list[b.Block] = []
    for address in context.things(group):
        blocks += context.part(
            address, *([b.paragraph(rules[stacking[address]])] if address in stacking else [])
        )
    return b.Page(group, GROUPS[group], tuple(blocks))
