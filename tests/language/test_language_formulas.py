"""Exact numbers, lists, names, tables and blanks, and the formulas that do not compile."""

from fractions import Fraction

import pytest
from inline_game import Game

BASE = """
kinds:
  skill: {fields: {cost: {type: int, default: 1}, parent: optional skill}}
entries:
  skill: {break: {cost: 3}, class: {parent: break}, "1984": {}, d6: {}, not: {}}
tables:
  hits: {key: {name: Rage, from: -2, to: 20}, rows: {-2..0: 0, 1-4: 1, 5: 2, 6+: 3}}
formulas:
  price:
    inputs: {current: int, hard: {type: bool, default: false}}
    let: {rate: if hard then 3 else 2}
    value: max(1, current * rate)
sections: {skills: {rate: skill}}
budgets: {points: {allowed: 9}}
stages: {creation: {buy: {skills: {pay: {points: cost}}}}}
"""
GAME = Game(BASE)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("15 * (1 / 3)", 5),
        ("30 * (1 / 3)", 10),
        ("floor(15 / 3) + floor(30 * (1 / 3))", 15),
        ("1 / 3", Fraction(1, 3)),
        ("0.1 + 0.2 == 0.3", True),
        ("4½ == 9 / 2", True),
        ("[floor(-7½), trunc(-7½), ceil(-7½)]", [-8, -7, -7]),
        ("[round_half_up(2.5), round_half_down(2.5), round_half_even(2.5)]", [3, 2, 2]),
        ("[round_half_up(-2.5), round_half_down(-2.5), round_half_even(-3.5)]", [-2, -3, -4]),
        ("-2 ^ 2", -4),
        ("2 ^ 70 + 1 - 2 ^ 70", 1),
        ("1 + 2 * 3 mod 4", 3),
        ("1 <= 5 <= 3", False),
        ("not 1 > 2 and 2 > 1 or false", True),
        ("sum(n * n for n in 1..3 where n != 2)", 10),
        ("[count(1..0), sum(1..0), max(1..0)]", [0, 0, 0]),
        ("reverse(sort(distinct([2, 3, 2, 1])))", [3, 2, 1]),
        ("([5, 6] + [7])[3]", 7),
        ("[5, 6][3]", 0),
        ("[hits(-1), hits(4), hits(5), hits(20)]", [0, 1, 2, 3]),
        ("[price(0), price(3), price(3, hard = true)]", [1, 6, 9]),
        ("entries.skill.class.parent.cost", 3),
        ("entries.skill.break.parent.parent.cost", 0),
        ("given(entries.skill.break.parent)", False),
        ("hits(0) > 0 and 1 / hits(0) > 0", False),
    ],
)
def test_value(formula, value):
    found = GAME.value(formula)
    assert (found, type(found)) == (value, type(value))


def test_any_id_works_as_a_name():
    sheet = "creation: {skills: {break: 1, class: 2, 1984: 3, d6: 1, not: 0}}"
    assert GAME.value("[break + class, `1984` + `d6`, skills.`not` + 0]", sheet) == [3, 4, 0]


@pytest.mark.parametrize("price", ["1 / current", "hits(new + 20)"])
def test_a_formula_that_fails_on_a_sheet_is_a_located_error(price):
    game = Game(BASE, f"stages: {{creation: {{buy: {{skills: {{pay: {{points: {price}}}}}}}}}}}")
    assert game.judge("creation: {skills: {break: 1}}").places == ["creation.skills.break"]


@pytest.mark.parametrize(
    "rules",
    [
        "formulas: {hen: egg + 1, egg: hen + 1}",
        "derived: {hen: egg + 1}\nformulas: {egg: hen + 1}",
        "derived: {hen: hen}",
        "derived: {wrong: 1 + true}",
        "derived: {wrong: skills.flying}",
        "derived: {wrong: price()}",
        "derived: {wrong: 2d6}",
        "derived: {wrong: '[1] in [[1]]'}",
        "derived: {wrong: 1 +}",
        "budgets: {points: {allowed: budgets.points.left}}",
        "entries: {skill: {break: {rated: {base: class}}, class: {rated: {base: break}}}}",
        "tables: {gap: {key: {name: N, from: 1, to: 3}, rows: {1: 1, 3: 1}}}",
        "tables: {overlap: {key: {name: N, from: 1, to: 3}, rows: {1-2: 1, 2-3: 1}}}",
    ],
)
def test_one_mistake_in_the_rules_is_one_error(rules):
    assert len(Game(BASE, rules).mistakes) == 1
