"""Grants, which happen once, and what dropping their source undoes."""

import pytest
from inline_game import Game

BASE = """
kinds:
  skill: {fields: {group: {type: one of mind | body, default: mind}}}
  school: {}
  feat: {fields: {cost: {type: int, default: 3}}}
entries:
  skill: {lore: {}, logic: {}, climb: {group: body}}
  school:
    guild: {grants: [{give: parry, to: feats}]}
    plain: {}
  feat:
    stance: {}
    parry: {requires: stance}
    riposte: {requires: parry}
    flourish: {requires: riposte}
    knack:
      choices: {skill: {type: skill, where: "skills[skill] >= 1"}}
sections:
  schools: {pick: school}
  skills: {rate: skill, max: 5}
  feats: {pick: feat}
budgets: {points: {allowed: 30}}
stages:
  play:
    repeats: true
    buy:
      schools: {}
      skills: {pay: {points: new}}
      feats: {pay: {points: cost}}
    sell:
      schools: {}
      feats: {refund: paid}
"""
GAME = Game(BASE)
DORMANT = Game(BASE, "sections: {feats: {dormant: true}}")


def granting(grant, choices="{}"):
    return Game(BASE, f"entries: {{school: {{gift: {{choices: {choices}, grants: [{grant}]}}}}}}")


def test_a_granted_pick_is_free_skips_its_prerequisites_and_satisfies_others():
    verdict = GAME.judge("play: [{schools: [guild], feats: [riposte]}]")
    assert (verdict.errors, verdict.spent("points")) == ([], 3)
    assert verdict["feats"] == ["parry", "riposte"]


def test_the_ledger_names_the_source_of_a_grant():
    ledger = GAME.judge("play: [{schools: [guild]}]").data["ledger"]
    [line] = [line for line in ledger if "granted_by" in line]
    assert ("Parry" in line["item"], line["cost"], line["granted_by"]) == (True, 0, "Guild")


def test_a_granted_pick_goes_when_its_source_is_dropped():
    verdict = GAME.judge("play: [{schools: [guild]}, {drop: {schools: [guild]}}]")
    assert (verdict.errors, verdict["feats"], verdict.spent("points")) == ([], [], 0)


def test_what_relied_on_a_lost_grant_is_one_error():
    verdict = GAME.judge(
        "play: [{schools: [guild], feats: [riposte, flourish]}, {drop: {schools: [guild]}}, {}]"
    )
    [place] = verdict.places
    assert place.startswith("play.1")


def test_a_grant_keeps_the_repeat_limit_unless_its_condition_steps_aside():
    sheet = "play: [{feats: [stance, parry]}, {schools: [%s]}]"
    assert GAME.judge(sheet % "guild").errors == ["repeated_pick at play.1.schools.0"]
    game = granting("{give: parry, to: feats, when: not feats.parry}")
    assert game.judge(sheet % "gift").errors == []


def test_dropping_a_source_takes_only_the_copy_that_it_gave():
    game = Game(BASE, "entries: {feat: {parry: {repeat: true}}}")
    verdict = game.judge(
        "play: [{feats: [stance, parry]}, {schools: [guild]}, {drop: {schools: [guild]}}]"
    )
    assert (verdict.errors, verdict["feats"]) == ([], ["stance", "parry"])


def test_a_granted_pick_cannot_be_bought_again():
    verdict = GAME.judge("play: [{schools: [guild], feats: [stance, parry]}]")
    assert verdict.errors == ["repeated_pick at play.0.feats.1"]


def test_a_granted_pick_cannot_be_sold_for_points():
    game = Game(BASE, "stages: {play: {sell: {feats: {refund: {points: cost}}}}}")
    verdict = game.judge("play: [{schools: [guild]}, {drop: {feats: [parry]}}]")
    assert verdict.places == ["play.1.drop.feats.0"]


@pytest.mark.parametrize(
    ("grant", "from_one", "from_four"),
    [
        ("{add: 2, to: skills.lore}", 3, 5),
        ("{raise: skills.lore, to: 3}", 3, 4),
        ("{set: skills.lore, to: 2}", 2, 2),
        ("{set: skills.lore, to: 9}", 5, 5),
        ("{add: -2, to: skills.lore}", 0, 2),
        ("{add: 1, to: skills.lore, when: lore > 2}", 1, 5),
    ],
)
def test_grants_to_a_rating_stop_at_its_limits_and_end_with_their_source(
    grant, from_one, from_four
):
    game = granting(grant)
    for before, after in ((1, from_one), (4, from_four)):
        steps = f"{{skills: {{lore: {before}}}}}, {{schools: [gift]}}"
        verdict = game.judge(f"play: [{steps}]")
        assert (verdict.errors, verdict["skills"].get("lore", 0)) == ([], after)
        dropped = game.judge(f"play: [{steps}, {{drop: {{schools: [gift]}}}}]")
        assert (dropped.errors, dropped["skills"]["lore"]) == ([], before)


