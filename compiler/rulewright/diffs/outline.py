"""A thing of a bundle as labelled parts, without what the compiler derives from the rest.

A key that is not named here is still compared, under its own name, so no change goes unreported.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..formula.phrases import spaced
from ..formula.types import is_entry, is_known
from ..interpreter.trees import read_type
from ..messages import joined, translate
from ..runtime.values.address import Address
from ..runtime.values.types import Type
from .edition import Edition, Json

Key = tuple[str, ...]
"""The bundle's key and, for an item of a list or a map, what tells it from the others."""

PROSE = ("text", "problem", "reading")
_DERIVED = {
    *("book", "defaulted", "pinned", "answers"),
    *("id", "kind", "address", "english", "differs", "attributes", "prices", "section"),
    *("budget", "at", "from", "needed", "tracked", "fractional", "reads_character", "code"),
    *("general", "order_matters", "approvals", "paths", "clauses", "reads", "takes"),
    *("shortfall", "shows", "steady", "marked", "asked", "recursive", "recorded"),
    *("names", "rolls", "parts", "line"),
}
_DERIVED_IN = {"budgets": "stages", "kinds": "order"}
"""By group, a key that is the author's own elsewhere."""
_UNLABELLED = ("scale", "rated", "amount", "body", "holds", "requires", "value")
_OF_EFFECTS = ("english", "asks", "chosen", "shared", "whole")
"""What the compiler derives for a grant or a bonus."""
_NAMED = ("adjustments", "choices", "columns", "derived", "fields", "inputs", "records", "steps")
_OF_A_POOL = {"section": "one_for_each", "fractional": "fractions"}
"""Keys that the compiler derives elsewhere."""
_BY_REFERENCE = {
    **dict.fromkeys(("buy", "sell"), ("section", "sections")),
    **dict.fromkeys(("pay", "refund", "use_first"), ("budget", "budgets")),
}
"""For each list whose items name another thing: the key that does, and that thing's group."""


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
            part.summary if key[0] in ("type", "gives") else part.labelled_summary
            for key, part in self.parts.items()
            if key[0] not in ("name", "message", *PROSE)
        )
        return self.shown or joined("commas", map(str.strip, told)) or translate("common.yes")

    @property
    def labelled_summary(self) -> str:
        if self.value is True:
            return self.label
        return translate("diff.part_summary", label=self.label, value=self.summary)


class Outline:
    def __init__(self, edition: Edition, address: Address) -> None:
        self._edition, self._thing = edition, _in_one_form(edition.things[address])
        kind = edition.things.get(Address("kinds", self._thing.get("kind", "")), {})
        self._declared = kind.get("fields") or self._thing.get("columns", ())
        if address.group == "sheet":  # a table's columns have more than names
            self._thing["headings"] = self._thing.pop("columns", [])
        if address.group == "pools":
            self._thing = {_OF_A_POOL.get(key, key): it for key, it in self._thing.items()}
        skipped = ("name", _DERIVED_IN.get(address.group))
        self.parts = self._parts(
            _as_written({k: v for k, v in self._thing.items() if k not in skipped})
        )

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
        label = key_label(key)
        if key in PROSE:
            return Part(label, self._edition.prose(value), value)
        if key in ("grants", "bonuses"):
            return Part(
                label, _bare(value), joined("semicolons", (effect["english"] for effect in value))
            )
        if key in ("costs", "effects"):
            return Part(
                label, _bare(value), "\n".join(it.get("english", "") for it in value).strip()
            )
        if key == "ties":
            figures = [tie["value"] for tie in value]
            return Part(
                label,
                _bare(figures),
                joined("semicolons", (it.get("english", "") for it in figures)),
            )
        if key == "sorts":
            return Part(label, value, joined("commas", (sort["name"] for sort in value)))
        if key == "show":
            return Part(label, _bare(value))
        if key in ("resets", "ends") and isinstance(value, list):
            times = (self._edition.name(Address("times", id)) for id in value)
            return Part(label, value, joined("commas", times))
        if key == "ladder":
            rungs = (
                translate("diff.rung", label=it["label"], rating=str(it["at"])) for it in value
            )
            return Part(label, value, joined("commas", rungs))
        if key in ("type", "gives"):
            return Part(label, value, _type_words(read_type(value)))
        if key == "default" or not isinstance(value, dict):
            return Part(label, value, self._edition.show(value, whole.get("type", {})))
        if "tree" in value:
            english = whole.get("english", "") if key == "holds" else value.get("english", "")
            if key == "body" and "\n" not in english:
                english = english.partition(": ")[2]  # A lone step needs no label.
            return Part(label, value["tree"], english)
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
            id, label = (item["id"],), _item_label(key, item["name"])
        elif key in _BY_REFERENCE:
            reference, group = _BY_REFERENCE[key]
            id = (item[reference],)
            label = _item_label(key, self._edition.name(Address(group, *id)))
        elif key == "ranks":
            id, label = (str(item["at"]),), _item_label(key, str(item["at"]))
        elif key == "rows":
            id, label = (_row_id(item),), self._row_label(item)
            item = {"cells": item["cells"]}
        else:
            id = (Address(item["address"]).id, item["code"])
            label = _item_label("excludes" if item["code"] == "excluded" else key, spaced(id[0]))
        return (key, *id), Part(label, parts=self._parts(item))

    def _row_label(self, row: Json) -> str:
        low, high = row.get("from"), row.get("to")
        if "key" in row or low == high:
            return _item_label("rows", self._edition.show(_row_id(row), self._thing["key"]["type"]))
        if low is None:
            return translate("diff.rows_up_to", high=high)
        return translate(
            "diff.rows_from" if high is None else "diff.rows_between", low=low, high=high
        )


