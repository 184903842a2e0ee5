"""What all wording of a formula shares: whom it speaks of, and where it needs brackets."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ...messages import grammar
from ...runtime.values.address import Address
from ..nodes import flatten, is_true
from ..operations import Builtin, Op, Operation
from ..phrases import Phrase, Words, say, series, text_of
from ..tree import Node
from .topics import is_written

NameOf = Callable[[str], str]

TIGHTNESS: dict[Operation, int] = {Op.ADD: 1, Op.SUB: 1, Op.MUL: 2, Op.DIV: 2}
SIGNS: dict[Operation, str] = {
    Op.ADD: "+",
    Op.SUB: "\N{MINUS SIGN}",
    Op.MUL: "\N{MULTIPLICATION SIGN}",
    Op.DIV: "÷",
}
ROUNDING = frozenset(
    (Builtin.FLOOR, Builtin.CEIL, Builtin.TRUNC)
    + (Builtin.ROUND_HALF_UP, Builtin.ROUND_HALF_DOWN, Builtin.ROUND_HALF_EVEN)
)
_NOUN_PHRASES = frozenset(
    (Op.JOIN, Op.MOD, Op.POW, Op.RANGE, Op.EFFECTIVE, Op.TOTAL, Op.HIGHEST, Op.LOWEST, *Builtin)
) - {Builtin.AT_LEAST, Builtin.SAME, Builtin.AMONG, *ROUNDING}
"""The ops whose words need no brackets in a sentence, unless they run on."""
_CLOSED = frozenset(
    (Op.VALUE, Op.BLANK, Op.ENTRY, Op.ENTRIES, Op.LOCAL, Op.FIELD, Op.SECTION, Op.RATED)
    + (Op.RATING, Op.DERIVED, Op.BUDGET, Op.DICE, Op.NEG, Op.INDEX, Op.KEYS, Op.VALUES)
    + (Op.EFFECTIVE, Op.SPECIALTY, Op.CALL, Op.ROLL, Op.TABLE, Op.RECUR, Op.STEP)
    + (Op.POOL, Op.LINK, Op.NAME, Op.SELF)
)
"""The operations whose words need no brackets as an operand."""


@dataclass
class Phrasing(ABC):
    name_of: NameOf
    this: str = ""
    bound: Mapping[str, Words] = field(default_factory=dict)
    """What to call each local that is in reach."""
    subject: str = "this"
    """The local that "its" refers to."""
    whose: Words = ()
    """The character that it is about, if that is not the reader's."""
    _said: dict[int, tuple[Node, Words]] = field(default_factory=dict, init=False, compare=False)
    """By the identity of a node. Trying two wordings of each part would take exponential time."""

    @abstractmethod
    def statement(self, node: Node, holds: bool = True) -> Words:
        """A whole clause, which says that a condition holds or that it does not."""

    @abstractmethod
    def relative(self, test: Node, several: bool) -> Words:
        """A clause that narrows down the items of a list."""

    @abstractmethod
    def _value(self, node: Node) -> Words: ...

    def calling(self, local: str, name: str) -> Self:
        return replace(self, bound={**self.bound, local: say(name)})

    def seen_by(self, who: Node) -> Self:
        return replace(self, whose=() if who.op == Op.SELF else self.term(who))

    def value(self, node: Node) -> Words:
        if not node.args:
            return self._value(node)
        if id(node) not in self._said:
            self._said[id(node)] = node, self._value(node)
        return self._said[id(node)][1]

    def operand(self, node: Node, tightness: int = 3) -> Words:
        """In brackets, where its end would be unclear beside a sign."""
        if node.op == Op.OF:
            return self.seen_by(node.args[0]).operand(node.args[1], tightness)
        if node.op == Op.LIST and len(node.args) == 1:
            return self.operand(node.args[0], tightness)
        if node.op in TIGHTNESS:
            clear = TIGHTNESS[node.op] >= tightness or is_rolled_field(node)
        elif node.op == Op.TEXT and node.name:
            written = "".join(part.value for part in node.args if is_written(part))
            signs = tightness > 1 and any(sign in written for sign in SIGNS.values())
            clear = not (signs or grammar.has_pause(written))
        else:
            clear = node.op in _CLOSED or node.op == Op.TEXT
        return self.value(node) if clear else bracketed(self.value(node))

    def term(self, node: Node) -> Words:
        """In brackets, where its end would be unclear in a sentence."""
        if node.op == Op.OF:
            return self.seen_by(node.args[0]).term(node.args[1])
        if node.op in _NOUN_PHRASES and not any(map(_runs_on, node.walk())):
            words = self.value(node)
            if not grammar.has_pause(text_of(words)):
                return words
        return self.operand(node, 1)

    def link(self, address: str) -> Words:
        return (Phrase(self.name_of(address), address),)

    def section(self, node: Node) -> Words:
        return self.link(Address("sections", node.name))

    def field_name(self, node: Node) -> str:
        kind = next(iter(node.args[0].type.kinds), "")
        return self.name_of(Address("kinds", kind, "fields", node.name))

    def alternatives(self, node: Node) -> Words:
        if node.op == Op.LIST and node.args:
            return series([self.term(arg) for arg in node.args], "one_of")
        return self.value(node)


def bracketed(words: Words) -> Words:
    return say("(", words, ")")


def _runs_on(node: Node) -> bool:
    """Whether its words hold a list, or a clause."""
    if node.op == Op.FOR:
        return bool(tests_of(node))
    lists = (Op.LIST, Op.JOIN, Op.AND, Op.CALL, Op.ROLL, Op.TABLE)
    return node.op in lists and len(node.args) > 1


def is_rolled_field(node: Node) -> bool:
    """`roll(x)`, which is compiled to a sum."""
    if node.op != Op.ADD or node.args[1].op != Builtin.DICE_PLUS:
        return False
    dice, plus = node.args
    return dice.op == Op.DICE and all(part.args == plus.args for part in dice.args)


def tests_of(node: Node, more: Sequence[Node] = ()) -> list[Node]:
    """Those that the items of a `for` must pass."""
    tests = (test for each in (node.args[1], *more) for test in flatten(each, Op.AND))
    return [test for test in tests if not is_true(test)]
