"""Formats JSON so that one change to the rules changes few lines."""

from __future__ import annotations

import json

_spaced = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_text = json.encoder.encode_basestring
_WIDTH = 100
_ALWAYS_OPEN = 2
"""The outer levels, which grow with the book."""


def laid_out(value: object, depth: int = 0) -> str:
    """What is short stays on one line, and so does a formula's tree."""
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, int):
        return str(value).lower()  # `True` too
    if not isinstance(value, (dict, list)) or not value:
        return _spaced(value)
    if isinstance(value, list):
        opening, closing = "[]"
        items = [laid_out(item, depth + 1) for item in value]
    else:
        opening, closing = "{}"
        items = [
            f"{_text(key)}: {_spaced(item) if key == 'tree' else laid_out(item, depth + 1)}"
            for key, item in value.items()
        ]
    if depth >= _ALWAYS_OPEN and sum(map(len, items)) + 2 * len(items) <= _WIDTH:
        return f"{opening}{', '.join(items)}{closing}"
    margin = "\n" + " " * depth
    return f"{opening}{margin} {f',{margin} '.join(items)}{margin}{closing}"
