"""The page on making a character, and the page of each stage."""

from __future__ import annotations

from ..formula.phrases import Phrase, Words, capital, say, series, text_of
from ..formula.tree import Formula
from ..runtime.values.rules import Adjustment, Sell, Slot, Stage
from . import blocks as b
from .context import GROUPS, PageContext, group_links
from .prices import PriceList, StageOffer, ladder_grid
from .sheet import adjustment_words, allowance
from .terms import RuleTerms


def _offers(prices: PriceList, stage: Stage[Formula]) -> list[StageOffer]:
    """In the order of the sheet."""
    return [o for offers in prices.of_section.values() for o in offers if o.stage is stage]


def _budgets(context: PageContext, stage: Stage[Formula]) -> b.Blocks:
    budgets = (budget for budget in context.rules.budgets if stage.id in budget.stages)
    return b.stat_block(
        [b.fact(context.words.link(f"budgets.{x.id}"), allowance(context, x)) for x in budgets]
    )


def _checks(context: PageContext, stage: Stage[Formula], quoted: bool = False) -> b.Blocks:
    terms, name = RuleTerms(context), context.words.name
    return b.stat_block([terms.conditions(name(x.id), [x], quoted) for x in stage.checks])


def _pace(stage: Stage[Formula]) -> b.Paragraph:
    return b.paragraph(
        "It has any number of steps." if stage.repeats else "It happens once.", quiet=True
    )


def stages_page(context: PageContext, prices: PriceList) -> b.Page:
    blocks: list[b.Block] = []
    for number, stage in enumerate(context.rules.stages, 1):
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
            tuple(b.GridRow(r[:width]) for r in rows),
            wordy=True,
        )
        steps = [row for offer in _offers(prices, stage) for row in prices.ladders(offer)]
        blocks += (
            b.heading(f"{number}. {stage.name}", f"stages.step-{number}"),
            *context.changed(address),
            *context.text(address, 3, False),
            *b.titled("What you have to spend", _budgets(context, stage), 3),
            *b.titled("What you can buy", (grid,) if rows else (), 3),
            *b.titled("What each increase costs", ladder_grid(f"Prices in {stage.name}", steps), 3),
            *b.titled("What must hold", _checks(context, stage, quoted=True), 3),
            b.paragraph((Phrase(f"All the rules of {stage.name}", address),)),
        )
    if not blocks:
        blocks.append(b.paragraph("This book has no rules for making a character."))
    after = (
        context.words.link(f"stages.{context.rules.stages[0].id}")[0]
        if context.rules.stages
        else None
    )
    return b.Page("stages", GROUPS["stages"], tuple(blocks), after=after)


def _limits(terms: RuleTerms, offer: StageOffer) -> b.Inlines:
    section, buy = offer.section, offer.buy
    highest = buy.max or (section.scale and section.scale.max)
    lines: list[b.Inlines] = [say("Pick one")] * section.single
    if highest:
        lines.append(say("Up to ", terms.value(highest)))
    if buy.limit:
        most = terms.value(buy.limit)
        unit = ("increase" if section.form == "ratings" else "pick") + "s" * (most != say("1"))
        lines.append(say("At most ", most, f" {unit}", " in one step" * offer.stage.repeats))
    if section.limit:
        lines.append(say("At most ", terms.value(section.limit), " in all"))
    lines += map(terms.limit, (*section.requires, *buy.requires))
    return b.joined(lines, b.BREAK)


def stage_page(context: PageContext, prices: PriceList, stage: Stage[Formula]) -> b.Page:
    address, offers = f"stages.{stage.id}", _offers(prices, stage)
    plain = [
        o
        for o in offers
        if not (o.buy.pay or o.buy.requires or o.buy.max or o.buy.limit or o.buy.replaces)
    ]
    blocks: list[b.Block] = [*context.opening(address), _pace(stage)]
    blocks += b.titled("Budgets", _budgets(context, stage))
    for offer in offers:
        if offer not in plain:
            blocks += _offer(context, prices, offer)
    if plain:
        blocks.append(b.heading("Free of charge", f"{address}.buy"))
        blocks.append(
            b.Cards(
                tuple(
                    context.card(f"sections.{o.section.id}")._replace(anchor=o.address)
                    for o in plain
                )
            )
        )
    for id, sell in stage.sell.items():
        blocks += _sale(context, prices, f"{address}.sell.{id}", id, sell)
    if stage.checks:
        blocks += (
            b.heading("Checks after each step", f"{address}.checks"),
            *_checks(context, stage),
        )
    blocks += context.closing(address)
    return b.Page(
        address,
        stage.name,
        tuple(blocks),
        "Stage",
        group_links("stages"),
        *context.around(address, [f"stages.{s.id}" for s in context.rules.stages]),
    )


def _offer(context: PageContext, prices: PriceList, offer: StageOffer) -> b.Blocks:
    section, buy, address = offer.section, offer.buy, offer.address
    terms = prices.general_terms(section)
    rule, total, ladders = prices.rule(offer), prices.overview(offer), prices.ladders(offer)
    adds_something = not ladders and text_of(total).removesuffix(" per increase") != text_of(rule)
    facts = [
        b.fact(
            "Each increase" if section.form == "ratings" else "Price",
            rule,
            anchor=f"{address}.pay",
        ),
        b.FactRow(
            say("Paid first from"), tuple(b.FactLine(_slot(terms, slot)) for slot in buy.use_first)
        ),
        *(_adjustment(terms, section.id, each) for each in offer.adjustments),
        *([b.fact("Comes to", total)] if adds_something else []),
        terms.fact("Highest rating", buy.max, f"{address}.max"),
        terms.fact("Most in one step", buy.limit, f"{address}.limit"),
        b.FactRow(
            say("Requires"),
            terms.conditions("", section.requires, quoted=True).lines
            + terms.conditions("", buy.requires).lines,
        ),
        *([terms.replaces(buy.replaces)] if buy.replaces else []),
        b.fact("See", context.places(section)),
    ]
    return (
        b.heading(section.name, address),
        *b.stat_block(facts),
        *ladder_grid(f"Prices of {section.name}", ladders),
    )


def _adjustment(terms: RuleTerms, section: str, adjustment: Adjustment[Formula]) -> b.FactRow:
    address, exact = (
        f"sections.{section}.adjustments.{adjustment.id}",
        adjustment_words(terms, adjustment),
    )
    own = terms.context.note(address)
    return b.fact(
        terms.context.words.link(address), own, b.styled("detail", exact) if own else exact
    )


def _slot(terms: RuleTerms, slot: Slot[Formula]) -> Words:
    worth = terms.value(slot.worth) if slot.worth else say("1")
    return say(
        terms.context.words.link(f"budgets.{slot.budget}"),
        say(", each worth ", worth) if worth != say("1") else "",
        say(", if ", terms.clause(slot.when)) if slot.when else "",
    )


def _sale(
    context: PageContext, prices: PriceList, address: str, id: str, sell: Sell[Formula]
) -> b.Blocks:
    section = next(section for section in context.rules.sections if section.id == id)
    terms = prices.general_terms(section)
    refund = series(
        [prices.amount(budget, terms.value(rule)) for budget, rule in sell.refund.items()]
    )
    facts = [
        b.fact("Refund", "Whatever was paid" if sell.refund_paid else capital(refund) or "Nothing"),
        terms.fact("Most in one step", sell.limit, f"{address}.limit"),
        terms.conditions("Requires", sell.requires),
    ]
    verb = "Lowering" if section.form == "ratings" else "Giving up"
    return (b.heading(f"{verb} {section.name}", address), *b.stat_block(facts))
