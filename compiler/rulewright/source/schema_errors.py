"""Turns a jsonschema validation error into a diagnostic in the author's terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from jsonschema import ValidationError

from ..diagnostics import Diagnostic, Suggestion, did_you_mean
from ..ids import MAX_ID, as_id, id_pattern
from .syntax_errors import QUOTE_IT
from .tree import Items, Keys, Scalar, Tree


def explain_unknown_key(key: Scalar, value: Tree, schema: Any, meant: str | None) -> Diagnostic:
    file, line, column, length = key.place
    has_colon = file.line(line)[column - 1 + length :].lstrip().startswith(":")
    if value == {} and not has_colon and _lacks_space(key):
        help = "put a space after the colon"
    elif value == {} and not has_colon:
        help = "inside `{ }` a comma ends a value: if this belongs to the one before, quote both"
    elif meant:
        help = Suggestion.of(key, meant)
    else:
        help = f"the keys here are {_series(schema['properties'], 'and')}"
    owner = schema["title"] if schema["title"].startswith(("a ", "an ")) else "this"
    return Diagnostic("unknown_key", f"{owner} has no key called `{key}`", key.place, help=help)


def explain_invalid_value(error: ValidationError, path: Sequence[object], name: Tree) -> Diagnostic:
    """`name` is the key of the value that does not fit or, in a list, the value itself."""
    schema: Any = error.schema
    value: Any = error.instance
    subject = f"each item of `{path[-2]}`" if isinstance(path[-1], int) else f"`{path[-1]}`"
    owner = f"this item of `{path[-2]}`" if isinstance(path[-1], int) else subject
    if error.validator == "required" and (value or "string" not in schema["type"]):
        missing = [key for key in schema["required"] if key not in value]
        about = schema["properties"][missing[0]].get("description", "")
        help = f"`{missing[0]}`: {about}" if about else ""
        message = f"{owner} needs {_series(missing, 'and')}"
        return Diagnostic("missing_key", message, name.place, help=help)
    if error.validator in ("oneOf", "anyOf") and isinstance(value, Keys):
        keys = [choice["required"][0] for choice in schema[error.validator]]
        if given := [key for key in value if key in keys]:
            message = f"{owner} has {_series(given, 'and')}, but can have only one of them"
            return Diagnostic("conflicting_keys", message, given[1].place)
        return Diagnostic("missing_key", f"{owner} needs {_series(keys, 'or')}", name.place)
    if schema.get("format") == "id" and isinstance(value, Scalar):
        if len(value) > MAX_ID:
            message = f"this id is longer than the limit of {MAX_ID} characters"
            return Diagnostic("bad_id", message, value.place)
        mended = as_id(value)
        help = f"write `{mended}`" if mended else ""
        if "," in value:
            help = f"a list is written `[{value}]`"
        message = f"`{value}` cannot be an id, which is made of letters, digits and `_`"
        return Diagnostic("bad_id", message, value.place, help=help)
    if value == {}:
        message = f"{owner} is empty, but should be {_expected(schema)}"
        commented = re.search(r":\s+#\S", name.place.file.line(name.place.line))
        help = f"`#` starts a comment: {QUOTE_IT}" if commented else ""
        return Diagnostic("missing_value", message, name.place, help=help)
    found = value if isinstance(value, Scalar) and len(value) < 40 else None
    message = f"{subject} should be {_expected(schema)}, not "
    message += f"`{found}`" if found else _SHAPES[type(value) if _located(value) else Keys]
    code = "wrong_type" if error.validator == "type" else "bad_value"
    place = value.place if _located(value) else name.place
    return Diagnostic(code, message, place, help=_advice(schema, value))


_SHAPES: dict[type, str] = {Scalar: "text", Items: "a list", Keys: "keys with values"}


def _lacks_space(text: str) -> bool:
    return re.match(rf"{id_pattern(text)}:\S", text) is not None


def _located(value: object) -> bool:
    return isinstance(value, Scalar | Items | Keys)


def _expected(schema: Any) -> str:
    if "enum" in schema:
        return _series(filter(None, schema["enum"]), "or")
    if "object" in schema["type"] and "string" not in schema["type"]:
        return _SHAPES[Keys]
    return str(schema.get("title", _SHAPES[Items]))


def _advice(schema: Any, value: Any) -> str:
    if isinstance(value, Scalar) and "enum" in schema:
        words = [word for word in schema["enum"] if word]
        stems = [word for word in words if value.lower().startswith(word[:4])]
        return did_you_mean(value, words) or (Suggestion.of(value, stems[0]) if stems else "")
    if isinstance(value, Scalar) and _lacks_space(value):
        return "put a space after the colon"
    if "string" in schema["type"]:
        return f"if it is meant as it is typed, {QUOTE_IT}" if not isinstance(value, str) else ""
    if "array" in schema["type"]:
        return "put it in `[ ]`, or start each item's line with `- `"
    if isinstance(value, Items):
        return "write each as `key: value`, without `- ` or `[ ]`"
    keys = schema.get("required") or [*schema.get("properties", ["key"])]
    return f"write it as `{{{keys[0]}: ...}}`"


def _series(words: Iterable[str], joint: str) -> str:
    *others, last = (f"`{word}`" for word in words)
    return f"{', '.join(others)} {joint} {last}" if others else last
