"""The language's own schema, with one rulebook's kinds, fields and ids filled in."""

from __future__ import annotations

import json
from functools import partial
from importlib import resources
from typing import Any

from ...formula.tree import Formula
from ...runtime.values.address import Address
from ...runtime.values.rules import Kind, Named
from ...runtime.values.types import Field
from .values import (
    DRAFT,
    SCALAR,
    Described,
    Hints,
    Schema,
    ValueSchemas,
    described,
    keyed,
    one_of,
    suggesting,
)

# Where the language names a thing: a definition and its key, by the group that the thing is from.
_NAMED_BY_VALUE = {
    "kinds": ("section.rate", "section.pick", "kind.part_of", "kind.any_of"),
    "sections": ("check.about", "section.from", "pool.for"),
    "times": ("pool.resets", "section.resets", "time.ends", "effect.pass"),
    "actions": ("effect.do", "example.action"),
    "stages": ("budget.until", "adjustment.stages"),
    "budgets": ("use_first.budget",),
    "bonus_types": ("bonus.type",),
    "rolls": ("table.roll", "example.roll"),
    "rulings": ("claim.fails", "*.rulings"),
}
# The same for the keys of a mapping, with the definition of its values.
_NAMED_BY_KEY = (
    ("sections", "stage", "buy", "purchase"),
    ("sections", "stage", "sell", "sale"),
    ("budgets", "purchase", "pay", "formula"),
    ("budgets", "sale", "refund", "formula"),
    ("times", "effect", "lasts", "formula"),
)
_TYPES = ("int", "number", "bool", "text", "dice", "character")
_ID = {"$ref": "#/$defs/id"}
# An editor checks the names of a mapping before it merges.
_KEY = {"anyOf": [_ID, {"const": "<<"}]}


def rule_file_schema(hints: Hints) -> Schema:
    language = resources.files("rulewright.schemas") / "rulebook.schema.json"
    schema: Schema = json.loads(language.read_text(encoding="utf-8"), object_hook=_for_editors)
    definitions, top = schema.pop("$defs"), schema["properties"]
    values = ValueSchemas(hints)
    _name_things(values, definitions)
    _suggest_types(values, definitions)

    kinds = {kind.id: kind for kind in hints.rules.kinds if not kind.members}
    listed = [(kind, text) for kind, text in hints.group("kinds") if kind.id in kinds]
    entry = definitions["entry"]
    top["entries"] |= keyed(listed, lambda kind: _entries(values, kinds[kind.id], entry))
    top["paths"] |= keyed(listed, lambda kind: _list(_list(values.entry((kind.id,)))))
    if hints.rules.bases:
        top["change"]["properties"] = _addresses(values)
    return schema | {
        "$schema": DRAFT,
        "description": f"One YAML file of {hints.rules.name}.",
        "$defs": definitions | values.definitions,
    }


def _for_editors(node: dict[str, Any]) -> dict[str, Any]:
    if node.get("propertyNames") == _ID:
        node["propertyNames"] = _KEY
    # A title words the compiler's errors, and would only clutter a hover.
    if isinstance(node.get("title"), str):
        del node["title"]
        node.pop("format", None)
    if "$ref" in node and "description" in node:
        return described({"$ref": node["$ref"]}, node["description"])
    return node


def _list(item: Schema) -> Schema:
    return {"type": ["array", "null"], "items": item}


def _also(schema: Schema, more: Schema) -> None:
    """Holds one value, or each of a list, to a further schema."""
    schema.setdefault("allOf", []).extend([more, {"items": more}])


def _name_things(values: ValueSchemas, definitions: Schema) -> None:
    for group, uses in _NAMED_BY_VALUE.items():
        noun = group.removesuffix("s").replace("_", " ")
        ids = values.define(f"id.{group}", partial(one_of, values.hints.group(group), noun))
        for use in uses:
            owner, key = use.split(".")
            for name in definitions if owner == "*" else [owner]:
                if key in definitions[name].get("properties", ()):
                    _also(definitions[name]["properties"][key], ids)
    for group, owner, key, value in _NAMED_BY_KEY:
        mapping = definitions[owner]["properties"][key]
        mapping.pop("propertyNames", None)
        mapping |= _all_alike(values.hints.group(group), value)
    # A cost may also be another's pool, or one entry's.
    pools = _all_alike(values.hints.group("pools"), "formula")["properties"]
    definitions["action"]["properties"]["costs"]["properties"] = pools


def _all_alike(things: Described, definition: str) -> Schema:
    schema = keyed(things, lambda _: {"$ref": f"#/$defs/{definition}"})
    return {key: part for key, part in schema.items() if key != "type"}


def _suggest_types(values: ValueSchemas, definitions: Schema) -> None:
    types = [(Named(id, id), f"The type `{id}`") for id in _TYPES]
    known = values.define("types", lambda: suggesting([*types, *values.hints.group("kinds")]))
    declaration = definitions["declaration"]
    declaration["allOf"] = [known]
    declaration["properties"]["type"]["allOf"].append(known)


def _entries(values: ValueSchemas, kind: Kind[Formula], entry: Schema) -> Schema:
    fields = values.record(kind.fields, [Address("kinds", kind.id, "fields")])
    keys = dict(entry["properties"])
    if kind.entries:
        # These keys also take formulas, so an id is suggested and never demanded.
        siblings = {"anyOf": [values.entry((kind.id,)), {"type": [*SCALAR, "array", "object"]}]}
        for key in ("requires", "excludes", "replaces"):
            keys[key] = keys[key] | {"allOf": [*keys[key]["allOf"]]}
            _also(keys[key], siblings)
    one = fields | {"properties": keys | fields["properties"]}
    return {
        "type": ["object", "null"],
        "propertyNames": _KEY,
        "additionalProperties": one,
    }


def _addresses(values: ValueSchemas) -> Schema:
    """What an overlay is likely to change: each thing, and each field of an entry."""
    hints = values.hints
    found: Schema = {
        address: {"description": about.name}
        for address, about in hints.book.about.items()
        if len((whole := Address(address)).parts) == (3 if whole.group == "entries" else 2)
    }
    for kind in hints.rules.kinds:
        for field in kind.fields:
            value = values.define(
                f"field.{kind.id}.{field.id}",
                partial(_field, values, kind, field),
            )
            found |= {
                Address("entries", kind.id, entry.id, field.id): value
                for entry in kind.entries
                if entry.fields.get(field.id) != field.default
            }
    return found


def _field(values: ValueSchemas, kind: Kind[Formula], field: Field) -> Schema:
    text = values.hints.field(field, [Address("kinds", kind.id, "fields")])
    return described(values.value(field.type, field), text)
