"""What the pages say of play."""

import json
import re
from urllib.parse import unquote

import pytest
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from site_books import HERE, anchors, reading

MORE = """
text: See [[attack]] and [[pools.health]].
examples:
  - action: attack
    sheet: sheets/odo.yaml
    state: {spent: {stamina: 1}}
    inputs: {weapon: axe, target: {sheet: sheets/wolf.yaml, state: {conditions: [prone]}}}
    faces: [3, 4]
    gives: 5
  - action: pin
    sheet: sheets/odo.yaml
    inputs: {target: sheets/wolf.yaml}
    problems: [missing_prerequisite]
  - roll: blow
    sheet: sheets/odo.yaml
    inputs: {weapon: knife, target: sheets/wolf.yaml}
    faces: [5, 4]
    gives: 3
  - {formula: effective(guard), sheet: sheets/wolf.yaml, state: {conditions: [dazed]}, gives: 6}
  - turn_order: [sheets/wolf.yaml, {sheet: sheets/odo.yaml, inputs: {weapon: knife}}]
    faces: [4, 3]
    gives: [2, 1]
"""
SHEETS = {
    "odo": "{name: Odo, creation: {stats: {might: 3}, weapons: [axe, knife]}}",
    "wolf": "{name: Wolf, creation: {stats: {might: 2, agility: 4}}}",
}
PASSAGES = {
    "actions/attack": [
        "Target: a character",
        "Requires Your Health left is more than 0",
        "Costs Stamina equal to the weapon's Effort",
        "The target takes the action Suffer (Amount: Harm).",
        "If Harm is 5 or more, the target adds Dazed to their Conditions, for 2 Rounds.",
        "Odo (Stamina at 3) takes the action Attack, with Weapon Axe and Target Wolf (Prone).",
        "Odo, damage: 6 (rolled 4)",
    ],
    "actions/pin": ["It is refused: Pinned needs Prone."],
    "actions/rally": ["For each character among your Allies: that", "Your Crew loses 1 Stamina."],
    "pools": ["Highest 8 + Might Lowest -2", "Starts anew After each Fight or Day"],
    "times": ["Also ends Fight, Round Renews Stamina, Fury Empties Wielded"],
    "turn_order": ["Compare Agility: the highest goes first.", "The order is Odo; Wolf."],
    "entries/condition/dazed": [
        "-2 Initiative",
        "In play Held in Conditions Given by Attack (for 2",
    ],
    "entries/condition/pinned": ["Given by Pin Ended by Escape"],
    "entries/merit/loyal": ["+1 Might, if your Crew has Lair"],
    "rolls/blow": [
        "Accuracy is at least the target's Guard with bonuses",
        "Rival +3 to the damage of Blow, if the target's name is the chosen Enemy",
        "The average is 0.5.",  # a third of the blows land, for d4 - 1
    ],
    "examples": ["For Wolf (Dazed), Guard with bonuses: 6"],
}


def write(folder, more):
    (folder / "sheets").mkdir()
    rules = (HERE.parent / "language/skirmish.yaml").read_text("utf-8")
    (folder / "rulebook.yaml").write_text(rules + more, "utf-8")
    for name, sheet in SHEETS.items():
        (folder / f"sheets/{name}.yaml").write_text(sheet, "utf-8")


@pytest.fixture(scope="module")
def skirmish(tmp_path_factory):
    folder = tmp_path_factory.mktemp("skirmish")
    write(folder, MORE)
    outputs = BookOutputs(compiled(folder))
    for path, content in outputs.site.items():
        if path.endswith(".html"):
            (file := folder / "site" / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / "site", json.loads(outputs.bundle)


@pytest.mark.parametrize("path", PASSAGES)
def test_a_page_says(skirmish, path):
    words = " ".join(reading(skirmish[0] / f"{path}.html").split())
    assert [passage for passage in PASSAGES[path] if passage not in words] == []
    assert "Not for sale" not in words


def test_a_roll_without_an_example_is_charted_for_example_characters(tmp_path):
    write(tmp_path, "examples: [{sheet: sheets/odo.yaml}, {sheet: sheets/wolf.yaml}]")
    page = BookOutputs(compiled(tmp_path)).site["rolls/blow.html"]
    assert "Odo as the roller, Weapon Axe, Target Wolf" in (page() if callable(page) else page)


def test_every_link_to_a_rule_leads_to_it(skirmish):
    links = {
        ((page.parent / path).resolve(), unquote(anchor))
        for page in skirmish[0].rglob("*.html")
        for path, anchor in re.findall(r'href="([^":#]+html)#?([^"]*)"', page.read_text("utf-8"))
        if not path.endswith(("index.html", "builder.html"))
    }
    assert (skirmish[0].resolve() / "pools.html", "pools.health") in links
    assert [(file, at) for file, at in links if at not in ("", *anchors(file))] == []


def test_the_bundle_has_the_same_words(skirmish):
    [bonus] = skirmish[1]["entries"]["merit"]["desperate"]["bonuses"]
    assert bonus["english"] == "+2 Might, if your Health left is 3 or less"
    assert skirmish[1]["pools"][0]["max"]["english"] == "8 + Might"
