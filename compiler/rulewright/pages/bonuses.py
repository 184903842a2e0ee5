"""The page on bonuses: the order in which they apply, and their types."""

from __future__ import annotations

from collections import defaultdict
from typing import get_args

from ..formula.phrases import Words, join, series, tell
from ..formula.tree import Formula
from ..messages import translate
from ..model.usage import every_bonus
from ..runtime.values.address import Address
from ..runtime.values.rules import BonusOperation, BonusType, Rules
from . import blocks as b
from .context import PageContext, group_page

ORDER = Address("bonus_types", "in-order")
_OPERATIONS = get_args(BonusOperation)


def order_matters(rules: Rules[Formula]) -> bool:
    """Sums are the same in any order."""
    return any(bonus.operation != "add" for bonus in every_bonus(rules))


def bonuses_page(context: PageContext) -> b.Page:
    rules, ordered = context.rules, order_matters(context.rules)
    stacking = {bonus.type: bonus.stacks for bonus in every_bonus(rules)}
    blocks = [*_order(context)] if ordered else []
    for type in rules.bonus_types:
        said = _type_rules(context, type, stacking.get(type.id), ordered)
        rules_of_type = [b.paragraph(said)] if said else []
        blocks += context.part(Address("bonus_types", type.id), *rules_of_type)
    return group_page("bonus_types", blocks)


def _type_rules(
    context: PageContext, type: BonusType[Formula], stacks: bool | None, ordered: bool
) -> Words:
    """`stacks` is None for a type that no bonus has."""
    sentences = []
    if stacks:
        sentences.append(tell("pages.bonuses_all_count" if ordered else "pages.bonuses_stack"))
    elif stacks is not None:
        key = "pages.bonuses_strongest_count" if ordered else "pages.bonuses_do_not_stack"
        sentences.append(tell(key))
    if type.max:
        sentences.append(tell("pages.bonuses_capped", most=context.words.value(type.max)))
    if type.order and ordered:
        sentences.append(tell("pages.bonuses_late" if type.order > 0 else "pages.bonuses_early"))
    return join(sentences, " ")


def _order(context: PageContext) -> b.Blocks:
    bonuses = list(every_bonus(context.rules))
    used = {bonus.operation for bonus in bonuses}
    said_as = {"multiply": "multiply_whole"} if any(it.whole for it in bonuses) else {}
    steps = [tell("pages.bonus_turn", op=said_as.get(op, op)) for op in _OPERATIONS if op in used]
    rounds: dict[int, list[Words]] = defaultdict(list)
    for type in context.rules.bonus_types:
        if type.order:
            rounds[type.order].append(context.words.link(Address("bonus_types", type.id)))
    turns = [series(rounds[n]) if n else tell("pages.other_bonuses") for n in sorted({0, *rounds})]
    return (
        b.heading(translate("pages.how_bonuses_apply"), ORDER),
        b.paragraph(translate("pages.bonus_order_note")),
        _numbered(steps),
        *((b.paragraph(translate("pages.bonus_rounds_note")), _numbered(turns)) if rounds else ()),
    )


def _numbered(items: list[Words]) -> b.Bullets:
    return b.Bullets(tuple((b.paragraph(item),) for item in items), 1)
