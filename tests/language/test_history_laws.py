"""No legal history ends with something for nothing, or outside a rating's limits."""

import json
from itertools import permutations
from random import Random

import pytest
from inline_game import Game
from random_histories import POINTS, SKILLS, Histories
from thoroughness import sized


@pytest.mark.parametrize("seed", range(sized(12, 40)))
def test_buying_dropping_and_selling_at_random(seed):
    histories = Histories(seed)
    game, legal = Game(json.dumps(histories.rules)), 0
    for steps, verdict in histories.walk(game):
        legal += 1
        rating = {id: verdict["skills"].get(id, 0) for id in SKILLS}
        most = dict.fromkeys(SKILLS, 5) | ({"b": 2 + rating["a"]} if histories.capped else {})
        assert all(0 <= rating[id] <= most[id] for id in SKILLS), steps
        rings = [pick["choices"] for pick in verdict.data["picks"] if pick["id"] == "ring"]
        assert sum(ring.get("quantity", 1) for ring in rings) <= histories.most_gear, steps
        if verdict.data["picks"]:
            continue
        # With every source gone, what is left must have been paid for.
        free = rating["a"] * histories.carried + (histories.ranked and rating["a"] >= 2)
        bought = sum(rating.values()) - free
        assert verdict.allowed("points") == POINTS, steps
        if histories.flat:
            assert verdict.spent("points") >= bought, steps
        elif not histories.carried and not histories.ranked:
            assert verdict.spent("points") >= bought, steps  # no increment costs less than 1
    assert legal >= 5


def tangled_feats(random, ids):
    def need(id):
        other = f"feats.{random.choice([it for it in ids if it != id])}"
        level = random.randint(0, 2)
        return random.choice(
            [other, f"not {other}", f"skills.a == {level}", f"count(feats) <= {level + 1}"]
        )

    return {id: {"requires": need(id)} for id in ids if random.random() < 0.8} or {ids[0]: {}}


@pytest.mark.parametrize("seed", range(25))
def test_a_start_is_legal_exactly_if_some_history_leads_to_it(seed):
    random, ids = Random(seed), ["f", "g", "h"]
    feats = dict.fromkeys(ids, {}) | tangled_feats(random, ids)
    game = Game(
        """
        kinds: {skill: {}, feat: {}}
        sections: {skills: {rate: skill}, feats: {pick: feat}}
        stages: {play: {repeats: true, buy: {skills: {}, feats: {}}}}
        """,
        json.dumps({"entries": {"skill": {"a": {}}, "feat": feats}}),
    )

    def history(order):
        return [{"feats": [it]} if it in ids else {"skills": {"a": it}} for it in order]

    orders = (order for order in permutations([*ids, 1, 2]) if order.index(1) < order.index(2))
    possible = any(game.judge(json.dumps({"play": history(order)})).valid for order in orders)
    for listed in permutations(ids):
        start = {"start": {"skills": {"a": 2}, "feats": listed}}
        assert game.judge(json.dumps(start)).valid == possible, listed
