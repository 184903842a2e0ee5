"""Budgets, slots, adjustments, checks and options."""

import pytest
from inline_game import Game

BASE = """
kinds:
  feat: {fields: {cost: {type: int, default: 1}, martial: {type: bool, default: false}}}
entries:
  feat:
    alert: {}
    brave: {}
    cleave: {martial: true}
    parry: {martial: true}
    noble: {cost: 4}
    debt: {cost: -3}
sections:
  earned: {number: int, min: 0}
  feats: {pick: feat}
budgets:
  points: {allowed: 2 + earned}
stages:
  creation:
    buy: {feats: {pay: {points: cost}}}
  play:
    repeats: true
    buy: {earned: {}, feats: {pay: {points: cost}}}
    sell: {feats: {refund: paid}}
"""
GAME = Game(BASE)


def test_an_overspent_budget_points_at_the_purchase_that_crosses_it():
    verdict = GAME.judge("creation: {feats: [alert, brave, cleave, parry]}")
    assert verdict.errors == ["over_budget at creation.feats.2"]
    assert verdict.data["budgets"] == {"points": {"allowed": 2, "spent": 4}}


def test_nothing_is_spent_before_it_is_earned():
    assert GAME.judge("play: [{earned: 2, feats: [noble]}]").errors == []
    early = GAME.judge("play: [{feats: [noble]}, {earned: 2}]")
    assert early.errors == ["over_budget at play.0.feats.0"]


def test_one_overspend_is_not_reported_again_at_each_step():
    verdict = GAME.judge("creation: {feats: [noble]}\nplay: [{}, {earned: 1}, {}]")
    assert verdict.errors == ["over_budget at creation.feats.0"]


def test_a_budget_holds_after_the_step_and_not_within_it():
    verdict = GAME.judge("creation: {feats: [noble, debt]}")
    assert (verdict.errors, verdict.spent("points")) == ([], 1)


def test_a_price_can_draw_on_two_budgets():
    game = Game(
        BASE,
        "budgets: {days: {allowed: 10}}\n"
        "stages: {creation: {buy: {feats: {pay: {points: cost, days: 7}}}}}",
    )
    verdict = game.judge("creation: {feats: [alert, brave]}")
    assert (verdict.spent("points"), verdict.spent("days")) == (2, 14)
    assert verdict.errors == ["over_budget at creation.feats.1"]


def test_a_budget_that_resets_each_step_saves_nothing():
    game = Game(BASE, "budgets: {points: {allowed: 2, resets: step}}")
    assert game.judge("play: [{feats: [alert, brave]}, {feats: [cleave, parry]}]").errors == []
    assert game.judge("play: [{}, {}, {feats: [noble]}]").codes == ["over_budget"]


def test_a_budget_that_resets_each_stage_lasts_through_its_steps():
    game = Game(BASE, "budgets: {points: {allowed: 2, resets: stage}}")
    sheet = "creation: {feats: [alert, brave]}\nplay: [{feats: [cleave]}, {feats: [parry]}%s]"
    assert game.judge(sheet % "").errors == []
    assert game.judge(sheet % ", {feats: [noble]}").errors == ["over_budget at play.2.feats.0"]


@pytest.mark.parametrize(
    ("leftover", "severities"), [("allow", []), ("warn", ["warning"]), ("forbid", ["error"])]
)
def test_points_left_over(leftover, severities):
    game = Game(BASE, f"budgets: {{points: {{leftover: {leftover}}}}}")
    problems = game.judge("creation: {feats: [alert]}").problems
    assert [problem["severity"] for problem in problems] == severities
    assert game.judge("creation: {feats: [alert]}\nplay: [{feats: [brave]}]").problems == []


def test_a_formula_can_read_what_is_left():
    sheet = "play: [{earned: 5, feats: [noble]}]"
    budget = "[budgets.points.allowed, budgets.points.spent, budgets.points.left]"
    assert GAME.value(budget, sheet) == [7, 4, 3]


