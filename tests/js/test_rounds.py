"""Real dice in rounds: what is asked for, and that the faces score as Python scores them."""

from random import Random

import pytest
from runtimes import HERE, Game, answers_in_node, failures
from suite import read_rules

GAME = {
    "id": "rounds",
    "rolls": {
        "burst": {"let": {"face": "d6"}, "result": "if face == 6 then 6 + d6 else face"},
        "pool": {"inputs": {"dice": "int"}, "result": "total(dice, burst())"},
        "second_chance": "sum([if x == 1 then d6 else x for x in [d6 for n in 1..3]])",
        "mixed": "2d6 - 2d6 + d4",
        "duel": {
            "let": {"to_hit": "pool(2)", "dodge": "pool(1)"},
            "result": "if to_hit > dodge then mixed() else 0",
        },
    },
}
MIXED = "Mixed 2 d6; Mixed 2 d6; Mixed 1 d4"
ROUNDS = [
    ("pool", [], "3 d6"),
    ("pool", [[6, 1, 6]], "2 more d6"),
    ("pool", [[6, 1, 6], [2, 3]], (18, [6, 2, 1, 6, 3])),
    ("pool", [[6, 1]], "too few faces: after the 2 given, the roll needs another d6"),
    ("pool", [[1, 2, 7]], "face number 3 is 7, which a d6 cannot show"),
    ("second_chance", [], "3 d6"),
    ("second_chance", [[1, 4, 1], [5, 2]], (11, [1, 5, 4, 1, 2])),
    ("mixed", [], "2 d6; 2 d6; 1 d4"),
    ("duel", [], "to hit 2 d6"),
    ("duel", [[6, 3]], "to hit 1 more d6"),
    ("duel", [[6, 3], [1]], "dodge 1 d6"),
    ("duel", [[6, 3], [1], [4]], MIXED),
    ("duel", [[1, 3], [4]], (0, [1, 3, 4])),
]


def brief(answer):
    def asked(it):
        words = [it["purpose"], str(it["count"]), *["more"] * it["more"], f"d{it['sides']}"]
        return " ".join(words).strip()

    if "wanted" in answer:
        return "; ".join(map(asked, answer["wanted"]))
    return answer.get("message") or (answer["result"], answer["faces"])


def test_dice_are_asked_of_the_character_that_throws_them():
    rolls = {
        "parry": "d4 + might",
        "cut": {"inputs": {"foe": "character"}, "result": "d6 - foe.parry()"},
    }
    game = Game.of({"id": "game", "sections": {"might": {"number": "int"}}, "rolls": rolls})
    case = {"call": "roll", "id": "cut", "inputs": {"foe": {"name": "Ida"}}, "throws": []}
    [[answer]] = answers_in_node([{"bundle": game.bundle, "cases": [case]}])
    asked = [(it["who"], it["purpose"], it["sides"]) for it in answer["wanted"]]
    assert asked == [("", "", 6), ("Ida", "Parry", 4)]


def test_each_round_asks_for_all_that_can_be_thrown_together():
    cases = [
        {"call": "roll", "id": id, "inputs": {"dice": 3} if id == "pool" else {}, "throws": throws}
        for id, throws, _ in [*ROUNDS, ("pool", [[1, 2, 3, 4]], 0), ("pool", [[1, 2, 3], [4]], 0)]
    ]
    [answers] = answers_in_node([{"bundle": Game.of(GAME).bundle, "cases": cases}])
    assert list(map(brief, answers[:-2])) == [expected for *_, expected in ROUNDS]
    assert all(answer["message"].startswith("too many faces") for answer in answers[-2:])


@pytest.mark.parametrize(
    "file", ["games/dice.yaml", "games/faces.yaml", "../language/skirmish.yaml"]
)
def test_random_rounds_give_the_faces_in_the_order_rolled(file):
    game, random = Game.of({"id": "game"} | read_rules(HERE / file)), Random(0)
    sheet = {"creation": {"weapons": ["axe", "knife"]}}
    cases = (
        game.random_fights(120, [sheet]) if "actions" in game.bundle else game.random_calls(6, [])
    )
    waiting = [case | {"faces": None, "throws": []} for case in cases if case.get("faces")]
    waiting = [{key: it for key, it in case.items() if it is not None} for case in waiting]
    done = []
    for _ in range(6):
        [answers] = answers_in_node([{"bundle": game.bundle, "cases": waiting}])
        pairs = list(zip(waiting, answers, strict=True))
        done += [(case, answer) for case, answer in pairs if answer.get("faces")]
        waiting = [case for case, answer in pairs if "wanted" in answer]
        for case, answer in pairs:
            for it in answer.get("wanted", []):
                faces = it["faces"] or range(1, it["sides"] + 1)
                case["throws"].append(random.choices(faces, k=it["count"]))
    assert sum(len(case.pop("throws")) > 1 for case, _ in done) >= 5
    scored = [game.answered(case | {"faces": answer["faces"]}) for case, answer in done]
    assert failures(scored, [answer for _, answer in done]) == []
