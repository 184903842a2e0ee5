"""What package managers call a book."""

from __future__ import annotations

import re


def distribution_name(id: str) -> str:
    """`<id>-rules` in ASCII letters, digits and hyphens."""
    return re.sub(r"[^A-Za-z0-9]+", "-", id.encode("punycode").decode() + "-rules").strip("-")
