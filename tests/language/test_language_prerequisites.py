"""What a pick needs, and the order in which a list of picks is taken."""

from itertools import permutations

import pytest
from inline_game import Game

FEATS = """
kinds:
  feat: {fields: {tag: optional text}}
  skill: {}
entries:
  skill: {lore: {}, sneak: {}}
  feat: {alert: {}, brave: {}, calm: {}}
sections:
  skills: {rate: skill, max: 5}
  feats: {pick: feat}
stages:
  play: {repeats: true, buy: {skills: {}, feats: {}}}
"""

SPELLS = Game("""
kinds:
  spell: {fields: {school: {type: one of fire | air, default: fire}}}
entries:
  spell:
    f1: {}
    f2: {}
    f3: {}
    f4: {}
    f5: {}
    f6: {}
    gust: {school: air}
    blaze: {requires: count(s for s in spells where s.school == fire) >= 6}
    link1: {requires: blaze}
    link2: {requires: link1}
    link3: {requires: link2}
sections:
  spells: {pick: spell}
stages:
  study: {buy: {spells: {}}}
""")


def needing(requires):
    return Game(FEATS, f"entries: {{feat: {{goal: {{requires: {requires}}}}}}}")


@pytest.mark.parametrize("top", ["study", "start"])
def test_a_spell_cannot_count_spells_that_depend_on_it(top):
    verdict = SPELLS.judge(f"{top}: {{spells: [link3, link2, link1, blaze, f1, f2, f3, f4, f5]}}")
    assert verdict.errors == [f"missing_prerequisite at {top}.spells.3"]


@pytest.mark.parametrize("top", ["study", "start"])
def test_six_independent_spells_open_the_whole_chain_in_any_order(top):
    spells = "[link3, link2, link1, blaze, f1, f2, f3, f4, f5, f6]"
    assert SPELLS.judge(f"{top}: {{spells: {spells}}}").errors == []


def test_a_spell_of_another_school_does_not_count():
    verdict = SPELLS.judge("study: {spells: [f1, f2, f3, f4, f5, gust, blaze]}")
    assert verdict.errors == ["missing_prerequisite at study.spells.6"]


@pytest.mark.parametrize(
    ("requires", "enough", "too_little"),
    [
        ("alert and brave", "feats: [alert, brave]", "feats: [alert]"),
        ("[alert, brave]", "feats: [alert, brave]", "feats: [brave]"),
        ("alert or brave", "feats: [brave]", "feats: [calm]"),
        ("not alert", "feats: [brave]", "feats: [alert]"),
        ("'at_least(2, alert, brave, calm)'", "feats: [alert, calm]", "feats: [calm]"),
        ("lore >= 3", "skills: {lore: 3}", "skills: {lore: 2}"),
        ("sum(skills) >= 4", "skills: {lore: 2, sneak: 2}", "skills: {lore: 3}"),
    ],
)
def test_forms_of_prerequisite(requires, enough, too_little):
    game = needing(requires)
    assert game.judge(f"play: [{{{enough}}}, {{feats: [goal]}}]").errors == []
    refused = game.judge(f"play: [{{{too_little}}}, {{feats: [goal]}}]")
    assert refused.errors == ["missing_prerequisite at play.1.feats.0"]


def test_a_later_step_does_not_help_an_earlier_one():
    verdict = needing("alert").judge("play: [{feats: [goal]}, {feats: [alert]}]")
    assert verdict.errors == ["missing_prerequisite at play.0.feats.0"]


def test_editing_an_early_step_breaks_the_picks_that_relied_on_it():
    game = needing("lore >= 3")
    sheet = "play: [{skills: {lore: %d}}, {feats: [calm]}, {feats: [goal]}]"
    assert game.judge(sheet % 3).errors == []
    assert game.judge(sheet % 2).errors == ["missing_prerequisite at play.2.feats.0"]


