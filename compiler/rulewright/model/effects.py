"""Grants, and the parts that bonuses share with them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

from ..formula import types
from ..formula.nodes import is_local
from ..formula.operations import Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, INT, NUMBER, UNKNOWN, entry_of, item_of, list_of
from ..ids import id_pattern
from ..runtime.values.address import Address
from ..runtime.values.rules import Grant, Section
from ..runtime.values.types import Field
from ..source.tree import Items, Keys, Scalar
from .context import Context, as_keys, as_list, scalar
from .fields import known_choice
from .text import read_wording

_RATING_ACTIONS: tuple[Literal["add", "raise", "set"], ...] = ("add", "raise", "set")


def for_and_when(
    context: Context, address: Address, keys: Keys, scope: Scope
) -> tuple[dict[str, Any], Scope]:
    """`for` and `when`, and the scope of the other formulas. `reads` speaks of the whole."""
    read_wording(context, address, keys, scope)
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


def read_target(
    context: Context,
    text: Scalar,
    scope: Scope,
    also: Callable[[Node], bool],
    what: str,
    help: str = "",
) -> Node | None:
    """A rating, or what `also` accepts."""
    node = context.node(text, scope, NUMBER, target=True)
    if also(node) or (node.op == Op.RATED and node.args[1].value == "now"):
        return node
    if node.type != UNKNOWN:
        help = help or "write `section.id`, or `section[choice]` in quotation marks"
        context.report.error("type_error", f"this is not {what}", node.place, help=help)
    return None


def read_grants(
    context: Context, address: Address, keys: Keys, scope: Scope
) -> tuple[Grant[Formula], ...]:
    grants: list[Grant[Formula] | None] = []
    for n, item in enumerate(as_list(keys.get("grants"))):
        here, its = address / "grants" / n, as_keys(item)
        occasions, inner = for_and_when(context, here, its, scope)
        to = scalar(its, "to")
        assert to is not None
        if "give" in its:
            grants += _gifts(context, here, its, to, inner, occasions)
        else:
            grants.append(_grant(context, here, its, to, inner, occasions))
    return tuple(filter(None, grants))


def _grant(
    context: Context,
    address: Address,
    keys: Keys,
    to: Scalar,
    scope: Scope,
    occasions: dict[str, Any],
) -> Grant[Formula] | None:
    context.misplaced(keys, ["with", "choose"], "it goes with `give`")
    action = next(action for action in _RATING_ACTIONS if action in keys)
    if action == "add" and (budget := re.fullmatch(rf"\s*budgets\.`?({id_pattern(to)})`?\s*", to)):
        id = Scalar.at(budget[1], to.place_of(*budget.span(1)))
        context.known(id, context.symbols.budgets, "budget", "budgets")
        return Grant(
            "fund",
            str(id),
            amount=context.formula(keys, "add", address, scope, NUMBER),
            **occasions,
        )
    target_key, amount_key = ("to", "add") if action == "add" else (action, "to")
    text = scalar(keys, target_key)
    target = text and read_target(
        context,
        text,
        scope,
        lambda node: action == "add" and node.op == Op.SECTION and node.value == "now",
        "a rating of one section" + ", a section that is a number, or a budget" * (action == "add"),
        "write `section.id`; only `add` can reach a number or a budget" * (action != "add"),
    )
    amount = context.formula(keys, amount_key, address, scope, target.type if target else NUMBER)
    if not target:
        return None
    if target.op == Op.SECTION:
        return Grant(action, target.name, amount=amount, **occasions)
    entry = context.finish(address / target_key, target.args[0], scope)
    _check_kinds(context, entry.node, target.args[1].type.kinds)
    return Grant(action, target.args[1].name, entry, amount, **occasions)


def _check_kinds(context: Context, entry: Node, kinds: tuple[str, ...]) -> None:
    if not types.fits(entry.type, entry_of(*kinds)):
        message = (
            f"expected {types.in_words(entry_of(*kinds))}, but this is {types.in_words(entry.type)}"
        )
        context.report.error("type_error", message, entry.place)


def _gifts(
    context: Context,
    address: Address,
    keys: Keys,
    to: Scalar,
    scope: Scope,
    occasions: dict[str, Any],
) -> Iterator[Grant[Formula]]:
    """One grant for each of a list, unless the player chooses among them."""
    sections = {id: it for id, it in context.symbols.sections.items() if it.form == "picks"}
    if (
        not context.known(to, sections, "section of picks", "sections")
        or sections[to].type == UNKNOWN
    ):
        return
    section, texts, listed = sections[to], keys.words("give"), isinstance(keys["give"], Items)
    choose = context.formula(keys, "choose", address, scope, INT)
    wanted = list_of(section.type) if choose and not listed else section.type
    nodes = [context.node(text, scope, wanted) for text in texts]
    if not nodes or not all(types.is_known(node.type) for node in nodes):
        return
    choices = {choice.id: choice for node in nodes for choice in choices_of(context, section, node)}
    kinds = [kind for node in nodes for kind in (node.type.item or node.type).kinds]
    answers = {
        str(id): context.formula(
            keys.mapping("with"), id, address / "with", scope, choices[id].type
        )
        for id in keys.mapping("with")
        if known_choice(context, id, choices, "choice of this pick", kinds)
    }
    if choose and listed:
        nodes = [Node(Op.LIST, list_of(section.type), keys["give"].place, tuple(nodes))]
        texts = [Scalar(", ".join(texts))]
    for n, (node, text) in enumerate(zip(nodes, texts, strict=True)):
        own = choices_of(context, section, node)
        left_open = any(c.required and c.rank is None and c.id not in answers for c in own)
        fixed = {c.id: answer for c in own if (answer := answers.get(c.id))}
        deciding = [node, *(it.node for it in (occasions["each"], *fixed.values()) if it)]
        here = address / "give" / (n if len(nodes) > 1 else "")
        yield Grant(
            "give",
            section.id,
            context.finish(here, node, scope, text),
            choices=fixed,
            choose=choose,
            asks=bool(choose) or (left_open and node.type.base != "pick"),
            shared=not any(_is_choice(context, part) for it in deciding for part in it.walk()),
            **occasions,
        )


def _is_choice(context: Context, node: Node) -> bool:
    if node.op != Op.FIELD or not is_local(node.args[0], "this"):
        return False
    kinds = [context.symbols.kinds[kind] for kind in node.args[0].type.kinds]
    return any(
        node.name in kind.attributes and all(field.id != node.name for field in kind.fields)
        for kind in kinds
    )


def choices_of(context: Context, section: Section[Any], given: Node) -> list[Field]:
    """Of every entry that a formula may give."""
    if given.op in (Op.LIST, Op.IF):
        items = given.args[given.op == Op.IF :]
        return [choice for item in items for choice in choices_of(context, section, item)]
    index = context.symbols.entries((given.type.item or given.type).kinds).by_id
    entries = [index[given.name]] if given.op == Op.ENTRY else index.values()
    return [c for entry in entries for c in context.symbols.choices(entry.kind, entry, section)]
