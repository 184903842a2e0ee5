"""The page on making a character, and the page of each stage."""

from __future__ import annotations

from collections.abc import Iterable

from ..formula.phrases import Phrase, Words, capital, say, tell
from ..formula.tree import Formula
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Adjustment, Condition, Sell, Slot, Stage
from . import blocks as b
from .budgets import to_spend
from .context import PageContext, group_links, group_page, member_name
from .prices import PriceList, StageOffer, ladder_grid
from .sheet import adjustment_words, unless_entry_differs
from .terms import RuleTerms
from .wording import row


def _offers(prices: PriceList, stage: Stage[Formula]) -> list[StageOffer]:
    """In the order of the sheet."""
    return [o for offers in prices.of_section.values() for o in offers if o.stage is stage]


def _budgets(context: PageContext, stage: Stage[Formula]) -> b.Blocks:
    budgets = (budget for budget in context.rules.budgets if stage.id in budget.stages)
    link = context.words.link
    return b.stat_block([b.fact(link(it.address), to_spend(context, it, stage)) for it in budgets])


def _checks(
    context: PageContext, checks: Iterable[Condition[Formula]], quoted: bool = False
) -> b.Blocks:
    terms, name = RuleTerms(context), context.words.name
    return b.stat_block([terms.conditions(name(x.id), [x], quoted) for x in checks])


def _for_sale(prices: PriceList, stage: Stage[Formula]) -> b.Blocks:
    rows = [
        (
            b.cell((Phrase(offer.section.name, offer.address),)),
            b.cell(prices.overview(offer)),
            b.cell(_limits(prices.general_terms(offer.section), offer)),
        )
        for offer in _offers(prices, stage)
    ]
    width = 3 if any(limits.content for *_, limits in rows) else 2
    head = b.columns(*map(translate, ("pages.buy", "pages.price", "pages.limits")[:width]))
    body = tuple(b.GridRow(cells[:width]) for cells in rows)
    return (b.Grid(stage.name, head, body, wordy=True),) if rows else ()


def stages_page(context: PageContext, prices: PriceList) -> b.Page:
    stages = context.rules.stages
    blocks: list[b.Block] = [] if stages else [b.paragraph(translate("pages.no_stages"))]
    for number, stage in enumerate(stages, 1):
        address = Address("stages", stage.id)
        title = translate("pages.numbered", number=number, name=stage.name)
        blocks += (
            b.heading(title, Address("stages", f"step-{number}")),
            *context.changed(address),
            *context.text(address, 3, False),
            *b.titled(translate("pages.what_you_have_to_spend"), _budgets(context, stage), 3),
            *b.titled(translate("pages.what_you_can_buy"), _for_sale(prices, stage), 3),
            *b.titled(translate("pages.what_each_increase_costs"), _increases(prices, stage), 3),
            *b.titled(translate("pages.what_must_hold"), _checks(context, stage.checks, True), 3),
            b.paragraph((Phrase(translate("pages.all_rules_of", stage=stage.name), address),)),
        )
    always = _checks(context, context.rules.checks, quoted=True)
    blocks += b.titled(translate("pages.what_must_always_hold"), always)
    first = context.words.link(Address("stages", stages[0].id))[0] if stages else None
    return group_page("stages", blocks, first)


def _increases(prices: PriceList, stage: Stage[Formula]) -> b.Blocks:
    """Sections share a table if they call their ratings alike."""
    alike: dict[object, list[StageOffer]] = {}
    for offer in _offers(prices, stage):
        alike.setdefault(offer.section.ladder, []).append(offer)
    title = translate("pages.prices_in", stage=stage.name)
    grids = (
        ladder_grid(title, offers[0].section, [row for it in offers for row in prices.ladders(it)])
        for offers in alike.values()
    )
    return tuple(block for grid in grids for block in grid)


def _limits(terms: RuleTerms, offer: StageOffer) -> b.Inlines:
    section, buy = offer.section, offer.buy
    highest = buy.max or (section.scale and section.scale.max)
    lines: list[b.Inlines] = [tell("pages.pick_one")] * section.single
    if highest:
        note = "" if buy.max else unless_entry_differs(terms.context, section, "max")
        lines.append(b.remarked(tell("pages.up_to", most=terms.value(highest)), note))
    if buy.limit:
        picks = "pages.most_picks", "pages.most_picks_in_a_step"
        increases = "pages.most_increases", "pages.most_increases_in_a_step"
        key = (increases if section.form == "ratings" else picks)[offer.stage.repeats]
        lines.append(tell(key, most=terms.value(buy.limit), count=terms.known(buy.limit)))
    if section.limit and buy.pay:  # otherwise it is the price
        lines.append(most_in_all(terms, section.limit))
    lines += map(terms.limit, (*section.requires, *buy.requires))
    return b.joined(lines, b.BREAK)