def test_two_picks_cannot_justify_each_other():
    game = Game(
        FEATS, "entries: {feat: {hen: {requires: egg or alert}, egg: {requires: hen or brave}}}"
    )
    assert game.judge("play: [{feats: [egg, hen, alert]}]").errors == []
    assert game.judge("play: [{feats: [hen, egg]}]").codes == ["missing_prerequisite"]


def test_a_pick_cannot_count_itself():
    verdict = needing("count(feats) >= 1").judge("play: [{feats: [goal]}]")
    assert verdict.errors == ["missing_prerequisite at play.0.feats.0"]


@pytest.mark.parametrize("order", [*permutations(["second", "third", "fourth"])], ids="-".join)
def test_one_missing_link_is_one_error_in_any_order(order):
    chain = "second: {requires: alert}, third: {requires: second}, fourth: {requires: third}"
    game = Game(FEATS, f"entries: {{feat: {{{chain}}}}}")
    verdict = game.judge(f"play: [{{feats: [{', '.join(order)}]}}]")
    assert verdict.errors == [f"missing_prerequisite at play.0.feats.{order.index('second')}"]


@pytest.mark.parametrize("pair", [("rash", "calm"), ("calm", "rash")], ids="-".join)
@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        ("play: [{feats: [%s]}, {feats: [%s]}]", "play.1.feats.0"),
        ("play: [{feats: [%s, %s]}]", "play.0.feats.1"),
        ("start: {feats: [%s, %s]}", "start.feats.1"),
    ],
)
def test_an_exclusion_stated_once_holds_in_both_orders(pair, sheet, place):
    game = Game(FEATS, "entries: {feat: {rash: {excludes: calm}}}")
    assert game.judge(sheet % pair).errors == [f"excluded at {place}"]


def test_an_exclusion_reaches_a_rating_of_another_kind():
    game = Game(FEATS, "entries: {feat: {loud: {excludes: skill.sneak}}}")
    assert game.judge("play: [{skills: {sneak: 1}, feats: [loud]}]").codes == ["excluded"]
    assert game.judge("play: [{feats: [loud]}, {skills: {sneak: 2}}]").codes == ["excluded"]


def test_a_path_needs_every_entry_before_the_goal_on_one_path():
    game = Game(
        FEATS, "entries: {feat: {goal: {}}}\npaths: {feat: [[alert, brave, goal], [calm, goal]]}"
    )
    assert game.judge("play: [{feats: [goal, calm]}]").errors == []
    assert game.judge("play: [{feats: [goal, brave, alert]}]").errors == []
    refused = game.judge("play: [{feats: [alert, goal]}]")
    assert refused.errors == ["missing_prerequisite at play.0.feats.1"]


def test_the_gm_is_asked_only_when_the_purchase_depends_on_it():
    game = needing("""'alert or gm("has found a teacher")'""")
    asked = game.judge("play: [{feats: [goal]}]")
    assert asked.errors == []
    assert "has found a teacher" in asked.only("notice")["message"]
    assert game.judge("play: [{feats: [alert, goal]}]").problems == []


def test_the_gm_cannot_stand_in_for_the_rest_of_a_condition():
    verdict = needing("""'alert and gm("has found a teacher")'""").judge("play: [{feats: [goal]}]")
    assert verdict.errors == ["missing_prerequisite at play.0.feats.0"]


def test_the_authors_message_has_live_values():
    game = needing("{rule: lore >= 3, message: '{{ this }} needs {{ 3 - lore }} more Lore.'}")
    verdict = game.judge("play: [{skills: {lore: 1}, feats: [goal]}]")
    assert "Goal needs 2 more Lore." in verdict.only("error")["message"]


def test_requirements_of_a_kind_a_section_and_a_stage_all_apply():
    for rules in (
        "kinds: {feat: {requires: lore >= 1}}",
        "sections: {feats: {requires: lore >= 1}}",
        "stages: {play: {buy: {feats: {requires: lore >= 1}}}}",
    ):
        game = Game(FEATS, rules)
        assert game.judge("play: [{skills: {lore: 1}, feats: [calm]}]").errors == []
        assert game.judge("play: [{feats: [calm]}]").places == ["play.0.feats.0"]
