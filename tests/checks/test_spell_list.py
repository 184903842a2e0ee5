"""A long list of spells with counting prerequisites, and when the solver is loaded for one."""

import subprocess
import sys
from pathlib import Path
from runpy import run_path

import pytest
import rulewright
from rulewright.solve.linear import LinearProgram

ROOT = Path(__file__).parents[2]
SPELLS = run_path(str(ROOT / "benchmarks/spells.py"))


def test_each_planted_fault_is_reported_once_and_nothing_else(tmp_path):
    spells = SPELLS["make_spells"](400)
    planted = SPELLS["plant_faults"](spells, each=2)
    problems = rulewright.check(SPELLS["write_spells"](tmp_path / "spells", spells))
    found = [problem for problem in problems if problem.code != "redundant_prerequisite"]
    assert len(found) == len(planted) == 14 and {x.severity for x in found} == {"error"}
    for id, way in planted.items():
        if way == "cycle":
            assert any(x.code == "prerequisite_cycle" and id.upper() in x.message for x in found)
        else:
            assert f"entries.spell.{id}" in [x.about for x in found]


def test_spells_of_ten_colleges_cost_ten(tmp_path):
    """Each college's first spell needs nothing."""
    spells = SPELLS["make_spells"](300)
    for spell in spells.values():
        del spell["colleges"][1:]
    book = SPELLS["write_spells"](tmp_path / "spells", spells)
    plan = rulewright.plan(book, {}, "breadth >= 10 and gifts.magery >= 2")
    assert (plan.cost, plan.cheapest) == ({"points": 10 + 20}, True)


@pytest.mark.parametrize(
    "changes",
    [
        {"    buy:": "    sell: {spells: {refund: paid}}\n    buy:"},
        {
            "{pick: spell}": "{rate: spell, max: 9}",
            "count(s for s in spells where": '"count(s for s in spells where spells[s] > 0 and',
            "s.colleges)": 's.colleges)"',
            "spells: {pay: {points: 1}}": "spells: {pay: {points: new}}",
        },
    ],
    ids=["refunds", "levels"],
)
def test_what_cannot_help_a_plan_adds_nothing_to_its_program(changes, tmp_path, monkeypatch):
    sizes, solve = [], LinearProgram.solve
    monkeypatch.setattr(LinearProgram, "solve", lambda x, *a: sizes.append(len(x)) or solve(x, *a))
    spells = {f"s{n}": {"colleges": [f"c{n % 24}"]} for n in range(96)}
    rules = SPELLS["write_spells"](tmp_path / "spells", spells) / "rulebook.yaml"
    rulewright.plan(rules.parent, {}, "breadth >= 10")
    plain = max(sizes)
    for old, new in changes.items():
        assert old in rules.read_text()
        rules.write_text(rules.read_text().replace(old, new))
    plan = rulewright.plan(rules.parent, {}, "breadth >= 10")
    assert (plan.cost, plan.cheapest, max(sizes)) == ({"points": 10}, True, plain)


def test_the_solver_is_imported_only_when_it_is_needed():
    script = """
import sys, rulewright
rulewright.validate("lantern_road", {}), rulewright.evaluate("lantern_road", "level")
print("rulewright.solve" in sys.modules)
print(rulewright.check("lantern_road"), "highspy" in sys.modules)
rulewright.plan("lantern_road", {"creation": {"classes": {"scout": 1}}}, "level >= 2")
print("highspy" in sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["False", "()", "False", "True"]
