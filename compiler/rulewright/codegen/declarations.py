"""The declarations of a generated module: its classes, named formulas and tables."""

from __future__ import annotations

from ..formula.tree import Formula
from ..runtime.values.rules import Kind, Rules, Section, Table
from ..runtime.values.things import attribute
from ..runtime.values.types import Type
from .functions import CHARACTER, origin, write_function
from .literals import comment, literal
from .unit import Unit


class Declarations:
    """`opening` comes before the statement that sets `RULES`, and `closing` after it."""

    def __init__(self, rules: Rules[Formula], tracing: bool = False, metered: bool = False) -> None:
        self.unit = unit = Unit(rules, tracing, metered)
        self.names: dict[Formula, str] = {}
        """The function of each named formula that is not a constant."""
        functions, constants = [], []
        for address, (name, function) in unit.functions.items():
            body = function.body
            if address in unit.constants:
                stated = f"{name}: {unit.annotation(function.gives)} = {literal(body.node.value)}"
                constants.append(f"{stated}  {origin(body)}")
                continue
            dice = ("dice: Dice",) if address.group == "rolls" else ()
            leading = (*dice, CHARACTER) if function.reads_character else dice
            self.names[body] = name
            functions.append(write_function(unit, name, body, leading, function.gives))
        kinds = [kind for kind in rules.kinds if not kind.members]
        classes = "".join(
            f"        {literal(kind.id)}: {unit.kinds[kind.id].cls},\n" for kind in kinds
        )
        self.opening = [
            *map(self._class, kinds),
            self._character(rules.sections),
            "\n".join(constants),
            *functions,
        ]
        self.closing = [
            f"BOOK = LinkedBook(\n    RULES,\n    Character,\n    {{\n{classes}    }},\n)",
            *map(self._constants, kinds),
            *map(self._table, rules.tables),
        ]

    def _declaration(self, head: str, about: str, attributes: list[tuple[str, Type]]) -> str:
        lines = [f"    {name}: {self.unit.annotation(type)}" for name, type in attributes]
        return "\n".join([comment(about), f"class {head}:", *(lines or ["    pass"])])

    def _class(self, kind: Kind[Formula]) -> str:
        attributes = [(attribute(id), type) for id, type in kind.attributes.items()]
        if kind.part_of:
            attributes.append(("owner", Type("entry", (kind.part_of,))))
        return self._declaration(f"{self.unit.kinds[kind.id].cls}(Thing)", kind.name, attributes)

    def _character(self, sections: tuple[Section[Formula], ...]) -> str:
        attributes = [(attribute(section.id), section.value_type) for section in sections]
        return self._declaration(
            "Character(AnyCharacter)", "What formulas see of a character", attributes
        )

    def _table(self, table: Table) -> str:
        key = "int" if table.key.type.base == "int" else "str"
        return "\n".join(
            f"{self.unit.cells[table.id, column.id]}: "
            f"dict[{key}, {self.unit.annotation(column.type)}] = "
            f"Column(BOOK, {literal(table.id)}, {literal(column.id)})"
            for column in table.columns
        )

    def _constants(self, kind: Kind[Formula]) -> str:
        names = self.unit.kinds[kind.id]
        return (
            f"{names.by_id} = BOOK.all_of({names.cls})\n"
            f"{names.every} = tuple({names.by_id}.values())\n"
            f"{names.blank} = BOOK.blank_of({names.cls})"
        )
