"""Grants and bonuses."""

from __future__ import annotations

import re
from typing import Any, Literal

from ..formula import types
from ..formula.operations import Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, NUMBER, UNKNOWN, entry_of, item_of
from ..ids import id_pattern
from ..runtime.values.address import Address
from ..runtime.values.rules import Bonus, Grant
from ..source.tree import Keys, Scalar
from .context import Context, as_keys, as_list, scalar

_RATING_ACTIONS: tuple[Literal["add", "raise", "set"], ...] = ("add", "raise", "set")


def _for_and_when(
    context: Context, address: Address, keys: Keys, scope: Scope
) -> tuple[dict[str, Any], Scope]:
    """`for` and `when`, and the scope of the other formulas."""
    each = None
    if text := scalar(keys, "for"):
        node = context.node(text, scope, each=True)
        if node.name in scope.locals:
            context.report.error(
                "duplicate_id", f"`{node.name}` already has a value here", node.place
            )
        each = context.finish(address / "for", node, scope, text)
        scope = scope.plus(node.name, item_of(node.type))
        if node.op == Op.ERROR:
            context.symbols.broken.update(text.split()[:1])
    return {"each": each, "when": context.formula(keys, "when", address, scope, BOOL)}, scope


def _target(
    context: Context, text: Scalar, scope: Scope, ops: tuple[str, ...], what: str
) -> Node | None:
    node = context.node(text, scope, NUMBER, target=True)
    if node.op in ops and (node.op != Op.RATED or node.args[1].value == "now"):
        return node
    if node.type != UNKNOWN:
        help = "write `section.id`, or `section[choice]` in quotation marks"
        context.report.error("type_error", f"this is not {what}", node.place, help=help)
    return None


def read_grants(
    context: Context, address: Address, keys: Keys, scope: Scope
) -> tuple[Grant[Formula], ...]:
    grants = [
        _grant(context, address / "grants" / n, as_keys(item), scope)
        for n, item in enumerate(as_list(keys.get("grants")))
    ]
    return tuple(filter(None, grants))


def _grant(context: Context, address: Address, keys: Keys, scope: Scope) -> Grant[Formula] | None:
    occasions, scope = _for_and_when(context, address, keys, scope)
    to = scalar(keys, "to")
    assert to is not None
    if "give" in keys:
        return _give(context, address, keys, to, scope, occasions)
    context.misplaced(keys, ["with"], "it answers the choices of `give`")
    action = next(action for action in _RATING_ACTIONS if action in keys)
    if action == "add" and (budget := re.fullmatch(rf"\s*budgets\.`?({id_pattern(to)})`?\s*", to)):
        id = Scalar.at(budget[1], to.place_of(*budget.span(1)))
        context.known(id, context.symbols.budgets, "budget")
        return Grant(
            "fund",
            str(id),
            amount=context.formula(keys, "add", address, scope, NUMBER),
            **occasions,
        )
    target_key, amount_key = ("to", "add") if action == "add" else (action, "to")
    text = scalar(keys, target_key)
    target = text and _target(context, text, scope, ("rated",), "a rating of one section")
    amount = context.formula(keys, amount_key, address, scope, target.type if target else NUMBER)
    if not target:
        return None
    entry = context.finish(address / target_key, target.args[0], scope)
    _check_kinds(context, entry.node, target.args[1].type.kinds)
    return Grant(action, target.args[1].name, entry, amount, **occasions)


def _check_kinds(context: Context, entry: Node, kinds: tuple[str, ...]) -> None:
    if not types.fits(entry.type, entry_of(*kinds)):
        message = (
            f"expected {types.in_words(entry_of(*kinds))}, but this is {types.in_words(entry.type)}"
        )
        context.report.error("type_error", message, entry.place)


def _give(
    context: Context,
    address: Address,
    keys: Keys,
    to: Scalar,
    scope: Scope,
    occasions: dict[str, Any],
) -> Grant[Formula] | None:
    symbols = context.symbols
    sections = {id: section for id, section in symbols.sections.items() if section.form == "picks"}
    if not context.known(to, sections, "section of picks") or sections[to].type == UNKNOWN:
        return None
    section = sections[to]
    entry = context.formula(keys, "give", address, scope, section.type)
    if entry is None or entry.node.type == UNKNOWN:
        return None
    node = entry.node
    index = symbols.entries(node.type.kinds).by_id
    candidates = [index[node.name]] if node.op == Op.ENTRY else list(index.values())
    choices = {c.id: c for e in candidates for c in symbols.choices(e.kind, e, section)}
    answers = {}
    for id in keys.mapping("with"):
        if context.known(id, choices, "choice of this pick"):
            answers[str(id)] = context.formula(
                keys.mapping("with"), id, address / "with", scope, choices[id].type
            )
    open_choices = [
        id for id, c in choices.items() if c.required and c.rank is None and id not in answers
    ]
    if open_choices and node.type.base != "pick":
        help = (
            f"add `with: {{{open_choices[0]}: ...}}`, "
            "or give a choice of type `pick of ...` for the player to answer"
        )
        context.report.error(
            "missing_choice",
            f"this grant leaves the choice `{open_choices[0]}` open",
            node.place,
            help=help,
        )
    return Grant(
        "give", section.id, entry, choices={id: f for id, f in answers.items() if f}, **occasions
    )


def read_bonuses(
    context: Context, address: Address, keys: Keys, scope: Scope
) -> tuple[Bonus[Formula], ...]:
    bonuses = [
        _bonus(context, address / "bonuses" / n, as_keys(item), scope)
        for n, item in enumerate(as_list(keys.get("bonuses")))
    ]
    return tuple(filter(None, bonuses))


def _bonus(context: Context, address: Address, keys: Keys, scope: Scope) -> Bonus[Formula] | None:
    occasions, scope = _for_and_when(context, address, keys, scope)
    to, type = scalar(keys, "to"), scalar(keys, "type")
    declared = context.tree.mapping("bonus_types")
    stacks = type is None or (
        context.known(type, declared, "bonus type")
        and context.flag(declared.mapping(type), "stacks")
    )
    target = to and _target(
        context, to, scope, ("rated", "derived"), "a rating of one section, or a derived value"
    )
    amount = context.formula(keys, "add", address, scope, target.type if target else NUMBER)
    if not target or amount is None:
        return None
    if target.op == Op.DERIVED:
        return Bonus(target.name, amount, None, str(type or ""), stacks, **occasions)
    entry = context.finish(address / "to", target.args[0], scope)
    return Bonus(target.args[1].name, amount, entry, str(type or ""), stacks, **occasions)
