"""Plans under each kind of rule."""

import pytest
from rulewright.solve.linear import LinearProgram

BASE = """
kinds:
  skill: {}
  feat: {fields: {cost: {type: int, default: 1}}}
entries:
  skill: {lore: {}, stealth: {}, swim: {}}
  feat: {alert: {}}
sections:
  earned: {number: int, min: 0}
  feats: {pick: feat}
  skills: {rate: skill, max: 6}
budgets:
  xp: {allowed: earned}
stages:
  youth: {buy: {feats: {}, skills: {}}}
  play:
    repeats: true
    buy:
      earned: {}
      feats: {pay: {xp: cost}}
      skills: {pay: {xp: 2 * new}}
"""
ONE_STEP = "stages: {play: {repeats: false}}"
LEVELS = """
tables:
  levels:
    key: {from: 0}
    rows: {0-999: 1, 1000-2999: 2, 3000-189999: 3, 190000+: 4}
derived: {level: levels(earned)}
budgets: {xp: {allowed: 10 * level}}
entries: {feat: {veteran: {requires: level >= 3}, squire: {requires: level >= 2}}}
"""


def test_a_goal_that_holds_needs_no_steps(game):
    plan = game(BASE)("skills.lore >= 2", "youth: {skills: {lore: 2}}")
    assert (plan.reachable, plan.cheapest, plan.steps, plan.cost) == (True, True, (), {"xp": 0})


def test_only_the_missing_income_is_earned(game):
    plan = game(BASE)("skills.lore >= 2", "play: [{earned: 4}]")
    assert (plan.cost, plan.steps) == ({"xp": 6}, ({"earned": 2, "skills": {"lore": 2}},))


def test_a_grant_is_kept_for_the_dearest_point(game):
    tutor = "entries: {feat: {tutor: {cost: 3, grants: [{add: 1, to: skills.lore}]}}}"
    plan = game(BASE, tutor)("skills.lore >= 3")
    assert plan.steps == ({"earned": 6, "skills": {"lore": 2}}, {"earned": 3, "feats": ["tutor"]})


def test_a_first_rank_that_may_grant_more_of_itself_can_be_bought_alone(game):
    lore = "lore: {ranks: {1: {grants: [{give: knack, to: feats, when: not feats.knack}]}}}"
    knack = "knack: {grants: [{add: 2, to: skills.lore, when: skills.lore >= 1}]}"
    plan = game(BASE, f"entries: {{skill: {{{lore}}}, feat: {{{knack}}}}}")
    found = plan("skills.lore > skills.swim", "youth: {feats: [knack]}")
    assert (found.cost, found.cheapest) == ({"xp": 2}, True)


def test_a_step_that_the_sheet_has_begun_earns_only_what_it_lacks(game):
    """No sheet can raise Swim before Lore, as the solver at first would like."""
    swim = "swim: {rated: {base: floor(skills.lore / 2)}}"
    plan = game(BASE, ONE_STEP, f"entries: {{skill: {{{swim}}}}}")
    found = plan("skills.swim >= 2 and skills.lore >= 2", "play: {Earned: 3}")
    assert found.steps[0]["Earned"] == found.cost["xp"] == 2 + 4 + 4


def test_a_gift_that_the_character_cannot_have_leaves_refunds_exact(game):
    """Lore 4 costs 2 + 4 + 6 + 8, whatever is sold and bought again on the way."""
    rules = """
kinds: {folk: {}}
entries: {folk: {elf: {grants: [{add: 1, to: skills.lore}]}, human: {}}}
sections: {folk: {pick: folk, single: true}}
budgets: {xp: {allowed: 19}}
stages: {youth: {buy: {folk: {}}}, play: {sell: {skills: {refund: paid}}}}
"""
    plan = game(BASE, rules)("skills.lore >= 4", "youth: {folk: human}")
    assert plan.reachable is False and "at least 20 Xp, with 19 left" in plan.reasons[-1]