def test_the_next_rank_is_priced_from_the_granted_rating():
    game = granting("{add: 2, to: skills.lore}")
    assert game.judge("play: [{schools: [gift], skills: {lore: 3}}]").spent("points") == 3


def test_a_grant_over_a_group():
    game = granting("{add: 1, to: 'skills[s]', for: s in skills where s.group == mind}")
    assert game.judge("play: [{schools: [gift]}]")["skills"] == {"lore": 1, "logic": 1}


def test_a_grant_happens_once_and_does_not_follow_its_formula():
    game = granting("{add: lore, to: skills.climb}")
    verdict = game.judge("play: [{skills: {lore: 1}}, {schools: [gift]}, {skills: {lore: 4}}]")
    assert verdict["skills"]["climb"] == 1


def test_dropping_the_source_of_points_that_were_spent_overspends():
    game = granting("{add: 5, to: budgets.points}").but("budgets: {points: {allowed: 0}}")
    steps = "{schools: [gift], feats: [stance]}"
    assert game.judge(f"play: [{steps}]").allowed("points") == 5
    assert game.judge(f"play: [{steps}, {{drop: {{schools: [gift]}}}}]").codes == ["over_budget"]


def test_a_grant_passes_a_choice_on_and_keeps_its_condition():
    game = granting("{give: knack, to: feats, with: {skill: skill}}", "{skill: skill}")
    sheet = "play: [{skills: {lore: 1}}, {schools: [{gift: %s}]}]"
    assert game.judge(sheet % "lore").errors == []
    assert game.value("any(f.granted and f.skill == lore for f in feats)", sheet % "lore") is True
    [place] = game.judge(sheet % "climb").places
    assert place.startswith("play.1.schools.0")


def test_the_player_can_choose_the_granted_pick_and_answer_its_choices():
    game = granting("{give: feat, to: feats}", "{feat: pick of feat}")
    sheet = "play: [{skills: {lore: 1}}, {schools: [{gift: {feat: %s}}]}]"
    verdict = game.judge(sheet % "{knack: lore}")
    assert (verdict.errors, verdict["feats"], verdict.spent("points")) == ([], ["knack"], 1)
    assert len(game.judge(sheet % "knack").errors) == 1
    assert len(game.judge(sheet % "{knack: climb}").errors) == 1


def test_a_chosen_grant_cannot_pass_a_repeat_limit():
    game = granting("{give: feat, to: feats}", "{feat: pick of feat}")
    verdict = game.judge("play: [{feats: [stance]}, {schools: [{gift: stance}]}]")
    assert verdict.codes == ["repeated_pick"]


def test_grants_chain_and_unwind():
    game = Game(BASE, "entries: {feat: {parry: {grants: [{add: 1, to: skills.climb}]}}}")
    assert game.judge("play: [{schools: [guild]}]")["skills"] == {"climb": 1}
    dropped = game.judge("play: [{schools: [guild]}, {drop: {schools: [guild]}}]")
    assert dropped["skills"].get("climb", 0) == 0


def test_a_drop_runs_first_and_refunds_what_was_paid():
    game = Game(BASE, "budgets: {points: {allowed: 4}}")
    verdict = game.judge(
        "play: [{feats: [stance]}, {skills: {lore: 1}, feats: [{knack: lore}], "
        "drop: {feats: [stance]}}]"
    )
    assert (verdict.errors, verdict["feats"], verdict.spent("points")) == ([], ["knack"], 4)


def test_paid_is_the_price_of_that_day():
    game = Game(BASE, "stages: {play: {buy: {feats: {pay: {points: 1 + count(schools)}}}}}")
    verdict = game.judge("play: [{feats: [stance]}, {schools: [plain]}, {drop: {feats: [stance]}}]")
    assert verdict.spent("points") == 0


def test_a_drop_names_which_of_several_by_its_choice():
    game = Game(BASE, "entries: {feat: {knack: {repeat: true}}}")
    sheet = (
        "play: [{skills: {lore: 1, climb: 1}, feats: [{knack: lore}, {knack: climb}]}, "
        "{drop: {feats: [{knack: lore}]}}]"
    )
    assert game.value("[f.skill for f in feats]", sheet) == ["climb"]


def test_a_drop_needs_the_pick_and_a_stage_that_sells_it():
    assert GAME.judge("play: [{drop: {feats: [stance]}}]").places == ["play.0.drop.feats.0"]
    limited = Game(BASE, "stages: {play: {sell: {feats: {limit: 1}}}}")
    verdict = limited.judge("play: [{feats: [stance, parry]}, {drop: {feats: [parry, stance]}}]")
    assert verdict.places == ["play.1.drop.feats.1"]


