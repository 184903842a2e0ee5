"""Exact odds against brute force, on random rolls and on the shipped ones."""

import json
from random import Random

import pytest
import rulewright
from dice_books import book_of, by_every_face
from shipped_books import shipped
from thoroughness import sized


def expression(random, dice, names):
    """A number that takes at most so many dice."""
    if dice == 0:
        return random.choice([*names, "1", "2", "1 / 2", "(-1)"])
    left = random.randint(0, dice)
    count = random.randint(1, dice)

    def part(share):
        return expression(random, share, names)

    return random.choice(
        [
            lambda: f"{count}d{random.randint(1, 3)}",
            lambda: f"({part(left)} {random.choice('+-*')} {part(dice - left)})",
            lambda: f"max({part(left)}, {part(dice - left)})",
            lambda: f"(if d2 == 1 then {part(dice - 1)} else {part(dice - 1)})",
            lambda: f"total({count}, {part(dice // count)})",
            lambda: f"total(d{count} - 1, {part((dice - 1) // count)})",
            lambda: f"highest({random.randint(0, 3)}, {count}, {part(dice // count)})",
            lambda: f"lowest({random.randint(0, 3)}, {count}, {part(dice // count)})",
            lambda: f"sum(n * {part(dice // count)} for n in 1..{count})",
            lambda: f"scaled({part(dice - 1)})",
        ]
    )()


def random_roll(random):
    if random.random() < 0.6:
        let = {"a": expression(random, 2, [])}
        return {"let": let, "result": expression(random, 4, ["a"])}
    repeat = {
        "start": {"rounds": 0, "score": "1 / 2"},
        "while": f"rounds < 3 and score < {random.randint(1, 6)}",
        "let": {"a": expression(random, 1, ["rounds"])},
        "next": {"rounds": "rounds + 1", "score": f"score + {expression(random, 1, ['a'])}"},
    }
    return {"repeat": repeat, "result": "score - rounds"}


@pytest.mark.parametrize("seed", range(sized(4, 16)))
def test_random_rolls_agree_with_brute_force(tmp_path, seed):
    random = Random(seed)
    rolls = {f"roll_{n}": random_roll(random) for n in range(25)}
    scaled = {"scaled": {"inputs": {"by": "number"}, "result": "by * d2"}}
    book = book_of(tmp_path, f"rolls: {json.dumps(rolls | scaled)}")
    for id, roll in rolls.items():
        odds = rulewright.odds(book, id)
        assert (odds.outcomes, odds.unresolved) == (by_every_face(book, id), 0), roll


@pytest.mark.parametrize(
    ("book", "roll", "inputs"),
    [
        ("ranma", "action", {"pool": 3, "difficulty": 8, "adds": 1, "willpower": 1}),
        ("ranma", "contest", {"first_pool": 2, "second_pool": 1}),
        ("ranma_critical", "critical", {"pool": 2, "difficulty": 11, "adds": 1}),
        ("maniakku", "contest", {"a": 3, "b": 1, "die": 6}),
    ],
)
def test_shipped_rolls_agree_with_brute_force(book, roll, inputs):
    book = shipped(book)
    assert rulewright.odds(book, roll, inputs).outcomes == by_every_face(book, roll, inputs)
