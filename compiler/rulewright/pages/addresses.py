"""Maps an address to the page that shows it and to that page's URL, as verdicts' links do."""

from __future__ import annotations

from functools import lru_cache
from urllib.parse import quote

from ..runtime.values.address import file_name

_DEPTH = {
    "entries": 3,
    "graphs": 3,
    **dict.fromkeys(("kinds", "stages", "sections", "chapters", "rolls", "tables", "sheets"), 2),
}


@lru_cache(maxsize=8192)
def home_of(address: str) -> str:
    """The address of the page itself."""
    parts = address.split(".")
    return ".".join(parts[: _DEPTH.get(parts[0], 1)])


def path_of(address: str) -> str:
    """The page's file, without a suffix."""
    return "/".join(map(file_name, home_of(address).split("."))) or "index"


@lru_cache(maxsize=8192)
def url_of(address: str, suffix: str = ".html") -> str:
    anchor = "" if address == home_of(address) else f"#{quote(address)}"
    return f"{quote(path_of(address))}{suffix}{anchor}"


def root_of(address: str) -> str:
    """The way from a page up to the book's folder."""
    return "../" * home_of(address).count(".")
