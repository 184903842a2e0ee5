"""Named formulas, derived values and rolls, each typed after those that it uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ..diagnostics import Note, Place, Report
from ..formula import facts, types
from ..formula.calls import constant
from ..formula.operations import Op
from ..formula.symbols import Scope, Unchecked
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, INT, NUMBER, UNKNOWN
from ..runtime.values.address import Address
from ..runtime.values.numbers import parse_number
from ..runtime.values.rules import Function, Kind, Table
from ..runtime.values.types import Field, Type
from ..source.tree import Keys, Scalar
from .context import Context, scalar, things
from .fields import read_fields, read_type, with_step
from .figures import every_aim, with_figures
from .text import read_wording

GROUPS = {"derived": "value", "formulas": "value", "rolls": "result"}
MOST_LETS = 50


def _declare(context: Context, address: Address, id: Scalar, keys: Keys) -> Function[Any]:
    named = context.declare(address, id, keys)
    gives = scalar(keys, "gives")
    type = UNKNOWN if gives is None else read_type(context, gives)
    inputs = read_fields(context, address, keys, "inputs")
    return Function(**named, body=None, gives=type, inputs=inputs)


def declare_functions(context: Context, group: str) -> tuple[Function[Any], ...]:
    declared = things(context.tree, group, GROUPS[group])
    return tuple(_declare(context, Address(group, id), id, keys) for id, keys in declared)


def _kind_values(context: Context, kind: str) -> Iterator[tuple[Address, Scalar, Keys]]:
    for id, keys in things(context.tree.mapping("kinds").mapping(kind), "derived", "value"):
        yield Address("kinds", kind, "derived", id), id, keys


def declare_kind_values(context: Context, kind: Kind[Any]) -> Kind[Any]:
    symbols, values = context.symbols, []
    members = symbols.members(kind.id)
    for address, id, keys in _kind_values(context, kind.id):
        others = (other for member in members for other in symbols.attributes(member))
        relatives = (
            it.id for it in symbols.kinds.values() if it.id in members and it.id != kind.id
        )
        own = (it for member in relatives for _, it, _ in _kind_values(context, member))
        if id in (*others, *own):
            message = f"`{id}` is already a field, a choice or a derived value of `{kind.id}`"
            context.report.error("duplicate_id", message, id.place)
            continue
        this = Field("this", kind.name, types.entry_of(*members))
        values.append(replace(_declare(context, address, id, keys), inputs=(this,)))
    return replace(kind, derived=tuple(values)) if values else kind


def type_functions(context: Context) -> dict[str, tuple[Function[Formula], ...]]:
    """By group, and a kind's derived values by its address."""
    symbols = context.symbols
    declared = {
        Address(group, id): (symbols.functions[group][id], keys, group)
        for group, body in GROUPS.items()
        for id, keys in things(context.tree, group, body)
    }
    for kind in symbols.kinds:
        for address, id, keys in _kind_values(context, kind):
            if value := symbols.kind_values.get(f"{kind}.{id}"):
                declared[address] = value, keys, address.thing
    context.aims = every_aim(context)
    for start in declared:
        # Each formula that waits, and where it uses the next.
        waiting: dict[Address, Place] = {}
        address = start
        while start not in symbols.checked:
            try:
                if address not in symbols.checked:
                    symbols.typing = address
                    symbols.checked[address] = _body(context, address, *declared[address])
                address = waiting.popitem()[0] if waiting else start
            except Unchecked as first:
                waiting[address] = first.place
                address = first.address
                if address in waiting:
                    _report_loop(context, address, waiting)
    typed: dict[str, list[Function[Formula]]] = {group: [] for group in GROUPS}
    for address, (function, _, group) in declared.items():
        typed.setdefault(group, []).append(_typed(function, symbols.checked[address]))
    return {group: tuple(functions) for group, functions in typed.items()}


def _typed(function: Function[Any], body: Formula) -> Function[Formula]:
    gives = body.node.type if function.gives == UNKNOWN else function.gives
    return replace(
        function,
        body=body,
        gives=gives,
        reads_character=facts.reads_character(body),
        recursive=any(node.op == Op.RECUR for node in body.node.walk()),
    )


