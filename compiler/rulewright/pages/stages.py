"""Making a character: a walk through the stages, and each stage in full."""

from __future__ import annotations

from ..formula.phrases import Phrase, Words, capital, say, series
from ..formula.tree import Formula
from ..runtime.rules import Sell, Slot, Stage
from . import blocks as b
from .prices import Offer, Prices, ladder_grid
from .sheet import adjustment_words, allowance
from .shelf import GROUPS, Shelf, up
from .terms import Terms


def _offers(prices: Prices, stage: Stage[Formula]) -> list[Offer]:
    """In the order of the sheet."""
    return [o for offers in prices.of_section.values() for o in offers if o.stage is stage]


def _budgets(shelf: Shelf, stage: Stage[Formula]) -> b.Blocks:
    budgets = (budget for budget in shelf.rules.budgets if stage.id in budget.stages)
    return b.stat_block(
        [b.fact(shelf.words.link(f"budgets.{x.id}"), allowance(shelf, x)) for x in budgets]
    )


def _pace(stage: Stage[Formula]) -> b.Paragraph:
    return b.paragraph(
        "It has any number of steps." if stage.repeats else "It happens once.", quiet=True
    )


def walk_page(shelf: Shelf, prices: Prices) -> b.Page:
    blocks: list[b.Block] = []
    for number, stage in enumerate(shelf.rules.stages, 1):
        address = f"stages.{stage.id}"
        rows = [
            (
                b.cell((Phrase(offer.section.name, offer.address),)),
                b.cell(prices.overview(offer)),
                b.Cell(_limits(prices.general_terms(offer.section), offer)),
            )
            for offer in _offers(prices, stage)
        ]
        width = 3 if any(row[2].content for row in rows) else 2
        grid = b.Grid(
            stage.name,
            b.columns("Buy", "Price", "Limits")[:width],
            tuple(b.Row(r[:width]) for r in rows),
        )
        budgets = _budgets(shelf, stage)
        blocks += (
            b.heading(f"{number}. {stage.name}", f"stages.step-{number}"),
            *shelf.text(address, 3, False),
            *((b.heading("What you have to spend", level=3), *budgets) if budgets else ()),
            *((b.heading("What you can buy", level=3), grid) if rows else ()),
            *ladder_grid(
                f"Prices in {stage.name}",
                [row for o in _offers(prices, stage) for row in prices.ladders(o)],
            ),
            b.paragraph((Phrase(f"All the rules of {stage.name}", address),)),
        )
    if not blocks:
        blocks.append(b.paragraph("This book has no rules for making a character."))
    after = (
        shelf.words.link(f"stages.{shelf.rules.stages[0].id}")[0] if shelf.rules.stages else None
    )
    return b.Page("stages", GROUPS["stages"], tuple(blocks), after=after)


def _limits(terms: Terms, offer: Offer) -> b.Inlines:
    section, buy = offer.section, offer.buy
    highest = buy.max or (section.scale and section.scale.max)
    limits = (
        ("Up to ", highest, ""),
        ("At most ", buy.limit, " in one step" * offer.stage.repeats),
        ("At most ", section.limit, " in all"),
    )
    lines: list[b.Inlines] = [say("Pick one")] * section.single
    lines += (say(before, terms.value(rule), after) for before, rule, after in limits if rule)
    for condition in (*section.requires, *buy.requires):
        [(said, _)] = terms.condition(condition, quoted=True)
        needed = terms.needed(condition)
        lines.append(say("Needs ", needed) if said == capital(needed) else said)
    return b.inline(*(part for line in lines for part in ((b.Styled("break"),), line)))[1:]


def stage_page(shelf: Shelf, prices: Prices, stage: Stage[Formula]) -> b.Page:
    address, offers = f"stages.{stage.id}", _offers(prices, stage)
    plain = [
        o
        for o in offers
        if not (o.buy.pay or o.buy.requires or o.buy.max or o.buy.limit or o.buy.replaces)
    ]
    blocks: list[b.Block] = [*shelf.opening(address), _pace(stage)]
    blocks += b.titled("Budgets", _budgets(shelf, stage))
    for offer in offers:
        if offer not in plain:
            blocks += _offer(shelf, prices, offer)
    if plain:
        blocks.append(b.heading("Free of charge", f"{address}.buy"))
        blocks.append(
            b.Cards(
                tuple(
                    shelf.card(f"sections.{o.section.id}")._replace(anchor=o.address) for o in plain
                )
            )
        )
    for id, sell in stage.sell.items():
        blocks += _sale(shelf, prices, f"{address}.sell.{id}", id, sell)
    checks = [
        Terms(shelf).conditions(shelf.words.name(check.id), [check]) for check in stage.checks
    ]
    if checks:
        blocks += (b.heading("Checks after each step", f"{address}.checks"), *b.stat_block(checks))
    blocks += shelf.closing(address)
    return b.Page(
        address,
        stage.name,
        tuple(blocks),
        "Stage",
        up("stages"),
        *shelf.around(address, [f"stages.{s.id}" for s in shelf.rules.stages]),
    )


def _offer(shelf: Shelf, prices: Prices, offer: Offer) -> b.Blocks:
    section, buy, address = offer.section, offer.buy, offer.address
    terms = prices.general_terms(section)

    facts = [
        b.fact(
            "Price a step" if section.form == "ratings" else "Price",
            prices.rule(offer),
            anchor=f"{address}.pay",
        ),
        b.Fact(say("Paid first from"), tuple(b.Line(_slot(terms, slot)) for slot in buy.use_first)),
        *(
            b.fact(
                shelf.words.link(f"sections.{section.id}.adjustments.{each.id}"),
                adjustment_words(terms, each),
            )
            for each in offer.adjustments
        ),
        terms.fact("Highest rating", buy.max, f"{address}.max"),
        terms.fact("Most in one step", buy.limit, f"{address}.limit"),
        b.Fact(
            say("Requires"),
            terms.conditions("", section.requires, quoted=True).lines
            + terms.conditions("", buy.requires).lines,
        ),
        *([terms.replaces(buy.replaces)] if buy.replaces else []),
        b.fact("See", shelf.places(section)),
    ]
    return (
        b.heading(section.name, address),
        *b.stat_block(facts),
        *ladder_grid(f"Prices of {section.name}", prices.ladders(offer)),
    )


def _slot(terms: Terms, slot: Slot[Formula]) -> Words:
    worth = terms.value(slot.worth) if slot.worth else say("1")
    return say(
        terms.shelf.words.link(f"budgets.{slot.budget}"),
        say(", each worth ", worth) if worth != say("1") else "",
        say(", if ", terms.value(slot.when)) if slot.when else "",
    )


def _sale(shelf: Shelf, prices: Prices, address: str, id: str, sell: Sell[Formula]) -> b.Blocks:
    section = next(section for section in shelf.rules.sections if section.id == id)
    terms = prices.general_terms(section)
    refund = series(
        [prices.amount(budget, terms.value(rule)) for budget, rule in sell.refund.items()]
    )
    facts = [
        b.fact("Refund", "Whatever was paid" if sell.refund_paid else capital(refund) or "None"),
        terms.fact("Most in one step", sell.limit, f"{address}.limit"),
        terms.conditions("Requires", sell.requires),
    ]
    verb = "Lowering" if section.form == "ratings" else "Giving up"
    return (b.heading(f"{verb} {section.name}", address), *b.stat_block(facts))
