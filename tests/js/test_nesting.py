"""The deepest formulas that the limits allow are checked, worded and run; deeper ones refused."""

import json

import pytest
from nested_formulas import SHEET, book, cases, chained, nested
from rulewright.codegen.validator import Validator
from rulewright.diagnostics import Report
from rulewright.interpreter import book_of
from rulewright.project.check import check_book
from rulewright.project.outputs import BookOutputs
from runtimes import Game, answers_in_node


def checked(rules, folder):
    """The compiled book, and the codes of the errors that `check` finds in it."""
    (folder / "rulebook.yaml").write_text(json.dumps(rules))
    report = Report()
    compiled = check_book(folder, report)
    return compiled, {found.code for found in report.diagnostics if found.severity == "error"}


def test_each_construct_nests_to_the_limit(tmp_path):
    games = {}
    for name, rules in cases():
        compiled, errors = checked(rules, tmp_path)
        assert errors == set(), name
        game = Game(BookOutputs(compiled))
        asked = [{"call": "evaluate", "id": "deep", "sheet": SHEET}]
        assert game.answer(asked[0]) == 1, name
        assert game.answer({"call": "validate", "sheet": SHEET})["valid"], name
        assert Validator(book_of(game.bundle)).validate(SHEET).valid, name
        if "deep_roll" in rules["rolls"]:
            rolled = game.answer({"call": "roll", "id": "deep_roll", "seed": 0})
            assert rolled["result"] == 1, name
        games[name] = {"bundle": game.bundle, "cases": asked}
    answers = dict(zip(games, answers_in_node(games.values()), strict=True))
    assert answers == dict.fromkeys(games, [1])


@pytest.mark.parametrize(
    "formulas",
    [
        {"deep": nested("effective(skills[if # > 0 then lore else lore])", "1")},
        {"deep": "(if 0 < " * 20 + "1" + " < 2 then 1 else 0)" * 20},
        chained("(# + 0)", "skills.lore", links=5),
    ],
)
def test_what_would_outgrow_the_memory_or_the_stack_is_refused(formulas, tmp_path):
    assert checked(book(formulas), tmp_path) == (None, {"too_large"})


@pytest.mark.parametrize(
    ("formula", "fails"),
    [
        ("count(6 / n for n in [1, 2, 0]) >= 2", True),
        ("at_least(1, [6 / n > 0 for n in [1, 0]])", True),
        ("any(6 / n > 0 for n in [1, 0])", False),
        ("not all(6 / n < 0 for n in [1, 0])", False),
    ],
)
def test_only_any_and_all_stop_before_an_item_that_has_no_value(formula, fails):
    game = Game.of(book({}, formula))
    case = {"call": "validate", "sheet": SHEET}
    [[in_node]] = answers_in_node([{"bundle": game.bundle, "cases": [case]}])
    from_bundle = Validator(book_of(game.bundle)).validate(SHEET).to_dict()
    for verdict in (game.answer(case), in_node, from_bundle):
        assert [problem["code"] for problem in verdict["problems"]] == ["rule_error"] * fails
