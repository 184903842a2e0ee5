"""Plans in the shipped rulebooks."""

from pathlib import Path

import pytest
import rulewright
from shipped_books import shipped
from thoroughness import sized

RULES = Path(__file__).parents[2] / "rules"
TOKENS = ["fate_bonus", {"applied_attributes": "mental"}]
COMBATANT = {"role": "combatant", "style": "tendo", "techniques": {"focus": 3}}
NONCOMBATANT = {"role": "noncombatant", "tokens": TOKENS}
COOK = NONCOMBATANT | {"abilities": {"cooking": 4}}


@pytest.mark.parametrize(
    ("creation", "goal", "cost"),
    [
        (COMBATANT, "techniques.focus >= 6", 36),
        *sized([], [(NONCOMBATANT, "tokens.martial_arts", 30)]),
        (COOK, "abilities.cooking >= 8", 15),
    ],
)
def test_ranma_uses_grants_and_order(creation, goal, cost):
    book, sheet = shipped("ranma"), {"rulebook": "ranma", "creation": creation}
    plan = rulewright.plan(book, sheet, goal)
    assert (plan.cheapest, plan.cost) == (True, {"experience": cost})
    longer = sheet | {"experience": list(plan.steps)}
    verdict = rulewright.validate(book, longer)
    assert verdict.valid and verdict.budgets["experience"] == (cost, cost)
    assert rulewright.evaluate(book, goal, longer)


@pytest.mark.parametrize(
    ("book", "sheet", "goal", "cost"),
    [
        ("ranma", "combatant", "level >= 5", {"experience": 15 + 15 + 30 + 30}),
        (
            "ranma",
            "combatant",
            "attributes.strength >= 8 and abilities.cooking >= 5 and techniques.bite >= 4",
            {"experience": (16 + 30 + 36 + 42) + (2 + 4 + 6 + 8) + (3 + 3 + 6 + 9)},
        ),
        ("lantern_road", "odo", "skills.lore >= 5", {"experience": 4 + 6 + 8, "skill_points": 5}),
        ("lantern_road", "odo", "effective(defence) >= 13", {"coins": 30 + 12}),
        # Five more levels, since four of the best class bring only 16 of the 18 points.
        ("lantern_road", "odo", "sum(skills) >= 20", {"experience": 40, "skill_points": 18}),
        ("fantasy_hero", "bram", "mental_defense >= 4", {"points": 2 * 8}),
        ("maniakku", "mizuki", "attributes.flying >= 4", {"experience": 9}),
        ("maniakku", "tanaka", "attributes.sky_diving >= 2", {"experience": 10 + 1}),
        ("maniakku", "tanaka", "sum(attributes) >= 14", {"experience": 4 + 11 + 15}),
    ],
)
def test_example_sheets(book, sheet, goal, cost):
    plan = rulewright.plan(shipped(book), RULES / book / "sheets" / f"{sheet}.yaml", goal)
    assert (plan.cheapest, plan.cost) == (True, cost)


def test_no_custom_entry_is_invented():
    sheets = RULES / "ninja" / "sheets"
    plan = rulewright.plan(shipped("ninja"), sheets / "kazuhiro.yaml", "maneuvers.flying_kick")
    assert plan.reachable is False and "Flying Kick" in plan.reasons[-1]
    plan = rulewright.plan(shipped("ninja"), sheets / "akira.yaml", "maneuvers.flying_kick")
    assert plan.steps == ({"maneuvers": ["flying_kick"]},)


def test_a_stopped_search_still_gives_a_legal_plan():
    sheet = RULES / "lantern_road" / "sheets" / "odo.yaml"
    plan = rulewright.plan(shipped("lantern_road"), sheet, "sum(skills) >= 20", limit=250)
    assert plan.reachable and plan.steps and not plan.cheapest
    assert "stopped at its limit of 250" in plan.reasons[0]
