"""Numbers, entries and lists in words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, assert_never

from ..operations import Builtin, Op, Operation
from ..ops import address_of, flatten, is_local, is_true
from ..phrases import Phrase, Words, figure, say, series, spaced, text_of
from ..tree import Node
from ..types import is_number

NameOf = Callable[[str], str]

_LOCALS = {"current": "the current rating", "new": "the new rating", "old": "the earlier pick"}
_SIGNS: dict[Operation, str] = {
    Op.ADD: "+",
    Op.SUB: "\N{MINUS SIGN}",
    Op.MUL: "\N{MULTIPLICATION SIGN}",
    Op.DIV: "÷",
}
_TIGHTNESS: dict[Operation, int] = {Op.ADD: 1, Op.SUB: 1, Op.MUL: 2, Op.DIV: 2}
_ROUNDING = {
    Builtin.FLOOR: "rounded down",
    Builtin.CEIL: "rounded up",
    Builtin.TRUNC: "rounded towards zero",
    Builtin.ROUND_HALF_UP: "rounded (halves up)",
    Builtin.ROUND_HALF_DOWN: "rounded (halves down)",
    Builtin.ROUND_HALF_EVEN: "rounded (halves to even)",
}
_PATTERNS: dict[Operation, str] = {
    Builtin.ABS: "the size of {}",
    Builtin.SORT: "{} from low to high",
    Builtin.REVERSE: "{} in reverse",
    Builtin.DISTINCT: "{}, without repeats",
    Op.MOD: "the remainder of {} ÷ {}",
    Op.POW: "{} to the power of {}",
    Op.RANGE: "{} to {}",
    Op.EFFECTIVE: "{} with bonuses",
    Op.TOTAL: "the total of {} rolls of {}",
    Op.HIGHEST: "the best {} of {} rolls of {}",
    Op.LOWEST: "the worst {} of {} rolls of {}",
}
"""With a `{}` for each operand. A built-in function that has no case of its own is here."""
_TOTALS: dict[Operation, str] = {
    Builtin.SUM: "total",
    Builtin.MIN: "lowest",
    Builtin.MAX: "highest",
}
_CLOSED = frozenset(
    (Op.VALUE, Op.BLANK, Op.ENTRY, Op.ENTRIES, Op.LOCAL, Op.FIELD, Op.SECTION, Op.RATED)
    + (Op.RATING, Op.DERIVED, Op.BUDGET, Op.DICE, Op.NEG, Op.INDEX, Op.KEYS, Op.VALUES)
    + (Op.EFFECTIVE, Op.SPECIALTY, Op.CALL, Op.ROLL, Op.TABLE)
)
"""The operations whose words need no brackets as an operand."""


@dataclass(frozen=True)
class Values(ABC):
    name_of: NameOf
    this: str = ""
    bound: Mapping[str, Words] = field(default_factory=dict)
    """What to call each local that is in reach."""
    subject: str = "this"
    """The local that "its" refers to."""
    _said: dict[int, tuple[Node, Words]] = field(default_factory=dict, init=False, compare=False)
    """By the identity of a node. Trying two wordings of each part would take exponential time."""

    @abstractmethod
    def statement(self, node: Node, holds: bool = True) -> Words:
        """A whole clause, which says that a condition holds or that it does not."""

    @abstractmethod
    def relative(self, test: Node, several: bool) -> Words:
        """A clause that narrows down the items of a list."""

    def calling(self, local: str, name: str) -> Self:
        return replace(self, bound={**self.bound, local: say(name)})

    def value(self, node: Node) -> Words:
        if not node.args:
            return self._value(node)
        if id(node) not in self._said:
            self._said[id(node)] = node, self._value(node)
        return self._said[id(node)][1]

    def operand(self, node: Node, tightness: int = 3) -> Words:
        """In brackets, where its end would be unclear beside a sign."""
        if node.op == Op.LIST and len(node.args) == 1:
            return self.operand(node.args[0], tightness)
        if node.op in _TIGHTNESS:
            clear = _TIGHTNESS[node.op] >= tightness
        else:
            clear = node.op in _CLOSED or (node.op == Op.TEXT and not node.name)
        return self.value(node) if clear else say("(", self.value(node), ")")

    def term(self, node: Node) -> Words:
        """In brackets, where its end would be unclear in a sentence."""
        if node.op in (Builtin.COUNT, Op.JOIN, *_TOTALS, *_PATTERNS):
            words = self.value(node)
            if not any(mark in text_of(words) for mark in (",", " where ", " whose ", " and ")):
                return words
        return self.operand(node, 1)

    def link(self, address: str) -> Words:
        return (Phrase(self.name_of(address), address),)

    def field_name(self, node: Node) -> str:
        kind = next(iter(node.args[0].type.kinds), "")
        return self.name_of(f"kinds.{kind}.fields.{node.name}")

    def alternatives(self, node: Node) -> Words:
        if node.op == Op.LIST and node.args:
            return series([self.term(arg) for arg in node.args], "one_of")
        return self.value(node)

    def inside(self, node: Node) -> Self:
        """How to speak of the items of a `for`."""
        bound = {**self.bound, node.name: say(f"that {self._noun(node)}")}
        return replace(self, this=self.this or "this one", bound=bound, subject=node.name)

    def one(self, node: Node, more: Sequence[Node] = ()) -> Words:
        """One item of a `for`, to follow "each" or "no": `Spell whose Cost is 2`."""
        source, noun = node.args[0], self._noun(node)
        kind = f"kinds.{source.name}" if source.op == Op.ENTRIES else ""
        if source.op == Op.KEYS:
            source = source.args[0]
        if source.op == Op.RANGE:
            place = say(" from ", self.value(source))
        elif source.op == Op.SECTION and source.value == "now":
            kind, place = f"sections.{source.name}", ()
        else:
            place = () if kind else say(" among ", self._items(source))
        return say((Phrase(noun, kind),), place, self._narrowing(node, more, several=False))

    def several(self, items: Node) -> Words:
        """The items that a list goes through: `your Spells whose Cost is 2`."""
        if items.op != Op.FOR:
            return self.value(items)
        source = items.args[0]
        named = (
            say("values from ", self.value(source))
            if source.op == Op.RANGE
            else self._items(source)
        )
        return say(named, self._narrowing(items, (), several=True))

    def _items(self, source: Node) -> Words:
        return self.value(source) if source.op == Op.LIST else self.term(source)

    def _noun(self, node: Node) -> str:
        item = node.args[0].type.item
        if item and len(item.kinds) == 1:
            return self.name_of(f"kinds.{item.kinds[0]}")
        return spaced(node.name).capitalize() if len(node.name) > 1 else "item"

    def _narrowing(self, node: Node, more: Sequence[Node], several: bool) -> Words:
        tests = (test for each in (node.args[1], *more) for test in flatten(each, Op.AND))
        clauses = [self.inside(node).relative(t, several) for t in tests if not is_true(t)]
        return say(" " * bool(clauses), series(clauses))

    def _value(self, node: Node) -> Words:
        op, name, args = node.op, node.name, node.args
        match op:
            case Op.VALUE:
                return (Phrase(_literal(node), name),)
            case Op.BLANK:
                return say("none")
            case Op.ENTRY | Op.DERIVED:
                return self.link(address_of(node))
            case Op.ENTRIES:
                return say("the ", self.link(f"kinds.{name}"), " list")
            case Op.LOCAL if name in self.bound:
                return self.bound[name]
            case Op.LOCAL if name == "this":
                return say(self.this or "it")
            case Op.LOCAL:
                return say(_LOCALS.get(name) or f"the {spaced(name)}")
            case Op.FIELD if node.name == "owner":
                return self._of(args[0], self.name_of(f"kinds.{node.type.kinds[0]}"))
            case Op.FIELD:
                return self._of(args[0], self.field_name(node))
            case Op.SECTION if node.value in ("step", "stage"):
                return say("the ", self.link(f"sections.{name}"), f" gained in this {node.value}")
            case Op.SECTION:
                yours = "" if is_number(node.type) else "your "
                return say(yours, self.link(f"sections.{name}"))
            case Op.RATED if args[1].value in ("step", "stage"):
                return say(self._of(args[0], "rise"), f" in this {args[1].value}")
            case Op.RATED | Op.RATING:
                named = args[0].op in (Op.ENTRY, Op.SPECIALTY)
                return self.value(args[0]) if named else self._of(args[0], "rating")
            case Op.SPECIALTY:
                return say(self.value(args[0]), " (", self.value(args[1]), ")")
            case Op.BUDGET:
                return say("the ", self.link(f"budgets.{name}"), f" {node.value}")
            case Op.ADD | Op.SUB | Op.MUL | Op.DIV:
                right = self.operand(args[1], _TIGHTNESS[op] + (op in (Op.SUB, Op.DIV)))
                return say(self.operand(args[0], _TIGHTNESS[op]), f" {_SIGNS[op]} ", right)
            case Op.CALL | Op.ROLL | Op.TABLE:
                return self._use(node)
            case Op.EQ | Op.NE | Op.LT | Op.LE | Op.GT | Op.GE | Op.AND | Op.OR | Op.NOT | Op.IN:
                return self.statement(node)
            case Op.OWNS | Op.GIVEN | Op.STATED | Op.OPTION | Op.GM | Op.ANY | Op.ALL:
                return self.statement(node)
            case Builtin.AT_LEAST:
                return self.statement(node)
            case Builtin.SUM | Builtin.MIN | Builtin.MAX:
                return self._total(op, args[0])
            case Builtin.REVERSE if args[0].op == Builtin.SORT:
                return say(self.operand(args[0].args[0]), " from high to low")
            case Builtin() if op in _ROUNDING:
                return say(self.term(args[0]), f", {_ROUNDING[op]}")
            case Op.NEG:
                return say("-", self.operand(args[0]))
            case Op.KEYS if args[0].op == Op.SECTION and args[0].value == "now":
                return say("all ", self.link(f"sections.{args[0].name}"))
            case Op.KEYS | Op.VALUES:
                return self.value(args[0])
            case Op.INDEX if args[0].type.base == "map":
                return say(self._of(args[1], "figure"), " in ", self.operand(args[0]))
            case Op.INDEX if args[1].op == Op.VALUE:
                return say("item ", self.value(args[1]), " of ", self.operand(args[0]))
            case Op.INDEX:
                return say(self.operand(args[0]), " (at ", self.value(args[1]), ")")
            case Op.LIST | Op.STATE:
                return series([self.term(arg) for arg in args]) or say("nothing")
            case Op.JOIN:
                return series([self.term(part) for part in flatten(node, Op.JOIN)])
            case Builtin.COUNT:
                return say("the number of ", self.several(args[0]))
            case Op.FOR:
                if is_local(args[2], node.name):
                    return self.several(node)
                if args[2].op == Op.FIELD and is_local(args[2].args[0], node.name):
                    return say(f"the {self.field_name(args[2])} of each ", self.one(node))
                return say("for each ", self.one(node), ", ", self.inside(node).term(args[2]))
            case Op.LET:
                step = say(f"the {spaced(node.name)} is ", self.value(args[0]))
                return say(self.value(args[1]), " (where ", step, ")")
            case Op.TEXT:
                written = (
                    a.op == Op.VALUE and a.type.base == "text" and not a.type.words for a in args
                )
                return say(
                    *(
                        a.value if raw else self.value(a)
                        for a, raw in zip(args, written, strict=True)
                    )
                )
            case Op.IF:
                rest = "; " if args[2].op == Op.IF else "; otherwise "
                return say(
                    self.term(args[1]), " if ", self.statement(args[0]), rest, self.value(args[2])
                )
            case Op.DICE:
                return self._dice(*args)
            case Op.REPEAT:
                names = series([f"the {spaced(name)}" for name in node.value])
                start, again, following, result = args
                return say(
                    say("start with ", names, " at ", self.value(start)),
                    say("; for as long as ", self.statement(again)),
                    say(", change to ", self.value(following), "; then take ", self.value(result)),
                )
            case Builtin() | Op.MOD | Op.POW | Op.RANGE | Op.EFFECTIVE:
                return self._by_pattern(node)
            case Op.TOTAL | Op.HIGHEST | Op.LOWEST:
                return self._by_pattern(node)
            case Op.ERROR:
                return say("?")
            case _:
                assert_never(op)

    def _by_pattern(self, node: Node) -> Words:
        *openings, ending = _PATTERNS[node.op].split("{}")
        pairs = zip(openings, node.args, strict=True)
        return say(*(say(opening, self.operand(arg)) for opening, arg in pairs), ending)

    def _dice(self, count: Node, sides: Node) -> Words:
        if count.op == sides.op == Op.VALUE:
            return say(f"{'a ' if count.value == 1 else count.value}d{sides.value}")
        dice = "a die" if count.value == 1 else say(self.operand(count), " dice")
        return say(dice, " (sides: ", self.value(sides), ")")

    def _of(self, thing: Node, what: str) -> Words:
        if is_local(thing, self.subject):
            return say(f"its {what}")
        if thing.op == Op.SECTION or (
            thing.op == Op.FIELD and is_local(thing.args[0], self.subject)
        ):
            return say(self.value(thing), f"'s {what}")
        return say(f"the {what} of ", self.value(thing))

    def _use(self, node: Node) -> Words:
        name = self.link(address_of(node))
        if node.op == Op.TABLE and node.value not in (None, "", "value"):
            column = self.name_of(f"tables.{node.name}.columns.{node.value}")
            name = say(f"{column} in ", name)
        given = series([self.term(arg) for arg in node.args])
        return say(name, " (for ", given, ")") if given else name

    def _total(self, op: Operation, items: Node) -> Words:
        word = _TOTALS[op]
        if items.op == Op.LIST and len(items.args) == 2:
            word = word.replace("est", "er")
            figures = [arg for arg in items.args if arg.op == Op.VALUE]
            if op != Builtin.SUM and len(figures) == 1:
                [other] = (arg for arg in items.args if arg.op != Op.VALUE)
                limit = ", but at least " if op == Builtin.MAX else ", but at most "
                return say(self.term(other), limit, self.value(figures[0]))
        if items.op == Op.LIST and items.args:
            return say(f"the {word} of ", series([self.operand(arg) for arg in items.args]))
        if items.op == Op.FOR and not is_local(items.args[2], items.name):
            item, inner = items.args[2], self.inside(items)
            if item.op in (Op.FIELD, Op.RATED, Op.RATING) and is_local(item.args[0], items.name):
                what = text_of(inner.value(item)).removeprefix("its ")
                return say(f"the {word} {what} of ", self.several(items))
            rows = items.args[0].op == Op.RANGE and is_true(items.args[1]) and item.op == Op.TABLE
            if rows and is_local(item.args[0], items.name):
                table = self._use(item._replace(args=()))
                return say(f"the {word} of ", table, ", from row ", self.value(items.args[0]))
            return say(f"the {word}, for each ", self.one(items), ", of ", inner.term(item))
        return say(f"the {word} of ", self.value(items))


def _literal(node: Node) -> str:
    if isinstance(node.value, bool):
        return "yes" if node.value else "no"
    if not isinstance(node.value, str):
        return "nothing" if node.value is None else figure(node.value)
    return spaced(node.value) if node.type.words else f"“{node.value}”"
