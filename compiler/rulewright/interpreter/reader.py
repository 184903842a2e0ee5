"""A bundle as a book that the runtime can use."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

from ..formula.types import is_number
from ..messages.language import Language
from ..messages.locales import canonical_tag, shipped_language
from ..runtime.values import rules as rt
from ..runtime.values.book import LinkedBook
from ..runtime.values.character import Character
from ..runtime.values.numbers import parse_number
from ..runtime.values.things import Thing
from ..runtime.values.types import Field, Pick, Type, Value
from ..source.released import read_edition
from .trees import Json, Trees, read_type

_PARTS: dict[str, type] = {
    "adjustments": rt.Adjustment,
    "bonuses": rt.Bonus,
    "bonus_types": rt.BonusType,
    "budgets": rt.Budget,
    "checks": rt.Condition,
    "grants": rt.Grant,
    "kinds": rt.Kind,
    "options": rt.Named,
    "links": rt.Link,
    "pools": rt.Pool,
    "sorts": rt.Named,
    "times": rt.Time,
    "ranks": rt.Rank,
    "rated": rt.Scale,
    "repeat": rt.Repeat,
    "requires": rt.Condition,
    "scale": rt.Scale,
    "sections": rt.Section,
    "stages": rt.Stage,
    "tables": rt.Table,
    "use_first": rt.Slot,
    **dict.fromkeys(("derived", "formulas", "rolls"), rt.Function),
    **dict.fromkeys(("choices", "columns", "fields", "inputs", "key"), Field),
}
"""The class of what a key holds, where that is an object other than a formula."""


def language_of(bundle: Json) -> Language:
    shipped = shipped_language(canonical_tag(bundle.get("language", "en")) or "en")
    messages = {**shipped.messages, **bundle.get("messages", {})}
    return dataclasses.replace(shipped, messages=messages, words=bundle.get("words", {}))


def book_of(bundle: Json) -> LinkedBook:
    trees = Trees(bundle)
    rules = _Reader(bundle, trees).read(rt.Rules, bundle)
    classes = {kind.id: type("Entry", (Thing,), {}) for kind in rules.kinds if not kind.members}
    trees.book = LinkedBook(rules, type("Character", (Character,), {}), classes)
    return trees.book


class _Reader:
    """A bundle's keys are the attributes of the runtime's classes, but for those in `_special`."""

    def __init__(self, bundle: Json, trees: Trees) -> None:
        self._bundle, self._trees = bundle, trees
        self._kinds = {kind["id"]: kind for kind in bundle["kinds"]}

    def read(self, cls: type, data: Json) -> Any:
        special = self._special(cls, data)
        names = (field.name for field in dataclasses.fields(cls))
        plain = {k: self._plain(k, data[k]) for k in names if k in data and k not in special}
        return cls(**plain, **special)

    def _plain(self, key: str, value: Any) -> Any:
        if isinstance(value, list):
            return tuple(self._plain(key, item) for item in value)
        if not isinstance(value, dict):
            return parse_number(value) if key in ("min", "max", "increment", "at") else value
        if "tree" in value:
            return self._trees.rule(value)
        return read_type(value) if key in ("type", "gives") else self.read(_PARTS[key], value)

    def _special(self, cls: type, data: Json) -> Json:
        def by(key: str, name: str, read: Callable[[Json], Any]) -> Json:
            return {key: {item[name]: read(item) for item in data.get(key, ())}}

        match cls:
            case rt.Rules:
                editions = tuple(map(read_edition, data.get("editions", ())))
                bases = data["moving_bases"]
                moving = tuple((it["section"], it["entry"]) for it in bases)
                play = {"actions": (), "turn_order": None, "sheet": ()}
                return {
                    "moving_bases": moving,
                    "editions": editions,
                    "language": language_of(data),
                    "word_names": data.get("word_names", {}),
                    **play,
                }
            case rt.Condition:
                holds = data["holds"]
                each = "clauses" in data and holds | {"tree": ["list", *holds["tree"][1:]]}
                met = self._trees.rule(each) if each else None
                return {"id": data["address"], "text": data["english"], "met": met, "shows": ()}
            case rt.Kind:
                entries = self._bundle["entries"].get(data["id"])
                return {
                    "attributes": self._attributes(data["id"]),
                    "entries": tuple(
                        self.read(rt.Entry, entries[id]) for id in data.get("order", ())
                    ),
                }
            case rt.Function:
                run = self._trees.definition(data).run
                body = run if data.get("reads_character") else partial(run, None)
                if any(data is roll for roll in self._bundle["rolls"]):
                    body = partial(self._trees.throwing, body)
                return {"body": rt.Rule(body, tuple(data["body"].get("reads", ())))}
            case rt.Entry:
                return {"fields": self._values(self._attributes(data["kind"]), data["fields"])}
            case rt.Grant:
                choices = data.get("choices", {})
                return {"choices": {id: self._trees.rule(rule) for id, rule in choices.items()}}
            case rt.Section:
                return {
                    "rating_type": "number" if data.get("fractional") else "int",
                    "needed": data.get("needed", False),
                    "records": {
                        id: self._trees.rule(rule) for id, rule in data.get("records", {}).items()
                    },
                    "ladder": tuple(
                        (it["label"], parse_number(it["at"])) for it in data.get("ladder", ())
                    ),
                }
            case rt.Pool:
                return {"whole": not data.get("fractional")}
            case rt.Stage:
                buy, sell = (partial(self.read, terms) for terms in (rt.Buy, rt.Sell))
                return by("buy", "section", buy) | by("sell", "section", sell)
            case rt.Buy | rt.Sell:
                key = "pay" if cls is rt.Buy else "refund"
                return by(key, "budget", lambda price: self._trees.rule(price["amount"]))
            case rt.Table:
                types = {column["id"]: read_type(column["type"]) for column in data["columns"]}
                keys = (
                    (row.get("key") or (row.get("from"), row.get("to"))) for row in data["rows"]
                )
                cells = (self._values(types, row["cells"]) for row in data["rows"])
                return {"rows": tuple(map(rt.Row, keys, cells))}
        if cls is Field and "default" in data:
            return {"default": self._value(read_type(data["type"]), data["default"])}
        return {}

    def _attributes(self, kind: str) -> dict[str, Type]:
        return {id: read_type(type) for id, type in self._kinds[kind].get("attributes", {}).items()}

    def _values(self, types: dict[str, Type], values: Json) -> Json:
        return {id: self._value(types.get(id, Type("int")), value) for id, value in values.items()}

    def _value(self, type: Type, value: Any) -> Value:
        if type.item and type.base == "list":
            return tuple(self._value(type.item, item) for item in value)
        if type.item:
            return {id: self._value(type.item, item) for id, item in value.items()}
        if type.base == "pick":
            return self._pick(type, {value: {}} if isinstance(value, str) else dict(value))
        return parse_number(value) if is_number(type) else value

    def _pick(self, type: Type, written: Json) -> Pick:
        if isinstance(written.get("name"), str):
            kind = next(kind for kind in type.kinds if self._kinds[kind].get("custom"))
            return Pick(
                kind, written.pop("name"), self._values(self._attributes(kind), written), True
            )
        [(id, answers)] = written.items()
        kind = next(kind for kind in type.kinds if id in self._bundle["entries"][kind])
        return Pick(kind, id, self._values(self._attributes(kind), answers))
