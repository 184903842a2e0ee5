"""History that rules can read, and the order of the sections in a step."""

import pytest
from inline_game import Game

SLOTS = Game("""
kinds:
  knack:
    fields: {grade: int}
    choices: {instead_of: optional owned knacks}
entries: {knack: {diving: {grade: 1}, rowing: {grade: 1}, racing: {grade: 4}}}
sections:
  level: {number: int, min: 0}
  knacks:
    pick: knack
    records: {slot: if given(old) then old.slot else level, turn: step.number}
    requires: grade <= slot
stages:
  life:
    repeats: true
    buy:
      level: {}
      knacks: {replaces: old == instead_of, requires: given(old) or step.level > 0}
""")
EARLY = "{level: 2, knacks: [diving]}, {level: 3}"


def test_a_pick_remembers_when_it_was_taken():
    sheet = f"life: [{EARLY}, {{level: 1, knacks: [racing]}}]"
    assert SLOTS.value("[k.slot for k in knacks]", sheet) == [2, 6]
    assert [it["choices"]["turn"] for it in SLOTS.judge(sheet).data["picks"]] == [1, 3]


@pytest.mark.parametrize(
    ("knack", "codes"),
    [
        ("{rowing: diving}", []),
        ("{racing: diving}", ["not_allowed"]),
        ("{racing: {instead_of: diving, slot: 5}}", ["not_allowed"]),
        ("{rowing: {instead_of: diving, slot: 5}}", ["invalid_choice"]),
    ],
)
def test_a_replacement_takes_over_the_slot(knack, codes):
    assert SLOTS.judge(f"life: [{EARLY}, {{knacks: [{knack}]}}]").codes == codes


def test_start_may_state_what_it_has_no_history_for():
    start = "start: {level: 5, knacks: [{diving: {slot: 2}}, rowing]}"
    assert SLOTS.value("[k.slot for k in knacks]", start) == [2, 5]
    assert SLOTS.judge(f"{start}\nlife: {{knacks: [{{racing: diving}}]}}").codes == ["not_allowed"]
    assert SLOTS.judge(f"{start}\nlife: {{knacks: [{{racing: rowing}}]}}").valid


def test_a_granted_pick_remembers_too():
    game = SLOTS.but("entries: {knack: {diving: {grants: [{give: racing, to: knacks}]}}}")
    assert game.value("[k.slot for k in knacks]", f"life: [{EARLY}]") == [2, 2]


def test_a_section_called_number_keeps_its_meaning():
    game = Game("""
    sections: {number: {number: int}}
    stages: {life: {repeats: true, buy: {number: {}}, checks: {small: step.number < 5}}}
    """)
    assert game.judge("life: {number: 7}").codes == ["failed_check"]


REFUNDS = Game("""
kinds: {skill: {}, trade: {}}
entries:
  skill: {verse: {}}
  trade: {minstrel: {}, heir: {grants: [{add: 1, to: skills.verse}]}}
sections: {trades: {pick: trade}, skills: {rate: skill, max: 5}}
budgets: {xp: {allowed: 50}}
stages:
  life:
    repeats: true
    buy: {trades: {}, skills: {pay: {xp: 5 * new + (if trades.minstrel then 0 else 5)}}}
    sell: {skills: {refund: paid}}
""")


@pytest.mark.parametrize(
    ("steps", "spent"),
    [
        ("{skills: {verse: 2}}, {trades: [minstrel]}, {skills: {verse: 1}}", 10),
        ("{skills: {verse: 1}}, {trades: [minstrel], skills: {verse: 3}}, {skills: {verse: 0}}", 0),
        ("{skills: {verse: 1}}, {trades: [heir]}, {skills: {verse: 1}}", 0),
        ("{trades: [heir]}, {skills: {verse: 0}}", 0),
    ],
)
def test_a_rating_gives_back_what_was_paid_and_no_more(steps, spent):
    verdict = REFUNDS.judge(f"life: [{steps}]")
    assert (verdict.valid, verdict.spent("xp")) == (True, spent)


@pytest.mark.parametrize(("trades", "spent"), [("", -25), ("heir", -15)])
def test_a_rating_from_start_counts_as_bought_at_the_price_of_the_stage(trades, spent):
    sheet = f"start: {{trades: [{trades}], skills: {{verse: 2}}}}\nlife: {{skills: {{verse: 0}}}}"
    assert REFUNDS.judge(sheet).spent("xp") == spent