def test_losing_a_point_brings_no_gift_of_a_rank(game):
    rules = """
entries:
  skill: {lore: {ranks: {3: {grants: [{give: sage, to: feats}]}}}}
  feat: {sage: {cost: 50}, tutor: {cost: 7, grants: [{add: 1, to: skills.lore}]}}
stages: {play: {sell: {feats: {}}}}
"""
    plan = game(BASE, rules)("feats.sage")
    assert (plan.cost, plan.cheapest) == ({"xp": 2 + 4 + 6}, True)


def test_a_pick_does_not_fall_dormant_to_make_way_for_its_rival(game):
    rules = """
entries: {feat: {calm: {excludes: rash}, rash: {requires: skills.lore >= 1}}}
sections: {feats: {dormant: true}}
stages: {play: {sell: {skills: {}}}}
"""
    assert game(BASE, rules)("feats.rash", "youth: {feats: [calm]}").reachable is False


def test_sleeping_and_waking_gives_a_grant_only_once(game):
    rules = """
entries: {feat: {tutor: {requires: alert, grants: [{add: 1, to: skills.lore}]}, alert: {cost: 0}}}
sections: {feats: {dormant: true}}
stages: {play: {sell: {feats: {}}}}
"""
    plan = game(BASE, rules)("skills.lore >= 3")
    assert (plan.cost, plan.cheapest) == ({"xp": 2 + 4 + 1}, True)


RETRAINING = """
sections: {skills: {max: 20}}
stages: {play: {sell: {feats: {refund: paid}}}}
entries:
  feat:
    tutor: {cost: 3, requires: alert, grants: [{add: 1, to: skills.lore}]}
""" + "".join(f"    f{n}: {{cost: 2, grants: [{{add: 1, to: skills.swim}}]}}\n" for n in range(8))


@pytest.mark.parametrize(
    ("change", "sheet", "lore"),
    [
        ("{}", "{}", (2 + 4 + 6 + 8) + 1 + 3),
        ("entries: {feat: {tutor: {repeat: 2}}}", "{}", (2 + 4 + 6) + 1 + 3 + 3),
        ("{entries: {feat: {tutor: {repeat: 2}}}, sections: {feats: {dormant: true}}}", "{}", 19),
        # Tutor is dropped, and bought again for the dearest point.
        ("{}", "youth: {feats: [alert, tutor]}", (2 + 4 + 6 + 8) + 3),
    ],
)
def test_to_drop_a_feat_and_buy_it_again_gives_its_point_only_once(game, change, sheet, lore):
    plan = game(BASE, RETRAINING, change)("skills.lore >= 5 and skills.swim >= 3", sheet)
    assert (plan.cost, plan.cheapest) == ({"xp": lore + 2 + 2 + 2}, True)


def test_endless_losses_and_purchases_do_not_add_up_to_a_price_below_nothing(game):
    rules = """
entries: {feat: {tutor: {repeat: 3, ranks: {3: {requires: skills.swim >= 3}}}}}
sections: {feats: {dormant: true}, skills: {base: 2, min: 1}}
"""
    plan = game(BASE, RETRAINING, rules, "entries: {feat: {sage: {requires: skills.lore >= 4}}}")
    found = plan("feats.sage", "youth: {skills: {lore: 3}}")
    assert (found.cost, found.cheapest) == ({"xp": 1 + 3 + 1}, True)


def test_a_start_may_state_a_rating_that_its_feat_has_not_raised(game):
    """So Tutor takes nothing with it, and gives a point when it is bought again."""
    plan = game(BASE, RETRAINING)("skills.lore >= 3", "start: {feats: [alert, tutor]}")
    assert plan.cost == {"xp": 2 + 4 + 3}


def test_no_loss_takes_a_rating_below_what_was_bought(game):
    plan = game(BASE, RETRAINING)("skills.swim <= 2", "youth: {skills: {swim: 3}}")
    assert plan.reachable is False


