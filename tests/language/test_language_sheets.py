"""The form of a sheet and of its verdict: order, waivers, old ids and `start`."""

import pytest
from inline_game import Game

BASE = """
formerly: [old_game]
kinds: {skill: {}, feat: {fields: {cost: {type: int, default: 2}}, custom: true}}
entries:
  skill: {lore: {formerly: [learning]}, sneak: {}}
  feat:
    alert: {formerly: [watchful], grants: [{add: 1, to: skills.sneak}]}
    sage: {requires: lore >= 2}
    seer: {requires: sage}
    knack: {choices: {skill: skill}}
    mentor: {grants: [{give: seer, to: feats}]}
options: {gritty: {formerly: [harsh]}}
derived: {half_lore: lore / 2}
sections:
  earned: {number: int, min: 0}
  skills: {rate: skill, max: 5, formerly: [talents]}
  feats: {pick: feat}
budgets:
  points: {allowed: 10, until: creation}
  experience: {allowed: earned}
stages:
  creation:
    formerly: [birth]
    buy: {skills: {pay: {points: 1}, max: 3}, feats: {pay: {points: cost}}}
  play:
    repeats: true
    buy: {earned: {}, skills: {pay: {experience: new}}, feats: {pay: {experience: cost}}}
"""
GAME = Game(BASE)


def test_stages_and_sections_run_in_the_books_order_whatever_the_sheets():
    verdict = GAME.judge(
        "play: [{feats: [seer], earned: 2}]\ncreation: {feats: [sage], skills: {lore: 2}}"
    )
    assert (verdict.errors, verdict["feats"]) == ([], ["sage", "seer"])


@pytest.mark.parametrize(
    "sheet",
    [
        "name: Nobody",
        "creation:\nplay:",
        "creation: {skills: , feats: }\nplay: []",
        "creation: {skills: {}, feats: []}\nplay: [{}]",
        "notes: Anything at all.\n_app: {x: 1}\ncreation: {_colour: red, notes: A quiet start.}",
    ],
)
def test_what_is_absent_empty_or_for_apps_buys_nothing(sheet):
    verdict = GAME.judge(sheet)
    assert (verdict.problems, verdict.data["ledger"]) == ([], [])


def test_a_stage_is_one_step_or_a_list_of_steps():
    assert GAME.judge("play: {earned: 1, skills: {lore: 2}}").places == ["play.skills.lore"]
    assert GAME.judge("creation: [{skills: {lore: 2}}]").errors == []
    assert len(GAME.judge("creation: [{skills: {lore: 1}}, {skills: {lore: 2}}]").errors) == 1


@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        ("creatoin: {skills: {lore: 1}}", "creatoin"),
        ("creation: {skils: {lore: 1}}", "creation.skils"),
        ("creation: {earned: 3}", "creation.earned"),
        ("creation: {skills: [lore]}", "creation.skills"),
        ("creation: 7", "creation"),
        ("play: [{earned: -1}]", "play.0.earned"),
        ("rulebook: another_game", "rulebook"),
        ("creation: {feats: [alert]}\nplay: [{drop: {feats: [alert]}}]", "play.0.drop.feats"),
    ],
)
def test_nothing_on_a_sheet_is_skipped_in_silence(sheet, place):
    [found] = GAME.judge(sheet).places
    assert f"{found}.".startswith(f"{place}.")


def test_independent_mistakes_are_all_reported_and_none_cascades():
    verdict = GAME.judge(
        "creation: {skills: {sneak: 4}, feats: [sage]}\n"
        "play: [{earned: 2, feats: [seer]}, {skills: {lore: 1}}]"
    )
    assert verdict.places == ["creation.skills.sneak", "creation.feats.0", "play.1.skills.lore"]


def test_an_unreadable_rating_does_not_fail_what_needs_it():
    verdict = GAME.judge("creation: {skills: {lore: two}, feats: [sage]}")
    assert verdict.places == ["creation.skills.lore"]


def test_the_verdict_has_the_character_its_picks_and_a_ledger_that_adds_up():
    verdict = GAME.judge(
        "creation: {skills: {lore: 3}, feats: [alert, {knack: lore}, {name: Luck, cost: 1}]}"
    )
    assert verdict["skills"] == {"lore": 3, "sneak": 1}
    assert verdict["feats"] == ["alert", "knack", "Luck"]
    assert verdict["half_lore"] == "3/2"
    _, knack, luck = verdict.data["picks"]
    assert (knack["section"], knack["choices"]) == ("feats", {"skill": "lore"})
    assert (luck["name"], luck["fields"]["cost"]) == ("Luck", 1)
    paid = [line["cost"] for line in verdict.data["ledger"] if line["budget"] == "points"]
    assert sum(paid) == verdict.spent("points") == 8


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("creation: {feats: [watchful]}", "creation: {feats: [alert]}"),
        ("creation: {skills: {learning: 2}}", "creation: {skills: {lore: 2}}"),
        ("creation: {feats: [{knack: learning}]}", "creation: {feats: [{knack: lore}]}"),
        ("creation: {talents: {lore: 2}}", "creation: {skills: {lore: 2}}"),
        ("birth: {skills: {lore: 2}}", "creation: {skills: {lore: 2}}"),
        ("start: {feats: [watchful]}", "start: {feats: [alert]}"),
        ("options: [harsh]", "options: [gritty]"),
        ("rulebook: old_game", "name: Anyone"),
    ],
)
def test_a_renamed_id_still_validates_with_a_notice(old, new):
    before, after = GAME.judge(old), GAME.judge(new)
    assert before.errors == []
    assert before.data["character"] == after.data["character"]
    [notice] = [problem for problem in before.problems if problem not in after.problems]
    assert notice["severity"] == "notice"


