"""In every shipped book, a finished character can be restated as `start`."""

from pathlib import Path

import pytest
import rulewright
from inline_game import Game
from ruamel.yaml import YAML
from shipped_books import shipped

RULES = Path(__file__).parents[2] / "rules"
BOOKS = sorted(file.parent for file in RULES.glob("*/rulebook.yaml"))


def as_start(verdict, sheet):
    """What a player would copy from the verdict: ratings, figures and picks, without history."""
    steps = [
        step
        for stage in sheet.values()
        for step in (stage if isinstance(stage, list) else [stage])
        if isinstance(step, dict)
    ]
    sections = {section for step in steps for section in step}
    start = {
        name: value
        for name, value in verdict["character"].items()
        if isinstance(value, dict) or (name in sections and isinstance(value, int))
    }
    for pick in verdict["picks"]:
        written = {pick["id"]: pick["choices"]} if pick["id"] else {"name": pick["name"]}
        start.setdefault(pick["section"], []).append(written | pick.get("fields", {}))
    return start


@pytest.mark.parametrize("folder", BOOKS, ids=lambda folder: folder.name)
def test_each_legal_example_is_the_same_character_as_a_start(folder):
    book = shipped(folder.name)
    sheets = [YAML(typ="safe").load(file) for file in sorted(folder.glob("sheets/*.yaml"))]
    judged = [(sheet, rulewright.validate(book, sheet).to_dict()) for sheet in sheets]
    legal = [(sheet, verdict) for sheet, verdict in judged if verdict["valid"]]
    assert legal
    for sheet, verdict in legal:
        restated = {"options": sheet.get("options"), "start": as_start(verdict, sheet)}
        again = rulewright.validate(book, restated).to_dict()
        assert [p["message"] for p in again["problems"] if p["severity"] == "error"] == []
        assert all(budget["spent"] == 0 for budget in again["budgets"].values())
        for name, value in verdict["character"].items():
            found = again["character"][name]
            assert sorted(found) == sorted(value) if isinstance(value, list) else found == value


UNSOLD = Game("""
kinds: {school: {}, gift: {}, skill: {}}
entries:
  school: {guild: {grants: [{give: seal, to: gifts}, {add: 2, to: skills.lore}]}}
  gift: {seal: {}, crown: {}}
  skill: {lore: {}}
sections: {gifts: {pick: gift}, skills: {rate: skill}, schools: {pick: school}}
stages: {creation: {buy: {schools: {}}}}
""")


def test_what_nothing_could_have_given_is_reported():
    def orphans(start):
        problems = UNSOLD.judge(f"start: {start}").problems
        return [problem["path"] for problem in problems if problem["code"] == "ungranted"]

    assert orphans("{schools: [guild], gifts: [seal], skills: {lore: 2}}") == []
    assert orphans("{schools: [guild], gifts: [seal, crown], skills: {lore: 3}}") == [
        "start.skills.lore",
        "start.gifts.1",
    ]
    assert orphans("{gifts: [seal]}") == ["start.gifts.0"]


def test_many_picks_that_shut_each_other_out_are_legal_when_listed_backwards():
    feats = ", ".join(f"f{n}: {{requires: count(feats) <= {n}}}" for n in range(30))
    game = Game(f"""
        kinds: {{feat: {{}}}}
        entries: {{feat: {{{feats}}}}}
        sections: {{feats: {{pick: feat}}}}
        stages: {{creation: {{buy: {{feats: {{}}}}}}}}""")
    listed = ", ".join(f"f{n}" for n in reversed(range(30)))
    assert game.judge(f"start: {{feats: [{listed}]}}").errors == []
