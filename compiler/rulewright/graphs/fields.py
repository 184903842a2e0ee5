"""What is known of the printed figures: fields of entries and cells of tables."""

from __future__ import annotations

from collections.abc import Iterator

from ..formula.tree import Node
from ..formula.types import is_entry, is_number
from ..runtime.values.rules import Row
from ..runtime.values.types import Field, Pick, Type, Value
from .catalogue import Catalogue
from .intervals import BLANK, ZERO, Bag, Chart, Known, Member, Span, Thing, either, within


def blank(type: Type) -> Known:
    if type.base in ("int", "number", "bool"):
        return ZERO
    empties: dict[str, Known] = {"text": "", "entry": BLANK, "list": Bag(()), "map": Chart(())}
    return empties.get(type.base)


def lift(value: Value, type: Type, catalogue: Catalogue) -> Known:
    """A value of the model as a known one."""
    if value is None:
        return blank(type)
    if type.base in ("int", "number", "bool"):
        return Span(value + 0, value + 0)
    if isinstance(value, Pick):
        return Thing(value.kind, "" if value.custom else value.id)
    if is_entry(type):
        kinds = [kind for kind in type.kinds if (kind, value) in catalogue.entries]
        return Thing(kinds[0], value) if kinds else None
    if type.base == "list" and type.item:
        return Bag(tuple(Member(lift(item, type.item, catalogue)) for item in value))
    if type.base == "map" and type.item:
        keys = Type("entry", type.kinds)
        return Chart(
            tuple(
                (lift(id, keys, catalogue), lift(item, type.item, catalogue))
                for id, item in value.items()
            )
        )
    return value if isinstance(value, str) else None


def declared(field: Field) -> Known:
    """Any value that may be given for it."""
    return within(field.min, field.max) if is_number(field.type) else None


class Fields:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._fields = {
            (kind.id, field.id): field for kind in catalogue.rules.kinds for field in kind.fields
        }
        self._of_any: dict[tuple[tuple[str, ...], str], Known] = {}
        self._of_one: dict[tuple[str, str, str, Type], Known] = {}
        self._columns: dict[tuple[str, str, Known], Known] = {}

    def read(self, thing: Known, node: Node) -> Known:
        """The value of a `field` node, given what it is read from."""
        if not isinstance(thing, Thing):
            key = (node.args[0].type.kinds, node.name)
            if key not in self._of_any:
                self._of_any[key] = either(self._of_each(key[0], node)) if key[0] else None
            return self._of_any[key]
        for name, answer in thing.answers:
            if name == node.name:
                return answer
        asked = (thing.kind, thing.id, node.name, node.type)
        if asked not in self._of_one:
            self._of_one[asked] = self._unanswered(thing, node)
        return self._of_one[asked]

    def _unanswered(self, thing: Thing, node: Node) -> Known:
        if not thing.kind:
            return blank(node.type) if node.name != "quantity" else None
        kind = self._catalogue.kinds[thing.kind]
        if node.name not in kind.attributes or node.name in ("granted", "quantity", "owner"):
            return None
        entry = self._catalogue.entries.get(thing[:2])
        field = self._fields.get((kind.id, node.name))
        if entry is None:
            stated = self._catalogue.kinds[kind.id].custom and field is not None
            return either([declared(field), blank(node.type)]) if stated and field else None
        printed = entry.fields.get(node.name, field and field.default)
        values = [lift(printed, node.type, self._catalogue)]
        sections = [s for s in self._catalogue.rules.sections if kind.id in s.type.kinds]
        for choices in (entry.choices, kind.choices, *(section.choices for section in sections)):
            values += [declared(choice) for choice in choices if choice.id == node.name]
        return either(values) if field or len(values) > 1 or node.name != "name" else None

    def _of_each(self, kinds: tuple[str, ...], node: Node) -> Iterator[Known]:
        yield self.read(BLANK, node)
        for id in kinds:
            kind = self._catalogue.kinds[id]
            yield from (self.read(Thing(id, entry.id), node) for entry in kind.entries)
            if kind.custom or any(s.open for s in self._catalogue.rules.sections):
                yield self.read(Thing(id, ""), node)

    def cell(self, node: Node, key: Known) -> Known:
        """The value of a `table` node. A look-up outside the table has no value at all."""
        asked = (node.name, node.value, key)
        if asked not in self._columns:
            table = self._catalogue.tables[node.name]
            default = next((c.default for c in table.columns if c.id == node.value), None)
            self._columns[asked] = either(
                lift(row.cells.get(node.value, default), node.type, self._catalogue)
                for row in table.rows
                if _may_match(row, key)
            )
        return self._columns[asked]


def _may_match(row: Row, key: Known) -> bool:
    if isinstance(row.key, str):
        word = key.id if isinstance(key, Thing) else key
        return not isinstance(word, str) or word == row.key
    low, high = row.key
    if not isinstance(key, Span):
        return True
    return (low is None or low <= key.high) and (high is None or key.low <= high)
