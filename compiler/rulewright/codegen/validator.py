"""Validates sheets with generated code that is already compiled, without loading the compiler."""

from __future__ import annotations

from types import CodeType
from typing import Any

from ..messages import speaking
from ..runtime.play.cast import Cast
from ..runtime.replay.sheets import replay, validate
from ..runtime.values.book import LinkedBook
from ..runtime.values.character import Character
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Verdict


class Validator:
    def __init__(self, book: LinkedBook) -> None:
        self.book = book
        self.rules = book.rules

    def validate(self, sheet: object) -> Verdict:
        with speaking(self.rules.language):
            return validate(self.book, sheet)

    def character(self, sheet: object) -> Character:
        """As it stands in play."""
        with speaking(self.rules.language):
            return Cast(self.book).actor(sheet).character

    def granted_points(self, sheet: object) -> dict[tuple[str, str], Number]:
        """How much of each rating comes from grants that still stand, by section and entry."""
        histories = replay(self.book, sheet).progress.histories
        return {(id, str(entry)): history.total for (id, entry), history in histories.items()}


def load_code(code: CodeType) -> Validator:
    """From a whole compiled module."""
    namespace: dict[str, Any] = {"__name__": "generated_rules"}
    exec(code, namespace)
    return Validator(namespace["BOOK"])