def _in_one_form(value: Any) -> Any:
    """Without what depends on the rest of the book.

    `effective` is written as a sum only while all bonuses add, and the steps of a roll are marked
    only while there are actions, or bonuses on them.
    """
    if isinstance(value, dict):
        return {key: _in_one_form(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    match items := [_in_one_form(item) for item in value]:
        case ["+", plain, ["bonus", to, *entry]]:
            return ["effective", to, plain, ["list"], *entry]
        case ["figure", str(name), plain, *_] if name.startswith("rolls."):
            return plain
        case ["let", name, ["local", same], body] if name == same:
            return body
    return items


def _as_written(thing: Json) -> Json:
    """Joins the two halves of a section's records, and drops the input of a kind's values."""
    thing = dict(thing)
    if rules := thing.get("records"):
        choices = thing["choices"]
        thing["choices"] = [it for it in choices if not it.get("recorded")]
        thing["records"] = [
            {k: v for k, v in it.items() if k != "optional"} | {"amount": rules[it["id"]]}
            for it in choices
            if it.get("recorded")
        ]
    if "derived" in thing:
        thing["derived"] = [value | {"inputs": ()} for value in thing["derived"]]
    if "source" in thing:  # a credit has a key of that name too
        thing["picks_from"] = thing.pop("source")
    return thing


def _row_id(row: Json) -> str:
    low, high = row.get("from"), row.get("to")
    return str(row.get("key", low if low == high else f"{low}..{high}"))


def key_label(key: str) -> str:
    if key in _UNLABELLED:
        return ""
    return translate("diff.key", key=key, spaced=spaced(key))


def _item_label(key: str, name: str) -> str:
    return translate("diff.item", list=key, name=name)


def _type_words(type: Type) -> str:
    forms = {"words": type.words, "dice": type.dice, "owned": type.section, "entry": is_entry(type)}
    base = next((form for form, applies in forms.items() if applies), type.base)
    return translate(
        "diff.type",
        base="any_list" if base == "list" and not is_known(type) else base,
        words=type.words,
        kinds=type.kinds,
        section=type.section,
        parts=[
            translate("diff.result", name=name, type=_type_words(part)) for name, part in type.parts
        ],
        item=type.item and _type_words(type.item),
    )


def _prerequisites(conditions: list[Json]) -> Iterator[tuple[Key, Part]]:
    """Their order, and how they are split into items, makes no difference."""
    terms = sorted(_terms(condition["holds"]["tree"] for condition in conditions), key=repr)
    yield ("requires",), Part("", terms, joined("semicolons", (c["english"] for c in conditions)))
    if messages := [c["message"]["tree"] for c in conditions if "message" in c]:
        yield ("message",), Part(translate("diff.prerequisites_message"), messages)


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
        if key not in _OF_EFFECTS or isinstance(item, dict)
    }
