import json
from fractions import Fraction
from pathlib import Path

import pytest
import rulewright


def test_check_reports_every_phases_errors_in_one_run(project):
    project.edit("requires: scholar", "requires: scohlar")
    project.edit("allowed: 10", "alowed: 10")
    status, answer = project.json("check")
    found = [(p["code"], p["file"], p["line"], p["column"]) for p in answer["problems"]]
    file = "rules/demo/rulebook.yaml"
    assert (status, found) == (1, [("unknown_id", file, 8, 31), ("unknown_key", file, 17, 12)])


def test_a_diagnostic_shows_the_line_and_a_way_out(project):
    project.edit("points: {allowed: 10}", "points: {name: 点数, alowed: 10}")
    assert project.run("check").stdout == (
        "error[unknown_key]: a budget has no key called `alowed`\n"
        "  --> rules/demo/rulebook.yaml:17:22\n"
        "   |\n"
        "17 |   points: {name: 点数, alowed: 10}\n"
        "   |                        ^^^^^^\n"
        "help: did you mean `allowed`?\n"
        "\n"
        "Checked 1 rulebook: 1 error.\n"
    )


def test_only_strict_fails_on_a_warning(project):
    assert project.run("check", "--strict").exit_code == 0
    project.edit("formulas:\n", "formulas:\n  unused: 1\n")
    assert project.run("check").exit_code == 0
    assert project.run("check", "--strict").exit_code == 1
    assert project.run("build", "--strict").exit_code == 1


def test_github_annotations(project, monkeypatch):
    project.edit("allowed: 10", "alowed: 10")
    annotation = (
        "::error file=rules/demo/rulebook.yaml,line=17,col=12,title=unknown_key::"
        "a budget has no key called `alowed`%0Adid you mean `allowed`?"
    )
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    assert annotation in project.run("check", "--format", "github").stdout.splitlines()
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert annotation in project.run("check").stdout.splitlines()


def test_a_book_is_found_by_folder_main_file_or_declared_id(project):
    project.edit("kinds:", "id: declared\nkinds:")
    for name in ("demo", "declared", "rules/demo/", "rules/demo/rulebook.yaml"):
        assert project.json("eval", name, "skill_price") == (0, {"value": 2})


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "dmeo"),
        ("check", "rules"),
        ("check", "--stric"),
        ("validate", "demo"),
        ("check", "x" * 5000),
        ("build", "--out", "ash.yaml"),
        ("eval", "demo", "1", "--sheet", "missing.yaml"),
        ("validate", "demo", "rules"),
    ],
)
def test_a_wrong_call_exits_with_2(project, arguments):
    status, answer = project.json(*arguments)
    assert (status, len(answer["problems"])) == (2, 1)


def test_validate_shows_a_problem_on_the_sheets_own_line(project):
    project.edit("[scholar]", "[sage]", "ash.yaml")
    done = project.run("validate", "demo", "ash.yaml")
    assert done.exit_code == 1
    assert "--> ash.yaml:4:11\n   |\n 4 |   feats: [sage]\n   |           ^^^^\n" in done.stdout
    [problem] = project.json("validate", "demo", "ash.yaml")[1]["problems"]
    assert (problem["path"], problem["line"], problem["column"]) == ("creation.feats.0", 4, 11)


def test_the_character_and_the_ledger(project):
    assert project.run("validate", "demo", "ash.yaml", "--character", "--ledger").stdout == (
        "Character\n"
        "  Feats   Scholar\n"
        "  Skills  Lore 3\n"
        "  Wisdom  1 1/2\n"
        "\n"
        "Creation\n"
        "  Scholar                  2  Points\n"
        "  Lore 0 to 1                 granted by Scholar\n"
        "  Lore 1 to 3              2  Points\n"
        "    including Bookish: -2\n"
        "Budgets\n"
        "          allowed  spent  left\n"
        "  Points       10      4     6\n"
        "\n"
        "ash.yaml: valid\n"
    )


def test_an_unreadable_sheet_does_not_stop_the_others(project):
    project.write("tabs.yaml", "creation:\n\tfeats: []")
    status, *verdicts = project.json("validate", "demo", "tabs.yaml", "gone.yaml", "ash.yaml")
    assert status == 2
    assert [verdict["valid"] for verdict in verdicts] == [False, False, True]
    assert [verdict["sheet"] for verdict in verdicts] == ["tabs.yaml", "gone.yaml", "ash.yaml"]
    assert verdicts[0]["problems"][0]["line"] == 2


def test_house_rules_judge_a_sheet_written_for_their_base(project):
    project.write("house.yaml", "extends: demo\nchange:\n  budgets.points.allowed: 3\n")
    status, verdict = project.json("validate", "house.yaml", "ash.yaml")
    assert (status, [problem["code"] for problem in verdict["problems"]]) == (1, ["over_budget"])


