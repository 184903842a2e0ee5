"""Formulas in plain English."""

import pytest
from rulewright.formula.english import plain, plain_requirement
from rulewright.project.book import compiled
from site_books import write_book

VALUES = {
    "2 * (skills.lore + 1)": "2 × (Lore + 1)",
    "skills.lore - (skills.aim - 1)": "Lore − (Aim − 1)",
    "floor(skills.lore / 2) + 1": "(Lore ÷ 2, rounded down) + 1",
    "max(1, skills.lore - 2)": "Lore − 2, but at least 1",
    "max(skills.aim, skills.lore - 2)": "the higher of Aim and (Lore − 2)",
    "sum(f.cost for f in feats)": "the total Cost of your Feats",
    "count(f for f in feats where f.cost == 1)": "the number of your Feats whose Cost is 1",
    "if feats.dodge then 2 else 1": "2 if you have Dodge; otherwise 1",
    "sum(steps(n) for n in 1..skills.aim)": "the total of Steps, from row 1 to Aim",
    "skills.lore > 0": "you have Lore",
    "1 <= skills.aim and skills.aim <= 3": "Aim is 1 or more and 3 or less",
    "skills.aim <= min(skills.lore, 4)": "Aim is at most Lore and at most 4",
    "not (feats.dodge or feats.parry)": "you do not have Dodge and you do not have Parry",
    "any(lore in f.needs for f in feats)": "you have a Feat whose Needs include Lore",
    "count(f for f in feats where 1 < f.cost * 2)": (
        "the number of your Feats where its Cost × 2 is more than 1"
    ),
    "count(f for f in feats where f != dodge) > 1": (
        "(the number of your Feats that are not Dodge) is more than 1"
    ),
    "count(f for f in feats where skills.aim > f.cost) > 1": (
        "(the number of your Feats where Aim is more than its Cost) is more than 1"
    ),
    "all(f.cost < 3 for f in feats)": "for each Feat, its Cost is less than 3",
}
NEEDS = {
    "feats.dodge and skills.aim >= 2": "Dodge and Aim 2 or more",
    "feats.dodge and (feats.parry or skills.aim >= 2)": "Dodge and (Parry or Aim 2 or more)",
    "at_least(2, feats.dodge, feats.parry, skills.aim >= 1)": (
        "any 2 of Dodge, Parry and Aim 1 or more"
    ),
    "skills.lore and feats.dodge": "Lore and Dodge",
    "count(s for s in skills where skills[s] < 2) >= 1": (
        "1 or more of all Skills whose rating is less than 2"
    ),
    "not feats.dodge or skills.aim >= 2": "that if you have Dodge, then Aim is 2 or more",
    "any(f == dodge and f.cost == 1 for f in feats)": "Dodge whose Cost is 1",
    "not feats.dodge": "that you do not have Dodge",
    "skills.lore <= 0": "that you have no Lore",
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    formulas = [*VALUES, *NEEDS]
    book = {
        "id": "words",
        "kinds": {"skill": {}, "feat": {"fields": {"cost": "int", "needs": "list of skill"}}},
        "entries": {
            "skill": {"lore": {}, "aim": {}},
            "feat": {id: {"cost": 1, "needs": []} for id in ("dodge", "parry")},
        },
        "sections": {"skills": {"rate": "skill"}, "feats": {"pick": "feat"}},
        "tables": {"steps": {"key": {"from": 1}, "rows": {"1+": 1}}},
        "formulas": {f"f{number}": formula for number, formula in enumerate(formulas)},
    }
    model = compiled(write_book(tmp_path_factory.mktemp("english") / "words", book)).model
    nodes = {formula.id: formula.body.node for formula in model.rules.formulas}
    return lambda how, text: how(nodes[f"f{formulas.index(text)}"], lambda a: model.about[a].name)


@pytest.mark.parametrize(("formula", "words"), VALUES.items())
def test_a_value(said, formula, words):
    assert said(plain, formula) == words


@pytest.mark.parametrize(("formula", "words"), NEEDS.items())
def test_a_requirement(said, formula, words):
    assert said(plain_requirement, formula) == words
