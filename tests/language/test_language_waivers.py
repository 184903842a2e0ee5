"""A waiver excuses the one problem that it names, in its own step."""

from inline_game import Game

GAME = Game("""
kinds: {role: {}, skill: {}, feat: {}}
entries:
  role: {mage: {}, knight: {}}
  skill: {lore: {}, climb: {}}
  feat: {spark: {requires: role == mage}, dash: {}, leap: {}, roll: {}}
sections:
  role: {pick: role, single: true, required: true}
  skills: {rate: skill, max: 5}
  feats: {pick: feat, limit: 1}
budgets: {points: {allowed: 10}}
checks: {modest: {rule: skills.lore <= 2}}
stages:
  creation: {buy: {role: {}, feats: {pay: {points: 3}}}}
  play: {repeats: true, buy: {skills: {pay: {points: 1}}}}
""")
LONG = GAME.but("stages: {play: {buy: {feats: {pay: {points: 3}}}}}")
MAGE = "creation: {role: mage}\n"


def test_a_waived_section_does_not_switch_off_the_rules_that_read_it():
    verdict = GAME.judge("creation: {feats: [spark], waive: {sections.role.required: none}}")
    assert verdict.errors == ["missing_prerequisite at creation.feats.0"]


def test_a_waived_check_stays_waived_until_it_gets_worse():
    first = "{skills: {lore: 3}, waive: {modest: a prodigy}}"
    assert GAME.judge(f"{MAGE}play: [{first}, {{skills: {{climb: 1}}}}]").errors == []
    worse = GAME.judge(f"{MAGE}play: [{first}, {{skills: {{lore: 4}}}}]")
    assert worse.errors == ["failed_check at play.1"]


def test_a_waived_budget_lends_nothing_to_later_steps():
    game = GAME.but("budgets: {points: {allowed: 1}}")
    first = "{skills: {climb: 3}, waive: {budgets.points: a gift}}"
    assert game.judge(f"{MAGE}play: [{first}, {{}}]").errors == []
    later = game.judge(f"{MAGE}play: [{first}, {{skills: {{lore: 1}}}}]")
    assert later.errors == ["over_budget at play.1.skills.lore"]


def test_a_waived_limit_lets_in_no_later_pick():
    first = "{feats: [dash, leap], waive: {sections.feats.limit: twins}}"
    assert LONG.judge(f"{MAGE}play: [{first}, {{}}]").errors == []
    assert LONG.judge(f"{MAGE}play: [{first}, {{feats: [roll]}}]").codes == ["over_limit"]


def test_a_waived_maximum_covers_no_later_rise():
    first = "{skills: {climb: 6}, waive: {sections.skills.max: a giant}}"
    verdict = GAME.judge(f"{MAGE}play: [{first}, {{}}]")
    assert (verdict.errors, verdict.spent("points")) == ([], 6)
    assert GAME.judge(f"{MAGE}play: [{first}, {{skills: {{climb: 7}}}}]").codes == ["over_maximum"]


def test_a_purchase_in_the_wrong_stage_is_still_paid_for():
    verdict = GAME.judge(f"{MAGE}play: [{{feats: [dash], waive: {{stages.play: late}}}}]")
    assert (verdict.errors, verdict.spent("points")) == ([], 3)


def test_a_waiver_of_a_stage_excuses_one_of_its_rules():
    step = "{feats: [dash], skills: {lore: 1}, waive: {stages.play: late}}"
    assert GAME.judge(f"{MAGE}play: [{{skills: {{lore: 2}}}}, {step}]").codes == ["not_in_stage"]


def test_a_rating_off_its_increment_is_still_paid_for():
    game = GAME.but("sections: {skills: {increment: 2}}")
    step = "{skills: {climb: 3}, waive: {sections.skills.increment: odd}}"
    verdict = game.judge(f"{MAGE}play: [{step}]")
    assert (verdict.errors, verdict.spent("points")) == ([], 2)


def test_a_waiver_does_not_reach_the_next_stage():
    verdict = LONG.judge("""
        creation: {role: knight, waive: {entries.feat.spark.requires: early}}
        play: [{feats: [spark]}]""")
    assert verdict.errors == ["missing_prerequisite at play.0.feats.0"]
