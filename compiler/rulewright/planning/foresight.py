"""Reads a formula for every character that this one may become.

It only guides the search. Whether a step is legal, and what it costs, is for the generated code.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..formula.tree import Formula, Node
from ..formula.types import is_number
from ..graphs.intervals import ANY_NUMBER, ENDLESS, MAYBE, Span, within
from ..runtime.values.functions import RuleError, item
from ..runtime.values.rules import Section
from ..runtime.values.things import Thing, attribute
from . import values as v
from .bonuses import bonus_on
from .figures import NOTHING, Changes, both_ways, flipped
from .future import Answer, Future, Single
from .operations import OPERATIONS
from .values import Bag, Chart, Shape, Unanswered, Vague, Value, is_known, members, span_of, sways

Names = Mapping[str, Value]

_DEEPEST = 100
_WORK = 1 / 30


@dataclass(frozen=True, eq=False)
class Ratings(Shape):
    """A section of ratings, as a map."""

    future: Future
    section: Section[Any]
    span: str

    def of(self, entry: Value) -> Value:
        return self.future.held(self.section, entry, self.span)

    def sways(self) -> Changes:
        return sways(self.of(Vague()))


class Foresight(Future):
    _depth = 0

    def of(self, formula: Formula, *arguments: Value) -> Value:
        names = (name for name, _ in formula.parameters)
        return self.value(formula.node, dict(zip(names, arguments, strict=False)))

    def value(self, node: Node, names: Names) -> Value:
        if node.op == "value":
            return self.world.unlisted(node) if node.type.base == "entry" else node.value
        if node.op == "local":
            return names[node.name]
        if self._depth > _DEEPEST:
            return _unknown(node, Vague(helps=self.anything()))
        self.world.effort.spend(_WORK)
        self._depth += 1
        try:
            return self._lazily(node, names)
        except (RuleError, ZeroDivisionError):
            return _unknown(node)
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
        if op in OPERATIONS:
            return OPERATIONS[op](*parts)
        match op:
            case "entry":
                return book.thing(node.type.kinds[0], node.name)
            case "entries":
                return list(book.things((node.type.item or node.type).kinds))
            case "blank":
                return book.blank(node.type)
            case "section":
                section = world.sections[node.name]
                if section.form == "ratings":
                    return Ratings(self, section, node.value)
                return self.section(section, node.value)
            case "option":
                return node.name in world.outset.character.options
            case "budget":
                return self.budget(node.name, node.value)
            case "call" | "derived":
                return self._call(node, parts)
            case "table":
                return self._cell(node, _entry(parts[0]))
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
                return _rating(*parts)
            case "specialty" if is_known(parts):
                return book.specialty(*parts)
            case "keys":
                return self._keys(parts[0])
            case "values":
                return self._values(parts[0])
        return _unknown(node, *parts)

    def _if(self, node: Node, condition: Value, names: Names) -> Value:
        if is_known(condition):
            return self.value(node.args[1 if condition else 2], names)
        yes, no = (self.value(part, names) for part in node.args[1:])
        if node.type.base == "bool":
            return v.some([v.every([condition, yes]), v.every([v.opposite(condition), no])])
        if is_number(node.type):
            return v.either(condition, yes, no)
        return _unknown(node, condition, yes, no)

    def _for(self, node: Node, source: Value, names: Names) -> Value:
        found = []
        for times, member in members(source):
            inner = {**names, node.name: member}
            kept = self.value(node.args[1], inner)
            if span_of(kept).high > 0:
                found.append((v.product(times, kept), self.value(node.args[2], inner)))
        if all(times == 1 for times, _ in found) and isinstance(source, list | tuple):
            return [member for _, member in found]
        return Bag(found)

    def _call(self, node: Node, arguments: list[Value]) -> Value:
        functions = self.world.rules.formulas if node.op == "call" else self.world.rules.derived
        function = self.once(node.op, lambda: {f.id: f for f in functions})[node.name]
        if not arguments:
            return self.once((node.op, node.name), lambda: self.of(function.body))
        if is_known(arguments) and not function.reads_character:
            return self.world.book.formulas.by_id[node.name].body.run(*arguments)
        return self.of(function.body, *arguments)

    def _cell(self, node: Node, key: Value) -> Value:
        book = self.world.book
        if is_known(key):
            return book.cell(node.name, node.value, key, "")
        rows = book.tables.by_id[node.name].rows
        numbered = not isinstance(rows[0].key, str)
        if numbered:
            ends = ((within(*row.key), row) for row in rows if not isinstance(row.key, str))
            met = (r for r in ends if r[0].low <= key.span.high and key.span.low <= r[0].high)
            rows = tuple(row for _, row in sorted(met, key=lambda pair: pair[0]))
        if not is_number(node.type) or not rows:
            same = numbered and len(rows) == 1
            return self._cell(node, _inside(rows[0].key)) if same else _unknown(node, key)
        cells = [row.cells.get(node.value, 0) for row in rows]
        changes = NOTHING if numbered else sways(key)
        if any(a < b for a, b in pairwise(cells)):
            changes |= key.helps
        if any(a > b for a, b in pairwise(cells)):
            changes |= flipped(key.helps)
        at = v.gauge(lambda key: book.cell(node.name, node.value, key, ""), key)
        return v.bounded(Span(min(cells), max(cells)), changes, at)

    def _field(self, node: Node, thing: Value) -> Value:
        stated = node.op == "stated"
        if isinstance(thing, Unanswered):
            if node.name in thing.open:
                return _stated(thing, node.name) if stated else thing.open[node.name]
            if node.name not in thing.choices:
                return self._field(node, thing.thing)
            var = thing.var._replace(facet=node.name)
            return Answer(self._field_span(node, [thing.thing]), both_ways(var), var=var)
        if isinstance(thing, Single) and is_number(node.type):
            return v.total(v.product(n, self._field(node, one)) for n, one in thing.bag.members)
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
        if not is_number(node.type.item or node.type):
            return ANY_NUMBER
        if node.name == "quantity":
            return Span(1, ENDLESS)
        book = self.world.book
        bounds: list[Any] = [0]
        fields = [choice for section in self.world.rules.sections for choice in section.choices]
        for kind in (book.kinds[id] for id in node.args[0].type.kinds):
            fields += [*kind.choices, *(kind.fields if kind.custom else ())]
        for thing in things:
            fields += book.choices(thing.kind, book.entry_of(thing))
            stated = getattr(thing, attribute(node.name), 0)
            listed: Any = stated.values() if isinstance(stated, dict) else stated
            bounds += listed if node.type.item else [stated]
        for field in fields:
            if field.id == node.name:
                bounds += within(field.min, field.max)
        return Span(min(bounds), max(bounds))

    def _given(self, node: Node, value: Value) -> Value:
        if isinstance(value, Single):
            return v.some(v.present(times) for times, _ in value.bag.members)
        if isinstance(value, Unanswered):
            return True
        return bool(value) if is_known(value) else _unknown(node, value)

    def same(self, a: Value, b: Value) -> Value:
        a, b = (b, a) if isinstance(b, Vague) else (a, b)
        for one in (a, b):
            if isinstance(one, Unanswered) and self.world.sections[one.var.section].form != "picks":
                return Vague(MAYBE, sways(a, b))  # one specialty or another
        a, b = _entry(a), _entry(b)
        if not isinstance(a, Vague):
            return bool(a == b)
        if isinstance(a, Single) and b and isinstance(b, str):
            return v.some(v.present(n) for n, one in a.bag.members if _entry(one) == b)
        if isinstance(a, Answer) and b and isinstance(b, str):
            return Vague(MAYBE, frozenset({(a.var._replace(answer=str(b)), 1)}))
        return Vague(MAYBE, sways(a, b))

    def _equal(self, left: Node, a: Value, b: Value) -> Value:
        if left.type.base in ("int", "number", "bool"):
            return v.every([v.at_least(a, b), v.at_least(b, a)])
        if left.type.base not in ("list", "map"):
            return self.same(a, b)
        if is_known([a, b]):
            return a == b if isinstance(a, dict) else list(a) == list(b)
        return Vague(MAYBE, sways(a, b))

    def _contains(self, left: Node, wanted: Value, items: Value) -> Value:
        if isinstance(items, Answer):
            return self.same(items, wanted)
        return v.some(
            v.every([self._equal(left, wanted, member), v.present(times)])
            for times, member in members(items)
        )

    def _keys(self, value: Value) -> Value:
        if isinstance(value, Ratings):
            return self.section(value.section, value.span)
        if isinstance(value, Chart):
            return Bag([(_nonzero(number), key) for key, number in value.numbers.items()])
        return list(value) if isinstance(value, dict) else value

    def _values(self, value: Value) -> Value:
        if isinstance(value, Ratings):
            return Bag([(times, value.of(key)) for times, key in members(self._keys(value))])
        if isinstance(value, Chart):
            return Bag([(_nonzero(number), number) for number in value.numbers.values()])
        return list(value.values()) if isinstance(value, dict) else value

    def _index(self, node: Node, container: Value, key: Value) -> Value:
        if isinstance(container, Ratings):
            return container.of(key)
        key = _entry(key)
        if isinstance(container, Vague):
            low, high = MAYBE if node.type.base == "bool" else container.span
            return Vague(Span(min(low, 0), max(high, 0)), sways(container, key))
        if not is_known(key) or isinstance(container, Bag):
            return _unknown(node, container, key)
        blank = self.world.book.blank(node.type)
        if isinstance(container, dict | Chart):
            return (container.numbers if isinstance(container, Chart) else container).get(
                key, blank
            )
        return item(container, key, blank)

    def _bonus_on(self, plain: Node, names: Names) -> Value:
        if plain.op == "derived":
            return bonus_on(self, plain.name)
        entry = self.value(plain.args[0], names)
        sections = [self.world.sections[section.name] for section in plain.args[1:]]
        if isinstance(thing := _entry(entry), Thing):
            sections = [section for section in sections if thing.kind in section.type.kinds][:1]
        return v.total(bonus_on(self, section.id, entry) for section in sections)


def _entry(value: Value) -> Value:
    return value.thing if isinstance(value, Unanswered) else value


def _unknown(node: Node, *parts: Value) -> Vague:
    return Vague(MAYBE if node.type.base == "bool" else ANY_NUMBER, sways(*parts))


def _nonzero(number: Value) -> Value:
    return v.some([v.at_least(number, 0, strictly=True), v.at_least(0, number, strictly=True)])


def _stated(pick: Unanswered, choice: str) -> Value:
    answer = pick.open[choice]
    if choice in pick.thing.stated:
        return True
    if isinstance(answer, Chart):
        return v.some(map(_nonzero, answer.numbers.values()))
    return Vague(MAYBE, sways(answer))


def _rating(entry: Value, *sections: Ratings) -> Value:
    if isinstance(entry, Vague):
        ratings = [section.of(entry) for section in sections]
        bounds = [bound for rating in ratings for bound in span_of(rating)]
        return v.bounded(Span(min(bounds), max(bounds)), v.helps(*ratings))
    homes = (home for home in sections if _entry(entry).kind in home.section.type.kinds)
    return next((home.of(entry) for home in homes), 0)


def _inside(key: Any) -> Any:
    return next((end for end in key if end is not None), 0)