def _report_loop(context: Context, first: Address, waiting: dict[Address, Place]) -> None:
    loop = list(waiting)[list(waiting).index(first) :]
    ids = [address.id for address in loop]
    notes = tuple(
        Note(f"`{id}` uses `{used}`", waiting[address])
        for address, id, used in zip(loop, ids, [*ids[1:], ids[0]], strict=True)
    )
    context.report.error(
        "formula_loop", f"`{ids[0]}` depends on itself", waiting[first], notes=notes
    )
    context.symbols.checked[first] = Formula(
        first, Node(Op.ERROR, UNKNOWN, waiting[first]), (), frozenset(), ""
    )


def _body(
    context: Context, address: Address, function: Function[Any], keys: Keys, group: str
) -> Formula:
    scope = Scope(dice=group == "rolls").given(function.inputs, address)
    if group not in GROUPS:
        scope = context.symbols.scope(function.inputs[0].type)
    read_wording(context, address, keys, scope)
    if "faces" in keys:
        return context.finish(address, _faces(context, function, keys), scope)
    text = scalar(keys, GROUPS.get(group, "value"))

    def result(inner: Scope) -> Node:
        if text is None:
            return _results(context, keys, inner)
        node = context.node(text, inner, function.gives)
        if group == "rolls":
            return node if node.type.parts else _single(context, node, "a roll's result")
        if node.type.base == "list" and not types.is_known(node.type) and node.op == Op.LIST:
            context.report.error(
                "type_error",
                "an empty list needs a type",
                node.place,
                help="add `gives: list of ...`",
            )
        return node

    def rest(inner: Scope) -> Node:
        return (
            _repeat(context, address / "repeat", keys.mapping("repeat"), inner, result)
            if "repeat" in keys
            else result(inner)
        )

    body = _lets(context, address, keys, scope, rest)
    if group == "rolls":
        reads = facts.reads_of(body, context.symbols.checked)
        logged = bool(context.tree.mapping("actions")) and any(it.what != "figure" for it in reads)
        body = with_figures(context, function, body, context.aims, logged)
    return context.finish(address, body, scope, text or "")


def _faces(context: Context, function: Function[Any], keys: Keys) -> Node:
    """A die whose faces are listed: numbers, words, or what `gives` says."""
    context.misplaced(keys, ["inputs", "let", "repeat"], "a roll with `faces` is one die")
    written, type, place = keys.words("faces"), function.gives, keys["faces"].place
    numbers = [parse_number(face) for face in written]
    if type == UNKNOWN and None in numbers:
        type = Type("text", words=tuple(dict.fromkeys(map(str, written))))
    elif type == UNKNOWN:
        type = INT if all(it is not None and it.denominator == 1 for it in numbers) else NUMBER
    if type.item:
        return _single(context, Node(Op.ERROR, type, place), "a face")
    faces = context.value(keys["faces"], types.list_of(type))
    listed = constant(context.symbols, types.list_of(type), faces, place)
    return Node(Op.FACE, type, place, (listed,))


def _results(context: Context, keys: Keys, scope: Scope) -> Node:
    context.misplaced(keys, ["gives"], "each of the `results` has its own")
    parts = {}
    for id, its in things(keys, "results", "value"):
        text, gives = its["value"], scalar(its, "gives")
        assert isinstance(text, Scalar)
        type = UNKNOWN if gives is None else read_type(context, gives)
        node = _single(context, context.node(text, scope, type), "a roll's result")
        parts[str(id)] = node, node.type if type == UNKNOWN else type
    named = Type("results", parts=tuple((id, type) for id, (_, type) in parts.items()))
    return Node(Op.LIST, named, keys["results"].place, tuple(node for node, _ in parts.values()))


