"""Where grants, drops, waivers and `start` meet, each still does only its own job."""

import pytest
from inline_game import Game

GAME = Game("""
kinds: {attr: {}, skill: {}, role: {}, feat: {fields: {cost: {type: int, default: 1}}}}
entries:
  attr: {might: {}, wits: {}}
  skill: {ride: {}, lore: {}}
  feat: {key: {}}
  role: {serf: {}}
sections:
  role: {pick: role, single: true}
  feats: {pick: feat}
  attrs: {rate: attr, max: 10}
  skills: {rate: skill, max: 10}
budgets: {points: {allowed: 100}}
stages:
  creation:
    buy: &sold
      role: {}
      attrs: {pay: {points: new}}
      skills: {pay: {points: new}}
      feats: {pay: {points: cost - old.cost}}
  play:
    repeats: true
    buy: *sold
    sell: {attrs: {refund: {points: current}}, feats: {refund: paid}}
""")
GATED = "entries: {skill: {lore: {requires: key}}}"
BASED = """
kinds: {role: {fields: {rank: {type: int, default: 0}}}}
entries: {role: {knight: {rank: 3}}}
sections: {skills: {base: role.rank}}
"""


def feats(text):
    return GAME.but(f"entries: {{feat: {{{text}}}}}")


def test_a_pick_is_required_even_if_it_would_change_what_requires_it():
    game = GAME.but("""
        entries: {role: {knight: {grants: [{add: 1, to: attrs.might}]}}}
        sections: {role: {required: attrs.wits >= 0}}""")
    assert game.judge("creation: {attrs: {wits: 2}}").codes == ["missing_section"]


def test_the_grant_of_a_rank_goes_with_the_rank_and_not_with_one_copy():
    game = feats("""focus: {repeat: 2, choices: {of: skill},
        ranks: {2: {grants: [{add: 3, to: attrs.wits}]}}}""")
    steps = "{feats: [{focus: ride}, {focus: lore}]}, {drop: {feats: [{focus: ride}]}}"
    assert game.judge(f"play: [{steps}]")["attrs"] == {}
    assert game.judge(f"play: [{steps}, {{feats: [{{focus: ride}}]}}]")["attrs"] == {"wits": 3}


def test_a_rank_reached_again_after_its_base_fell_grants_nothing_more():
    game = GAME.but("""
        entries: {skill: {ride: {ranks: {3: {grants: [{add: 1, to: attrs.wits}]}}}}}
        sections: {skills: {base: attrs.might}}""")
    verdict = game.judge("""play: [{attrs: {might: 2}, skills: {ride: 3}},
        {attrs: {might: 0}}, {skills: {ride: 3}}]""")
    assert (verdict.errors, verdict["attrs"]) == ([], {"wits": 1})


def test_a_source_stays_while_its_gift_is_traded_in_for_a_discount():
    game = feats("""dagger: {cost: 10}, sword: {cost: 11, replaces: dagger},
        kit: {cost: 10, grants: [{give: dagger, to: feats}]}""")
    steps = "{feats: [kit]}, {feats: [sword]}"
    assert game.judge(f"play: [{steps}, {{drop: {{feats: [kit]}}}}]").codes == ["still_needed"]
    verdict = game.judge(f"play: [{steps}, {{drop: {{feats: [sword, kit]}}}}]")
    assert (verdict.errors, verdict.spent("points")) == ([], 0)


@pytest.mark.parametrize(
    ("ride", "refund", "codes"),
    [(3, "paid", ["over_budget"]), (0, "paid", []), (3, "{points: -9}", [])],
)
def test_a_lapsed_grant_that_was_spent_keeps_its_source_unless_bought_off(ride, refund, codes):
    game = feats("patron: {grants: [{add: 6, to: budgets.gift}]}").but(f"""
        budgets: {{gift: {{until: creation}}}}
        stages:
          creation: {{buy: {{skills: {{use_first: [{{budget: gift}}]}}}}}}
          play: {{sell: {{feats: {{refund: {refund}}}}}}}""")
    verdict = game.judge(f"""
        creation: {{feats: [patron], skills: {{ride: {ride}}}}}
        play: [{{drop: {{feats: [patron]}}}}]""")
    assert verdict.codes == codes


