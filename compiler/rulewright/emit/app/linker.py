"""Joins ES modules into one classic script, because browsers load no modules from `file://`.

It knows the forms that our own sources use: named imports and re-exports from one flat folder,
and exported declarations.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

_FROM = re.compile(r'^(import|export) \{([^}]*)\} from "\./([\w-]+\.js)";$', re.MULTILINE)
_NAME = re.compile(r"(\w+)(?: as (\w+))?")
_DECLARED = re.compile(r"^export ((?:async )?function\*? |class |const )(\w+)", re.MULTILINE)
_UNKNOWN = re.compile(r"^(import|export)\b.*", re.MULTILINE)


def link(modules: Mapping[str, str], entry: str) -> str:
    """An expression whose value is what `entry` exports."""
    linked: dict[str, str] = {}

    def add(name: str) -> None:
        if name in linked:
            return
        exports = [found[2] for found in _DECLARED.finditer(modules[name])]

        def resolve(found: re.Match[str]) -> str:
            verb, names, other = found.groups()
            add(other)
            pairs = [(own or its, f'modules["{other}"].{its}') for its, own in _NAME.findall(names)]
            if verb == "export":
                exports.extend(f"{own}: {value}" for own, value in pairs)
                return ""
            return " ".join(f"const {own} = {value};" for own, value in pairs)

        source = _DECLARED.sub(r"\1\2", _FROM.sub(resolve, modules[name]))
        if unknown := _UNKNOWN.search(source):
            raise ValueError(f"{name} cannot be linked: {unknown[0]}")
        body = f"{source}return {{ {', '.join(exports)} }};"
        linked[name] = f'modules["{name}"] = (() => {{\n{body}\n}})();\n'

    add(entry)
    body = "".join(linked.values())
    return (
        f'(() => {{\n"use strict";\nconst modules = {{}};\n{body}return modules["{entry}"];\n}})()'
    )