def test_buying_off_a_flaw_counts_towards_the_cost(game):
    """Swim 3 costs 12, which is less than to be rid of Shy."""
    rules = """
kinds: {flaw: {}}
entries: {flaw: {shy: {}}, feat: {bold: {requires: not flaws.shy or skills.swim >= 3}}}
sections: {flaws: {pick: flaw}}
stages: {youth: {buy: {flaws: {}}}, play: {sell: {flaws: {refund: {xp: %d}}}}}
"""
    for refund, cost in ((-20, 12 + 1), (-5, 5 + 1)):
        plan = game(BASE, rules % refund)("feats.bold", "youth: {flaws: [shy]}")
        assert (plan.cost, plan.cheapest) == ({"xp": cost}, True)


def test_a_later_copy_needs_what_its_rank_asks_for(game):
    tutor = "{repeat: 3, ranks: {3: {requires: skills.swim >= 2}}}"
    rules = f"entries: {{feat: {{tutor: {tutor}}}}}"
    plan = game(BASE, RETRAINING, rules)("skills.lore >= 8", keep=True)
    assert (plan.cost, plan.cheapest) == ({"xp": (2 + 4 + 6 + 8 + 10) + 1 + 3 * 3 + 2 * 2}, True)


def test_a_level_is_bought_twice_only_if_it_is_sold_in_between(game):
    more = ", ".join(f"s{n}: {{}}" for n in range(9))
    tutor = "tutor: {cost: 50, grants: [{add: 1, to: skills.lore}]}"
    rules = f"entries: {{skill: {{{more}}}, feat: {{{tutor}}}}}"
    plan = game(BASE, rules, "stages: {play: {sell: {skills: {refund: paid}}}}")
    found = plan("sum(skills) >= 30")
    assert (found.cost, found.cheapest) == ({"xp": 12 * (2 + 4) + 6 * 6}, True)


def test_where_losses_cannot_be_followed_a_plan_without_them_is_still_found(game):
    plan = game(BASE, RETRAINING, "sections: {feats: {dormant: true}}")
    found = plan("skills.lore >= 5", "youth: {feats: [alert, tutor]}", limit=1_500)
    assert found.reachable and found.cost["xp"] <= 4 + 6 + 8 + 10


def test_in_one_step_a_grant_comes_when_its_section_does(game):
    tutor = "entries: {feat: {tutor: {cost: 1, grants: [{add: 1, to: skills.lore}]}}}"
    plan = game(BASE, ONE_STEP, tutor)("skills.lore >= 3")
    assert plan.steps == ({"earned": 11, "feats": ["tutor"], "skills": {"lore": 3}},)


def test_a_discount_is_bought_only_where_it_pays(game):
    plan = game(
        BASE,
        "entries: {feat: {gifted: {cost: 5}}}",
        "sections: {skills: {adjustments: {gift: {when: feats.gifted, price: price / 2}}}}",
    )
    assert plan("skills.lore >= 2").cost == {"xp": 6}
    assert plan("skills.lore >= 3").cost == {"xp": 11}


def test_of_equal_costs_the_fewest_purchases_win(game):
    sage = "entries: {feat: {sage: {cost: 6, grants: [{raise: skills.lore, to: 2}]}}}"
    assert game(BASE, sage)("skills.lore >= 2").steps == ({"earned": 6, "feats": ["sage"]},)


def test_points_are_shared_out_in_a_choice(game):
    plan = game(
        BASE,
        """
        entries:
          feat:
            school:
              choices: {lessons: {type: map of skill to int, min: 1, where: sum(lessons) == 3}}
              grants: [{add: "lessons[s]", to: "skills[s]", for: s in lessons}]
        """,
    )
    both = plan("skills.lore >= 2 and skills.swim >= 1")
    assert both.steps[0]["feats"] == [{"school": {"lessons": {"lore": 2, "swim": 1}}}]
    assert (both.cheapest, plan("skills.lore == 2").cost) == (True, {"xp": 1})


