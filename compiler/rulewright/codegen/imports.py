"""What generated code imports."""

from __future__ import annotations

import re
from collections.abc import Callable

from .. import runtime

_STANDARD = {
    "collections.abc": ("Sequence",),
    "fractions": ("Fraction",),
    "math": ("ceil", "floor", "trunc"),
}
_RUNTIME = {
    ".dice.sources": ("Dice",),
    ".values": ("functions as fn", "rules as rt"),
    ".values.book": ("Column", "LinkedBook"),
    ".values.character": ("Character as AnyCharacter",),
    ".values.numbers": ("Number",),
    ".values.rules": ("Rule",),
    ".values.things": ("Map", "Thing"),
    ".values.types": ("Field", "Pick", "Type"),
}
_TEXT_OR_COMMENT = re.compile(r""""(?:[^"\\]++|\\.)*"|'(?:[^'\\]++|\\.)*'|#.*""")


def imports_for(body: str) -> str:
    """Only what this code uses, with the runtime taken from the copy beside it."""
    code = _TEXT_OR_COMMENT.sub("", body)
    return _statements("._runtime", lambda name: bool(re.search(rf"{name}\b(?<!\w{name})", code)))


def _statements(package: str, is_used: Callable[[str], bool]) -> str:
    groups = ["from __future__ import annotations"]
    for prefix, modules in (("", _STANDARD), (package, _RUNTIME)):
        lines = []
        for module, names in modules.items():
            wanted = [name for name in names if is_used(name.split()[-1])]
            apart = wanted if " as " in names[0] else filter(None, [", ".join(wanted)])
            lines += [f"from {prefix}{module} import {listed}" for listed in apart]
        groups.append("\n".join(lines))
    return "\n\n".join(filter(None, groups))


EVERY_IMPORT = _statements(runtime.__name__, lambda _: True)
"""Enough for any formula, with the compiler's own runtime."""
