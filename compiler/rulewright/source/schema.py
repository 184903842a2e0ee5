"""Validates a tree against the language's JSON Schema, and removes the invalid parts."""

from __future__ import annotations

import json
import re
from collections.abc import Hashable, Iterator
from functools import cache
from importlib import resources
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError

from ..diagnostics import Place, Report
from ..ids import is_id
from ..runtime.values.address import Address
from ..runtime.values.names import closest
from .layout import COLLECTIONS, depth_of, is_thing
from .schema_errors import explain_invalid_value, explain_unknown_key
from .tree import Items, Keys, Scalar, Tree

Path = tuple[Any, ...]

_FORMATS = FormatChecker(())
_FORMATS.checks("id")(lambda value: not isinstance(value, str) or is_id(value))
_SOUND_SHAPES: set[Hashable] = set()
"""These depend on the schema alone, so they serve every book and every rebuild."""


class SchemaCheck:
    """The check of all the files of one book and its bases."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.broken: set[Address] = set()
        """The addresses of the things that were cut out."""
        self.lost_track = False
        """Whether so much was cut that nobody can say which ids exist."""
        self._misspelt: set[Place] = set()
        """Mappings that lost an unknown key, which may be the one that they now lack."""

    def __call__(self, tree: Keys) -> None:
        while self._repair(tree):
            pass

    def _repair(self, tree: Keys) -> bool:
        """One round of checking. A repair can uncover more, so say whether anything changed."""
        doubtful: Any = {
            key: self._without_valid_things(value, (key,)) for key, value in tree.items()
        }
        errors = list(_validator().iter_errors(doubtful))
        # A misspelt or empty key may be the cause of the other errors, so it goes first.
        mended = [error for error in errors if self._repair_keys(tree, error)]
        if mended:
            return True
        cuts: dict[Path, None] = {}
        explained: set[Path] = set()
        for error in errors:
            path = tuple(error.absolute_path)
            if "propertyNames" in error.absolute_schema_path:
                path = (*path, error.instance)
            lacking = error.validator in ("required", "oneOf")
            echo = lacking and _find(tree, path).place in self._misspelt
            if path not in explained and not echo:
                explained.add(path)
                self.report.add(explain_invalid_value(error, path, _name_at(tree, path)))
            cuts[_thing(path)] = None
        # Cutting from the end of a list keeps the other positions true.
        for path in sorted(cuts, key=lambda cut: (len(cut), cut[-1] if _listed(cut) else 0))[::-1]:
            self._cut(tree, path)
        return bool(cuts)

    def _without_valid_things(self, node: Tree, path: Path) -> object:
        """A copy of a collection with only the things that still need checking."""
        if not isinstance(node, Keys) or path[0] not in COLLECTIONS:
            return node
        if len(path) + 1 < depth_of(path[0]):
            return {
                key: self._without_valid_things(value, (*path, key)) for key, value in node.items()
            }
        return {key: thing for key, thing in node.items() if not _fits((*path, key), thing)}

    def _repair_keys(self, tree: Keys, error: ValidationError) -> bool:
        """Drop an empty optional value, and rename or drop an unknown key."""
        path: Path = tuple(error.absolute_path)
        schema: Any = error.schema
        if error.instance == {} and "null" in schema.get("type", ()):
            parent = _find(tree, path[:-1])
            if isinstance(parent, Keys):
                parent.pop(path[-1], None)
            return True
        if error.validator != "additionalProperties":
            return False
        node, known = _find(tree, path), schema["properties"]
        for key in [key for key in node or () if key not in known]:
            meant = closest(key, known)
            self.report.add(explain_unknown_key(key, node[key], schema, meant))
            if meant and meant not in node:
                renamed = Scalar.at(meant, key.place)
                node.refill((renamed if k == key else k, value) for k, value in node.items())
            else:
                self.lost_track |= not path and meant in COLLECTIONS
                self._misspelt.add(node.place)
                del node[key]
        return True

    def _cut(self, tree: Keys, path: Path) -> None:
        del _find(tree, path[:-1])[path[-1]]
        if is_thing(path):
            self.broken.add(Address(*path))
        elif path[0] in (*COLLECTIONS, "extends", "imports"):
            self.lost_track = True


def _fits(path: Path, thing: Any) -> bool:
    """jsonschema is slow and most things look alike, so each shape is checked once."""
    shape = (path[0], is_id(path[-1]), _shape_of_thing(path[0], thing))
    if shape not in _SOUND_SHAPES:
        for key in reversed(path):
            thing = {key: thing}
        if not _validator().is_valid(thing):
            return False
        _SOUND_SHAPES.add(shape)
    return True


@cache
def _schema() -> Any:
    file = resources.files("rulewright.schemas") / "rulebook.schema.json"
    return json.loads(file.read_bytes())


def entry_keys() -> dict[str, str]:
    """Each key that any entry may have, with its definition's name in the schema, or its own."""
    keys = _schema()["$defs"]["entry"]["properties"]
    return {key: schema.get("$ref", key).rpartition("/")[2] for key, schema in keys.items()}


def allows(path: Path, key: str) -> bool:
    """Whether the mapping at this path may have the key."""
    schema: Any = _validator().schema
    for step in path:
        schema = schema.get("properties", {}).get(step) or schema.get("additionalProperties")
        if not isinstance(schema, dict):
            return False
    return key in schema.get("properties", ())


@cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(_inlined(_schema()), format_checker=_FORMATS)


def _inlined(schema: Any) -> Any:
    """The schema without references, which are slow to follow. None of them forms a loop."""
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _inlined(_schema()["$defs"][schema["$ref"].rpartition("/")[2]])
    return {key: _inlined(value) for key, value in schema.items() if key != "$defs"}


@cache
def _special_scalars() -> re.Pattern[str]:
    """Matches the scalars that some pattern or list of words in the schema singles out."""

    def patterns(schema: Any) -> Iterator[str]:
        if isinstance(schema, dict):
            yield from (re.escape(word) for word in schema.get("enum", ()) if word)
            if "pattern" in schema and "format" not in schema:
                yield schema["pattern"]
            for value in schema.values():
                yield from patterns(value)

    return re.compile("|".join(dict.fromkeys(patterns(_schema()))))


def _shape_of_thing(top: str, thing: Tree) -> Hashable:
    """All that the schema can see of a thing: an entry's own fields are free."""
    if not isinstance(thing, Keys):
        return _shape(thing)
    known = _schema()["$defs"]["entry"]["properties"] if top == "entries" else thing
    return frozenset((key, _shape(value)) for key, value in thing.items() if key in known)


def _shape(node: Tree) -> Hashable:
    if isinstance(node, Scalar):
        return node if _special_scalars().match(node) else is_id(node)
    if isinstance(node, Items):
        return frozenset(map(_shape, node))
    return tuple((key, _shape(value)) for key, value in node.items())


def _thing(path: Path) -> Path:
    return path[: depth_of(path[0])] if path else path


def _listed(path: Path) -> bool:
    return isinstance(path[-1], int)


def _find(node: Any, path: Path) -> Any:
    for step in path:
        node = node.get(step) if isinstance(node, Keys) else node and node[step]
    return node


def _name_at(tree: Keys, path: Path) -> Tree:
    """What names the thing at a path: its key or, in a list, itself."""
    parent = _find(tree, path[:-1])
    found: Tree = parent.key(path[-1]) if isinstance(parent, Keys) else parent[path[-1]]
    return found
