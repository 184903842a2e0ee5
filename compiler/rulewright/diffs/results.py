"""What a comparison finds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..runtime.values.address import Address
from ..runtime.values.numbers import Number, number_to_json
from ..runtime.values.verdict import Problem

Action = Literal[
    "added", "removed", "renamed", "repriced", "prerequisites_changed", "changed", "reworded"
]


@dataclass(frozen=True)
class Change:
    """One difference between two editions of a rulebook."""

    action: Action
    address: Address
    """In the new edition; of a removed thing, in the old. The book itself is at ""."""
    name: str
    noun: str
    _plural: str = field(repr=False)
    part: str = ""
    """Which part of the thing, in words."""
    old: str | None = None
    new: str | None = None
    breaks_apps: bool = False
    breaks_sheets: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if not key.startswith("_")}


class Figure(NamedTuple):
    """A number that differs for one sheet."""

    name: str
    old: Number
    new: Number

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "old": number_to_json(self.old), "new": number_to_json(self.new)}


@dataclass(frozen=True)
class SheetChange:
    """What the new edition means for one sheet."""

    sheet: str | None
    was_valid: bool
    valid: bool
    problems: tuple[Problem, ...]
    """The errors that it did not have before."""
    spent: tuple[Figure, ...]
    """By budget."""
    allowed: tuple[Figure, ...]
    purchases: tuple[Figure, ...]
    character: tuple[Figure, ...]
    """Ratings and derived values."""

    @property
    def became_illegal(self) -> bool:
        return self.was_valid and not self.valid

    def to_dict(self) -> dict[str, Any]:
        return {
            key: [item.to_dict() for item in value] if isinstance(value, tuple) else value
            for key, value in vars(self).items()
        }
