"""Values as generated code sees them: entries and maps."""

from __future__ import annotations

import keyword
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Protocol, Self, TypeVar

from ...messages import joined, message, show_number, word
from .names import fold
from .numbers import Number, number_to_json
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
    recorded_: tuple[str, ...] = ()
    """Those of its answers that the rules gave. The `_` keeps the name free for a field."""
    mark_: str = ""
    """Tells an owned pick from its other copies."""

    def but(self, key: str | None = None, /, **changes: object) -> Self:
        twin = type(self)(self if key is None else key)
        twin.__dict__ = self.__dict__ | changes
        return twin


class Map(Protocol[K_co, V_co]):
    """A dict whose keys are entries, and which an id looks up as well."""

    def __getitem__(self, key: str, /) -> V_co: ...
    def __contains__(self, key: object, /) -> bool: ...
    def __iter__(self) -> Iterator[K_co]: ...
    def __len__(self) -> int: ...
    def get(self, key: str, default: V, /) -> V_co | V: ...
    def values(self) -> Iterable[V_co]: ...


_OF_A_CHARACTER = "book options owned budgets approved step stage with_bonuses"
_TAKEN = frozenset(
    [*dir(Thing), *keyword.kwlist, *f"{_OF_A_CHARACTER} int bool str list dict".split()]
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
    if type(value) is list or type(value) is tuple:
        return list(map(to_json, value))
    if type(value) is dict:
        return {to_json(key): to_json(item) for key, item in value.items()}
    if isinstance(value, (bool, str)) or value is None:
        return value
    if isinstance(value, (int, Fraction)):
        return number_to_json(value)
    if isinstance(value, Pick):
        values = to_json(value.values)
        if value.custom:
            return {"name": value.id, **values}
        return {value.id: values} if values else value.id
    if isinstance(value, Mapping):
        return {to_json(key): to_json(item) for key, item in value.items()}
    if not isinstance(value, Iterable):
        # A character is its name. What else a sheet holds, such as a decimal, stays as it is.
        return (value.name_ or None) if hasattr(value, "name_") else value
    return [to_json(item) for item in value]


def show(value: object) -> str:
    """A value in a sentence."""
    if isinstance(value, Thing):
        return value.name or str(message("common.none"))
    if isinstance(value, str):
        return word(value)
    if isinstance(value, bool):
        return str(message("common.yes" if value else "common.no"))
    if isinstance(value, int | Fraction):
        return show_number(value)
    if not isinstance(value, Iterable):
        return vars(value).get("name_") or str(message("common.none"))  # a character
    items: Iterable[object] = map(show, value)
    if isinstance(value, Mapping):
        pairs = ((show(key), show(item)) for key, item in value.items())
        items = (message("common.entry_with_figure", entry=a, figure=b) for a, b in pairs)
    return joined("commas", items) or str(message("common.none"))


def answer(thing: Thing, choice: str) -> str:
    """A choice in a form that is equal for equal answers."""
    value = getattr(thing, attribute(choice))
    if isinstance(value, Thing):
        return value + value.mark_ if value.mark_ else value
    return fold(value) if isinstance(value, str) else show(value)


def fits(pattern: Thing, thing: Thing) -> bool:
    """Whether `thing` is that entry, with every answer that `pattern` states."""
    if pattern != thing:
        return False
    choices = [choice for choice in pattern.answers if choice not in ("quantity", "text")]
    return pattern.custom or all(_agrees(pattern, thing, choice) for choice in choices)


def _agrees(pattern: Thing, thing: Thing, choice: str) -> bool:
    wanted, found = (getattr(it, attribute(choice)) for it in (pattern, thing))
    if isinstance(found, Thing) and found.mark_ and not wanted.mark_:
        return fits(wanted, found)
    return answer(pattern, choice) == answer(thing, choice)
