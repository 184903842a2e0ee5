"""What Ranma's own examples cannot state: printed figures, notices, and the odds of a strike."""

import pytest
import rulewright
from shipped_books import RULES, shipped

MEI, FUDE = (RULES / "ranma/sheets" / name for name in ("combatant.yaml", "veteran.yaml"))
WOODEN_KATANA = {"creation": {"role": "noncombatant", "weapons": [{"katana": "wooden"}]}}


def printed_row(sheet, name):
    for block in rulewright.sheet(shipped("ranma"), sheet).to_dict()["blocks"]:
        for row in block["rows"]:
            if row["name"] == name and "cells" in row:
                return dict(zip(block["columns"], row["cells"], strict=True))
    return {}


@pytest.mark.parametrize(
    ("sheet", "name", "expected"),
    [
        (MEI, "Power Kick", {"To hit": "11", "Speed": "-2", "Damage dice": "11"}),
        (MEI, "Crane Storm", {"To hit": "11", "Damage dice": "13", "Fuel": "2"}),
        (FUDE, "Quarterstaff (Exceptional Speed)", {"Speed": "1", "Initiative": "3", "Break": "8"}),
        (FUDE, "Seal Script", {"Speed": "5", "Fuel": "2"}),
        (WOODEN_KATANA, "Katana (Wooden)", {"Damage": "2", "Soak": "5", "Break": "6"}),
    ],
)
def test_printed_attacks(sheet, name, expected):
    row = printed_row(sheet, name)
    assert {column: row.get(column) for column in expected} == expected


def test_printed_health_has_its_true_maximum():
    blocks = rulewright.sheet(shipped("ranma"), FUDE).to_dict()["blocks"]
    [health] = [row for block in blocks for row in block["rows"] if row["name"] == "Health"]
    assert health["track"]["max"] == 13


def test_a_strike_has_the_odds_of_its_four_pools():
    struck = rulewright.odds(
        shipped("ranma"), "strike", {"move": "power_kick", "target": FUDE}, sheet=MEI
    )
    by_hand = rulewright.odds(
        shipped("ranma"), "attack", {"to_hit": 11, "dodge": 8, "damage": 11, "soak": 2}
    )
    assert struck.to_dict() == by_hand.to_dict()


def test_improved_attack_counts_when_it_names_its_maneuver_in_words():
    maneuvers = ["power_kick", {"improved_attack": "power_kick"}]
    sheet = {"creation": {"role": "combatant", "style": "saotome", "maneuvers": maneuvers}}
    row = printed_row(sheet, "Power Kick")
    assert (row["Speed"], row["Damage dice"]) == ("-1", "4")


@pytest.mark.parametrize(("attribute", "notices"), [({"strength": 1}, 1), ({"wits": 2}, 0)])
def test_only_a_first_attribute_point_needs_the_storyteller(attribute, notices):
    sheet = {
        "creation": {"role": "noncombatant", "attributes": {"wits": 1}},
        "experience": [{"earned": 10, "attributes": attribute}],
    }
    verdict = rulewright.validate(shipped("ranma_critical"), sheet).to_dict()
    later = [it for it in verdict["problems"] if it["path"].startswith("experience")]
    assert [it["severity"] for it in later] == ["notice"] * notices