def test_a_sheet_cannot_steer_the_terminal(project):
    project.write("ash.json", json.dumps({"rulebook": "demo", "creation": {"feats": ["\x1b]0;x"]}}))
    done = project.run("validate", "demo", "ash.json", "--ledger", "--character")
    assert done.exit_code == 1 and "\x1b" not in done.output


@pytest.mark.parametrize(
    ("formula", "value", "shown"),
    [
        ("wisdom", "3/2", "3/2"),
        ("-skills.lore", -3, "-3"),
        ("feats.scholar", True, "true"),
        ("[f for f in feats]", ["scholar"], "[scholar]"),
    ],
)
def test_eval(project, formula, value, shown):
    arguments = ("eval", "demo", formula, "--sheet", "ash.yaml")
    assert project.json(*arguments) == (0, {"value": value})
    assert project.run(*arguments).stdout == f"{shown}\n"


@pytest.mark.parametrize(("formula", "column"), [("1 + skil_price", 5), ("1 + 2 / (1 - 1)", 9)])
def test_eval_points_into_a_bad_formula(project, formula, column):
    status, answer = project.json("eval", "demo", formula)
    assert (status, [problem["column"] for problem in answer["problems"]]) == (1, [column])


def test_the_api_does_what_the_commands_do(project):
    book = rulewright.load(Path("rules/demo"))
    assert rulewright.evaluate(book, "wisdom", "ash.yaml") == Fraction(3, 2)
    verdict = project.json("validate", "demo", "ash.yaml")[1]
    assert rulewright.validate(book, "ash.yaml").to_dict() == verdict
    assert rulewright.check() == ()
    project.edit("allowed: 10", "allowed: ten")
    with pytest.raises(rulewright.RulesError, match="ten"):
        rulewright.load("demo")
    with pytest.raises(rulewright.UsageError):
        rulewright.load("nothing")


def test_every_public_name_exists_and_is_documented():
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    for name in rulewright.__all__:
        assert getattr(rulewright, name).__name__ == name
        assert f"`{name}" in manual


ROLLS = """\
rolls: {test: d6 + skills.lore, ratio: d6 / skills.lore, coin: d2}
tables:
  omen:
    key: {name: Face, from: 1, to: 2}
    roll: coin
    columns: {sign: text}
    rows: {1: Crow, 2: Dove}
"""


@pytest.mark.parametrize(
    "call",
    [
        "roll demo test --faces 2 --sheet",
        "roll demo omen --faces 2 --sheet",
        "odds demo test --sheet",
        "odds demo omen --sheet",
        "plan demo",
    ],
)
def test_an_answer_from_a_sheet_with_errors_comes_with_them(project, call):
    project.write("rules/demo/rolls.yaml", ROLLS)
    status, sound = project.json(*call.split(), "ash.yaml")
    assert (status, "problems" in sound) == (0, False)
    project.edit("creation", "creatoin", "ash.yaml")
    status, answer = project.json(*call.split(), "ash.yaml")
    assert (status, answer.keys()) == (1, {*sound, "problems"})
    assert [(it["file"], it["line"]) for it in answer["problems"]] == [("ash.yaml", 3)]
    done = project.run(*call.split(), "ash.yaml")
    assert done.exit_code == 1 and done.stdout
    assert done.stderr == project.run("eval", "demo", "1", "--sheet", "ash.yaml").stderr


@pytest.mark.parametrize("call", ["roll demo ratio", "odds demo ratio", "eval demo 1/skills.lore"])
def test_a_sheets_error_is_reported_beside_the_failure_that_it_causes(project, call):
    project.write("rules/demo/rolls.yaml", ROLLS)
    project.write("ash.yaml", "creation: {skills: {history: 3}}")
    status, answer = project.json(*call.split(), "--sheet", "ash.yaml")
    assert status == 1
    assert sorted(it["file"] == "ash.yaml" for it in answer["problems"]) == [False, True]


def test_the_apis_dice_carry_a_sheets_errors(project):
    project.write("rules/demo/rolls.yaml", ROLLS)
    sheet = {"creation": {"feats": ["sage"]}}
    rolled = rulewright.roll("demo", "test", faces=[4], sheet=sheet)
    assert tuple(rolled) == (4, (4,))
    drawn = rulewright.draw("demo", "omen", sheet=sheet)
    for answer in (rolled, drawn, rulewright.odds("demo", "test", sheet=sheet)):
        assert [problem.code for problem in answer.problems] == ["missing_prerequisite"]
    assert rulewright.roll("demo", "test", sheet="ash.yaml").problems == ()
