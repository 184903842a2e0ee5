"""Grants that share a pick, add to a number, ask the player, or give what can be used up."""

from itertools import permutations

import pytest
from inline_game import Game

SHARED = Game("""
kinds: {folk: {}, past: {}, knack: {}}
entries:
  knack:
    arms: {bonuses: [{add: 1, to: might}], grants: [{add: 1, to: drills}]}
    drill: {requires: arms}
    noble: {requires: folk == wisp}
    hen: {grants: [{give: egg, to: knacks}]}
    egg: {grants: [{give: hen, to: knacks}]}
  folk: {tusker: {grants: [{give: arms, to: knacks}]}, wisp: {}}
  past:
    guard: {grants: [{give: arms, to: knacks}]}
    farmer: {grants: [{give: hen, to: knacks}]}
    heir: {grants: [{give: [noble, arms], to: knacks}]}
    sworn: {requires: folk == wisp, grants: [{give: arms, to: knacks}]}
derived: {might: 10}
sections:
  folk: {pick: folk, single: true}
  past: {pick: past, dormant: true}
  knacks: {pick: knack}
  drills: {number: int}
budgets: {xp: {allowed: 9}}
stages:
  life:
    repeats: true
    buy: {folk: {}, past: {}, knacks: {pay: {xp: 3}}}
    sell: {folk: {}, past: {}, knacks: {refund: paid}}
""")


def givers(verdict):
    return {it["id"]: it["granted_by"] for it in verdict.data["picks"] if it["section"] == "knacks"}


def test_what_two_sources_give_is_held_once():
    verdict = SHARED.judge("life: {folk: tusker, past: guard}")
    assert verdict.valid
    assert (verdict["knacks"], verdict["might"], verdict["drills"]) == (["arms"], 11, 1)


@pytest.mark.parametrize(
    ("drops", "left"),
    [
        ("{drop: {folk: tusker}}", {"arms": "Guard"}),
        ("{drop: {past: guard}}", {"arms": "Tusker"}),
        ("{drop: {folk: tusker}}, {drop: {past: guard}}", {}),
        ("{drop: {past: guard}}, {drop: {folk: tusker}}", {}),
    ],
)
def test_it_stays_while_either_does(drops, left):
    verdict = SHARED.judge(f"life: [{{folk: tusker, past: guard}}, {drops}]")
    assert verdict.valid
    assert (givers(verdict), verdict["drills"]) == (left, len(left))


def test_what_needs_it_is_at_fault_only_when_the_last_source_goes():
    steps = "{folk: tusker, past: guard, knacks: [drill]}, {drop: {folk: tusker}}"
    assert SHARED.judge(f"life: [{steps}]").valid
    assert SHARED.judge(f"life: [{steps}, {{drop: {{past: guard}}}}]").codes == ["still_needed"]


@pytest.mark.parametrize(
    "steps", ["{past: guard, knacks: [arms]}", "{knacks: [arms]}, {past: guard}"]
)
def test_a_pick_is_not_both_bought_and_given(steps):
    assert SHARED.judge(f"life: [{steps}]").codes == ["repeated_pick"]


def test_a_player_who_chooses_what_is_already_given_is_told():
    rules = "{choices: {which: knack}, grants: [{give: which, to: knacks}]}"
    game = SHARED.but(f"entries: {{past: {{pupil: {rules}}}}}")
    assert game.judge("life: {folk: tusker, past: {pupil: arms}}").codes == ["repeated_pick"]


def test_a_list_gives_each_of_its_picks():
    assert givers(SHARED.judge("life: {past: heir}")) == {"noble": "Heir", "arms": "Heir"}


def test_two_picks_that_give_each_other_go_with_what_gave_the_first():
    assert SHARED.judge("life: {past: farmer}")["knacks"] == ["hen", "egg"]
    assert SHARED.judge("life: [{past: farmer}, {drop: {past: farmer}}]")["knacks"] == []


@pytest.mark.parametrize(
    ("later", "awake"),
    [
        ("{drop: {folk: wisp}}", True),
        ("{drop: {folk: wisp}}, {drop: {past: guard}}", False),
        ("{drop: {folk: wisp}}, {drop: {past: guard}}, {folk: wisp}", True),
        ("{drop: {folk: wisp}}, {drop: {past: guard}}, {folk: tusker}", True),
    ],
)
def test_it_sleeps_only_while_all_its_sources_do(later, awake):
    verdict = SHARED.judge(f"life: [{{folk: wisp, past: [sworn, guard]}}, {later}]")
    assert verdict.valid
    assert (verdict["knacks"], verdict["drills"]) == (["arms"] * awake, int(awake))


