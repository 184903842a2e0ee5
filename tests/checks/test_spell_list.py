"""A long list of spells with counting prerequisites, and when the solver is loaded for one."""

import subprocess
import sys
from pathlib import Path
from runpy import run_path

import rulewright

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
