"""The one way in which an author's values and text enter generated code."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from ..messages import Deferred

WIDTH = 100
_PLAIN = frozenset((int, bool, Fraction, type(None)))
_IMPORTED = ("Type", "Field", "Pick")


def literal(value: object) -> str:
    if isinstance(value, str):
        if not value.isprintable():
            return repr(str(value))
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if value is None or isinstance(value, int):
        return repr(value)
    if isinstance(value, Fraction):
        return f"Fraction({value.numerator}, {value.denominator})"
    raise TypeError(f"no literal for {type(value)}")


def comment(text: str) -> str:
    shown = text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
    return f"# {shown}"


@cache
def _defaults(shape: Hashable) -> list[tuple[str, object]]:
    cls: Any = shape
    if not is_dataclass(cls):
        return [(name, cls._field_defaults.get(name, MISSING)) for name in cls._fields]
    return [
        (f.name, f.default if f.default_factory is MISSING else f.default_factory())
        for f in fields(cls)
    ]


def data(value: Any, special: Callable[[Any], str | None], indent: int = 0) -> str:
    """Constructor calls that rebuild a value, leaving out what has its default."""
    if isinstance(value, str) or type(value) in _PLAIN:
        return literal(value)
    if type(value) is Deferred:
        return literal(str(value))
    if (written := special(value)) is not None:
        return written
    inner = indent + 4
    if isinstance(value, dict):
        opening, closing = "{", "}"
        items = [f"{literal(key)}: {data(item, special, inner)}" for key, item in value.items()]
    elif type(value) is tuple:
        opening, closing = "(", ")"
        items = [data(item, special, inner) for item in value]
    else:
        name = type(value).__name__
        opening, closing = f"{name}(" if name in _IMPORTED else f"rt.{name}(", ")"
        items = []
        for position, (key, default) in enumerate(_defaults(value.__class__)):
            item = getattr(value, key)
            if item is default:
                continue
            if default is MISSING and position == len(items) < 2:
                items.append(data(item, special, inner))
            elif item != default:
                items.append(f"{key}={data(item, special, inner)}")
    line = ", ".join(items) + ("," if opening == "(" and len(items) == 1 else "")
    if len(line) + len(opening) + indent < WIDTH - 14 and "\n" not in line:
        return opening + line + closing
    margin = " " * indent
    lines = "".join([f"{margin}    {item},\n" for item in items])
    return f"{opening}\n{lines}{margin}{closing}"
