"""Every sentence that a player or reader sees, by key. It needs only the standard library.

The key `verdict.over_budget` is `over_budget` in `en/verdict.json`. An entry there is a template:
`{name}` stands for an argument, and `{names:or}` for a list, joined as `common.or` says. An entry
may instead have several forms, chosen by the argument that `by` names: the form for that very
value, else for a number its plural category (`one`), else `other`.

An argument may hold links or styled runs. `pieces` leaves it whole, for the caller to set.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")


class Message(NamedTuple):
    """Something to say. `str` puts it in words."""

    key: str
    arguments: Mapping[str, Any]

    def __str__(self) -> str:
        return _text(pieces(self.key, self.arguments))

    def __hash__(self) -> int:
        return hash(self.key)


Words = Message | str
"""Plain text is an author's or a player's own."""


def message(key: str, /, **arguments: object) -> Message:
    return tuple.__new__(Message, (key, arguments))  # a verdict makes hundreds, and this is quicker


def translate(key: str, /, **arguments: object) -> str:
    """A message that is put in words at once."""
    return _text(pieces(key, arguments)) if arguments else _label(key)


@cache
def _label(key: str) -> str:
    return str(message(key))


def codes(texts: Iterable[str]) -> list[Message]:
    """Ids, each marked as something to type."""
    return [message("common.code", text=text) for text in texts]


def joined(joint: str, items: Iterable[object]) -> str:
    return _text(list_pieces(joint, items))


def pieces(key: str, arguments: Mapping[str, Any]) -> list[Any]:
    """The template's own text and its arguments, in the order in which they are read."""
    found: list[Any] = []
    for text, name, joint in template(key, arguments):
        if text:
            found.append(text)
        if joint:
            found += list_pieces(joint, arguments[name])
        elif name:
            value = arguments[name]
            found.append(str(value) if type(value) is int else value)
    return found


def list_pieces(joint: str, items: Iterable[Any]) -> list[Any]:
    """`joint` names an entry of `common.json`. Its `last` form, if it has one, ends the list."""
    listed = list(items)
    if len(listed) < 2:
        return listed
    between, last = _joint(joint)
    found = [piece for item in listed for piece in (between, item)]
    found[-2] = last
    return found[1:]


@cache
def _joint(name: str) -> list[str]:
    return [template(f"common.{name}", {"place": place})[1][0] for place in ("other", "last")]


def show_number(number: int | Fraction) -> str:
    """For people: `4`, `1/2`, `4 1/2`."""
    if type(number) is int:
        return str(number)
    whole, rest = divmod(max(number, -number), 1)
    if not whole or not rest:
        return str(number)
    return f"{'-' if number < 0 else ''}{whole} {rest}"


def _text(parts: list[Any]) -> str:
    return "".join([show_number(it) if type(it) is Fraction else str(it) for it in parts])


@cache
def catalogue(part: str) -> dict[str, Any]:
    entries: dict[str, Any] = json.loads((Path(__file__).parent / f"en/{part}.json").read_bytes())
    return entries


def template(key: str, arguments: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """Each stretch of text, with the name and the joint of the placeholder that follows it."""
    by, forms = _forms(key)
    if not by:
        return forms["other"]
    value = arguments[by]
    return forms.get(str(value)) or (value == 1 and forms.get("one")) or forms["other"]


@cache
def _forms(key: str) -> tuple[str, dict[str, list[tuple[str, str, str]]]]:
    """The argument that chooses among an entry's forms, if any does, and those forms."""
    part, _, name = key.partition(".")
    entry = catalogue(part)[name]
    texts = {"other": entry} if isinstance(entry, str) else dict(entry)
    return texts.pop("by", ""), {form: _parsed(text) for form, text in texts.items()}


def _parsed(text: str) -> list[tuple[str, str, str]]:
    split = [piece or "" for piece in _PLACEHOLDER.split(text)] + ["", ""]
    return list(zip(split[::3], split[1::3], split[2::3], strict=True))
