"""A rulebook's kinds and entries, arranged for looking up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...messages import joined, noun
from ...messages.language import ENGLISH
from .names import Index
from .rules import Entry, Kind, Named, Section
from .types import Field, Type


class Catalog:
    language = ENGLISH
    word_names: Mapping[str, tuple[str, ...]] = {}

    def __init__(self, kinds: Iterable[Kind[Any]], sections: Iterable[Section[Any]]) -> None:
        self.kinds = {kind.id: kind for kind in kinds}
        self._sections = {section.id: section for section in sections}
        self._entries: dict[tuple[str, ...], Index[Entry[Any]]] = {}

    def entries(self, kinds: tuple[str, ...]) -> Index[Entry[Any]]:
        if kinds not in self._entries:
            self._entries[kinds] = Index(e for kind in kinds for e in self.kinds[kind].entries)
        return self._entries[kinds]

    @cached_property
    def _quantity(self) -> Field:
        """A sheet knows it by its id alone, which is the same in every language."""
        name = self.language.label("verdict.quantity_name")
        return Field("quantity", name, Type("int"), default=1, min=1, names=("quantity",))

    def words(self, words: Iterable[str]) -> Index[Named]:
        return Index(Named(word, word, names=self.word_names.get(word, ())) for word in words)

    def noun(self, kinds: tuple[str, ...]) -> str:
        return joined("or", (noun(self.kinds[kind].name) for kind in kinds))

    def choices(
        self, kind: str, entry: Entry[Any] | None, section: Section[Any] | None = None
    ) -> tuple[Field, ...]:
        """What a player answers, in order: the entry's own, its kind's, the section's."""
        choices: tuple[Field, ...] = ()
        if section is None or section.entry_rules:
            choices = (entry.choices if entry else ()) + self.kinds[kind].choices
        if section is not None:
            choices += section.choices + ((self._quantity,) if section.quantity else ())
        if section is not None and section.source in self._sections:
            # Those of the pick that is meant, of which a sheet states enough to tell it apart.
            theirs = self.choices(kind, entry, self._sections[section.source])
            choices += tuple(
                replace(choice, optional=True, default=None, rank=None, recorded=False)
                for choice in theirs
                if choice is not self._quantity
            )
        return choices
