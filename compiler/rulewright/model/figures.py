"""The steps of a roll that bonuses are aimed at, or that an action's log shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from typing import Any

from ..formula.operations import Op
from ..formula.tree import Node
from ..formula.types import BOOL, is_number
from ..runtime.values.rules import Function
from ..source.noting import note_use
from ..source.tree import Keys, Scalar
from .context import Context, as_keys, as_list, things

_AIM = re.compile(r"\s*(rolls\.)?`?([^\s.`\[\]]+)`?(?:\.`?([^\s.`\[\]]+)`?)?\s*")


def aim_of(context: Context, to: Scalar) -> str:
    """`rolls.ROLL` or `rolls.ROLL.STEP`, if that is what a bonus's target means."""
    symbols, found = context.symbols, _AIM.fullmatch(to)
    if found is None or found[2] not in symbols.functions["rolls"]:
        return ""
    others = (symbols.sections, symbols.functions["derived"], symbols.kinds_with)
    if not found[1] and any(found[2] in ids for ids in others):
        return ""
    note_use(context.report, to.part(*found.span(2)), "rolls", found[2])
    keys = context.tree.mapping("rolls").mapping(found[2])
    for role in (role for role in ("inputs", "let") if found[3] in keys.mapping(role)):
        note_use(context.report, to.part(*found.span(3)), "rolls", found[2], role, found[3])
    return ".".join(filter(None, ("rolls", found[2], found[3])))


def _bonuses(keys: Keys) -> Iterator[Keys]:
    for holder in (keys, *(rank for _, rank in things(keys, "ranks"))):
        yield from map(as_keys, as_list(holder.get("bonuses")))


def every_aim(context: Context) -> set[str]:
    """Known before the rolls are typed, as a roll that has bonuses reads the character."""
    tree = context.tree
    if not context.symbols.functions["rolls"]:
        return set()
    kinds = [keys for _, keys in things(tree, "kinds")]
    entries = [
        it for kind in tree.mapping("entries") for _, it in things(tree.mapping("entries"), kind)
    ]
    targets = (bonus.get("to") for keys in (*kinds, *entries) for bonus in _bonuses(keys))
    return {aim_of(context, to) for to in targets if isinstance(to, Scalar)}


def with_figures(
    context: Context, roll: Function[Any], body: Node, aims: Set[str], logged: bool
) -> Node:
    """Marks its inputs, steps and results that are among the `aims`; if `logged`, every step."""
    own = f"rolls.{roll.id}"
    inputs = tuple(Node(Op.LOCAL, it.type, body.place, name=it.id) for it in roll.inputs)

    def figure(name: str, value: Node, shown: bool = False) -> Node:
        if name in aims and is_number(value.type):
            context.symbols.figures[name] = value.type
            return Node(Op.FIGURE, value.type, value.place, (value, *inputs), name)
        if shown and (is_number(value.type) or value.type == BOOL):
            return Node(Op.FIGURE, value.type, value.place, (value,), name)
        return value

    def marked(node: Node) -> Node:
        if node.op == Op.LET:
            value, rest = node.args
            return node._replace(args=(figure(f"{own}.{node.name}", value, logged), marked(rest)))
        if node.op == Op.REPEAT:
            return node._replace(args=(*node.args[:-1], marked(node.args[-1])))
        if node.op == Op.LIST and node.type.parts:
            parts = zip(node.type.parts, node.args, strict=True)
            return node._replace(args=tuple(figure(f"{own}.{id}", it) for (id, _), it in parts))
        return figure(own, node)

    body = marked(body)
    for given in reversed(inputs):
        if (changed := figure(f"{own}.{given.name}", given)) is not given:
            body = Node(Op.LET, body.type, body.place, (changed, body), given.name)
    return body
