"""The conditions that keep a reference true: what it refers to is owned."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..formula.operations import Builtin, Op, Operation
from ..formula.ownership import as_list, by_copy, section_node
from ..formula.symbols import Scope
from ..formula.tree import Node
from ..formula.types import BOOL, INT, TEXT, list_of
from ..messages import pieces, translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Section
from ..runtime.values.types import Field, Type
from ..source.tree import Keys
from .conditions import Conditions, condition
from .context import Context


def _node(op: Operation, type: Type, *args: Node, name: str = "") -> Node:
    return Node(op, type, args[0].place, args, name)


def _each(items: Node, test: Node | None, item: Node) -> Node:
    always = Node(Op.VALUE, BOOL, items.place, value=True)
    return _node(Op.FOR, list_of(item.type), items, test or always, item, name="copy")


def _sentence(key: str, this: Node, **arguments: object) -> Node:
    """A message of the catalogue as a formula, with the values of its nodes in it."""
    parts = (
        it if isinstance(it, Node) else Node(Op.VALUE, TEXT, this.place, value=str(it))
        for it in pieces(key, {"name": this, **arguments})
    )
    return Node(Op.TEXT, TEXT, this.place, tuple(parts))


def owned_conditions(
    context: Context, address: Address, keys: Keys, choices: Iterable[Field], scope: Scope
) -> Conditions:
    """For each choice of the type `owned SECTION` that `keys` declares."""
    symbols, declared, found = context.symbols, keys.mapping("choices"), []
    for choice in choices:
        pick = choice.type.item or choice.type
        if choice.id not in declared or pick.section not in symbols.sections:
            continue
        place = declared.key(choice.id).place
        this = Node(Op.LOCAL, scope.locals["this"], place, name="this")
        answer = _node(Op.FIELD, choice.type, this, name=choice.id)
        held = section_node(symbols, symbols.sections[pick.section], place)
        one = Node(Op.LOCAL, pick, place, name="copy") if choice.type.item else answer
        owned = by_copy(symbols, Builtin.AMONG, one, held, place)
        if choice.type.item:
            owned = _node(Op.ALL, BOOL, _each(answer, None, owned))
        left_out = _node(Op.NOT, BOOL, _node(Op.STATED, BOOL, this, name=choice.id))
        here = address / "choices" / choice.id / "type"
        holds = context.finish(here, _node(Op.OR, BOOL, left_out, owned), scope)
        names = {"choice": choice.name, "source": symbols.sections[pick.section].name}
        key = "verdict.choices_not_owned" if choice.type.item else "verdict.choice_not_owned"
        said = context.finish(here / "message", _sentence(key, this, answer=answer, **names), scope)
        text = translate("verdict.choice_to_be_in", **names)
        found.append(condition(context, here, "not_owned", holds, text=text, message=said))
    return tuple(found)


def source_condition(
    context: Context, section: Section[Any], keys: Keys, scope: Scope
) -> Conditions:
    """For a section with `from`: its source has a copy that is not here yet."""
    if not section.source:
        return ()
    symbols, place = context.symbols, keys["from"].place
    source = symbols.sections[section.source]
    this = Node(Op.LOCAL, section.type, place, name="this")
    copy = this._replace(name="copy")
    same = by_copy(symbols, Builtin.SAME, copy, this, place)
    here, there = (section_node(symbols, it, place) for it in (section, source))
    quantity = _node(Op.FIELD, INT, copy, name="quantity")
    taken = _node(Builtin.COUNT, INT, _each(as_list(here), same, copy))
    owned = _node(Builtin.SUM, INT, _each(as_list(there), same, quantity))
    listed = _node(Op.OWNS, BOOL, this, there)
    free = _node(Op.AND, BOOL, listed, _node(Op.LT, BOOL, taken, owned))
    holds = context.finish(section.address / "from", free, scope)
    names = {"source": source.name, "section": section.name}
    reasons = (
        _sentence(key, this, **names) for key in ("verdict.all_taken", "verdict.not_in_source")
    )
    said = context.finish(holds.address / "message", _node(Op.IF, TEXT, listed, *reasons), scope)
    text = translate("verdict.to_be_in", **names)
    # Each pick takes a copy that is free, so no order does better than another.
    more: dict[str, Any] = {"text": text, "message": said, "order_matters": False}
    return (condition(context, holds.address, "not_owned", holds, **more),)