@pytest.mark.parametrize("listed", ["", ", knacks: [arms]"])
def test_start_holds_it_once_too(listed):
    sheet = f"start: {{folk: tusker, past: guard{listed}}}\nlife: {{drop: {{folk: tusker}}}}"
    verdict = SHARED.judge(sheet)
    assert verdict.valid
    assert givers(verdict) == {"arms": "Guard"}


GEAR = Game("""
kinds: {kit: {}, item: {}}
entries:
  kit:
    quiver: {grants: [{give: arrow, to: gear, with: {quantity: 20}}]}
    purse: {grants: [{add: 5, to: coins}]}
  item: {arrow: {}}
sections: {coins: {number: int}, kits: {pick: kit}, gear: {pick: item, quantity: true}}
budgets: {gold: {allowed: coins}, points: {allowed: 2}}
stages:
  play:
    repeats: true
    buy: {coins: {}, kits: {pay: {points: 1}}, gear: {pay: {gold: 1}}}
    sell: {kits: {}, gear: {}}
""")


def test_a_grant_adds_to_a_number_until_its_source_goes():
    assert GEAR.judge("play: {coins: 2, kits: [purse], gear: [{arrow: 7}]}").valid
    assert GEAR.judge("play: [{coins: 2, kits: [purse]}, {drop: {kits: [purse]}}]")["coins"] == 2
    spent = "play: [{kits: [purse], gear: [{arrow: 3}]}, {drop: {kits: [purse]}}]"
    assert GEAR.judge(spent).codes == ["over_budget"]


@pytest.mark.parametrize(("stated", "coins"), [("", 5), (", coins: 8", 8)])
def test_a_number_in_start_includes_its_grants(stated, coins):
    assert GEAR.judge(f"start: {{kits: [purse]{stated}}}")["coins"] == coins


def quantities(verdict):
    gear = (it for it in verdict.data["picks"] if it["section"] == "gear")
    return [(it["choices"]["quantity"], it["granted_by"]) for it in gear]


def test_granted_gear_is_used_up_after_what_was_bought():
    verdict = GEAR.judge("""play:
    - {coins: 3, gear: [{arrow: 3}]}
    - {kits: [quiver]}
    - {drop: {gear: [{arrow: 5}]}}""")
    assert verdict.valid
    assert quantities(verdict) == [(18, "Quiver")]


@pytest.mark.parametrize(
    ("sell", "codes"),
    [
        ("{}", []),
        ("{gear: {refund: {gold: 1}}}", ["still_needed"]),
        ("{kits: {refund: paid}}", ["still_needed"]),
        ("{gear: {granted: false}}", ["not_owned"]),
    ],
)
def test_nothing_is_gained_by_giving_back_a_kit_that_has_been_drawn_on(sell, codes):
    verdict = GEAR.but(f"stages: {{play: {{sell: {sell}}}}}").judge(
        "play: [{kits: [quiver]}, {drop: {gear: [{arrow: 5}]}}, {drop: {kits: [quiver]}}]"
    )
    assert (verdict.codes, verdict["gear"]) == (codes, [])


def test_a_stage_can_let_any_granted_pick_go():
    sheet = "life: [{past: guard}, {drop: {knacks: [arms]}}]"
    assert SHARED.judge(sheet).codes == ["not_owned"]
    verdict = SHARED.but("stages: {life: {sell: {knacks: {granted: true}}}}").judge(sheet)
    assert (verdict.valid, verdict["knacks"], verdict.spent("xp")) == (True, [], 0)


ASKING = Game("""
kinds: {skill: {}, job: {}, past: {}, knack: {}}
entries:
  skill: {climb: {}, swim: {}, lore: {}, ride: {}}
  job:
    scout: {ranks: {2: {grants: [{give: homeland, to: knacks}]}}}
    sailor: {ranks: {1: {grants: [{give: [climb, swim, lore], choose: 2, to: skills}]}}}
  past:
    roamer:
      grants: [{give: "[s for s in entries.skill where s not in skills]", choose: 1, to: skills}]
    diver: {grants: [{give: [swim], choose: 1, to: skills}]}
    born: {grants: [{give: homeland, to: knacks, with: {land: hills}}]}
    sailed: {grants: [{give: swim, to: skills}]}
    needy: {requires: skills.lore, grants: [{give: [lore, ride], choose: 1, to: skills}]}
    native: {grants: [{give: homeland, to: knacks}]}
    gifted: {grants: [{give: knack, choose: 1, to: knacks}]}
  knack:
    homeland:
      choices: {land: one of marsh | hills}
      grants: [{give: swim, to: skills, when: land == marsh}]
    schooled: {grants: [{give: [lore, ride], choose: 1, to: skills}]}
    focus: {choices: {of: skill}, checks: {known: of in skills}}
sections:
  skills: {pick: skill}
  jobs: {rate: job, max: 3}
  pasts: {pick: past}
  knacks: {pick: knack}
budgets: {xp: {allowed: 9}}
stages:
  life:
    repeats: true
    buy: {jobs: {}, pasts: {}}
    sell: {jobs: {}, pasts: {}}
""")
SELLING = ASKING.but("stages: {life: {buy: {skills: {pay: {xp: 2}}, knacks: {pay: {xp: 3}}}}}")
BOTH = pytest.mark.parametrize("game", [ASKING, SELLING], ids=["not sold", "sold"])


