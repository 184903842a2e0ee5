"""Type checking of calls to a rulebook's own formulas, rolls and tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..diagnostics import Place
from ..runtime.values.rules import Function
from ..runtime.values.types import Field, Pick, Type, Value
from .checker import Checker
from .nodes import address_of, is_local
from .operations import Op
from .symbols import Scope, Symbols, Unchecked
from .syntax import Syntax
from .tree import Node
from .types import BOOL, INT, NUMBER, UNKNOWN, entry_of, is_entry, item_of

_NOUNS = {"formulas": "formula", "rolls": "roll", "derived": "derived value"}
_OPS = {"formulas": Op.CALL, "rolls": Op.ROLL, "derived": Op.DERIVED}


def callee(syntax: Syntax) -> tuple[str, str]:
    """The group and the id in `formulas.f`; no group for a bare `f`; nothing for anything else."""
    if syntax.form == "member" and syntax.args[0].form == "name":
        return syntax.args[0].value, syntax.value
    return "", syntax.value if syntax.form == "name" else ""


def call_function(
    checker: Checker, syntax: Syntax, scope: Scope, group: str, id: str, given: Sequence[Syntax]
) -> Node:
    symbols = checker.symbols
    function = symbols.functions[group].get(id)
    if function is None:
        return checker.unknown(id, _NOUNS[group], syntax, symbols.functions[group])
    checker.mention(syntax, group, id)
    if group == "rolls" and not scope.dice:
        return checker.error(
            "misplaced_dice", f"`{id}` is a roll, and only a roll can use one", syntax
        )
    for named in (argument for argument in given if argument.form == "named"):
        checker.mention(named, group, id, "inputs", named.value)
    arguments = _arguments(checker, syntax, scope, id, function.inputs, given)
    if arguments is None:
        return checker.node(Op.ERROR, UNKNOWN, syntax)
    return use(checker, function, checker.node(_OPS[group], UNKNOWN, syntax, *arguments, name=id))


def use(checker: Checker, function: Function[Any], node: Node) -> Node:
    """Types a node that uses a formula, a derived value or a roll."""
    address = address_of(node)
    if body := checker.symbols.checked.get(address):
        type = body.node.type if function.gives == UNKNOWN else function.gives
        return node._replace(type=type, value=checker.symbols.wordings.get(address))
    inputs = function.inputs
    on_entries = len(inputs) == 1 and is_entry(inputs[0].type) and node.op != Op.ROLL
    if address != checker.symbols.typing or not on_entries or is_local(node.args[0], inputs[0].id):
        raise Unchecked(address, node.place)
    if function.gives not in (INT, NUMBER, BOOL):
        message = f"`{function.id}` uses itself, so it must say what it gives"
        return checker.error("formula_loop", message, node, "add `gives: int`, `number` or `bool`")
    return node._replace(op=Op.RECUR, type=function.gives, value=node.op)


def _arguments(
    checker: Checker,
    syntax: Syntax,
    scope: Scope,
    id: str,
    inputs: Sequence[Field],
    given: Sequence[Syntax],
) -> list[Node] | None:
    fields = {field.id: field for field in inputs}
    found: dict[str, Node] = {}
    signature = f"write `{id}({', '.join(fields)})`"
    for position, argument in enumerate(given):
        if argument.form == "named" and argument.value not in fields:
            checker.unknown(argument.value, f"input of `{id}`", argument, fields, signature)
            return None
        if argument.form != "named" and position >= len(inputs):
            checker.error(
                "wrong_arguments", f"`{id}` is given too many inputs", argument, signature
            )
            return None
        field = fields[argument.value] if argument.form == "named" else inputs[position]
        if field.id in found:
            checker.error("wrong_arguments", f"`{field.id}` is given twice", argument)
            return None
        value = argument.args[0] if argument.form == "named" else argument
        found[field.id] = checker.check(value, scope, field.type)
    if missing := [f"`{field.id}`" for field in inputs if field.required and field.id not in found]:
        checker.error(
            "wrong_arguments", f"`{id}` also needs {' and '.join(missing)}", syntax, signature
        )
        return None
    place = checker.place(syntax)
    return [found.get(f.id) or constant(checker.symbols, f.type, f.default, place) for f in inputs]


def constant(symbols: Symbols, type: Type, value: Value, place: Place) -> Node:
    """The default of an input, or with None its blank."""
    if value is None or type.base in ("map", "unknown"):
        return Node(Op.BLANK, type, place)
    if type.base == "list":
        return Node(
            Op.LIST,
            type,
            place,
            tuple(constant(symbols, item_of(type), item, place) for item in value),
        )
    if type.kinds:
        entry = symbols.entries(type.kinds).by_id[value.id if isinstance(value, Pick) else value]
        return Node(Op.ENTRY, entry_of(entry.kind), place, name=entry.id)
    return Node(Op.VALUE, type, place, value=value)


def look_up(
    checker: Checker, call: Syntax, scope: Scope, id: str, member: Syntax | None = None
) -> Node:
    """`table(key)`, or with `member`, `table(key).column`."""
    table = checker.symbols.tables[id]
    checker.mention(call, "tables", id)
    columns = {column.id: column for column in table.columns}
    if len(call.args) != 2 or call.args[1].form == "named":
        return checker.error("wrong_arguments", f"`{id}` takes one key", call, f"write `{id}(key)`")
    key = checker.check(call.args[1], scope, table.key.type)
    if member is None and list(columns) != ["value"]:
        help = "add " + " or ".join(f"`.{column}`" for column in columns)
        return checker.error("type_error", f"`{id}` has named columns", call, help)
    column = "value" if member is None else member.value
    if member is not None and column not in columns:
        return checker.unknown(column, f"column of `{id}`", member, columns)
    if member is not None:
        checker.mention(member, "tables", id, "columns", column, type=columns[column].type)
    return checker.node(Op.TABLE, columns[column].type, call, key, name=id, value=column)
