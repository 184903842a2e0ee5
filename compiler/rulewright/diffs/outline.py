"""A thing of a bundle as labelled parts, without what the compiler derives from the rest.

A key that is not named here is still compared, under its own name, so no change goes unreported.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..formula.phrases import spaced
from ..formula.types import in_words
from ..runtime.values.address import Address
from .edition import Edition, Json
from .trees import read_type

Key = tuple[str, ...]
"""The bundle's key and, for an item of a list or a map, what tells it from the others."""

PROSE = ("text", "problem", "reading")
_DERIVED = {
    *("id", "kind", "address", "english", "differs", "order", "attributes", "prices", "section"),
    *("budget", "at", "from", "needed", "tracked", "fractional", "reads_character", "code"),
    *("general", "order_matters", "approvals", "paths", "clauses", "reads", "takes"),
    *("shortfall", "steady"),
}
_LABELS = {
    **dict.fromkeys(("scale", "rated", "amount", "body", "holds", "requires"), ""),
    "allowed": "allowance",
    "bases": "based on",
    "formerly": "former ids",
    "gives": "type of the result",
    "max": "maximum",
    "min": "minimum",
    "max_each": "most with the same answer",
    "refund_paid": "refunds what was paid",
    "text": "description",
    "until": "lapses after",
    "use_first": "paying first with",
    "when": "condition",
}
_NAMED = {
    "adjustments": "adjustment",
    "choices": "choice",
    "columns": "column",
    "fields": "field",
    "inputs": "input",
}
_BY_REFERENCE = {
    "buy": ("section", "buying"),
    "sell": ("section", "selling"),
    "pay": ("budget", "price in"),
    "refund": ("budget", "refund in"),
    "use_first": ("budget", "paying first with"),
}


class Part(NamedTuple):
    label: str
    value: Any = None
    """What is compared."""
    shown: str = ""
    parts: Mapping[Key, Part] = {}

    @property
    def summary(self) -> str:
        """Of a part that is new or gone."""
        told = (
            part.label
            if part.value is True
            else f"{part.label * (key != ('type',))} {part.summary}"
            for key, part in self.parts.items()
            if key[0] not in ("name", "message", *PROSE)
        )
        return self.shown or ", ".join(map(str.strip, told)) or "yes"


class Outline:
    def __init__(self, edition: Edition, address: Address) -> None:
        self._edition, self._thing = edition, edition.things[address]
        kind = edition.things.get(Address("kinds", self._thing.get("kind", "")), {})
        self._declared = kind.get("fields") or self._thing.get("columns", ())
        # A budget's stages follow from the prices.
        skipped = ("name", "stages") if address.group == "budgets" else ("name",)
        self.parts = self._parts({k: v for k, v in self._thing.items() if k not in skipped})

    def _parts(self, thing: Json) -> dict[Key, Part]:
        parts: dict[Key, Part] = {}
        for key, value in thing.items():
            if key == "requires":
                parts.update(_prerequisites(value))
            elif key in ("fields", "cells") and isinstance(value, dict):
                parts.update(self._values(value))
            elif key in (*_NAMED, *_BY_REFERENCE, "checks", "ranks", "rows"):
                parts.update(self._item(key, item) for item in value)
            elif key not in _DERIVED:
                parts[key,] = self._part(key, value, thing)
        return parts

    def _part(self, key: str, value: Any, whole: Json) -> Part:
        label = _LABELS.get(key, spaced(key))
        if key in PROSE:
            return Part(label, self._edition.prose(value), value)
        if key in ("grants", "bonuses"):
            return Part(label, _bare(value), "; ".join(effect["english"] for effect in value))
        if key in ("type", "gives"):
            words = in_words(read_type(value)).replace("a condition", "yes or no")
            return Part(label, value, words.replace("`", ""))
        if key == "default" or not isinstance(value, dict):
            return Part(label, value, self._edition.show(value, whole.get("type", {})))
        if "tree" in value:
            english = whole.get("english", "") if key == "holds" else value.get("english", "")
            return Part(
                label, value["tree"], english.removeprefix("Result: ").removeprefix("True if: ")
            )
        return Part(label, parts=self._parts(value))

    def _values(self, values: Json) -> Iterator[tuple[Key, Part]]:
        declared = {field["id"]: field for field in self._declared}
        for id, value in values.items():
            field = declared[id]
            label = "" if id == "value" else field["name"]
            yield ("values", id), Part(label, value, self._edition.show(value, field["type"]))

    def _item(self, key: str, item: Json) -> tuple[Key, Part]:
        id: Key
        if key in _NAMED:
            id, label = (item["id"],), f"{_NAMED[key]} {item['name']}"
        elif key in _BY_REFERENCE:
            noun, words = _BY_REFERENCE[key]
            id, label = (
                (item[noun],),
                f"{words} {self._edition.name(Address(noun + 's', item[noun]))}",
            )
        elif key == "ranks":
            id, label = (str(item["at"]),), f"rank {item['at']}"
        elif key == "rows":
            id, label = (_row_key(item, str),), f"row {_row_key(item, self._show_key)}"
            item = {"cells": item["cells"]}
        else:
            id = (Address(item["address"]).id, item["code"])
            label = "excludes" if item["code"] == "excluded" else f"check {spaced(id[0])}"
        return (key, *id), Part(label, parts=self._parts(item))

    def _show_key(self, key: str) -> str:
        return self._edition.show(key, self._thing["key"]["type"])


def _row_key(row: Json, show: Callable[[str], str]) -> str:
    low, high = row.get("from"), row.get("to")
    if "key" in row or low == high:
        return show(row.get("key", str(low)))
    return f"{low}+" if high is None else f"up to {high}" if low is None else f"{low} to {high}"


def _prerequisites(conditions: list[Json]) -> Iterator[tuple[Key, Part]]:
    """Their order, and how they are split into items, makes no difference."""
    terms = sorted(_terms(condition["holds"]["tree"] for condition in conditions), key=repr)
    yield ("requires",), Part("", terms, "; ".join(c["english"] for c in conditions))
    if messages := [c["message"]["tree"] for c in conditions if "message" in c]:
        yield ("message",), Part("message about prerequisites", messages)


def _terms(trees: Iterable[Any]) -> Iterator[Any]:
    for tree in trees:
        yield from _terms(tree[1:]) if isinstance(tree, list) and tree[0] == "and" else [tree]


def _bare(value: Any) -> Any:
    """Grants or bonuses with their formulas as plain trees."""
    if isinstance(value, list):
        return [_bare(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "tree" in value and not isinstance(value["tree"], dict):
        return value["tree"]
    return {
        key: _bare(item)
        for key, item in value.items()
        if key != "english" or isinstance(item, dict)
    }
