"""The schema of a character sheet. It knows shapes and ids; prices and order need the validator."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from ...formula.tree import Formula
from ...runtime.replay.sheets import FORMAT
from ...runtime.values.rules import Entry, Named, Section, Stage
from .spelling import spellings
from .state import state_schema
from .values import (
    DRAFT,
    FOR_APPS,
    SCALAR,
    Hints,
    Schema,
    ValueSchemas,
    keyed,
    number,
    one_of,
    one_or_list,
    rating,
)

_FREE_TEXT: Schema = {
    "name": {"description": "A name, in your own words.", "type": SCALAR},
    "notes": {"description": "Anything that you want to keep here."},
}
_WAIVE = {"description": "Rules that the GM waives in this step, as `rule: reason`."}


def sheet_schema(hints: Hints) -> Schema:
    rules, values = hints.rules, ValueSchemas(hints)
    stages = {stage.id: stage for stage in rules.stages}
    books = [Named(rules.id, rules.name, formerly=rules.formerly)]
    books += [Named(id, id) for id in rules.bases]
    plays = rules.pools or rules.links or any(section.play for section in rules.sections)
    sheet = _with_keys(
        keyed(hints.group("stages"), lambda stage: _stage(values, stages[stage.id])),
        {
            "rulebook": {
                "description": "The rulebook that judges this sheet, or a list with expansions.",
                "if": {"type": "array"},
                "then": {"items": {"type": "string"}},
                "else": {
                    **one_of([(book, book.name) for book in books], "rulebook"),
                    "patternErrorMessage": f"This is checked as a sheet for `{rules.id}`.",
                },
            },
            **_FREE_TEXT,
            "options": {
                "description": "The optional rules in force.",
                **one_or_list({"type": SCALAR, **one_of(hints.group("options"), "option")}),
            },
            "start": _start(values),
            hints.catalog.state_key: state_schema(values) | {"doNotSuggest": not plays},
            "format": {
                "description": "The version of the sheet format.",
                **number(True, 1, FORMAT),
            },
            "version": {"description": "The version of the rulebook that it was made for."},
        },
    )
    title = f"A character sheet for {rules.name}"
    return {"$schema": DRAFT, "description": title, **sheet, "$defs": values.definitions}


def _stage(values: ValueSchemas, stage: Stage[Formula]) -> Schema:
    def step() -> Schema:
        asked = (
            section.id
            for section in values.hints.rules.sections
            if section.asked and not section.play
        )
        sections = _sections(values, {*stage.buy, *stage.sell, *asked})
        drop = _sections(values, stage.sell)
        for id, schema in drop["properties"].items():
            # A custom entry is dropped by its bare name, which no schema can know.
            if any(values.hints.catalog.kinds[kind].custom for kind in _kinds(values, id)):
                drop["properties"][id] = {"anyOf": [schema, {}]}
        drop |= {"description": "Picks to give up, by section.", "doNotSuggest": not stage.sell}
        return _with_keys(sections, {"drop": drop, "waive": _WAIVE, **_FREE_TEXT})

    return one_or_list(values.define(f"step.{stage.id}", step))


def _kinds(values: ValueSchemas, section: str) -> tuple[str, ...]:
    return values.hints.catalog.sections.by_id[section].type.kinds


def _start(values: ValueSchemas) -> Schema:
    hints = values.hints
    budgets = keyed(hints.group("budgets"), lambda _: number(False, 0))
    start = _with_keys(
        _sections(values, [section.id for section in hints.rules.sections if not section.play]),
        {
            **{id: {"doNotSuggest": True} for id in budgets["properties"]},
            "budgets": {"description": "What is still unspent, by budget.", **budgets},
            "waive": _WAIVE,
            **_FREE_TEXT,
        },
    )
    return {"description": "A character with no history, in place of the opening stages.", **start}


def _sections(values: ValueSchemas, on_offer: Collection[str]) -> Schema:
    """All sections are accepted, since the GM may waive a stage's rules; few are suggested."""
    sections = {section.id: section for section in values.hints.rules.sections}
    schema = keyed(
        values.hints.group("sections"),
        lambda it: values.define(f"section.{it.id}", partial(_section, values, sections[it.id])),
    )
    for id, section in schema["properties"].items():
        if id not in on_offer:
            section["doNotSuggest"] = True
    return schema


def _section(values: ValueSchemas, section: Section[Formula]) -> Schema:
    kinds = section.type.kinds
    if section.form == "number":
        return number(section.type.base == "int")
    if section.form == "picks":
        return one_or_list(values.pick(kinds, section))
    name = f"rating.in.{section.id}" if section.ladder else f"rating.{section.rating_type}"
    figure = values.define(name, partial(rating, section))

    def rated(entry: Entry[Formula]) -> Schema:
        choices = values.hints.catalog.choices(entry.kind, entry, section)
        if choices and choices[0].type.kinds:
            return keyed(values.entries(choices[0].type.kinds), lambda _: figure)
        return keyed((), lambda _: figure, others=figure) if choices else figure

    return keyed(values.entries(kinds), rated, others={} if section.open else None)


def _with_keys(mapping: Schema, own: Schema) -> Schema:
    """Adds the keys that a sheet has in every rulebook."""
    any_case = {spellings(Named(key, key) for key in own): {}, **FOR_APPS}
    return mapping | {
        "properties": mapping["properties"] | own | mapping["properties"],
        "patternProperties": mapping.get("patternProperties", {}) | any_case,
    }
