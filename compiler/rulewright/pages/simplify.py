"""Partial evaluation of a formula's tree, for reading.

Each largest part that is the same for every character becomes its value, and a named formula is
written out where that is short. The result is equal to the formula for every character.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from ..formula.english import in_own_words
from ..formula.inlining import TooIntricate, substituted
from ..formula.nodes import FIXED, address_of, is_local, is_plain_look_up
from ..formula.operations import Builtin, Op
from ..formula.phrases import figure
from ..formula.tree import Formula, Node
from ..formula.types import TEXT, is_number
from ..messages import grammar, list_pieces, pieces, translate
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Function, Rules
from ..runtime.values.things import Thing
from ..runtime.values.types import Type
from .constants import Constants

_MOST_CASES, _MOST_ITEMS = 3, 6
_LARGEST_BODY, _LARGEST_CONDITION, _LARGEST_VALUE = 40, 20, 7
_DEEPEST_UNFOLDING = 3
"""A formula may use the next one several times, so each level multiplies the work."""
_AS_WRITTEN = frozenset(
    (*FIXED, Op.BLANK, Op.ENTRIES, Op.LIST, Op.RANGE, Op.TEXT, Op.SPECIALTY, Builtin.POSITION)
)
_PLAIN = FIXED | {Op.SECTION}


@dataclass
class Simplifier:
    rules: Rules[Formula]
    functions: Mapping[str, Function[Formula]]
    """Formulas and rolls, by address."""
    constants: Constants
    name_of: Callable[[str], str]
    given: Mapping[str, object] = field(default_factory=dict)
    """The locals whose values are known."""
    chosen: frozenset[str] = frozenset()
    """The choices of `this`."""
    increment: Number | None = None
    """`new - current`, in the price of a rating."""
    links: bool = False
    """Whether to keep the arithmetic, with a link on each figure that is stated elsewhere."""
    depth: int = 0
    """How many formulas are being written out, one inside another."""
    foreign: bool = False
    """Whether it is about another character, whose sections must then be named."""

    @cached_property
    def _deeper(self) -> Simplifier:
        return replace(self, depth=self.depth + 1)

    @cached_property
    def _calls(self) -> dict[int, tuple[Node, Node]]:
        """Each call and its result, by identity. Every call around it asks for it twice."""
        return {}

    def simplify(self, node: Node) -> Node:
        op, args = node.op, node.args
        if op in _PLAIN or is_plain_look_up(node):
            return node
        if op == Op.POOL and node.value in ("left", "spent"):
            gained = any(it.starts_empty and it.id == node.name for it in self.rules.pools)
            node = node._replace(value="held") if gained else node
        if op == Op.FIGURE:
            return self.simplify(args[0])
        if op == Op.OF and not self.foreign:
            return replace(self, foreign=True).simplify(node)
        if fixed := self._fixed(node):
            return fixed
        if op in (Op.CALL, Op.ROLL):
            if id(node) not in self._calls:
                self._calls[id(node)] = node, self._call(node)
            return self._calls[id(node)][1]
        if op == Op.FOR and node.name in self.given:  # here the name is another's
            given = {name: value for name, value in self.given.items() if name != node.name}
            inner = map(replace(self, given=given).simplify, args[1:])
            return node._replace(args=(self.simplify(args[0]), *inner))
        if op == Op.EFFECTIVE:  # its operand is a name, and not yet a figure
            named = args[0]._replace(args=tuple(map(self.simplify, args[0].args)))
            return node._replace(args=(named,))
        if op == Op.LET and is_local(self.simplify(args[0]), node.name):
            return self.simplify(args[1])
        node = node.with_args(tuple(map(self.simplify, args)))
        if op == Op.FIELD:
            return self._field(node)
        settled = all(arg.op in FIXED for arg in node.args) and node.args != args
        return (settled and self._fixed(node)) or _tidied(node)

    def _fixed(self, node: Node) -> Node | None:
        op, args = node.op, node.args
        if op == Op.SUB and is_local(args[0], "new") and is_local(args[1], "current"):
            return _literal(node, self.increment)
        stated = op in (Op.CALL, Op.TABLE, Op.FIELD)
        if op in _AS_WRITTEN or is_local(node, "this") or (self.links and not stated):
            return None
        value = self.constants.of_part(node, self.given, self.chosen)
        source = args[0] if op == Op.FIELD else node
        return _literal(node, value, address_of(source) if self.links else "")

    def _call(self, node: Node) -> Node:
        function = self.functions[address_of(node)]
        if self.depth < _DEEPEST_UNFOLDING:
            inner = self._deeper
            if not self.foreign and (worded := in_own_words(node)):
                return inner.simplify(worded)
            body = _unfolded(node, function)
            result = function.body.node
            cases = result.op == Op.IF and all(it.op == Op.VALUE for it in result.args[1:])
            tests = node.type.base == "bool" or cases
            largest = _LARGEST_CONDITION if tests else _LARGEST_VALUE
            if body and not _is_over(short := inner.simplify(body), largest):
                return short
        return self._labelled(node._replace(args=tuple(map(self.simplify, node.args))), function)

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
            if arg.op == Op.VALUE and not arg.type.words and (always or function.inputs[1:]):
                arg = _text(arg, *pieces("pages.named_value", {"name": input.name, "value": arg}))
            given.append(arg)
        return node._replace(args=tuple(given), value=None)

    def _field(self, node: Node) -> Node:
        owner = node.args[0]
        if any(node.name in section.records for section in self.rules.sections):
            return node
        if is_local(owner, "this") and node.name in self.chosen and node.type.base != "bool":
            name = self.name_of(Address("kinds", owner.type.kinds[0], "fields", node.name))
            said = translate("pages.chosen", choice=name)
            words = said.casefold().split()
            if len({*words}) < len(words):  # it is called "Chosen tools"
                said = translate("formula.local", id="", name=grammar.common(name))
            return _text(node, said)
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


def _unfolded(call: Node, function: Function[Formula]) -> Node | None:
    """Nothing if it is long, or is a named figure that readers know by that name."""
    body = function.body.node
    if call.op == Op.ROLL or not (call.type.base == "bool" or function.inputs):
        return None
    # `self` may be another's at the call, and the name of a step means nothing there.
    if _is_over(body, _LARGEST_BODY) or any(
        it.op in (Op.SELF, Op.RECUR, Op.LET) for it in body.walk()
    ):
        return None
    try:
        return substituted(
            body, {it.id: x for it, x in zip(function.inputs, call.args, strict=True)}
        )
    except TooIntricate:
        return None


def _is_over(node: Node, size: int) -> bool:
    return next(islice(node.walk(), size, None), None) is not None


def _tidied(node: Node) -> Node:
    """Filling in values leaves the likes of `x * 1`, `20 + x - 10` and `true and x`."""
    op, args = node.op, node.args
    if op == Op.IF and args[0].op == Op.VALUE:
        return args[1 if args[0].value else 2]
    if op in (Op.AND, Op.OR):
        decisive = [it for it in args if it.op == Op.VALUE and it.value == (op == Op.OR)]
        rest = decisive[:1] or [it for it in args if it.op != Op.VALUE] or [args[0]]
        return node.with_args(tuple(rest)) if rest[1:] else rest[0]
    if op == Op.IN and args[1].op == Op.LIST and len(args[1].args) == 1:
        return node._replace(op=Op.EQ, args=(args[0], *args[1].args))
    if op not in (Op.ADD, Op.SUB, Op.MUL):
        return node
    left, right = args
    if op != Op.SUB and _is_plain_figure(left) and left.value == (op == Op.MUL):
        return right
    if not _is_plain_figure(right):
        return node
    if right.value == (op == Op.MUL):
        return left
    if op == Op.MUL:
        return node
    change = right.value if op == Op.ADD else -right.value
    if left.op == Op.ADD and _is_plain_figure(first := left.args[0]):
        total = first._replace(value=first.value + change)
        return _tidied(left._replace(args=(total, left.args[1])))
    size = right._replace(value=abs(change))
    return node._replace(op=Op.ADD if change > 0 else Op.SUB, args=(left, size))


def _is_plain_figure(node: Node) -> bool:
    return node.op == Op.VALUE and not node.name


def _text(like: Node, *parts: str | Node) -> Node:
    args = (Node(Op.VALUE, TEXT, like.place, value=p) if isinstance(p, str) else p for p in parts)
    return Node(Op.TEXT, like.type, like.place, tuple(args))


def _literal(like: Node, value: object, address: str = "") -> Node | None:
    if isinstance(value, Thing):
        entry = Node(Op.ENTRY, Type("entry", (value.kind,)), like.place, name=value.id)
        return entry if value and not (value.custom or value.answers) else None
    if isinstance(value, list | tuple) and len(value) <= _MOST_ITEMS:
        item = like._replace(type=like.type.item or like.type)
        items = tuple(filter(None, (_literal(item, each) for each in value)))
        return Node(Op.LIST, like.type, like.place, items) if len(items) == len(value) else None
    if value is None or isinstance(value, Mapping | list | tuple):
        return None
    return Node(Op.VALUE, like.type, like.place, name=address, value=value)
