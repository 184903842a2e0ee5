"""Both runtimes play the same random fights, and say the same of them word for word."""

import json

import pytest
from runtimes import HERE, Game
from shipped_books import DISTINCT
from suite import read_rules
from test_agreement import assert_agree, books, game_of, sheets_of
from thoroughness import sized

ACTIONS = 200


def fights(game, sheets, count):
    verdicts = ((sheet, game.answer({"call": "validate", "sheet": sheet})) for sheet in sheets)
    legal = [sheet for sheet, verdict in verdicts if verdict["valid"]]
    cases = game.random_fights(count, legal)
    acted = [(case["id"], case["expect"]) for case in cases if case["call"] == "act"]
    allowed = [(id, it) for id, it in acted if it.get("allowed")]
    changes = [line for _, it in allowed for line in it["log"] if line["what"] in ("pool", "pick")]
    assert len(allowed) > count / 3
    assert len(changes) > count / 10
    assert len({id for id, _ in allowed}) > len(game.bundle["actions"]) / 2
    assert_agree(game, cases)
    return cases


def test_skirmish():
    game = Game.of({"id": "skirmish"} | read_rules(HERE.parent / "language/skirmish.yaml"))
    weapons = ["axe", "knife", "axe", {"name": "Axe 2", "power": 1}]
    odo = {"name": "cats", "creation": {"stats": {"might": 3}, "weapons": weapons}}
    sheets = [case["sheet"] for case in game.random_sheets(120, [odo])]
    said = json.dumps([case["expect"] for case in fights(game, sheets, 2 * ACTIONS)])
    seen = ["cannot_pay", "missing_prerequisite", "over_limit", "unknown_id", "too few faces"]
    seen += ["actor.allies.1", "actor.crew", "Dazed ends", "sets it to", "to break the tie"]
    assert [words for words in seen if words not in said] == []


def test_melee():
    game = Game.of({"id": "melee"} | read_rules(HERE / "games/melee.yaml"))
    mage = {"name": "Ida", "creation": {"spells": ["spark", "glow", {"name": "Own", "text": "Hm"}]}}
    sheets = [case["sheet"] for case in game.random_sheets(60, [mage])] + [mage] * 10
    said = json.dumps([case["expect"] for case in fights(game, sheets, 2 * ACTIONS)])
    seen = ["does not stack", "add up to 2", "rounded down", "at least 4", "at most 1"]
    seen += ["needs_approval", "foes.1", "aims at", '"dots"', '"track"', '"line": "Hm"', "Hexed ("]
    assert [words for words in seen if words not in said] == []


@pytest.mark.parametrize("id", DISTINCT)
def test_shipped_books(id):
    game = game_of(id)
    if "actions" not in game.bundle:
        pytest.skip("it has no actions")
    fights(game, sheets_of(id), sized(100, ACTIONS))


@books
def test_printed_sheets_of_shipped_books(id):
    game = game_of(id)
    cases = [game.answered({"call": "layout", "sheet": sheet}) for sheet in sheets_of(id)]
    assert any(case["expect"].get("blocks") for case in cases)
    assert_agree(game, cases)
