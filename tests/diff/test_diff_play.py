"""Pools, times, links, actions and the order of turns, as `diff` sees them."""

from pathlib import Path

import pytest
import rulewright
from rulewright.diffs.differences import text

RULES = (Path(__file__).parents[1] / "language/skirmish.yaml").read_text("utf-8").partition("\n")[2]


def book(folder, rules):
    folder.mkdir()
    (folder / "rulebook.yaml").write_text(f"id: skirmish\ntitle: Skirmish\n{rules}", "utf-8")
    return rulewright.load(folder)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return book(tmp_path_factory.mktemp("old") / "book", RULES)


def changes(old, new):
    lines = text(rulewright.diff(old, new)).splitlines()
    return [line.strip() for line in lines if line.startswith("  ")]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("max: 4, resets: day", "max: 5, resets: day", "Stamina (pool), maximum: 4 → 5"),
        ("max: 4, resets: day", "max: 4, resets: fight", "Stamina (pool), resets: Day → Fight"),
        (
            "{ends: fight}",
            "{ends: round}",
            "Day (time), also ends: Fight, Round → Round",
        ),
        ("links: {", "links: {mount: {}, ", "Mount (link)"),
        (
            "pools.health > 0, m",
            "pools.health > 1, m",
            "Attack (action): that your Health left is more than 0 → "
            "that your Health left is more than 1",
        ),
        (
            '"blow(weapon, target)"',
            '"blow(weapon, target) + 1"',
            "Attack (action), step harm: Blow (for the weapon and the target) → "
            "Blow (for the weapon and the target) + 1",
        ),
        (
            "{gain: amount, to: fury}",
            "{gain: 1, to: fury}",
            "Suffer (action), effects: You gain Fury equal to the amount. → You gain 1 Fury.",
        ),
        ("{fury: 2}", "{fury: 3}", "Second wind (action), costs: 2 Fury → 3 Fury"),
        (
            "[{pass: day}]",
            "[{pass: day}, {clear: shape}]",
            "Sleep (action), effects: none → You lose everything in your Shape.",
        ),
        ("  sleep: {effects: [{pass: day}]}\n", "", "Sleep (action) [breaks apps]"),
        (
            "ties: [stats.agility]",
            "ties: [stats.might]",
            "Order of turns (rule of play), ties are broken by: Agility → Might",
        ),
    ],
)
def test_one_change_is_one_line(released, tmp_path, old, new, said):
    assert old in RULES
    assert changes(released, book(tmp_path / "new", RULES.replace(old, new))) == [said]


def test_a_first_action_does_not_change_the_rolls(tmp_path):
    rules = "sections: {luck: {number: int}}\nrolls: {blow: {let: {n: d6}, result: n + luck}}\n"
    acting = rules + "actions: {hit: {let: {harm: blow()}}}"
    assert changes(book(tmp_path / "old", rules), book(tmp_path / "new", acting)) == [
        "Hit (action)"
    ]
