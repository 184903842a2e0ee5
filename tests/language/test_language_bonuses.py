"""Bonuses, which last while their source is held and are worked out afresh."""

import pytest
from inline_game import Game

BASE = """
bonus_types: {magic: {}, luck: {}, dodge: {stacks: true}}
kinds: {stat: {}, item: {}}
entries:
  stat: {might: {}, wits: {}}
  item:
    belt: {bonuses: [{add: 2, to: stats.might, type: magic}]}
    girdle: {bonuses: [{add: 4, to: stats.might, type: magic}]}
    clover: {bonuses: [{add: 1, to: stats.might, type: luck}]}
    hex: {bonuses: [{add: -1, to: stats.might, type: magic}]}
    curse: {bonuses: [{add: -3, to: stats.might, type: magic}]}
    boots: {repeat: true, bonuses: [{add: 1, to: stats.might, type: dodge}]}
    tonic: {repeat: true, bonuses: [{add: 1, to: stats.might}]}
derived:
  plain_lift: 10 * stats.might
  lift: 10 * effective(stats.might)
sections:
  gear: {pick: item}
  stats: {rate: stat, max: 5}
budgets: {points: {allowed: 50}}
stages:
  play:
    repeats: true
    buy: {gear: {}, stats: {pay: {points: new}}}
    sell: {gear: {}}
"""
GAME = Game(BASE)


def with_item(rules):
    return Game(BASE, f"entries: {{item: {{thing: {rules}}}}}")


@pytest.mark.parametrize(
    ("gear", "bonus"),
    [
        ("belt, girdle", 4),
        ("girdle, belt", 4),
        ("belt, clover", 3),
        ("hex, curse", -3),
        ("belt, girdle, hex, curse", 1),
        ("boots, boots", 2),
        ("tonic, tonic, belt", 4),
    ],
)
def test_stacking(gear, bonus):
    assert GAME.value("effective(stats.might)", f"play: [{{gear: [{gear}]}}]") == bonus


def test_a_bonus_does_not_raise_the_price_of_the_next_rank_nor_count_to_the_maximum():
    verdict = GAME.judge("play: [{gear: [girdle], stats: {might: 5}}]")
    assert (verdict.errors, verdict.spent("points")) == ([], 1 + 2 + 3 + 4 + 5)
    assert verdict["stats"] == {"might": 5}
    assert verdict.data["effective"] == {"stats": {"might": 9}}


def test_a_formula_chooses_between_the_plain_and_the_effective_value():
    verdict = GAME.judge("play: [{gear: [belt], stats: {might: 1}}]")
    assert (verdict["plain_lift"], verdict["lift"]) == (10, 30)


def test_a_prerequisite_chooses_too():
    sheet = "play: [{gear: [thing, belt]}]"
    assert with_item("{requires: effective(stats.might) >= 2}").judge(sheet).errors == []
    assert with_item("{requires: stats.might >= 2}").judge(sheet).codes == ["missing_prerequisite"]


def test_a_bonus_ends_with_its_source_and_uncovers_the_next_best():
    sheet = "play: [{gear: [belt, girdle]}, {drop: {gear: [girdle]}}]"
    assert GAME.value("effective(stats.might)", sheet) == 2


def test_amount_and_condition_are_worked_out_afresh():
    game = with_item("{bonuses: [{add: 3 * wits, to: lift, when: not gear.hex}]}")
    steps = "{gear: [thing]}, {stats: {wits: 2}}"
    assert game.judge(f"play: [{steps}]")["lift"] == 6
    assert game.judge(f"play: [{steps}, {{gear: [hex]}}]")["lift"] == -10


def test_a_bonus_over_a_group_and_to_a_chosen_rating():
    everything = with_item("{bonuses: [{add: 1, to: 'stats[s]', for: s in stats}]}")
    effective = everything.judge("play: [{gear: [thing]}]").data["effective"]
    assert effective == {"stats": {"might": 1, "wits": 1}}
    chosen = with_item("{choices: {stat: stat}, bonuses: [{add: 1, to: 'stats[stat]'}]}")
    assert chosen.judge("play: [{gear: [{thing: wits}]}]").data["effective"] == {
        "stats": {"wits": 1}
    }


def test_one_bonus_may_feed_another():
    game = with_item("{bonuses: [{add: effective(stats.might), to: stats.wits}]}")
    assert game.value("effective(stats.wits)", "play: [{gear: [thing, belt]}]") == 2


@pytest.mark.parametrize(
    "bonuses",
    [
        "{add: 1, to: stats.might, when: effective(stats.might) < 3}",
        "{add: effective(stats.might), to: stats.might}",
        "{add: 1, to: stats.might, when: lift < 30}",
        "{add: 1, to: lift, when: effective(lift) < 30}",
        "{add: effective(stats.wits), to: stats.might}, {add: lift, to: stats.wits}",
        "{add: 1, to: 'stats[s]', for: s in stats where effective(stats.wits) > 0}",
    ],
)
def test_a_bonus_that_feeds_itself_does_not_compile(bonuses):
    assert with_item(f"{{bonuses: [{bonuses}]}}").mistakes == ["bonus_loop"]


def test_a_bonus_may_read_the_plain_value_that_it_adds_to():
    game = with_item("{bonuses: [{add: stats.might, to: stats.might, when: plain_lift > 0}]}")
    assert game.value("effective(stats.might)", "play: [{gear: [thing], stats: {might: 2}}]") == 4


@pytest.mark.parametrize(
    "rules",
    [
        "stages: {play: {buy: {stats: {pay: {points: effective(stats.might)}}}}}",
        "stages: {play: {buy: {stats: {pay: {points: lift}}}}}",
        "sections: {stats: {max: effective(stats.wits)}}",
    ],
)
def test_prices_and_maxima_may_not_see_bonuses(rules):
    assert len(Game(BASE, rules).mistakes) == 1