@BOTH
def test_the_sheet_answers_the_choices_of_a_granted_pick(game):
    verdict = game.judge("life: {jobs: {scout: 2}, knacks: [{homeland: marsh}]}")
    assert (verdict.valid, verdict.spent("xp"), verdict["skills"]) == (True, 0, ["swim"])
    [homeland] = [it for it in verdict.data["picks"] if it["id"] == "homeland"]
    assert (homeland["choices"], homeland["granted_by"]) == ({"land": "marsh"}, "Scout")
    assert homeland["path"] == "life.knacks.0"


@BOTH
@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("jobs: {scout: 2}", "missing_choice at life.jobs.scout"),
        ("jobs: {scout: 2}, knacks: [homeland]", "missing_choice at life.knacks.0"),
        ("jobs: {scout: 2}, knacks: [{homeland: sea}]", "unknown_id at life.knacks.0.homeland"),
        ("jobs: {sailor: 1}, skills: [swim]", "missing_choice at life.jobs.sailor"),
        ("jobs: {sailor: 1}, skills: [swim, climbb]", "unknown_id at life.skills.1"),
        ("jobs: {sailor: 1}, skills: [swim, zzz]", "unknown_id at life.skills.1"),
        ("jobs: {sailor: 1}, skills: [swim, swim]", "repeated_pick at life.skills.1"),
        ("pasts: [gifted], knacks: [{focus: lore}]", "failed_check at life.knacks.0"),
    ],
)
def test_one_mistake_in_an_answer_is_one_error(game, step, error):
    assert game.judge(f"life: {{{step}}}").errors == [error]


def test_an_answer_must_be_on_offer():
    verdict = ASKING.judge("life: {jobs: {sailor: 1}, skills: [swim, ride]}")
    assert verdict.errors == ["invalid_choice at life.skills.1"]
    extra = ASKING.judge("life: {jobs: {sailor: 1}, skills: [swim, lore, climb]}")
    assert extra.codes == ["not_in_stage"]


def test_what_is_listed_beyond_the_answers_is_bought():
    verdict = SELLING.judge("life: {jobs: {sailor: 1}, skills: [ride, swim, lore, climb]}")
    assert (verdict.valid, verdict.spent("xp")) == (True, 4)


@BOTH
@pytest.mark.parametrize("skills", ["swim, climb, lore, ride", "ride, lore, climb, swim"])
def test_answers_are_shared_out_so_that_every_grant_gets_its_own(game, skills):
    verdict = game.judge(
        f"life: {{jobs: {{sailor: 1}}, pasts: [roamer, diver], skills: [{skills}]}}"
    )
    assert (verdict.valid, verdict.spent("xp")) == (True, 0)
    assert {
        it["id"]: it["granted_by"] for it in verdict.data["picks"] if it["kind"] == "skill"
    } == {
        "climb": "Sailor",
        "lore": "Sailor",
        "ride": "Roamer",
        "swim": "Diver",
    }


@BOTH
def test_an_answer_can_ask_in_its_turn(game):
    verdict = game.judge("life: {pasts: [gifted], knacks: [schooled], skills: [ride]}")
    assert (verdict.valid, verdict.spent("xp"), verdict["skills"]) == (True, 0, ["ride"])


@BOTH
def test_what_was_chosen_goes_with_its_source(game):
    verdict = game.judge("life: [{jobs: {sailor: 1}, skills: [swim, lore]}, {jobs: {sailor: 0}}]")
    assert (verdict.valid, verdict["skills"]) == (True, [])


