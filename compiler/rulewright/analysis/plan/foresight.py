"""Reads a formula for every character that this one may become.

It only guides the search. Whether a step is legal, and what it costs, is for the generated code.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from ...formula.tree import Formula, Node
from ...runtime.functions import RuleError, distinct, item, power
from ...runtime.numbers import simplest
from ...runtime.rules import Section
from ...runtime.things import Thing, attribute
from .. import spans
from ..spans import ANY_NUMBER, ENDLESS, MAYBE, ROUNDING, Span
from . import values as v
from .future import Answer, Freedom, Future, Single
from .values import Bag, Unanswered, Vague, Value, is_known, members, span_of, sways
from .world import World

Names = Mapping[str, Value]

_DEEPEST = 100
_LONGEST_RANGE = 200
_WORK = 1 / 40


class Ratings(NamedTuple):
    """A section of ratings, as a map."""

    section: Section[Any]
    span: str


def _quotient(a: Value, b: Value) -> Value:
    if is_known(b):
        return v.product(a, simplest(1 / Fraction(b)))
    return v.product(a, v.bounded(spans.divide(spans.TRUE, b.span), sways(b)))


def _sum(items: Value) -> Value:
    return v.total(v.product(times, number) for times, number in members(items))


def _distinct(items: Value) -> Value:
    if is_known(items):
        return distinct(items)
    return Bag([(Vague(MAYBE, v.helps(n) | sways(it)), it) for n, it in members(items)])


def _range(first: Value, last: Value) -> Value:
    low, high = span_of(first).low, span_of(last).high
    if high - low > _LONGEST_RANGE:
        times = Vague(Span(0, ENDLESS), v.helps(v.difference(last, first)))
        return Bag([(times, Vague(Span(low, high)))])
    numbers = list(range(int(low), int(high) + 1))
    if is_known([first, last]):
        return numbers
    return Bag([(v.every([v.at_least(n, first), v.at_least(last, n)]), n) for n in numbers])


def _join(a: Value, b: Value) -> Value:
    return [*a, *b] if is_known([a, b]) else Bag([*members(a), *members(b)])


def _unordered(span: Callable[..., Span], exact: Callable[..., Value]) -> Callable[..., Value]:
    """For arithmetic that may go either way when its operands rise."""
    return lambda *parts: (
        exact(*parts) if is_known(parts) else v.bounded(span(*map(span_of, parts)), sways(*parts))
    )


_OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": lambda a, b: v.total([a, b]),
    "-": v.difference,
    "*": v.product,
    "/": _quotient,
    "neg": v.negative,
    "mod": _unordered(spans.remainder, lambda a, b: a % b),
    "^": _unordered(spans.power, lambda a, b: simplest(power(a, b, ""))),
    "abs": _unordered(spans.absolute, abs),
    ">=": v.at_least,
    ">": lambda a, b: v.at_least(a, b, strictly=True),
    "<=": lambda a, b: v.at_least(b, a),
    "<": lambda a, b: v.at_least(b, a, strictly=True),
    "not": v.opposite,
    "list": lambda *items: list(items),
    "range": _range,
    "join": _join,
    "sum": _sum,
    "count": lambda items: v.total(times for times, _ in members(items)),
    "any": lambda items: v.some(v.every([v.present(n), it]) for n, it in members(items)),
    "all": lambda items: v.every(v.some([v.opposite(v.present(n)), it]) for n, it in members(items)),
    "max": lambda items: v.largest(members(items)),
    "min": lambda items: v.negative(v.largest(v.negated(members(items)))),
    "at_least": lambda count, items: v.at_least(_sum(items), count),
    "sort": lambda items: sorted(items) if is_known(items) else Bag(members(items)),
    "reverse": lambda items: items[::-1] if is_known(items) else Bag(members(items)),
    "distinct": _distinct,
    "gm": lambda: True,
}


class Foresight(Future):
    def __init__(self, world: World, freedom: Freedom, capped: bool = True) -> None:
        super().__init__(world, freedom, capped)
        self._depth = 0
        self._functions = {
            "call": {function.id: function for function in world.rules.formulas},
            "derived": {function.id: function for function in world.rules.derived},
        }

    def of(self, formula: Formula, *arguments: Value) -> Value:
        names = (name for name, _ in formula.parameters)
        return self.value(formula.node, dict(zip(names, arguments, strict=False)))

    def value(self, node: Node, names: Names) -> Value:
        if node.op == "value":
            return node.value
        if node.op == "local":
            return names[node.name]
        if self._depth > _DEEPEST:
            return self._unknown(node, Vague(helps=self.anything()))
        self.world.effort.spend(_WORK)
        self._depth += 1
        try:
            return self._lazily(node, names)
        except (RuleError, ZeroDivisionError):
            return self._unknown(node)
        finally:
            self._depth -= 1

    def _lazily(self, node: Node, names: Names) -> Value:
        """The operations that do not work out all their parts, or not just once."""
        parts = (self.value(part, names) for part in node.args)
        match node.op:
            case "and":
                return v.every(parts)
            case "or":
                return v.some(parts)
            case "if":
                return self._if(node, next(parts), names)
            case "let":
                return self.value(node.args[1], {**names, node.name: next(parts)})
            case "for":
                return self._for(node, self._keys(next(parts)), names)
            case "owns" if node.args[1].op == "section":
                section = self.world.sections[node.args[1].name]
                return v.present(self.held(section, next(parts), node.args[1].value))
            case "effective":
                return v.total([next(parts), self._bonus_on(node.args[0], names)])
        return self._apply(node, list(parts))

    def _apply(self, node: Node, parts: list[Value]) -> Value:
        op, world, book = node.op, self.world, self.world.book
        if op in _OPERATIONS:
            return _OPERATIONS[op](*parts)
        if op in ROUNDING:
            whole = node.args[0].type.base == "int"
            return parts[0] if whole else v.rising(parts[0], ROUNDING[op])
        match op:
            case "entry":
                return self._entry(node)
            case "entries":
                return list(book.things((node.type.item or node.type).kinds))
            case "section":
                section = world.sections[node.name]
                rated = section.form == "ratings"
                return Ratings(section, node.value) if rated else self.section(section, node.value)
            case "option":
                return node.name in world.outset.character.options
            case "budget":
                left = self.left(node.name)
                return left if node.value == "left" else self._unknown(node, left)
            case "call" | "derived":
                return self._call(node, parts)
            case "table":
                return self._cell(node, parts[0])
            case "field" | "stated":
                return self._field(node, parts[0])
            case "given":
                return self._given(node, parts[0])
            case "==" | "!=":
                equal = self._equal(node.args[0], *parts)
                return equal if op == "==" else v.opposite(equal)
            case "in" | "owns":
                return self._contains(node.args[0], parts[0], self._keys(parts[1]))
            case "rated":
                return self._index(node, parts[1], parts[0])
            case "index":
                return self._index(node, *parts)
            case "rating":
                return self._rating(node, *parts)
            case "specialty" if is_known(parts):
                return book.specialty(*parts)
            case "keys":
                return self._keys(parts[0])
            case "values":
                return self._values(node, parts[0])
        return self._unknown(node, *parts)

    def _unknown(self, node: Node, *parts: Value) -> Vague:
        maps = [self.held(p.section, Vague(), p.span) for p in parts if isinstance(p, Ratings)]
        others = [part for part in parts if not isinstance(part, Ratings)]
        return Vague(MAYBE if node.type.base == "bool" else ANY_NUMBER, sways(*maps, *others))

    def _entry(self, node: Node) -> Thing:
        kind, book = node.type.kinds[0], self.world.book
        if node.name in book.entries((kind,)).by_id:
            return book.thing(kind, node.name)
        return book.unlisted(kind, node.name, node.name.replace("_", " ").capitalize())

    def _if(self, node: Node, condition: Value, names: Names) -> Value:
        if is_known(condition):
            return self.value(node.args[1 if condition else 2], names)
        yes, no = (self.value(part, names) for part in node.args[1:])
        if node.type.base == "bool":
            return v.some([v.every([condition, yes]), v.every([v.opposite(condition), no])])
        if node.type.base in ("int", "number"):
            return v.either(condition, yes, no)
        return self._unknown(node, condition, yes, no)

    def _for(self, node: Node, source: Value, names: Names) -> Value:
        found = []
        for times, member in members(source):
            inner = {**names, node.name: member}
            kept = self.value(node.args[1], inner)
            if span_of(kept).high > 0:
                times = kept if times == 1 else v.product(times, kept)
                found.append((times, self.value(node.args[2], inner)))
        if all(times == 1 for times, _ in found) and not isinstance(source, Bag):
            return [member for _, member in found]
        return Bag(found)

    def _call(self, node: Node, arguments: list[Value]) -> Value:
        function = self._functions[node.op][node.name]
        if not arguments:
            return self.once((node.op, node.name), lambda: self.of(function.body))
        plain = is_known(arguments) and not any(isinstance(a, Ratings) for a in arguments)
        if plain and not function.reads_character:
            return self.world.book.formulas.by_id[node.name].body.run(*arguments)
        return self.of(function.body, *arguments)

    def _cell(self, node: Node, key: Value) -> Value:
        book = self.world.book
        key = key.thing if isinstance(key, Unanswered) else key
        if is_known(key):
            return book.cell(node.name, node.value, key, "")
        if node.type.base not in ("int", "number"):
            return self._unknown(node, key)
        rows = book.tables.by_id[node.name].rows
        numbered = [row for row in rows if not isinstance(row.key, str)]
        numbered.sort(key=lambda row: -ENDLESS if row.key[0] is None else row.key[0])
        cells = [row.cells.get(node.value, 0) for row in numbered or rows]
        changes: set[v.Change] = set() if numbered else set(sways(key))
        if any(a < b for a, b in pairwise(cells)):
            changes |= key.helps
        if any(a > b for a, b in pairwise(cells)):
            changes |= v.flipped(key.helps)
        return v.bounded(Span(min(cells), max(cells)), changes)

    def _field(self, node: Node, thing: Value) -> Value:
        stated = node.op == "stated"
        if isinstance(thing, Unanswered):
            if node.name not in thing.choices:
                return self._field(node, thing.thing)
            var = thing.var._replace(choice=node.name)
            span = self._field_span(node, [thing.thing])
            return Answer(span, frozenset({(var, 1), (var, -1)}), var=var)
        if isinstance(thing, Vague):
            kinds = node.args[0].type.kinds
            key = (node.op, node.name, kinds)
            span = self.once(key, lambda: self._field_span(node, self.world.book.things(kinds)))
            return Vague(span, sways(thing))
        if stated:
            return node.name in thing.stated
        own = node.name in ("name", "granted", "owner")
        return getattr(thing, node.name if own else attribute(node.name))

    def _field_span(self, node: Node, things: Iterable[Thing]) -> Span:
        """What a field, or each number in it, may be in any of these entries or a custom one."""
        if node.type.base == "bool":
            return MAYBE
        catalog = self.world.catalog
        bounds: list[Any] = [0]
        fields = [c for section in self.world.rules.sections for c in section.choices]
        for kind in (catalog.kinds[id] for id in node.args[0].type.kinds):
            fields += [*kind.choices, *(kind.fields if kind.custom else ())]
        for thing in things:
            fields += self.world.book.choices(thing.kind, self.world.book.entry_of(thing))
            stated = getattr(thing, attribute(node.name), 0)
            listed = stated.values() if isinstance(stated, dict) else stated
            bounds += listed if node.type.item else [stated]
        for field in fields:
            if field.id == node.name:
                bounds.append(-ENDLESS if field.min is None else field.min)
                bounds.append(ENDLESS if field.max is None else field.max)
        if (node.type.item or node.type).base not in ("int", "number"):
            return ANY_NUMBER
        return Span(min(bounds), ENDLESS if node.name == "quantity" else max(bounds))

    def _given(self, node: Node, value: Value) -> Value:
        if isinstance(value, Single):
            return v.some(v.present(times) for times, _ in value.bag.members)
        if isinstance(value, Unanswered):
            return True
        return bool(value) if is_known(value) else self._unknown(node, value)

    def same(self, a: Value, b: Value) -> Value:
        a, b = (b, a) if isinstance(b, Vague) else (a, b)
        if isinstance(a, Unanswered) or isinstance(b, Unanswered):
            unsure = [x for x in (a, b) if isinstance(x, Unanswered)]
            if any(self.world.sections[x.var.section].form == "ratings" for x in unsure):
                return Vague(MAYBE, sways(a, b))
            return self.same(*(x.thing if isinstance(x, Unanswered) else x for x in (a, b)))
        if not isinstance(a, Vague):
            return bool(a == b)
        if isinstance(a, Single) and b and not isinstance(b, Vague):
            return v.some(v.present(n) for n, one in a.bag.members if self.same(one, b))
        if isinstance(a, Answer) and b and not isinstance(b, Vague):
            return Vague(MAYBE, frozenset({(a.var._replace(answer=str(b)), 1)}))
        return Vague(MAYBE, sways(a, b))

    def _equal(self, left: Node, a: Value, b: Value) -> Value:
        if left.type.base in ("int", "number", "bool"):
            return v.every([v.at_least(a, b), v.at_least(b, a)])
        if left.type.base not in ("list", "map"):
            return self.same(a, b)
        if is_known([a, b]) and not isinstance(a, Ratings) and not isinstance(b, Ratings):
            return a == b if isinstance(a, dict) else list(a) == list(b)
        return Vague(MAYBE, self._unknown(left, a, b).helps)

    def _contains(self, left: Node, wanted: Value, items: Value) -> Value:
        if isinstance(items, Answer):
            return self.same(items, wanted) if isinstance(wanted, str) else Vague(MAYBE, sways(items, wanted))
        return v.some(
            v.every([self._equal(left, wanted, member), v.present(times)])
            for times, member in members(items)
        )

    def _keys(self, value: Value) -> Value:
        if isinstance(value, Ratings):
            return self.section(*value)
        return list(value) if isinstance(value, dict) else value

    def _values(self, node: Node, value: Value) -> Value:
        if isinstance(value, Ratings):
            entries = members(self.section(*value))
            return Bag([(n, self.held(value.section, key, value.span)) for n, key in entries])
        return list(value.values()) if isinstance(value, dict) else value

    def _index(self, node: Node, container: Value, key: Value) -> Value:
        if isinstance(container, Ratings):
            return self.held(container.section, key, container.span)
        key = key.thing if isinstance(key, Unanswered) else key
        if isinstance(container, Vague):
            return Vague(container.span, sways(container, key))
        if not is_known(key) or isinstance(container, Bag):
            return self._unknown(node, container, key)
        blank = self.world.book.blank(node.type)
        if isinstance(container, dict):
            return container.get(key, blank)
        return item(container, key, blank)

    def _rating(self, node: Node, entry: Value, *sections: Ratings) -> Value:
        thing = entry.thing if isinstance(entry, Unanswered) else entry
        if isinstance(thing, Vague):
            ratings = [self.held(section, thing, span) for section, span in sections]
            bounds = [bound for rating in ratings for bound in span_of(rating)]
            changes = frozenset().union(*map(v.helps, ratings))
            return v.bounded(Span(min(bounds), max(bounds)), changes)
        homes = (ratings for ratings in sections if thing.kind in ratings.section.type.kinds)
        return next((self.held(section, thing, span) for section, span in homes), 0)

    def _bonus_on(self, plain: Node, names: Names) -> Value:
        if plain.op == "derived":
            return self.bonus(plain.name)
        entry = self.value(plain.args[0], names)
        sections = [self.world.sections[section.name] for section in plain.args[1:]]
        thing = entry.thing if isinstance(entry, Unanswered) else entry
        if isinstance(thing, Thing):
            sections = [section for section in sections if thing.kind in section.type.kinds][:1]
        return v.total(self.bonus(section.id, entry) for section in sections)
