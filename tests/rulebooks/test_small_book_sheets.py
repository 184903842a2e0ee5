"""The printed sheets of the four small books show each character's true figures."""

import pytest
import rulewright
from shipped_books import RULES, shipped


def printed(book, sheet):
    """Each figure of the sheet, by its row and its column."""
    page = rulewright.sheet(shipped(book), RULES / book / "sheets" / f"{sheet}.yaml").to_dict()
    figures = {}
    for block in page["blocks"]:
        for row in block["rows"]:
            if "track" in row:
                figures[row["name"], "track"] = row["track"]["max"]
            if "value" in row:
                figures[row["name"], "value"] = row["value"]
            for column, cell in zip(block["columns"], row.get("cells", ()), strict=False):
                figures[row["name"], column] = cell
    return figures


@pytest.mark.parametrize(
    ("book", "sheet", "expected"),
    [
        (
            "lantern_road",
            "odo",
            {
                ("Sword", "To hit"): "5",  # attack 1, Might 3 and Weapon Focus
                ("Sword", "Damage die"): "8",
                ("Defence", "value"): "11",  # 8, Grace 1, a coat and a shield
                ("Health", "track"): 13,
                ("Athletics", "Bonus"): "5",
            },
        ),
        (
            "lantern_road",
            "hound",
            {("Lamp Pole", "To hit"): "1", ("Health", "track"): 10},  # 3, less 2 in lamplight
        ),
        ("maniakku", "goro", {("Prowess", "track"): 2, ("Special technique", "track"): 1}),
        (
            "ninja",
            "akira",
            {
                ("Attacks", "track"): 2,
                ("Arrow Parry", "Attacks"): "2",
                ("Circle Kick", "Extra die"): "2",
            },
        ),
        (
            "fantasy_hero",
            "sariel",
            {
                ("Unseen Hand", "Active"): "45",  # 30 times 1½
                ("Unseen Hand", "Real"): "30",  # 45 over 1½
                ("Wildfire", "Real"): "15",  # 30 over 2
                ("Snow Walk", "Real"): "2",  # 6 over 3
                ("Body", "track"): 9,
                ("Deduction", "Roll"): "11",
            },
        ),
        (
            "fantasy_hero",
            "ilse",
            {("Mental defense", "value"): "8", ("Force of Will", "Attack"): "5"},
        ),
    ],
)
def test_printed_figures(book, sheet, expected):
    figures = printed(book, sheet)
    assert {key: figures.get(key) for key in expected} == expected
