"""Stages, what they buy and sell, and the budgets that pay."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from ..formula.symbols import Scope
from ..formula.tree import Formula
from ..formula.types import BOOL, NUMBER
from ..runtime.values.address import Address
from ..runtime.values.rules import Budget, Buy, Section, Sell, Slot, Stage
from ..runtime.values.types import Type
from ..source.tree import Keys, Scalar
from . import conditions
from .context import NO_SCOPE, Context, as_keys, as_list, scalar, things
from .entry_rules import read_replaces, without_bonuses
from .sections import check_sheet_key, item_scope, purchase_scope
from .text import read_wording


def read_stage(context: Context, id: Scalar, keys: Keys) -> Stage[Formula]:
    address = Address("stages", id)
    check_sheet_key(context, id, "stage")
    return Stage(
        **context.declare(address, id, keys),
        repeats=context.flag(keys, "repeats"),
        any_order=context.flag(keys, "any_order"),
        buy={s.id: _buy(context, str(id), s, its) for s, its in _sections(context, keys, "buy")},
        sell={s.id: _sell(context, str(id), s, its) for s, its in _sections(context, keys, "sell")},
        checks=conditions.checks(context, address, keys, NO_SCOPE),
    )


def _sections(context: Context, keys: Keys, name: str) -> Iterator[tuple[Section[Any], Keys]]:
    """In the order in which a step applies them."""
    sections = context.symbols.sections
    stated = {
        str(id): its
        for id, its in things(keys, name)
        if context.known(id, sections, "section", "sections")
    }
    return ((section, stated[id]) for id, section in sections.items() if id in stated)


def _is_open(context: Context, budget: Scalar, stage: str) -> bool:
    if not context.known(budget, context.symbols.budgets, "budget", "budgets"):
        return False
    until = scalar(context.tree.mapping("budgets").mapping(budget), "until")
    order: list[str] = list(context.tree.mapping("stages"))
    if until in order and order.index(stage) > order.index(str(until)):
        context.report.error(
            "lapsed_budget",
            f"`{budget}` lapses after `{until}`, so `{stage}` cannot use it",
            budget.place,
        )
    return True


def _amounts(
    context: Context, stage: str, address: Address, keys: Keys, scope: Scope
) -> dict[str, Formula]:
    amounts = {}
    for budget in keys:
        amount = without_bonuses(context, context.formula(keys, budget, address, scope, NUMBER))
        if _is_open(context, budget, stage) and amount:
            amounts[str(budget)] = amount
    return amounts


def _buy(context: Context, stage: str, section: Section[Any], keys: Keys) -> Buy[Formula]:
    address = Address("stages", stage, "buy", section.id)
    scope = purchase_scope(context, section)
    foreign = {"ratings": ["replaces"], "picks": ["max"], "number": ["max", "limit", "replaces"]}
    context.misplaced(
        keys, foreign[section.form], f"it is not for a section such as `{section.id}`"
    )
    if "pay" not in keys:
        context.misplaced(keys, ["use_first"], "there is no `pay`")
    slots = []
    for n, stated in enumerate(as_list(keys.get("use_first"))):
        slot = as_keys(stated, "budget")
        budget = scalar(slot, "budget")
        when = context.formula(slot, "when", address / "use_first" / n, scope, BOOL)
        worth = context.formula(slot, "worth", address / "use_first" / n, scope, NUMBER)
        if budget and _is_open(context, budget, stage):
            slots.append(Slot(str(budget), when, worth))
    read_wording(context, address, keys, scope)
    item = item_scope(context, section)
    return Buy(
        pay=_amounts(context, stage, address / "pay", keys.mapping("pay"), scope),
        use_first=tuple(slots),
        requires=conditions.requirements(context, address, keys, scope, "not_allowed"),
        max=without_bonuses(
            context, context.formula(keys, "max", address, item, Type(section.rating_type))
        ),
        limit=context.formula(keys, "limit", address, NO_SCOPE, NUMBER),
        replaces=read_replaces(context, address, keys, item, section.type),
    )


def _sell(context: Context, stage: str, section: Section[Any], keys: Keys) -> Sell[Formula]:
    address = Address("stages", stage, "sell", section.id)
    scope = (purchase_scope if section.form == "ratings" else item_scope)(context, section)
    read_wording(context, address, keys, scope)
    paid = scalar(keys, "refund")
    if section.form == "number":
        context.report.error(
            "misplaced_key", f"`{section.id}` is one number, so it has nothing to sell", keys.place
        )
    if section.form != "picks":
        context.misplaced(keys, ["granted"], "it is for picks")
    requires = conditions.requirements(context, address, keys, scope, "not_allowed")
    for holds in (condition.holds for condition in requires if section.form == "picks"):
        if any(read.what == "step" for read in holds.reads):
            message = "a drop runs before the rest of its step, so `step` has nothing in it yet"
            help = "to trade one pick for another, use `replaces`, whose `requires` can read `old`"
            context.report.error("type_error", message, holds.place, help=help)
    return Sell(
        refund=_amounts(context, stage, address / "refund", keys.mapping("refund"), scope),
        refund_paid=paid is not None,
        granted=context.flag(keys, "granted", section.quantity),
        requires=requires,
        limit=context.formula(keys, "limit", address, NO_SCOPE, NUMBER),
    )


def declare_budget(context: Context, id: Scalar, keys: Keys) -> Budget[Any]:
    until = scalar(keys, "until")
    context.known(until, context.tree.mapping("stages"), "stage", "stages")
    return Budget(
        **context.declare(Address("budgets", id), id, keys),
        until=str(until or ""),
        resets=cast(Any, str(scalar(keys, "resets") or "")),
        leftover=cast(Any, str(scalar(keys, "leftover") or "allow")),
    )


def with_allowance(
    context: Context, budget: Budget[Any], stages: Sequence[Stage[Formula]]
) -> Budget[Formula]:
    def draws(stage: Stage[Formula]) -> bool:
        buys, sells = stage.buy.values(), stage.sell.values()
        slots = (slot.budget for buy in buys for slot in buy.use_first)
        return (
            budget.id in slots
            or any(budget.id in b.pay for b in buys)
            or any(budget.id in s.refund for s in sells)
        )

    keys = as_keys(context.tree.mapping("budgets")[budget.id], "allowed")
    allowed = context.formula(keys, "allowed", Address("budgets", budget.id), NO_SCOPE, NUMBER)
    read_wording(context, budget.address, keys, NO_SCOPE)
    return replace(
        budget, allowed=allowed, stages=tuple(stage.id for stage in stages if draws(stage))
    )
