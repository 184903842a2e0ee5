"""The types of values, and values as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .numbers import Number

Value = Any
"""A number, bool or text; an entry's id; a `Pick`; a tuple of values; or a dict of them by id."""


class Type(NamedTuple):
    base: Literal[
        "int",
        "number",
        "bool",
        "text",
        "entry",
        "pick",
        "list",
        "map",
        "results",
        "character",
        "unknown",
    ]
    kinds: tuple[str, ...] = ()
    """The kinds of an entry, a pick or a map's keys, with families spelt out."""
    words: tuple[str, ...] = ()
    """The only values of a text, from low to high, if it is limited."""
    item: Type | None = None
    """What a list or a map holds."""
    section: str = ""
    """For a pick that refers to an owned one: where that is held."""
    dice: bool = False
    """The text is dice, such as `2d6+1`."""
    parts: tuple[tuple[str, Type], ...] = ()
    """The names and types of a roll's results, whose value is a tuple."""
    foreign: bool = False
    """It is a pick of another character. Only the type checker needs to know."""


@dataclass(frozen=True)
class Field:
    """A field, a choice, an input or a column."""

    id: str
    name: str
    type: Type
    optional: bool = False
    default: Value = None
    min: Number | None = None
    max: Number | None = None
    custom: bool = True
    rank: int | None = None
    formerly: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    recorded: bool = False
    """The rules answer this choice when the pick is taken."""

    @property
    def required(self) -> bool:
        return not self.optional and self.default is None


class Pick(NamedTuple):
    """An entry with its choices answered, or a custom entry with its fields."""

    kind: str
    id: str
    """A custom entry's name."""
    values: Mapping[str, Value]
    custom: bool = False
