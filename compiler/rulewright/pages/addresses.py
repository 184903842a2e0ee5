"""Maps an address to the page that shows it and to that page's URL, as verdicts' links do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

from ..model.rulebook import Rulebook
from ..runtime.values.address import Address, file_name

_DEPTH = {
    "entries": 3,
    "graphs": 3,
    **dict.fromkeys(("kinds", "stages", "sections", "chapters", "rolls", "tables", "sheets"), 2),
    "actions": 2,
}


@lru_cache(maxsize=2**14)
def home_of(address: str) -> Address:
    """The address of the page itself."""
    keys = address.split(".")
    depth = _DEPTH.get(keys[0], 1)
    return Address(address) if len(keys) <= depth else Address(*keys[:depth])


@lru_cache(maxsize=2**12)
def path_of(address: str) -> str:
    """The page's file, without a suffix."""
    return "/".join(map(file_name, home_of(address).parts)) or "index"


@lru_cache(maxsize=2**15)
def url_of(address: str, suffix: str = ".html") -> str:
    anchor = "" if address == home_of(address) else f"#{quote(address)}"
    return f"{quote(path_of(address))}{suffix}{anchor}"


def root_of(address: str) -> str:
    """The way from a page up to the book's folder."""
    return "../" * home_of(address).count(".")


def is_neighbour(url: str) -> bool:
    """Whether it leads from the book's folder to a base's. That means nothing outside a site."""
    return url.startswith("../")


def things_by_group(book: Rulebook) -> dict[str, list[Address]]:
    """The sections, the budgets, the rulings and so on, each in the book's order. No entries."""
    things: dict[str, list[Address]] = {}
    for address in map(Address, book.about):
        if len(address.parts) == 2:
            things.setdefault(address.group, []).append(address)
    return things


def former_addresses(book: Rulebook, address: Address) -> Iterator[Address]:
    """Under each id that it or its kind has had. Its present address is among them."""
    homes = [parent] if (parent := address.parent) else []
    if address.group == "entries" and len(address.parts) == 3:
        kind = book.about[Address("kinds", parent.id)]
        homes += (Address("entries", old) for old in kind.formerly)
    return (home / id for home in homes for id in (address.id, *book.about[address].formerly))
