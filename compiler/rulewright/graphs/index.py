"""A rulebook arranged for analysis: each entry in each section, with the rules that bear on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import inf
from typing import Any, Literal, NamedTuple

from ..diagnostics import Place
from ..formula.facts import nodes_by_op
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..model.rulebook import Rulebook
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from ..runtime.values.numbers import Number, parse_number
from ..runtime.values.rules import Condition, Entry, EntryRules, Kind, Repeat, Section
from ..runtime.values.types import Field, Pick, Type
from . import terms as t
from .values import OPAQUE, Cell, FreeText, Item, Symbolic, blank, is_scalar, unknown

_NO_RULES: EntryRules[Formula] = EntryRules("", "")
_NEVER_JUDGED = {"actions", "chapters", "claims", "examples", "pools", "rolls", "rulings", "sheet"}
_ONCE, _ANY_NUMBER = Repeat(1), Repeat()


def binding(conditions: Sequence[Condition[Formula]]) -> list[Condition[Formula]]:
    """Those that make a sheet invalid."""
    return [each for each in conditions if each.severity == "error"] if conditions else []


class Ref(NamedTuple):
    kind: str
    id: str

    @property
    @lru_cache(maxsize=2**12)  # noqa: B019 - a `Ref` holds only two ids
    def address(self) -> Address:
        return Address("entries", self.kind, self.id)


class Listing:
    """An entry in a section. Without an `entry`, what a sheet may invent there."""

    min: Formula | None
    max: Formula | None
    base: Formula | None

    def __init__(
        self, section: Section[Formula], kind: Kind[Formula], entry: Entry[Formula] | None, id: str
    ) -> None:
        self.section, self.kind, self.entry, self.id = section, kind, entry, id
        self.name = entry.name if entry else id or f"a custom {kind.name.lower()}"
        self.ref = Ref(kind.id, id)
        self.is_rating = section.form == "ratings"
        shared = kind if section.entry_rules else _NO_RULES
        own = entry if entry and section.entry_rules else _NO_RULES
        self.requires = binding(shared.requires + own.requires)
        # The first check of a section with a source is that it has a copy to spare.
        self.checks = binding(shared.checks + own.checks + section.checks[bool(section.source) :])
        self.grants, self.bonuses = shared.grants + own.grants, shared.bonuses + own.bonuses
        self.ranks = entry.ranks if entry and section.entry_rules else ()
        self.has_grants = bool(self.grants or (self.ranks and any(r.grants for r in self.ranks)))
        self.replaces = tuple(filter(None, (shared.replaces, own.replaces)))
        self.choices = own.choices + shared.choices + section.choices
        self.unknown: dict[str, Symbolic] = {}
        """The choices that no sheet answers here: records, and those of the source's pick."""
        if section.records or section.source:
            self.unknown = {c.id: OPAQUE for c in self.choices if c.recorded}
            self.choices = tuple(choice for choice in self.choices if not choice.recorded)
        usual = _ANY_NUMBER if section.quantity or section.source else _ONCE
        self.repeat = own.repeat or section.repeat or shared.repeat or usual
        self.min = self.max = self.base = None
        self.increment: Number = 1
        for scale in filter(None, (section.scale, shared.rated, own.rated)):
            self.min, self.max = scale.min or self.min, scale.max or self.max
            self.base, self.increment = scale.base or self.base, scale.increment or self.increment

    def by_rank(self, part: Literal["grants", "bonuses"]) -> list[tuple[Number | None, Any]]:
        """Its own, without a rank, and then those of its ranks."""
        if not (own := getattr(self, part)) and not self.ranks:
            return []
        ranked = ((rank.at, each) for rank in self.ranks for each in getattr(rank, part))
        return [*((None, each) for each in own), *ranked]

    @cached_property
    def address(self) -> Address:
        return self.ref.address if self.entry else Address("kinds", self.kind.id)

    @property
    def asked(self) -> tuple[Field, ...]:
        """All that a sheet says of it."""
        return (*(f for f in self.kind.fields if f.custom and not self.entry), *self.choices)

    def __repr__(self) -> str:
        return f"{self.section.id}.{self.id}"


