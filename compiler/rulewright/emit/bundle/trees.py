"""Encodes typed formulas as JSON trees that a runtime can evaluate without knowing types."""

from __future__ import annotations

from collections.abc import Set
from fractions import Fraction
from typing import Any

from ...formula.facts import sections_in_doubt
from ...formula.ops import drops_specialty
from ...formula.tree import Formula, Node
from ...formula.types import is_number, item_of
from ...runtime.values.types import Type

Json = dict[str, Any]

_SAFE_IN_JSON = 2**53 - 1
_CAN_FAIL = frozenset(["/", "mod", "^", "range", "dice", "total", "highest", "lowest", "repeat"])
_NAMED = frozenset(["local", "field", "stated", "derived", "option", "call", "roll", "for", "let"])
_RENAMED = {"state": "list", "rated": "rating"}


def stated(**keys: object) -> Json:
    """Without the keys that have nothing to say. A zero says something."""
    return {key: value for key, value in keys.items() if value or type(value) is int}


def type_json(type: Type) -> Json:
    item = type.item and type_json(type.item)
    return stated(base=type.base, kinds=list(type.kinds), words=list(type.words), item=item)


class TreeEncoder:
    def __init__(self, specialised: Set[str]) -> None:
        """`specialised` are the kinds of which some rating has specialties."""
        self._specialised = specialised

    def formula(self, formula: Formula) -> Json:
        ops = {node.op for node in formula.node.walk()}
        return {"tree": self._tree(formula.node)} | stated(
            takes="local" in ops and [name for name, _ in formula.parameters],
            reads=formula.reads and list(sections_in_doubt(formula)),
            address=not ops.isdisjoint(_CAN_FAIL) and formula.address,
        )

    def _tree(self, node: Node) -> Any:
        op, args = node.op, node.args
        match op:
            case "value":
                return _constant(node.value)
            case "blank":
                return [op, type_json(node.type)]
            case "entry":
                return [op, node.type.kinds[0], node.name]
            case "entries":
                return [op, *item_of(node.type).kinds]
            case "section":
                return [op, node.name] if node.value == "now" else [op, node.name, node.value]
            case "budget":
                return [op, node.name, node.value]
            case "gm":
                return [op, node.value]
            case "table":
                return [op, node.name, node.value, self._tree(args[0])]
            case "index":
                return [op, *map(self._tree, args), self._blank(node.type)]
            case "rated" if args[0].op == "specialty":
                return ["index", self._tree(args[1]), self._tree(args[0]), 0]
            case "effective":
                return self._effective(args[0])
            case "==" | "!=":
                return [op, self._identity(*args), self._identity(*reversed(args))]
            case "in":
                return [op, self._identity(*args), self._tree(args[1])]
            case "repeat":
                return [op, list(node.value), *map(self._tree, args)]
        named = [node.name] if op in _NAMED else []
        return [_RENAMED.get(op, op), *named, *map(self._tree, args)]

    def _blank(self, type: Type) -> Any:
        return 0 if is_number(type) else ["blank", type_json(type)]

    def _effective(self, plain: Node) -> Any:
        tree = self._tree(plain)
        if plain.op == "derived":
            return ["+", tree, ["bonus", plain.name]]
        entry, *sections = plain.args
        for section in sections:
            tree = ["+", tree, ["bonus", section.name, self._tree(entry)]]
        return tree

    def _identity(self, node: Node, other: Node) -> Any:
        if drops_specialty(node, other, self._specialised):
            return ["id", self._tree(node)]
        return self._tree(node)


def _constant(value: object) -> Any:
    if isinstance(value, Fraction) or (isinstance(value, int) and abs(value) > _SAFE_IN_JSON):
        return ["number", str(value)]
    return value
