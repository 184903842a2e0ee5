"""Listed faces and several results in both runtimes, against values worked out by hand."""

from runtimes import HERE, Game, answers_in_node, failures

ROLLS = [
    ("fate", {"skill": 2}, ["\N{MINUS SIGN}1", "+1", 1, 0], 3, [-1, 1, 1, 0]),
    ("mixed", {}, ["Heads", "5", 0.5], "5/2", ["heads", 5, "1/2"]),
    ("harm", {"damage": "2d10"}, [0, " 0"], 20, [10, 10]),
    ("harm", {"damage": "2d100"}, ["00", "07"], 107, [100, 7]),
    ("luck", {}, ["no"], False, [False]),
    ("luck", {}, [True], True, [True]),
    ("volley", {"dice": 2}, ["hit and surge", "HIT"], {"hits": 2, "surges": 1}, ["both", "hit"]),
    ("attack", {}, [20], {"outcome": "hit", "critical": True}, [20]),
    ("harm", {"damage": "2d6+1"}, [3, 4], 8, [3, 4]),
    ("strike", {"weapon": "maul"}, [20, 1, 2, 3, 4], 12, [20, 1, 2, 3, 4]),
]
REFUSALS = [
    ("fudge", [2], "face number 1 is 2, but that die shows -1, 0 or 1"),
    ("mixed", ["heads", 0], "face number 2 is 0, which a d6 cannot show"),
    ("luck", [1], "face number 1 is 1, but that die shows yes or no"),
    ("mixed", ["heads", "tails"], "face number 2 is tails, which a d6 cannot show"),
    (
        "coin",
        [],
        "too few faces: after the 0 given, the roll needs a die that shows heads or tails",
    ),
]


def test_both_runtimes_read_faces_as_they_are_printed(node):
    game = Game(HERE / "games/faces.yaml")
    cases = [
        {"id": id, "inputs": inputs, "faces": typed, "expect": {"result": result, "faces": faces}}
        for id, inputs, typed, result, faces in ROLLS
    ] + [
        {"id": id, "faces": typed, "expect": {"error": "input", "message": message}}
        for id, typed, message in REFUSALS
    ]
    cases = [case | {"call": "roll"} for case in cases]
    [in_node] = answers_in_node([{"bundle": game.bundle, "cases": cases}])
    assert failures(cases, in_node) == []
    assert failures(cases, list(map(game.answer, cases))) == []
