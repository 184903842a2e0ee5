"""A rulebook's validator as an importable package."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from ..formula.tree import Formula
from ..messages.language import RUNTIME_PARTS
from ..runtime.values.rules import Rules
from .module import module_source

_MESSAGES = ("__init__.py", "language.py", *(f"en/{part}.json" for part in RUNTIME_PARTS))


def python_package(rules: Rules[Formula], notice: str = "") -> dict[str, str]:
    """The files of `<id>_rules/`, with its own copy of the runtime, by path from its parent.

    `notice` is a comment to stand above the rules.
    """
    root = files("rulewright")
    contents = {
        "__init__.py": _read(root / "codegen" / "package_init.py.in"),
        "_rules.py": notice + module_source(rules),
        "py.typed": "",
        **dict(_sources(root / "runtime", "_runtime")),
        **{f"messages/{name}": _read(root / "messages" / name) for name in _MESSAGES},
    }
    return {f"{package_name(rules.id)}/{name}": text for name, text in contents.items()}


def _read(file: Traversable) -> str:
    return file.read_text(encoding="utf-8")


def _sources(folder: Traversable, path: str) -> Iterator[tuple[str, str]]:
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        if item.is_dir():
            yield from _sources(item, f"{path}/{item.name}")
        elif item.name.endswith(".py"):
            yield f"{path}/{item.name}", _read(item)


def package_name(id: str) -> str:
    """`<id>_rules`, changed only where an `import` statement could not name that."""
    letters = unicodedata.normalize("NFKC", id)  # as Python reads a name
    name = "".join(it if f"_{it}".isidentifier() else f"u{ord(it):x}" for it in letters)
    return f"{name}_rules" if name.isidentifier() else f"book_{name}_rules"
