"""Play state, actions and the order of turns, through the generated code. Odo has Might 3."""

import copy
from fractions import Fraction
from pathlib import Path

import pytest
from inline_game import Game
from rulewright.probability import solve
from rulewright.project.book import program_of
from rulewright.runtime.play.actions import act
from rulewright.runtime.play.cast import Cast
from rulewright.runtime.play.status import status
from rulewright.runtime.play.turns import turn_order
from rulewright.runtime.values.calls import InputError

GAME = Game(Path(__file__).with_name("skirmish.yaml").read_text("utf-8"))


@pytest.fixture(scope="module")
def book():
    return program_of(GAME._book).book


def odo(*merits, **state):
    history = {"stats": {"might": 3}, "weapons": ["axe", "knife"], "merits": list(merits)}
    return {"name": "Odo", "creation": history, "state": state}


def wolf(*merits, **state):
    history = {"stats": {"might": 2, "agility": 4}, "merits": list(merits)}
    return {"name": "Wolf", "creation": history, "state": state}


def codes(acted):
    return [problem.code for _, problem in acted.problems]


def test_an_attack_is_paid_rolled_and_suffered(book):
    given = odo(), {"weapon": "axe", "target": wolf()}
    before = copy.deepcopy(given)
    acted = act(book, "attack", *given, faces=[3, 4])  # 3 + 5 meets 8; 4 + 2, less 1 soaked
    assert given == before
    assert (acted.allowed, acted.result) == (True, 5)
    assert acted.states == {
        "actor": {"spent": {"stamina": 2}},
        "target": {
            "spent": {"health": {"normal": 5}},
            "gained": {"fury": 5},
            "conditions": [{"pick": "dazed", "lasts": {"round": 2}}],
        },
    }


def test_the_log_explains_each_figure(book):
    inputs = {"weapon": "knife", "target": wolf("thick_skin", conditions=["dazed"])}
    log = act(book, "attack", odo({"rival": "Wolf"}), inputs, faces=[3, 1]).to_dict()["log"]
    assert [(line["text"], line["faces"], line["details"]) for line in log] == [
        ("Odo: Attack", [], []),
        ("Odo, Stamina: 4 to 3", [], []),
        ("Odo, accuracy: 6", [3], []),
        ("Wolf, Guard: 6", [], ["8 without bonuses", "Dazed takes off 2"]),
        ("Odo, lands: yes", [], []),
        ("Odo, damage: 4", [1], ["1 without bonuses", "Rival adds 3"]),
        ("Wolf, Soak: 2", [], ["1 without bonuses", "Thick Skin adds 1"]),
        ("Odo, harm: 2", [], []),
        ("Wolf: Suffer", [], []),
        ("Wolf, Health: 10 to 8 (Normal)", [], []),
        ("Wolf, Fury: 0 to 2", [], []),
    ]


def test_one_definition_gives_the_odds_between_two_sheets(book):
    cast = Cast(book)
    character = cast.character(odo())
    inputs = cast.inputs_of(book.rolls, "blow", {"weapon": "knife", "target": wolf()})
    # A third of the blows land, for d4 - 1.
    twelfth = Fraction(1, 12)
    expected = {0: 9 * twelfth, 1: twelfth, 2: twelfth, 3: twelfth}
    assert solve(book, "blow", inputs, character).outcomes == expected


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ({"spent": {"stamina": 3}}, "cannot_pay"),
        ({"spent": {"health": 11}}, "not_allowed"),
        ({"conditions": ["dizzy"]}, "unknown_id"),
        ({"spent": {"stamina": -1}}, "out_of_range"),
    ],
)
def test_a_refused_action_changes_nothing(book, state, code):
    acted = act(book, "attack", odo(**state), {"weapon": "axe", "target": wolf()}, faces=[])
    assert (acted.allowed, codes(acted), acted.states) == (False, [code], {})


@pytest.mark.parametrize(
    "inputs",
    [
        {"weapon": "axe", "target": "nobody.yaml"},
        {"weapon": "axe", "target": 3},
        {"weapon": "spear", "target": wolf()},
        {"target": wolf()},
    ],
)
def test_inputs_must_be_sheets_and_own_picks(book, inputs):
    with pytest.raises(InputError):
        act(book, "attack", odo(), inputs)
    with pytest.raises(InputError, match="there is no Axe in Weapons"):
        act(book, "draw", wolf(), {"weapon": "axe"})


