"""Runs the cases in cases/ against the shipped rulebooks.

A case has a `sheet` to judge, a formula to `eval`, a `roll` to score from its `faces`, or `odds`.
An illegal sheet has one mistake and must give one error, unless the case counts its `errors`.
"""

import json
from fractions import Fraction
from pathlib import Path

import pytest
import rulewright
from rulewright.project.book import compiled
from shipped_books import shipped, shipped_cases

HERE = Path(__file__).parent
CASES = [(file, case) for file, cases in shipped_cases().items() for case in cases]


def cases_with(key):
    found = [pytest.param(c, id=f"{file}: {c['name']}") for file, c in CASES if key in c]
    return pytest.mark.parametrize("case", found)


def assert_holds(actual, expected, where):
    """Mappings may have further keys, lists have no order, and a rating of 0 may be left out."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds((actual or {}).get(key), value, f"{where}.{key}")
    elif isinstance(expected, list):
        assert sorted(actual or []) == sorted(expected), where
    else:
        # As JSON, so that true is not 1.
        assert json.dumps(0 if actual is None else actual) == json.dumps(expected), where


def test_every_case_is_run():
    for file, case in CASES:
        assert len(case.keys() & {"sheet", "eval", "roll", "odds"}) == 1, (file, case["name"])


@cases_with("sheet")
def test_sheet(case):
    verdict = rulewright.validate(shipped(case["sheet"]["rulebook"]), case["sheet"]).to_dict()
    errors = [problem for problem in verdict["problems"] if problem["severity"] == "error"]
    found = [f"{error['path']}: {error['message']}" for error in errors]
    assert verdict["valid"] == case["valid"], found
    if case["valid"]:
        assert_holds(verdict["budgets"], case.get("budgets", {}), "budgets")
        assert_holds(verdict["character"], case.get("character", {}), "character")
    else:
        assert len(errors) == case.get("errors", 1), found
        assert all(f"{error['path']}.".startswith(f"{case['at']}.") for error in errors), found


def test_rules_compiled_on_demand_judge_as_the_whole_module_does():
    for sheet in (case["sheet"] for _, case in CASES if "sheet" in case):
        rules = shipped(sheet["rulebook"])
        assert compiled(rules).program.validate(sheet) == rulewright.validate(rules, sheet)


@cases_with("eval")
def test_formula(case):
    assert_holds(
        rulewright.evaluate(shipped(case["rulebook"]), case["eval"]), case["value"], "value"
    )


@cases_with("roll")
def test_roll(case):
    rolled = rulewright.roll(
        shipped(case["rulebook"]), case["roll"], case.get("inputs", {}), faces=case["faces"]
    )
    assert_holds(rolled.to_dict()["result"], case["result"], "result")


@cases_with("odds")
def test_odds(case):
    odds = rulewright.odds(shipped(case["rulebook"]), case["odds"], case["inputs"]).to_dict()
    chances = {outcome: Fraction(chance) for outcome, chance in odds["outcomes"].items()}
    assert sum(chances.values()) + Fraction(odds["unresolved"]) == 1
    for outcome, expected in case["outcomes"].items():
        assert abs(chances[outcome] - Fraction(expected)) <= case.get("tolerance", 0), outcome
