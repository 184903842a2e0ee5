"""Values as a sheet or a caller gives them, before they have a type."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...messages import Message, message
from .numbers import LARGEST

_CONTAINERS = (dict, list, tuple, Mapping)  # the concrete ones are quicker to test for


def is_empty(raw: object) -> bool:
    if isinstance(raw, str):
        return not raw.strip()
    return raw is None or (type(raw) is not int and isinstance(raw, _CONTAINERS) and not raw)


def as_text(raw: object) -> str | None:
    if isinstance(raw, str):
        return unicodedata.normalize("NFC", str(raw)).strip()
    if isinstance(raw, bool):
        return "true" if raw else "false"
    if isinstance(raw, int) and abs(raw) > LARGEST:
        return str(message("verdict.huge_number"))
    return str(raw) if isinstance(raw, int | float | Decimal | Fraction) else None


def quoted(raw: object) -> Message:
    text = as_text(raw)
    if text is not None and len(text) > 60:
        return message("verdict.found_long_text", start=text[:57])
    if text is not None:
        return message("verdict.found_text", text=text)
    if is_empty(raw):
        return message("verdict.found_nothing")
    return message("verdict.found_mapping" if isinstance(raw, Mapping) else "verdict.found_list")


def pairs(raw: Mapping[Any, object]) -> list[tuple[str, object]]:
    return [(k if isinstance(k, str) else as_text(k) or "", value) for k, value in raw.items()]