def test_a_choice_counts_however_far_behind_the_goal_it_is_read(game):
    plan = game(
        BASE,
        """
        formulas: {luck_of: {inputs: {f: feat}, value: 2 * f.stars}, lucky: effective(luck) >= 6}
        derived: {luck: 0, colour: "[f.hue for f in feats]"}
        entries:
          feat:
            charm:
              choices: {stars: {type: int, min: 0, max: 3}, hue: one of red | blue}
              bonuses: [{add: luck_of(this), to: luck}]
            gambler: {requires: lucky}
        """,
    )
    assert plan("feats.gambler").steps[0]["feats"][0]["charm"]["stars"] == 3
    assert plan("blue in colour").steps[0]["feats"][0]["charm"]["hue"] == "blue"


def test_the_entries_of_a_single_section_take_any_answers(game):
    plan = game(
        BASE,
        """
        kinds: {tutor: {choices: {topics: {type: list of skill, where: count(topics) <= 2}}}}
        entries: {tutor: {monk: {}, sailor: {requires: swim in topics}}}
        sections: {tutor: {pick: tutor, single: true}}
        stages: {play: {buy: {tutor: {}}}}
        """,
    )
    both = "lore in tutor.topics and stealth in tutor.topics"
    assert plan(both).steps[0]["tutor"] == {"monk": {"topics": ["lore", "stealth"]}}
    assert plan("tutor == sailor and lore in tutor.topics").reachable
    assert plan(f"tutor == sailor and {both}").reachable is False


def test_a_budget_that_has_lapsed_pays_for_nothing(game):
    rules = """
        budgets: {pocket: {allowed: 5, until: youth}}
        entries: {feat: {thrifty: {requires: budgets.pocket.left > 0}}}
        stages: {youth: {buy: {feats: {pay: {pocket: 1}}}}}
    """
    plan = game(BASE, rules)
    assert (plan("feats.alert").cost, plan("feats.thrifty").reachable) == ({"xp": 1}, False)


def test_a_choice_of_pick_skips_its_prerequisites(game):
    plan = game(
        BASE,
        """
        entries:
          feat:
            master: {cost: 9, requires: skills.lore >= 6, choices: {skill: skill}}
            boon: {cost: 2, choices: {gift: pick of feat}, grants: [{give: gift, to: feats}]}
        """,
    )("any(f == master and f.skill == swim for f in feats)")
    assert plan.steps[0]["feats"] == [{"boon": {"gift": {"master": "swim"}}}]


def test_free_text_gets_as_many_answers_as_it_takes(game):
    friend = "entries: {feat: {friend: {choices: {who: text}, repeat: {per: who}}}}"
    plan = game(BASE, friend)
    assert plan("count(f for f in feats where f == friend) >= 3").cost == {"xp": 3}
    assert plan('any(f.who == "Odo" for f in feats)').steps[0]["feats"] == [{"friend": "Odo"}]


def test_a_number_without_bounds_is_answered(game):
    code = "entries: {feat: {code: {choices: {n: {type: int, min: 0, where: n mod 97 == 96}}}}}"
    [pick] = game(BASE, code)("feats.code").steps[0]["feats"]
    assert pick["code"] % 97 == 96


def test_what_can_only_be_bounded_leaves_a_doubt(game):
    assert game(BASE)("2 ^ skills.lore == 7").reachable is False
    plan = game(BASE)("skills.swim ^ skills.lore == 7")
    assert plan.reachable is None and "follow exactly" in plan.reasons[0]


def test_a_requirement_need_hold_only_when_its_pick_is_taken(game):
    rules = "entries: {feat: {novice: {requires: not master}, master: {requires: novice}}}"
    plan = game(BASE, rules)("feats.master")
    assert (plan.cost, plan.cheapest) == ({"xp": 2}, True)


def test_a_specialty_is_rated(game):
    guns = "entries: {skill: {guns: {choices: {gun: one of pistol | rifle}}}}"
    plan = game(BASE, guns)
    assert plan("skills.guns.rifle >= 2").steps[0]["skills"] == {"guns": {"rifle": 2}}
    assert plan("skills.guns >= 2", "youth: {skills: {guns: {rifle: 1}}}").cost == {"xp": 4}


