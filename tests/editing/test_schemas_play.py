"""The schemas take play state as the validator does, and know the ids of play."""

import json
from pathlib import Path

import pytest
import rulewright
from jsonschema import Draft7Validator
from ruamel.yaml import YAML
from rulewright.emit.schemas import schema_files
from rulewright.pages.wording import Wording
from rulewright.project.book import compiled

SKIRMISH = Path(__file__).parents[1] / "language/skirmish.yaml"
read = YAML(typ="safe").load


@pytest.fixture(scope="module")
def book():
    return rulewright.load(SKIRMISH)


@pytest.fixture(scope="module")
def schemas(book):
    files = schema_files(Wording(compiled(book).model, compiled(book).program))
    return {name.split(".")[0]: Draft7Validator(json.loads(text)) for name, text in files.items()}


@pytest.mark.parametrize(
    ("state", "valid"),
    [
        ("spent: {stamina: 1, health: {lasting: 2}, edge: {axe: 1}}, gained: {Fury: 2}", True),
        ("conditions: [prone, {pick: {aided: 2}, lasts: {round: 1}}], shape: bear", True),
        ("wielded: axe, crew: crew.yaml, allies: [a.yaml, {name: B}], _app: 1, notes: x", True),
        ("spent: {fury: 1}", False),
        ("spent: {health: {grave: 1}}", False),
        ("spent: {stamina: -1}", False),
        ("conditions: [dizzy]", False),
        ("conditions: [{pick: prone, lasts: {week: 1}}]", False),
        ("merits: [lair]", False),
    ],
)
def test_a_state(book, schemas, state, valid):
    sheet = read(f"{{creation: {{weapons: [axe]}}, state: {{{state}}}}}")
    judged = not rulewright.validate(book, sheet).problems
    assert (schemas["sheet"].is_valid(sheet), judged) == (valid, valid)


@pytest.mark.parametrize(
    "slip", ["", "pass: day", "do: suffer", "resets: day", "for: weapons", "lasts: {round"]
)
def test_the_book_with_a_misspelt_id(schemas, slip):
    rules = SKIRMISH.read_text("utf-8")
    assert schemas["rules"].is_valid(read(rules.replace(slip, slip and f"{slip}x"))) == (not slip)
