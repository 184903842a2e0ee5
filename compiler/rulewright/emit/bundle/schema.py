"""The JSON Schema that every bundle fits."""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from typing import Any

from .layout import laid_out


@cache
def bundle_schema() -> Any:
    return json.loads((files("rulewright.schemas") / "bundle.schema.json").read_bytes())


@cache
def schema_text() -> str:
    """With a title for each part, after which a generator names its type."""
    schema = bundle_schema()
    titled = {name: {"title": name, **part} for name, part in schema["$defs"].items()}
    return laid_out(schema | {"$defs": titled}).decode()