def test_a_whole_chain_can_be_dropped_in_any_order():
    verdict = GAME.judge("play: [{feats: [stance, parry]}, {drop: {feats: [stance, parry]}}]")
    assert (verdict.errors, verdict["feats"]) == ([], [])


def test_picks_left_holding_each_other_up_fall_together():
    game = Game(BASE, "entries: {feat: {hen: {requires: egg or stance}, egg: {requires: hen}}}")
    assert not game.judge("play: [{feats: [stance, hen, egg]}, {drop: {feats: [stance]}}]").valid


def test_a_dormant_pick_does_nothing_until_its_prerequisite_returns():
    game = DORMANT.but(
        "derived: {guard: 0}\nentries: {feat: {riposte: {bonuses: [{add: 2, to: guard}]}}}"
    )
    steps = "{feats: [stance, parry, riposte]}, {drop: {feats: [stance]}}"
    asleep = game.judge(f"play: [{steps}]")
    assert (asleep.errors, asleep["guard"]) == ([], 0)
    assert game.judge(f"play: [{steps}, {{feats: [flourish]}}]").codes == ["missing_prerequisite"]
    awake = game.judge(f"play: [{steps}, {{feats: [stance]}}]")
    assert (awake.errors, awake["guard"], awake.spent("points")) == ([], 2, 9)


def test_a_dormant_pick_can_be_dropped_but_not_bought_again():
    steps = "{feats: [stance, parry]}, {drop: {feats: [stance]}}"
    dropped = DORMANT.judge(f"play: [{steps}, {{drop: {{feats: [parry]}}}}]")
    assert (dropped.errors, dropped.spent("points")) == ([], 0)
    assert DORMANT.judge(f"play: [{steps}, {{feats: [stance, parry]}}]").codes == ["repeated_pick"]


def test_a_rating_raised_by_two_sources_stays_until_both_are_gone():
    game = granting("{raise: skills.lore, to: 3}").but(
        "entries: {school: {other: {grants: [{raise: skills.lore, to: 2}]}}}"
    )
    steps = "{schools: [gift, other]}, {drop: {schools: [gift]}}"
    assert game.judge(f"play: [{steps}]")["skills"] == {"lore": 2}
    assert game.judge(f"play: [{steps}, {{drop: {{schools: [other]}}}}]")["skills"] == {}


SAGE = "entries: {feat: {sage: {requires: lore >= 2, grants: [{add: 2, to: skills.lore}]}}}"


def test_a_pick_cannot_stand_on_its_own_grant_after_a_drop():
    game = granting("{add: 2, to: skills.lore}").but(SAGE)
    verdict = game.judge("play: [{schools: [gift], feats: [sage]}, {drop: {schools: [gift]}}]")
    assert verdict.codes == ["still_needed"]


@pytest.mark.parametrize("requires", ["lore >= 2", "lore >= 2 and not stance"])
def test_a_rank_that_counts_its_own_rating_does_not_excuse_what_leans_on_it(requires):
    game = Game(
        "sections: {feats: {pick: feat}}",  # so that the pick is looked at first
        BASE,
        "entries: {skill: {lore: {ranks: {3: {requires: sum(skills) >= 3}}}}}",
        f"entries: {{feat: {{sage: {{requires: {requires}}}}}}}",
        "stages: {play: {sell: {skills: {}}}}",
    )
    steps = "{skills: {logic: 1}}, {skills: {lore: 3}}, {feats: [sage]}"
    assert game.judge(f"play: [{steps}, {{skills: {{lore: 2}}}}]").codes == []
    assert game.judge(f"play: [{steps}, {{skills: {{lore: 1}}}}]").codes == ["still_needed"]


def test_two_picks_that_came_to_need_each_other_are_both_still_needed():
    game = GAME.but(
        "entries: {feat: {calm: {requires: not stance or zen}, zen: {requires: calm}}}",
    )
    steps = "{feats: [calm, zen]}, {drop: {feats: [calm]}, feats: [calm]}, {feats: [stance]}"
    assert game.judge(f"play: [{steps}]").codes == []
    assert game.judge(f"play: [{steps}, {{drop: {{feats: [calm]}}}}]").codes == ["still_needed"]


def test_granted_ranks_cannot_be_sold_for_points():
    game = granting("{add: 2, to: skills.lore}").but(
        "stages: {play: {sell: {skills: {refund: {points: current}}}}}"
    )
    verdict = game.judge(
        "play: [{schools: [gift]}, {skills: {lore: 0}}, {drop: {schools: [gift]}}]"
    )
    assert not verdict.valid or verdict.spent("points") == 0


def test_a_pick_from_start_can_be_retrained():
    verdict = GAME.judge(
        "start: {skills: {lore: 1}, feats: [stance]}\n"
        "play: [{drop: {feats: [stance]}, feats: [{knack: lore}]}]"
    )
    assert verdict.errors == []
