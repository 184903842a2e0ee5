"""Emits Python for the operations that roll dice."""

from __future__ import annotations

from ..formula.operations import Op
from ..formula.tree import Node
from .writer import Code, Writer


def write_dice(writer: Writer, node: Node) -> Code:
    return Code(f"dice.sum({', '.join(map(writer.text, node.args))}, {writer.error_site(node)})")


def write_face(writer: Writer, node: Node) -> Code:
    faces = writer.text(node.args[0])
    if node.type.base == "number" or len(node.type.kinds) > 1:  # mypy would not infer a union
        faces = f"list[{writer.unit.annotation(node.type)}]({faces})"
    return Code(f"dice.face({faces}, {writer.error_site(node)})")


def write_total(writer: Writer, node: Node) -> Code:
    count, item = node.args
    return Code(
        f"dice.total({writer.text(count)}, {_thunk(writer, item)}, {writer.error_site(node)})"
    )


def write_keep(writer: Writer, node: Node) -> Code:
    keep, count, item = node.args
    counts = f"{writer.text(keep)}, {node.op == Op.HIGHEST}, {writer.text(count)}"
    return Code(f"dice.keep({counts}, {_thunk(writer, item)}, {writer.error_site(node)})")


def _thunk(writer: Writer, node: Node) -> str:
    text = writer.text(node)
    return (
        text.removeprefix("dice.part(")[:-1]
        if node.op == Op.ROLL and not writer.tracing
        else f"lambda: {text}"
    )
