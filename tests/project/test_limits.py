"""Past each documented limit the refusal is located, and takes little memory."""

import tracemalloc

import pytest
import rulewright

FORMULAS = "formulas:\n"
CHAIN = "".join(f"  f{n}: f{n + 1} + skills.lore\n" for n in range(60)) + "  f60: 1\n"
SQUARES = "".join(f"      a{n + 1}: a{n} * a{n}\n" for n in range(40))
RULES = {
    "brackets in a formula": f"{FORMULAS}  deep: '{'abs(' * 1_000}1{')' * 1_000}'\n",
    "brackets in a long formula": f"{FORMULAS}  deep: '{'(' * 100_000}'\n",
    "brackets in YAML": f"{FORMULAS}  deep: {'[' * 100_000}\n",
    "a deep type": f"{FORMULAS}  deep: {{gives: {'list of ' * 2_000}int, value: 1}}\n",
    "a long sum": f"{FORMULAS}  long: {' + '.join(['1'] * 2_000)}\n",
    "a chain of formulas": FORMULAS + CHAIN,
    "a huge number": f"{FORMULAS}  huge: 1 + {'9' * 30}\n",
    "a tower of powers": f"examples: [{{formula: 9 ^ (9 ^ 9), gives: 1}}]\n{FORMULAS}",
    "repeated squares": f"{FORMULAS}  big:\n    value: a40\n    let:\n      a0: 9\n{SQUARES}",
    "nested loops": f"{FORMULAS}  slow: sum(sum(a * b for a in 1..9999) for b in 1..9999)\n",
    "a long range": f"claims: {{wide: {{for: {{n: 1..1000000000}}, holds: n > 0}}}}\n{FORMULAS}",
}
SHEETS = {
    "a rating of a billion": {"creation": {"skills": {"lore": 10**9}}},
    "a huge number": {"creation": {"skills": {"lore": 10**400}}},
    "a long list": {"creation": {"feats": ["scholar"] * 100_000}},
    "many steps": {"creation": [{}] * 100_000},
}


@pytest.fixture
def measured(project):
    rulewright.check()  # so that imports are not counted
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 * 2**20


@pytest.mark.parametrize("name", RULES)
def test_rules(project, measured, name):
    project.edit(FORMULAS, RULES[name])
    errors = [problem for problem in rulewright.check() if problem.severity == "error"]
    assert errors and all(error.place.line >= 23 for error in errors)
    # What only running the formula can show is an error of that run.
    code = "rule_error" if name in ("a tower of powers", "a long range") else "too_large"
    assert {error.code for error in errors} == {code}


@pytest.mark.parametrize("name", SHEETS)
def test_sheets(project, measured, name):
    project.edit("    max: 5\n", "")
    [problem] = rulewright.validate("demo", SHEETS[name]).problems
    assert (problem.code, problem.keys[0]) == ("too_large", "creation")
