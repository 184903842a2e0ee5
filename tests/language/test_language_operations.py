"""Bonuses that set, multiply, floor and cap, and the types that cap and order them."""

import pytest
from inline_game import Game

GAME = Game("""
bonus_types:
  ailment: {}
  mood: {}
  graft: {stacks: true, max: 4}
  late: {stacks: true, order: 1}
  early: {stacks: true, order: -1}
kinds: {stat: {}, item: {}}
entries:
  stat: {might: {}}
  item:
    ring: {bonuses: [{add: 2, to: stats.might}]}
    arm: {bonuses: [{add: 3, to: stats.might, type: graft}]}
    heart: {bonuses: [{add: 2, to: stats.might, type: graft}]}
    rot: {bonuses: [{add: -2, to: stats.might, type: graft}]}
    girdle: {bonuses: [{at_least: 19, to: stats.might}]}
    collar: {bonuses: [{at_most: 11, to: stats.might}]}
    maul: {bonuses: [{add: 4, to: stats.might, type: late}]}
    bear: {bonuses: [{set: 15, to: stats.might}]}
    mouse: {bonuses: [{set: 3, to: stats.might}]}
    seed: {bonuses: [{multiply: 2, to: stats.might, type: early}]}
    dazzled: {bonuses: [{multiply: 1/2, to: stats.might, type: ailment}]}
    winded: {bonuses: [{multiply: 1/2, to: stats.might, type: ailment}]}
    bound: {bonuses: [{multiply: 1/4, to: stats.might, type: ailment}]}
    frenzy: {bonuses: [{multiply: 3, to: stats.might, type: ailment}]}
    weak: {bonuses: [{multiply: 1/2, to: stats.might}]}
    giant: {bonuses: [{multiply: 2, to: stats.might}]}
    elated: {bonuses: [{add: 3, to: stats.might, type: mood}]}
    mud: {bonuses: [{multiply: 1/2, to: reach}]}
derived:
  reach: {value: 7, gives: number}
  familiar: effective(stats.might, without = mood)
sections:
  stats: {rate: stat, base: 10, max: 20}
  gear: {pick: item}
stages: {play: {repeats: true, buy: {stats: {}, gear: {}}}}
""")


@pytest.mark.parametrize(
    ("gear", "might"),
    [
        ("arm, heart", 14),
        ("arm, heart, ring", 16),
        ("arm, heart, rot", 13),
        ("ring, girdle", 19),
        ("ring, girdle, maul", 23),
        ("girdle, collar", 11),
        ("bear, mouse", 15),
        ("mouse", 3),
        ("mouse, ring", 5),
        ("ring, dazzled", 6),
        ("ring, dazzled, winded", 6),
        ("ring, dazzled, bound", 3),
        ("dazzled, frenzy", 15),
        ("ring, dazzled, weak", 3),
        ("arm, dazzled", 6),
        ("arm, weak, giant", 13),
        ("seed, ring", 22),
        ("giant, ring", 24),
        ("dazzled, maul", 9),
    ],
)
def test_operations_apply_in_their_order_whatever_that_of_the_sheet(gear, might):
    for listed in (gear, ", ".join(reversed(gear.split(", ")))):
        verdict = GAME.judge(f"play: {{gear: [{listed}]}}")
        assert verdict.data["effective"] == {"stats": {"might": might}}


def test_a_figure_that_may_be_a_fraction_is_not_rounded():
    assert GAME.judge("play: {gear: [mud]}")["reach"] == "7/2"


def test_effective_can_leave_types_out():
    sheet = "play: {gear: [ring, elated, maul]}"
    assert GAME.judge(sheet)["familiar"] == 16
    assert GAME.value("effective(stats.might, without = [mood, late])", sheet) == 12


def test_leaving_out_a_type_needs_no_other_new_rule():
    game = Game("""
    bonus_types: {gear: {}, mood: {}}
    kinds: {boon: {}}
    entries:
      boon:
        coat: {bonuses: [{add: 2, to: guard, type: gear}]}
        elated: {bonuses: [{add: 3, to: guard, type: mood}]}
        charm: {bonuses: [{add: 1, to: pet, type: mood}]}
    derived: {guard: 10, pet: "effective(guard, without = mood)"}
    sections: {boons: {pick: boon}}
    stages: {creation: {buy: {boons: {}}}}
    """)
    verdict = game.judge("creation: {boons: [coat, elated, charm]}")
    assert (verdict["guard"], verdict["pet"]) == (15, 13)


def test_the_cap_of_a_type_can_read_the_character():
    game = GAME.but("bonus_types: {graft: {max: stats.might - 9}}")
    assert game.value("effective(stats.might)", "play: {gear: [arm]}") == 11
    assert game.value("effective(stats.might)", "play: {stats: {might: 11}, gear: [arm]}") == 13


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("bonus_types: {graft: {max: effective(stats.might)}}", "bonus_loop"),
        ("derived: {x: 'effective(stats.might, without = moody)'}", "unknown_id"),
        ("derived: {x: 'effective(stats.might, without = 3)'}", "wrong_arguments"),
        ("derived: {x: 'effective(stats.might, mood)'}", "wrong_arguments"),
        ("entries: {item: {x: {bonuses: [{set: stats.might, to: 19}]}}}", "type_error"),
        ("entries: {item: {x: {bonuses: [{at_least: 1/2, to: stats.might}]}}}", "type_error"),
    ],
)
def test_mistakes(change, code):
    assert GAME.but(change).mistakes == [code]
