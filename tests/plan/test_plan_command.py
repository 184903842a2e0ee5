"""What `plan` prints, and its exit status."""

import json
import shutil
from pathlib import Path

import pytest
import rulewright
from click.testing import CliRunner
from rulewright.cli import app

SHEETS = Path(__file__).parents[2] / "rules" / "lantern_road" / "sheets"
WREN = SHEETS / "wren.yaml"


def run(sheet, *arguments):
    return CliRunner().invoke(app, ["plan", "lantern_road", str(sheet), *arguments])


def test_the_steps_can_be_pasted_into_the_sheet(tmp_path):
    goal = "level >= 5 and sum(i.quantity for i in gear where i == oil) >= 3"
    result = run(WREN, goal, "--keep")
    assert result.exit_code == 0 and "{oil: {quantity: 3}}" in result.stdout
    sheet = Path(shutil.copy(WREN, tmp_path))
    sheet.write_text(sheet.read_text() + result.stdout.partition("on the sheet:\n\n")[2])
    assert rulewright.validate("lantern_road", sheet).valid
    assert rulewright.evaluate("lantern_road", goal, sheet)


def test_a_stage_written_as_one_step_must_first_become_a_list(tmp_path):
    sheet = tmp_path / "sheet.yaml"
    sheet.write_text("creation: {classes: {scout: 1}}\njourneys: {earned: 1}\n")
    assert "Make your one step a list item" in run(sheet, "level >= 2").stdout


def test_a_limit_is_a_reason_only_if_it_is_in_the_way():
    assert "cannot go above" in run(WREN, "skills.lore > 9").stdout
    assert "cannot go above" not in run(WREN, "level == 0").stdout


def test_json_has_the_cost_and_the_steps():
    found = json.loads(run(WREN, "classes.scout >= 2", "--format", "json").stdout)
    assert (found["reachable"], found["cost"]) == (True, {"experience": 8})
    assert found["steps"] == [{"earned": 7, "classes": {"scout": 2}}]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ((WREN, "skills.lore > 9"), 0, "Out of reach"),
        ((WREN, "feats.whirlwind", "--limit", "1"), 0, "No plan found, but there may be one"),
        ((WREN, "feats.tracker"), 0, "holds already"),
        ((WREN, "feats.trakcer"), 1, "did you mean `tracker`?"),
        ((WREN, "level + 1"), 1, "a condition"),
        ((WREN, "1 / (level - 3) > 1"), 1, "division by zero"),
        ((SHEETS / "mistakes.yaml", "level > 1"), 1, "mistakes.yaml:"),
        ((SHEETS / "nobody.yaml", "level > 1"), 2, "cannot_open"),
        ((SHEETS / "nobody.yaml",), 2, "cannot_open"),
        ((WREN, "level > 1", "--limit", "0"), 2, "--limit"),
    ],
)
def test_exit_status(arguments, status, words):
    result = run(*arguments)
    assert (result.exit_code, words in result.output) == (status, True), result.output


def test_without_a_goal_it_lists_what_is_for_sale():
    offers = json.loads(run(WREN, "--format", "json").stdout)["offers"]
    scout = next(offer for offer in offers if offer["id"] == "scout")
    assert (scout["rating"], scout["cost"], scout["available"]) == (2, {"experience": 8}, False)
    assert offers == [offer.to_dict() for offer in rulewright.offers("lantern_road", WREN)]


def test_an_invalid_sheet_that_is_no_file_is_refused():
    with pytest.raises(rulewright.RulesError, match="jouneys"):
        rulewright.plan("lantern_road", {"jouneys": []}, "level > 1")