def test_a_point_from_start_is_not_sold_at_a_borrowed_level():
    verdict = feats("aura: {grants: [{add: 8, to: attrs.might}]}").judge("""
        start: {attrs: {might: 2}, points: 1}
        play: [{feats: [aura], attrs: {might: 9}}, {drop: {feats: [aura]}}]""")
    assert (verdict.errors, verdict["attrs"], verdict.spent("points")) == ([], {"might": 1}, -2)


@pytest.mark.parametrize(
    "step",
    ["{feats: [dagger, sword]}", "{feats: [sword], waive: {entries.feat.sword.requires: lent}}"],
)
def test_one_clause_excused_leaves_the_others_in_force(step):
    game = feats("dagger: {}, sword: {requires: dagger and attrs.might >= 5, replaces: dagger}")
    steps = f"{{attrs: {{might: 5, wits: 1}}}}, {step}"
    assert game.judge(f"play: [{steps}, {{attrs: {{wits: 0}}}}]").errors == []
    assert game.judge(f"play: [{steps}, {{attrs: {{might: 0}}}}]").codes == ["still_needed"]


def test_a_specialty_written_at_zero_receives_no_grant():
    game = feats("aura: {grants: [{add: 2, to: skills.guns}]}")
    game = game.but("entries: {skill: {guns: {choices: {of: text}}}}")
    verdict = game.judge("play: [{skills: {guns: {pistol: 0, rifle: 1}}}, {feats: [aura]}]")
    assert verdict["skills"] == {"guns": {"rifle": 3}}


@pytest.mark.parametrize("rule", ["max(attrs) <= 3", "all(attrs[a] <= 3 for a in attrs)"])
def test_a_waived_check_does_not_cover_another_cause(rule):
    game = GAME.but(f'checks: {{modest: {{rule: "{rule}"}}}}')
    first = "{attrs: {might: 6}, waive: {modest: a giant}}"
    assert game.judge(f"play: [{first}, {{attrs: {{wits: 3}}}}]").errors == []
    assert game.judge(f"play: [{first}, {{attrs: {{wits: 6}}}}]").codes == ["failed_check"]


def test_a_minimum_is_waived_in_the_step_that_falls_short_of_it():
    game = GAME.but("sections: {attrs: {min: 3}}")
    sheet = "{creation: {attrs: {might: 1}%s}, play: [{feats: [key]}]}"
    assert game.judge(sheet % "").codes == ["under_minimum"]
    assert game.judge(sheet % ", waive: {sections.attrs.min: frail}").errors == []


def test_a_waived_stage_borrows_the_refunds_and_adjustments_of_the_nearest():
    game = GAME.but("""
        kinds: {flaw: {}}
        entries: {flaw: {shy: {}}}
        sections: {flaws: {pick: flaw, adjustments: {deep: {stages: [early], price: price - 1}}}}
        stages:
          early: {buy: {flaws: {pay: {points: -5}}}}
          late: {sell: {flaws: {refund: paid}}}""")
    taken = "{flaws: [shy], waive: {stages.play: now}}"
    assert game.judge(f"play: [{taken}]").spent("points") == -6
    dropped = "{drop: {flaws: [shy]}, waive: {stages.play: cured}}"
    assert game.judge(f"play: [{taken}, {dropped}]").spent("points") == 0