def test_an_old_id_and_its_new_one_are_the_same_pick():
    assert GAME.judge("creation: {feats: [alert, watchful]}").codes == ["repeated_pick"]


def waiver(rule):
    return f"waive: [{{rule: {rule}, reason: Raised by owls.}}]"


def test_a_waiver_turns_the_rule_that_it_names_into_a_notice():
    rule = GAME.judge("creation: {feats: [sage]}").only("error")["rule"]
    verdict = GAME.judge(f"creation: {{feats: [sage], {waiver(rule)}}}")
    assert verdict.valid
    assert "Raised by owls." in verdict.only("notice")["message"]


def test_a_waiver_covers_one_rule_at_one_step():
    rule = GAME.judge("creation: {feats: [sage]}").only("error")["rule"]
    other_rule = GAME.judge(f"creation: {{skills: {{sneak: 4}}, feats: [sage], {waiver(rule)}}}")
    assert other_rule.places == ["creation.skills.sneak"]
    other_step = GAME.judge(f"creation: {{{waiver(rule)}}}\nplay: [{{earned: 2, feats: [sage]}}]")
    assert "play.0.feats.0" in other_step.places


def test_a_waived_overspend_does_not_come_back_at_the_next_step():
    rule = GAME.judge("play: [{feats: [alert]}]").only("error")["rule"]
    assert GAME.judge(f"play: [{{feats: [alert], {waiver(rule)}}}, {{earned: 1}}]").errors == []


def test_a_waiver_needs_a_reason_and_a_rule_that_exists():
    rule = GAME.judge("creation: {feats: [sage]}").only("error")["rule"]
    assert not GAME.judge(f"creation: {{feats: [sage], waive: [{{rule: {rule}}}]}}").valid
    assert GAME.judge(f"creation: {{{waiver('no.such.rule')}}}").problems != []


def test_start_is_neither_priced_nor_granted_again_and_says_so():
    verdict = GAME.judge("start: {skills: {lore: 5, sneak: 1}, feats: [seer, sage, alert]}")
    assert verdict.errors == []
    assert (verdict["skills"], verdict.spent("experience")) == ({"lore": 5, "sneak": 1}, 0)
    assert verdict.only("notice")["path"] == "start"


def test_start_keeps_absolute_maxima_and_prerequisites():
    assert GAME.judge("start: {skills: {lore: 6}}").places == ["start.skills.lore"]
    assert GAME.judge("start: {skills: {lore: 1}, feats: [sage]}").places == ["start.feats.0"]


def test_a_pick_in_start_that_another_grants_needs_no_prerequisites():
    verdict = GAME.judge("start: {feats: [seer, mentor]}")
    assert (verdict.errors, sorted(verdict["feats"])) == ([], ["mentor", "seer"])


def test_play_goes_on_from_start_with_its_unspent_budgets():
    sheet = "start: {skills: {lore: 3}, budgets: {experience: 3}}\nplay: [{earned: %d, %s}]"
    assert GAME.judge(sheet % (1, "skills: {lore: 4}")).errors == []
    assert GAME.judge(sheet % (0, "skills: {lore: 4}")).codes == ["over_budget"]


def test_start_stands_in_for_creation_and_not_beside_it():
    assert not GAME.judge("start: {skills: {lore: 3}}\ncreation: {skills: {sneak: 3}}").valid


OWN_WORDS = Game("""
kinds: {knack: {custom: true}, skill: {}}
entries: {knack: {strike: {name: मार}}, skill: {lore: {}}}
sections: {knacks: {pick: knack}, skills: {rate: skill, open: true}}
stages: {creation: {buy: {knacks: {}, skills: {}}}}
""")


@pytest.mark.parametrize(
    "names",
    [
        ("ป่า", "ป้า"),
        ("बाल", "बेल"),
        ("Charm +1", "Charm -1"),
        ("C", "C#"),
        ("A Rank", "A- Rank"),
        ("$5", "€5"),
    ],
)
def test_names_that_differ_by_a_mark_or_a_sign_stay_apart(names):
    knacks = ", ".join(f'{{name: "{name}"}}' for name in names)
    assert OWN_WORDS.judge(f"creation: {{knacks: [{knacks}]}}").errors == []


def test_a_hyphen_between_words_is_only_a_gap():
    verdict = OWN_WORDS.judge("creation: {knacks: [{name: Sure-Footed}, {name: sure footed}]}")
    assert verdict.codes == ["repeated_pick"]


def test_another_word_is_not_taken_for_a_printed_one():
    assert OWN_WORDS.judge("creation: {knacks: [मोर]}").codes == ["unknown_id"]


@pytest.mark.parametrize("key", ["lore:3", "lore 3", "cooking=2"])
def test_a_rating_run_together_with_its_id_is_no_new_skill(key):
    assert OWN_WORDS.judge(f'creation: {{skills: {{"{key}": null}}}}').codes == ["wrong_type"]