@BOTH
def test_a_pick_that_is_held_is_not_asked_again(game):
    first = "{jobs: {scout: 2}, knacks: [{homeland: hills}]}, {pasts: [native]}"
    verdict = game.judge(f"life: [{first}, {{jobs: {{scout: 1}}}}]")
    assert (verdict.valid, verdict["knacks"]) == (True, ["homeland"])


@BOTH
def test_start_lists_the_answers(game):
    start = (
        "start: {jobs: {scout: 2, sailor: 1}, skills: [climb, lore], knacks: [{homeland: hills}]}"
    )
    verdict = game.judge(f"{start}\nlife: {{jobs: {{sailor: 0}}}}")
    assert [problem["code"] for problem in verdict.problems] == ["unchecked_history"]
    assert (verdict["skills"], verdict["knacks"]) == ([], ["homeland"])


@BOTH
@pytest.mark.parametrize("pasts", ["sailed, diver", "diver, sailed"])
def test_choosing_what_is_given_anyway_is_legal_in_any_order(game, pasts):
    verdict = game.judge(f"life: {{pasts: [{pasts}], skills: [swim]}}")
    assert (verdict.valid, verdict["skills"]) == (True, ["swim"])


@BOTH
def test_start_may_list_what_is_given_beside_the_answers(game):
    start = "start: {jobs: {sailor: 1}, pasts: [sailed], skills: [swim, climb, lore]}"
    verdict = game.judge(f"{start}\nlife: {{jobs: {{sailor: 0}}}}")
    assert (verdict.valid, verdict["skills"]) == (True, ["swim"])


@pytest.mark.parametrize("skills", ["lore, ride", "ride, lore"])
def test_what_the_asker_needs_is_bought_and_not_chosen(skills):
    verdict = SELLING.judge(f"life: {{pasts: [needy], skills: [{skills}]}}")
    assert (verdict.valid, verdict.spent("xp")) == (True, 2)


@pytest.mark.parametrize(
    ("gift", "pasts"), [("needy", "waif"), ("[needy, born], choose: 1", "waif, needy")]
)
def test_an_asker_that_is_granted_needs_nothing_bought(gift, pasts):
    game = SELLING.but(f"entries: {{past: {{waif: {{grants: [{{give: {gift}, to: pasts}}]}}}}}}")
    verdict = game.judge(f"life: {{pasts: [{pasts}], skills: [lore]}}")
    assert (verdict.errors, verdict.spent("xp")) == ([], 0)


CHAINED = SELLING.but("""entries:
  knack:
    apt: {grants: [{give: [keen], choose: 1, to: knacks}]}
    keen: {grants: [{give: [sly], choose: 1, to: knacks}]}
    sly: {}""")


@pytest.mark.parametrize("knacks", list(permutations(["apt", "keen", "sly"])))
def test_an_answer_that_asks_in_its_turn_may_be_listed_before_its_asker(knacks):
    verdict = CHAINED.judge(f"life: {{knacks: [{', '.join(knacks)}]}}")
    assert (verdict.errors, verdict.spent("xp")) == ([], 3)


@pytest.mark.parametrize(("first", "second"), [("apt", "keen"), ("keen", "apt")])
def test_of_two_picks_that_offer_each_other_the_first_is_bought(first, second):
    game = CHAINED.but("entries: {knack: {keen: {grants: [{give: [apt], choose: 1, to: knacks}]}}}")
    verdict = game.judge(f"life: {{knacks: [{first}, {second}]}}")
    bought = [pick["id"] for pick in verdict.data["picks"] if not pick["granted_by"]]
    assert (verdict.errors, verdict.spent("xp"), bought) == ([], 3, [first])


@BOTH
@pytest.mark.parametrize("pasts", ["born, native", "native, born"])
@pytest.mark.parametrize("listed", ["", "{homeland: hills}"])
def test_an_open_choice_that_another_grant_answers_need_not_be_listed(game, pasts, listed):
    verdict = game.judge(f"life: {{pasts: [{pasts}], knacks: [{listed}]}}")
    assert (verdict.valid, verdict["knacks"]) == (True, ["homeland"])


@pytest.mark.parametrize("gear", ["{arrow: 2}, bow", "bow, {arrow: 2}"])
def test_a_quantity_that_is_not_on_offer_is_bought(gear):
    game = GEAR.but("""entries:
      item: {bow: {}}
      kit: {gift: {grants: [{give: [arrow, bow], choose: 1, to: gear}]}}""")
    verdict = game.judge(f"play: {{coins: 5, kits: [gift], gear: [{gear}]}}")
    assert (verdict.valid, verdict.spent("gold")) == (True, 2)
