"""One formula as one named, typed Python function."""

from __future__ import annotations

from ..formula.tree import Formula, Node
from ..runtime.types import Type
from .expressions import Binds, Expressions
from .literals import WIDTH, comment
from .unit import Unit

CHARACTER = "c: Character"


def write_function(
    unit: Unit, name: str, formula: Formula, leading: tuple[str, ...], gives: Type | None = None
) -> str:
    """`leading` are the parameters before the formula's own."""
    expressions = Expressions(unit, formula.address)
    own = [f"{expressions.bind(id)}: {unit.annotation(type)}" for id, type in formula.parameters]
    parameters = [*leading, *own]
    result = unit.annotation(gives or formula.node.type)
    head = f"def {name}({', '.join(parameters)}) -> {result}:"
    if len(head) > WIDTH:
        head = f"def {name}(\n    {', '.join(parameters)}\n) -> {result}:"
    return "\n".join([origin(formula), head, *_indented(_statements(expressions, formula.node))])


def origin(formula: Formula) -> str:
    return comment(f"{formula.address} ({formula.place.file.label}:{formula.place.line})")


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def _statements(expressions: Expressions, node: Node) -> list[str]:
    lines = []
    while node.op == "let":
        value, body = node.args
        text = expressions.text(value)
        lines.append(f"{expressions.bind(node.name)} = {text}")
        node = body
    if node.op == "repeat":
        return lines + _repeat(expressions, node)
    if node.op == "state":
        return [*lines, f"return {_tuple([expressions.text(arg) for arg in node.args])}"]
    while node.op == "if" and expressions.unit.traced is None:
        test, yes, node = node.args
        lines += [f"if {expressions.text(test)}:", *_indented(_statements(expressions, yes))]
    text = expressions.text(node)
    if len(text) > WIDTH - 12 and node.op in ("and", "or") and expressions.unit.traced is None:
        first, *rest = (expressions.text(arg, Binds.NOT) for arg in node.args)
        return [
            *lines,
            "return (",
            *_indented([first, *(f"{node.op} {part}" for part in rest)]),
            ")",
        ]
    return [*lines, f"return {text}"]


def _tuple(items: list[str]) -> str:
    return ", ".join(items) if len(items) > 1 else f"({''.join(f'{item},' for item in items)})"


def _repeat(expressions: Expressions, node: Node) -> list[str]:
    start, going, round, result = node.args
    types = [expressions.unit.annotation(type) for type in start.value]
    shape = f"tuple[{', '.join(types) or '()'}]"
    first = _tuple([expressions.text(arg) for arg in start.args])
    names = _tuple([expressions.bind(id) for id in node.value])
    with expressions.scope():
        next_round = _statements(expressions, round)
    return [
        f"def going(state: {shape}) -> bool:",
        *_indented([f"{names} = state", *_statements(expressions, going)]),
        "",
        f"def next_round(state: {shape}) -> {shape}:",
        *_indented([f"{names} = state", *next_round]),
        "",
        f"start: {shape} = {first}",
        f"{names} = dice.repeat(start, going, next_round, {expressions.spot(node)})",
        *_statements(expressions, result),
    ]
