"""JSON Schemas that teach an editor one rulebook's kinds, ids and sheets."""

from __future__ import annotations

import json
from collections.abc import Mapping

from ...pages.credits import file_notice
from ...pages.wording import Wording
from .rule_files import rule_file_schema
from .sheets import sheet_schema
from .values import Hints

_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def schema_files(wording: Wording) -> Mapping[str, str]:
    hints = Hints(wording)
    schemas = {"rules": rule_file_schema(hints), "sheet": sheet_schema(hints)}
    notice = {"$comment": "\n".join(lines)} if (lines := file_notice(wording.book)) else {}
    return {f"{name}.schema.json": _text(schema | notice) for name, schema in schemas.items()}


def _text(schema: Mapping[str, object]) -> str:
    """A line for each definition: small, and a change still shows in a diff."""

    def lines(mapping: Mapping[str, object]) -> str:
        return ",\n".join(
            f"{_json(key)}: "
            + (
                f"{{\n{lines(value)}\n}}"
                if key == "$defs" and isinstance(value, Mapping)
                else _json(value)
            )
            for key, value in mapping.items()
        )

    return f"{{\n{lines(schema)}\n}}\n"
