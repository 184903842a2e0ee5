"""The schemas take ladders, references, answers to grants and dice as the validator does."""

import json
from pathlib import Path

import pytest
import rulewright
from jsonschema import Draft7Validator
from ruamel.yaml import YAML
from rulewright.emit.schemas import schema_files
from rulewright.pages.wording import Wording
from rulewright.project.book import compiled

CARAVAN = Path(__file__).parents[1] / "site/caravan"
read = YAML(typ="safe").load


@pytest.fixture(scope="module")
def book():
    return rulewright.load(CARAVAN)


@pytest.fixture(scope="module")
def schemas(book):
    files = schema_files(Wording(compiled(book).model, compiled(book).program))
    return {name.split(".")[0]: Draft7Validator(json.loads(text)) for name, text in files.items()}


LAMP = "gear: [{name: Old Lamp}, {pack: red}]"


@pytest.mark.parametrize(
    ("step", "valid"),
    [
        ("traits: {vigour: D8, grace: 2}, skills: {lore: good}", True),
        ("traits: {vigour: d20}", False),
        ("stats: {might: d8}", False),
        ("calling: sailor, crafts: [swim, ride], knacks: [{homeland: marsh}]", True),
        (f"{LAMP}, held: [old lamp, {{pack: {{label: red, hand: left}}}}]", True),
        (f"{LAMP}, held: [{{Old Lamp: {{hand: left}}}}, {{pack: left}}]", True),
        (f"{LAMP}, held: [{{name: Old Lamp, hand: left}}]", True),
        (f"{LAMP}, held: [{{pack: {{lable: red}}}}]", False),
        ("gear: [{name: Old Sack}, {anvil: {inside: Old Sack}}]", True),
        ("gear: [{pack: red}, {anvil: {inside: {pack: red}}}]", True),
        ("weapons: [{axe: 3}], runes: [{keen: {blade: {axe: {plus: 3}}}}]", True),
        ("weapons: [axe], runes: [{keen: axx}]", False),
    ],
)
def test_a_sheet(book, schemas, step, valid):
    sheet = read(f"road: {{{step}}}")
    assert (schemas["sheet"].is_valid(sheet), rulewright.validate(book, sheet).valid) == (
        valid,
        valid,
    )


def test_the_book_itself(schemas):
    assert schemas["rules"].is_valid(json.loads(json.dumps(read(CARAVAN / "rulebook.yaml"))))


@pytest.mark.parametrize(
    ("damage", "valid"), [("2D6 + 1", True), ("1d12−2", True), (3, True), ("a lot", False)]
)
def test_dice(schemas, damage, valid):
    assert schemas["rules"].is_valid({"entries": {"weapon": {"club": {"damage": damage}}}}) == valid


def test_a_section_that_only_answers_grants_is_suggested(schemas):
    assert (
        "doNotSuggest" not in schemas["sheet"].schema["$defs"]["step.road"]["properties"]["crafts"]
    )
