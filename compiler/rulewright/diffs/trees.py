"""Works out the formulas of a bundle. They stay data throughout, so a bundle cannot run code."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from ..formula.ops import ROUNDINGS
from ..runtime.values import functions as fn
from ..runtime.values.address import Address
from ..runtime.values.book import Book
from ..runtime.values.numbers import parse_number, simplest
from ..runtime.values.rules import Rule
from ..runtime.values.things import Thing, attribute
from ..runtime.values.types import Type
from .edition import Json

_PLAIN: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "neg": operator.neg,
    "abs": abs,
    **ROUNDINGS,
    "given": bool,
    "keys": list,
    "sum": sum,
    "count": len,
    "min": fn.least,
    "max": fn.greatest,
    "sort": sorted,
    "distinct": fn.distinct,
    "text": fn.text,
    "rating": fn.rating,
    "number": parse_number,
    "id": lambda thing: thing.id,
    "values": lambda pairs: list(pairs.values()),
    "reverse": lambda items: items[::-1],
    "list": lambda *items: items,
    "join": lambda first, second: (*first, *second),
    "in": lambda item, items: item in items,
    "owns": lambda entry, held: entry == held if isinstance(held, Thing) else entry in held,
    "at_least": lambda count, conditions: sum(conditions) >= count,
    "index": lambda items, key, blank: (
        items.get(key, blank) if isinstance(items, dict) else fn.item(items, key, blank)
    ),
}
_FALLIBLE: dict[str, Callable[[Any, Any, str], Any]] = {
    "/": lambda a, b, place: Fraction(a, fn.nonzero(b, place)),
    "mod": lambda a, b, place: a % fn.nonzero(b, place),
    "^": lambda a, b, place: simplest(fn.power(a, b, place)),
    "range": fn.span,
}


def read_type(type: Json) -> Type:
    item = read_type(type["item"]) if "item" in type else None
    return Type(type["base"], tuple(type.get("kinds", ())), tuple(type.get("words", ())), item)


class Trees:
    book: Book

    def __init__(self, bundle: Json) -> None:
        groups = {"call": bundle["formulas"], "derived": bundle["derived"]}
        self._bodies = {(op, f["id"]): f["body"] for op, group in groups.items() for f in group}

    def rule(self, formula: Json) -> Rule:
        def run(character: Any = None, *arguments: Any) -> Any:
            return self._run(formula, character, arguments)

        return Rule(run, tuple(formula.get("reads", ())))

    def _run(self, formula: Json, character: Any, arguments: Iterable[Any]) -> Any:
        names = dict(zip(formula.get("takes", ()), arguments, strict=False))
        return self._value(formula["tree"], character, names, formula.get("address", ""))

    def _value(self, tree: Any, character: Any, names: Json, place: str) -> Any:
        def value(part: Any) -> Any:
            return self._value(part, character, names, place)

        def items(part: Any) -> Any:
            """One at a time, so that `any` and `all` stop where generated code does."""
            if part[0] != "for":
                return value(part)
            _, name, source, condition, item = part
            inner = (names | {name: each} for each in items(source))
            chosen = (at for at in inner if self._value(condition, character, at, place))
            return (self._value(item, character, at, place) for at in chosen)

        match tree:
            case ["local", name]:
                return names[name]
            case ["let", name, first, then]:
                return self._value(then, character, names | {name: value(first)}, place)
            case ["if", condition, yes, no]:
                return value(yes if value(condition) else no)
            case ["and" | "or" as op, *parts]:
                return (all if op == "and" else any)(map(value, parts))
            case ["all" | "any" as op, conditions]:
                return (all if op == "all" else any)(items(conditions))
            case ["for", *_]:
                return list(items(tree))
            case ["call" | "derived" as op, id, *inputs]:
                return self._run(self._bodies[op, id], character, list(map(value, inputs)))
            case ["field", name, thing]:
                return getattr(
                    value(thing), name if name in ("name", "granted") else attribute(name)
                )
            case ["stated", name, thing]:
                return name in value(thing).stated
            case ["entry", kind, id]:
                return self.book.thing(kind, id)
            case ["entries", *kinds]:
                return tuple(self.book.things(tuple(kinds)))
            case ["blank", type]:
                return self.book.blank(read_type(type))
            case ["table", id, column, key]:
                return self.book.cell(id, column, value(key), Address("tables", id))
            case ["specialty", entry, answer]:
                return self.book.specialty(value(entry), value(answer))
            case ["section", id]:
                return getattr(character, attribute(id))
            case ["section", id, "step" | "stage" as span]:
                return getattr(getattr(character, span), attribute(id))
            case ["budget", id, "left" | "spent" | "allowed" as figure]:
                return getattr(character.budgets, figure)(id)
            case ["bonus", to, *entry]:
                return character.with_bonuses(0, to, next(map(value, entry), None))
            case ["option", id]:
                return id in character.options
            case ["gm", _]:
                return character.approved
            case ["^", base, 1 | 2 | 3 as exponent]:  # the compiler has bounded its growth
                return value(base) ** exponent
            case [op, first, second] if op in _FALLIBLE:
                return _FALLIBLE[op](value(first), value(second), place)
            case [op, *parts]:
                return _PLAIN[op](*map(value, parts))
        return tree
