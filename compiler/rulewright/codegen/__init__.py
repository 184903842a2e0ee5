"""The model as Python source, and loading that source.

Imports are late, so that loading code from the cache needs none of the compiler.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .program import Program, Validator

if TYPE_CHECKING:
    from ..model.rulebook import Rulebook

__all__ = ["Program", "Validator", "load", "python_package"]


def load(book: Rulebook, tracing: bool = False) -> Program:
    from .module import Module

    return Program(book, Module(book.rules, tracing))


def python_package(program: Program) -> dict[str, str]:
    """The files of `<id>_rules/`, with its own copy of the runtime, by path from its parent."""
    from importlib.resources import files

    root = files("rulewright")
    runtime = sorted((root / "runtime").iterdir(), key=lambda file: file.name)
    contents = {
        "__init__.py": (root / "codegen" / "package_init.py.in").read_text(encoding="utf-8"),
        "_rules.py": program.module.source,
        "py.typed": "",
        **{
            f"_runtime/{f.name}": f.read_text(encoding="utf-8")
            for f in runtime
            if f.name.endswith(".py")
        },
    }
    return {f"{program.rules.id}_rules/{name}": text for name, text in contents.items()}
