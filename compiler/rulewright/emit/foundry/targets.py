"""Foundry's ids for a book's things, and the UUID to which a link to an address leads."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from functools import cache
from urllib.parse import quote

from ...model.rulebook import Rulebook
from ...pages import blocks as b
from ...pages.addresses import home_of
from ...pages.assets import published_paths
from ...pages.reference import Reference
from ...runtime.values.address import Address
from ..naming import distribution_name
from .omissions import without_diagrams

JOURNALS, TABLES = "journals", "tables"
_ANCHOR = re.compile(r"[\w.-]+")


def module_id(book: str) -> str:
    return distribution_name(book).lower()


def _first_addresses(book: Rulebook) -> dict[str, str]:
    """Of each renamed thing: under the first id that `formerly` lists for it, and for its kind."""
    firsts = {}
    for address in map(Address, book.about):
        if (home := address.parent) and address == home_of(address):
            if address.group == "entries":
                kind = book.about[Address("kinds", home.id)]
                home = Address("entries", (*kind.formerly, home.id)[0])
            firsts[address] = home / (*book.about[address].formerly, address.id)[0]
    uses = Counter(firsts.values())
    return {now: it for now, it in firsts.items() if uses[it] == 1 and it not in book.about}


class Targets:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.module = module_id(reference.book.id)
        self.assets = {
            path: f"assets/{to}" for path, to in published_paths(reference.assets).items()
        }
        """From each path in the book's folder to the one in the module."""
        self.rollers: dict[str, str] = {}
        """By the address of a roll or a table: the enricher that rolls it."""
        self._first = _first_addresses(reference.book)
        self._pages = frozenset(reference.addresses)
        self.anchors = cache(self._anchors)

    def id(self, sort: str, address: str, part: str = "", module: str = "") -> str:
        """Sixteen letters and digits, which stay the same from one edition to the next."""
        name = "\n".join((module or self.module, sort, self._first.get(address, address), part))
        return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]

    def uuid(self, address: str) -> str:
        """Of its page, with the heading if it has one. Empty if no module has that page."""
        home = home_of(address)
        if base := self._reference.elsewhere.base_of(address):
            module, anchor = module_id(base), ""
        elif home in self._pages:
            module, anchor = self.module, f"#{address}" if address in self.anchors(home) else ""
        else:
            return ""
        journal, page = (self.id(sort, home, module=module) for sort in ("journal", "page"))
        pack = f"Compendium.{module}.{JOURNALS}"
        return f"{pack}.JournalEntry.{journal}.JournalEntryPage.{page}{anchor}"

    def table_uuid(self, address: str) -> str:
        return f"Compendium.{self.module}.{TABLES}.RollTable.{self.id('table', address)}"

    def url(self, asset: str) -> str:
        return f"modules/{self.module}/{quote(self.assets[asset])}"

    def _anchors(self, page: str) -> frozenset[str]:
        """Foundry scrolls only to headings."""
        blocks = without_diagrams(self._reference.page(page).blocks)
        anchors = (it.anchor for it in blocks if isinstance(it, b.Heading))
        return frozenset(
            it for it in anchors if _ANCHOR.fullmatch(it) and home_of(it) == page != it
        )