SLOTS = Game(
    BASE,
    """
budgets: {martial_slots: {allowed: 1}}
stages:
  play: {buy: {feats: {use_first: [{budget: martial_slots, when: martial}]}}}
""",
)


@pytest.mark.parametrize("feats", ["cleave, parry, alert", "alert, parry, cleave"])
def test_a_pick_fills_the_narrow_slot_first_and_then_the_wide_one(feats):
    verdict = SLOTS.judge(f"play: [{{feats: [{feats}]}}]")
    assert (verdict.errors, verdict.spent("martial_slots"), verdict.spent("points")) == ([], 1, 2)


def test_a_narrow_slot_is_closed_to_other_picks():
    verdict = SLOTS.judge("creation: {feats: [alert, brave]}\nplay: [{feats: [noble]}]")
    assert (verdict.codes, verdict.spent("martial_slots")) == (["over_budget"], 0)


def test_retraining_frees_the_slot_that_was_filled():
    verdict = SLOTS.judge("play: [{feats: [cleave, parry]}, {drop: {feats: [cleave]}}]")
    assert (verdict.spent("martial_slots"), verdict.spent("points")) == (0, 1)


def test_a_voucher_covers_its_worth_and_the_rest_is_paid():
    game = SLOTS.but(
        "stages: {play: {buy: {feats: {use_first: [{budget: martial_slots, worth: 3}]}}}}"
    )
    verdict = game.judge("play: [{feats: [noble]}]")
    assert (verdict.spent("martial_slots"), verdict.spent("points")) == (1, 1)


def test_a_later_stage_cannot_draw_on_a_budget_that_has_lapsed():
    assert Game(BASE, "budgets: {points: {until: creation}}").mistakes == ["lapsed_budget"]


def test_a_budget_that_lapses_is_judged_then_and_only_then():
    game = Game(
        BASE,
        "budgets: {gifts: {allowed: 1, until: creation, leftover: warn}}\n"
        "stages: {creation: {buy: {feats: {use_first: [{budget: gifts, when: martial}]}}}}",
    )
    assert game.judge("creation: {feats: [cleave]}\nplay: [{earned: 1}]").problems == []
    unspent = game.judge("creation: {feats: [alert]}\nplay: [{feats: [cleave]}]")
    assert (unspent.only("warning")["path"], unspent.spent("points")) == ("creation", 2)


def test_adjustments_apply_in_order_in_their_stages_and_show_in_the_ledger():
    game = Game(
        BASE,
        """
sections:
  feats:
    adjustments:
      friend: {when: alert, price: price - 1}
      sale: {stages: [play], price: price / 2}
""",
    )
    verdict = game.judge("creation: {feats: [alert]}\nplay: [{earned: 1, feats: [noble]}]")
    assert verdict.spent("points") == "5/2"
    assert verdict.data["ledger"][-1]["adjustments"] == [
        {"name": "Friend", "change": -1},
        {"name": "Sale", "change": "-3/2"},
    ]


def test_a_check_holds_after_every_step_and_is_reported_once():
    game = Game(
        BASE, "checks: {few: {rule: count(feats) <= 1, message: One is plenty., about: feats}}"
    )
    mended_later = game.judge("play: [{feats: [alert, brave]}, {}, {drop: {feats: [brave]}}]")
    assert mended_later.errors == ["failed_check at play.0.feats"]


def test_a_check_can_be_a_warning():
    game = Game(BASE, "checks: {few: {rule: not alert, message: Jumpy., severity: warning}}")
    verdict = game.judge("creation: {feats: [alert]}")
    assert verdict.valid
    assert verdict.only("warning")["path"] == "creation"


def test_an_option_switches_a_rule_for_one_sheet():
    game = Game(
        BASE, "options: {heroic: {}}\nbudgets: {points: {allowed: if options.heroic then 9 else 2}}"
    )
    assert game.judge("options: [heroic]\ncreation: {feats: [noble]}").errors == []
    assert game.judge("creation: {feats: [noble]}").codes == ["over_budget"]
    assert game.judge("options: [heroik]").places == ["options.0"]
