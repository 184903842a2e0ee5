"""Type checking of literals, operators, lists and loops."""

from __future__ import annotations

from collections.abc import Iterable

from ..runtime.values.dice_text import parse_dice
from ..runtime.values.numbers import LARGEST
from ..runtime.values.types import Type
from . import types
from .checker import Checker, Rule
from .operations import OPERATIONS, Builtin, Op
from .ownership import as_list, by_copy, is_foreign, is_reference, membership
from .symbols import Scope
from .syntax import Syntax
from .tree import Node
from .types import BOOL, DICE, INT, NUMBER, TEXT, UNKNOWN, in_words, is_entry, item_of, list_of


def _value(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    value = syntax.value
    if (
        isinstance(value, str)
        and types.is_number(wanted)
        and (label := checker.label(value, syntax))
    ):
        return label
    if isinstance(value, str) and wanted.dice and (dice := parse_dice(value)):
        return checker.node(Op.VALUE, DICE, syntax, value=str(dice))
    if isinstance(value, str):
        if wanted.words and value and value not in wanted.words:
            return checker.unknown(
                value, "possible answer", syntax, wanted.words, f"it is {in_words(wanted)}"
            )
        type = Type("text", words=(value,)) if wanted.words else TEXT
    elif isinstance(value, bool):
        type = BOOL
    elif max(abs(value.numerator), value.denominator) > LARGEST:
        return checker.error(
            "too_large", f"a number is at most {LARGEST}, above and below its line", syntax
        )
    else:
        type = INT if isinstance(value, int) else NUMBER
    return checker.node(Op.VALUE, type, syntax, value=value)


def _choice(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    condition = checker.check(syntax.args[0], scope, BOOL)
    branches, type = checker.alike(syntax.args[1:], scope, wanted)
    return checker.node(Op.IF, type, syntax, condition, *branches)


def _logic(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    return checker.node(
        OPERATIONS[syntax.form],
        BOOL,
        syntax,
        *(checker.check(arg, scope, BOOL) for arg in syntax.args),
    )


def _chain(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    node = _logic(checker, syntax._replace(form="and"), scope, wanted)
    middles = [link.args[0] for link in node.args[1:] if link.args]
    if rolled := next((middle for middle in middles if middle.rolls_dice), None):
        return checker.error(
            "misplaced_dice",
            "dice in the middle of a chain would be rolled twice",
            rolled,
            "name the roll in `let`",
        )
    return node


def _order(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    op, (first, second) = OPERATIONS[syntax.form], syntax.args
    swapped = checker.needs_hint(first, scope) and not checker.needs_hint(second, scope)
    known = checker.infer(second if swapped else first, scope, NUMBER)
    hint = known.type if known.type.words else NUMBER
    other = checker.infer(first if swapped else second, scope, hint)
    left, right = (other, known) if swapped else (known, other)
    if not known.type.words:
        return checker.node(op, BOOL, syntax, checker.fit(left, NUMBER), checker.fit(right, NUMBER))
    if other.type == UNKNOWN:
        return other
    return _order_of_words(checker, checker.node(op, BOOL, syntax, left, right))


def _order_of_words(checker: Checker, node: Node) -> Node:
    """The words of a `one of` rise as they are listed, and a blank is below them all."""
    (left, right), place = node.args, node.place
    few, words = sorted((left.type.words, right.type.words), key=len)
    if not few or few != tuple(word for word in words if word in few):
        odd = left if left.type.words == few else right
        return checker.mismatch(in_words(Type("text", words=words)), odd)
    type = Type("text", words=words)

    def listed(some: Iterable[str]) -> Node:
        items = tuple(Node(Op.VALUE, type, place, value=word) for word in some)
        return Node(Op.LIST, list_of(type), place, items)

    if right.op != Op.VALUE or not right.value:
        ranks = (Node(Builtin.POSITION, INT, place, (it, listed(words))) for it in node.args)
        return node._replace(args=tuple(ranks))
    higher = words[words.index(right.value) + (node.op in (Op.GT, Op.LE)) :]
    above = Node(Op.IN, BOOL, place, (left, listed(higher)))
    return above if node.op in (Op.GT, Op.GE) else Node(Op.NOT, BOOL, place, (above,))


def _equality(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    first, second = syntax.args
    swapped = checker.needs_hint(first, scope) and not checker.needs_hint(second, scope)
    known = checker.infer(second if swapped else first, scope)
    other = _against(checker, first if swapped else second, scope, known.type)
    if known.type.parts:
        return checker.fit(known, TEXT)
    if known.type.base in ("list", "map"):
        return checker.error(
            "type_error",
            "lists and maps cannot be compared",
            known,
            "compare their items with `all(...)`",
        )
    if not types.comparable(known.type, other.type):
        return checker.mismatch(in_words(known.type), other)
    sides = (other, known) if swapped else (known, other)
    if all(it.op != Op.ENTRY and not is_foreign(it) for it in sides) and any(
        is_reference(checker.symbols, it) for it in sides
    ):
        same = by_copy(checker.symbols, Builtin.SAME, *sides, checker.place(syntax))
        return same if syntax.form == Op.EQ else checker.node(Op.NOT, BOOL, syntax, same)
    return checker.node(OPERATIONS[syntax.form], BOOL, syntax, *sides)


def _against(checker: Checker, syntax: Syntax, scope: Scope, type: Type) -> Node:
    """A value to be compared with one of `type`. After a mistake, a bare id cannot be judged."""
    if type == UNKNOWN and checker.needs_hint(syntax, scope):
        return checker.node(Op.ERROR, UNKNOWN, syntax)
    return checker.infer(syntax, scope, type)


def _membership(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    left, right = syntax.args
    if right.form == "list" and not checker.needs_hint(left, scope):
        item = checker.infer(left, scope)
        if item.type == UNKNOWN:
            return item
        container = checker.infer(right, scope, list_of(item.type))
    else:
        container = checker.infer(right, scope)
        item = _against(checker, left, scope, _member_type(container))
    held = _member_type(container)
    if container.op == Op.SECTION and container.type.base == "map":
        return checker.error(
            "type_error",
            f"`{container.name}` rates every entry",
            container,
            f"ask `{container.name}[x] > 0`",
        )
    is_picks = container.op == Op.SECTION and is_entry(held)
    if container.op == Op.OF and container.args[1].op == Op.SECTION and is_entry(held):
        if container.type.base == "map":
            return checker.mismatch("a list", container, "it rates every entry: ask for a rating")
        container = as_list(container)
    if container.type.base not in ("list", "map") and not is_picks:
        return checker.mismatch("a list", container)
    if item.type.base in ("list", "map"):
        return checker.mismatch("a single value", item, "look for its items with `all(...)`")
    if not types.comparable(held, item.type):
        return checker.mismatch(in_words(held), item)
    node = checker.node(Op.OWNS if is_picks else Op.IN, BOOL, syntax, item, container)
    return membership(checker.symbols, node)


def _member_type(container: Node) -> Type:
    type = container.type
    return types.entry_of(*type.kinds) if type.kinds else item_of(type)


def _arithmetic(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    if syntax.form == "plus":
        return checker.check(syntax.args[0], scope, NUMBER)
    op = OPERATIONS[syntax.form]
    left = checker.infer(
        syntax.args[0], scope, wanted if op == Op.ADD and wanted.base == "list" else NUMBER
    )
    if op == Op.ADD and left.type.base == "list":
        right = checker.items(syntax.args[1], scope, item_of(wanted if wanted.item else left.type))
        type = types.common(left.type, right.type)
        return (
            checker.node(Op.JOIN, type, syntax, left, right)
            if type
            else checker.mismatch(in_words(left.type), right)
        )
    left = checker.fit(left, NUMBER)
    if op == Op.NEG:
        if left.op == Op.VALUE:
            return checker.node(Op.VALUE, left.type, syntax, value=-left.value)
        return checker.node(op, left.type, syntax, left)
    right = checker.check(syntax.args[1], scope, INT if op == Op.POW else NUMBER)
    if op in (Op.DIV, Op.MOD) and right.op == Op.VALUE and right.value == 0:
        return checker.error("division_by_zero", "this divides by zero", right)
    may_split = op == Op.DIV or (op == Op.POW and not (right.op == Op.VALUE and right.value >= 0))
    if UNKNOWN in (left.type, right.type):
        return checker.node(op, UNKNOWN, syntax, left, right)
    type = NUMBER if may_split or NUMBER in (left.type, right.type) else INT
    return checker.node(op, type, syntax, left, right)


def _range(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    return checker.node(
        Op.RANGE, list_of(INT), syntax, *(checker.check(arg, scope, INT) for arg in syntax.args)
    )


def _list(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    items, type = checker.alike(syntax.args, scope, item_of(wanted))
    if items and type == UNKNOWN:
        return checker.node(Op.ERROR, UNKNOWN, syntax)
    return checker.node(Op.LIST, list_of(type), syntax, *items)


def _loop(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    body, source, *where = syntax.args
    items = checker.items(source, scope)
    inner = scope.plus(syntax.value, item_of(items.type))
    condition = (
        checker.check(where[0], inner, BOOL)
        if where
        else checker.node(Op.VALUE, BOOL, syntax, value=True)
    )
    item = checker.infer(body, inner, item_of(wanted))
    if item_of(wanted) == BOOL:
        item = checker.fit(item, BOOL)
    return checker.node(
        Op.FOR, list_of(item.type), syntax, items, condition, item, name=syntax.value
    )


OPERATORS: dict[str, Rule] = {
    "value": _value,
    "if": _choice,
    "chain": _chain,
    "in": _membership,
    "..": _range,
    "list": _list,
    "for": _loop,
    **dict.fromkeys(("and", "or", "not"), _logic),
    **dict.fromkeys(("<", "<=", ">", ">="), _order),
    **dict.fromkeys(("==", "!="), _equality),
    **dict.fromkeys(("+", "-", "*", "/", "mod", "^", "neg", "plus"), _arithmetic),
}
