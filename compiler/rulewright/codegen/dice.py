"""The Python that rolls dice."""

from __future__ import annotations

from ..formula.tree import Node
from .writer import Code, Form, Writer


def _dice(writer: Writer, node: Node) -> Code:
    return Code(f"dice.sum({', '.join(map(writer.text, node.args))}, {writer.spot(node)})")


def _total(writer: Writer, node: Node) -> Code:
    count, item = node.args
    return Code(f"dice.total({writer.text(count)}, {_thunk(writer, item)}, {writer.spot(node)})")


def _keep(writer: Writer, node: Node) -> Code:
    keep, count, item = node.args
    counts = f"{writer.text(keep)}, {node.op == 'highest'}, {writer.text(count)}"
    return Code(f"dice.keep({counts}, {_thunk(writer, item)}, {writer.spot(node)})")


def _thunk(writer: Writer, node: Node) -> str:
    text = writer.text(node)
    return (
        text.removeprefix("dice.part(")[:-1]
        if node.op == "roll" and not writer.tracing
        else f"lambda: {text}"
    )


DICE: dict[str, Form] = {
    "dice": _dice,
    "total": _total,
    **dict.fromkeys(("highest", "lowest"), _keep),
}