@pytest.mark.parametrize(
    ("game", "history", "start"),
    [
        (
            feats(
                "b: {requires: attrs.might >= 9}, kit: {grants: [{give: b, to: feats, when: key}]}"
            ),
            "{feats: [key, kit]}",
            "{feats: [kit, key, b]}",
        ),
        (
            feats("b: {excludes: key}, kit: {grants: [{give: b, to: feats, when: not key}]}"),
            "{feats: [key, kit]}",
            "{feats: [kit, key]}",
        ),
        (
            feats(
                "focus: {repeat: true, choices: {of: skill}, ranks: {2: {requires: of == lore}}}"
            ),
            "{feats: [{focus: ride}, {focus: lore}]}",
            "{feats: [{focus: lore}, {focus: ride}]}",
        ),
        (
            feats("aura: {grants: [{add: 2, to: skills.lore}]}").but(GATED),
            "{feats: [aura]}",
            "{feats: [aura], skills: {lore: 2}}",
        ),
        (GAME.but(GATED).but(BASED), "{role: knight}", "{role: knight, skills: {lore: 3}}"),
        (
            GAME.but(BASED).but(
                "entries: {skill: {ride: {ranks: {2: {grants: [{give: key, to: feats}]}}}}}"
            ),
            "{role: knight}",
            "{role: knight, skills: {ride: 3}}",
        ),
        (
            feats("dagger: {}, sword: {requires: dagger}").but(
                "stages: {play: {buy: {feats: {replaces: this == sword and old == dagger}}}}"
            ),
            "{feats: [dagger, sword]}",
            "{feats: [sword]}",
        ),
    ],
)
def test_a_start_is_the_character_that_its_history_makes(game, history, start):
    played, stated = game.judge(f"play: [{history}]"), game.judge(f"start: {start}")
    assert (played.errors, stated.errors) == ([], [])
    assert (sorted(stated["feats"]), stated["skills"]) == (
        sorted(played["feats"]),
        played["skills"],
    )


@pytest.mark.parametrize(("luck", "warned"), [(2, True), (3, False), (5, False), (6, True)])
def test_a_start_beyond_what_the_stages_sell_gets_a_warning(luck, warned):
    game = GAME.but("""
        kinds: {stat: {}}
        entries: {stat: {luck: {}}}
        sections: {stats: {rate: stat, base: 3, max: 9}}
        stages: {creation: {buy: {stats: {max: 5}}}}""")
    problems = game.judge(f"start: {{stats: {{luck: {luck}}}}}").problems
    assert ("ungranted" in [problem["code"] for problem in problems]) == warned


def test_a_drop_that_names_the_default_answer_takes_no_other():
    game = feats("focus: {repeat: true, choices: {of: {type: skill, default: ride}}}")
    sheet = "play: [{feats: [{focus: lore}]}, {drop: {feats: [%s]}}]"
    assert game.judge(sheet % "{focus: ride}").codes == ["not_owned"]
    assert game.judge(sheet % "focus").errors == []


@pytest.mark.parametrize(
    "sheet",
    [
        "play: [{feats: [key]}, {Drop: {feats: [key]}, drop: {feats: [key]}}]",
        "start: {points: 3, budgets: {points: 5}}",
        "{name: Ada, Name: Eve}",
    ],
)
def test_two_spellings_of_one_key_are_an_error(sheet):
    assert GAME.judge(sheet).codes == ["duplicate_key"]


def test_a_pick_wakes_in_time_for_the_rest_of_its_step():
    game = feats(
        "aura: {requires: key, grants: [{add: 2, to: attrs.might}]}, halo: {requires: aura}"
    )
    verdict = game.but("sections: {feats: {dormant: true}}").judge("""play:
        [{feats: [key, aura]}, {drop: {feats: [key]}}, {feats: [halo, key], attrs: {might: 3}}]""")
    assert (verdict.errors, verdict["attrs"]) == ([], {"might": 3})


def test_a_missing_pick_is_not_missed_again_in_the_budget_that_it_funds():
    game = GAME.but("""
        entries: {role: {serf: {grants: [{add: 5, to: budgets.gift}]}}}
        sections: {role: {required: true}}
        budgets: {gift: {}}
        stages: {creation: {buy: {skills: {pay: {gift: 1}}}}}""")
    assert game.judge("creation: {skills: {ride: 3}}").codes == ["missing_section"]


def test_a_refused_lowering_is_one_mistake_however_later_steps_build_on_it():
    steps = ", ".join(f"{{skills: {{ride: {rating}}}}}" for rating in (5, 2, 3, 4))
    assert GAME.judge(f"play: [{steps}]").errors == ["rating_lowered at play.1.skills.ride"]
