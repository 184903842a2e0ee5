"""Picks that refer to one owned pick."""

import pytest
from inline_game import Game

GAME = Game("""
kinds:
  item:
    custom: true
    fields: {weight: {type: int, default: 1}, void: {type: bool, default: false}}
    choices: {label: optional text, inside: optional owned gear}
    derived:
      heft:
        gives: int
        value: >-
          weight * quantity
          + (if void then 0 else sum(i.heft for i in gear where i.inside == this))
      edge: 0
  rune:
    choices: {on: owned gear}
    repeat: {per: on}
entries:
  item:
    shield: {bonuses: [{add: 2, to: defence, when: this in held}]}
    sword: {}
    pack: {weight: 2}
    void_bag: {void: true}
    anvil: {weight: 50}
  rune:
    keen: {bonuses: [{add: 1, to: on.edge}]}
    twin: {choices: {pair: list of owned gear}}
derived: {defence: 10, load: sum(i.heft for i in gear where not given(i.inside))}
sections:
  gear: {pick: item, quantity: true}
  held: {from: gear, choices: {hand: optional text}}
  runes: {pick: rune}
stages:
  play:
    repeats: true
    buy: {gear: {}, held: {}, runes: {}}
    sell: {gear: {}, held: {}, runes: {}}
""")


def edges(verdict):
    return [it["derived"]["edge"] for it in verdict.data["picks"] if it["section"] == "gear"]


@pytest.mark.parametrize(("held", "defence"), [("", 10), ("shield", 12), ("shield, shield", 14)])
def test_only_the_copy_in_hand_counts(held, defence):
    verdict = GAME.judge(f"play: {{gear: [shield, shield], held: [{held}]}}")
    assert (verdict.valid, verdict["defence"]) == (True, defence)


@pytest.mark.parametrize(
    ("step", "errors"),
    [
        ("held: [shield]", ["not_owned at play.held.0"]),
        ("gear: [shield], held: [shield, shield]", ["not_owned at play.held.1"]),
        ("gear: [{sword: {quantity: 2}}], held: [sword, sword]", []),
        ("gear: [{sword: old}], held: [{sword: {label: new}}]", ["not_owned at play.held.0"]),
        ("runes: [{keen: sword}]", ["not_owned at play.runes.0"]),
        (
            "gear: [sword], runes: [{twin: {on: sword, pair: [sword, sword]}}]",
            ["not_owned at play.runes.0"],
        ),
        ("gear: [sword, sword], runes: [{twin: {on: sword, pair: [sword, sword]}}]", []),
        ("gear: [sword], runes: [{keen: sword}, {keen: sword}]", ["repeated_pick at play.runes.1"]),
        ("gear: [{pack: {inside: pack}}]", ["not_owned at play.gear.0"]),
    ],
)
def test_what_is_referred_to_must_be_owned(step, errors):
    assert GAME.judge(f"play: {{{step}}}").errors == errors


def test_a_pick_from_another_section_has_its_answers_and_its_own():
    verdict = GAME.judge(
        "play: {gear: [{sword: old}, {sword: new}], held: [{sword: {label: new, hand: left}}]}"
    )
    assert verdict.data["picks"][-1]["choices"] == {"label": "new", "hand": "left"}


def test_a_custom_pick_is_named_by_its_name():
    sheet = "play: {gear: [{name: Old Bow, weight: 3}], held: [old bow], runes: [{keen: Old Bow}]}"
    verdict = GAME.judge(sheet)
    assert (verdict.problems, verdict["held"], edges(verdict)) == ([], ["Old Bow"], [1])
    assert GAME.value("sum(i.weight for i in held)", sheet) == 3


@pytest.mark.parametrize(
    ("runes", "expected"),
    [
        ("{keen: {on: {sword: {label: new}}}}", [0, 1]),
        ("{keen: sword}", [1, 0]),
        ("{keen: sword}, {keen: sword}", [1, 1]),
    ],
)
def test_a_bonus_reaches_the_copy_that_is_meant(runes, expected):
    verdict = GAME.judge(f"play: {{gear: [{{sword: old}}, {{sword: new}}], runes: [{runes}]}}")
    assert (verdict.valid, edges(verdict)) == (True, expected)


