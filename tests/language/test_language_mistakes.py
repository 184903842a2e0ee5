"""One mistake gives one error, at the closest place, that says what is lacking."""

import pytest
from inline_game import Game

GAME = Game("""
kinds:
  skill: {}
  origin: {fields: {gift: int}, grants: [{add: gift, to: skills.lore}]}
  feat: {}
  power:
    custom: true
    fields: {base: int, limits: optional list of pick of limit}
    requires: base <= skills.lore * 10
  limit: {part_of: power}
entries:
  skill: {lore: {}, stealth: {}}
  origin: {scholar: {gift: 2}, farmer: {gift: 0}}
  feat:
    dodge: {}
    parry: {requires: dodge}
    sage: {requires: skills.lore >= 2}
    duel: {requires: dodge and skills.stealth >= 2 and skills.lore >= 1}
    ratio: {requires: skills.stealth > 0 and 4 / skills.stealth >= 1}
    focus: {choices: {skill: skill}}
  limit:
    slow: {choices: {by: {type: int, where: by > 0}}}
    loud: {requires: owner.base >= 5}
sections:
  origin: {pick: origin, single: true, required: true}
  skills: {rate: skill, max: 5}
  talents: {rate: skill, open: true, entry_rules: false}
  feats: {pick: feat}
  powers: {pick: power}
budgets:
  points: {allowed: 10, until: creation}
  slots: {allowed: 2}
  boost: {allowed: 20, until: boosting}
stages:
  creation:
    buy:
      origin: {}
      skills: {}
      talents: {}
      feats: {pay: {slots: 1}}
      powers: {pay: {points: base - sum(part.by for part in limits)}}
  boosting:
    buy: {skills: {pay: {boost: 1}}}
  play:
    repeats: true
    buy: {feats: {pay: {slots: 1}}}
    sell: {feats: {refund: paid}}
""")


def creation(text, rest=""):
    return GAME.judge(f"{{creation: {{origin: scholar, {text}}}, {rest}}}")


@pytest.mark.parametrize(
    ("step", "needs"),
    [
        ("feats: [dodge, duel]", "Duel needs Stealth 2 or more"),
        ("feats: [duel]", "Duel needs Dodge and Stealth 2 or more"),
    ],
)
def test_a_refusal_names_only_the_prerequisites_that_are_lacking(step, needs):
    assert creation(step).only("error")["message"] == needs


def test_a_clause_that_has_no_value_alone_is_no_further_error():
    assert creation("feats: [ratio]").errors == ["missing_prerequisite at creation.feats.0"]


@pytest.mark.parametrize(
    ("limits", "error"),
    [
        ("[{slow: 1}, loud]", "missing_prerequisite at creation.powers.0.limits.1"),
        ("loud", "missing_prerequisite at creation.powers.0.limits"),
        ("[{slow: 1}, {slow: 1}]", "repeated_pick at creation.powers.0.limits.1"),
        ("[{slow: -20}]", "invalid_choice at creation.powers.0.limits.0"),
    ],
)
def test_the_fault_of_a_part_is_at_that_part_and_spares_the_budget(limits, error):
    assert creation(f"powers: [{{name: Bolt, base: 3, limits: {limits}}}]").errors == [error]


def test_an_unknown_pick_of_a_custom_kind_says_how_to_invent_one():
    assert "{name: ...}" in creation("powers: [Bolt]").only("error")["notes"][0]


@pytest.mark.parametrize("origin", ["", "origin: wanderer, "])
def test_what_a_missing_single_pick_might_have_granted_is_not_missed(origin):
    assert len(GAME.judge(f"creation: {{{origin}feats: [sage]}}").errors) == 1


@pytest.mark.parametrize(
    ("rest", "error"),
    [
        ("play: [{origin: farmer}]", "not_in_stage at play.0.origin"),
        ("play: [{skills: {lore: 2}}]", "not_in_stage at play.0.skills"),
        ("play: [{skills: {lore: 1}}]", "rating_lowered at play.0.skills.lore"),
        ("boosting: {drop: {feats: [dodge]}}", "not_in_stage at boosting.drop.feats"),
        ("play: [{drop: {feats: [duel]}, feats: [sage]}]", "not_owned at play.0.drop.feats.0"),
    ],
)
def test_a_refused_step_is_not_blamed_again_for_what_follows_from_it(rest, error):
    assert creation("feats: [dodge, parry]", rest).errors == [error]


@pytest.mark.parametrize(("stated", "allowed"), [("", 20), (", budgets: {boost: 7}", 7)])
def test_what_start_states_of_a_later_stages_budget_is_all_of_it(stated, allowed):
    sheet = f"{{start: {{origin: farmer{stated}}}, boosting: {{skills: {{lore: 1}}}}}}"
    assert GAME.judge(sheet).allowed("boost") == allowed


@pytest.mark.parametrize(("id", "warnings"), [("stelth", 1), ("wealth", 0), ("more", 0)])
def test_an_open_section_warns_only_of_likely_typos(id, warnings):
    problems = creation(f"talents: {{{id}: 1}}").problems
    assert [problem["code"] for problem in problems] == ["possible_typo"] * warnings


def test_a_question_can_read_an_unlisted_rating_but_a_rule_cannot():
    assert GAME.value("talents.flying + talents.diving", "creation: {talents: {Flying: 3}}") == 3
    assert GAME.but("derived: {lift: talents.flying}").mistakes == ["unknown_id"]


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ("entries: {feat: {sage: {requires: focus.skill == lore}}}", "type_error"),
        ("entries: {feat: {sage: {requires: feats.focus.skill == lore}}}", "type_error"),
        ("stages: {play: {sell: {feats: {requires: count(step.feats) > 0}}}}", "type_error"),
        ("kinds: {skill: {custom: true}}", "misplaced_key"),
    ],
)
def test_a_rule_that_could_never_do_what_it_says_does_not_compile(rules, code):
    assert GAME.but(rules).mistakes == [code]


def test_a_check_can_be_a_bare_formula():
    game = GAME.but("checks: {modest: skills.lore <= 1}")
    assert game.judge("creation: {origin: scholar}").codes == ["failed_check"]


ROLES = Game("""
kinds: {role: {}, skill: {}, belt: {}}
entries:
  role: {monk: {grants: [{give: white, to: belts}, {add: 2, to: skills.kick}]}, cook: {}}
  skill: {kick: {}}
  belt: {white: {}, green: {requires: white}, black: {requires: green}}
sections:
  role: {pick: role, single: true, required: true}
  skills: {rate: skill}
  belts: {pick: belt}
  debt: {number: int, requires: options.loans}
options: {loans: {}}
budgets: {points: {allowed: 1}}
stages: {play: {repeats: true, buy: {role: {}, debt: {}, belts: {}, skills: {pay: {points: 1}}}}}
""")


def test_what_a_missing_pick_might_have_granted_is_not_missed_too():
    verdict = ROLES.judge("play: [{skills: {kick: 3}, belts: [green]}]")
    assert verdict.codes == ["missing_section"]


def test_what_no_such_pick_could_have_granted_is_still_missed():
    verdict = ROLES.judge("play: [{belts: [black]}]")
    assert sorted(verdict.codes) == ["missing_prerequisite", "missing_section"]


def test_an_option_left_off_is_one_mistake_in_any_number_of_steps():
    assert ROLES.judge("play: [{role: cook, debt: 1}, {debt: 1}]").places == ["play.0.debt"]
