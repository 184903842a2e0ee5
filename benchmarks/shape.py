"""A JSON Schema of the shape of a rulebook's sheets, as an app's author would write it.

The schema that a build gives to editors knows every spelling and is far slower to check, so on
its own it would flatter the validator.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

Schema = dict[str, Any]

_PLAIN = {"int": "integer", "number": ["number", "string"], "bool": "boolean", "text": "string"}


def bare_shape(book: Any) -> Schema:
    """`book` is the `BOOK` of a generated module."""
    stages = {}
    for stage in book.rules.stages:
        sold = [section for section in book.rules.sections if section.id in stage.buy]
        step = _record({section.id: _section(book, section) for section in sold})
        stages[stage.id] = {"type": "array", "items": step} if stage.repeats else step
    text = {"type": "string"}
    options = {"type": "array", "items": {"enum": list(book.options.by_id)}}
    return _record({"rulebook": text, "name": text, "notes": text, "options": options, **stages})


def _record(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _section(book: Any, section: Any) -> Schema:
    if section.form == "number":
        return _value(book, section.type)
    entries = book.entries(section.type.kinds).by_id
    if section.form == "ratings":
        return _record({id: {"type": "integer", "minimum": 0} for id in entries})
    pick = _pick(book, section.type.kinds, section)
    return pick if section.single else {"type": "array", "items": pick}


def _pick(book: Any, kinds: Sequence[str], section: Any = None) -> Schema:
    entries = book.entries(kinds).by_id
    answered = {
        id: {"anyOf": [_fields(book, choices), _value(book, choices[0].type)]}
        for id, entry in entries.items()
        if (choices := book.choices(entry.kind, entry, section))
    }
    forms = [{"enum": list(entries)}, _record(answered)]
    for kind in (book.kinds[id] for id in kinds if book.kinds[id].custom):
        custom = _fields(book, (*kind.fields, *book.choices(kind.id, None, section)))
        custom["properties"] |= {"name": {"type": "string"}, "text": {"type": "string"}}
        forms.append(custom | {"required": ["name"]})
    return {"anyOf": forms}


def _fields(book: Any, fields: Sequence[Any]) -> Schema:
    return _record({field.id: _value(book, field.type) for field in fields})


def _value(book: Any, type: Any) -> Schema:
    if type.base == "list":
        return {"type": "array", "items": _value(book, type.item)}
    if type.section:  # it only names an owned pick, which may be of its own kind
        return {}
    if type.base == "pick":
        return _pick(book, type.kinds)
    ids = list(type.words or book.entries(type.kinds).by_id)
    if type.base == "map":
        return _record(dict.fromkeys(ids, _value(book, type.item)))
    return {"enum": ids} if ids else {"type": _PLAIN[type.base]}
