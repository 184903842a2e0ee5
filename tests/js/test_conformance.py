"""Both runtimes pass the suite in tests/conformance, and agree on far more sheets of its games."""

import json
import re
from functools import cache

import pytest
from runtimes import HERE, Game, answers_in_node, differences, failures
from suite import read_suite, unworded
from thoroughness import sized

SUITE = read_suite()
topics = pytest.mark.parametrize("topic", SUITE)


@cache
def compiled_games(topic):
    return [Game.of(game["rules"]) for game in SUITE[topic]]


def assert_pass(games, results):
    for game, answers in zip(games, results, strict=True):
        cases = game["cases"]
        bare = [unworded(c["call"], answer) for c, answer in zip(cases, answers, strict=True)]
        assert failures(cases, bare) == []


@topics
def test_python_passes(topic):
    pairs = zip(compiled_games(topic), SUITE[topic], strict=True)
    assert_pass(SUITE[topic], [list(map(game.answer, it["cases"])) for game, it in pairs])


def test_javascript_passes():
    games = [game for games in SUITE.values() for game in games]
    assert_pass(games, answers_in_node(games))


@topics
def test_runtimes_agree_word_for_word_on_fresh_bundles(topic):
    games = []
    for seed, (game, recorded) in enumerate(zip(compiled_games(topic), SUITE[topic], strict=True)):
        cases = list(map(game.answered, recorded["cases"]))
        sheets = [case["sheet"] for case in cases if isinstance(case.get("sheet"), dict)]
        count = max(sized(10, 30), sized(60, 360) // len(SUITE[topic])) if sheets else 0
        walked = game.random_sheets(count, sheets, seed + 1)
        offers = game.random_offers(-(-count // 20), [case["sheet"] for case in walked], seed)
        games.append({"bundle": game.bundle, "cases": [*cases, *walked, *offers]})
    for game, results in zip(games, answers_in_node(games), strict=True):
        assert failures(game["cases"], results) == []


def test_suite_and_manual_have_every_operation_of_the_schema():
    root = HERE.parents[1]
    schema = json.loads((root / "schemas/bundle.schema.json").read_bytes())
    operations = set(schema["$defs"]["Operation"]["enum"])
    bundles = json.dumps([game["bundle"] for games in SUITE.values() for game in games])
    assert operations - set(re.findall(r'\["([^"]+)"[,\]]', bundles)) == set()
    manual = (root / "docs/bundles.md").read_text("utf-8")
    assert operations - set(re.findall(r"`([^` ]+)`", manual)) == set()


@pytest.mark.parametrize(
    ("expected", "actual"),
    [(1, True), ([1], [1, 2]), ({"a": 1}, {}), ({"a": ["1/2"]}, {"a": [0.5]})],
)
def test_a_difference_is_noticed(expected, actual):
    assert list(differences(expected, actual))
    assert failures([{"expect": expected}], [actual])
