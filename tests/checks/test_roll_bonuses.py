"""The warning for a roll that reads a figure without the bonuses on it."""

import pytest
import rulewright

BOOK = """
kinds:
  stat: {derived: {edge: 'stats[this] - 1'}}
  charm:
    fields: {helps: optional stat}
    bonuses: [{add: 1, to: "stats[helps]", when: given(helps)}]
entries:
  stat: {might: {}, wits: {}, luck: {}, grace: {}}
  charm:
    girdle: {bonuses: [{add: 2, to: stats.might}, {add: 1, to: guard}]}
    clover: {helps: luck}
    lens: {bonuses: [{at_least: 3, to: wits.edge}]}
sections: {stats: {rate: stat}, charms: {pick: charm}}
stages: {creation: {buy: {stats: {}, charms: {}}}}
derived: {guard: 10 + stats.wits, size: stats.might}
formulas:
  half: {inputs: {s: stat}, value: "floor(stats[s] / 2)"}
  whole: {inputs: {s: stat}, value: "effective(stats[s])"}
rolls:
  lift: d6 + effective(stats.might)
  throw: %s
"""


def warnings(folder, roll):
    (folder / "rulebook.yaml").write_text(BOOK % roll)
    return [p.message for p in rulewright.check(folder) if p.code != "unused_formula"]


@pytest.mark.parametrize(
    ("roll", "figures"),
    [
        ("d20 + stats.might + stats.might", ["stats.might"]),
        ("d20 + stats.luck >= guard", ["stats.luck", "guard"]),
        ("d20 + half(might)", ["stats.might"]),
        ("{let: {s: luck}, result: d20 + half(s)}", ["stats.luck"]),
        ("{inputs: {s: stat}, result: d20 + half(s)}", ["stats"]),
        ("d20 + stats.might + effective(stats.luck)", ["stats.might"]),
        ("d20 + stats.wits + half(grace)", []),
        ("'sum(d6 + stats[s] for s in [wits, grace])'", []),
        ("d20 + whole(might) >= effective(guard)", []),
        ("d20 + effective(stats.might) - stats.might", []),
        ("{inputs: {s: stat}, result: if half(s) > 0 then d20 + whole(s) else 0}", []),
        ("lift + stats.might", []),
        ("d20 + size", []),
        ("d20 + wits.edge + luck.edge", ["wits.edge"]),
        ("d20 + effective(wits.edge)", []),
        ("{result: d20 + stats.might, accept: {roll_ignores_bonuses: Magic is no help.}}", []),
    ],
)
def test_only_figures_that_a_bonus_can_reach_are_reported(tmp_path, roll, figures):
    assert sorted(warnings(tmp_path, roll)) == sorted(
        f"the roll `throw` reads `{figure}` without its bonuses" for figure in figures
    )
