"""What offers say, stated by hand. Each answer comes from both runtimes."""

import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from rulewright.codegen.package import python_package
from rulewright.project.book import compiled
from runtimes import HERE, Game, answers_in_node, failures

NOBLE = {"creation": {"origin": "noble"}}


@cache
def game():
    return Game(HERE / "games/tangle.yaml")


def both(**case):
    case = game().answered(case)
    [results] = answers_in_node([{"bundle": game().bundle, "cases": [case]}])
    assert failures([case], results) == []
    return case["expect"]


def offers(sheet, **where):
    return {offer["name"]: offer for offer in both(call="offers", sheet=sheet, **where)}


def codes(offer):
    return [problem["code"] for problem in offer["problems"]]


def test_a_rating_starts_from_grants_before_its_section_and_not_after():
    step = {"origin": "noble", "stats": {"might": 1}, "feats": ["stance"]}
    found = offers({"creation": step}, stage="creation", section="stats")
    assert (found["Wits"]["rating"], found["Might"]["rating"]) == (3, 2)
    assert (found["Might"]["cost"], found["Pace"]["rating"]) == ({"points": 2}, "1/2")


def test_a_rating_starts_from_the_base_that_earlier_ratings_give_it():
    sheet = {"creation": {"origin": "noble", "stats": {"might": 4}}}
    assert offers(sheet, stage="creation", section="stats")["Vigour"]["rating"] == 3


def test_specialties_are_named_and_priced_one_by_one():
    sheet = NOBLE | {"play": [{"skills": {"arms": {"axe": 2}, "lore": {"Old maps": 1}}}]}
    found = offers(sheet, step=0, section="skills")
    assert [
        (o["name"], o["id"], o["specialty"], o["rating"], o["choices"]) for o in found.values()
    ] == [
        ("Lore (Old maps)", "lore", "Old maps", 2, []),
        ("Lore", "lore", None, 1, ["topic"]),
        ("Arms (Axe)", "arms", "axe", 3, []),
        ("Arms (Bow)", "arms", "bow", 1, []),
        ("Climb", "climb", None, 1, []),
    ]
    # It costs 2½. The step has used 5/6 of its favour, which is worth 3.
    assert found["Arms (Axe)"]["cost"] == {"favours": "1/6", "experience": 2}


def test_an_earlier_step_is_offered_what_it_could_buy_then():
    sheet = NOBLE | {"play": [{"stats": {"might": 1}}, {"feats": ["stance"]}]}
    assert codes(offers(sheet, step=0, section="feats")["Parry"]) == ["missing_prerequisite"]
    assert offers(sheet, step=1, section="feats")["Parry"]["available"]
    [problem] = offers(sheet, section="feats")["Stance"]["problems"]
    assert (problem["code"], problem["path"]) == ("repeated_pick", "play.2.feats.0")


def test_a_step_may_spell_its_keys_in_any_way():
    step = {"Origin": "noble", "Stats": {"MIGHT": 2}, "Feats": "Stance", "GEAR": []}
    found = offers({"creation": step}, stage="creation")
    assert (found["Might"]["rating"], found["Might"]["cost"]) == (3, {"points": 3})
    assert [found[name]["available"] for name in ("Might", "Parry", "Arrow")] == [True] * 3


def test_an_overspent_budget_refuses_only_what_draws_on_it():
    step = {"origin": "noble", "gear": [{"charm": 6}]}
    found = offers({"creation": step}, stage="creation")
    assert (codes(found["Arrow"]), codes(found["Might"])) == (["over_budget"], [])


def test_a_pick_with_open_choices_must_still_be_affordable():
    focus = offers(NOBLE, section="feats")["Focus"]
    assert (focus["choices"], focus["available"]) == (["tool"], True)
    poor = NOBLE | {"play": [{"gear": [{"charm": 5}]}]}
    assert codes(offers(poor, section="feats")["Focus"]) == ["over_budget"]


def test_a_choice_is_asked_only_at_its_rank():
    again = NOBLE | {"play": [{"feats": ["hardy"]}]}
    asked = [offers(sheet, section="feats")["Hardy"]["choices"] for sheet in (NOBLE, again)]
    assert asked == [[], ["scar"]]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"stage": "plya"}, "there is no stage called `plya`; did you mean `play`?"),
        ({"section": "feets"}, "there is no section called `feets`; did you mean `feats`?"),
        ({"step": 1}, "Play has no step 1"),
    ],
)
def test_a_place_that_does_not_exist_is_refused(where, message):
    assert both(call="offers", sheet=NOBLE, **where) == {"error": "input", "message": message}


@pytest.mark.parametrize("quantity", [0, -1])
def test_a_quantity_below_one_is_an_error_wherever_it_stands(quantity):
    odd = {"arrow": quantity}
    for play in (
        [{"gear": [odd]}, {"gear": ["arrow"]}, {"drop": {"gear": [{"arrow": 1}]}}],
        [{"gear": ["arrow"]}, {"drop": {"gear": [odd]}}],
        [{"gear": [odd]}, {"gear": [{"fine_arrow": -2}]}],
    ):
        assert "out_of_range" in codes(both(call="validate", sheet=NOBLE | {"play": play}))


def test_the_generated_python_package_answers_as_javascript_does(tmp_path):
    for path, text in python_package(compiled(HERE / "games/tangle.yaml").model.rules).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, "utf-8")
    sheet = NOBLE | {"play": [{"stats": {"might": 1}}, {"feats": ["stance"]}]}
    where = {"stage": "play", "step": 0, "section": "feats"}
    script = f"""if True:
        import json, tangle_rules as rules
        offers = [offer.to_dict() for offer in rules.offers({sheet}, **{where})]
        print(json.dumps([offers, rules.evaluate("guard", sheet={sheet})]))"""
    printed = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path)
    assert json.loads(printed) == [
        both(call="offers", sheet=sheet, **where),
        both(call="evaluate", id="guard", sheet=sheet),
    ]


def test_taking_an_offer_does_what_it_said():
    def spent(verdict):
        return {id: Fraction(budget["spent"]) for id, budget in verdict["budgets"].items()}

    walked = game().random_sheets(300, [NOBLE | {"play": [{"earned": 1}]}])
    legal = [c for c in walked if c["expect"]["valid"] and type(c["sheet"]) is dict]
    seen = Counter()
    for case in [c for c in legal if isinstance(c["sheet"].get("play"), list)][::3]:
        sheet, before = case["sheet"], spent(case["expect"])
        for offer in game().answer({"call": "offers", "sheet": sheet}):
            if offer["choices"]:
                continue
            rating = (
                {offer["specialty"]: offer["rating"]} if offer["specialty"] else offer["rating"]
            )
            step = {offer["section"]: {offer["id"]: rating} if rating else offer["id"]}
            after = game().answer(
                {"call": "validate", "sheet": sheet | {"play": [*sheet["play"], step]}}
            )
            cost = {id: n - before[id] for id, n in spent(after).items() if n != before[id]}
            # A derived value that cannot be worked out is the book's fault, and refuses nothing.
            errors = {p["code"] for p in after["problems"] if p["severity"] == "error"}
            if errors == {"rule_error"} and offer["available"]:
                continue
            assert after["valid"] == offer["available"], (sheet, step)
            assert cost == {id: Fraction(n) for id, n in offer["cost"].items()}, (sheet, step)
            seen[offer["available"]] += 1
    assert min(seen[True], seen[False]) > 30