class RuleIndex:
    def __init__(self, rulebook: Rulebook, *more: Formula) -> None:
        """`more` are formulas from outside the book, such as a goal."""
        self.rulebook = rulebook
        self.rules = rules = rulebook.rules
        self._more = more
        self.formulas: Mapping[str, Formula] = {x.address: x for x in rulebook.formulas}
        self.kinds = {kind.id: kind for kind in rules.kinds}
        self.sections = {section.id: section for section in rules.sections}
        self.positions = {id: at for at, id in enumerate(self.sections)}
        self.bonus_types = {type.id: type for type in rules.bonus_types}
        self.budgets = {budget.id: budget for budget in rules.budgets}
        self.tables = {table.id: table for table in rules.tables}
        self.functions = {
            "call": {formula.id: formula for formula in rules.formulas},
            "derived": {value.id: value for value in rules.derived} | rules.kind_values,
        }
        self.entries = {(kind.id, e.id): e for kind in rules.kinds for e in kind.entries}
        self._holders: list[Section[Formula] | EntryRules[Formula]] = [
            *rules.sections,
            *rules.kinds,
            *self.entries.values(),
        ]
        self._items: dict[tuple[str, str], Item] = {}
        self._fields: dict[tuple[str, str, str], Symbolic] = {}

    @cached_property
    def nodes(self) -> Mapping[str, list[Node]]:
        """The parts of all formulas, by op."""
        book = self.rulebook
        return nodes_by_op((*book.formulas, *self._more)) if self._more else book.nodes

    @cached_property
    def _on_demand(self) -> Mapping[tuple[str, str], list[Formula]]:
        """What counts only where it is read: each named formula, and the bonuses of each figure."""
        found = {
            (op, id): [x.body] for op, each in self.functions.items() for id, x in each.items()
        }
        entries = self.entries.values()
        lists = [x.bonuses for x in (*self.rules.kinds, *entries)]
        lists += [rank.bonuses for entry in entries for rank in entry.ranks]
        for bonus in (bonus for each in lists for bonus in each):
            rules = bonus.amount, bonus.entry, bonus.when, bonus.each
            found.setdefault((Op.EFFECTIVE, bonus.to), []).extend(filter(None, rules))
        return found

    def walk(self, formulas: Iterable[Formula]) -> Iterator[Node]:
        """Their parts, and those of the named formulas and the bonuses that they read."""
        pending, unread = list(formulas), dict(self._on_demand)
        for node in (node for formula in pending for node in formula.node.walk()):
            yield node
            for named in (
                (node.args[0], *node.args[0].args[1:]) if node.op == Op.EFFECTIVE else [node]
            ):
                pending += unread.pop((node.op, named.name), ())

    @cached_property
    def table_readers(self) -> list[Formula]:
        """The derived values that look up a number, and so may have no value."""
        return [
            derived.body
            for derived in (self.rules.derived if self.tables else ())
            if any(
                n.op == Op.TABLE and is_scalar(n.args[0].type) for n in self.walk([derived.body])
            )
        ]

    @cached_property
    def read_fields(self) -> frozenset[str]:
        """Those that can decide whether a sheet is legal, or that a formula from outside reads."""
        idle = {formula for each in self._on_demand.values() for formula in each}
        rules = (x for x in self.rulebook.formulas if x.address.group not in _NEVER_JUDGED)
        nodes = self.walk([*(x for x in rules if x not in idle), *self.table_readers, *self._more])
        return frozenset(node.name for node in nodes if node.op in (Op.FIELD, Op.STATED))

    @cached_property
    def choice_names(self) -> frozenset[str]:
        return frozenset(choice.id for holder in self._holders for choice in holder.choices)

    @cached_property
    def texts(self) -> frozenset[str]:
        """Those that formulas compare with, or name a specialty by."""
        users = (n for op in (Op.EQ, Op.NE, Op.IN, Op.SPECIALTY) for n in self.nodes.get(op, ()))
        args = (arg for node in users for arg in node.args)
        parts = (x for arg in args for x in (arg.args if arg.op == Op.LIST else [arg]))
        return frozenset(
            x.value for x in parts if x.op == Op.VALUE and isinstance(x.value, str)
        ) - {""}

    @cached_property
    def conditions(self) -> Mapping[str, list[Condition[Formula]]]:
        """By the address that a verdict names."""
        rules = self.rules
        lists = [rules.checks, *(stage.checks for stage in rules.stages)]
        lists += [buy.requires for stage in rules.stages for buy in stage.buy.values()]
        lists += [(*x.requires, *x.checks) for x in self._holders]
        lists += [rank.requires for entry in self.entries.values() for rank in entry.ranks]
        found: dict[str, list[Condition[Formula]]] = {}
        for condition in (condition for each in lists for condition in each):
            found.setdefault(condition.id, []).append(condition)
        return found

    def has_lapsed(self, budget: str, at: int) -> bool:
        """By the stage with that number."""
        return any(stage.id == self.budgets[budget].until for stage in self.rules.stages[:at])

    def place(self, address: str) -> Place:
        """Of the thing at that address, or of the nearest one around it."""
        while address not in self.rulebook.about:
            address = Address(address).parent
        return self.rulebook.about[address].place

    def item(self, kind: str, id: str) -> Item:
        return self._items.get((kind, id)) or self._items.setdefault((kind, id), Item(kind, id, id))

    def items(self, kinds: Sequence[str]) -> list[Item]:
        return [self.item(kind, entry.id) for kind in kinds for entry in self.kinds[kind].entries]

    def specialty(self, item: Item, answer: Symbolic) -> Item:
        entry = self.entries.get((item.kind, item.id))
        choices = item.id and (*(entry.choices if entry else ()), *self.kinds[item.kind].choices)
        if not choices:
            return item
        name = answer.id if isinstance(answer, Item) else fold(str(answer))
        return Item(item.kind, item.id, f"{item.id}.{name}", {choices[0].id: answer})

    def field(self, item: Item, name: str, type: Type) -> Symbolic:
        if name in item.answers:
            value = item.answers[name]
            return self._any_answer(item, name, type) if value is OPAQUE else value
        if name == "granted":
            return unknown(type) if item.granted is OPAQUE else item.granted
        what = item.kind, "" if item.custom else item.id, name
        if what not in self._fields:
            entry = self.entries.get(what[:2])
            if name in ("name", "owner"):
                value = entry.name if entry and name == "name" else unknown(type)
            else:
                stated = self._stated(item).get(name, 1 if name == "quantity" else None)
                value = self.link(type, stated)
            self._fields[what] = value
        return self._fields[what]

    def _any_answer(self, item: Item, name: str, type: Type) -> Symbolic:
        if name in item.ranges:
            least, most = item.ranges[name]
            return t.between(least, most, most, t.grain(most))
        entry, kind = self.entries.get((item.kind, item.id)), self.kinds[item.kind]
        asked = (*(entry.choices if entry else kind.fields), *kind.choices)
        choice = next((each for each in asked if each.id == name), Field("", "", type))
        ends = [*limits(choice), *[0] * (choice.optional or choice.rank is not None)]
        return unknown(type, min(ends), max(ends))

    def _stated(self, item: Item) -> Mapping[str, Any]:
        if entry := self.entries.get((item.kind, item.id)):
            return entry.fields
        fields = self.kinds[item.kind].fields if item.kind else ()
        return {field.id: field.default for field in fields if field.default is not None}

    def is_stated(self, item: Item, name: str) -> Symbolic:
        if item.answers.get(name) is OPAQUE:
            return unknown(Type("bool"))
        return item.stated.get(name, name in item.answers or name in self._stated(item))

    def link(self, type: Type, value: Any) -> Symbolic:
        """From plain data, as the model or a verdict has it."""
        if value is None or (value == "" and not isinstance(value, FreeText)):
            return blank(type)
        if type.base in ("int", "number"):
            return parse_number(value) if isinstance(value, str) else value
        if type.item and type.base == "list":
            return tuple(self.link(type.item, each) for each in value)
        if type.item:
            keys = Type("entry", type.kinds)
            cells = (Cell(self.link(keys, k), self.link(type.item, v)) for k, v in value.items())
            return {x.key.key: x for x in cells if x.value != 0 or type.item.base == "bool"}
        if not type.kinds:
            return value
        if isinstance(value, Pick):
            return self.pick(value)
        kinds = type.kinds if isinstance(value, str) else ()
        kind = next((kind for kind in kinds if (kind, value) in self.entries), None)
        return self.item(kind, value) if kind else OPAQUE

    def pick(self, pick: Pick) -> Item:
        types = {**self.kinds[pick.kind].attributes, "quantity": Type("int")}
        answers = {id: self.link(types[id], x) for id, x in pick.values.items() if id in types}
        id = "*" + fold(pick.id) if pick.custom else pick.id
        return Item(pick.kind, id, id, answers, custom=pick.custom)


def limits(choice: Field) -> tuple[Number | float, Number | float]:
    return -inf if choice.min is None else choice.min, inf if choice.max is None else choice.max


def own_requirements(listing: Listing) -> list[Condition[Formula]]:
    """Not its kind's, and not its paths, which repeat by their nature."""
    return [c for c in (listing.entry.requires if listing.entry else ()) if not c.paths]
