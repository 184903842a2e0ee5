"""The built-in functions and dice, and which function a call means."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from ..runtime.dice.sources import MOST_DICE, MOST_SIDES
from ..runtime.values.types import Type
from . import types
from .calls import call_function, callee, look_up
from .checker import Checker
from .holding import rating_of
from .ops import ROUNDINGS
from .symbols import Scope
from .syntax import MOST_PARTS, Syntax
from .tree import Node
from .types import BOOL, INT, NUMBER, UNKNOWN, item_of, list_of

Builtin = Callable[[Checker, Syntax, Scope, str, Sequence[Syntax]], Node]


def _rounding(
    checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]
) -> Node:
    number = checker.check(args[0], scope, NUMBER)
    return checker.node(op, number.type if op == "abs" else INT, call, number)


def _listed(
    checker: Checker, call: Syntax, scope: Scope, args: Sequence[Syntax], item: Type
) -> Node:
    """One list, or several values as a list."""
    if len(args) == 1:
        return checker.fit(checker.items(args[0], scope, item), list_of(item))
    several = Syntax("list", args[0].start, args[-1].end, tuple(args))
    return checker.check(several, scope, list_of(item))


def _of_numbers(
    checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]
) -> Node:
    numbers = _listed(checker, call, scope, args, NUMBER)
    return checker.node(op, numbers.type if op == "sort" else item_of(numbers.type), call, numbers)


def _of_conditions(
    checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]
) -> Node:
    count = [checker.check(args[0], scope, INT)] if op == "at_least" else []
    return checker.node(
        op, BOOL, call, *count, _listed(checker, call, scope, args[len(count) :], BOOL)
    )


def _of_items(
    checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]
) -> Node:
    items = checker.items(args[0], scope)
    if op == "count" and item_of(items.type) == BOOL:
        help = "count the items that meet it: `count(x for x in list where condition)`"
        return checker.error("type_error", "this would count false conditions too", items, help)
    if op == "distinct" and item_of(items.type).base in ("list", "map"):
        return checker.mismatch("a list of single values", items)
    return checker.node(op, INT if op == "count" else items.type, call, items)


def _given(checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]) -> Node:
    value = checker.infer(args[0], scope)
    if value.op == "field" and value.name not in ("name", "granted", "owner"):
        return checker.node("stated", BOOL, call, value.args[0], name=value.name)
    return checker.node("given", BOOL, call, value)


def _rating(checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]) -> Node:
    rated = [k for k in checker.symbols.kinds if checker.symbols.holders(k, "ratings")]
    entry = checker.infer(args[0], scope, types.entry_of(*rated) if rated else UNKNOWN)
    rating = rating_of(checker.symbols, entry) if types.is_entry(entry.type) else None
    if rating is None:
        return checker.mismatch("an entry that a section rates", entry)
    return rating._replace(place=checker.place(call))


def _effective(
    checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]
) -> Node:
    plain = checker.check(args[0], scope._replace(dice=False), NUMBER)
    is_rating = plain.op in ("rated", "rating") and plain.args[1].value == "now"
    if not is_rating and plain.op != "derived":
        return checker.mismatch("a rating or a derived value, which alone have bonuses", plain)
    node = checker.node(op, plain.type, call, plain)
    if _written_size(node) > MOST_PARTS:
        message = "this nests `effective` too often, and each repeats the entry that it looks up"
        return checker.error("too_large", message, call, "name the entry in `let`")
    return node


def _written_size(node: Node) -> int:
    """Code for `effective` has the entry once for its rating, and once for each section's bonus."""
    copies = max(len(node.args[0].args), 1) if node.op == "effective" else 1
    return 1 + copies * sum(map(_written_size, node.args))


def _gm(checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]) -> Node:
    if args[0].op != "value" or not isinstance(args[0].value, str):
        return checker.error(
            "wrong_arguments", "`gm` takes what the GM confirms, in quotation marks", args[0]
        )
    return checker.node(op, BOOL, call, value=args[0].value)


def _die(checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]) -> Node:
    one = Syntax("value", call.start, call.end, value=1)
    return dice(checker, call._replace(args=(one, args[0])), scope, INT)


def dice(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    if not scope.dice:
        return checker.error(
            "misplaced_dice",
            "dice cannot be rolled here",
            syntax,
            "they belong in `rolls`, outside `while`",
        )
    count, sides = (checker.check(arg, scope, INT) for arg in syntax.args)
    if count.op == "value" and count.value > MOST_DICE:
        return checker.error("too_large", f"a roll takes at most {MOST_DICE} dice at once", syntax)
    if sides.op == "value" and not 1 <= sides.value <= MOST_SIDES:
        return checker.error("too_large", f"a die has 1 to {MOST_SIDES} sides", syntax)
    return checker.node("dice", INT, syntax, count, sides)


def _pool(checker: Checker, call: Syntax, scope: Scope, op: str, args: Sequence[Syntax]) -> Node:
    if not scope.dice:
        return checker.error(
            "misplaced_dice", f"`{op}` is for rolls", call, "to add a list, use `sum`"
        )
    counts = [checker.check(arg, scope, INT) for arg in args[:-1]]
    item = checker.check(args[-1], scope, NUMBER)
    return checker.node(op, item.type, call, *counts, item)


BUILTINS: dict[str, tuple[Builtin, str]] = {
    **dict.fromkeys((*ROUNDINGS, "abs"), (_rounding, "number")),
    **dict.fromkeys(("min", "max", "sum", "sort"), (_of_numbers, "numbers...")),
    **dict.fromkeys(("any", "all"), (_of_conditions, "conditions...")),
    "at_least": (_of_conditions, "count, conditions..."),
    **dict.fromkeys(("count", "reverse", "distinct"), (_of_items, "list")),
    "given": (_given, "value"),
    "rating": (_rating, "entry"),
    "effective": (_effective, "rating"),
    "gm": (_gm, "text"),
    "die": (_die, "sides"),
    "total": (_pool, "count, roll"),
    **dict.fromkeys(("highest", "lowest"), (_pool, "keep, count, roll")),
}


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
    if not id or (group and group not in groups):
        return checker.error("type_error", "only a formula, a roll or a table can be called", head)
    if not any(id in ids for ids in groups.values()) and id not in BUILTINS:
        id = symbols.former.get(id, id)
    found = [name for name, ids in groups.items() if id in ids and group in ("", name)]
    if len(found) > 1:
        help = "write " + " or ".join(f"`{name}.{id}`" for name in found)
        return checker.error("ambiguous_name", f"`{id}` could mean more than one thing", head, help)
    if found == ["tables"]:
        return look_up(checker, syntax, scope, id)
    if found:
        return call_function(checker, syntax, scope, found[0], id, args)
    if group or id not in BUILTINS:
        names = [*BUILTINS, *(name for ids in groups.values() for name in ids)]
        help = (
            "say which way a half goes: `round_half_up`, `round_half_down` or `round_half_even`"
            if id == "round"
            else ""
        )
        return checker.unknown(id, "function, formula or table", head, names, help)
    builtin, inputs = BUILTINS[id]
    least = inputs.count(",") + 1
    if (
        len(args) < least
        or (len(args) > least and "..." not in inputs)
        or any(a.op == "named" for a in args)
    ):
        return checker.error("wrong_arguments", f"`{id}` is written `{id}({inputs})`", syntax)
    return builtin(checker, syntax, scope, id, args)
