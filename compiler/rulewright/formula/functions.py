"""Type checking of calls: which function a name means, and the built-in functions and dice."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from ..runtime.dice.sources import MOST_DICE, MOST_SIDES
from ..runtime.values.dice_text import parse_dice
from ..runtime.values.types import Type
from . import types
from .calls import call_function, callee, look_up
from .checker import Checker
from .nodes import is_derived, is_local
from .operations import OPERATIONS, Builtin, Domain, Op, Operation, Signature
from .ownership import by_copy, rating_of
from .play import asked_of, of
from .symbols import Scope
from .syntax import MOST_PARTS, Syntax
from .tree import Node
from .types import BOOL, CHARACTER, DICE, INT, NUMBER, TEXT, UNKNOWN, item_of, list_of

_Rule = Callable[[Checker, Syntax, Scope, Sequence[Syntax]], Node]

BUILT_IN_GROUP = "functions"
"""Where an editor finds the built-in functions. No rulebook has this key."""

_SCALARS = {"bool": BOOL, "int": INT, "number": NUMBER, "text": TEXT}
_ITEMS = {"numbers": NUMBER, "conditions": BOOL}
"""As the last operand, such a list may be written as its items."""
_INPUT_NAMES = {"int": "count", "scalars": "list"}


def _by_signature(
    op: Operation, checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]
) -> Node:
    *leading, last = op.signature.operands
    operands = [
        _operand(checker, domain, [arg], scope) for domain, arg in zip(leading, args, strict=False)
    ]
    operands.append(_operand(checker, last, args[len(leading) :], scope))
    if op == Builtin.COUNT and item_of(operands[0].type) == BOOL and not _only_true(operands[0]):
        help = "count the items that meet it: `count(x for x in list where condition)`"
        return checker.error(
            "type_error", "this would count false conditions too", operands[0], help
        )
    return checker.node(op, _result(op.signature, operands), call, *operands)


def _only_true(items: Node) -> bool:
    return items.op == Op.FOR and all(is_local(part, items.name) for part in items.args[1:])


def _operand(checker: Checker, domain: Domain, args: Sequence[Syntax], scope: Scope) -> Node:
    if domain in _SCALARS:
        return checker.check(args[0], scope, _SCALARS[domain])
    item = _ITEMS.get(domain, UNKNOWN)
    if len(args) > 1:
        several = Syntax("list", args[0].start, args[-1].end, tuple(args))
        return checker.check(several, scope, list_of(item))
    items = checker.items(args[0], scope, item)
    if domain == "scalars" and item_of(items.type).base in ("list", "map"):
        return checker.mismatch("a list of single values", items)
    return checker.fit(items, list_of(item)) if domain in _ITEMS else items


def _result(signature: Signature, operands: Sequence[Node]) -> Type:
    if signature.result == "first":
        return operands[0].type
    if signature.result == "widest":
        numbers = {operand.type.item or operand.type for operand in operands}
        return next((type for type in (UNKNOWN, NUMBER) if type in numbers), INT)
    return _SCALARS.get(signature.result) or list_of(_ITEMS[signature.result])


def _inputs(signature: Signature) -> str:
    names = ", ".join(_INPUT_NAMES.get(domain, domain) for domain in signature.operands)
    return f"{names}..." if signature.operands[-1] in _ITEMS else names


def _given(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    value = checker.infer(args[0], scope)
    if value.op == Op.FIELD and value.name not in ("name", "granted", "owner"):
        return checker.node(Op.STATED, BOOL, call, value.args[0], name=value.name)
    return checker.node(Op.GIVEN, BOOL, call, value)


def _rating(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    rated = [k for k in checker.symbols.kinds if checker.symbols.holders(k, "ratings")]
    entry = checker.infer(args[0], scope, types.entry_of(*rated) if rated else UNKNOWN)
    rating = rating_of(checker.symbols, entry) if types.is_entry(entry.type) else None
    if rating is None:
        return checker.mismatch("an entry that a section rates", entry)
    return rating._replace(place=checker.place(call))


def _effective(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    plain = checker.check(args[0], scope._replace(dice=False), NUMBER)
    if plain.op == Op.OF:
        return of(plain.args[0], _with_bonuses(checker, call, plain.args[1], args))
    return _with_bonuses(checker, call, plain, args)


def _on(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    theirs = {name: types.as_foreign(type, False) for name, type in scope.locals.items()}
    who = checker.check(args[0], scope, CHARACTER)
    return of(who, checker.infer(args[1], scope._replace(locals=theirs)))


def _asked_of_another(
    checker: Checker, syntax: Syntax, scope: Scope, args: Sequence[Syntax]
) -> Node:
    """`target.soak(move)`"""
    symbols, head = checker.symbols, syntax.args[0]
    who = checker.infer(head.args[0], scope)
    if who.type != CHARACTER:
        message = "only a formula, a roll or a table can be called"
        return who if who.type == UNKNOWN else checker.error("type_error", message, head)
    rolled = head.value in symbols.functions["rolls"]
    group = "rolls" if rolled and head.value not in symbols.functions["formulas"] else "formulas"
    return asked_of(who, call_function(checker, syntax, scope, group, head.value, args))


def _with_bonuses(checker: Checker, call: Syntax, plain: Node, args: Sequence[Syntax]) -> Node:
    is_rating = plain.op in (Op.RATED, Op.RATING) and plain.args[1].value == "now"
    if not is_rating and not is_derived(plain):
        return checker.mismatch("a rating or a derived value, which alone have bonuses", plain)
    without = []
    for listed in (named.args[0] for named in args[1:]):
        for name in listed.args if listed.form == "list" else (listed,):
            if name.form != "name":
                message = "`without` takes a type of bonus, or a list of them"
                return checker.error("wrong_arguments", message, name)
            if name.value not in checker.symbols.bonus_types:
                return checker.unknown(name.value, "bonus type", name, checker.symbols.bonus_types)
            checker.mention(name, "bonus_types", name.value)
            without.append(name.value)
    node = checker.node(Op.EFFECTIVE, plain.type, call, plain, value=tuple(without))
    if _written_size(node) > MOST_PARTS:
        message = "this nests `effective` too often, and each repeats the entry that it looks up"
        return checker.error("too_large", message, call, "name the entry in `let`")
    return node


def _written_size(node: Node) -> int:
    """Code for `effective` has the entry once for its figure, and once for each fold of bonuses."""
    copies = 1
    if node.op == Op.EFFECTIVE and node.args[0].args:
        copies = max(len(node.args[0].args), 2)
    return 1 + copies * sum(map(_written_size, node.args))


def _same(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    (first, second), type = checker.alike(args, scope, UNKNOWN)
    if not types.is_entry(type):
        return checker.mismatch("an entry", first._replace(type=type))
    return by_copy(checker.symbols, Builtin.SAME, first, second, checker.place(call))


def _in_list(
    op: Builtin, checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]
) -> Node:
    if checker.needs_hint(args[0], scope):
        items = checker.items(args[1], scope)
        item = checker.infer(args[0], scope, item_of(items.type))
    else:
        item = checker.infer(args[0], scope)
        items = checker.items(args[1], scope, UNKNOWN if types.is_number(item.type) else item.type)
    if UNKNOWN in (item.type, items.type):
        return checker.node(Op.ERROR, UNKNOWN, call)
    if item.type.item or (op == Builtin.AMONG and not types.is_entry(item.type)):
        return checker.mismatch("an entry" if op == Builtin.AMONG else "a single value", item)
    if not types.comparable(item.type, item_of(items.type)):
        return checker.mismatch(types.in_words(item_of(items.type)), item)
    if op == Builtin.AMONG:
        return by_copy(checker.symbols, op, item, items, checker.place(call))
    return checker.node(op, INT, call, item, items)


def _roll(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    if not scope.dice:
        return checker.error("misplaced_dice", "`roll` is for rolls", call)
    written = checker.check(args[0], scope._replace(dice=False), DICE)
    count, sides, plus = (
        checker.node(part, INT, call, written)
        for part in (Builtin.DICE_COUNT, Builtin.DICE_SIDES, Builtin.DICE_PLUS)
    )
    return checker.node(Op.ADD, INT, call, checker.node(Op.DICE, INT, call, count, sides), plus)


def _gm(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    if args[0].form != "value" or not isinstance(args[0].value, str):
        return checker.error(
            "wrong_arguments", "`gm` takes what the GM confirms, in quotation marks", args[0]
        )
    return checker.node(Op.GM, BOOL, call, value=args[0].value)


def _die(checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    one = Syntax("value", call.start, call.end, value=1)
    return dice(checker, call._replace(args=(one, args[0])), scope, INT)


def dice(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    if all(arg.form == "value" for arg in syntax.args):
        number, faces = (arg.value for arg in syntax.args)
        if wanted.dice and (written := parse_dice(f"{number}d{faces}")):
            return checker.node(Op.VALUE, DICE, syntax, value=str(written))
        spelt = f"d{faces}" if number == 1 else f"{number}d{faces}"
        if not scope.dice and (label := checker.label(spelt, syntax)):
            return label
    if not scope.dice:
        return checker.error(
            "misplaced_dice",
            "dice cannot be rolled here",
            syntax,
            "they belong in `rolls`, outside `while`",
        )
    count, sides = (checker.check(arg, scope, INT) for arg in syntax.args)
    if count.op == Op.VALUE and count.value > MOST_DICE:
        return checker.error("too_large", f"a roll takes at most {MOST_DICE} dice at once", syntax)
    if sides.op == Op.VALUE and not 1 <= sides.value <= MOST_SIDES:
        return checker.error("too_large", f"a die has 1 to {MOST_SIDES} sides", syntax)
    return checker.node(Op.DICE, INT, syntax, count, sides)


def _pool(op: Op, checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax]) -> Node:
    if not scope.dice:
        return checker.error(
            "misplaced_dice", f"`{op}` is for rolls", call, "to add a list, use `sum`"
        )
    counts = [checker.check(arg, scope, INT) for arg in args[:-1]]
    item = checker.check(args[-1], scope, NUMBER)
    return checker.node(op, item.type, call, *counts, item)


_FUNCTIONS: dict[str, tuple[_Rule, str]] = {
    **{
        op: (partial(_by_signature, op), _inputs(op.signature))
        for op in map(OPERATIONS.__getitem__, (*Builtin, Op.ANY, Op.ALL))
    },
    "same": (_same, "pick, pick"),
    "among": (partial(_in_list, Builtin.AMONG), "pick, list"),
    "position": (partial(_in_list, Builtin.POSITION), "item, list"),
    "on": (_on, "character, formula"),
    "roll": (_roll, "dice"),
    "given": (_given, "value"),
    "rating": (_rating, "entry"),
    "effective": (_effective, "rating"),
    "gm": (_gm, "text"),
    "die": (_die, "sides"),
    "total": (partial(_pool, Op.TOTAL), "count, roll"),
    "highest": (partial(_pool, Op.HIGHEST), "keep, count, roll"),
    "lowest": (partial(_pool, Op.LOWEST), "keep, count, roll"),
}
"""By name: the rule that types a call, and its inputs as an error message shows them."""


BUILT_IN = {str(name): inputs for name, (_, inputs) in _FUNCTIONS.items()}


def call(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    """A book's own names come before the built-in ones, so that a new built-in breaks no book."""
    symbols = checker.symbols
    head, *args = syntax.args
    group, id = callee(head)
    groups: dict[str, Collection[str]] = {
        "formulas": symbols.functions["formulas"],
        "rolls": symbols.functions["rolls"],
        "tables": symbols.tables,
    }
    if head.form == "member" and group not in groups:
        return _asked_of_another(checker, syntax, scope, args)
    if not id:
        return checker.error("type_error", "only a formula, a roll or a table can be called", head)
    if not any(id in ids for ids in groups.values()) and id not in _FUNCTIONS:
        id = symbols.former.get(id, id)
    found = [name for name, ids in groups.items() if id in ids and group in ("", name)]
    if len(found) > 1:
        help = "write " + " or ".join(f"`{name}.{id}`" for name in found)
        return checker.error("ambiguous_name", f"`{id}` could mean more than one thing", head, help)
    if found == ["tables"]:
        return look_up(checker, syntax, scope, id)
    if found:
        return call_function(checker, syntax, scope, found[0], id, args)
    if group or id not in _FUNCTIONS:
        names = [*_FUNCTIONS, *(name for ids in groups.values() for name in ids)]
        help = (
            "say which way a half goes: `round_half_up`, `round_half_down` or `round_half_even`"
            if id == "round"
            else ""
        )
        return checker.unknown(id, "function, formula or table", head, names, help)
    checker.mention(head, BUILT_IN_GROUP, id)
    rule, inputs = _FUNCTIONS[id]
    least = inputs.count(",") + 1
    plain = args
    if id == Op.EFFECTIVE and [(a.form, a.value) for a in args[1:]] == [("named", "without")]:
        plain = args[:1]
    if (
        len(plain) < least
        or (len(plain) > least and "..." not in inputs)
        or any(a.form == "named" for a in plain)
    ):
        return checker.error("wrong_arguments", f"`{id}` is written `{id}({inputs})`", syntax)
    return rule(checker, syntax, scope, args)
