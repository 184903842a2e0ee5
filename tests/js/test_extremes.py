"""The runtimes agree at the limits, which random sheets seldom reach."""

import json
from functools import cache

import pytest
from runtimes import Game, answers_in_node, failures

CHAIN = {f"link{n}": {"grants": [{"give": f"link{n + 1}", "to": "boxes"}]} for n in range(60)}
RULES = {
    "kinds": {"stat": {}, "box": {"choices": {"inner": "optional pick of box"}}},
    "entries": {
        "stat": {
            "plain": {},
            "squared": {"grants": [{"add": "budgets.points.allowed ^ 2", "to": "budgets.points"}]},
            "sinking": {"grants": [{"add": -1, "to": "stats.sinking"}]},
            "stuck": {"grants": [{"set": "stats.stuck", "to": 1}]},
            "topical": {"choices": {"topic": "text"}},
        },
        "box": CHAIN | {"link60": {}, "left": {"name": "Twin"}, "right": {"name": "Twin"}},
    },
    "sections": {"stats": {"rate": "stat"}, "boxes": {"pick": "box"}},
    "budgets": {"points": {"allowed": "6 / (1 + stats.topical - stats.plain)"}},
    "stages": {"play": {"repeats": True, "buy": {"stats": {}, "boxes": {}}}},
    "rolls": {
        "coin": {"result": "d2"},
        "endless": {
            "repeat": {"start": {"n": 1}, "while": "n > 0", "next": {"n": 2}},
            "result": "n",
        },
    },
    "tables": {
        "plain": {"key": {"from": 1, "to": 2}, "rows": {"1-2": 0}},
        "swarm": {
            "key": {"from": 1, "to": 2},
            "roll": "coin",
            "again": "more",
            "columns": {"more": "int"},
            "rows": {"1-2": {"more": 600}},
        },
    },
}


def nested(depth):
    return {"left": {"inner": nested(depth - 1)}} if depth else "left"


@cache
def game():
    return Game.of(RULES)


def as_javascript_gives_it(digits):
    return int(digits) if abs(int(digits)) < 2**53 else digits


def both(case):
    case = game().answered(case)
    case["expect"] = json.loads(json.dumps(case["expect"]), parse_int=as_javascript_gives_it)
    [results] = answers_in_node([{"bundle": game().bundle, "cases": [case]}])
    assert failures([case], results) == []
    return case["expect"]


@pytest.mark.parametrize(
    ("play", "code"),
    [
        ([{}] * 20_001, "too_large"),
        ({"boxes": ["left"] * 1_001}, "too_large"),
        ({"boxes": nested(30)}, "too_large"),
        ({"boxes": "link0"}, "too_large"),
        ([{"stats": {"topical": {"a": 60_000, "b": 60_000}}}], "too_large"),
        ({"stats": {"sinking": 2}}, "too_large"),
        ({"stats": {"stuck": 2}}, "too_large"),
        ({"stats": {"squared": 12}}, "rule_error"),
        ({"stats": {"plain": 1}}, "rule_error"),
        ({"stats": {"topical": {"": 1}}}, "wrong_type"),
        ({"drop": {"stats": "plain"}}, "wrong_type"),
        ({"boxes": "twin"}, "ambiguous_name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_sheet(play, code):
    verdict = both({"call": "validate", "sheet": {"play": play}})
    assert code in [problem["code"] for problem in verdict["problems"]]


@pytest.mark.parametrize(
    ("case", "error"),
    [
        ({"call": "roll", "id": "endless", "faces": []}, "rule"),
        ({"call": "draw", "id": "swarm", "faces": [1, 1]}, "rule"),
        ({"call": "draw", "id": "plain", "faces": []}, "input"),
        ({"call": "evaluate", "id": "nothing"}, "input"),
    ],
)
def test_call(case, error):
    assert both(case)["error"] == error
