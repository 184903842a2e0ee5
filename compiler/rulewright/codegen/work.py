"""Counting the work of formulas as they run in memory, so that a check can give up on one.

The count is of operations and not of time, so a check ends alike on every machine. A loop pays for
its items before it starts, and a large formula when it is called. Packages are not counted.
"""

from __future__ import annotations

from collections.abc import Callable, Sized
from math import inf
from typing import TypeVar

from ..formula.facts import called
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..runtime.values.address import Address

S = TypeVar("S", bound=Sized)

_FRACTION = 50
"""Arithmetic on fractions is about so many times as slow as on whole numbers."""
_LARGE = 200


class OutOfWork(Exception):
    """It is no `RuleError`, since the formula may well have a value."""


class WorkMeter:
    def __init__(self) -> None:
        self.left: float = inf

    def spend(self, operations: int) -> None:
        self.left -= operations
        if self.left < 0:
            raise OutOfWork

    def each(self, items: S, operations: int) -> S:
        self.spend(len(items) * operations)
        return items


class Costs:
    """The operations that code takes, apart from those that are paid for inside it."""

    def __init__(self, body_of: Callable[[Address], Formula]) -> None:
        self._body_of = body_of
        self._formulas: dict[Formula, int] = {}

    def of(self, *nodes: Node) -> int:
        total, pending = 0, list(nodes)
        while pending:
            node = pending.pop()
            total += _FRACTION if node.type.base == "number" else 1
            if address := called(node):
                total += self.for_caller(self._body_of(address))
            pending += node.args[:1] if node.op == Op.FOR else node.args
        return total

    def on_entry(self, formula: Formula) -> int:
        if formula not in self._formulas:
            self._formulas[formula] = self.of(formula.node)
        return cost if (cost := self._formulas[formula]) >= _LARGE else 0

    def for_caller(self, formula: Formula) -> int:
        return 0 if self.on_entry(formula) else self._formulas[formula]