@pytest.mark.parametrize(
    ("action", "inputs", "before", "after"),
    [
        ("suffer", {"amount": 20}, {}, {"normal": 13}),
        ("suffer", {"amount": 2, "how": "lasting"}, {"normal": 1}, {"normal": 1, "lasting": 2}),
        ("suffer", {"amount": -4}, {"normal": 1}, {"normal": 1}),
        ("mend", {"amount": 4}, {"normal": 3, "lasting": 2}, {"lasting": 1}),
        ("mend", {"amount": 40}, {"normal": 3}, None),
        ("second_wind", {}, {"normal": 6, "lasting": 3}, {"lasting": 3}),
    ],
)
def test_pools_stay_within_their_limits_and_keep_sorts_apart(book, action, inputs, before, after):
    sheet = odo(spent={"health": before}, gained={"fury": 2})
    assert act(book, action, sheet, inputs).states["actor"].get("spent", {}).get("health") == after


def test_each_copy_has_its_own_pool(book):
    sheet = odo(spent={"edge": {"Axe 2": 2}})
    sheet["creation"]["weapons"] += [
        "axe",
        {"name": "Old Spear", "power": 4},
        {"name": "Knife", "power": 1},
    ]
    missed = act(book, "attack", sheet, {"weapon": "axe", "target": wolf()}, faces=[1])
    assert missed.states["actor"]["spent"]["edge"] == {"axe": 1, "axe 2": 2}
    edges = {
        it["entry"]: it["left"] for it in status(Cast(book), sheet)["pools"] if it["id"] == "edge"
    }
    assert edges == {"axe": 3, "knife": 1, "axe 2": 1, "Old Spear": 5, "Knife 2": 2}


BUSY = {
    "spent": {"stamina": 2},
    "gained": {"fury": 3},
    "conditions": [
        "prone",
        {"pick": "dazed", "lasts": {"round": 2}},
        {"pick": {"aided": {"points": 1}}, "lasts": {"fight": 1}},
    ],
    "wielded": ["axe"],
    "_app": {"colour": "red", "zoom": 1.5},
}


@pytest.mark.parametrize(
    ("action", "inputs", "changes"),
    [
        ("wait", {"rounds": 0}, {}),
        (
            "wait",
            {},
            {
                "conditions": [
                    "prone",
                    {"pick": "dazed", "lasts": {"round": 1}},
                    BUSY["conditions"][2],
                ]
            },
        ),
        ("wait", {"rounds": 2}, {"conditions": ["prone", BUSY["conditions"][2]]}),
        ("end_fight", {}, {"conditions": ["prone"], "gained": None, "wielded": None}),
        ("sleep", {}, {"conditions": ["prone"], "gained": None, "wielded": None, "spent": None}),
    ],
)
def test_time_ends_conditions_and_resets_pools_and_loadouts(book, action, inputs, changes):
    expected = {key: value for key, value in (BUSY | changes).items() if value}
    assert act(book, action, odo(**BUSY), inputs).to_dict()["states"]["actor"] == expected


def test_a_condition_has_its_prerequisites_and_its_grants(book):
    assert codes(act(book, "pin", odo(), {"target": wolf()})) == ["missing_prerequisite"]
    pinned = act(book, "pin", odo(), {"target": wolf(conditions=["prone"])}).states["target"]
    assert pinned == {"conditions": ["prone", "pinned"]}
    assert status(Cast(book), wolf(**pinned))["character"]["guard"] == 6
    assert act(book, "escape", wolf(**pinned), {}).states["actor"] == {"conditions": ["prone"]}


def test_a_loadout_has_its_limit(book):
    assert act(book, "draw", odo(), {"weapon": "axe"}).states["actor"] == {"wielded": ["axe"]}
    assert codes(act(book, "draw", odo(wielded=["axe"]), {"weapon": "knife"})) == ["over_limit"]


def test_a_second_form_sets_ratings(book):
    state = act(book, "shift", odo(shape="mouse"), {"into": "bear"}).states["actor"]
    assert state == {"shape": "bear"}
    assert status(Cast(book), odo(**state))["effective"] == {"stats": {"might": 6}}
    assert act(book, "shift", odo(**state), {}).states["actor"] == {}


def test_a_bonus_can_read_a_pool_or_a_linked_sheet(book):
    sheets = {"gang/crew.yaml": {"creation": {"merits": ["lair"]}}}
    sheets["gang/odo.yaml"] = odo("loyal", "desperate", crew="crew.yaml", spent={"health": 8})
    assert status(Cast(book, sheets.get), "gang/odo.yaml")["effective"] == {"stats": {"might": 6}}
    assert status(Cast(book), odo("loyal", "desperate"))["effective"] == {}


def test_effects_reach_linked_sheets_wherever_they_are_written(book):
    sheets = {"crew.yaml": {"state": {"allies": ["odo.yaml"]}}}
    sheets["odo.yaml"] = odo(crew="crew.yaml", allies=[wolf(), "crew.yaml"])
    acted = act(book, "rally", "odo.yaml", {}, sheets=sheets.get)
    aided = {"conditions": [{"pick": {"aided": {"points": 3}}, "lasts": {"fight": 1}}]}
    assert acted.states["actor"] == {"crew": "crew.yaml", "allies": [wolf(**aided), "crew.yaml"]}
    assert acted.sources == {"actor": "odo.yaml", "actor.allies.1": "crew.yaml"}
    crew = {"spent": {"stamina": 1}, **aided, "allies": ["odo.yaml"]}
    assert acted.states["actor.allies.1"] == crew


