"""Characters made at random."""

import json
from pathlib import Path

import pytest
import rulewright
from click.testing import CliRunner
from ruamel.yaml import YAML
from rulewright.cli import app
from shipped_books import shipped
from thoroughness import sized

RULES = Path(__file__).parents[2] / "rules"


def assert_finished(verdict):
    assert verdict.valid
    assert {b: x for b, x in verdict.budgets.items() if x.spent < x.allowed * 0.9} == {}


@pytest.mark.parametrize("id", ["lantern_road", "fantasy_hero", "maniakku", *sized([], ["ranma"])])
def test_characters_are_legal_varied_and_finished(id):
    sheets = rulewright.generate(shipped(id), seed=1, count=4)
    assert len({json.dumps(sheet) for sheet in sheets}) >= 3
    for sheet in sheets:
        assert_finished(rulewright.validate(shipped(id), sheet))


def test_cheap_and_free_things_do_not_crowd_out_what_spends_a_budget(tmp_path):
    """Three implants fit, and any implant rules out the spells."""
    implants = {f"i{n}": {"price": 30 if n < 3 else 1} for n in range(40)}
    book = {
        "kinds": {"implant": {"fields": {"price": "int"}}, "spell": {}},
        "entries": {"implant": implants, "spell": {"spark": {}, "ward": {}}},
        "sections": {
            "implants": {"pick": "implant", "limit": 3},
            "spells": {"pick": "spell", "limit": "if count(implants) == 0 then 2 else 0"},
        },
        "budgets": {"cash": {"allowed": 95}},
        "stages": {"creation": {"buy": {"implants": {"pay": {"cash": "price"}}, "spells": {}}}},
    }
    (tmp_path / "rulebook.yaml").write_text(json.dumps(book))
    for sheet in rulewright.generate(tmp_path, seed=1, count=3):
        assert_finished(rulewright.validate(tmp_path, sheet))


def test_a_seed_gives_the_same_characters():
    first, again, other = (rulewright.generate(shipped("lantern_road"), seed=n) for n in (1, 1, 2))
    assert first == again != other


def test_each_meets_the_condition():
    book, where = shipped("lantern_road"), "level == 4 and classes.scout >= 2 and not feats.tracker"
    for sheet in rulewright.generate(book, seed=2, count=3, where=where):
        assert rulewright.validate(book, sheet).valid and rulewright.evaluate(book, where, sheet)


def test_a_condition_that_takes_the_solver():
    book, where = shipped("fantasy_hero"), "characteristics.dex * characteristics.con == 187"
    assert rulewright.evaluate(book, where, rulewright.generate(book, seed=1, where=where)[0])


def test_a_half_made_sheet_keeps_what_it_has():
    creation = {"role": "combatant", "Techniques": {"Kick": 4}, "maneuvers": ["double_jump"]}
    [sheet] = rulewright.generate(
        shipped("ranma"), seed=3, sheet={"name": "Mei", "creation": creation}
    )
    assert_finished(rulewright.validate(shipped("ranma"), sheet))
    assert sheet["name"] == "Mei" and sheet["creation"]["Techniques"]["Kick"] >= 4
    assert (
        sheet["creation"]["maneuvers"][0] == "double_jump"
        and "jump" in sheet["creation"]["maneuvers"]
    )


def test_a_sheet_with_a_history_is_only_added_to():
    path = RULES / "lantern_road/sheets/wren.yaml"
    written = YAML(typ="safe").load(path)
    [sheet] = rulewright.generate(shipped("lantern_road"), seed=1, sheet=path, where="level >= 5")
    assert sheet["creation"] == written["creation"]
    assert sheet["journeys"][: len(written["journeys"])] == written["journeys"] != sheet["journeys"]


def test_yaml_and_json_say_the_same():
    call = ["generate", "lantern_road", "--seed", "5", "--count", "2"]
    text, data = (
        CliRunner().invoke(app, call + more).stdout for more in ([], ["--format", "json"])
    )
    assert list(YAML(typ="safe").load_all(text)) == [json.loads(x) for x in data.splitlines()]
    assert len(data.splitlines()) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--where", "skills.lore > 9"], 2, "there is no legal character where skills.lore > 9"),
        (["--where", "levle > 1"], 1, "did you mean `level`?"),
        (["--from", str(RULES / "lantern_road/sheets/mistakes.yaml")], 1, "mistakes.yaml:"),
        (["--count", "0"], 2, "--count"),
    ],
)
def test_what_cannot_be_made(arguments, status, words):
    result = CliRunner().invoke(app, ["generate", "lantern_road", *arguments])
    assert (result.exit_code, words in result.output) == (status, True), result.output
