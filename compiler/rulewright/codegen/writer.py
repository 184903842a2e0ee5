"""The state of one function being emitted: its locals, brackets, tracing and metering."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from ..formula.nodes import is_true
from ..formula.operations import Op, Operation
from ..formula.tree import Node
from ..runtime.values.address import Address
from .literals import literal
from .names import Names, identifier
from .pools import THROWN, Pool
from .unit import Unit


class Precedence(IntEnum):
    IF = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARE = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    POWER = 8
    ATOM = 9


class Code(NamedTuple):
    text: str
    precedence: Precedence = Precedence.ATOM


Emitter = Callable[["Writer", Node], Code]
"""Writes the Python for one operation."""

_NOT_TRACED = frozenset(
    (Op.VALUE, Op.BLANK, Op.ENTRY, Op.ENTRIES, Op.SECTION, Op.SPECIALTY)
    + (Op.SELF, Op.LINK, Op.LIST, Op.FOR, Op.KEYS, Op.VALUES)
)


class Writer:
    def __init__(
        self, unit: Unit, address: Address, emitter_for: Callable[[Operation], Emitter]
    ) -> None:
        self.unit = unit
        self._address = address
        self._emitter_for = emitter_for
        self._names = Names(unit.names)
        self._locals: dict[str, str] = {}
        self.character = "c"
        """The code for the character that is being read."""

    @property
    def tracing(self) -> bool:
        return self.unit.traced is not None

    def bind(self, id: str) -> str:
        self._locals[id] = self._names.claim(identifier(id))
        return self._locals[id]

    def local(self, id: str) -> str:
        return self._locals[id]

    @contextmanager
    def scope(self) -> Iterator[None]:
        names, locals = self._names, self._locals
        self._names, self._locals = Names(names), dict(locals)
        yield
        self._names, self._locals = names, locals

    def error_site(self, node: Node) -> str:
        return literal(self.unit.error_site(self._address, node.place))

    def text(self, node: Node, precedence: int = Precedence.IF) -> str:
        code = self._emitter_for(node.op)(self, node)
        if self.tracing and node.op not in _NOT_TRACED:
            return self._trace(node, code.text)
        return code.text if code.precedence >= precedence else f"({code.text})"

    def untraced(self, node: Node, precedence: int = Precedence.IF) -> str:
        traced, self.unit.traced = self.unit.traced, None
        text = self.text(node, precedence)
        self.unit.traced = traced
        return text

    def _trace(self, node: Node, text: str, item: str = "None") -> str:
        assert self.unit.traced is not None
        self.unit.traced.append(node)
        return f"trace.leave(trace.enter({len(self.unit.traced) - 1}, {item}), {text})"

    def atom(self, node: Node) -> str:
        return self.text(node, Precedence.ATOM)

    def key(self, node: Node, precedence: int = Precedence.IF) -> str:
        """Like `text`, but a printed entry is written as its id, to which it is equal."""
        return literal(node.name) if node.op == Op.ENTRY else self.text(node, precedence)

    def metered(self, node: Node, text: str, cost: int = 1) -> str:
        """Wraps the text of a list, to charge the work meter `cost` for each of its items."""
        if not self.unit.metered or (node.op in (Op.FOR, Op.LIST) and cost == 1):
            return text
        return f"_work.each({text}, {cost})"

    def items(self, node: Node, cost: int = 1) -> str:
        """A list that is iterated once, so it may be a generator."""
        if node.op == Op.FOR and not node.rolls_dice:
            return self.loop(node)
        if node.op == Op.VALUES:
            return self.metered(node, f"{self.atom(node.args[0])}.values()", cost)
        return self.metered(node, self.text(node.args[0] if node.op == Op.KEYS else node), cost)

    def loop(self, node: Node, item: str = "", cost: int = 0) -> str:
        """`cost` is that of the loops that take each item further."""
        source, condition, element = node.args
        if isinstance(node.value, Pool):
            with self.scope():
                face = self._names.claim("face")
            return f"{face} for {face} in {self.pool(node, cost)}"
        cost += self.unit.costs.of(condition, element) if self.unit.metered else 0
        if source.op == Op.FOR:
            items = f"({self.loop(source, cost=cost)})"
        else:
            items = self.items(source, cost)
        items = f"({items})" if source.op == Op.IF else items
        with self.scope():
            name = self.bind(node.name)
            test = "" if is_true(condition) else f" if {self.untraced(condition, Precedence.OR)}"
            if self.tracing and not item:
                item = self._trace(element, self._emitter_for(element.op)(self, element).text, name)
            return f"{item or self.text(element)} for {name} in {items}{test}"

    def pool(self, node: Node, cost: int = 0) -> str:
        """Of a marked `FOR`. Its dice fall as they are taken."""
        pool: Pool = node.value
        groups = ", ".join(self._group(group, cost) for group in pool.groups)
        arguments = [f"[{groups}]", self.error_site(node.args[2])]
        if pool.readings is not None:
            with self.scope():
                thrown, steps = self.bind(THROWN), ""
                for step in pool.steps:
                    value = self.text(step.args[0])
                    steps += f" for {self.bind(step.name)} in ({value},)"
                read = f"[{', '.join(dict.fromkeys(map(self.text, pool.readings)))}]"
            arguments.append(f"lambda {thrown}: {f'[{read}{steps}]' if steps else read}")
            arguments += ["folds=True"] * pool.folds
        return f"dice.pool({', '.join(arguments)})"

    def _group(self, loop: Node, cost: int) -> str:
        source, condition, die = loop.args
        cost += self.unit.costs.of(die) if self.unit.metered else 0
        turn = Node(Op.VALUE, die.type, loop.place, value=0)
        counted = source if is_true(condition) else loop._replace(args=(source, condition, turn))
        count = self.metered(counted, self.text(counted), cost)
        return f"(len({count}), lambda: {self.text(die)})"
