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
from .sheet import adjustment_words
from .terms import RuleTerms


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


def _pace(stage: Stage[Formula]) -> b.Paragraph:
    return b.paragraph(
        translate("pages.stage_repeats") if stage.repeats else translate("pages.stage_once"),
        say(" ", tell("pages.any_order")) if stage.any_order else "",
        quiet=True,
    )


def stages_page(context: PageContext, prices: PriceList) -> b.Page:
    blocks: list[b.Block] = []
    for number, stage in enumerate(context.rules.stages, 1):
        address = Address("stages", stage.id)
        rows = [
            (
                b.cell((Phrase(offer.section.name, offer.address),)),
                b.cell(prices.overview(offer)),
                b.GridCell(_limits(prices.general_terms(offer.section), offer)),
            )
            for offer in _offers(prices, stage)
        ]
        width = 3 if any(row[2].content for row in rows) else 2
        grid = b.Grid(
            stage.name,
            b.columns(translate("pages.buy"), translate("pages.price"), translate("pages.limits"))[
                :width
            ],
            tuple(b.GridRow(r[:width]) for r in rows),
            wordy=True,
        )
        blocks += (
            b.heading(
                translate("pages.numbered", number=number, name=stage.name),
                Address("stages", f"step-{number}"),
            ),
            *context.changed(address),
            *context.text(address, 3, False),
            *b.titled(translate("pages.what_you_have_to_spend"), _budgets(context, stage), 3),
            *b.titled(translate("pages.what_you_can_buy"), (grid,) if rows else (), 3),
            *b.titled(
                translate("pages.what_each_increase_costs"),
                _increases(prices, stage),
                3,
            ),
            *b.titled(
                translate("pages.what_must_hold"), _checks(context, stage.checks, quoted=True), 3
            ),
            b.paragraph((Phrase(translate("pages.all_rules_of", stage=stage.name), address),)),
        )
    if not blocks:
        blocks.append(b.paragraph(translate("pages.no_stages")))
    always = _checks(context, context.rules.checks, quoted=True)
    blocks += b.titled(translate("pages.what_must_always_hold"), always)
    after = (
        context.words.link(Address("stages", context.rules.stages[0].id))[0]
        if context.rules.stages
        else None
    )
    return group_page("stages", blocks, after)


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
        kinds = [terms.context.kinds[id] for id in section.type.kinds if section.entry_rules]
        own = any(it.rated and it.rated.max for kind in kinds for it in (kind, *kind.entries))
        note = translate("pages.unless_entry_differs") if own and not buy.max else ""
        lines.append(b.remarked(tell("pages.up_to", most=terms.value(highest)), note))
    if buy.limit:
        if section.form == "ratings":
            key = (
                "pages.most_increases_in_a_step" if offer.stage.repeats else "pages.most_increases"
            )
        else:
            key = "pages.most_picks_in_a_step" if offer.stage.repeats else "pages.most_picks"
        lines.append(tell(key, most=terms.value(buy.limit), count=terms.known(buy.limit)))
    if section.limit and buy.pay:  # otherwise it is the price
        lines.append(most_in_all(terms, section.limit))
    lines += map(terms.limit, (*section.requires, *buy.requires))
    return b.joined(lines, b.BREAK)


def most_in_all(terms: RuleTerms, limit: Formula) -> Words:
    key = "pages.most_in_all_in_words" if terms.known(limit) is None else "pages.most_in_all"
    return tell(key, most=terms.value(limit))


def stage_page(context: PageContext, prices: PriceList, stage: Stage[Formula]) -> b.Page:
    address, offers = Address("stages", stage.id), _offers(prices, stage)
    plain = [
        o
        for o in offers
        if not (o.buy.requires or o.buy.max or o.buy.limit or o.buy.replaces)
        and prices.rule(o) in (tell("pages.free"), tell("pages.not_bought"))
    ]
    blocks: list[b.Block] = [*context.opening(address), _pace(stage)]
    blocks += b.titled(translate("pages.budgets"), _budgets(context, stage))
    for offer in offers:
        if offer not in plain:
            blocks += _offer(context, prices, offer)
    if plain:
        blocks.append(b.heading(translate("pages.free_of_charge"), address / "buy"))
        blocks.append(
            b.Cards(
                tuple(
                    context.card(Address("sections", o.section.id))._replace(anchor=o.address)
                    for o in plain
                )
            )
        )
    for id, sell in stage.sell.items():
        blocks += _sale(context, prices, address / "sell" / id, id, sell)
    if stage.checks:
        blocks += (
            b.heading(translate("pages.checks_after_each_step"), address / "checks"),
            *_checks(context, stage.checks),
        )
    blocks += context.closing(address)
    return b.Page(
        address,
        stage.name,
        tuple(blocks),
        member_name("stages"),
        group_links("stages"),
        *context.around(address, [Address("stages", s.id) for s in context.rules.stages]),
    )


