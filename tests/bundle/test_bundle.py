"""What a bundle holds, and how it changes with the rules."""

import hashlib
import json
from difflib import ndiff
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from shipped_books import SHIPPED, shipped_outputs
from thoroughness import sized

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schemas/bundle.schema.json").read_bytes())
VALIDATOR = Draft202012Validator(SCHEMA)
RULES = """
id: demo
title: Demo
version: "2.0"
credits: [Made for this test]
licence: CC0
kinds:
  spell: {formerly: [charm], fields: {cost: number}}
  skill: {}
entries:
  skill: {lore: {}}
  spell:
    spark: {cost: 1/2, formerly: [flicker], credit: {source: An old book}}
    blaze:
      name: Blaze *[1]*
      cost: 3
      requires: spark and skills.lore >= 2
      text: "Follows [[spark]], for {{ 2 * cost }} points."
    inferno: {cost: 5, text: "After [[blaze]]."}
sections:
  skills: {rate: skill}
  spells: {pick: spell}
budgets: {points: {allowed: 10}}
stages:
  creation:
    buy:
      skills: {pay: {points: new}}
      spells: {pay: {points: 2 * cost}}
"""


@pytest.fixture
def text_of(tmp_path):
    def text_of(rules, name="demo"):
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "rulebook.yaml").write_text(rules, "utf-8")
        return BookOutputs(compiled(tmp_path / name)).bundle

    return text_of


@pytest.fixture
def bundle(text_of):
    return json.loads(text_of(RULES))


def faults(bundle):
    return [f"{error.json_path}: {error.message[:200]}" for error in VALIDATOR.iter_errors(bundle)]


@cache
def shipped(id):
    return json.loads(shipped_outputs(id).bundle)


# `ranma_critical` has all of `ranma`.
@pytest.mark.parametrize("id", sized([id for id in SHIPPED if id != "ranma"], SHIPPED))
def test_shipped_bundles_fit_the_schema(id):
    assert faults(shipped(id)) == []


def test_bundles_of_the_conformance_suite_fit_the_schema():
    games = [
        g for file in ROOT.glob("tests/conformance/*.json") for g in json.loads(file.read_bytes())
    ]
    assert games
    assert [fault for game in games for fault in faults(game["bundle"])] == []


def test_schema_is_closed_and_describes_every_key():
    Draft202012Validator.check_schema(SCHEMA)
    for shape in (SCHEMA, *SCHEMA["$defs"].values()):
        assert shape["description"]
        assert "properties" not in shape or shape["additionalProperties"] is False
        assert all(key["description"] for key in shape.get("properties", {}).values())


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"format": 1', '"format": 3'),
        ('"plural"', '"plurals"'),
        ('["owns"', '["has"'),
        ('"rating": 2', '"rating": 2.5'),
    ],
)
def test_schema_refuses_a_wrong_bundle(text_of, right, wrong):
    text = text_of(RULES)
    assert not faults(json.loads(text))
    assert faults(json.loads(text.replace(right, wrong)))


def test_a_prerequisite_is_structure_and_words(bundle):
    [needs] = bundle["entries"]["spell"]["blaze"]["requires"]
    assert needs["holds"]["tree"] == [
        "and",
        ["owns", ["entry", "spell", "spark"], ["section", "spells"]],
        [">=", ["rating", ["entry", "skill", "lore"], ["section", "skills"]], 2],
    ]
    assert "Spark" in needs["english"] and "Lore 2" in needs["english"]
    assert bundle["graph"] == [
        {"from": "entries.spell.spark", "relation": "unlocks", "to": "entries.spell.blaze"},
        {
            "from": "entries.skill.lore",
            "relation": "unlocks",
            "to": "entries.spell.blaze",
            "rating": 2,
        },
    ]


def test_a_price_is_worked_out_where_it_is_the_same_for_all(bundle):
    [fixed] = bundle["entries"]["spell"]["blaze"]["prices"]
    assert (fixed["stage"], fixed["cost"], fixed["english"]) == (
        "creation",
        {"points": 6},
        "6 Points",
    )
    [rising] = bundle["entries"]["skill"]["lore"]["prices"]
    assert "cost" not in rising and "new rating" in rising["english"]
    assert bundle["entries"]["spell"]["spark"]["fields"] == {"cost": "1/2"}


def test_text_has_links_by_address_and_live_values(bundle):
    spells = bundle["entries"]["spell"]
    assert spells["blaze"]["text"] == "Follows [Spark](rule:entries.spell.spark), for 6 points."
    assert spells["inferno"]["text"] == r"After [Blaze \*\[1\]\*](rule:entries.spell.blaze)."


def test_former_ids_and_credits(bundle):
    assert bundle["former_ids"] == {
        "kinds.charm": "kinds.spell",
        "entries.spell.flicker": "entries.spell.spark",
        "entries.charm.flicker": "entries.spell.spark",
        **{f"entries.charm.{id}": f"entries.spell.{id}" for id in ("spark", "blaze", "inferno")},
    }
    assert (bundle["version"], bundle["licence"]) == ("2.0", "CC0")
    assert bundle["credits"] == ["Made for this test"]
    assert bundle["entries"]["spell"]["spark"]["credit"] == {"source": "An old book"}


def test_hash_is_the_digest_of_the_rest(bundle):
    stated = bundle.pop("hash")
    rest = json.dumps(bundle, ensure_ascii=False, separators=(",", ":"))
    assert stated == f"sha256:{hashlib.sha256(rest.encode()).hexdigest()}"


def test_comments_and_folder_leave_no_trace(text_of):
    assert text_of("# A comment\n\n" + RULES, "elsewhere") == text_of(RULES)


def test_one_changed_figure_changes_few_lines(text_of):
    before, after = text_of(RULES), text_of(RULES.replace("cost: 5", "cost: 6"))
    added = [line for line in ndiff(before.splitlines(), after.splitlines()) if line[0] == "+"]
    # The last is the entry's line in `source`.
    assert [line.split('"')[1] for line in added] == ["hash", "fields", "prices", "inferno"]


def test_an_overlay_is_whole_and_marks_what_differs(text_of):
    text_of(RULES)
    overlay = """
    extends: ../demo
    change: {entries.spell.spark.cost: 1}
    remove: [entries.spell.inferno]
    entries: {spell: {gust: {cost: 2}}}
    """
    bundle = json.loads(text_of(overlay, "house"))
    marks = {id: spell.get("differs") for id, spell in bundle["entries"]["spell"].items()}
    assert marks == {"spark": "changed", "blaze": None, "gust": "added"}
    assert bundle["bases"] == ["demo"]
    assert {(it["action"], it["address"], it["by"]) for it in bundle["changes"]} == {
        ("changed", "entries.spell.spark.cost", "house"),
        ("removed", "entries.spell.inferno", "house"),
        ("added", "entries.spell.gust", "house"),
    }
    assert faults(bundle) == []
