"""Rolls in play: the steps that actions roll, and those that are marked only for the log."""

from __future__ import annotations

from collections.abc import Iterator

from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..runtime.values.address import Address
from ..runtime.values.book import LinkedBook
from ..runtime.values.rules import Rules


def unmarked(node: Node, book: LinkedBook) -> Node:
    if node.op == Op.FIGURE and node.name not in book.bonus_sources:
        return unmarked(node.args[0], book)
    return node._replace(args=tuple(unmarked(arg, book) for arg in node.args))


def rolled_in_play(rules: Rules[Formula]) -> Iterator[tuple[Address, Formula]]:
    """The steps of actions and of the order of turns that roll, each with its owner."""
    for action in rules.actions:
        yield from ((Address("actions", action.id), it.value) for it in action.steps if it.rolls)
    if order := rules.turn_order:
        figures = (order.roll, *order.ties)
        yield from ((Address("turn_order"), it.value) for it in figures if it.rolls)
