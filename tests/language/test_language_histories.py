"""Ending a grant leaves a rating as though the grant had never been made."""

import pytest
from inline_game import Game

GAME = Game("""
kinds: {skill: {}, feat: {}, item: {}}
entries:
  skill: {lore: {}, climb: {}}
  feat:
    key: {}
    gift: {grants: [{add: 4, to: skills.lore}]}
    boon: {grants: [{add: 3, to: skills.lore}]}
    curse: {grants: [{add: -3, to: skills.lore}]}
    charm: {requires: key, grants: [{add: 3, to: skills.lore}]}
  item:
    ring: {repeat: 2}
    coin: {grants: [{add: quantity, to: skills.climb}]}
sections:
  feats: {pick: feat, dormant: true}
  skills: {rate: skill, max: 5}
  gear: {pick: item, quantity: true}
budgets: {points: {allowed: 40}}
stages:
  play:
    repeats: true
    buy: {feats: {}, gear: {}, skills: {pay: {points: new}}}
    sell: {feats: {}, gear: {}, skills: {refund: {points: current}}}
""")
CARRIED = GAME.but("entries: {skill: {climb: {rated: {base: skills.lore}}}}")


def play(*steps, game=GAME):
    return game.judge(f"play: [{', '.join('{' + step + '}' for step in steps)}]")


@pytest.mark.parametrize(
    ("steps", "lore"),
    [
        (["feats: [gift, boon]", "drop: {feats: [gift]}"], 3),
        (["feats: [gift, boon]", "drop: {feats: [boon]}"], 4),
        (["feats: [gift, curse]", "drop: {feats: [gift]}"], 0),
        (["feats: [gift, curse]", "drop: {feats: [gift]}", "drop: {feats: [curse]}"], 0),
        (["feats: [curse, gift]", "drop: {feats: [curse]}"], 4),
        (["skills: {lore: 4}", "feats: [key, charm]", "drop: {feats: [key]}"], 4),
        (["feats: [key, charm]", "drop: {feats: [key]}", "skills: {lore: 4}", "feats: [key]"], 5),
    ],
)
def test_grants_that_stop_at_a_limit(steps, lore):
    verdict = play(*steps)
    assert (verdict.errors, verdict["skills"].get("lore", 0)) == ([], lore)


def test_a_source_that_sleeps_and_wakes_pumps_nothing():
    cycle = ["drop: {feats: [key]}", "feats: [key]"]
    verdict = play("skills: {lore: 4}", "feats: [key, charm]", *cycle * 3, "drop: {feats: [charm]}")
    assert (verdict.errors, verdict["skills"], verdict.spent("points")) == ([], {"lore": 4}, 10)


def test_granted_points_that_were_sold_keep_their_source():
    verdict = play("feats: [boon]", "skills: {lore: 0}", "drop: {feats: [boon]}")
    assert verdict.errors == ["under_minimum at play.2.drop.feats.0"]


def test_a_grant_cannot_lift_a_point_to_a_better_refund():
    verdict = play(
        "skills: {lore: 1}", "feats: [gift]", "skills: {lore: 4}", "drop: {feats: [gift]}"
    )
    assert (verdict.errors, verdict["skills"], verdict.spent("points")) == ([], {}, 0)


def test_a_base_cannot_carry_a_rating_past_its_maximum():
    verdict = play("skills: {climb: 3}", "skills: {lore: 3}", game=CARRIED)
    assert verdict.errors == ["over_maximum at play.1"]


def test_a_base_cannot_carry_a_rating_below_its_minimum():
    verdict = play("skills: {lore: 3}", "skills: {climb: 0}", "skills: {lore: 0}", game=CARRIED)
    assert verdict.errors == ["under_minimum at play.2"]


@pytest.mark.parametrize("gear", ["[{ring: 3}]", "[{ring: 2}, ring]", "[ring, ring, ring]"])
def test_a_quantity_counts_against_the_repeat_limit(gear):
    assert play(f"gear: {gear}").codes == ["repeated_pick"]


def test_a_grant_by_quantity_shrinks_with_a_drop():
    verdict = play("gear: [{coin: 4}]", "drop: {gear: [{coin: 3}]}")
    assert (verdict.errors, verdict["skills"]) == ([], {"climb": 1})
