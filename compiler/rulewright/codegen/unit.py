"""The compilation unit: the global names and the options of one generated module."""

from __future__ import annotations

from typing import NamedTuple

from ..diagnostics import Place
from ..formula.lowering import specialised_kinds
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..formula.types import is_entry
from ..runtime.values.address import Address
from ..runtime.values.rules import Function, Rules
from ..runtime.values.types import Type
from .names import Names, identifier
from .work import Costs


class KindNames(NamedTuple):
    cls: str
    by_id: str
    every: str
    blank: str


class Unit:
    def __init__(self, rules: Rules[Formula], tracing: bool = False, metered: bool = False) -> None:
        self.rules = rules
        self.names = Names()
        self.kinds = {
            kind.id: self._kind(identifier(kind.id)) for kind in rules.kinds if not kind.members
        }
        self.specialised = specialised_kinds(rules)
        """Kinds of which some rating has specialties."""
        self.constants = {
            function.body.address
            for function in rules.formulas
            if function.body.node.op == Op.VALUE and not function.inputs
        }
        self.functions: dict[Address, tuple[str, Function[Formula]]] = {}
        for prefix, functions in (("", (*rules.formulas, *rules.derived)), ("roll_", rules.rolls)):
            for function in functions:
                address, name = function.body.address, prefix + identifier(function.id)
                name = self.names.claim(name.upper() if address in self.constants else name)
                self.functions[address] = name, function
        for name, function in rules.kind_values.items():
            self.functions[function.body.address] = self.names.claim(identifier(name)), function
        self.cells = {
            (table.id, column.id): self.names.claim(
                identifier(table.id if column.id == "value" else f"{table.id}_{column.id}").upper()
            )
            for table in rules.tables
            for column in table.columns
        }
        self.places: dict[str, Place] = {}
        """Each site at which generated code may raise a `RuleError`."""
        self.traced: list[Node] | None = [] if tracing else None
        self.costs = Costs(lambda address: self.functions[address][1].body)
        self.metered = metered

    def _kind(self, word: str) -> KindNames:
        claim = self.names.claim
        camel = "".join(part[:1].upper() + part[1:] for part in word.split("_"))
        upper = word.upper()
        return KindNames(claim(camel), claim(upper), claim(f"EVERY_{upper}"), claim(f"NO_{upper}"))

    def error_site(self, address: Address, place: Place) -> str:
        key, number = str(address), 1
        while self.places.setdefault(key, place) != place:
            number += 1
            key = f"{address}@{number}"
        return key

    def annotation(self, type: Type) -> str:
        classes = " | ".join(self.kinds[kind].cls for kind in type.kinds)
        if type.parts:
            return f"tuple[{', '.join(self.annotation(part) for _, part in type.parts)}]"
        if type.item is None:
            plain = {
                "number": "Number",
                "text": "str",
                "unknown": "object",
                "character": "Character",
            }
            return classes or plain.get(type.base, type.base)
        item = self.annotation(type.item)
        return f"Map[{classes}, {item}]" if type.base == "map" else f"Sequence[{item}]"

    def blank(self, type: Type) -> str:
        if is_entry(type):
            return self.kinds[type.kinds[0]].blank
        if type.base == "character":
            return "Character.nobody_(BOOK)"
        if type.parts:
            return f"({''.join(f'{self.blank(part)}, ' for _, part in type.parts)})"
        return {"bool": "False", "text": '""', "list": "()", "map": "{}"}.get(type.base, "0")
