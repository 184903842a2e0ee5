"""Foundry's ids for a book's things, and the UUID to which a link to an address leads."""

from __future__ import annotations

import hashlib
import re
from functools import cache
from urllib.parse import quote

from ...pages import blocks as b
from ...pages.addresses import home_of
from ...pages.assets import published_paths
from ...pages.reference import Reference
from ...runtime.values.address import Address
from ..naming import distribution_name
from .omissions import without_diagrams

JOURNALS, TABLES = "journals", "tables"
_ANCHOR = re.compile(r"[\w.-]+")


class Targets:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.module = distribution_name(reference.book.id).lower()
        self.assets = {
            path: f"assets/{to}" for path, to in published_paths(reference.assets).items()
        }
        """From each path in the book's folder to the one in the module."""
        self.rollers: dict[str, str] = {}
        """By the address of a roll or a table: the enricher that rolls it."""
        self._pages = frozenset(reference.addresses)
        self.anchors = cache(self._anchors)

    def id(self, sort: str, address: str, part: str = "") -> str:
        """Sixteen letters and digits, which stay the same from one edition to the next."""
        name = "\n".join((self.module, sort, self._first_address(Address(address)), part))
        return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]

    def _first_address(self, address: Address) -> str:
        """Under the first id that `formerly` lists for it, and for its kind."""
        about, home = self._reference.book.about, address.parent
        if not home or address not in about:
            return address
        if address.group == "entries":
            home = Address("entries", (*about[Address("kinds", home.id)].formerly, home.id)[0])
        first = home / (*about[address].formerly, address.id)[0]
        return first if self._reference.moved.get(first) == address else address

    def uuid(self, address: str) -> str:
        """Of its page, with the heading if it has one. Empty if the module lacks that page."""
        home = home_of(address)
        if home not in self._pages:
            return ""
        journal = f"Compendium.{self.module}.{JOURNALS}.JournalEntry.{self.id('journal', home)}"
        anchor = f"#{address}" if address in self.anchors(home) else ""
        return f"{journal}.JournalEntryPage.{self.id('page', home)}{anchor}"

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
