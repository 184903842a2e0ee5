"""Ratings with labels, words in order, and dice as values."""

import pytest
from inline_game import Game

GAME = Game("""
kinds:
  trait: {}
  skill: {}
  edge: {}
  weapon:
    fields: {size: "optional one of small, medium, large", damage: {type: dice, default: 1}}
    choices: {grip: {type: "one of small, medium, large", default: medium}}
entries:
  trait: {vigour: {}, wits: {}}
  skill: {lore: {}}
  edge:
    brawny: {requires: traits.vigour >= d8}
    sage: {requires: skills.lore >= very_good or skills.lore == "Poor"}
  weapon:
    knife: {size: small, damage: D4}
    sword: {size: medium, damage: 2d6 + 1}
    pike: {size: large, damage: 1d12−2}
    fist: {}
sections:
  traits: {rate: trait, base: d4, ladder: [d4, d6, d8, d10, d12, d12+1]}
  guard: {rate: trait, ladder: traits, max: d8, entry_rules: false}
  skills: {rate: skill, ladder: {Poor: -1, Fair: 0, Good: 1, Very Good: 2}}
  edges: {pick: edge}
  weapons: {pick: weapon}
budgets: {points: {allowed: 9}}
stages:
  life:
    repeats: true
    buy: {traits: {pay: {points: 1}}, guard: {}, skills: {}, edges: {}, weapons: {}}
    sell: {skills: {}}
""")


@pytest.mark.parametrize(("written", "rating"), [("d8", 3), ("D8", 3), (3, 3), ("d12 + 1", 6)])
def test_a_sheet_writes_a_label_or_its_number(written, rating):
    verdict = GAME.judge(f"life: {{traits: {{vigour: {written}}}, edges: [brawny]}}")
    assert (verdict.valid, verdict["traits"]["vigour"]) == (True, rating)
    assert verdict.spent("points") == rating - 1


@pytest.mark.parametrize(("lore", "valid"), [("very good", True), ("Poor", True), ("Good", False)])
def test_a_formula_writes_a_label_for_its_number(lore, valid):
    assert GAME.judge(f"life: {{skills: {{lore: {lore}}}, edges: [sage]}}").valid == valid


def test_the_verdict_speaks_in_labels():
    verdict = GAME.judge("life: {traits: {wits: d10}, guard: {wits: d10}}")
    assert verdict.data["ledger"][0]["item"] == "Wits d4 to d10"
    assert verdict.only("error")["message"] == "Wits must be at most d8, not d10"


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("traits: {wits: d20}", "unknown_id"),
        ("traits: {wits: 7}", "over_maximum"),
        ("skills: {lore: -2}", "under_minimum"),
    ],
)
def test_a_rating_stays_on_its_ladder(step, code):
    assert GAME.judge(f"life: {{{step}}}").codes == [code]


@pytest.mark.parametrize(
    ("test", "ids"),
    [
        ("w.size >= medium", ["sword", "pike"]),
        ("w.size > medium", ["pike"]),
        ("w.size <= medium", ["knife", "sword", "fist"]),
        ("w.size < small", ["fist"]),
        ("medium > w.size", ["knife", "fist"]),
        ("small < w.size < large", ["sword"]),
        ("w.size <= w.grip", ["knife", "sword", "fist"]),
        ("(if w == knife then large else w.size) > w.grip", ["knife", "pike"]),
    ],
)
def test_words_compare_in_their_order(test, ids):
    sheet = "life: {weapons: [knife, sword, pike, fist]}"
    assert GAME.value(f"[w for w in weapons where {test}]", sheet) == ids


def test_a_field_holds_dice_however_they_are_written():
    assert GAME.value("[w.damage for w in entries.weapon]") == ["1d4", "2d6+1", "1d12-2", "1"]
    most = "dice_count(w.damage) * dice_sides(w.damage) + dice_plus(w.damage)"
    assert GAME.value(f"[{most} for w in entries.weapon]") == [4, 13, 10, 1]
    assert GAME.value("[w for w in entries.weapon where w.damage == d4]") == ["knife"]


def test_texts_can_be_compared_as_names():
    assert GAME.value("[alike('power_kick', x) for x in ['Power Kick', 'powerkick']]") == [
        True,
        False,
    ]


def test_a_kind_called_dice_keeps_its_meaning():
    game = Game("""
    kinds: {dice: {}, cup: {fields: {holds: dice}}}
    entries: {dice: {loaded: {}}, cup: {old: {holds: loaded}}}
    """)
    assert game.value("old.holds") == "loaded"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("entries: {weapon: {fist: {damage: a lot}}}", "wrong_type"),
        ("derived: {x: sword.damage + 1}", "type_error"),
        ("derived: {x: roll(sword.damage)}", "misplaced_dice"),
        ("derived: {x: sword.size > huge}", "unknown_id"),
        ("derived: {x: sword.size > 1}", "type_error"),
        (
            "formulas: {f: {inputs: {s: 'one of large, small'}, value: s > sword.size}}",
            "type_error",
        ),
        ("sections: {other: {rate: skill, ladder: [Low, low]}}", "duplicate_id"),
        ("sections: {other: {rate: skill, ladder: [2, 4]}}", "wrong_type"),
        ("sections: {other: {rate: skill, ladder: edges}}", "unknown_id"),
        ("sections: {other: {rate: skill, ladder: [Very Good]}}", "ambiguous_name"),
    ],
)
def test_mistakes(change, code):
    assert set(GAME.but(change).mistakes) == {code}