def _offer(context: PageContext, prices: PriceList, offer: StageOffer) -> b.Blocks:
    section, buy, address = offer.section, offer.buy, offer.address
    terms = prices.general_terms(section)
    rule, total, ladders = prices.line(offer, terms), prices.figures(offer), prices.ladders(offer)
    adds_something = total and not ladders and total != prices.line(offer, terms, each=True)
    facts = [
        b.fact(
            translate("pages.each_increase")
            if section.form == "ratings"
            else translate("pages.price"),
            rule,
            anchor=address / "pay",
        ),
        b.FactRow(
            tell("pages.paid_first_from"),
            tuple(b.FactLine(slot_words(terms, slot)) for slot in buy.use_first),
        ),
        *(_adjustment(terms, section.id, each) for each in offer.adjustments),
        *([b.fact(translate("pages.comes_to"), total)] if adds_something else []),
        terms.fact(translate("pages.highest_rating"), buy.max, address / "max"),
        terms.fact(translate("pages.most_in_one_step"), buy.limit, address / "limit"),
        b.FactRow(
            tell("pages.requires"),
            terms.conditions("", section.requires, quoted=True).lines
            + terms.conditions("", buy.requires).lines,
        ),
        *([terms.replaces(buy.replaces)] if buy.replaces else []),
        b.fact(translate("pages.see"), context.places(section)),
    ]
    return (
        b.heading(section.name, address),
        *b.stat_block(facts),
        *ladder_grid(translate("pages.prices_of", name=section.name), section, ladders),
    )


def _adjustment(terms: RuleTerms, section: str, adjustment: Adjustment[Formula]) -> b.FactRow:
    address, exact = (
        Address("sections", section, "adjustments", adjustment.id),
        adjustment_words(terms, adjustment),
    )
    own = terms.context.note(address)
    words = terms.context.words
    return b.fact(words.link(address), words.brief(adjustment.price.place, exact, own))


def slot_words(terms: RuleTerms, slot: Slot[Formula]) -> Words:
    words = terms.context.words.link(Address("budgets", slot.budget))
    if slot.worth and terms.known(slot.worth) != 1:
        words = tell("pages.slot_worth", budget=words, worth=terms.value(slot.worth))
    if slot.when and terms.known(slot.when) is None:
        words = tell("pages.slot_if", slot=words, condition=terms.clause(slot.when))
    return words


def _sale(
    context: PageContext, prices: PriceList, address: Address, id: str, sell: Sell[Formula]
) -> b.Blocks:
    section = next(section for section in context.rules.sections if section.id == id)
    terms = prices.general_terms(section)
    own, exact = capital(terms.own(address)), capital(prices.amounts(sell.refund, terms))
    usual = (
        tell("pages.whatever_was_paid", form=section.form)
        if sell.refund_paid
        else tell("pages.nothing")
    )
    rule = next(iter(sell.refund.values()), None)
    facts = [
        b.fact(
            translate("pages.refund"),
            context.words.brief(rule.place, exact, own) if rule else own or usual,
        ),
        terms.fact(translate("pages.most_in_one_step"), sell.limit, address / "limit"),
        terms.conditions(translate("pages.requires"), sell.requires),
    ]
    if sell.granted and id in context.granted_into:
        facts.append(b.fact(translate("pages.granted_picks"), translate("pages.granted_can_go")))
    title = translate("pages.selling", form=section.form, section=section.name)
    return (b.heading(title, address), *b.stat_block(facts))
