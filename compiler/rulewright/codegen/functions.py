"""One formula as one named, typed Python function."""

from __future__ import annotations

from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..runtime.values.types import Type
from .expressions import emitter_for
from .literals import WIDTH, comment
from .pools import with_pools
from .unit import Unit
from .writer import Precedence, Writer

CHARACTER = "c: Character"


def write_function(
    unit: Unit, name: str, formula: Formula, leading: tuple[str, ...], gives: Type | None = None
) -> str:
    """`leading` are the parameters before the formula's own."""
    writer = Writer(unit, formula.address, emitter_for)
    own = [f"{writer.bind(id)}: {unit.annotation(type)}" for id, type in formula.parameters]
    is_step = formula.address.group in ("actions", "turn_order") and formula.node.rolls_dice
    parameters = [*leading, *["dice: Dice"] * is_step, *own]
    result = unit.annotation(gives or formula.node.type)
    head = f"def {name}({', '.join(parameters)}) -> {result}:"
    if len(head) > WIDTH:
        head = f"def {name}(\n    {', '.join(parameters)}\n) -> {result}:"
    node = formula.node
    if formula.address.group == "rolls" and not writer.tracing:
        node = with_pools(node, lambda address: unit.functions[address][1].body)
    body = _statements(writer, node)
    if unit.metered and (cost := unit.costs.on_entry(formula)):
        body.insert(0, f"_work.spend({cost})")
    if gives and (again := next((it for it in formula.node.walk() if it.op == Op.RECUR), None)):
        head = f"@fn.recursive({writer.error_site(again)}, {unit.blank(again.type)})\n{head}"
    return "\n".join([origin(formula), head, *_indented(body)])


def origin(formula: Formula) -> str:
    return comment(f"{formula.address} ({formula.place.file.label}:{formula.place.position[0]})")


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def _statements(writer: Writer, node: Node) -> list[str]:
    lines = []
    while node.op == Op.LET:
        value, body = node.args
        text = writer.text(value)
        lines.append(f"{writer.bind(node.name)} = {text}")
        node = body
    if node.op == Op.REPEAT:
        return lines + _repeat(writer, node)
    if node.op == Op.STATE:
        return [*lines, f"return {_tuple([writer.text(arg) for arg in node.args])}"]
    while node.op == Op.IF and not writer.tracing:
        test, yes, node = node.args
        lines += [f"if {writer.text(test)}:", *_indented(_statements(writer, yes))]
    text = writer.text(node)
    if len(text) > WIDTH - 12 and node.op in (Op.AND, Op.OR) and not writer.tracing:
        first, *rest = (writer.text(arg, Precedence.NOT) for arg in node.args)
        return [
            *lines,
            "return (",
            *_indented([first, *(f"{node.op} {part}" for part in rest)]),
            ")",
        ]
    return [*lines, f"return {text}"]


def _tuple(items: list[str]) -> str:
    return ", ".join(items) if len(items) > 1 else f"({''.join(f'{item},' for item in items)})"


def _repeat(writer: Writer, node: Node) -> list[str]:
    start, going, round, result = node.args
    types = [writer.unit.annotation(type) for type in start.value]
    shape = f"tuple[{', '.join(types) or '()'}]"
    first = _tuple([writer.text(arg) for arg in start.args])
    names = _tuple([writer.bind(id) for id in node.value])
    with writer.scope():
        next_round = _statements(writer, round)
    return [
        f"def going(state: {shape}) -> bool:",
        *_indented([f"{names} = state", *_statements(writer, going)]),
        "",
        f"def next_round(state: {shape}) -> {shape}:",
        *_indented([f"{names} = state", *next_round]),
        "",
        f"start: {shape} = {first}",
        f"{names} = dice.repeat(start, going, next_round, {writer.error_site(node)})",
        *_statements(writer, result),
    ]
