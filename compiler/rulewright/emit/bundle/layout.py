"""Formats JSON so that one change to the rules changes few lines."""

from __future__ import annotations

import json
from functools import lru_cache

_spaced = json.JSONEncoder(ensure_ascii=False).encode
_key = lru_cache(maxsize=1024)(_spaced)
_WIDTH = 100
_ALWAYS_OPEN = 2
"""The outer levels, which grow with the book."""


def laid_out(value: object, depth: int = 0) -> str:
    """What is short stays on one line, and so does a formula's tree."""
    if type(value) is int:
        return str(value)
    if not isinstance(value, (dict, list)) or not value:
        return _spaced(value)
    if depth >= _ALWAYS_OPEN and len(line := _spaced(value)) <= _WIDTH:
        return line
    if isinstance(value, list):
        opening, closing = "[]"
        items = [laid_out(item, depth + 1) for item in value]
    else:
        opening, closing = "{}"
        items = [
            f"{_key(key)}: {_spaced(item) if key == 'tree' else laid_out(item, depth + 1)}"
            for key, item in value.items()
        ]
    margin = "\n" + " " * depth
    return f"{opening}{margin} {f',{margin} '.join(items)}{margin}{closing}"
