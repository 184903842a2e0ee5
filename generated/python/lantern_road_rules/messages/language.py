"""A language: its entries of the catalogue, over the English ones, and its plural rules."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import Any

PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
RUNTIME_PARTS = ("common", "verdict")
"""All of the catalogue that a runtime reads."""

Entry = str | Mapping[str, str]
Template = list[tuple[str, str, str]]
"""Each stretch of text, with the name and the joint of the placeholder that follows it."""
Relation = tuple[int, bool, tuple[tuple[int, int], ...]]
"""A modulus or 0, and whether what it leaves of a number lies in one of these ranges."""
Plurals = Mapping[str, tuple[tuple[Relation, ...], ...]]
"""CLDR's rules for whole numbers. A category needs all the relations of any one of its lists."""

_ONE_IS_ONE: Plurals = {"one": (((0, True, ((1, 1),)),),)}


@cache
def catalogue(part: str, tag: str = "en") -> dict[str, Entry]:
    """One part, as it is shipped."""
    path = Path(__file__).parent / tag / f"{part}.json"
    entries: dict[str, Entry] = json.loads(path.read_bytes())
    return entries


@dataclass(frozen=True, eq=False)
class Language:
    tag: str = "en"
    """As in BCP 47."""
    messages: Mapping[str, Entry] = field(default_factory=dict)
    """By key. Any other is said in English, with English plurals."""
    plurals: Plurals = field(default_factory=lambda: _ONE_IS_ONE)
    words: Mapping[str, str] = field(default_factory=dict)
    """The translation of each of the book's bare words, which have spaces for `_` here."""
    singulars: Mapping[str, str] = field(default_factory=dict)
    """By the translated name of a budget or a pool: what one of it is called."""

    @cached_property
    def primary(self) -> str:
        return self.tag.partition("-")[0]

    @property
    def capitalises_nouns(self) -> bool:
        return self.primary in ("de", "gsw", "lb", "nds")

    def only(self, parts: Collection[str]) -> Language:
        kept = {key: it for key, it in self.messages.items() if key.partition(".")[0] in parts}
        return self if self is ENGLISH else replace(self, messages=kept)

    def part(self, part: str) -> dict[str, Entry]:
        """One whole part, for a script that knows only this language's plurals."""
        return {
            name: self.messages.get(f"{part}.{name}")
            or (entry if self.primary == "en" else by_exact_number(entry))
            for name, entry in catalogue(part).items()
        }

    def template(self, key: str, arguments: Mapping[str, Any]) -> Template:
        by, forms = self._forms.get(key) or self._read(key)
        if not by:
            return forms["other"]
        value = arguments[by]
        return forms.get(str(value)) or forms.get(self._category(key, value)) or forms["other"]

    def label(self, key: str) -> str:
        """An entry that has no argument."""
        return (self._forms.get(key) or self._read(key))[1]["other"][0][0]

    def joint(self, name: str) -> list[str]:
        """What stands between the items of a list, and what before the last."""
        if name not in self._joints:
            forms = (self.template(f"common.{name}", {"place": it}) for it in ("other", "last"))
            self._joints[name] = [form[1][0] for form in forms]
        return self._joints[name]

    def _category(self, key: str, value: object) -> str:
        if not isinstance(value, int | Fraction) or value.denominator != 1:
            return "other"
        return plural_category(self.plurals if key in self.messages else _ONE_IS_ONE, int(value))

    @cached_property
    def _joints(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def _forms(self) -> dict[str, tuple[str, dict[str, Template]]]:
        """By key: the argument that chooses among the entry's forms, if any does, and those."""
        return {}

    def _read(self, key: str) -> tuple[str, dict[str, Template]]:
        part, _, name = key.partition(".")
        entry = self.messages.get(key) or catalogue(part)[name]
        texts = {"other": entry} if isinstance(entry, str) else dict(entry)
        self._forms[key] = texts.pop("by", ""), {form: _parsed(it) for form, it in texts.items()}
        return self._forms[key]


ENGLISH = Language()


def by_exact_number(entry: Entry) -> Entry:
    """An English entry that is right under any plural rules: in French, 0 is `one` too."""
    if isinstance(entry, str):
        return entry
    return {"1" if form == "one" else form: text for form, text in entry.items()}


def plural_category(plurals: Plurals, number: int) -> str:
    def holds(modulus: int, inside: bool, ranges: tuple[tuple[int, int], ...]) -> bool:
        left = abs(number) % modulus if modulus else abs(number)
        return any(low <= left <= high for low, high in ranges) == inside

    for category, cases in plurals.items():
        if any(all(holds(*relation) for relation in case) for case in cases):
            return category
    return "other"


def _parsed(text: str) -> Template:
    split = [piece or "" for piece in PLACEHOLDER.split(text)] + ["", ""]
    return list(zip(split[::3], split[1::3], split[2::3], strict=True))
