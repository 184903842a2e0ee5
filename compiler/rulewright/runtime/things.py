"""Values as generated code sees them: entries, maps and the character."""

from __future__ import annotations

import keyword
from collections.abc import Container, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Protocol, Self, TypeVar

from .names import fold
from .numbers import Number, number_to_json, show_number
from .types import Pick, Value

K_co = TypeVar("K_co", covariant=True)
V_co = TypeVar("V_co", covariant=True)
V = TypeVar("V")
N = TypeVar("N", int, Number)


class Thing(str):
    """An entry, perhaps with its choices answered.

    It is its own key as a string, so it compares and looks up at the speed of one: the id of a
    printed entry, `id.answer` for a specialty, `*name` for a custom entry, and empty if blank.
    """

    id: str = ""
    name: str = ""
    kind: str = ""
    custom: bool = False
    granted: bool = False
    quantity: int = 1
    stated: frozenset[str] = frozenset()
    answers: Mapping[str, Value] = {}
    """Its choices or custom fields, as plain data."""

    def but(self, key: str | None = None, /, **changes: object) -> Self:
        twin = type(self)(self if key is None else key)
        vars(twin).update(vars(self), **changes)
        return twin


class Map(Protocol[K_co, V_co]):
    """A dict whose keys are entries, and which an id looks up as well."""

    def __getitem__(self, key: str, /) -> V_co: ...
    def __contains__(self, key: object, /) -> bool: ...
    def __iter__(self) -> Iterator[K_co]: ...
    def __len__(self) -> int: ...
    def get(self, key: str, default: V, /) -> V_co | V: ...
    def values(self) -> Iterable[V_co]: ...


class Accounts(Protocol):
    def allowed(self, budget: str) -> Number: ...
    def spent(self, budget: str) -> Number: ...
    def left(self, budget: str) -> Number: ...
    def bonus(self, to: str, entry: Thing | None) -> Any: ...


class State:
    """A character. A rulebook's own class adds one attribute for each section."""

    options: frozenset[str]
    owned: Mapping[str, Container[str]]
    """For each section of picks, a quick way to ask for one."""
    approved: bool = True
    """What `gm(...)` answers."""
    step: Self
    stage: Self
    budgets: Accounts

    def with_bonuses(self, plain: N, to: str, entry: Thing | None = None) -> N:
        total: N = plain + self.budgets.bonus(to, entry)
        return total


_TAKEN = frozenset(
    [*dir(Thing), *dir(State), *State.__annotations__, *keyword.kwlist]
    + ["int", "bool", "str", "list", "dict"]
) - {"quantity"}


@cache
def attribute(id: str) -> str:
    """The Python attribute for a field or a section. No two ids share one."""
    if not id.isascii():
        return f"u_{id.encode().hex()}_"
    if not id[0].islower():
        return f"x_{id}_"
    return f"{id}_" if id in _TAKEN or id.endswith("_") else id


def to_json(value: object) -> Any:
    if type(value) is int or type(value) is str:
        return value
    if isinstance(value, Thing):
        return (value.name if value.custom else str(value)) or None
    if isinstance(value, (bool, str)) or value is None:
        return value
    if type(value) is list or type(value) is tuple:
        return [to_json(item) for item in value]
    if type(value) is not dict and isinstance(value, (int, Fraction)):
        return number_to_json(value)
    if isinstance(value, Pick):
        values = to_json(value.values)
        if value.custom:
            return {"name": value.id, **values}
        return {value.id: values} if values else value.id
    if isinstance(value, Mapping):
        return {to_json(key): to_json(item) for key, item in value.items()}
    assert isinstance(value, Iterable)
    return [to_json(item) for item in value]


def show(value: object) -> str:
    """A value in a sentence."""
    if isinstance(value, Thing):
        return value.name or "none"
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Fraction):
        return show_number(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{show(key)} {show(item)}" for key, item in value.items()) or "none"
    assert isinstance(value, Iterable)
    return ", ".join(map(show, value)) or "none"


def answer(thing: Thing, choice: str) -> str:
    """A choice in a form that is equal for equal answers."""
    value = getattr(thing, attribute(choice))
    if isinstance(value, Thing):
        return value
    return fold(value) if isinstance(value, str) else show(value)