def test_a_level_comes_from_the_least_income(game):
    plan = game(BASE, LEVELS)
    assert plan("level == 4").steps == ({"earned": 190000},)
    assert plan("feats.veteran", "play: [{earned: 1200}]").steps[0]["earned"] == 1800
    assert plan("skills.lore >= 3").steps == ({"earned": 1000, "skills": {"lore": 3}},)
    assert plan("feats.veteran or feats.squire").steps == ({"earned": 1000, "feats": ["squire"]},)
    assert plan("skills.lore >= 6").reachable is False


def test_what_is_only_for_a_low_level_is_bought_first(game):
    plan = game(BASE, LEVELS, "entries: {feat: {alert: {requires: level == 1}}}")
    assert plan("feats.alert and feats.squire").steps[0] == {"feats": ["alert"]}


def test_income_with_a_maximum_takes_several_steps(game):
    plan = game(BASE, "sections: {earned: {max: 5}}")("skills.lore >= 3")
    assert [step["earned"] for step in plan.steps] == [2, 5, 5]


def test_a_limit_on_each_step_is_kept(game):
    plan = game(BASE, "stages: {play: {buy: {skills: {limit: 2}}}}")("skills.lore >= 3")
    assert [step["skills"] for step in plan.steps] == [{"lore": 2}, {"lore": 3}]


def test_a_budget_that_lasts_one_step_is_spent_in_it(game):
    plan = game(
        BASE,
        """
        budgets: {lessons: {resets: step, leftover: forbid}}
        entries: {feat: {term: {cost: 4, repeat: true, grants: [{add: 2, to: budgets.lessons}]}}}
        stages: {play: {buy: {skills: {pay: {xp: 0, lessons: 1}}}}}
        """,
    )("skills.lore >= 3")
    assert (plan.cost, plan.cheapest) == ({"xp": 8, "lessons": 4}, True)


def test_things_that_a_check_binds_are_bought_together(game):
    plan = game(BASE, "checks: {even: {rule: skills.lore == skills.swim}}")("skills.lore >= 2")
    assert plan.steps == ({"earned": 12, "skills": {"lore": 2, "swim": 2}},)


def test_bonuses_of_one_type_do_not_stack(game):
    plan = game(
        BASE,
        """
        bonus_types: {charm: {}}
        derived: {luck: skills.lore}
        entries:
          feat:
            coin: {repeat: true, bonuses: [{add: 1, to: luck, type: charm}]}
            clover: {cost: 2, bonuses: [{add: 2, to: luck, type: charm}]}
        """,
    )
    assert plan("effective(luck) >= 3").cost == {"xp": 4}
    assert plan("effective(luck) >= 9").reachable is False


def test_a_pick_is_dropped_to_make_room_unless_all_is_kept(game):
    plan = game(
        BASE,
        "entries: {feat: {sleepy: {excludes: alert}}}",
        "stages: {play: {sell: {feats: {refund: {xp: 1}}}}}",
    )
    found = plan("feats.alert", "youth: {feats: [sleepy]}")
    assert found.steps == ({"drop": {"feats": ["sleepy"]}, "feats": ["alert"]},)
    assert (found.cost, found.refund) == ({"xp": 1}, {"xp": 1})
    assert plan("feats.alert", "youth: {feats: [sleepy]}", keep=True).reachable is False


def test_a_rating_is_lowered_to_pay_for_another(game):
    plan = game(
        BASE,
        "budgets: {xp: {allowed: 0}}",
        "stages: {play: {sell: {skills: {refund: {xp: 2 * current}}}}}",
    )("skills.swim >= 2", "start: {skills: {lore: 3}}")
    assert plan.steps == ({"skills": {"lore": 2, "swim": 2}},)


def test_a_step_that_the_sheet_has_begun_is_completed(game):
    plan = game(BASE, ONE_STEP)("skills.lore >= 2", "play: {earned: 3, Skills: {Lore: 1}}")
    assert (plan.replaces, plan.cheapest, plan.cost) == (True, True, {"xp": 4})
    assert plan.steps == ({"earned": 6, "Skills": {"Lore": 2}},)


