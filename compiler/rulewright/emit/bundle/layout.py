"""Formats JSON so that one change to the rules changes few lines."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

_spaced = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_text = json.encoder.encode_basestring
_WIDTH = 100


def laid_out(document: Mapping[str, object]) -> bytes:
    """The two outer levels grow with the book, so they have a line for each item."""
    return b"".join([piece.encode(errors="replace") for piece in _pieces(document)])


def _pieces(document: Mapping[str, object]) -> Iterator[str]:
    """As one text, a large bundle would take two or four bytes for each letter."""
    before = "{"
    for key, value in document.items():
        yield f"{before}\n {_text(key)}: "
        yield _value(value, " ", width=0)
        before = ","
    yield "\n}\n"


def _value(value: Any, margin: str, width: int = _WIDTH) -> str:
    """What is short stays on one line, and so does a formula's tree."""
    inner = margin + " "
    if isinstance(value, dict) and value:
        opening, closing = "{}"
        items = [
            f"{_text(key)}: {_text(item)}"
            if isinstance(item, str)
            else f"{_text(key)}: {_spaced(item) if key == 'tree' else _value(item, inner)}"
            for key, item in value.items()
        ]
    elif isinstance(value, list) and value:
        opening, closing = "[]"
        items = [_value(item, inner) for item in value]
    else:
        return str(value) if type(value) is int else _spaced(value)
    if len(line := ", ".join(items)) + 2 <= width:
        return f"{opening}{line}{closing}"
    between = ",\n" + inner
    return f"{opening}\n{inner}{between.join(items)}\n{margin}{closing}"