def _single(context: Context, node: Node, what: str) -> Node:
    if node.type.base in ("list", "map", "results"):
        context.report.error(
            "type_error",
            f"{what} is one value, but this is {types.in_words(node.type)}",
            node.place,
        )
        return Node(Op.ERROR, UNKNOWN, node.place)
    return node


def _formulas(keys: Keys, name: str) -> dict[Scalar, Scalar]:
    return {id: text for id, text in keys.mapping(name).items() if isinstance(text, Scalar)}


def _fresh(context: Context, name: Scalar, scope: Scope) -> None:
    if name in scope.locals:
        context.report.error("duplicate_id", f"`{name}` already has a value here", name.place)


def _lets(
    context: Context, address: Address, keys: Keys, scope: Scope, rest: Callable[[Scope], Node]
) -> Node:
    steps: list[tuple[Scalar, Node]] = []
    for name, text in _formulas(keys, "let").items():
        if len(steps) == MOST_LETS:
            context.report.error("too_large", f"a `let` has at most {MOST_LETS} steps", name.place)
            return Node(Op.ERROR, UNKNOWN, name.place)
        _fresh(context, name, scope)
        steps.append((name, context.node(text, scope)))
        scope = with_step(context, scope, address, name, steps[-1][1].type)
    node = rest(scope)
    for name, value in reversed(steps):
        node = Node(Op.LET, node.type, node.place, (value, node), str(name))
    return node


def _repeat(
    context: Context, address: Address, keys: Keys, scope: Scope, result: Callable[[Scope], Node]
) -> Node:
    starts = {}
    for name, text in _formulas(keys, "start").items():
        _fresh(context, name, scope)
        starts[str(name)] = _single(context, context.node(text, scope), "each part of the state")
    changes = _formulas(keys, "next")
    for name in changes:
        context.known(name, starts, "part of `start`")
    going = keys["while"]
    assert isinstance(going, Scalar)

    def round(state: dict[str, Type], strict: bool) -> tuple[Node, list[Node]]:
        values: list[Node] = []

        def next_state(inner: Scope) -> Node:
            for name, type in state.items():
                text = changes.get(Scalar(name))
                wanted = type if strict else types.NUMBER if types.is_number(type) else UNKNOWN
                kept = Node(Op.LOCAL, type, keys.place, name=name)
                values.append(kept if text is None else context.node(text, inner, wanted))
            return Node(Op.STATE, UNKNOWN, keys.place, tuple(values))

        return _lets(
            context, address, keys, scope._replace(locals={**scope.locals, **state}), next_state
        ), values

    # A part that starts whole may become a fraction, and so may one that it feeds.
    state = {name: node.type for name, node in starts.items()}
    report, context.report = context.report, Report()
    try:
        for _ in starts:
            values = round(state, strict=False)[1]
            state = {
                n: types.common(t, v.type) or t
                for (n, t), v in zip(state.items(), values, strict=True)
            }
    finally:
        context.report = report
    inner = scope._replace(locals={**scope.locals, **state})
    start = Node(Op.STATE, UNKNOWN, keys.place, tuple(starts.values()), value=tuple(state.values()))
    condition = context.node(going, inner._replace(dice=False), BOOL)
    last = result(inner)
    parts = (start, condition, round(state, strict=True)[0], last)
    return Node(Op.REPEAT, last.type, going.place, parts, value=tuple(state))


def check_table_roll(
    context: Context, table: Table, keys: Keys, rolls: tuple[Function[Formula], ...]
) -> None:
    named = scalar(keys, "roll")
    by_id = {roll.id: roll for roll in rolls}
    if named is None or not context.known(named, by_id, "roll", "rolls"):
        return
    roll = by_id[named]
    if any(field.required for field in roll.inputs):
        context.report.error(
            "wrong_arguments",
            f"a table's roll takes no inputs, but `{roll.id}` needs some",
            named.place,
        )
    elif not types.fits(roll.gives, table.key.type):
        message = (
            f"the table's key is {types.in_words(table.key.type)}, "
            f"but `{roll.id}` gives {types.in_words(roll.gives)}"
        )
        context.report.error("type_error", message, named.place)
