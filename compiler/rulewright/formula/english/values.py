"""Numbers, entries and lists in words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ..ops import COMPARISONS, address_of, flatten, is_local, is_true
from ..phrases import Phrase, Words, figure, say, series, spaced, text_of
from ..tree import Node
from ..types import is_number

NameOf = Callable[[str], str]

STATEMENTS = frozenset(
    (*COMPARISONS, "and", "or", "not", "in", "owns")
    + ("given", "stated", "option", "gm", "any", "all", "at_least")
)


_LOCALS = {"current": "the current rating", "new": "the new rating", "old": "the earlier pick"}
_SIGNS = {"+": "+", "-": "\N{MINUS SIGN}", "*": "\N{MULTIPLICATION SIGN}", "/": "÷"}
_TIGHTNESS = {"+": 1, "-": 1, "*": 2, "/": 2}
_ROUNDING = {
    "floor": "rounded down",
    "ceil": "rounded up",
    "trunc": "rounded towards zero",
    "round_half_up": "rounded (halves up)",
    "round_half_down": "rounded (halves down)",
    "round_half_even": "rounded (halves to even)",
}
_PATTERNS = {
    "abs": "the size of {}",
    "mod": "the remainder of {} ÷ {}",
    "^": "{} to the power of {}",
    "range": "{} to {}",
    "sort": "{} from low to high",
    "reverse": "{} in reverse",
    "distinct": "{}, without repeats",
    "effective": "{} with bonuses",
    "total": "the total of {} rolls of {}",
    "highest": "the best {} of {} rolls of {}",
    "lowest": "the worst {} of {} rolls of {}",
}
_TOTALS = {"sum": "total", "min": "lowest", "max": "highest"}
_USES = ("call", "roll", "table")
_CLOSED = frozenset(
    (
        "value",
        "blank",
        "entry",
        "entries",
        "local",
        "field",
        "section",
        "rated",
        "rating",
        "derived",
    )
    + ("budget", "dice", "neg", "index", "keys", "values", "effective", "specialty", *_USES)
)
"""The ops whose words plainly end where they end."""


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

    def _value(self, node: Node) -> Words:
        op, args = node.op, node.args
        if op in STATEMENTS:
            return self.statement(node)
        if op in _SIGNS:
            right = self.operand(args[1], _TIGHTNESS[op] + (op in "-/"))
            return say(self.operand(args[0], _TIGHTNESS[op]), f" {_SIGNS[op]} ", right)
        if op in _ROUNDING:
            return say(self.term(args[0]), f", {_ROUNDING[op]}")
        if op == "reverse" and args[0].op == "sort":
            return say(self.operand(args[0].args[0]), " from high to low")
        if op in _PATTERNS:
            *openings, ending = _PATTERNS[op].split("{}")
            pairs = zip(openings, args, strict=True)
            return say(*(say(opening, self.operand(arg)) for opening, arg in pairs), ending)
        if op in _TOTALS:
            return self._total(op, args[0])
        if op in _USES:
            return self._use(node)
        return self._named(node) or self._built(node)

    def operand(self, node: Node, tightness: int = 3) -> Words:
        """In brackets, where its end would be unclear beside a sign."""
        if node.op == "list" and len(node.args) == 1:
            return self.operand(node.args[0], tightness)
        if node.op in _TIGHTNESS:
            clear = _TIGHTNESS[node.op] >= tightness
        else:
            clear = node.op in _CLOSED or (node.op == "text" and not node.name)
        return self.value(node) if clear else say("(", self.value(node), ")")

    def term(self, node: Node) -> Words:
        """In brackets, where its end would be unclear in a sentence."""
        if node.op in ("count", "join", *_TOTALS, *_PATTERNS):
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
        if node.op == "list" and node.args:
            return series([self.term(arg) for arg in node.args], "or")
        return self.value(node)

    def inside(self, node: Node) -> Self:
        """How to speak of the items of a `for`."""
        bound = {**self.bound, node.name: say(f"that {self._noun(node)}")}
        return replace(self, this=self.this or "this one", bound=bound, subject=node.name)

    def one(self, node: Node, more: Sequence[Node] = ()) -> Words:
        """One item of a `for`, to follow "each" or "no": `Spell whose Cost is 2`."""
        source, noun = node.args[0], self._noun(node)
        kind = f"kinds.{source.name}" if source.op == "entries" else ""
        if source.op == "keys":
            source = source.args[0]
        if source.op == "range":
            place = say(" from ", self.value(source))
        elif source.op == "section" and source.value == "now":
            kind, place = f"sections.{source.name}", ()
        else:
            place = () if kind else say(" among ", self._items(source))
        return say((Phrase(noun, kind),), place, self._narrowing(node, more, several=False))

    def several(self, items: Node) -> Words:
        """The items that a list goes through: `your Spells whose Cost is 2`."""
        if items.op != "for":
            return self.value(items)
        source = items.args[0]
        named = (
            say("values from ", self.value(source)) if source.op == "range" else self._items(source)
        )
        return say(named, self._narrowing(items, (), several=True))

    def _items(self, source: Node) -> Words:
        return self.value(source) if source.op == "list" else self.term(source)

    def _noun(self, node: Node) -> str:
        item = node.args[0].type.item
        if item and len(item.kinds) == 1:
            return self.name_of(f"kinds.{item.kinds[0]}")
        return spaced(node.name).capitalize() if len(node.name) > 1 else "item"

    def _narrowing(self, node: Node, more: Sequence[Node], several: bool) -> Words:
        tests = (test for each in (node.args[1], *more) for test in flatten(each, "and"))
        clauses = [self.inside(node).relative(t, several) for t in tests if not is_true(t)]
        return say(" " * bool(clauses), series(clauses))

    def _named(self, node: Node) -> Words:
        """The values that are no more than a name or a figure."""
        name, args = node.name, node.args
        match node.op:
            case "value":
                return (Phrase(_literal(node), name),)
            case "blank":
                return say("none")
            case "entry" | "derived":
                return self.link(address_of(node))
            case "entries":
                return say("the ", self.link(f"kinds.{name}"), " list")
            case "local" if name in self.bound:
                return self.bound[name]
            case "local" if name == "this":
                return say(self.this or "it")
            case "local":
                return say(_LOCALS.get(name) or f"the {spaced(name)}")
            case "field" if node.name == "owner":
                return self._of(args[0], self.name_of(f"kinds.{node.type.kinds[0]}"))
            case "field":
                return self._of(args[0], self.field_name(node))
            case "section" if node.value in ("step", "stage"):
                return say("the ", self.link(f"sections.{name}"), f" gained in this {node.value}")
            case "section":
                yours = "" if is_number(node.type) else "your "
                return say(yours, self.link(f"sections.{name}"))
            case "rated" if args[1].value in ("step", "stage"):
                return say(self._of(args[0], "rise"), f" in this {args[1].value}")
            case "rated" | "rating":
                named = args[0].op in ("entry", "specialty")
                return self.value(args[0]) if named else self._of(args[0], "rating")
            case "specialty":
                return say(self.value(args[0]), " (", self.value(args[1]), ")")
            case "budget":
                return say("the ", self.link(f"budgets.{name}"), f" {node.value}")
        return ()

    def _built(self, node: Node) -> Words:
        args = node.args
        match node.op:
            case "neg":
                return say("-", self.operand(args[0]))
            case "keys" if args[0].op == "section" and args[0].value == "now":
                return say("all ", self.link(f"sections.{args[0].name}"))
            case "keys" | "values":
                return self.value(args[0])
            case "index" if args[0].type.base == "map":
                return say(self._of(args[1], "figure"), " in ", self.operand(args[0]))
            case "index" if args[1].op == "value":
                return say("item ", self.value(args[1]), " of ", self.operand(args[0]))
            case "index":
                return say(self.operand(args[0]), " (at ", self.value(args[1]), ")")
            case "list" | "state":
                return series([self.term(arg) for arg in args]) or say("nothing")
            case "join":
                return series([self.term(part) for part in flatten(node, "join")])
            case "count":
                return say("the number of ", self.several(args[0]))
            case "for":
                if is_local(args[2], node.name):
                    return self.several(node)
                if args[2].op == "field" and is_local(args[2].args[0], node.name):
                    return say(f"the {self.field_name(args[2])} of each ", self.one(node))
                return say("for each ", self.one(node), ", ", self.inside(node).term(args[2]))
            case "let":
                step = say(f"the {spaced(node.name)} is ", self.value(args[0]))
                return say(self.value(args[1]), " (where ", step, ")")
            case "text":
                written = (
                    a.op == "value" and a.type.base == "text" and not a.type.words for a in args
                )
                return say(
                    *(
                        a.value if raw else self.value(a)
                        for a, raw in zip(args, written, strict=True)
                    )
                )
            case "if":
                rest = "; " if args[2].op == "if" else "; otherwise "
                return say(
                    self.term(args[1]), " if ", self.statement(args[0]), rest, self.value(args[2])
                )
            case "dice":
                return self._dice(*args)
            case "repeat":
                names = series([f"the {spaced(name)}" for name in node.value])
                start, again, following, result = args
                return say(
                    say("start with ", names, " at ", self.value(start)),
                    say("; for as long as ", self.statement(again)),
                    say(", change to ", self.value(following), "; then take ", self.value(result)),
                )
        return say("?")

    def _dice(self, count: Node, sides: Node) -> Words:
        if count.op == sides.op == "value":
            return say(f"{'a ' if count.value == 1 else count.value}d{sides.value}")
        dice = "a die" if count.value == 1 else say(self.operand(count), " dice")
        return say(dice, " (sides: ", self.value(sides), ")")

    def _of(self, thing: Node, what: str) -> Words:
        if is_local(thing, self.subject):
            return say(f"its {what}")
        if thing.op == "section" or (thing.op == "field" and is_local(thing.args[0], self.subject)):
            return say(self.value(thing), f"'s {what}")
        return say(f"the {what} of ", self.value(thing))

    def _use(self, node: Node) -> Words:
        name = self.link(address_of(node))
        if node.op == "table" and node.value not in (None, "", "value"):
            column = self.name_of(f"tables.{node.name}.columns.{node.value}")
            name = say(f"{column} in ", name)
        given = series([self.term(arg) for arg in node.args])
        return say(name, " (for ", given, ")") if given else name

    def _total(self, op: str, items: Node) -> Words:
        word = _TOTALS[op]
        if items.op == "list" and len(items.args) == 2:
            word = word.replace("est", "er")
            figures = [arg for arg in items.args if arg.op == "value"]
            if op != "sum" and len(figures) == 1:
                [other] = (arg for arg in items.args if arg.op != "value")
                limit = ", but at least " if op == "max" else ", but at most "
                return say(self.term(other), limit, self.value(figures[0]))
        if items.op == "list" and items.args:
            return say(f"the {word} of ", series([self.operand(arg) for arg in items.args]))
        if items.op == "for" and not is_local(items.args[2], items.name):
            item, inner = items.args[2], self.inside(items)
            if item.op in ("field", "rated", "rating") and is_local(item.args[0], items.name):
                what = text_of(inner.value(item)).removeprefix("its ")
                return say(f"the {word} {what} of ", self.several(items))
            rows = items.args[0].op == "range" and is_true(items.args[1]) and item.op == "table"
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
