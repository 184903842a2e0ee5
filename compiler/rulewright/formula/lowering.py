"""Lowers a typed tree to the operations that a bundle publishes, which need no types to run.

The JavaScript runtime and `interpreter/` interpret the result. docs/bundles.md describes it.
"""

from __future__ import annotations

from collections.abc import Set
from enum import StrEnum
from fractions import Fraction
from typing import Any, assert_never

from ..runtime.values.rules import Rules
from ..runtime.values.types import Type
from .nodes import drops_specialty
from .operations import OPERATIONS, Builtin, Op, Operation
from .tree import Node
from .types import is_number, item_of

_SAFE_IN_JSON = 2**53 - 1


class BundleOp(StrEnum):
    """The operations that only lowering makes."""

    NUMBER = "number"
    """A number that JSON cannot hold exactly, as text."""
    ID = "id"
    """An entry without its specialty."""
    BONUS = "bonus"
    """The total of the bonuses on a derived value or a rating."""


_LOWERED_AWAY = (Op.VALUE, Op.RATED, Op.RECUR, Op.STATE, Op.ERROR)
PUBLIC: dict[str, Operation | BundleOp] = {
    **{text: op for text, op in OPERATIONS.items() if op not in _LOWERED_AWAY},
    **{str(op): op for op in BundleOp},
}


def type_json(type: Type) -> dict[str, Any]:
    item = type.item and type_json(type.item)
    keys: dict[str, Any]
    keys = {"base": type.base, "kinds": list(type.kinds), "words": list(type.words), "item": item}
    keys |= {"section": type.section, "dice": type.dice}
    keys["parts"] = [{"id": id, "type": type_json(part)} for id, part in type.parts]
    return {key: value for key, value in keys.items() if value}


def specialised_kinds(rules: Rules[Any]) -> set[str]:
    """Those of which some rating has specialties."""
    rated = [it for it in rules.sections if it.form == "ratings" and it.entry_rules]
    return {
        kind.id
        for kind in rules.kinds
        if (kind.choices or any(entry.choices for entry in kind.entries))
        and any(kind.id in section.type.kinds for section in rated)
    }


def lower(node: Node, specialised: Set[str], additive: bool = True) -> Any:
    """As JSON data.

    Where all bonuses are `additive`, format 1 can say `effective`, as a sum.
    """
    op, args = node.op, node.args
    parts = [lower(arg, specialised, additive) for arg in args] if args else []

    match op:
        case Op.VALUE:
            return _constant(node.value)
        case Op.ENTRY:
            return [op, node.type.kinds[0], node.name]
        case Op.SECTION:
            return [op, node.name] if node.value == "now" else [op, node.name, node.value]
        case Op.OWNS | Op.RATING | Builtin() | Op.GIVEN | Op.SPECIALTY | Op.TEXT:
            pass
        case Op.AND | Op.OR | Op.GE | Op.IF | Op.NOT | Op.ANY | Op.ALL | Op.LT | Op.LE | Op.GT:
            pass
        case Op.LOCAL | Op.LET | Op.FOR | Op.FIELD | Op.STATED | Op.OPTION:
            return [op, node.name, *parts]
        case Op.DERIVED | Op.CALL | Op.ROLL | Op.FIGURE:
            return [op, node.name, *parts]
        case Op.RECUR:
            return [node.value, node.name, *parts]
        case Op.RATED if args[0].op == Op.SPECIALTY:
            return [Op.INDEX, parts[1], parts[0], 0]
        case Op.RATED:
            return [Op.RATING, *parts]
        case Op.EQ | Op.NE:
            return [op, *(_compared(args, side, parts[side], specialised) for side in (0, 1))]
        case Op.IN:
            return [op, _compared(args, 0, parts[0], specialised), parts[1]]
        case Op.BLANK:
            return [op, type_json(node.type)]
        case Op.ENTRIES:
            return [op, *item_of(node.type).kinds]
        case Op.BUDGET | Op.TABLE | Op.POOL:
            return [op, node.name, node.value, *parts]
        case Op.LINK:
            return [op, node.name, node.type.base == "list"]
        case Op.OF | Op.SELF | Op.NAME:
            pass
        case Op.GM:
            return [op, node.value]
        case Op.INDEX:
            return [op, *parts, 0 if is_number(node.type) else [Op.BLANK, type_json(node.type)]]
        case Op.EFFECTIVE:
            [plain], [tree] = args, parts
            entry = [lower(it, specialised, additive) for it in plain.args[:1]]
            for to in [it.name for it in plain.args[1:] or args]:
                if additive and not node.value:
                    tree = [Op.ADD, tree, [BundleOp.BONUS, to, *entry]]
                else:
                    tree = [op, to, tree, [Op.LIST, *node.value], *entry]
            return tree
        case Op.REPEAT:
            return [op, list(node.value), *parts]
        case Op.STATE:
            return [Op.LIST, *parts]
        case Op.ADD | Op.SUB | Op.MUL | Op.DIV | Op.MOD | Op.POW | Op.NEG:
            pass
        case Op.LIST | Op.RANGE | Op.JOIN | Op.KEYS | Op.VALUES:
            pass
        case Op.STEP | Op.FACE | Op.DICE | Op.TOTAL | Op.HIGHEST | Op.LOWEST:
            pass
        case Op.ERROR:
            raise ValueError("a formula with a mistake has no place in a bundle")
        case _:
            assert_never(op)
    return [op, *parts]


def _compared(args: tuple[Node, ...], side: int, tree: Any, specialised: Set[str]) -> Any:
    return [BundleOp.ID, tree] if drops_specialty(args[side], args[1 - side], specialised) else tree


def _constant(value: object) -> Any:
    if isinstance(value, Fraction) or (isinstance(value, int) and abs(value) > _SAFE_IN_JSON):
        return [BundleOp.NUMBER, str(value)]
    return value
