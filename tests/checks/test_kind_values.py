"""The checks of printed entries and of unused things see through kinds' values and records."""

import pytest
import rulewright

RULES = """\
bonus_types: {{luck: {{max: most}}}}
kinds:
  item:
    fields: {{weight: int}}
    choices: {{extra: {{type: int, default: 0}}, inside: optional owned gear}}
    derived: {{toll: tolls(weight), laden: weight + extra, late: weight + turn}}
    checks: {{rule: "{check}"}}
entries:
  item:
    anvil: {{weight: 2, bonuses: [{{add: 5, to: this.toll, type: luck}}]}}
formulas: {{most: 9, next_turn: step.number + 1}}
tables: {{tolls: {{key: {{from: 1, to: 2}}, rows: {{1: 10, 2: 20}}}}}}
sections: {{gear: {{pick: item, records: {{turn: next_turn}}}}}}
stages: {{play: {{buy: {{gear: {{}}}}}}}}
"""


@pytest.mark.parametrize(
    ("check", "codes"),
    [
        ("toll <= 20", []),
        ("toll <= 10", ["failed_check"]),
        ("laden >= 3", []),
        ("late >= 3", []),
        ("effective(toll) >= 20", []),
        ("effective(toll, without = luck) >= 20", []),
    ],
)
def test_only_a_check_that_fields_decide_is_run_and_nothing_is_unused(tmp_path, check, codes):
    (tmp_path / "rulebook.yaml").write_text(RULES.format(check=check), encoding="utf-8")
    found = (found.code for found in rulewright.check(tmp_path))
    assert [code for code in found if code != "undecided"] == codes  # that one is the solver's
