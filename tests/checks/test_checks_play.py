"""The checks of rolls, where there are actions and other characters."""

import pytest
import rulewright

BOOK = """
kinds: {stat: {}, merit: {}}
entries: {stat: {might: {}}, merit: {strong: {bonuses: [{add: 1, to: stats.might}]}}}
sections: {stats: {rate: stat, max: 5}, merits: {pick: merit}}
stages: {creation: {buy: {stats: {}, merits: {}}}}
"""
OMENS = "tables: {omens: {key: {from: 1, to: 6}, rows: {1-4: 1, 5-6: 2}}}\n"
CONTEST = "rolls: {contest: {inputs: {foe: character}, result: d6 + effective(stats.might) - %s}}"
LOGGED = "rolls: {seek: {let: {n: d8}, result: omens(n) + effective(stats.might)}}"
ACT = "\nactions: {act: {let: {x: %s}}}"


@pytest.mark.parametrize(
    ("rules", "codes"),
    [
        (CONTEST % "effective(foe.stats.might)", []),
        (CONTEST % "foe.stats.might", ["roll_ignores_bonuses"]),
        (ACT % "d6 + effective(stats.might)", []),
        (ACT % "d6 + stats.might", ["roll_ignores_bonuses"]),
        (OMENS + ACT % "omens(d6)", []),
        (OMENS + ACT % "omens(d8)", ["roll_leaves_table"]),
        (OMENS + LOGGED + ACT % "seek()", ["roll_leaves_table"]),
    ],
)
def test_findings(tmp_path, rules, codes):
    (tmp_path / "rulebook.yaml").write_text(BOOK + rules)
    assert [problem.code for problem in rulewright.check(tmp_path)] == codes
