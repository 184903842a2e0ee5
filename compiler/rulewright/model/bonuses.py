"""Bonuses and their types."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, get_args

from ..diagnostics import did_you_mean
from ..formula.operations import Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import INT, NUMBER
from ..runtime.values.address import Address
from ..runtime.values.rules import Bonus, BonusOperation, BonusType
from ..source.tree import Keys, Scalar
from .context import NO_SCOPE, Context, as_keys, as_list, scalar
from .effects import for_and_when, read_target
from .figures import aim_of


def declare_type(context: Context, id: Scalar, keys: Keys) -> BonusType[Any]:
    named = context.declare(Address("bonus_types", id), id, keys)
    return BonusType(**named, order=context.whole(keys.get("order")) or 0)


def with_max(context: Context, type: BonusType[Any]) -> BonusType[Formula]:
    keys = context.tree.mapping("bonus_types").mapping(type.id)
    address = Address("bonus_types", type.id)
    return replace(type, max=context.formula(keys, "max", address, NO_SCOPE, INT))


def read_bonuses(
    context: Context, address: Address, keys: Keys, scope: Scope
) -> tuple[Bonus[Formula], ...]:
    bonuses = [
        _bonus(context, address / "bonuses" / n, as_keys(item), scope)
        for n, item in enumerate(as_list(keys.get("bonuses")))
    ]
    return tuple(filter(None, bonuses))


def _bonus(context: Context, address: Address, keys: Keys, scope: Scope) -> Bonus[Formula] | None:
    to, type = scalar(keys, "to"), scalar(keys, "type")
    assert to is not None
    aim = aim_of(context, to)
    if aim:
        roll = context.symbols.functions["rolls"][aim.split(".")[1]]
        scope = scope.given(roll.inputs, Address("rolls", roll.id))
    occasions, scope = for_and_when(context, address, keys, scope)
    declared = context.tree.mapping("bonus_types")
    stacks = type is None or (
        context.known(type, declared, "bonus type", "bonus_types")
        and context.flag(declared.mapping(type), "stacks")
    )
    operation = next(it for it in get_args(BonusOperation) if it in keys)
    help = "a bonus is written `{set: AMOUNT, to: TARGET}`" if operation == "set" else ""
    what = "a rating of one section, or a derived value"
    if aim:
        target = _step_of_roll(context, aim, to)
    else:
        target = read_target(context, to, scope, lambda it: it.op == Op.DERIVED, what, help)
    multiplies = operation == "multiply"
    wanted = target.type if target and not multiplies else NUMBER
    amount = context.formula(keys, operation, address, scope, wanted)
    if not target or amount is None:
        return None
    return Bonus(
        target.args[1].name if target.op == Op.RATED else target.name,
        amount,
        context.finish(address / "to", target.args[0], scope) if target.args else None,
        str(type or ""),
        stacks,
        **occasions,
        operation=operation,
        whole=multiplies and target.type == INT,
    )


def _step_of_roll(context: Context, aim: str, to: Scalar) -> Node | None:
    if type := context.symbols.figures.get(aim):
        return Node(Op.FIGURE, type, to.place, name=aim)
    _, roll, *step = aim.split(".")
    keys = context.tree.mapping("rolls").mapping(roll)
    steps = [*keys.mapping("inputs"), *keys.mapping("let"), *keys.mapping("results")]
    if step and step[0] not in steps:
        message = f"`{roll}` has no input, step or result called `{step[0]}`"
        context.report.error("unknown_id", message, to.place, help=did_you_mean(step[0], steps))
    elif not context.report.failed:
        context.report.error("type_error", "a bonus changes a number, and this is none", to.place)
    return None
