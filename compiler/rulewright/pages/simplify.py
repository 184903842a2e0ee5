"""Simplifies a formula's tree for reading: folds constants and inlines short formulas."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..formula.english import unfold
from ..formula.nodes import COMPARISONS, FIXED, ROUNDINGS, address_of, is_local
from ..formula.operations import Op
from ..formula.phrases import figure
from ..formula.tree import Formula, Node
from ..formula.types import TEXT, is_number
from ..messages import list_pieces, pieces, translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Function, Rules
from ..runtime.values.things import Thing
from ..runtime.values.types import Type

_MOST_CASES = 3
_DEEPEST_UNFOLDING = 4
"""A formula may use the next one several times, so each level multiplies the words."""


@dataclass(frozen=True)
class Simplifier:
    rules: Rules[Formula]
    functions: Mapping[str, Function[Formula]]
    """Formulas and rolls, by address."""
    work_out: Callable[[Node], object]
    """The value of a call or a table's cell whose inputs are fixed, or else None."""
    name_of: Callable[[str], str]
    links: bool = False
    """Whether a figure that is filled in leads to where it is stated."""
    depth: int = 0
    """How many formulas are being written out, one inside another."""
    foreign: bool = False
    """Whether it is about another character, whose sections must then be named."""
    own: Callable[[Node], object] | None = None
    """For one entry: the value of a field or a derived value of `this`, or else None."""

    def simplify(self, node: Node, chosen: frozenset[str] = frozenset()) -> Node:
        """`chosen` names the choices of `this`."""
        if node.op == Op.POOL and node.value in ("left", "spent"):
            gained = any(it.starts_empty and it.id == node.name for it in self.rules.pools)
            node = node._replace(value="held") if gained else node
        if not node.args and node.op != Op.CALL:
            return node
        if node.op == Op.FIGURE:  # a roll's bonuses are listed apart
            return self.simplify(node.args[0], chosen)
        if node.op == Op.OF and not self.foreign:
            return replace(self, foreign=True, own=None).simplify(node, chosen)
        if self.own and node.op == Op.EFFECTIVE:  # its operand is a name, and not yet a figure
            return replace(self, own=None).simplify(node, chosen)
        node = node._replace(args=tuple(self.simplify(arg, chosen) for arg in node.args))
        if node.op == Op.LET and is_local(node.args[0], node.name):
            return node.args[1]
        if self.own and (folded := _folded(node, self.own)):
            return folded
        known = node.op in (Op.CALL, Op.TABLE) and all(arg.op in FIXED for arg in node.args)
        if known and (fixed := _literal(node, self.work_out(node), address_of(node) * self.links)):
            return fixed
        if node.op in (Op.CALL, Op.ROLL):
            return self._call(node, chosen)
        if node.op == Op.FIELD:
            return self._field(node, chosen)
        if node.op in (Op.ADD, Op.SUB, Op.MUL):
            return _tidied(node)
        if node.op == Op.OR and len(node.args) == 2 and node.args[0].op == Op.NOT:
            # A condition on a field or choice plainly applies only where one is given.
            return node.args[1] if node.args[0].args[0].op == Op.STATED else node
        return node

    def _call(self, node: Node, chosen: frozenset[str]) -> Node:
        function = self.functions[address_of(node)]
        if (
            node.op == Op.CALL
            and self.depth < _DEEPEST_UNFOLDING
            and (body := unfold(node, function))
        ):
            return replace(self, depth=self.depth + 1).simplify(body, chosen)
        return self._labelled(node, function)

    def keeping_names(self, node: Node) -> Node:
        """For an example, whose point is the working: only the inputs are made clear."""
        node = node._replace(args=tuple(map(self.keeping_names, node.args)))
        function = self.functions.get(address_of(node)) if node.op == Op.CALL else None
        return self._labelled(node, function, always=True) if function else node

    def _labelled(self, node: Node, function: Function[Formula], always: bool = False) -> Node:
        given = []
        for input, arg in zip(function.inputs, node.args, strict=False):
            fixed = arg.value if arg.op == Op.VALUE else arg.name if arg.op == Op.ENTRY else None
            if arg.op == Op.BLANK or (fixed is not None and fixed == input.default):
                continue
            unclear = (
                arg.op == Op.VALUE and not arg.type.words and (always or len(function.inputs) > 1)
            )
            given.append(
                _text(arg, *pieces("pages.named_value", {"name": input.name, "value": arg}))
                if unclear
                else arg
            )
        return node._replace(args=tuple(given))

    def _field(self, node: Node, chosen: frozenset[str]) -> Node:
        owner = node.args[0]
        if any(node.name in section.records for section in self.rules.sections):
            return node
        if is_local(owner, "this") and node.name in chosen:
            name = self.name_of(Address("kinds", owner.type.kinds[0], "fields", node.name))
            return (
                node
                if node.type.base == "bool"
                else _text(node, translate("pages.chosen", choice=name))
            )
        if owner.op != Op.SECTION or self.foreign or not is_number(node.type):
            return node
        # A figure of a single pick with few entries, such as a class's points, is spelt out.
        kinds = [kind for kind in self.rules.kinds if kind.id in owner.type.kinds]
        if len(kinds) > 1 or kinds[0].custom or not 0 < len(kinds[0].entries) <= _MOST_CASES:
            return node
        if any(c.id == node.name for holder in (*kinds, *kinds[0].entries) for c in holder.choices):
            return node
        cases = []
        for entry in kinds[0].entries:
            link = Node(Op.ENTRY, owner.type, node.place, name=entry.id)
            case = {"figure": figure(entry.fields.get(node.name, 0)), "entry": link}
            cases.append(_text(node, *pieces("pages.figure_as", case)))
        return _text(node, *list_pieces("commas", cases))._replace(name="cases")


