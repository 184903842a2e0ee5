"""The columns that a kind's table may have: what each is called, and how its cells are read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...runtime.values.names import fold
from ..schema import entry_keys
from ..tree import Keys, Scalar

Shape = Literal["text", "int", "number", "bool", "pick", "formula", "yaml"]
"""A `formula` cell holds one formula or word, a list of ids, or YAML that starts with a bracket."""

_SHAPES_OF_KEYS: dict[str, Shape] = {
    "optional_text": "text",
    "flag": "bool",
    "retired": "bool",
    "secret": "bool",
    "ids": "formula",
    "words": "formula",
    "requirements": "formula",
    "repeat": "formula",
}
_SHAPES_OF_TYPES: dict[str, Shape] = {
    "int": "int",
    "number": "number",
    "bool": "bool",
    "pick of": "pick",
    "map of": "yaml",
    "list of": "yaml",
}
_TYPE = re.compile(r"(?:optional )?(list of )?((?:pick|map|list) of\b|.*)")


class Column(NamedTuple):
    id: str
    shape: Shape
    """Of the value, or of each item of a list."""
    listed: bool = False
    names: tuple[str, ...] = ()
    """Its printed name and former ids."""


class Columns:
    """In the order in which a table is written: `id`, `name`, the fields, and the other keys."""

    def __init__(self, kind: Keys) -> None:
        declared = kind.mapping("fields")
        fields = {str(id): _field(id, declared) for id in declared}
        keys = {
            key: Column(key, _SHAPES_OF_KEYS.get(definition, "yaml"))
            for key, definition in entry_keys().items()
        }
        # The schema gives these no type, as a field may have their name.
        keys |= {key: Column(key, "bool") for key in ("retired", "secret")}
        first = {"id": Column("id", "text"), "name": keys["name"]}
        self.by_id = first | fields | {"text": keys["text"]} | keys | fields | first
        self._by_spelling: dict[str, list[Column]] = {}
        for column in fields.values():
            for spelling in dict.fromkeys(map(fold, column.names)):
                self._by_spelling.setdefault(spelling, []).append(column)
        self._by_spelling |= {fold(id): [column] for id, column in self.by_id.items()}

    def called(self, heading: str) -> list[Column]:
        """An id wins over another field's name; two names may clash."""
        if heading in self.by_id:
            return [self.by_id[heading]]
        return self._by_spelling.get(fold(heading), []) if len(heading) < 200 else []

    def score(self, row: Iterable[str]) -> int:
        """How many columns a row names, if it can be the header."""
        ids = {column.id for cell in row if cell for column in self.called(cell)}
        return len(ids) if ids & {"id", "name"} else 0


def _field(id: str, fields: Keys) -> Column:
    keys = fields.mapping(id)
    written = fields[id] if isinstance(fields[id], Scalar) else keys.get("type") or "int"
    parts = _TYPE.match(" ".join(str(written).split()))
    assert parts is not None
    names = (*keys.words("name"), *keys.words("formerly"))
    return Column(str(id), _SHAPES_OF_TYPES.get(parts[2], "text"), bool(parts[1]), names)