def test_a_number_with_a_price_is_bought(game):
    plan = game(
        BASE,
        "sections: {gold: {number: int, min: 0}}",
        "stages: {play: {buy: {gold: {pay: {xp: 3 * amount}}}}}",
    )("gold >= 4")
    assert (plan.steps, plan.cheapest) == (({"earned": 12, "gold": 4},), True)


def test_what_the_gm_must_confirm_is_said(game):
    plan = game(BASE, "entries: {feat: {alert: {requires: 'gm(\"has a mentor\")'}}}")("feats.alert")
    assert [problem.code for problem in plan.problems] == ["needs_approval"]


@pytest.mark.parametrize(
    ("rules", "goal", "reason"),
    [
        ("{}", "skills.lore > 6", "Lore cannot go above 6 in Play"),
        ("{}", "skills.lore < 1", "Lore cannot go below 1 in Play"),
        (
            "entries: {feat: {dull: {excludes: alert}}}",
            "alert and dull",
            "Alert cannot be taken with Dull",
        ),
        ("entries: {feat: {alert: {requires: skills.lore == 0}}}", "alert", "Alert needs"),
        ("budgets: {xp: {allowed: 5}}", "skills.swim >= 2", "at least 6 Xp, with 5 left"),
        ("sections: {feats: {limit: 0}}", "alert", "Feats has a limit of 0"),
    ],
)
def test_out_of_reach_says_why(game, rules, goal, reason):
    plan = game(BASE, rules)(goal, "youth: {skills: {lore: 1}}")
    assert (plan.reachable, plan.steps) == (False, ())
    assert reason in "\n".join(plan.reasons)


def test_a_stopped_search_claims_nothing(game):
    plan, goal = game(BASE), "(skills.lore * skills.swim + skills.stealth) mod 29 == 28"
    assert plan(goal).cheapest
    stopped = plan(goal, limit=1)
    assert stopped.reachable is None and not stopped.cheapest
    assert "stopped at its limit" in stopped.reasons[0]


def test_picks_that_each_must_come_first_are_refuted_among_too_many_states_to_try(game):
    rivals = "day: {requires: not night}, night: {requires: not day}"
    others = ", ".join(f"f{n}: {{}}" for n in range(30))
    rules = f"entries: {{feat: {{{rivals}, {others}}}}}"
    plan = game(BASE, rules)("day and night and count(feats) >= 12")
    assert plan.reachable is False


PRICED = """
sections: {fame: {number: int, min: 0}, ranks: {rate: rank}}
kinds: {rank: {}}
entries: {rank: {guild: {}}}
stages: {play: {buy: {%s: {pay: {xp: "%s"}}}}}
"""


