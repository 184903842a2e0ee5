"""For every shipped rulebook, JavaScript says exactly what Python says."""

import json
from functools import cache

import pytest
from inline_game import Game as Inline
from random_histories import Histories
from random_sheets import copied
from ruamel.yaml import YAML
from runtimes import HERE, Game, answers_in_node, failures
from shipped_books import DISTINCT, RULES, SHIPPED, shipped_cases, shipped_outputs
from thoroughness import sized

RANDOM_SHEETS = sized(400, 2_000)
books = pytest.mark.parametrize("id", SHIPPED)


@cache
def game_of(id):
    return Game(shipped_outputs(id))


@cache
def every_case():
    return [case for cases in shipped_cases().values() for case in copied(cases)]


def cases_of(id, key):
    return [c for c in every_case() if key in c and c.get("sheet", c)["rulebook"] == id]


@cache
def sheets_of(id):
    examples = map(YAML(typ="safe", pure=True).load, sorted(RULES.glob(f"{id}/sheets/*.yaml")))
    return [*copied(list(examples)), *(case["sheet"] for case in cases_of(id, "sheet"))]


def assert_agree(game, cases):
    [results] = answers_in_node([{"bundle": game.bundle, "cases": cases}])
    assert cases
    assert failures(cases, results)[:3] == []


@books
def test_cases_offers_formulas_and_rolls(id):
    game, sheets = game_of(id), sheets_of(id)
    asked = [{"call": "validate", "sheet": sheet} for sheet in sheets] + [
        {"call": "roll", "id": case["roll"], "inputs": case.get("inputs"), "faces": case["faces"]}
        for case in cases_of(id, "roll")
    ]
    random = [*game.random_offers(sized(3, 20), sheets), *game.random_calls(sized(4, 8), sheets)]
    assert_agree(game, [*map(game.answered, asked), *random])


@pytest.mark.parametrize("id", [id for id in DISTINCT if cases_of(id, "eval")])
def test_cases_of_formulas(id):
    formulas = {f"asked_{at}": case["eval"] for at, case in enumerate(cases_of(id, "eval"))}
    game = Game.of({"id": "asking", "extends": id, "formulas": formulas})
    assert_agree(game, [game.answered({"call": "evaluate", "id": name}) for name in formulas])


@pytest.mark.parametrize("id", DISTINCT)
def test_random_sheets(id):
    cases = game_of(id).random_sheets(RANDOM_SHEETS, sheets_of(id))
    verdicts = [case["expect"] for case in cases]
    malformed = [v for v in verdicts if any(p["code"] == "wrong_type" for p in v["problems"])]
    legal = [verdict for verdict in verdicts if verdict["valid"]]
    illegal = len(verdicts) - len(legal) - len(malformed)
    assert min(len(legal), illegal, len(malformed)) > RANDOM_SHEETS / 25
    assert_agree(game_of(id), cases)


@pytest.mark.parametrize("seed", range(100, sized(104, 112)))
def test_random_histories_of_grants(seed):
    histories = Histories(seed)
    game = Game.of({"id": "game"} | histories.rules)
    sheets = [{"play": steps} for steps, _ in histories.walk(Inline(json.dumps(histories.rules)))]
    cases = [game.answered({"call": "validate", "sheet": sheet}) for sheet in sheets]
    assert_agree(game, cases + game.random_sheets(60, sheets, seed))


def test_random_sheets_that_answer_grants_and_refer_to_picks():
    game = Game(HERE / "games/caravan.yaml")
    cases = game.random_sheets(RANDOM_SHEETS)
    legal = [case["expect"]["picks"] for case in cases if case["expect"]["valid"]]
    picks = [pick for picks in legal for pick in picks]
    assert {"Scout", "Trader", "Wits"} <= {pick["granted_by"] for pick in picks}
    assert {"held", "runes"} <= {pick["section"] for pick in picks}
    assert_agree(game, [*cases, *game.random_offers(40, [case["sheet"] for case in cases])])
