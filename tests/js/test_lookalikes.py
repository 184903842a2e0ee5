"""Offers that share a trial are those that each would get from a trial of its own."""

import random

import pytest
from random_sheets import copied
from ruamel.yaml import YAML
from rulewright.runtime.replay import offers
from runtimes import HERE, Game, answers_in_node, failures
from shipped_books import shipped_outputs
from thoroughness import sized

SHOP = YAML(typ="safe").load(HERE / "shop.yaml")


def shop():
    """Many wares with few differences, of which some have rules of their own."""
    dice, wares = random.Random(1), {}
    for n in range(24):
        other = f"w{dice.randrange(24)}"
        own = [
            *[{}] * 5,
            {"requires": f"wares.{other} or might >= 2"},
            {"requires": "count(spares) > 0"},
            {"bonuses": [{"add": 1, "to": dice.choice(["room", "luck"])}]},
            {"grants": [{"add": 1, "to": "might"}]},
        ]
        fields = {"price": dice.randint(0, 2), "bulk": dice.randint(0, 3), "rare": n % 5 == 0}
        wares[f"w{n}"] = fields | dice.choice(own)
    return Game.of(SHOP | {"entries": SHOP["entries"] | {"ware": wares}})


def steps(game, sheets):
    for sheet in sheets:
        for stage in game.bundle["stages"]:
            begun = stage.get("repeats") and isinstance(sheet.get(stage["id"]), list)
            for step in (None, 0) if begun else (None,):
                yield {"call": "offers", "sheet": sheet, "stage": stage["id"], "step": step}


@pytest.mark.parametrize("name", ["shop", "lantern_road"])
def test_sharing_changes_no_offer(name, monkeypatch):
    folder = HERE.parents[1] / "rules" / name
    game = shop() if name == "shop" else Game(shipped_outputs(name))
    starts = copied([YAML(typ="safe").load(it) for it in sorted(folder.glob("sheets/*.yaml"))])
    sheets = [it["sheet"] for it in game.random_sheets(300, starts)[:: sized(30, 10)]]
    cases = [
        {key: value for key, value in case.items() if value is not None}
        for case in steps(game, [it for it in sheets if isinstance(it, dict)])
    ]
    trials, offer = [], offers._Shop._offer
    monkeypatch.setattr(offers._Shop, "_offer", lambda *given: trials.append(1) or offer(*given))
    shared, with_sharing = [game.answer(case) for case in cases], len(trials)
    monkeypatch.setattr(offers._Shop, "_may_share", lambda *_: False)
    alone = [game.answered(case) for case in cases]
    assert failures(alone, shared)[:3] == []
    assert with_sharing < (len(trials) - with_sharing) * 0.9
    [in_node] = answers_in_node([{"bundle": game.bundle, "cases": alone}])
    assert failures(alone, in_node)[:3] == []


def test_a_second_copy_of_a_pick_that_waits_for_its_turn_is_refused():
    knacks = {"spare": {}, "early": {}, "late": {"requires": "count(knacks) >= 1"}}
    game = Game.of(
        {
            "kinds": {"knack": {}},
            "entries": {"knack": knacks},
            "sections": {"knacks": {"pick": "knack"}},
            "stages": {"youth": {"buy": {"knacks": {}}}},
        }
    )
    case = game.answered({"call": "offers", "sheet": {"youth": {"knacks": ["late", "early"]}}})
    assert [offer["id"] for offer in case["expect"] if offer["available"]] == ["spare"]
    [in_node] = answers_in_node([{"bundle": game.bundle, "cases": [case]}])
    assert failures([case], in_node) == []
