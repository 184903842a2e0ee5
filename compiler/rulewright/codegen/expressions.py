"""Typed formulas as Python expressions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from ..formula.facts import called
from ..formula.tree import Node
from ..formula.types import is_entry
from ..runtime.things import attribute
from .literals import literal
from .names import Names, identifier
from .unit import Unit


class Binds(IntEnum):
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
    binds: Binds = Binds.ATOM


_INFIX = {
    **{op: (op, Binds.COMPARE) for op in ("<", "<=", ">", ">=")},
    "+": ("+", Binds.SUM),
    "-": ("-", Binds.SUM),
    "*": ("*", Binds.PRODUCT),
}
_CALLS = {
    "abs": "abs",
    "trunc": "trunc",
    "round_half_even": "round",
    "round_half_up": "fn.round_half_up",
    "round_half_down": "fn.round_half_down",
    "given": "bool",
}
_OVER_ITEMS = {
    "sum": "sum",
    "any": "any",
    "all": "all",
    "sort": "sorted",
    "distinct": "fn.distinct",
}
# Every other op has a `_write_` method of its own name.
_WRITERS = {
    "/": "divide",
    "^": "power",
    **dict.fromkeys(("==", "!="), "equal"),
    **dict.fromkeys(("floor", "ceil"), "round"),
    **dict.fromkeys(("min", "max"), "extreme"),
    **dict.fromkeys(("derived", "roll"), "call"),
    **dict.fromkeys(("highest", "lowest"), "keep"),
}
_NOT_TRACED = (
    "value",
    "blank",
    "entry",
    "entries",
    "section",
    "list",
    "for",
    "keys",
    "values",
    "specialty",
)


class Expressions:
    """Writes the expressions of one function."""

    def __init__(self, unit: Unit, address: str) -> None:
        self.unit = unit
        self._address = address
        self._names = Names(unit.names)
        self._locals: dict[str, str] = {}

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

    def spot(self, node: Node) -> str:
        return literal(self.unit.spot(self._address, node.place))

    def text(self, node: Node, binds: int = Binds.IF) -> str:
        code = self._code(node)
        if self.unit.traced is not None and node.op not in _NOT_TRACED:
            return self._trace(node, code.text)
        return code.text if code.binds >= binds else f"({code.text})"

    def _trace(self, node: Node, text: str, item: str = "None") -> str:
        assert self.unit.traced is not None
        self.unit.traced.append(node)
        return f"trace.leave(trace.enter({len(self.unit.traced) - 1}, {item}), {text})"

    def _atom(self, node: Node) -> str:
        return self.text(node, Binds.ATOM)

    def _key(self, node: Node, binds: int = Binds.IF) -> str:
        """An entry where its id will do."""
        return literal(node.name) if node.op == "entry" else self.text(node, binds)

    def _operand(self, node: Node, binds: int) -> str:
        """Several dice are wrapped, so that their odds are solved once and not for every branch."""
        if sum(part.op in ("dice", "roll") for part in node.walk()) > 1 and node.type.item is None:
            return f"dice.part(lambda: {self.text(node)})"
        return self.text(node, binds)

    def _code(self, node: Node) -> Code:
        op, args = node.op, node.args
        if op in _INFIX:
            sign, binds = _INFIX[op]
            left = self._operand(args[0], binds + (binds == Binds.COMPARE))
            return Code(f"{left} {sign} {self._operand(args[1], binds + 1)}", binds)
        if op in _CALLS:
            return Code(f"{_CALLS[op]}({self.text(args[0])})")
        if op in _OVER_ITEMS:
            return Code(f"{_OVER_ITEMS[op]}({self._items(args[0])})")
        if op in ("and", "or"):
            binds = Binds.AND if op == "and" else Binds.OR
            return Code(f" {op} ".join(self.text(arg, binds) for arg in args), binds)
        code: Code = getattr(self, f"_write_{_WRITERS.get(op, op)}")(node)
        return code

    def _items(self, node: Node) -> str:
        """A list that is only walked once."""
        if node.op == "for" and not node.rolls_dice:
            return self._loop(node)
        if node.op == "values":
            return f"{self._atom(node.args[0])}.values()"
        return self.text(node.args[0] if node.op == "keys" else node)

    def _loop(self, node: Node, item: str = "") -> str:
        source, condition, element = node.args
        items = f"({self._loop(source)})" if source.op == "for" else self._items(source)
        items = f"({items})" if source.op == "if" else items
        with self.scope():
            name = self.bind(node.name)
            traced, self.unit.traced = self.unit.traced, None
            always = condition.op == "value" and condition.value is True
            test = "" if always else f" if {self.text(condition, Binds.OR)}"
            self.unit.traced = traced
            if traced is not None and not item:
                item = self._trace(element, self._code(element).text, name)
            return f"{item or self.text(element)} for {name} in {items}{test}"

    def _write_value(self, node: Node) -> Code:
        text = literal(node.value)
        return Code(text, Binds.SIGN if text[0] == "-" else Binds.ATOM)

    def _write_blank(self, node: Node) -> Code:
        return Code(self.unit.blank(node.type))

    def _write_entry(self, node: Node) -> Code:
        return Code(f"{self.unit.kinds[node.type.kinds[0]].by_id}[{literal(node.name)}]")

    def _write_entries(self, node: Node) -> Code:
        assert node.type.item is not None
        lists = [self.unit.kinds[kind].every for kind in node.type.item.kinds]
        return Code(lists[0] if len(lists) == 1 else f"({', '.join(f'*{name}' for name in lists)})")

    def _write_local(self, node: Node) -> Code:
        return Code(self._locals[node.name])

    def _write_field(self, node: Node) -> Code:
        name = node.name if node.name in ("name", "granted") else attribute(node.name)
        return Code(f"{self._atom(node.args[0])}.{name}")

    def _write_stated(self, node: Node, word: str = "in") -> Code:
        return Code(f"{literal(node.name)} {word} {self._atom(node.args[0])}.stated", Binds.COMPARE)

    def _write_section(self, node: Node) -> Code:
        return Code(f"{'c' if node.value == 'now' else f'c.{node.value}'}.{attribute(node.name)}")

    def _write_owns(self, node: Node, word: str = "in") -> Code:
        entry, section = node.args
        key = self._key(entry, Binds.SUM)
        if is_entry(section.type):
            return Code(
                f"{self.text(section)} {'==' if word == 'in' else '!='} {key}", Binds.COMPARE
            )
        held = f"c.owned[{literal(section.name)}]" if section.value == "now" else self.text(section)
        return Code(f"{key} {word} {held}", Binds.COMPARE)

    def _write_rated(self, node: Node) -> Code:
        entry, section = node.args
        if entry.op != "specialty" and not self.unit.specialised.isdisjoint(entry.type.kinds):
            return self._write_rating(node)
        if entry.op == "entry" and entry.type.kinds[0] in section.type.kinds:
            return Code(f"{self.text(section)}[{literal(entry.name)}]")
        return Code(f"{self.text(section)}.get({self._key(entry)}, 0)")

    def _write_rating(self, node: Node) -> Code:
        entry, *sections = node.args
        return Code(f"fn.rating({self._key(entry)}, {', '.join(map(self.text, sections))})")

    def _write_specialty(self, node: Node) -> Code:
        return Code(f"BOOK.specialty({', '.join(map(self.text, node.args))})")

    def _write_effective(self, node: Node) -> Code:
        [plain] = node.args
        if plain.op == "derived":
            return Code(f"c.with_bonuses({self.text(plain)}, {literal(plain.name)})")
        traced, self.unit.traced = self.unit.traced, None
        entry = self.text(plain.args[0])
        self.unit.traced = traced
        text = self.text(plain)
        for section in plain.args[1:]:
            text = f"c.with_bonuses({text}, {literal(section.name)}, {entry})"
        return Code(text)

    def _write_option(self, node: Node) -> Code:
        return Code(f"{literal(node.name)} in c.options", Binds.COMPARE)

    def _write_budget(self, node: Node) -> Code:
        return Code(f"c.budgets.{node.value}({literal(node.name)})")

    def _write_gm(self, node: Node) -> Code:
        return Code("c.approved")

    def _write_call(self, node: Node) -> Code:
        name, function = self.unit.functions[called(node)]
        leading = ["dice"] * (node.op == "roll") + ["c"] * function.reads_character
        if called(node) in self.unit.constants:
            return Code(name)
        text = f"{name}({', '.join([*leading, *map(self.text, node.args)])})"
        return Code(f"dice.part(lambda: {text})" if node.op == "roll" else text)

    def _write_table(self, node: Node) -> Code:
        return Code(f"{self.unit.cells[node.name, node.value]}[{self._key(node.args[0])}]")

    def _write_index(self, node: Node) -> Code:
        container, key = node.args
        blank = self.unit.blank(node.type)
        if container.type.base == "map":
            return Code(f"{self._atom(container)}.get({self._key(key)}, {blank})")
        return Code(f"fn.item({self.text(container)}, {self.text(key)}, {blank})")

    def _write_keys(self, node: Node) -> Code:
        return Code(f"list({self._items(node)})")

    _write_values = _write_keys

    def _write_list(self, node: Node) -> Code:
        return Code(f"({', '.join(map(self.text, node.args))}{',' * (len(node.args) == 1)})")

    def _write_range(self, node: Node) -> Code:
        return Code(f"fn.span({', '.join(map(self.text, node.args))}, {self.spot(node)})")

    def _write_for(self, node: Node) -> Code:
        source, condition, item = node.args
        always = condition.op == "value" and condition.value is True
        if always and (item.op, item.name) == ("local", node.name) and self.unit.traced is None:
            return Code(f"list({self._items(source)})")
        return Code(f"[{self._loop(node)}]")

    def _write_join(self, node: Node) -> Code:
        return Code(f"({', '.join(f'*{self._atom(arg)}' for arg in node.args)})")

    def _write_text(self, node: Node) -> Code:
        return Code(f"fn.text({', '.join(map(self.text, node.args))})")

    def _write_if(self, node: Node) -> Code:
        test, yes, no = node.args
        return Code(
            f"{self.text(yes, Binds.OR)} if {self.text(test, Binds.OR)} else {self.text(no)}",
            Binds.IF,
        )

    def _write_not(self, node: Node) -> Code:
        [inner] = node.args
        asks = {"owns": self._write_owns, "stated": self._write_stated, "in": self._write_in}
        if inner.op in asks and self.unit.traced is None:
            return asks[inner.op](inner, "not in")
        return Code(f"not {self.text(inner, Binds.NOT)}", Binds.NOT)

    def _identity(self, node: Node, other: Node) -> str:
        """A specialty counts as its entry when it is compared with printed ones."""
        printed = all(n.op == "entry" for n in (other.args if other.op == "list" else (other,)))
        if printed and node.op != "entry" and not self.unit.specialised.isdisjoint(node.type.kinds):
            return f"{self._atom(node)}.id"
        return self._key(node, Binds.SUM)

    def _write_equal(self, node: Node) -> Code:
        left, right = node.args
        return Code(
            f"{self._identity(left, right)} {node.op} {self._identity(right, left)}", Binds.COMPARE
        )

    def _write_in(self, node: Node, word: str = "in") -> Code:
        item, container = node.args
        held = self.text(container, Binds.SUM)
        if (
            container.op == "entries"
            and container.name in self.unit.kinds
            and not self.unit.specialised
        ):
            held = self.unit.kinds[container.name].by_id
        elif container.op == "list" and container.args:
            held = (
                f"({', '.join(map(self._key, container.args))}{',' * (len(container.args) == 1)})"
            )
        return Code(f"{self._identity(item, container)} {word} {held}", Binds.COMPARE)

    def _write_neg(self, node: Node) -> Code:
        return Code(f"-{self.text(node.args[0], Binds.POWER)}", Binds.SIGN)

    def _divisor(self, node: Node, binds: int) -> str:
        divisor = node.args[1]
        if divisor.op == "value":
            return self.text(divisor, binds)
        return f"fn.nonzero({self.text(divisor)}, {self.spot(divisor)})"

    def _write_divide(self, node: Node) -> Code:
        return Code(f"Fraction({self.text(node.args[0])}, {self._divisor(node, Binds.IF)})")

    def _write_mod(self, node: Node) -> Code:
        return Code(
            f"{self.text(node.args[0], Binds.PRODUCT)} % {self._divisor(node, Binds.SIGN)}",
            Binds.PRODUCT,
        )

    def _write_round(self, node: Node) -> Code:
        [number] = node.args
        if number.op != "/" or self.unit.traced is not None:
            return Code(f"{node.op}({self.text(number)})")
        divisor = self._divisor(number, Binds.SIGN)
        if node.op == "floor":
            return Code(f"{self.text(number.args[0], Binds.PRODUCT)} // {divisor}", Binds.PRODUCT)
        return Code(f"-(-{self._atom(number.args[0])} // {divisor})", Binds.SIGN)

    def _write_power(self, node: Node) -> Code:
        base, exponent = node.args
        if exponent.op == "value" and 0 < exponent.value <= 3:
            return Code(f"{self._atom(base)} ** {exponent.value}", Binds.POWER)
        function = "whole_power" if node.type.base == "int" else "power"
        return Code(f"fn.{function}({self.text(base)}, {self.text(exponent)}, {self.spot(node)})")

    def _write_extreme(self, node: Node) -> Code:
        [numbers] = node.args
        if node.type.base == "number":
            items = f"({self._loop(numbers)})" if numbers.op == "for" else self._items(numbers)
            return Code(f"fn.{'least' if node.op == 'min' else 'greatest'}({items})")
        if numbers.op == "list" and len(numbers.args) > 1:
            return Code(f"{node.op}({', '.join(map(self.text, numbers.args))})")
        return Code(f"{node.op}({self.text(numbers)}, default=0)")

    def _write_count(self, node: Node) -> Code:
        [items] = node.args
        if items.op == "for" and self.unit.traced is None and not items.rolls_dice:
            return Code(f"sum({self._loop(items, '1')})")
        return Code(f"len({self.text(items.args[0] if items.op == 'keys' else items)})")

    def _write_reverse(self, node: Node) -> Code:
        return Code(f"{self._atom(node.args[0])}[::-1]")

    def _write_at_least(self, node: Node) -> Code:
        count, conditions = node.args
        met = f"sum({self._items(conditions)})"
        return Code(f"{met} >= {self.text(count, Binds.SUM)}", Binds.COMPARE)

    def _write_dice(self, node: Node) -> Code:
        return Code(f"dice.sum({', '.join(map(self.text, node.args))}, {self.spot(node)})")

    def _write_total(self, node: Node) -> Code:
        count, item = node.args
        return Code(f"dice.total({self.text(count)}, {self._thunk(item)}, {self.spot(node)})")

    def _write_keep(self, node: Node) -> Code:
        keep, count, item = node.args
        counts = f"{self.text(keep)}, {node.op == 'highest'}, {self.text(count)}"
        return Code(f"dice.keep({counts}, {self._thunk(item)}, {self.spot(node)})")

    def _thunk(self, node: Node) -> str:
        text = self.text(node)
        return (
            text.removeprefix("dice.part(")[:-1]
            if node.op == "roll" and self.unit.traced is None
            else f"lambda: {text}"
        )
