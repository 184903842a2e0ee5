"""A formula in plain English: as a value, as a statement, or as something that one needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .phrases import Phrase, Words, figure, join, say, series, spaced, text_of
from .tree import Node

NameOf = Callable[[str], str]

_LOCALS = {
    "current": "the current rating",
    "new": "the new rating",
    "old": "what it replaces",
    "amount": "the amount",
    "price": "the price",
    "owner": "its owner",
}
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
    "mod": "the remainder of {} divided by {}",
    "^": "{} to the power of {}",
    "range": "{} to {}",
    "join": "{} together with {}",
    "sort": "{} from low to high",
    "reverse": "{} in reverse",
    "distinct": "{} without repeats",
    "effective": "{} with bonuses",
    "total": "the total of {} rolls of {}",
    "highest": "the best {} of {} rolls of {}",
    "lowest": "the worst {} of {} rolls of {}",
}
_TOTALS = {"sum": "total", "min": "lowest", "max": "highest"}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRROR = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_RELATIONS = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
}
_SINGLE_WORDS = {
    *("value", "entry", "entries", "local", "field", "section", "rated", "rating", "derived"),
    *("budget", "dice", "neg", "call", "roll", "table", "index", "keys", "values", "effective"),
}
_STATEMENTS = {
    *_OPPOSITE,
    *("and", "or", "not", "in", "owns", "given", "stated", "option", "gm", "any", "all"),
    "at_least",
}
_IT = say("it")


def describe(node: Node, name_of: NameOf, this: str = "") -> Words:
    return English(name_of, this).value(node)


def plain(node: Node, name_of: NameOf, this: str = "") -> str:
    return text_of(describe(node, name_of, this))


def as_requirement(node: Node, name_of: NameOf, this: str = "") -> Words:
    """To follow "X needs" or "Requires:"."""
    return English(name_of, this).requirement(node)


def plain_requirement(node: Node, name_of: NameOf, this: str = "") -> str:
    return text_of(as_requirement(node, name_of, this))


def _is_true(node: Node) -> bool:
    return node.op == "value" and node.value is True


def _flatten(node: Node, op: str) -> list[Node]:
    return [leaf for arg in node.args for leaf in _flatten(arg, op)] if node.op == op else [node]


def _is_variable(node: Node, name: str) -> bool:
    return node.op == "local" and node.name == name


@dataclass(frozen=True)
class English:
    name_of: NameOf
    this: str = ""
    bound: Mapping[str, Words] = field(default_factory=dict)
    """What to call each local that is in reach."""

    def value(self, node: Node) -> Words:
        op, args = node.op, node.args
        if op in _STATEMENTS:
            return self.statement(node)
        if op in _SIGNS:
            tightness = _TIGHTNESS[op]
            right = self._operand(args[1], tightness + (op in "-/"))
            return say(self._operand(args[0], tightness), f" {_SIGNS[op]} ", right)
        if op in _ROUNDING:
            return say(self._operand(args[0], 1), f", {_ROUNDING[op]}")
        if op in _PATTERNS:
            pieces = _PATTERNS[op].split("{}")
            parts = [say(text, self._operand(arg)) for text, arg in zip(pieces, args, strict=False)]
            return say(*parts, pieces[-1])
        if op in _TOTALS:
            return self._total(op, args[0])
        if op in ("call", "roll", "table"):
            return self._use(node)
        return self._named(node) or self._built(node)

    def statement(self, node: Node, holds: bool = True) -> Words:
        """A whole clause, which says that the condition holds or that it does not."""
        op, args = node.op, node.args
        verb = " is " if holds else " is not "
        if op in _OPPOSITE:
            subject, relation = self._comparison(node, holds)
            return say(self._operand(subject, 1, loose=True), " is ", relation)
        match op:
            case "not":
                return self.statement(args[0], not holds)
            case "and" | "or":
                parts = _flatten(node, op)
                said = [self._bracket(part, self.statement(part, holds)) for part in parts]
                return series(said, "and" if (op == "and") == holds else "or")
            case "value":
                return say("always" if node.value == holds else "never")
            case "owns" | "in" if self._owned(node):
                return say("you have " if holds else "you do not have ", self.value(args[0]))
            case "owns" | "in":
                among = (
                    "" if args[1].op == "list" else "from " * (args[1].op == "range") or "among "
                )
                return say(self.value(args[0]), verb, among, self._alternatives(args[1]))
            case "given":
                return say(self.value(args[0]), verb, "given")
            case "stated":
                return say(self.value(node._replace(op="field")), verb, "given")
            case "option":
                return say("the ", self._link(f"options.{node.name}"), " option", verb, "in use")
            case "gm":
                return say(f"the GM {'confirms' if holds else 'does not confirm'} “{node.value}”")
            case "any" | "all" | "at_least":
                return self._quantified(node, holds)
            case "field":
                return say(self.value(args[0]), verb, self._field_name(node))
            case "if":
                then, otherwise = (self.statement(arg, holds) for arg in args[1:])
                start = say("if ", self.statement(args[0]), " then ", then)
                return (
                    start
                    if _is_true(args[2]) and holds
                    else say(start, ", and otherwise ", otherwise)
                )
        return say(self.value(node), " applies" if holds else " does not apply")

    def requirement(self, node: Node) -> Words:
        return self._thing_needed(node) or say("that ", self.statement(node))

    def _thing_needed(self, node: Node, holds: bool = True) -> Words:
        """A noun phrase, or nothing if the condition has no such form."""
        op, args = node.op, node.args
        if op == "not":
            return self._thing_needed(args[0], not holds)
        if op in ("and", "or"):
            parts = _flatten(node, op)
            needs = [self._thing_needed(part, holds) for part in parts]
            if not all(needs):
                return ()
            said = [self._bracket(part, need) for part, need in zip(parts, needs, strict=True)]
            return series(said, "and" if (op == "and") == holds else "or")
        if op in _OPPOSITE:
            subject, relation = self._comparison(node, holds)
            if subject.op == "section" and subject.type.base in ("entry", "pick"):
                other = self.value(args[subject is args[0]])
                if (op == "==") == holds:
                    return say(other, " as ", self.value(subject))
                return say("any ", self.value(subject), " but ", other)
            rated = subject.args[0] if subject.op == "effective" else subject
            if rated.op in ("rated", "rating", "derived"):
                starts_with_figure = relation[0].text[:1] in "-0123456789"
                return say(self.value(subject), " " if starts_with_figure else " of ", relation)
        if not holds:
            return ()
        if op in ("owns", "in") and self._owned(node):
            return self.value(args[0])
        if op == "option":
            return say("the ", self._link(f"options.{node.name}"), " option")
        if op == "gm":
            return say(f"the GM's approval ({node.value})")
        if op == "at_least" and args[1].op == "list":
            needs = [self._thing_needed(part) for part in args[1].args]
            if all(needs):
                said = [self._bracket(p, n) for p, n in zip(args[1].args, needs, strict=True)]
                return say("any ", self.value(args[0]), " of ", series(said))
        return ()

    def _named(self, node: Node) -> Words:
        """The values that are no more than a name or a figure."""
        name, args = node.name, node.args
        match node.op:
            case "value":
                return self._literal(node)
            case "entry":
                return self._link(f"entries.{node.type.kinds[0]}.{name}")
            case "entries":
                return say("the ", self._link(f"kinds.{name}"), " list")
            case "local" if name in self.bound:
                return self.bound[name]
            case "local" if name == "this":
                return say(self.this) or _IT
            case "local":
                return say(_LOCALS.get(name) or f"the {spaced(name)}")
            case "field":
                return self._of(args[0], self._field_name(node))
            case "section" if node.value in ("step", "stage"):
                return say(self._link(f"sections.{name}"), f" gained in this {node.value}")
            case "section":
                yours = "your " if node.type.base in ("list", "map") else ""
                return say(yours, self._link(f"sections.{name}"))
            case "rated" | "rating":
                return self._rating(node)
            case "specialty":
                return say(self.value(args[0]), " (", self.value(args[1]), ")")
            case "derived":
                return self._link(f"derived.{name}")
            case "budget":
                return say("the ", self._link(f"budgets.{name}"), f" {node.value}")
        return ()

    def _built(self, node: Node) -> Words:
        args = node.args
        match node.op:
            case "neg":
                return say("-", self._operand(args[0]))
            case "keys" | "values":
                return self.value(args[0])
            case "index" if args[0].type.base == "map":
                return say(self._operand(args[1]), " in ", self._operand(args[0]))
            case "index":
                return say("item ", self._operand(args[1]), " of ", self._operand(args[0]))
            case "list":
                return series([self._operand(arg, 1) for arg in args]) or say("nothing")
            case "count":
                return say("the number of ", self._counted(args[0]))
            case "for":
                inner, source = self._each(node)
                if _is_variable(args[2], node.name):
                    return source
                return say(inner._operand(args[2], 1), " for each of ", source)
            case "let":
                step = say(f"the {spaced(node.name)} is ", self.value(args[0]))
                return say(self.value(args[1]), " (where ", step, ")")
            case "text":
                return say(
                    *(
                        a.value if isinstance(a.value, str) and a.op == "value" else self.value(a)
                        for a in args
                    )
                )
            case "if":
                chosen = say(self._operand(args[1], 1, loose=True), " if ", self.statement(args[0]))
                return say(
                    chosen, "; " if args[2].op == "if" else "; otherwise ", self.value(args[2])
                )
            case "dice" if args[1].op == "value":
                if args[0].op != "value":
                    return say(self._operand(args[0]), f" rolls of a d{args[1].value}")
                return say(f"{'a ' if args[0].value == 1 else args[0].value}d{args[1].value}")
            case "dice":
                dice = "a die" if args[0].value == 1 else say(self._operand(args[0]), " dice")
                return say(dice, " with ", self._operand(args[1]), " sides")
            case "state":
                return series([self._operand(arg, 1) for arg in args])
            case "repeat":
                names = series([f"the {spaced(name)}" for name in node.value])
                start, again, following, result = args
                return say(
                    *("start with ", names, " at ", self.value(start), "; for as long as "),
                    *(self.statement(again), ", change to ", self.value(following)),
                    *("; then take ", self.value(result)),
                )
        return say("?")

    def _literal(self, node: Node) -> Words:
        if isinstance(node.value, bool):
            return say("yes" if node.value else "no")
        if not isinstance(node.value, str):
            return say("nothing" if node.value is None else figure(node.value))
        return say(spaced(node.value) if node.type.words else f"“{node.value}”")

    def _link(self, address: str) -> Words:
        return (Phrase(self.name_of(address), address),)

    def _field_name(self, node: Node) -> Words:
        kind = next(iter(node.args[0].type.kinds), "")
        return say(self.name_of(f"kinds.{kind}.fields.{node.name}"))

    def _of(self, thing: Node, what: Words) -> Words:
        owner = self.value(thing)
        if owner == _IT:
            return say("its ", what)
        return say("the ", what, " of ", owner)

    def _rating(self, node: Node) -> Words:
        entry = node.args[0]
        named = entry.op in ("entry", "specialty")
        if node.op == "rated" and node.args[1].value in ("step", "stage"):
            return say("the rise of ", self.value(entry), f" in this {node.args[1].value}")
        return self.value(entry) if named else self._of(entry, say("rating"))

    def _use(self, node: Node) -> Words:
        group = {"call": "formulas", "roll": "rolls", "table": "tables"}[node.op]
        name = self._link(f"{group}.{node.name}")
        given = series([self._operand(arg, 1) for arg in node.args])
        if node.op == "table" and node.value not in (None, "", "value"):
            column = self.name_of(f"tables.{node.name}.columns.{node.value}")
            return say(f"the {column} in ", name, " (for ", given, ")")
        return say(name, " (for ", given, ")") if given else name

    def _operand(self, node: Node, tightness: int = 3, loose: bool = False) -> Words:
        """In brackets, where its end would be unclear. A loose place takes a phrase as it is."""
        words = self.value(node)
        if node.op in _TIGHTNESS:
            clear = _TIGHTNESS[node.op] >= tightness
        else:
            simple = node.op in ("count", *_TOTALS) and "," not in text_of(words)
            clear = node.op in _SINGLE_WORDS or (loose and (simple or node.op in _PATTERNS))
        return words if clear else say("(", words, ")")

    def _bracket(self, node: Node, words: Words) -> Words:
        while node.op == "not":
            node = node.args[0]
        return say("(", words, ")") if node.op in ("and", "or", "if", "at_least") else words

    def _comparison(self, node: Node, holds: bool) -> tuple[Node, Words]:
        op = node.op if holds else _OPPOSITE[node.op]
        left, right = node.args
        if left.op in ("value", "entry") and right.op not in ("value", "entry"):
            op, left, right = _MIRROR[op], right, left
        if right.op == "value" and op in (">=", "<="):
            return left, say(self.value(right), " or more" if op == ">=" else " or less")
        return left, say(_RELATIONS[op], self._operand(right, 1, loose=True))

    def _owned(self, node: Node) -> bool:
        holder = node.args[1]
        return holder.op == "section" and holder.value not in ("step", "stage")

    def _alternatives(self, node: Node) -> Words:
        if node.op == "list" and node.args:
            return series([self._operand(arg, 1) for arg in node.args], "or")
        return self.value(node)

    def _each(self, node: Node, more: Sequence[Node] = ()) -> tuple[English, Words]:
        """How to speak inside a `for`, and what it goes through."""
        source, condition, _ = node.args
        outer = {name: say(f"that {spaced(name)}") for name, w in self.bound.items() if w == _IT}
        inner = replace(
            self, this=self.this or "this one", bound={**self.bound, **outer, node.name: _IT}
        )
        tests = [t for c in (condition, *more) for t in _flatten(c, "and") if not _is_true(t)]
        clauses = [inner._relative(test) for test in tests]
        return inner, say(self._operand(source, loose=True), " " * bool(tests), series(clauses))

    def _relative(self, test: Node) -> Words:
        first, *rest = clause = self.statement(test)
        if self._bracket(test, clause) == clause:
            for start, relative in (("its ", "whose "), ("it is ", "that are ")):
                if first.text.startswith(start) and not first.address:
                    return say(relative, first.text.removeprefix(start), tuple(rest))
        return say("where ", self._bracket(test, clause))

    def _counted(self, items: Node) -> Words:
        return self._each(items)[1] if items.op == "for" else self.value(items)

    def _total(self, op: str, items: Node) -> Words:
        word = _TOTALS[op]
        if items.op == "list" and len(items.args) == 2:
            word = word.replace("est", "er")
        if items.op == "for" and not _is_variable(items.args[2], items.name):
            inner, source = self._each(items)
            item = inner._operand(items.args[2])
            if len(item) == 1 and item[0].text.startswith("its "):
                return say(f"the {word} {item[0].text.removeprefix('its ')} of ", source)
            return say(f"the {word} of ", item, " over ", source)
        return say(f"the {word} of ", self.value(items))

    def _quantified(self, node: Node, holds: bool) -> Words:
        items = node.args[-1]
        if items.op == "list" and node.op != "at_least":
            return self.statement(items._replace(op="or" if node.op == "any" else "and"), holds)
        if node.op == "at_least":
            many = say("at least " if holds else "fewer than ", self.value(node.args[0]))
        else:
            many = say({"any": ("none", "one"), "all": ("not all", "all")}[node.op][holds])
        if items.op == "list":
            return say(many, " of these hold: ", join(map(self.statement, items.args), "; "))
        if items.op != "for":
            return say(many, " of ", self.value(items), " hold")
        if node.op == "all" and holds:
            inner, source = self._each(items)
            return say("for each of ", source, ", ", inner.statement(items.args[2]))
        test = items.args[2]
        if node.op == "all":
            many, test = say("one"), test._replace(op="not", args=(test,))
        verb = "there are " if node.op == "at_least" else "there is "
        return say(verb, many, " among ", self._each(items, [test])[1])