def settled(node: Node, marks: Mapping[str, bool]) -> Node:
    """A condition without what the entry's own yes-or-no fields decide."""
    if node.op == Op.FIELD and is_local(node.args[0], "this") and node.name in marks:
        return Node(Op.VALUE, node.type, node.place, value=marks[node.name])
    if node.op not in (Op.AND, Op.OR, Op.NOT):
        return node
    parts = tuple(settled(arg, marks) for arg in node.args)
    fixed = [part for part in parts if part.op == Op.VALUE]
    if node.op == Op.NOT:
        return fixed[0]._replace(value=not fixed[0].value) if fixed else node._replace(args=parts)
    decisive = [part for part in fixed if part.value == (node.op == Op.OR)]
    left = decisive[:1] or [part for part in parts if part.op != Op.VALUE] or fixed[:1]
    return node._replace(args=tuple(left)) if len(left) > 1 else left[0]


def _folded(node: Node, own: Callable[[Node], object]) -> Node | None:
    """What an entry's own fields make of a node whose operands have been folded."""
    op, args = node.op, node.args
    if op in (Op.FIELD, Op.STATED, Op.DERIVED) and is_local(args[0], "this"):
        # A list is worded by its name: "the number of its Keys".
        return None if node.type.item else _literal(node, own(node))
    if op in (Op.AND, Op.OR, Op.NOT):
        return settled(node, {}) if any(arg.op == Op.VALUE for arg in args) else None
    if op == Op.IF:
        return args[1 if args[0].value else 2] if args[0].op == Op.VALUE else None
    if op in (Op.ADD, Op.MUL) and _is_plain_figure(args[0]) and args[0].value == (op == Op.MUL):
        return args[1]
    if op in (Op.ADD, Op.SUB) and _is_plain_figure(args[1]) and args[0].op != Op.VALUE:
        turned = (args[0], args[1]._replace(value=-args[1].value))
        flipped = node._replace(op=Op.SUB if op == Op.ADD else Op.ADD, args=turned)
        return flipped if args[1].value < 0 else None
    if not args or any(arg.op not in FIXED for arg in args):
        return None
    values: list[Any] = [arg.name if arg.op == Op.ENTRY else arg.value for arg in args]
    if op in (Op.ADD, Op.SUB, Op.MUL, Op.NEG, *COMPARISONS):
        return _literal(node, getattr(operator, op.name.lower())(*values))
    if op == Op.DIV and values[1]:
        return _literal(node, Fraction(*values))
    return _literal(node, ROUNDINGS[op](*values)) if op in ROUNDINGS else None


def _is_plain_figure(node: Node) -> bool:
    return node.op == Op.VALUE and not node.name


def _tidied(node: Node) -> Node:
    """Filling in figures leaves the likes of `x * 1` and `20 + x - 10`."""
    left, right = node.args
    if not _is_plain_figure(right):
        return node
    if right.value == (node.op == Op.MUL):
        return left
    if node.op != Op.MUL and left.op == Op.ADD and _is_plain_figure(first := left.args[0]):
        total = first.value + (right.value if node.op == Op.ADD else -right.value)
        return left._replace(args=(first._replace(value=total), left.args[1]))
    return node


def _text(like: Node, *parts: str | Node) -> Node:
    args = (Node(Op.VALUE, TEXT, like.place, value=p) if isinstance(p, str) else p for p in parts)
    return Node(Op.TEXT, like.type, like.place, tuple(args))


def _literal(like: Node, value: object, address: str = "") -> Node | None:
    if isinstance(value, Thing):
        entry = Node(Op.ENTRY, Type("entry", (value.kind,)), like.place, name=value.id)
        return entry if value and not value.custom else None
    if isinstance(value, list | tuple):
        items = [_literal(like._replace(type=like.type.item or like.type), v) for v in value]
        short = len(items) <= 4 and all(items)
        return Node(Op.LIST, like.type, like.place, tuple(filter(None, items))) if short else None
    if value is None or isinstance(value, Mapping):
        return None
    return Node(Op.VALUE, like.type, like.place, name=address, value=value)
