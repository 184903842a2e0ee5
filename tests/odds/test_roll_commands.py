"""`roll` and `odds` as they are typed."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from dice_books import book_of
from rulewright.cli import app
from rulewright.probability import percent

RULES = """
kinds: {skill: {}, weapon: {fields: {sides: int}}}
entries: {skill: {aim: {}}, weapon: {great_axe: {sides: 12}, knife: {sides: 4}}}
sections: {skills: {rate: skill}}
stages: {creation: {buy: {skills: {}}}}
rolls:
  shot: {result: d6 + skills.aim}
  swing:
    inputs: {weapon: weapon, extras: optional list of int}
    result: die(weapon.sides) + sum(extras)
  grab: {gives: weapon, result: if d4 == 1 then knife else great_axe}
  half: {result: d2 / 2}
  loot_die: {result: d6}
tables:
  loot:
    key: {from: 1, to: 6}
    roll: loot_die
    again: draws
    columns: {find: text, draws: {type: int, default: 0}}
    rows: {1-5: {find: Copper}, 6: {find: Two more, draws: 2}}
  hydra:
    key: {from: 1, to: 6}
    roll: loot_die
    again: heads
    columns: {heads: int}
    rows: {1-6: {heads: 2}}
  plain: {key: {from: 1, to: 1}, rows: {1: 1}}
"""


@pytest.fixture
def run(tmp_path):
    book_of(tmp_path, RULES)

    def run(command, *arguments, status=0):
        words = [command, str(tmp_path), *arguments, "--format", "json"]
        done = CliRunner().invoke(app, words, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout)

    return run


def test_a_seed_repeats_and_its_faces_score_the_same(run):
    rolls = [run("roll", "swing", "weapon=great_axe", "--seed", str(seed)) for seed in range(8)]
    assert rolls[3] == run("roll", "swing", "weapon=great_axe", "--seed", "3")
    assert len({rolled["result"] for rolled in rolls}) > 1
    assert rolls[0] == run("roll", "swing", "weapon=great_axe", f"--faces={rolls[0]['faces'][0]}")


@pytest.mark.parametrize("weapon", ["great_axe", '"great_axe"', "Great Axe"])
def test_inputs_are_written_as_on_a_sheet(run, weapon):
    assert run("roll", "swing", f"weapon={weapon}", "extras=[1, +2]", "--faces=12")["result"] == 15


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["shot", "--faces="], "too few faces"),
        (["shot", "--faces=1,2"], "too many faces"),
        (["shot", "--faces=7"], "a d6 cannot show"),
        (["shot", "--faces=x"], "is x, which a d6 cannot show"),
        (["shot", "--faces=1", "--seed=1"], "cannot go with"),
        (["shoot"], "no roll called"),
        (["swing"], "needs the input `weapon`"),
        (["swing", "knife"], "does not give an input its value"),
        (["swing", "weapon=knife", "weapon=knife"], "given twice"),
        (["swing", "weapon=[a"], "no weapon called"),
        (["loot", "a=1"], "takes no inputs"),
        (["tables.plain"], "cannot be drawn from"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(run, arguments, words):
    assert words in run("roll", *arguments, status=2)["problems"][0]["message"]


def test_a_roll_reads_the_sheet(run, tmp_path_factory):
    sheet = tmp_path_factory.mktemp("party") / "archer.yaml"
    sheet.write_text("creation: {skills: {aim: 3}}")
    assert run("roll", "shot", "--faces=2", "--sheet", str(sheet))["result"] == 5
    assert run("odds", "shot", "--sheet", str(sheet))["mean"] == "13/2"


def test_further_draws_are_followed_depth_first(run):
    rows = run("roll", "loot", "--faces=6,6,1,2,3")["rows"]
    assert [(row["key"], row["depth"]) for row in rows] == [(6, 0), (6, 1), (1, 2), (2, 2), (3, 1)]


def test_a_table_that_never_stops_is_refused_at_its_place(run):
    [problem] = run("roll", "hydra", status=1)["problems"]
    assert "more than 1000 draws" in problem["message"]
    assert "hydra" in RULES.split("\n")[problem["line"] - 2]


def test_odds_of_rows_entries_and_fractions(run):
    assert run("odds", "loot")["outcomes"] == {"1-5": "5/6", "6": "1/6"}
    assert list(run("odds", "grab")["outcomes"].items()) == [("great_axe", "3/4"), ("knife", "1/4")]
    assert run("odds", "half") == {
        "outcomes": {"1/2": "1/2", "1": "1/2"},
        "unresolved": 0,
        "mean": "3/4",
        "at_least": {"1/2": 1, "1": "1/2"},
    }


def test_only_what_is_certain_is_shown_as_certain():
    tiny = Fraction(1, 10**9)
    assert list(map(percent, [tiny, 1 - tiny, Fraction(1)])) == ["<0.01%", ">99.99%", "100.00%"]
