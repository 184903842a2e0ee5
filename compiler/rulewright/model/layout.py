"""The blocks of the printed sheet: the author's, or else a default."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ..formula.nodes import derived_address
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, TEXT, UNKNOWN, is_entry, is_number, item_of
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Block, Cell, Rules, Section, Shown
from ..source.noting import note_use
from ..source.tree import Keys, Scalar
from .context import NO_SCOPE, Context, name_for, things

_NAMED = re.compile(r"\s*(pool|budget)s\.`?([^\s`.]+)`?\s*")
_NARROW = 3
"""The most columns that fit a block which is not `wide`."""


def read_layout(context: Context, rules: Rules[Any]) -> tuple[Block[Formula], ...]:
    blocks = tuple(_block(context, *it) for it in things(context.tree, "sheet", "show"))
    return blocks or tuple(_default(context, rules))


def _block(context: Context, id: Scalar, keys: Keys) -> Block[Formula]:
    address, stated = Address("sheet", id), keys.get("columns")
    if isinstance(stated, Keys):
        columns = [
            (context.name(address / "columns", name), text)
            for name, text in stated.items()
            if isinstance(text, Scalar)
        ]
    else:
        columns = [*{_heading(context, text): text for text in keys.words("columns")}.items()]
    shown = [
        _shown(context, address / "show" / n, text, keys, [it for _, it in columns])
        for n, text in enumerate(keys.words("show"))
    ]
    found = tuple(filter(None, shown))
    if all(shown) and not any(it.what == "entries" or _holds_entries(context, it) for it in found):
        context.misplaced(keys, ["columns", "where", "lines"], "this block lists no entries")
    return Block(
        **context.declare(address, id, keys),
        show=found,
        columns=tuple(name for name, _ in columns),
        dots=context.flag(keys, "dots"),
        lines=context.flag(keys, "lines"),
        wide=context.flag(keys, "wide", len(columns) > _NARROW),
    )


def _heading(context: Context, id: str) -> str:
    kinds = context.symbols.kinds.values()
    names = {field.id: field.name for kind in kinds for field in kind.fields}
    names |= {value.id: value.name for kind in kinds for value in kind.derived}
    return names.get(id) or name_for(id, title=False)


def _holds_entries(context: Context, shown: Shown[Formula]) -> bool:
    return shown.what == "section" and context.symbols.sections[shown.id].form != "number"


def _shown(
    context: Context, address: Address, text: Scalar, keys: Keys, columns: list[Scalar]
) -> Shown[Formula] | None:
    symbols = context.symbols
    if named := _NAMED.fullmatch(text):
        id = Scalar.at(named[2], text.place_of(*named.span(2)))
        if named[1] == "pool":
            return (
                Shown("pool", str(id))
                if context.known(id, symbols.pools, "pool", "pools")
                else None
            )
        return (
            Shown("budget", str(id))
            if context.known(id, symbols.budgets, "budget", "budgets")
            else None
        )
    node = context.node(text, NO_SCOPE, target=True)
    section = symbols.sections[node.name] if node.op == Op.SECTION and node.value == "now" else None
    if node.op == Op.DERIVED and not node.args:
        return Shown("derived", node.name)
    if section and section.form == "number":
        return Shown("section", section.id)
    type = section.type if section else item_of(node.type)
    if not is_entry(type):
        if node.type != UNKNOWN and not section:
            message = "a block shows sections, derived values, pools, budgets and lists of entries"
            help = "to show another figure, make it a derived value"
            context.report.error("type_error", message, node.place, help=help)
        return None
    scope = symbols.scope(type, tuple(choice.id for choice in section.choices) if section else ())
    cells: list[Cell[Formula]] = []
    for n, column in enumerate(columns):
        if derived := symbols.kind_value(type.kinds, column.strip()):
            note_use(context.report, column, derived_address(derived))
            cells.append(Cell(derived))
        else:
            figure = _or_blank(context.node(column, scope))
            cells.append(Cell(value=context.finish(address / "columns" / n, figure, scope, column)))
    return Shown(
        "section" if section else "entries",
        section.id if section else "",
        None if section else context.finish(address, node, NO_SCOPE, text),
        context.formula(keys, "where", address, scope, BOOL),
        tuple(cells),
    )


def _or_blank(node: Node) -> Node:
    """A number that an entry leaves out reads as 0, which it should not be shown as."""
    if node.op != Op.FIELD or not is_number(node.type) or node.name == "quantity":
        return node
    stated, shown = node._replace(op=Op.STATED, type=BOOL), Node(Op.TEXT, TEXT, node.place, (node,))
    return Node(
        Op.IF, TEXT, node.place, (stated, shown, Node(Op.VALUE, TEXT, node.place, value=""))
    )


def _default(context: Context, rules: Rules[Any]) -> Iterator[Block[Formula]]:
    facts = [it for it in rules.sections if it.single or it.form == "number"]
    gathered: dict[str, list[Shown[Formula]]] = {
        "verdict.sheet_facts": [Shown("section", section.id) for section in facts],
        "verdict.sheet_figures": [Shown("derived", value.id) for value in rules.derived],
        "verdict.sheet_pools": [Shown("pool", pool.id) for pool in rules.pools],
    }
    for key, shown in gathered.items():
        if shown:
            yield Block("", translate(key), show=tuple(shown))
    for section in rules.sections:
        if not section.single and section.form != "number":
            yield _listing(context, section)


def _listing(context: Context, section: Section[Any]) -> Block[Formula]:
    own = section.entry_rules or section.source
    values = {
        name: value
        for name, value in context.symbols.kind_values.items()
        if own and context.symbols.kind_value(section.type.kinds, value.id) == name
    }
    return Block(
        "",
        section.name,
        show=(Shown("section", section.id, cells=tuple(Cell(name) for name in values)),),
        columns=tuple(value.name for value in values.values()),
        lines=section.form == "picks" and section.entry_rules,
        wide=len(values) > _NARROW,
    )
