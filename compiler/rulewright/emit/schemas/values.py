"""Schemas for ids and typed values, which rule files and sheets share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from ...formula.phrases import text_of
from ...formula.tree import Formula
from ...formula.types import is_number
from ...pages.addresses import things_by_group
from ...pages.wording import Wording
from ...runtime.values.address import Address
from ...runtime.values.numbers import Number
from ...runtime.values.rules import Entry, Named, Section
from ...runtime.values.types import Field, Type
from .spelling import DICE, NUMBER, spellings

Schema = dict[str, Any]
Described = Sequence[tuple[Named, str]]
"""Things, each with its hover text."""

DRAFT = "http://json-schema.org/draft-07/schema#"
SCALAR = ["string", "number", "boolean", "null"]
FOR_APPS: Schema = {"^_": {}}

_LONGEST_HOVER = 600
_LINK = re.compile(r"\[((?:\\.|[^\]\\])*)\]\(rule:[^)]*\)")
_TRUTH = [Named(word, word) for word in ("true", "false", "yes", "no", "on", "off")]


class Hints:
    """What an editor says of each thing."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.book = wording.book
        self.rules = wording.book.rules
        self.catalog = wording.things
        self._described: dict[str, list[tuple[Entry[Formula], str]]] = {}
        self._things = things_by_group(self.book)

    def about(self, address: str, *facts: str, entry: Entry[Formula] | None = None) -> str:
        about = self.book.about.get(address)
        text = ""
        if about and about.text:
            this = self.catalog.thing(entry.kind, entry.id) if entry else None
            text = _LINK.sub(r"\1", self.wording.markdown(about.text, this)).strip()
        if len(text) > _LONGEST_HOVER:
            text = text[:_LONGEST_HOVER].rpartition(" ")[0] + " …"
        return "\n\n".join(filter(None, (self.wording.name(address), text, "; ".join(facts))))

    def group(self, group: str) -> Described:
        """The sections, the budgets, the rulings or the like."""
        abouts = ((at, self.book.about[at]) for at in self._things.get(group, ()))
        return [(Named(at.id, it.name, formerly=it.formerly), self.about(at)) for at, it in abouts]

    def field(self, field: Field, owners: Iterable[str]) -> str:
        """`owners` are the addresses under which the field may have been declared."""
        sort = f"Takes {text_of(self.wording.sort(field))}."
        homes = (Address(owner, field.id) for owner in owners)
        home = next((address for address in homes if address in self.book.about), None)
        return self.about(home, sort) if home else f"{field.name}\n\n{sort}"

    def entries(self, kind_id: str) -> list[tuple[Entry[Formula], str]]:
        if kind_id in self._described:
            return self._described[kind_id]
        kind = next(kind for kind in self.rules.kinds if kind.id == kind_id)
        described = self._described[kind_id] = []
        for entry in kind.entries:
            facts = [
                f"{field.name}: {text_of(self.wording.data(value, field.type))}"
                for field in kind.fields
                if (value := entry.fields.get(field.id))
            ]
            address = Address("entries", kind.id, entry.id)
            described.append((entry, self.about(address, *facts, entry=entry)))
        return described


def one_of(things: Described, noun: str) -> Schema:
    """An id, suggested with its text, and accepted in every spelling that finds it."""
    return {
        "pattern": spellings(thing for thing, _ in things),
        "patternErrorMessage": f"There is no {noun} of this name.",
        **suggesting(things),
    }


def suggesting(things: Described) -> Schema:
    return {"anyOf": [*({"const": thing.id, "description": text} for thing, text in things), {}]}


def keyed(
    things: Described, value_of: Callable[[Any], Schema], others: Schema | None = None
) -> Schema:
    """A mapping from these things. A key in another spelling is accepted with any value."""
    schema: Schema = {
        "type": ["object", "null"],
        "properties": {thing.id: described(value_of(thing), text) for thing, text in things},
        "additionalProperties": False if others is None else others,
    }
    if things and others is None:
        schema["patternProperties"] = {spellings(thing for thing, _ in things): {}}
    return schema


def described(schema: Schema, text: str) -> Schema:
    # In draft 7, a reference hides whatever stands beside it.
    return {"description": text, **({"allOf": [schema]} if "$ref" in schema else schema)}


def one_or_list(item: Schema) -> Schema:
    return either({"type": "array"}, {"type": "array", "items": item}, item)


def either(test: Schema, then: Schema, otherwise: Schema) -> Schema:
    """`if` complains only of the form that was meant, and `anyOf` completes an empty value."""
    return {"if": test, "then": then, "else": otherwise, "anyOf": [otherwise, {}]}


def number(whole: bool, low: Number | None = None, high: Number | None = None) -> Schema:
    bounds = {"minimum": low, "maximum": high}
    return {
        "type": ["integer" if whole else "number", "string", "null"],
        "pattern": NUMBER,
        "patternErrorMessage": "This should be a number.",
        **{
            key: n if isinstance(n, int) else float(n) for key, n in bounds.items() if n is not None
        },
    }


def rating(section: Section[Formula]) -> Schema:
    """A number, or a label of the section's ladder."""
    figure = number(section.rating_type == "int")
    if not section.ladder:
        return figure
    labels = [(Named(label, label), f"{label}: a rating of {at}") for label, at in section.ladder]
    listed = ", ".join(label for label, _ in section.ladder)
    return figure | {
        "type": [*figure["type"], "boolean"],  # YAML may take a label for one
        "pattern": f"{NUMBER}|{spellings(label for label, _ in labels)}",
        "patternErrorMessage": f"This should be a number or one of {listed}.",
        **suggesting(labels),
    }


