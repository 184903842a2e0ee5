"""Plans and random characters under grants that ask, references, records and the like."""

import json

import rulewright
from ruamel.yaml import YAML
from test_plan_rules import BASE, ONE_STEP

SCOUT = """
entries:
  feat:
    scout: {cost: 2, grants: [{give: [swift, keen, homeland], choose: 2, to: feats}]}
    swift: {cost: 9, requires: skills.lore >= 6}
    keen: {cost: 9}
    homeland: {cost: 9, choices: {skill: skill}, grants: [{add: 1, to: "skills[skill]"}]}
"""


def test_a_grant_that_asks_is_answered_in_its_step(game):
    plan = game(BASE, SCOUT)
    found = plan("feats.swift and skills.swim >= 1")
    [step] = found.steps
    assert (found.cost, found.cheapest) == ({"xp": 2}, True)
    assert sorted(map(str, step["feats"])) == ["scout", "swift", "{'homeland': 'swim'}"]
    assert plan("swift and keen and homeland").cost == {"xp": 2 + 9}


def test_answers_that_the_sheet_has_written_stay(game):
    sheet = "play: {earned: 2, feats: [scout, swift, keen]}"
    [step] = game(BASE, SCOUT, ONE_STEP)("skills.lore >= 1", sheet).steps
    assert step == {"earned": 4, "feats": ["scout", "swift", "keen"], "skills": {"lore": 1}}


def test_random_characters_answer_grants_in_many_ways(tmp_path):
    rules = YAML(typ="safe").load(BASE)
    rules["entries"]["feat"] = YAML(typ="safe").load(SCOUT)["entries"]["feat"]
    (tmp_path / "rulebook.yaml").write_text(json.dumps(rules | {"id": "game"}))
    book, chosen = rulewright.load(tmp_path), set()
    for sheet in rulewright.generate(book, seed=1, count=6, sheet={"youth": {"feats": ["scout"]}}):
        verdict = rulewright.validate(book, sheet)
        given = frozenset(pick["id"] for pick in verdict.picks if pick["granted_by"])
        assert verdict.valid and len(given) == 2
        chosen.add(given)
    assert len(chosen) > 1


def test_two_sources_share_a_gift(game):
    gift = "grants: [{give: alert, to: feats}]"
    plan = game(BASE, f"entries: {{feat: {{guard: {{{gift}}}, hunter: {{{gift}}}}}}}")
    assert plan("guard and hunter").cost == {"xp": 2}
    assert plan("count(feats) >= 4").reachable is False


def test_a_grant_adds_to_a_number(game):
    fame = "sections: {fame: {number: int}}"
    song = "entries: {feat: {song: {repeat: 3, grants: [{add: 2, to: fame}]}}}"
    plan = game(BASE, fame, song)
    assert (plan("fame >= 5").cost, plan("fame >= 7").reachable) == ({"xp": 3}, False)


def test_bonuses_apply_in_the_order_of_their_operations(game):
    plan = game(
        BASE,
        """
        entries:
          feat:
            girdle: {cost: 3, bonuses: [{set: 4, to: skills.swim}]}
            fins: {cost: 4, bonuses: [{multiply: 3/2, to: skills.swim}]}
            oil: {bonuses: [{add: 1, to: skills.swim}]}
        """,
    )
    assert plan("effective(skills.swim) >= 7").cost == {"xp": 8}  # (4 + 1) * 3/2
    assert plan("effective(skills.swim) >= 11").reachable is False  # (6 + 1) * 3/2


def test_what_is_held_must_be_owned(game):
    plan = game(
        BASE,
        "entries: {feat: {knife: {cost: 3, repeat: true}}}",
        "sections: {hands: {from: feats}}",
        "stages: {play: {buy: {hands: {}}}}",
    )("count(x for x in hands where x == knife) >= 2")
    assert (plan.cost, plan.cheapest) == ({"xp": 6}, True)


def test_a_choice_refers_to_an_owned_pick(game):
    rules = "entries: {feat: {honed: {choices: {what: {type: owned feats, where: what != honed}}}}}"
    assert game(BASE, rules)("feats.honed").steps[0]["feats"] == ["alert", {"honed": "alert"}]


def test_a_record_keeps_what_was_so(game):
    rules = "sections: {feats: {records: {lore_then: skills.lore}}}"
    plan = game(BASE, rules)("any(f.lore_then == 1 for f in feats) and skills.lore >= 2")
    assert (plan.cost, plan.cheapest) == ({"xp": 2 + 1 + 4}, True)