@pytest.mark.parametrize(
    ("faces", "turns"),
    [
        ([2, 5, 1], [2, 1, 3]),
        ([3, 5, 3], [2, 1, 3]),
        ([1, 6, 5], [2, 1, 2]),
        ([6, 1, 1], [1, 2, 3]),
    ],
)
def test_turn_order(book, faces, turns):
    fighters = [odo(), wolf(), odo(conditions=["dazed"])]  # +2, 0 and -2; Wolf wins ties
    ordered = turn_order(Cast(book), fighters, [{"weapon": "knife"}], faces=faces)
    assert [place.turn for place in sorted(ordered.places, key=lambda it: it.who)] == turns


def test_a_tie_can_be_rolled_again_and_the_lowest_can_go_first():
    game = GAME.but("turn_order: {ties: [], again: true, first: lowest}")
    rules = program_of(game._book).book
    ordered = turn_order(Cast(rules), [odo(), wolf(), odo()], faces=[4, 4, 5, 2, 2, 6, 1])
    assert [(it.who, it.figures) for it in ordered.places] == [
        (1, (4, 2, 1)),
        (0, (4, 2, 6)),
        (2, (5,)),
    ]


def test_play_never_changes_whether_the_history_is_legal():
    game = GAME.but("entries: {merit: {lair: {requires: effective(stats.might) >= 4}}}")
    assert game.judge("creation: {merits: [lair]}\nstate: {shape: bear}").codes == [
        "missing_prerequisite"
    ]
    verdict = GAME.judge("state: {shape: dragon}")
    assert (verdict.valid, verdict.only("warning")["path"]) == (True, "state.shape")
    assert GAME.judge("creation: {conditions: [prone]}").codes == ["not_in_stage"]


def test_new_words_yield_to_the_authors():
    game = Game("""
    kinds: {character: {}, pools: {fields: {who: character}}}
    entries: {character: {self: {}}, pools: {deep: {who: self}}}
    pools: {air: {max: 3}}
    sections: {depth: {number: int}}
    stages: {state: {buy: {depth: {}}}}
    """)
    assert game.value("pools.deep.who") == "self"
    assert game.judge("state: {depth: 2}\nstate_: {spent: {air: 1}}").problems == []


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("entries: {merit: {lair: {requires: pools.health > 1}}}", "play_in_history"),
        ("checks: {up: not conditions.prone}", "play_in_history"),
        ("entries: {merit: {lair: {grants: [{give: prone, to: conditions}]}}}", "play_in_history"),
        ("stages: {creation: {buy: {conditions: {}}}}", "misplaced_key"),
        ("pools: {health: {max: effective(stats.might)}}", "bonus_loop"),
        ("pools: {luck: {}}", "missing_key"),
        ("times: {round: {ends: round}}", "formula_loop"),
        ("derived: {x: pools.edge}", "type_error"),
        ("derived: {x: pools.health.grave}", "unknown_id"),
        ("derived: {x: sum(w.to_hit for w in crew.weapons)}", "type_error"),
        ("entries: {merit: {x: {bonuses: [{add: 1, to: blow.lands}]}}}", "type_error"),
        ("entries: {merit: {x: {bonuses: [{add: 1, to: blow.damge}]}}}", "unknown_id"),
        ("actions: {x: {effects: [{do: x}]}}", "formula_loop"),
        ("actions: {x: {effects: [{do: suffer}]}}", "wrong_arguments"),
        ("actions: {x: {effects: [{lose: d6, from: health}]}}", "misplaced_dice"),
        ("actions: {x: {effects: [{lose: 1, from: guard}]}}", "type_error"),
        ("actions: {x: {effects: [{lose: 1}]}}", "missing_key"),
        ("actions: {x: {effects: [{give: lair, to: merits}]}}", "type_error"),
        ("actions: {x: {effects: [{give: aided, to: conditions}]}}", "missing_choice"),
    ],
)
def test_mistakes(change, code):
    assert GAME.but(change).mistakes == [code]


def test_another_characters_values_are_worked_out_for_that_character(book):
    game = GAME.but("""derived:
      theirs: "[on(crew, w.to_hit) for w in crew.weapons]"
      mixed: crew.stats[if stats.might > 2 then agility else might]
    """)
    crew = {"creation": {"stats": {"agility": 4}, "weapons": ["axe"]}}
    seen = status(Cast(program_of(game._book).book), odo(crew=crew))["character"]
    assert (seen["theirs"], seen["mixed"]) == ([3], 4)
