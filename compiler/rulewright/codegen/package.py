"""A rulebook's validator as an importable package."""

from __future__ import annotations

import unicodedata
from importlib.resources import files

from ..formula.tree import Formula
from ..runtime.rules import Rules
from .module import module_source


def python_package(rules: Rules[Formula], notice: str = "") -> dict[str, str]:
    """The files of `<id>_rules/`, with its own copy of the runtime, by path from its parent.

    `notice` is a comment to stand above the rules.
    """
    root = files("rulewright")
    runtime = sorted((root / "runtime").iterdir(), key=lambda file: file.name)
    contents = {
        "__init__.py": (root / "codegen" / "package_init.py.in").read_text(encoding="utf-8"),
        "_rules.py": notice + module_source(rules),
        "py.typed": "",
        **{
            f"_runtime/{f.name}": f.read_text(encoding="utf-8")
            for f in runtime
            if f.name.endswith(".py")
        },
    }
    return {f"{package_name(rules.id)}/{name}": text for name, text in contents.items()}


def package_name(id: str) -> str:
    """`<id>_rules`, changed only where an `import` statement could not name that."""
    letters = unicodedata.normalize("NFKC", id)  # as Python reads a name
    name = "".join(it if f"_{it}".isidentifier() else f"u{ord(it):x}" for it in letters)
    return f"{name}_rules" if name.isidentifier() else f"book_{name}_rules"