class ValueSchemas:
    """Makes the schemas of one file, and collects the definitions that they refer to."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.definitions: dict[str, Schema] = {}

    def define(self, name: str, make: Callable[[], Schema]) -> Schema:
        if name not in self.definitions:
            self.definitions[name] = {}  # a kind may hold picks of its own kind
            self.definitions[name] = make()
        return {"$ref": f"#/$defs/{quote(name)}"}

    def entries(self, kinds: Sequence[str]) -> list[tuple[Entry[Formula], str]]:
        return [entry for kind in kinds for entry in self.hints.entries(kind)]

    def entry(self, kinds: tuple[str, ...]) -> Schema:
        noun = self.hints.catalog.noun(kinds)
        return self.define(
            f"entry.{'-'.join(kinds)}",
            lambda: {"type": SCALAR, **one_of(self.entries(kinds), noun)},
        )

    def value(self, type: Type, field: Field | None = None) -> Schema:
        if is_number(type):
            bounds = (field.min, field.max) if field else ()
            return number(type.base == "int", *bounds)
        if type.base == "entry":
            return self.entry(type.kinds)
        if type.base == "pick" and type.section:
            # As in a section with `from`, which has no choices of its own.
            held: Section[Formula] = Section(
                f"owned.{type.section}",
                "",
                form="picks",
                type=type,
                entry_rules=False,
                source=type.section,
            )
            return self.pick(type.kinds, held)
        if type.base == "pick":
            return self.pick(type.kinds)
        if type.item is not None:
            item = self.value(type.item, field)
            if type.base == "list":
                return one_or_list(item)
            return keyed(self.entries(type.kinds), lambda _: item)
        if type.base == "bool":
            message = "This should be `true` or `false`."
            types = ["boolean", "string", "null"]
            return {"type": types, "pattern": spellings(_TRUTH), "patternErrorMessage": message}
        if type.dice:
            message = "This should be dice, such as `2d6+1`."
            return {"type": SCALAR, "pattern": DICE, "patternErrorMessage": message}
        if type.words:
            words = [(Named(word, word), word) for word in type.words]
            return {"type": SCALAR, **one_of(words, "possible answer")}
        return {"type": SCALAR}

    def record(self, fields: Iterable[Field], owners: Sequence[str]) -> Schema:
        by_id: Mapping[str, Field] = {field.id: field for field in fields}
        things = [
            (Named(f.id, f.name, formerly=f.formerly), self.hints.field(f, owners))
            for f in by_id.values()
        ]
        return keyed(things, lambda thing: self.value(by_id[thing.id].type, by_id[thing.id]))

    def pick(self, kinds: tuple[str, ...], section: Section[Formula] | None = None) -> Schema:
        name = f"pick.in.{section.id}" if section else f"pick.{'-'.join(kinds)}"
        return self.define(name, lambda: self._pick(kinds, section))

    def _pick(self, kinds: tuple[str, ...], section: Section[Formula] | None) -> Schema:
        catalog = self.hints.catalog
        in_section = [Address("sections", section.id, "choices")] if section else []

        def answers(entry: Entry[Formula]) -> Schema:
            choices = catalog.choices(entry.kind, entry, section)
            owners = [
                Address("entries", entry.kind, entry.id, "choices"),
                Address("kinds", entry.kind, "choices"),
            ]
            owner = f"{entry.kind}.{entry.id}" if entry.choices else entry.kind

            def make() -> Schema:
                if not choices:
                    return {"type": ["object", "null"], "additionalProperties": False}
                first = self.value(choices[0].type, choices[0])
                all = self.record(choices, owners + in_section)
                return either({"type": ["object", "null"]}, all, first)

            return self.define(f"choices.{section.id if section else ''}.{owner}", make)

        entries = self.entries(kinds)
        answered: Schema = keyed(entries, answers) | {"type": "object", "maxProperties": 1}
        for entry, _ in entries:
            if not catalog.choices(entry.kind, entry, section):
                answered["properties"][entry.id]["doNotSuggest"] = True
        printed = answered
        kind = next((catalog.kinds[id] for id in kinds if catalog.kinds[id].custom), None)
        if kind:
            fields = (*kind.fields, *catalog.choices(kind.id, None, section))
            owners = [
                Address("kinds", kind.id, "fields"),
                Address("kinds", kind.id, "choices"),
                *in_section,
            ]
            custom = self.record((field for field in fields if field.custom), owners)
            custom["properties"] |= {
                "name": {"description": f"The name of your own {kind.name.lower()}."},
                "text": {"description": "A description."},
            }
            custom["patternProperties"] = custom.get("patternProperties", {}) | FOR_APPS
            custom |= {"type": "object", "required": ["name"]}
            answered = either({"required": ["name"]}, custom, answered) if entries else custom
        bare = self.entry(kinds)
        if kind and section and section.source:
            # A custom pick that is owned goes by its bare name, which no schema can know.
            named = {"type": "object", "maxProperties": 1, "properties": printed["properties"]}
            answered = either({"required": ["name"]}, custom, named)
            bare = {"type": SCALAR, **suggesting(entries)}
        return either({"type": "object"}, answered, bare)