def test_a_later_step_is_waited_for(game):
    plan = game(BASE, "entries: {feat: {alert: {requires: step.number >= 4}}}")("feats.alert")
    assert len(plan.steps) == 3  # the first step is youth


def test_ranks_count_for_each_answer(game):
    plan = game(
        BASE,
        """
        entries:
          feat:
            drill:
              choices: {skill: skill}
              repeat: {per: skill, max_each: 2, ranks_each: true}
              ranks: {2: {grants: [{raise: "skills[skill]", to: 3}]}}
        """,
    )
    assert plan("skills.lore >= 3 and skills.swim >= 3").cost == {"xp": 4}


def test_in_any_order_a_pick_waits_for_a_later_section(game):
    rules = BASE, ONE_STEP, "entries: {feat: {alert: {requires: skills.lore >= 1}}}"
    assert game(*rules)("feats.alert").reachable is False
    assert game(*rules, "stages: {play: {any_order: true}}")("feats.alert").cost == {"xp": 3}


def test_a_rating_is_written_by_its_label(game):
    plan = game(BASE, "sections: {skills: {ladder: [d4, d6, d8], max: 3}}")
    assert plan("skills.lore >= d6").steps[0]["skills"] == {"lore": "d6"}
    assert plan("skills.lore > d8").reasons == ("Lore cannot go above d8 in Play",)


def test_a_pick_is_dropped_and_bought_again_at_its_old_price(game):
    plan = game(
        BASE,
        "entries: {feat: {sleepy: {requires: not alert}}}",
        "stages: {play: {sell: {feats: {refund: paid}}}}",
    )("alert and sleepy", "youth: {feats: [alert]}")
    assert (plan.cost, plan.cheapest) == ({"xp": 2}, True)


def test_a_choice_is_thrown_away_only_where_nothing_else_will_do(game):
    feats = """entries: {feat: {
        guard: {grants: [{give: alert, to: feats}]},
        scout: {requires: guard, grants: [{give: [alert, keen], choose: 1, to: feats}]},
        keen: {cost: 9}}}"""
    plan = game(BASE, feats)
    assert plan("feats.scout").problems == ()
    found = plan("scout and not keen")
    assert (found.cost, found.cheapest) == ({"xp": 2}, True)
    assert [problem.code for problem in found.problems] == ["repeated_pick"]


def test_each_copy_of_a_pick_has_its_own_record(game):
    records = "sections: {feats: {records: {taken_at: skills.lore}}}"
    plan = game(BASE, records, "entries: {feat: {alert: {repeat: 3}}}")
    found = plan("any(f.taken_at >= 2 for f in feats)")
    assert (found.cost, found.cheapest) == ({"xp": 2 + 4 + 1}, True)
    assert plan("any(f.taken_at >= 7 for f in feats)").reachable is False
    both = plan("any(any(f.taken_at > g.taken_at for g in feats) for f in feats)")
    assert both.reachable is not False


TUTOR = "entries: {feat: {tutor: {grants: [{add: 2, to: skills.lore}]}}}"


def test_a_figure_of_a_begun_step_gives_way_to_a_grant_that_passes_it(game):
    found = game(BASE, TUTOR, ONE_STEP)("feats.tutor", "play: {earned: 2, skills: {lore: 1}}")
    assert (found.cheapest, found.steps[0]["feats"]) == (True, ["tutor"])


def test_any_order_does_not_put_off_a_purchase_that_has_nothing_to_wait_for(game):
    price = "stages: {play: {any_order: true, buy: {feats: {pay: {xp: 9 - 4 * skills.lore}}}}}"
    found = game(BASE, price, ONE_STEP)("alert and skills.lore == 1")
    assert (found.cost, found.cheapest) == ({"xp": 9 + 2}, True)


def test_one_step_buys_its_ratings_in_the_order_of_the_book(game):
    based = "entries: {skill: {swim: {rated: {base: skills.lore}}}}"
    # Swim's own points would be cheaper before Lore has lifted it, but Lore comes first.
    found = game(BASE, based, ONE_STEP)("skills.lore == 2 and skills.swim == 3")
    assert (found.cost, found.cheapest) == ({"xp": 2 + 4 + 6}, True)