@pytest.mark.parametrize(("bag", "load"), [("void_bag", 3), ("sword", 53)])
def test_weight_adds_up_through_any_depth_in_any_order(bag, load):
    gear = f"{{anvil: {{inside: {bag}}}}}, {{{bag}: {{inside: pack}}}}, pack"
    verdict = GAME.judge(f"play: {{gear: [{gear}]}}")
    assert (verdict.valid, verdict["load"]) == (True, load)


def test_two_packs_hold_different_things():
    sheet = "play: {gear: [{pack: red}, {pack: blue}, {anvil: {inside: {pack: {label: blue}}}}]}"
    assert GAME.value("[i.heft for i in gear]", sheet) == [2, 52, 50]


@pytest.mark.parametrize(
    ("bought", "drop", "codes"),
    [
        ("gear: [shield, shield], held: [shield]", "gear: [shield]", []),
        ("gear: [shield], held: [shield]", "gear: [shield]", ["still_needed"]),
        ("gear: [shield], held: [shield]", "gear: [shield], held: [shield]", []),
        ("gear: [{sword: {quantity: 2}}], held: [sword]", "gear: [sword]", []),
        ("gear: [{sword: {quantity: 2}}], held: [sword, sword]", "gear: [sword]", ["still_needed"]),
        (
            "gear: [{sword: a}, {sword: b}], runes: [{keen: sword}]",
            "gear: [{sword: a}]",
            ["still_needed"],
        ),
        ("gear: [sword], runes: [{keen: sword}]", "gear: [sword], runes: [{keen: sword}]", []),
    ],
)
def test_what_is_referred_to_cannot_go_alone(bought, drop, codes):
    assert GAME.judge(f"play: [{{{bought}}}, {{drop: {{{drop}}}}}]").codes == codes


def test_a_drop_takes_the_spare():
    held = "{gear: [{shield: a}, {shield: b}], held: [{shield: {label: b}}]}"
    assert GAME.judge(f"play: [{held}, {{drop: {{gear: [shield]}}}}]").valid


def test_a_reference_passes_to_the_same_entry_that_replaces_it():
    game = GAME.but("stages: {play: {buy: {gear: {replaces: old == this}}}}")
    first = "{gear: [{sword: dull}], held: [sword], runes: [{keen: sword}]}"
    sheet = f"play: [{first}, {{gear: [{{sword: sharp}}]}}]"
    verdict = game.judge(sheet)
    assert (verdict.valid, edges(verdict)) == (True, [1])
    assert game.value("[held[1].label, runes[1].on.label]", sheet) == ["sharp", "sharp"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("held: [shield]", "there is no Shield in Gear"),
        (
            "gear: [shield], held: [shield, shield]",
            "Gear has no such Shield that is not in Held already",
        ),
        ("runes: [{keen: sword}]", "Keen names Sword as its On, but Gear has no such pick"),
    ],
)
def test_a_refusal_says_what_is_lacking(step, message):
    assert GAME.judge(f"play: {{{step}}}").only("error")["message"] == message


def test_a_refusal_says_if_the_pick_comes_later_in_the_step():
    game = GAME.but("kinds: {item: {choices: {rune: optional owned runes}}}")
    verdict = game.judge(
        "play: [{gear: [pack]}, {gear: [{sword: {rune: keen}}], runes: [{keen: pack}]}]"
    )
    assert "comes later in this step" in verdict.only("error")["notes"][0]


def test_start_can_refer_too():
    verdict = GAME.judge("start: {runes: [{keen: shield}], held: [shield], gear: [shield, shield]}")
    assert (verdict.valid, verdict["defence"], edges(verdict)) == (True, 12, [1, 0])


def test_same_tells_copies_apart_anywhere():
    game = GAME.but(
        "derived: {others: '[count(b for b in gear where not same(a, b)) for a in gear]'}"
    )
    assert game.judge("play: {gear: [sword, sword, pack]}")["others"] == [2, 2, 2]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("kinds: {rune: {choices: {x: owned pockets}}}", "unknown_id"),
        ("kinds: {rune: {fields: {x: optional owned gear}}}", "type_error"),
        ("sections: {worn: {from: worn}}", "unknown_id"),
        ("sections: {held: {quantity: true}}", "misplaced_key"),
    ],
)
def test_mistakes(change, code):
    assert GAME.but(change).mistakes == [code]
