"""Plans from sheets on which a GM has waived a rule, which may then stay broken."""

import pytest
from test_plan_rules import BASE

FEATS = """
entries: {feat: {pounce: {requires: feats.alert}, keen: {cost: 2}, loner: {excludes: alert}}}
stages: {play: {sell: {feats: {}, skills: {}}}}
"""


def waiving(step, rule):
    return f"youth: {{{step}, waive: {{{rule}: The GM says so.}}}}"


@pytest.mark.parametrize(
    ("rules", "step", "rule", "kept"),
    [
        ("{}", "feats: [pounce]", "entries.feat.pounce.requires", "pounce"),
        ("{}", "skills: {lore: 8}", "sections.skills.max", "skills.lore == 8"),
        (
            "sections: {skills: {max: 2 + count(feats)}}",
            "skills: {lore: 5}",
            "sections.skills.max",
            "skills.lore == 5",
        ),
        (
            "sections: {feats: {limit: 1}}",
            "feats: [alert, keen]",
            "sections.feats.limit",
            "alert and keen",
        ),
        ("checks: {calm: {rule: not feats.keen}}", "feats: [keen]", "calm", "keen"),
        (
            "checks: {even: {rule: skills.lore <= 2 * count(feats)}}",
            "skills: {lore: 3}",
            "even",
            "skills.lore == 3",
        ),
        (
            "{budgets: {coin: {allowed: 1}}, stages: {youth: {buy: {feats: {pay: {coin: cost}}}}}}",
            "feats: [keen]",
            "budgets.coin",
            "keen",
        ),
    ],
    ids=["prerequisite", "maximum", "moving maximum", "limit", "check", "measure", "budget"],
)
def test_a_plan_neither_mends_a_waived_rule_nor_is_barred_by_it(game, rules, step, rule, kept):
    plan = game(BASE, FEATS, rules)
    for goal in ("skills.swim >= 1", f"skills.swim >= 1 and {kept}"):
        found = plan(goal, waiving(step, rule))
        assert (found.cheapest, found.steps) == (True, ({"earned": 2, "skills": {"swim": 1}},))


def test_a_debt_that_was_waived_is_paid_before_more_is_spent(game):
    sheet = "play: [{feats: [keen], waive: {budgets.xp: On credit.}}]"
    found = game(BASE, FEATS)("skills.swim >= 1", sheet)
    assert (found.cheapest, found.steps) == (True, ({"earned": 4, "skills": {"swim": 1}},))


def test_a_waiver_does_not_let_in_a_second_breach(game):
    plan = game(BASE, FEATS, "sections: {feats: {limit: 1}}")
    found = plan("count(feats) >= 3", waiving("feats: [alert, keen]", "sections.feats.limit"))
    assert not found.reachable
