"""The symbol table and the local scope of a formula."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ..runtime.values.address import Address
from ..runtime.values.catalog import Catalog
from ..runtime.values.names import fold
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Function, Rules, Section
from ..runtime.values.types import Field, Type
from .tree import Formula, Node
from .types import BOOL, INT, TEXT, UNKNOWN, common, entry_of


class Scope(NamedTuple):
    locals: Mapping[str, Type] = {}
    fields: frozenset[str] = frozenset()
    """The fields and choices of `this` that go by their bare names."""
    dice: bool = False
    words: Mapping[str, Type] = {}
    """Its own `one of` choices, which other entries may answer differently."""
    origins: Mapping[str, str] = {}
    """The address of each local that is an input or a step."""

    def plus(self, name: str, type: Type, origin: str = "") -> Scope:
        origins = {**self.origins, name: origin}
        return self._replace(locals={**self.locals, name: type}, origins=origins)

    def given(self, inputs: Iterable[Field], owner: str) -> Scope:
        """With the inputs of a formula, a roll or an action."""
        scope = self
        for field in inputs:
            scope = scope.plus(field.id, field.type, Address(owner, "inputs", field.id))
        return scope


class Unchecked(Exception):
    """The formula uses another, whose type is not known yet."""

    def __init__(self, address: Address, place: Any) -> None:
        self.address, self.place = address, place


class Symbols(Catalog):
    def __init__(self, rules: Rules[Any], broken: frozenset[Address] = frozenset()) -> None:
        super().__init__(rules.kinds, rules.sections)
        self.sections = {section.id: section for section in rules.sections}
        self.tables = {table.id: table for table in rules.tables}
        self.budgets = [budget.id for budget in rules.budgets]
        self.options = [option.id for option in rules.options]
        self.functions: dict[str, dict[str, Function[Any]]] = {
            "derived": {function.id: function for function in rules.derived},
            "formulas": {function.id: function for function in rules.formulas},
            "rolls": {function.id: function for function in rules.rolls},
        }
        self.kind_values = rules.kind_values
        self.bonus_types = [type.id for type in rules.bonus_types]
        self.pools = {pool.id: pool for pool in rules.pools}
        self.links = {link.id: link for link in rules.links}
        self.figures: dict[str, Type] = {}
        """The type of each step of a roll at which a bonus is aimed."""
        self.typing = Address()
        """The named formula that is being typed."""
        self.told_apart: set[str] = set()
        """The kinds whose copies some formula compares."""
        self.checked: dict[str, Formula] = {}
        """The body of each derived value, formula and roll, by address."""
        self.wordings: dict[str, Node] = {}
        """Each `reads`, by the address of its rule. Its `value` has the names of its locals."""
        self.broken = {address.id for address in broken}
        """Ids of things with a reported mistake. Nothing more is said about them."""
        self.from_outside = False
        """For a question about a sheet, which may rate ids that the book does not list."""
        self.former = {
            old: thing.id
            for things in (rules.sections, rules.derived, rules.formulas, rules.rolls, rules.tables)
            for thing in things
            for old in thing.formerly
        }

    def members(self, kind: str) -> tuple[str, ...]:
        return self.kinds[kind].members or (kind,)

    @cached_property
    def kinds_with(self) -> dict[str, list[str]]:
        """For each entry's id, the kinds that have one."""
        found: dict[str, list[str]] = {}
        for kind in self.kinds.values():
            for entry in kind.entries:
                found.setdefault(entry.id, []).append(kind.id)
        return found

    def holders(self, kind: str, form: str) -> list[Section[Any]]:
        """The sections of that form in which an entry of the kind counts as itself."""
        return self._holders.get((kind, form), [])

    @cached_property
    def _holders(self) -> dict[tuple[str, str], list[Section[Any]]]:
        found: dict[tuple[str, str], list[Section[Any]]] = {}
        for section in self.sections.values():
            for kind in section.type.kinds if section.entry_rules else ():
                found.setdefault((kind, section.form), []).append(section)
        return found

    def attributes(self, kind: str) -> dict[str, Type]:
        own = {"name": TEXT, "granted": BOOL, "quantity": INT}
        if part_of := self.kinds[kind].part_of:
            own["owner"] = entry_of(part_of)
        return {**self.kinds[kind].attributes, **own}

    def attribute(self, kinds: tuple[str, ...], name: str) -> Type | None:
        """The type of a field that all these kinds have."""
        found: Type | None = UNKNOWN
        for kind in kinds:
            type = self.attributes(kind).get(name)
            found = found and type and common(found, type)
        return found

    def kind_value(self, kinds: tuple[str, ...], id: str) -> str:
        """The name of the derived value that these kinds have: their own, or a family's."""
        for name, value in self.kind_values.items() if kinds else ():
            if value.id == id and set(kinds) <= set(value.inputs[0].type.kinds):
                return name
        return ""

    @cached_property
    def labels(self) -> dict[str, set[Number]]:
        """What each label of a ladder may stand for, by its folded spelling."""
        found: dict[str, set[Number]] = {}
        for section in self.sections.values():
            for label, rating in section.ladder:
                found.setdefault(fold(label), set()).add(rating)
        return found

    def scope(self, this: Type, choices: tuple[str, ...] = (), **others: Type) -> Scope:
        """For the rules of an entry, which see its fields and these of its choices."""
        declared = [
            {field.id for field in (*self.kinds[kind].fields, *self.kinds[kind].choices)}
            | ({"owner"} if self.kinds[kind].part_of else set())
            for kind in this.kinds
        ]
        shared = set.intersection(*declared) if declared else set()
        shared.update(v.id for v in self.kind_values.values() if self.kind_value(this.kinds, v.id))
        return Scope({"this": this, **others}, frozenset(shared.union(choices)))
