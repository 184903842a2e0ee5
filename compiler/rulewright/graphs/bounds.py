"""Evaluates a formula for every character at once. It may say "unknown", but is never wrong."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping

from ..formula.ops import LOOK_UPS, is_local
from ..formula.tree import Formula, Node
from . import intervals as spans
from .catalogue import Catalogue, Key
from .combining import OF_A_LIST, SHORT_LIST, combine
from .fields import Fields, blank, lift
from .intervals import (
    ANY_LIST,
    ANY_NUMBER,
    ENDLESS,
    MAYBE,
    TRUE,
    ZERO,
    Bag,
    Bound,
    Chart,
    Known,
    Member,
    Span,
    Thing,
    as_bag,
    as_span,
    as_truth,
    either,
)

Locals = Mapping[str, Known]

_DEEPEST = 120


def bind(formula: Formula, *arguments: Known) -> Locals:
    """Parameters beyond the arguments stay unknown."""
    return {name: value for (name, _), value in zip(formula.parameters, arguments, strict=False)}


def shape(node: Node, names: Locals, fields: Fields) -> Hashable:
    """The same for two formulas that are worded alike and are given the same values."""
    if node.op == "local":
        return names.get(node.name, node.name)
    if node.op == "field" and node.args[0].op == "local" and node.args[0].name in names:
        return fields.read(names[node.args[0].name], node)
    if node.op in ("for", "let") and node.name in names:
        return id(node), tuple(names.items())
    parts = tuple(shape(part, names, fields) for part in node.args)
    return node.op, node.name, node.value, node.type.kinds, parts


class Bounds:
    """Knows the printed figures, and nothing of the character. Subclasses know more."""

    def __init__(self, catalogue: Catalogue, fields: Fields) -> None:
        self.catalogue = catalogue
        self.fields = fields
        self._seen: dict[Hashable, Known] = {}
        self._groups: dict[Hashable, list[list[Member]]] = {}
        self._general: dict[Formula, bool] = {}
        """Whether it says the same of every entry."""
        self._depth = 0
        # Long lists are walked only so often, which keeps a large book linear.
        self._allowance = 100_000 + 10 * len(catalogue.entries)

    def held(self, key: Key) -> Span:
        """The rating, or the number of copies."""
        return ANY_NUMBER if self.catalogue.is_rating(key) else Span(0, ENDLESS)

    def room(self, section: str) -> Bound:
        """The most picks that it holds at once."""
        return ENDLESS

    def figure(self, section: str) -> Span:
        return ANY_NUMBER

    def single(self, section: str) -> Known:
        return next((key.thing for key in self.catalogue.keys[section] if self.held(key).low), None)

    def of(self, formula: Formula, *arguments: Known) -> Known:
        if formula not in self._general:
            self._general[formula] = all(node.op != "local" for node in formula.node.walk())
        if self._general[formula]:
            return self._once(formula, lambda: self.evaluate(formula.node, {}))
        return self.evaluate(formula.node, bind(formula, *arguments))

    def number(self, formula: Formula, *arguments: Known) -> Span:
        return as_span(self.of(formula, *arguments))

    def evaluate(self, node: Node, names: Locals) -> Known:
        if self._depth > _DEEPEST:
            return None
        self._depth += 1
        value = self._evaluate(node, names)
        self._depth -= 1
        return value

    def _evaluate(self, node: Node, names: Locals) -> Known:
        op = node.op
        if op == "value":
            return lift(node.value, node.type, self.catalogue)
        if op == "blank":
            return blank(node.type)
        if op == "local":
            return names.get(node.name)
        if op == "entry":
            return Thing(node.type.kinds[0], node.name)
        if op in LOOK_UPS:
            return self._look_up(node, names)
        if op in ("section", "entries"):
            key = (op, node.name, node.value)
            return self._once(key, lambda: self._collection(node))
        if op == "for":
            return self._once(shape(node, names, self.fields), lambda: self._built(node, names))
        if op in ("call", "derived", "let"):
            body, inner = self.unfold(node, names)
            if op == "let":
                return self.evaluate(body, inner)
            return self._once((op, node.name, *inner.values()), lambda: self.evaluate(body, inner))
        if op == "effective":
            return None if self.is_boosted(node) else self.evaluate(node.args[0], names)
        parts = [self.evaluate(part, names) for part in node.args]
        if op == "field":
            return self.fields.read(parts[0], node)
        if op == "table":
            return self.fields.cell(node, parts[0])
        return self._of_a_list(node, parts[0]) if op in OF_A_LIST else combine(node, parts)

    def unfold(self, node: Node, names: Locals) -> tuple[Node, Locals]:
        """What a call, a derived value or a `let` stands for."""
        if node.op == "let":
            return node.args[1], {**names, node.name: self.evaluate(node.args[0], names)}
        body = self.catalogue.functions[node.op][node.name].body
        return body.node, bind(body, *(self.evaluate(part, names) for part in node.args))

    def is_boosted(self, node: Node) -> bool:
        """Whether any bonus may bear on an `effective`."""
        plain = node.args[0]
        if plain.op == "rating":
            return bool(self.catalogue.boosters)
        return (
            plain.name if plain.op == "derived" else plain.args[1].name
        ) in self.catalogue.boosters

    def key_of(self, node: Node, names: Locals) -> Key | None:
        """What an `owns`, a `rated` or a `rating` looks up, if that is always the same."""
        entry = node.args[0]
        if entry.op == "entry":
            kind, id = entry.type.kinds[0], entry.name
        else:
            thing = self.evaluate(entry.args[0] if entry.op == "specialty" else entry, names)
            if not isinstance(thing, Thing) or not thing.id:
                return None
            kind, id, _ = thing
        if node.op == "rating":
            return self.catalogue.rating_key(kind, id)
        section = node.args[1]
        if section.op != "section" or section.value != "now":
            return None
        fits = kind in self.catalogue.sections[section.name].type.kinds
        return Key(section.name, kind, id) if fits else None

    def alike(self, node: Node, source: Bag) -> list[list[Member]] | None:
        """The members of a list in groups that a `for` cannot tell apart; None if too many."""
        if len(source.members) <= SHORT_LIST:
            return [[member] for member in source.members]
        reads = _fields_read(node)
        groups = self._grouped(source, reads) if reads is not None else None
        self._allowance -= len(groups or source.members)
        if self._allowance < 0:
            return None
        return groups or [[member] for member in source.members]

    def _grouped(self, source: Bag, reads: list[Node]) -> list[list[Member]]:
        key = (id(source), *sorted({read.name for read in reads}))
        if key not in self._groups:
            groups: dict[Hashable, list[Member]] = {}
            for member in source.members:
                looks = tuple(self.fields.read(member.item, read) for read in reads)
                groups.setdefault(looks, []).append(member)
            self._groups[key] = list(groups.values())
            self._seen[key] = source  # Kept, so that no other list is given its id.
        return self._groups[key]

    def _built(self, node: Node, names: Locals) -> Known:
        source = as_bag(self.evaluate(node.args[0], names))
        members = []
        groups = self.alike(node, source)
        for group in [list(ANY_LIST.members)] if groups is None else groups:
            inner = {**names, node.name: group[0].item}
            kept = as_truth(self.evaluate(node.args[1], inner))
            if kept.high:
                times = spans.multiply(kept, spans.size(Bag(tuple(group))))
                members.append(Member(self.evaluate(node.args[2], inner), times))
        return Bag(tuple(members), source.room)

    def _once(self, key: Hashable, work: Callable[[], Known]) -> Known:
        if key not in self._seen:
            self._seen[key] = work()
        return self._seen[key]

    def _of_a_list(self, node: Node, items: Known) -> Known:
        reduce = OF_A_LIST[node.op]
        if not isinstance(items, Bag | Chart) or len(items[0]) <= SHORT_LIST:
            return reduce(as_bag(items))
        self._seen["list", id(items)] = items
        return self._once((node.op, id(items)), lambda: reduce(as_bag(items)))

    def _look_up(self, node: Node, names: Locals) -> Known:
        key = self.key_of(node, names)
        if node.op == "owns":
            return spans.at_most(TRUE, self.held(key)) if key else MAYBE
        if key:
            held = self.held(key)
            special = node.args[0].op == "specialty"
            return Span(-ENDLESS if held.low < 0 else 0, held.high) if special else held
        if node.op == "rating" or node.args[1].op != "section":
            return None
        ratings = self.evaluate(node.args[1], names)
        if not isinstance(ratings, Chart):
            return None
        every = ("any rating", node.args[1].name)
        return self._once(every, lambda: either([ZERO, *(held for _, held in ratings.pairs)]))

    def _collection(self, node: Node) -> Known:
        if node.op == "entries":
            kinds = [self.catalogue.kinds[id] for id in (node.type.item or node.type).kinds]
            return Bag(tuple(Member(Thing(k.id, e.id)) for k in kinds for e in k.entries))
        section, keys = self.catalogue.sections[node.name], self.catalogue.keys[node.name]
        if node.value != "now":
            return None
        if section.single:
            return self.single(section.id)
        if section.form == "number":
            return self.figure(section.id)
        if section.form == "ratings":
            many = any(not key.id or self.catalogue.choices(key) for key in keys)
            return None if many else Chart(tuple((key.thing, self.held(key)) for key in keys))
        members = (Member(key.thing, self.held(key)) for key in keys)
        return Bag(tuple(m for m in members if m.times.high), self.room(section.id))


def _fields_read(node: Node) -> list[Node] | None:
    """The fields that a `for` reads of its item; None if it uses the item itself."""
    inside = [part for argument in node.args[1:] for part in argument.walk()]
    reads = [part for part in inside if part.op == "field" and is_local(part.args[0], node.name)]
    uses = sum(is_local(part, node.name) for part in inside)
    return reads if uses == len(reads) else None
