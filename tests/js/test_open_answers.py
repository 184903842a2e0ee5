"""A rule that reads a choice waits for its answer."""

from runtimes import Game, answers_in_node, failures

RULES = {
    "kinds": {"order": {}, "spell": {"fields": {"taught": "list of order", "circle": "int"}}},
    "entries": {
        "order": {"mage": {}, "monk": {}},
        "spell": {
            "spark": {"taught": ["mage"], "circle": 1},
            "storm": {"taught": ["mage"], "circle": 3},
        },
    },
    "formulas": {"teaches": {"inputs": {"s": "spell"}, "value": "s.via in s.taught"}},
    "sections": {
        "spells": {
            "pick": "spell",
            "choices": {"via": "order"},
            "requires": ["via in taught", "teaches(this)", "circle <= 2"],
        }
    },
    "stages": {"creation": {"buy": {"spells": {}}}},
}


def test_only_the_rules_that_read_an_open_choice_are_left_out(node):
    game = Game.of(RULES)
    picks = ["spark", {"spark": "monk"}, {"spark": "mage"}]
    cases = [{"call": "validate", "sheet": {"creation": {"spells": [it]}}} for it in picks]
    cases = [game.answered(it) for it in (*cases, {"call": "offers", "sheet": {}})]
    *verdicts, offers = (case["expect"] for case in cases)
    codes = [[problem["code"] for problem in it["problems"]] for it in verdicts]
    assert codes == [["missing_choice"], ["not_allowed"], []]
    assert [(it["available"], it["choices"]) for it in offers] == [
        (True, ["via"]),
        (False, ["via"]),
    ]
    [in_node] = answers_in_node([{"bundle": game.bundle, "cases": cases}])
    assert failures(cases, in_node) == []