def most_in_all(terms: RuleTerms, limit: Formula) -> Words:
    key = "pages.most_in_all_in_words" if terms.known(limit) is None else "pages.most_in_all"
    return tell(key, most=terms.value(limit))


def stage_page(context: PageContext, prices: PriceList, stage: Stage[Formula]) -> b.Page:
    address = Address("stages", stage.id)
    pace = tell("pages.stage_repeats" if stage.repeats else "pages.stage_once")
    order = say(" ", tell("pages.any_order")) if stage.any_order else ""
    checks = _checks(context, stage.checks)
    blocks = (
        *context.opening(address),
        b.paragraph(pace, order, quiet=True),
        *b.titled(translate("pages.budgets"), _budgets(context, stage)),
        *(block for offer in _offers(prices, stage) for block in _offer(context, prices, offer)),
        *(block for sale in stage.sell.items() for block in _sale(context, prices, address, *sale)),
        *b.titled(translate("pages.checks_after_each_step"), checks, anchor=address / "checks"),
        *context.closing(address),
    )
    around = context.around(address, [Address("stages", it.id) for it in context.rules.stages])
    label, trail = member_name("stages"), group_links("stages")
    return b.Page(address, stage.name, blocks, label, trail, *around)


def _offer(context: PageContext, prices: PriceList, offer: StageOffer) -> b.Blocks:
    section, buy, address = offer.section, offer.buy, offer.address
    terms, ladders, total = (
        prices.general_terms(section),
        prices.ladders(offer),
        prices.figures(offer),
    )
    said_already = ladders or total == prices.line(offer, terms, each=True)
    label = "pages.each_increase" if section.form == "ratings" else "pages.price"
    requires = terms.conditions("", section.requires, quoted=True).lines
    facts = [
        row(label, prices.line(offer, terms), anchor=address / "pay"),
        row("pages.paid_first_from", *(slot_words(terms, slot) for slot in buy.use_first)),
        *(_adjustment(terms, section.address, each) for each in offer.adjustments),
        row("pages.comes_to", () if said_already else total),
        terms.fact("pages.highest_rating", buy.max, address / "max"),
        terms.fact("pages.most_in_one_step", buy.limit, address / "limit"),
        b.FactRow(tell("pages.requires"), requires + terms.conditions("", buy.requires).lines),
        *([terms.replaces(buy.replaces)] if buy.replaces else []),
        row("pages.see", context.places(section)),
    ]
    grid = ladder_grid(translate("pages.prices_of", name=section.name), section, ladders)
    return (b.heading(section.name, address), *b.stat_block(facts), *grid)


def _adjustment(terms: RuleTerms, section: Address, adjustment: Adjustment[Formula]) -> b.FactRow:
    address, words = section / "adjustments" / adjustment.id, terms.context.words
    exact, own = adjustment_words(terms, adjustment), terms.context.note(address)
    return b.fact(words.link(address), words.brief(adjustment.price.place, exact, own))


def slot_words(terms: RuleTerms, slot: Slot[Formula]) -> Words:
    words = terms.context.words.link(Address("budgets", slot.budget))
    if slot.worth and terms.known(slot.worth) != 1:
        words = tell("pages.slot_worth", budget=words, worth=terms.value(slot.worth))
    if slot.when and terms.known(slot.when) is None:
        words = tell("pages.slot_if", slot=words, condition=terms.clause(slot.when))
    return words


def _sale(
    context: PageContext, prices: PriceList, stage: Address, id: str, sell: Sell[Formula]
) -> b.Blocks:
    section, address = context.words.ratings.sections[id], stage / "sell" / id
    terms = prices.general_terms(section)
    own, exact = capital(terms.own(address)), capital(prices.amounts(sell.refund, terms))
    usual = tell(
        "pages.whatever_was_paid" if sell.refund_paid else "pages.nothing", form=section.form
    )
    rule = next(iter(sell.refund.values()), None)
    facts = [
        row("pages.refund", context.words.brief(rule.place, exact, own) if rule else own or usual),
        terms.fact("pages.most_in_one_step", sell.limit, address / "limit"),
        terms.conditions(translate("pages.requires"), sell.requires),
    ]
    if sell.granted and id in context.granted_into:
        facts.append(row("pages.granted_picks", tell("pages.granted_can_go")))
    title = translate("pages.selling", form=section.form, section=section.name)
    return (b.heading(title, address), *b.stat_block(facts))