@pytest.mark.parametrize(
    ("section", "price", "goal", "least"),
    [
        ("ranks", "150", "ranks.guild >= 40", 40 * 150),
        ("ranks", "25000", "ranks.guild >= 30", 30 * 25_000),
        ("ranks", "3", "ranks.guild >= 600", 600 * 3),
        ("ranks", "2 ^ new", "ranks.guild >= 4", 2 + 4 + 8 + 16),
        ("ranks", "10 ^ new", "ranks.guild >= 3", 10 + 100 + 1_000),
        ("ranks", "new * new", "ranks.guild >= 30", 30 * 31 * 61 // 6),
        ("fame", "100 * amount", "fame >= 90", 90 * 100),
        ("fame", "5 + amount", "fame >= 3", 5 + 3),
    ],
)
def test_large_and_steep_prices(game, section, price, goal, least):
    plan = game(BASE, PRICED % (section, price))(goal)
    assert (plan.reachable, plan.cheapest, plan.cost) == (True, True, {"xp": least})


def test_a_rating_that_divides_a_price_is_raised_as_far_as_it_pays(game):
    """Eight ranks cost 800, and with Wit 1, 2 or 3 at 100 each: 500, 464 or 500."""
    wit = """
    kinds: {talent: {}}
    entries: {talent: {wit: {}}}
    sections: {talents: {rate: talent}}
    stages: {play: {buy: {talents: {pay: {xp: 100}}}}}
    """
    plan = game(BASE, wit, PRICED % ("ranks", "floor(100 / (1 + talents.wit))"))("ranks.guild >= 8")
    assert (plan.cheapest, plan.cost) == (True, {"xp": 464})
    assert plan.steps == ({"earned": 464, "talents": {"wit": 2}, "ranks": {"guild": 8}},)


def test_a_pyramid_of_skills_is_proved_without_branching(game, monkeypatch):
    """One of the two goes to 7, so that a single column carries both."""
    pyramid = """
    sections: {skills: {max: 8}}
    formulas: {at: {inputs: {n: int}, value: "count(s for s in skills where skills[s] == n)"}}
    checks: {columns: {rule: "all(at(n) >= at(n + 1) for n in 1..7)"}}
    stages: {play: {buy: {skills: {pay: {xp: 1}}}}}
    """
    skills = f"entries: {{skill: { {f's{n}': {} for n in range(20)} }}}"
    solve = LinearProgram.solve
    monkeypatch.setattr(LinearProgram, "solve", lambda it, a, b, _, c: solve(it, a, b, 2, c))
    plan = game(BASE, pyramid, skills)("skills.lore >= 6 and skills.swim >= 6")
    assert (plan.cheapest, plan.cost) == (True, {"xp": 7 + 6 + 5 + 4 + 3 + 2 + 1})


def test_a_price_that_doubles_with_each_pick(game):
    doubling = """
    entries: {feat: {tough: {repeat: true}}}
    stages: {play: {buy: {feats: {pay: {xp: 50 * 2 ^ count(feats)}}}}}
    """
    plan = game(BASE, doubling)("count(feats) >= 5")
    assert (plan.cheapest, plan.cost) == (True, {"xp": 50 + 100 + 200 + 400 + 800})


def test_a_price_that_can_only_be_bounded_still_gets_a_legal_plan(game):
    """Three steps of 1 cost 6, and one step of 3 costs 8."""
    plan = game(BASE, PRICED % ("fame", "2 ^ amount"))("fame >= 3")
    assert plan.reachable and plan.cost["xp"] in (6, 8)
    assert plan.cost["xp"] == 6 or not plan.cheapest


SECOND_THOUGHTS = """
kinds: {feat: {fields: {cost: int}}}
sections: {earned: {number: int, min: 0}, feats: {pick: feat}}
budgets: {points: {allowed: earned}}
stages: {play: {repeats: true, buy: {earned: {}, feats: {pay: {points: cost}}}}}
"""


def test_a_flaw_is_taken_twice_where_only_that_pays(game):
    plan = game(
        SECOND_THOUGHTS,
        "entries: {feat: {debt: {cost: -2}, horse: {cost: 4}}}",
        "{budgets: {points: {allowed: 0}}, stages: {play: {sell: {feats: {}}}}}",
    )("feats.horse")
    assert [line.cost for line in plan.ledger if line.cost] in ([-2, -2, 4], [-2, 4, -2])


def test_a_refund_is_used_where_income_would_spoil_the_goal(game):
    plan = game(
        SECOND_THOUGHTS,
        "entries: {feat: {mule: {cost: 3}, horse: {cost: 4}}}",
        "stages: {play: {sell: {feats: {refund: paid}}}}",
    )
    sheet = "play: [{earned: 4, feats: [mule]}]"
    assert plan("feats.horse", sheet).refund == {}
    assert plan("feats.horse and earned <= 4", sheet).refund == {"points": 3}


def test_a_chosen_gift_may_ask_for_another_in_its_own_section(game):
    chain = """entries:
      feat:
        apt: {cost: 2, grants: [{give: [keen], choose: 1, to: feats}]}
        keen: {cost: 5, grants: [{give: [sly], choose: 1, to: feats}]}
        sly: {cost: 9}"""
    plan = game(SECOND_THOUGHTS, chain)("feats.sly")
    assert (plan.cheapest, plan.cost) == (True, {"points": 2})
