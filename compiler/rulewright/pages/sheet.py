"""The parts of a character sheet: sections, budgets, checks, derived values and options."""

from __future__ import annotations

from ..formula.phrases import Words, capital, figure, say, series
from ..formula.tree import Formula
from ..runtime.rules import Adjustment, Budget, Scale, Section
from . import blocks as b
from .formulas import working
from .prices import Prices
from .shelf import GROUPS, Shelf, up
from .terms import Terms, repeats

_FORMS = {
    "ratings": "Ratings",
    "picks": "Picks",
    "number": "A number, which adds up over the steps",
}
_LEFTOVERS = {"allow": "", "warn": "Allowed, with a warning", "forbid": "Not allowed: spend it all"}


def sections_page(shelf: Shelf) -> b.Page:
    cards = b.Cards(tuple(shelf.card(f"sections.{section.id}") for section in shelf.rules.sections))
    order = b.paragraph(
        "A sheet has these headings. Within one step, they are applied in this order."
    )
    return b.Page("sections", GROUPS["sections"], (order, cards))


def adjustment_words(terms: Terms, adjustment: Adjustment[Formula]) -> Words:
    when = say("If ", terms.clause(adjustment.when), ", it") if adjustment.when else say("It")
    return say(when, " costs ", terms.value(adjustment.price), ".")


def section_page(shelf: Shelf, prices: Prices, section: Section[Formula]) -> b.Page:
    address, terms = f"sections.{section.id}", prices.general_terms(section)
    offers = prices.of_section[section.id]
    blocks = [
        *shelf.opening(address),
        *b.stat_block(_section_rules(shelf, terms, section)),
        *b.titled(
            "Price", b.stat_block(prices.facts((offer, prices.rule(offer)) for offer in offers))
        ),
    ]
    for adjustment in section.adjustments:
        here = f"{address}.adjustments.{adjustment.id}"
        stages = [shelf.words.link(f"stages.{stage}") for stage in adjustment.stages]
        scope = say(" This holds in ", series(stages), ".") if stages else ""
        rule = b.paragraph(adjustment_words(terms, adjustment), scope, quiet=bool(shelf.note(here)))
        blocks += (
            b.heading(adjustment.name, here, 3 if offers else 2),
            *shelf.text(here, 3),
            rule,
            *shelf.closing(here),
        )
    blocks += (*shelf.closing(address), *shelf.see_also(address))
    around = shelf.around(address, [f"sections.{each.id}" for each in shelf.rules.sections])
    return b.Page(address, section.name, tuple(blocks), "Sheet section", up("sections"), *around)


def _section_rules(shelf: Shelf, terms: Terms, section: Section[Formula]) -> list[b.Fact]:
    address, lists = f"sections.{section.id}", shelf.places(section, itself=False)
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
        facts += _limits(shelf, terms, section)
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


def _limits(shelf: Shelf, terms: Terms, section: Section[Formula]) -> list[b.Fact]:
    """Verdicts point at these, so they are stated even where the book leaves them as they come."""
    address, scale = f"sections.{section.id}", section.scale or Scale()
    rated = section.form == "ratings"
    kinds = [shelf.kinds[kind] for kind in section.type.kinds] if section.entry_rules else []
    scales = [it.rated for kind in kinds for it in (kind, *kind.entries) if it.rated]

    def limit(label: str, key: str, value: Words | str) -> b.Fact:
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


def _is_funded(shelf: Shelf, budget: Budget[Formula]) -> bool:
    return budget.allowed is not None and shelf.words.known(budget.allowed) != 0


def allowance(shelf: Shelf, budget: Budget[Formula]) -> Words:
    if budget.allowed is None or not _is_funded(shelf, budget):
        givers = shelf.some(shelf.raisers.get(f"budgets.{budget.id}", ()))
        return say("Only what is granted by ", givers) if givers else say("Nothing")
    return capital(shelf.words.value(budget.allowed))


def budgets_page(shelf: Shelf) -> b.Page:
    blocks: list[b.Block] = []
    for budget in shelf.rules.budgets:
        rules = {
            "You have": allowance(shelf, budget),
            "Changed by": shelf.some(shelf.raisers.get(f"budgets.{budget.id}", ()))
            * _is_funded(shelf, budget),
            "Spent in": shelf.words.links(f"stages.{stage}" for stage in budget.stages),
            "Lapses after": shelf.words.link(f"stages.{budget.until}") if budget.until else (),
            "Starts anew": say(f"With each {budget.resets}" if budget.resets else ""),
            "Any left over": say(_LEFTOVERS[budget.leftover]),
        }
        facts = [b.fact(label, words) for label, words in rules.items() if words]
        blocks += shelf.part(f"budgets.{budget.id}", *b.stat_block(facts))
    return b.Page("budgets", GROUPS["budgets"], tuple(blocks))


def checks_page(shelf: Shelf) -> b.Page:
    blocks: list[b.Block] = [b.paragraph("These must hold after every step.")]
    for check in shelf.rules.checks:
        rule = b.stat_block([Terms(shelf).conditions("Rule", [check])])
        blocks += (b.heading(shelf.words.name(check.id), check.id), *shelf.changed(check.id), *rule)
        blocks += shelf.closing(check.id) if check.id in shelf.book.about else ()
    return b.Page("checks", GROUPS["checks"], tuple(blocks))


def derived_page(shelf: Shelf) -> b.Page:
    blocks: list[b.Block] = []
    for derived in shelf.rules.derived:
        address, facts = f"derived.{derived.id}", working(shelf, derived)
        if bonuses := shelf.some(shelf.raisers.get(address, ())):
            facts.append(b.fact("Bonuses from", bonuses))
        blocks += shelf.part(address, *b.stat_block(facts))
    return b.Page("derived", GROUPS["derived"], tuple(blocks))


def simple_page(shelf: Shelf, group: str) -> b.Page:
    """For the things that have only a name and a text."""
    stacking = {
        f"bonus_types.{bonus.type}": bonus.stacks
        for kind in shelf.rules.kinds
        for entry in kind.entries
        for bonus in (*kind.bonuses, *entry.bonuses, *(x for r in entry.ranks for x in r.bonuses))
    }
    rules = {
        True: "Bonuses of this type add up.",
        False: "Only the best bonus and the worst penalty of this type count.",
    }
    blocks: list[b.Block] = []
    for address in shelf.things(group):
        blocks += shelf.part(
            address, *([b.paragraph(rules[stacking[address]])] if address in stacking else [])
        )
    return b.Page(group, GROUPS[group], tuple(blocks))
