"""A character in the terminal: labels, derived values and references."""

from pathlib import Path

import rulewright
from rulewright.cli.verdict import character_lines
from rulewright.project.book import compiled

CARAVAN = Path(__file__).parents[1] / "site/caravan"


def shown(book, sheet):
    lines = character_lines(rulewright.validate(book, sheet), compiled(book).model.rules)
    return {" ".join(line.split()) for line in lines}


def test_labels_values_and_references():
    assert shown(CARAVAN, CARAVAN / "sheets/ida.yaml") >= {
        "Stats Might 10 (16 with bonuses): Modifier 3",
        "Traits Vigour d10 (d6 with bonuses)",
        "Axe (plus: 3; grip: medium): To hit 10; Worth 12; Toll 8",
        "Anvil (inside: Pack (label: blue)): Bulk 50; Toll 100",
    }


def test_a_specialty_and_a_rating_of_zero_have_their_values(tmp_path):
    (tmp_path / "rulebook.yaml").write_text(
        "kinds: {skill: {derived: {chance: '5 + skills[this]'}}}\n"
        "entries: {skill: {guns: {choices: {sort: text}}, swim: {}}}\n"
        "sections: {skills: {rate: skill}}\nstages: {play: {buy: {skills: {}}}}\n"
    )
    assert shown(tmp_path, {"play": {"skills": {"guns": {"pistol": 2}}}}) >= {
        "Skills Guns (pistol) 2: Chance 7",
        "Swim 0: Chance 5",
    }
