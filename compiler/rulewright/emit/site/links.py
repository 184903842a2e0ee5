"""Resolves the links and anchors of one page, alone or as a part of the one-page book."""

from __future__ import annotations

from urllib.parse import quote

from ...pages import blocks as b
from ...pages.addresses import home_of, url_of
from ...pages.elsewhere import Elsewhere
from ...runtime.values.address import Address
from .assets import SiteAssets


class PageLinks:
    """For one page, while it is written."""

    whole_book = False
    depth = 0
    """How many levels its headings are set lower."""

    def __init__(self, address: str, root: str, assets: SiteAssets, elsewhere: Elsewhere) -> None:
        self.address, self.root = address, root
        self._assets, self._elsewhere = assets, elsewhere
        self._anchored = {address}
        self.footnotes: dict[b.Inlines, str] = {}
        """The anchor of each that has been marked so far."""

    def href(self, address: str) -> str:
        return self._elsewhere.url(address, self.root) or self.root + url_of(address)

    def src(self, asset: str) -> str:
        return self.root + self._assets.url(asset)

    def footnote(self, note: b.Inlines) -> str:
        """Its anchor, which ends in its number."""
        return self.footnotes.setdefault(note, f"{self.address}.note-{len(self.footnotes) + 1}")

    def claim(self, anchor: str) -> bool:
        """Whether the anchor goes here. A rule that is quoted again keeps its one anchor."""
        if not anchor or anchor in self._anchored or home_of(anchor) != self.address:
            return False
        self._anchored.add(anchor)
        return True


class WholeBookLinks(PageLinks):
    """For a page as one part of the whole book, where most links stay within the file."""

    whole_book = True

    def __init__(
        self, address: Address, included: frozenset[str], assets: SiteAssets, elsewhere: Elsewhere
    ) -> None:
        super().__init__(address, "", assets, elsewhere)
        self._included = included
        self.depth = 2 if address.group == "entries" else 1 if address else 0

    def href(self, address: str) -> str:
        if address and home_of(address) in self._included and not self._elsewhere.base_of(address):
            return "#" + (address if address.isascii() else quote(address))
        return super().href(address)
