"""Looking up entries and choices as a bundle has them, in any spelling that a sheet may use."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .values.book import LinkedBook
from .values.calls import find
from .values.names import Index

_QUANTITY = {
    "id": "quantity",
    "names": ["quantity"],
    "type": {"base": "int"},
    "default": 1,
    "min": 1,
}


class Lookups:
    """The book finds what a name means, and its bundle has the data."""

    def __init__(self, book: LinkedBook, bundle: Mapping[str, Any]) -> None:
        self._book, self._entries = book, bundle["entries"]
        self._quantity = {**_QUANTITY, "name": book.language.label("verdict.quantity_name")}
        self._index = Index(book.rules.kinds)
        self._kinds = {kind["id"]: kind for kind in bundle["kinds"]}
        self._sections = {section["id"]: section for section in bundle["sections"]}

    def entries(self, kind: str) -> list[Any]:
        found = find(self._book, self._index, kind, "kind")
        listed = self._book.entries(found.members or (found.id,)).by_id.values()
        return [self._entries[entry.kind][entry.id] for entry in listed]

    def entry(self, kind: str, id: str) -> Any:
        book, found = self._book, find(self._book, self._index, kind, "kind")
        index = book.entries(found.members or (found.id,))
        entry = find(book, index, id, "entry", book.noun((found.id,)))
        return self._entries[entry.kind][entry.id]

    def choices(self, section: str | None, kind: str, id: str | None) -> list[Any]:
        book = self._book
        entry = {} if id is None else self.entry(kind, id)
        home = self._sections[find(book, book.sections, section, "section").id] if section else {}
        kind = entry["kind"] if entry else find(book, self._index, kind, "kind").id
        return self._choices(self._kinds[kind], entry, home)

    def _choices(self, kind: Any, entry: Any, section: Any) -> list[Any]:
        """As `Catalog.choices`, with the texts that only a bundle has."""
        sources = (entry, kind, section) if section.get("entry_rules", True) else (section,)
        choices = [choice for source in sources for choice in source.get("choices", ())]
        if section.get("quantity"):
            choices.append(self._quantity)
        if "source" in section:
            for choice in self._choices(kind, entry, self._sections[section["source"]]):
                if choice is not self._quantity:
                    kept = (key for key in choice if key not in ("default", "rank", "recorded"))
                    choices.append({key: choice[key] for key in kept} | {"optional": True})
        return choices
