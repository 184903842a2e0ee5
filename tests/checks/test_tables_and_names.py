"""Dice against their tables, fields that hide other names, and the limit on the work of checks."""

import pytest
import rulewright
from rulewright.checks import study


@pytest.fixture
def check(tmp_path):
    def problems(text):
        (tmp_path / "rulebook.yaml").write_text(text)
        return [p for p in rulewright.check(tmp_path) if not p.code.startswith("unused_")]

    return problems


def weather(rolls, drawn=""):
    return f"""
sections: {{luck: {{number: int}}}}
stages: {{creation: {{buy: {{luck: {{}}}}}}}}
formulas: {{mood: {{inputs: {{n: int}}, value: weather(n)}}}}
rolls: {{throw: {rolls}}}
tables:
  weather: {{key: {{from: 1, to: 6}}, {drawn} rows: {{1: 10, 2-5: 20, 6: 30}}}}
""".replace("formulas: ", "formulas: " if "mood" in rolls else "# ")


LEAVES, UNROLLABLE = "roll_leaves_table", "unrollable_row"


@pytest.mark.parametrize(
    ("roll", "drawn", "expected"),
    [
        ("d6", "roll: throw,", {}),
        ("d8", "roll: throw,", {LEAVES: "no row for 7 and 8,"}),
        ("d6 - 1", "roll: throw,", {LEAVES: "no row for 0,", UNROLLABLE: "the row `6` "}),
        ("d3 * 2", "roll: throw,", {UNROLLABLE: "the row `1` "}),
        ("weather(d8)", "", {LEAVES: "no row for 7 and 8,"}),
        ("mood(d7)", "", {LEAVES: "no row for 7,"}),
        ("weather(d4)", "", {UNROLLABLE: "the row `6` "}),
        ("luck + weather(d7)", "", {LEAVES: "no row for 7,"}),
        ("'weather(min(d8, 6))'", "", {}),
        ("weather(d4 + luck)", "", {}),
        ("{let: {n: d8}, result: if n > 6 then luck else weather(n)}", "", {}),
        ("{inputs: {n: {type: int, default: 0}}, result: d4 + n}", "roll: throw,", {}),
    ],
)
def test_dice_are_held_against_their_table(check, roll, drawn, expected):
    found = {problem.code: problem.message for problem in check(weather(roll, drawn))}
    assert found.keys() == expected.keys()
    assert all(words in found[code] for code, words in expected.items())


@pytest.mark.parametrize(
    ("requires", "hidden"),
    [
        ("this.calling == calling", "sections.calling"),
        ("calling == calling", "sections.calling"),
        ("calling == thief", "sections.calling"),
        ("level >= this.level", "derived.level"),
        ("this.calling == sections.calling", None),
        ("calling == sections.calling", None),
        ("earned >= level", None),
        ("level == 1 or earned > 3", None),
    ],
)
def test_a_field_that_hides_what_was_meant_is_reported(check, requires, hidden):
    found = check(f"""
kinds:
  calling: {{}}
  knack: {{fields: {{calling: calling, level: int}}, requires: {requires}}}
entries: {{calling: {{thief: {{}}, sage: {{}}}}, knack: {{sneak: {{calling: thief, level: 1}}}}}}
derived: {{level: 1 + earned}}
sections:
  earned: {{number: int}}
  calling: {{pick: calling, single: true}}
  knacks: {{pick: knack}}
stages: {{creation: {{buy: {{earned: {{}}, calling: {{}}, knacks: {{}}}}}}}}
""")
    notes = [p.notes[0].text for p in found if p.code == "hidden_name"]
    assert notes == ([f"the field hides `{hidden}`"] if hidden else [])


HEAVY = "sum(i * a for i in 1..10000)"


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(study, "MOST_WORK", 1_000_000)


@pytest.mark.usefixtures("little_work")
def test_a_heavy_claim_is_undecided_and_later_ones_are_still_judged(check):
    found = check(f"""
claims:
  heavy: {{for: {{a: 1..1000, b: 1..1000}}, holds: {HEAVY} > b}}
  wrong: {{for: {{a: 1..5}}, holds: a < 5}}
  right: {{for: {{a: 1..5}}, holds: a < 6}}
""")
    assert sorted((p.code, p.place.line) for p in found) == [("false_claim", 4), ("undecided", 3)]


@pytest.mark.usefixtures("little_work")
def test_a_heavy_claim_is_false_if_it_fails_early(check):
    [found] = check(f"claims: {{heavy: {{for: {{a: 1..1000}}, holds: {HEAVY} < 100000000}}}}")
    assert found.code == "false_claim"
    assert found.notes[0].text == "a = 2: 100010000 against 100000000"


@pytest.mark.usefixtures("little_work")
def test_a_heavy_example_is_undecided(check):
    [found] = check("""
formulas: {square: {inputs: {n: int}, value: sum(sum(1 for j in 1..n) for i in 1..n)}}
examples: [{formula: square(10000), gives: 100000000}, {formula: square(3), gives: 9}]
""")
    assert (found.code, found.severity) == ("undecided", "notice")