TIERS = Game("""
kinds: {stat: {}, feat: {}}
entries:
  stat: {power: {}}
  feat:
    drill:
      choices: {weapon: text}
      repeat: {per: weapon, max_each: 2, ranks_each: true}
      ranks:
        2:
          requires: stats.power >= 4
          bonuses: [{add: 1, to: skill}]
          grants: [{add: 1, to: fame}]
derived: {skill: 0}
sections: {stats: {rate: stat, max: 5}, feats: {pick: feat}, fame: {number: int}}
stages: {life: {repeats: true, buy: {stats: {}, feats: {}}, sell: {feats: {}}}}
""")


def test_ranks_can_be_counted_for_each_answer():
    assert TIERS.judge("life: {feats: [{drill: axe}, {drill: bow}]}").valid
    twice = TIERS.judge("life: {feats: [{drill: axe}, {drill: Axe}]}")
    assert twice.codes == ["missing_prerequisite"]


def test_the_effects_of_such_ranks_follow_their_own_answer():
    four = "{stats: {power: 4}, feats: [{drill: axe}, {drill: bow}, {drill: axe}, {drill: bow}]}"
    verdict = TIERS.judge(f"life: [{four}]")
    assert (verdict["skill"], verdict["fame"]) == (2, 2)
    verdict = TIERS.judge(f"life: [{four}, {{drop: {{feats: [{{drill: axe}}]}}}}]")
    assert (verdict["skill"], verdict["fame"]) == (1, 1)


def test_without_the_key_ranks_count_every_copy():
    game = TIERS.but("entries: {feat: {drill: {repeat: {ranks_each: false}}}}")
    verdict = game.judge("life: {feats: [{drill: axe}, {drill: bow}]}")
    assert verdict.codes == ["missing_prerequisite"]


ORDER = Game("""
kinds: {feat: {}, skill: {}}
entries:
  feat: {rider: {requires: skills.ride >= 2}, knight: {requires: skills.joust >= 1}}
  skill: {ride: {}, joust: {requires: feats.rider}}
sections: {feats: {pick: feat}, skills: {rate: skill, max: 5}}
stages: {life: {repeats: true, buy: {feats: {}, skills: {}}}}
""")
ANY_ORDER = ORDER.but("stages: {life: {any_order: true}}")


def test_a_stage_can_let_sections_wait_for_each_other():
    assert ANY_ORDER.judge("life: {feats: [knight, rider], skills: {ride: 2, joust: 1}}").valid
    verdict = ANY_ORDER.judge("life: {feats: [knight, rider], skills: {ride: 1, joust: 1}}")
    assert verdict.errors == ["missing_prerequisite at life.feats.1"]


CAPS = {
    "stage": "stages: {life: {buy: {skills: {max: 2 + 2 * count(feats)}}}}",
    "section": "sections: {skills: {max: 2 + 2 * count(feats)}}",
}


@pytest.mark.parametrize("cap", CAPS.values(), ids=CAPS)
def test_a_rating_waits_for_what_lifts_its_maximum(cap):
    """Ride 2 opens Rider, which lets Ride go to 4."""
    game = ANY_ORDER.but(cap).but(
        "budgets: {xp: {allowed: 20}}\nstages: {life: {buy: {skills: {pay: {xp: new}}}}}"
    )
    verdict = game.judge("life: {feats: [rider], skills: {ride: 4}}")
    assert (verdict.errors, verdict.spent("xp")) == ([], 1 + 2 + 3 + 4)
    verdict = game.judge("life: {feats: [rider], skills: {ride: 5}}")
    assert verdict.errors == ["over_maximum at life.skills.ride"]
    assert verdict.only("error")["message"].endswith(("4, not 5", "4 at most, not 5"))


def test_what_needs_a_rating_past_a_waived_maximum_is_no_error():
    game = ANY_ORDER.but("stages: {life: {buy: {skills: {max: 1 + count(feats)}}}}")
    waiver = "waive: {stages.life.buy.skills.max: A born rider.}"
    assert game.judge(f"life: {{feats: [rider], skills: {{ride: 2}}, {waiver}}}").codes == []


def test_they_still_cannot_justify_each_other():
    game = ANY_ORDER.but("entries: {feat: {rider: {requires: skills.joust >= 1}}}")
    assert game.judge("life: {feats: [rider], skills: {joust: 1}}").codes == [
        "missing_prerequisite"
    ]


@pytest.mark.parametrize(
    ("ride", "notes"),
    [(2, ["what it needs comes later in this step, as Feats is bought before Skills"]), (1, [])],
)
def test_otherwise_the_refusal_says_that_the_prerequisite_comes_later(ride, notes):
    verdict = ORDER.judge(f"life: {{feats: [rider], skills: {{ride: {ride}}}}}")
    assert verdict.only("error")["notes"] == notes
