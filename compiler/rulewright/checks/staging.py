"""The characters of one example, each with the state that the example gives it."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from ..model.rulebook import Example, Rulebook
from ..runtime.play.cast import Cast, Sheets
from ..runtime.play.turns import Ordered, turn_order
from ..runtime.replay.journal import Journal
from ..runtime.values.book import LinkedBook
from ..runtime.values.raw import is_empty
from ..runtime.values.things import to_json
from ..runtime.values.types import Field

Histories = dict[tuple[int, ...], tuple[object, Journal]]
"""By the identities of a sheet's parts, which are kept alive here."""


class _Rehearsed(Cast):
    """Many examples give one sheet a state each, so its history is replayed once."""

    def __init__(self, book: LinkedBook, sheets: Sheets, histories: Histories) -> None:
        super().__init__(book, sheets)
        self._histories = histories

    def replay(self, sheet: Mapping[str, object]) -> Journal:
        state = next((key for key in sheet if str(key).lower() == self.book.state_key), "")
        history = {key: part for key, part in sheet.items() if key != state}
        if (parts := tuple(map(id, chain(*history.items())))) not in self._histories:
            self._histories[parts] = history, super().replay(history)
        _, played = self._histories[parts]
        journal = Journal(played.progress.fork())
        journal.problems += played.problems
        journal.state = None if is_empty(sheet.get(state)) else (sheet[state], (state,))
        return journal


class Staging:
    def __init__(
        self, rulebook: Rulebook, book: LinkedBook, histories: Histories | None = None
    ) -> None:
        self.histories: Histories = {} if histories is None else histories
        self.sheets: dict[str, Any] = {
            posixpath.normpath(name): sheet for name, sheet in rulebook.sheets.items()
        }
        self.cast = _Rehearsed(book, self.sheets.get, self.histories)

    def sheet(self, name: str, state: object = None) -> str:
        """Its name for the cast. With a state of its own, it is a character of its own."""
        name, key = posixpath.normpath(name), self.cast.book.state_key
        if state is None:
            return name
        others = {it: part for it, part in self.sheets[name].items() if it.lower() != key}
        own = f"{name}#{len(self.sheets)}"
        self.sheets[own] = others | {key: state}
        return own

    def character(self, stated: Any) -> Any:
        """A sheet's path, or `{sheet, state}`, or a list of either."""
        if isinstance(stated, list | tuple):
            return [self.character(item) for item in stated]
        if isinstance(stated, Mapping) and "sheet" in stated:
            return self.sheet(stated["sheet"], stated.get("state"))
        return stated

    def inputs(self, fields: Sequence[Field], stated: Mapping[str, Any]) -> dict[str, Any]:
        people = {it.id for it in fields if (it.type.item or it.type).base == "character"}
        return {id: (self.character if id in people else to_json)(it) for id, it in stated.items()}

    def turns(self, example: Example) -> Ordered:
        order = self.cast.book.rules.turn_order
        fighters: Sequence[Any] = example.fighters
        fields = order.inputs if order else ()
        inputs = [
            self.inputs(fields, it.get("inputs", {}) if isinstance(it, Mapping) else {})
            for it in fighters
        ]
        return turn_order(self.cast, self.character(fighters), inputs, faces=example.faces)
