"""Plans where picks can be dropped or fall dormant, and ratings can be sold."""

import pytest
from test_plan_rules import BASE

RETRAINING = "stages: {play: {sell: {feats: {refund: paid}}}}"
# Enough to buy that a search of every state runs out before it ends.
CROWD = "entries: {skill: {ride: {}, climb: {}, sing: {}, cook: {}}}"


def proved(plan):
    assert plan.cheapest, plan.reasons
    return plan.cost["xp"]


def test_a_raise_bought_again_does_not_add_to_the_points_below_it(game):
    drill = "entries: {feat: {drill: {grants: [{raise: skills.lore, to: 2}]}}}"
    plan = game(BASE, RETRAINING, CROWD, drill)
    # The feat gives 2, six skills get 1 each at 2, and four of those a second at 4.
    assert proved(plan("sum(skills) >= 12")) == 1 + 6 * 2 + 4 * 4


def test_a_gift_on_the_sheet_does_not_count_twice(game):
    gifts = "{drill: {grants: [{raise: skills.lore, to: 2}]}, tutor: {grants: [%s]}}"
    feats = "entries: {feat: %s}" % (gifts % "{add: 1, to: skills.lore}")
    plan = game(BASE, RETRAINING, CROWD, feats)
    found = plan("skills.lore >= 4 and sum(skills) >= 9", "youth: {feats: [drill]}")
    assert proved(found) == 6 + 1 + 5 * 2


def test_a_pick_does_not_sleep_while_it_has_what_it_needs(game):
    tutor = """entries: {feat: {
        keen: {requires: skills.swim >= 1},
        tutor: {requires: keen, grants: [{add: 1, to: skills.lore}]}}}"""
    plan = game(BASE, CROWD, tutor, "sections: {feats: {dormant: true}}", RETRAINING)
    sheet = "{youth: {skills: {swim: 1}}, play: [{earned: 2, feats: [keen, tutor]}]}"
    # To buy Lore's points one level lower saves 2 each, and to wake Tutor again costs 1.
    assert proved(plan("skills.lore >= 3 and sum(skills) >= 8", sheet)) == 2 + 4 + 1 + 4 * 2


def test_what_asks_for_a_level_as_well_is_still_needed(game):
    rules = """
    derived: {level: 1 + floor(earned / 10)}
    entries: {feat: {veteran: {requires: alert and level >= 2}}}
    """
    plan = game(BASE, RETRAINING, CROWD, rules)
    assert plan("veteran and not alert").reachable is False


def test_what_is_replaced_is_bought_again_for_the_pick_that_needs_it(game):
    feats = "{keen: {requires: alert}, sharp: {requires: keen, replaces: alert}}"
    assert proved(game(BASE, f"entries: {{feat: {feats}}}")("feats.sharp")) == 4


def test_refunds_of_what_was_paid_bring_in_nothing(game):
    feats = "{tutor: {grants: [{add: 1, to: skills.lore}]}, keen: {cost: 3}, sly: {cost: 2}}"
    plan = game(
        BASE, RETRAINING, CROWD, f"entries: {{feat: {feats}}}", "budgets: {xp: {allowed: 29}}"
    )
    # Tutor gives one point, seven skills get 1 each at 2, and three a second at 4: 27 in all.
    assert proved(plan("sum(skills) >= 11")) == 27
    assert plan("sum(skills) >= 12").reachable is False


def test_a_gift_stays_as_long_as_its_giver(game):
    feats = """entries: {feat: {
        oath: {grants: [{give: alert, to: feats}]},
        dreamer: {requires: oath and sum(skills) >= 8, excludes: alert}}}"""
    assert game(BASE, RETRAINING, CROWD, feats)("feats.dreamer").reachable is False


def test_what_a_dropped_pick_asked_for_goes_with_it(game):
    feats = """entries: {feat: {
        scout: {grants: [{give: [keen, sly], choose: 1, to: feats}]}, keen: {cost: 9}, sly: {}}}"""
    assert proved(game(BASE, RETRAINING, feats)("keen and not scout")) == 9


@pytest.mark.parametrize("refund", ["paid", "{xp: 2 * current}"])
@pytest.mark.parametrize("gift", ["", "grants: [{add: 1, to: skills.stealth}]"])
def test_to_sell_and_buy_ratings_makes_no_points(game, refund, gift):
    rules = """
    kinds: {folk: {}}
    entries: {folk: {elf: {%s}}}
    sections: {folk: {pick: folk, single: true}}
    budgets: {xp: {allowed: 40}}
    stages: {youth: {buy: {folk: {}}}, play: {sell: {skills: {refund: %s}}}}
    """
    plan = game(BASE, CROWD, rules % (gift, refund))
    sheet = "{youth: {folk: elf}, play: [{skills: {stealth: 2, ride: 3}}]}"
    # A rating of 5 costs 30, so it takes a sale, and two are too dear.
    assert proved(plan("skills.lore >= 5", sheet)) == 30
    assert plan("skills.lore >= 5 and skills.swim >= 4", sheet).reachable is False


def test_a_drop_does_not_spell_out_the_records_of_the_only_copy(game):
    records = "sections: {feats: {records: {taken_at: earned}}}"
    [step] = game(BASE, RETRAINING, records)("not alert", "youth: {feats: [alert]}").steps
    assert step == {"drop": {"feats": ["alert"]}}


def test_a_gift_that_a_start_has_no_room_for_takes_nothing_with_it(game):
    rules = """
    entries: {feat: {tutor: {grants: [{add: 1, to: skills.lore}]}}}
    stages: {play: {buy: {skills: {pay: {xp: 1 + 4 * count(feats)}}}}}
    """
    plan = game(BASE, RETRAINING, rules)
    assert proved(plan("skills.lore >= 2", "start: {feats: [tutor]}")) == 2


RISING = "stages: {play: {buy: {feats: {pay: {xp: cost + count(feats)}}}}}"


def test_a_pick_of_a_start_refunds_what_it_would_cost_without_it(game):
    feats = "entries: {feat: {keen: {cost: 4}, sly: {cost: 5}}}"
    plan = game(BASE, RETRAINING, RISING, feats, "budgets: {xp: {allowed: 0}}")
    assert plan("feats.alert", "start: {feats: [keen]}").refund == {"xp": 4}
    assert plan("feats.sly", "start: {feats: [keen]}").reachable is False


def test_a_pick_that_may_sleep_refunds_what_it_cost(game):
    feats = "entries: {feat: {keen: {cost: 0}, sly: {cost: 2}}}"
    plan = game(
        BASE,
        RETRAINING,
        RISING,
        feats,
        "sections: {feats: {dormant: true}}",
        "budgets: {xp: {allowed: 5}}",
    )
    assert plan("alert and keen and sly").reachable is False  # 1 + 0 + 2, and 0 + 1 + 2
