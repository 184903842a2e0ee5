"""The columns that a kind's table may have: what each is called, and how its cells are read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...runtime.values.names import fold
from ...runtime.values.raw import is_empty
from ..schema import entry_keys
from ..tree import Keys, Scalar, Tree
from .grid import Grid

Shape = Literal["text", "int", "number", "bool", "pick", "formula", "yaml"]
"""A `formula` cell holds one formula or word, a list of ids, or YAML that starts with a bracket."""

_LAST_HEADER_ROW = 50
_YIELDING = ("retired", "secret")
"""Flags that give way to a field of that name."""
_SHAPES_OF_KEYS: dict[str, Shape] = {
    "optional_text": "text",
    "flag": "bool",
    **dict.fromkeys(_YIELDING, "bool"),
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
_TYPE = re.compile(r"(optional )?(list of )?((?:pick|map|list) of\b|.*)")


class Column(NamedTuple):
    id: str
    shape: Shape
    """Of the value, or of each item of a list."""
    listed: bool = False
    names: tuple[str, ...] = ()
    """Its printed name and former ids."""
    plural: bool = False
    """Whether it is a field of a list or a map, which a key without a value makes empty."""
    required: bool = False


class Columns:
    """In the order in which a table is written: `id`, `name`, the fields, and the other keys."""

    def __init__(self, id: str, kind: Keys) -> None:
        names = [id, *kind.words("name")]
        self.titles = {*map(fold, (*names, *(f"{it}s" for it in names), *kind.words("plural")))}
        """What the kind's worksheet may be called, folded."""
        declared = kind.mapping("fields")
        self.fields = fields = {str(id): _field(id, declared) for id in declared}
        keys = {
            key: Column(key, _SHAPES_OF_KEYS.get(definition, "yaml"))
            for key, definition in entry_keys().items()
        }
        spellings = {fold(it) for field in fields.values() for it in (field.id, *field.names)}
        keys = {id: it for id, it in keys.items() if not (id in _YIELDING and id in spellings)}
        first = {"id": Column("id", "text"), "name": keys["name"]}
        self.by_id = first | fields | {"text": keys["text"]} | keys | fields | first
        self._by_spelling: dict[str, list[Column]] = {}
        for column in fields.values():
            for spelling in dict.fromkeys(map(fold, column.names)):
                self._by_spelling.setdefault(spelling, []).append(column)
        self._by_spelling |= {fold(id): [column] for id, column in fields.items()}
        self._by_heading = self._by_spelling | {fold(id): [it] for id, it in self.by_id.items()}

    def called(self, heading: str) -> list[Column]:
        """An id wins over another field's name; two names may clash."""
        if heading in self.by_id:
            return [self.by_id[heading]]
        return self._by_heading.get(fold(heading), []) if len(heading) < 200 else []

    def stated(self, entry: Keys) -> dict[str, Tree]:
        """What a sound entry says, by id and without its blanks, however that was spelled."""
        pairs = ((self.by_id.get(k) or self._by_spelling[fold(k)][0], v) for k, v in entry.items())
        return {it.id: value for it, value in pairs if it.plural or not is_empty(value)}

    def score(self, row: Iterable[str]) -> int:
        """How many columns a row names, if it can be the header."""
        ids = {column.id for cell in row if cell for column in self.called(cell)}
        return len(ids) if ids & {"id", "name"} else 0

    def header_of(self, grid: Grid) -> int | None:
        """The first of the rows near the top that name the most columns."""
        scores = {
            row: self.score(content.text for content in grid.rows[row].values())
            for row in sorted(grid.rows)[:_LAST_HEADER_ROW]
        }
        return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _field(id: str, fields: Keys) -> Column:
    keys = fields.mapping(id)
    written = fields[id] if isinstance(fields[id], Scalar) else keys.get("type") or "int"
    parts = _TYPE.match(" ".join(str(written).split()))
    assert parts is not None
    names = (*keys.words("name"), *keys.words("formerly"))
    shape, listed = _SHAPES_OF_TYPES.get(parts[3], "text"), bool(parts[2])
    required = not parts[1] and "default" not in keys
    return Column(str(id), shape, listed, names, listed or shape == "yaml", required)
