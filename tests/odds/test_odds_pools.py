"""Lists of like dice: solved as multisets, and still exact where their order matters."""

import json
from fractions import Fraction
from math import comb, factorial
from random import Random

import pytest
import rulewright
from dice_books import book_of, by_every_face

HELPERS = {
    "formulas": {
        "best": {"inputs": {"of": "list of number"}, "value": "max(of)"},
        "second": {"inputs": {"of": "list of number"}, "value": "of[2]"},
        "over": {
            "inputs": {"of": "list of number", "bar": "number"},
            "value": "[f for f in of where f > bar]",
        },
    },
    "tables": {"worth": {"key": {"name": "Face"}, "rows": {"..1": 5, "2+": 7}}},
}


def some_list(random, names, depth):
    if depth == 0:
        return random.choice(names)
    inner, other = some_list(random, names, depth - 1), random.choice(names)
    return random.choice(
        [
            inner,
            f"sort({inner})",
            f"reverse({inner})",
            f"distinct({inner})",
            f"({inner} + {other})",
            f"[f - 2 for f in {inner}]",
            f"[f for f in {inner} where f != 2]",
            f"[f for f in {inner} where f < max({other})]",
            f"[f * bar for f in {inner} where f >= bar]",
            f"[count(g for g in {other} where g == f) for f in {inner}]",
            f"[worth(floor(f)) for f in {inner}]",
            f"over({inner}, bar)",
            f"(if bar == 1 then {inner} else {other})",
        ]
    )


def some_number(random, names):
    items = some_list(random, names, random.randint(0, 2))
    return random.choice(
        [
            *(f"{name}({items})" for name in ("sum", "count", "min", "max", "best", "second")),
            f"{items}[1]",
            f"sort({items})[2]",
            f"(if 2 in {items} then 1 else 0)",
            f"(if any(f == 1 for f in {items}) then d2 else 0)",
            f"(if all(f > 1 for f in {items}) then 1 else 0)",
            f"(if at_least(2, [f > 1 for f in {items}]) then 1 else 0)",
            f"(if 1 in {items} then 0 else sum(1 / (f - 1) for f in {items}))",
        ]
    )


def some_roll(random):
    die = random.choice(["d3", "d3 - 2", "min(d3, 2)", "d3 / 2"])
    pool = f"[{die} for n in 1..{random.choice(['4', '4', 'd3 - 1', '5 where n != 2'])}]"
    if random.random() < 0.2:
        small = f"[{die} for n in 1..2]"
        items = random.choice([f"sort({small} + {small})[2]", f"sum(f * d2 for f in {small})"])
        twice = {"let": {"two": f"[sort({small}) for k in 1..2]"}}
        twice["result"] = "two[1][1] - two[2][1] + d2"
        return random.choice([items, twice, f"{pool}[2]", f"count(distinct({pool})) + d2"])
    if random.random() < 0.3:
        others = f"[d2 for n in 1..{random.randint(0, 2)}] + [d2 + 1 for n in [1]]"
        pool = f"[{die} for n in 1..2] + {others}"
    steps = [("bar", random.choice(["1", "d2"])), ("pool", pool)]
    random.shuffle(steps)
    let = {**dict(steps), "part": some_list(random, ["pool"], 1)}
    a, b = (some_number(random, ["pool", "part"]) for _ in range(2))
    if random.random() < 0.2:
        repeat = {"start": {"score": a, "n": 0}, "while": "n < 1", "next": {"score": b, "n": 1}}
        return {"let": let, "repeat": repeat, "result": f"score + 100 * {a}"}
    return {"let": let, "result": f"{a} + 100 * {b}"}


@pytest.mark.parametrize("seed", range(4))
def test_random_pools_agree_with_brute_force(tmp_path, seed):
    random = Random(seed)
    rolls = {f"roll_{n}": some_roll(random) for n in range(30)}
    parts = {**HELPERS, "rolls": rolls}
    book = book_of(tmp_path, "".join(f"{k}: {json.dumps(v)}\n" for k, v in parts.items()))
    for id, roll in rolls.items():
        assert rulewright.odds(book, id).outcomes == by_every_face(book, id), roll


ROLLS = """
rolls:
  burst:
    repeat:
      start: {sum: 0, again: true}
      while: again
      let: {face: d10}
      next: {sum: sum + face, again: face == 10}
    result: sum
  keep_then_burst:
    inputs: {dice: int, keep: int}
    let:
      faces: reverse(sort(d10 for n in 1..dice))
      kept: "[faces[n] for n in 1..keep]"
    result: sum(kept) + total(count(f for f in kept where f == 10), burst)
  burst_then_keep: highest(5, 10, burst)
  second_best: sort(d6 for n in 1..20)[19]
  kinds: count(distinct(d10 for n in 1..12))
  widest_set:
    let: {pool: "[d10 for n in 1..8]"}
    result: max(count(f for f in pool where f == face) for face in 1..10)
  glitch:
    let: {pool: "[d6 for n in 1..40]"}
    result: count(f for f in pool where f == 1) > 38 and not any(f >= 5 for f in pool)
  mixed:
    let:
      pool: "[d4 for n in 1..4] + [d6 for n in 1..4] + [d8 for n in 1..4] + [d12 for n in 1..4]"
    result: sum(pool) + count(f for f in pool where f == 2)
  wild_die: {let: {pool: "[d6 for n in 1..20]"}, result: "pool[1] + max(pool)"}
  interleaved: sum(face * d4 for face in [d20 for n in 1..2])
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return book_of(tmp_path_factory.mktemp("pools"), ROLLS)


@pytest.mark.parametrize(
    ("roll", "result", "chance"),
    [
        # Two or more sixes: all but the throws with none, and with one.
        ("second_best", 6, 1 - Fraction(5**20 + 20 * 5**19, 6**20)),
        # One face three times, or two faces twice each.
        (
            "kinds",
            10,
            Fraction(10 * factorial(12) // 6 + comb(10, 2) * factorial(12) // 4, 10**12),
        ),
        ("widest_set", 1, Fraction(factorial(10) // 2, 10**8)),
        ("widest_set", 7, Fraction(10 * 8 * 9, 10**8)),
        # Forty ones, or thirty-nine beside a 2, 3 or 4.
        ("glitch", True, Fraction(1 + 40 * 3, 6**40)),
        # Ones, but for one die that shows a 2 or a 3.
        ("mixed", 18, Fraction(16 * 2, (4 * 6 * 8 * 12) ** 4)),
        # A 2 and nine ones.
        ("burst_then_keep", 6, Fraction(10, 10**10)),
    ],
)
def test_large_pools_give_the_chance_worked_out_by_hand(book, roll, result, chance):
    assert rulewright.odds(book, roll).outcomes[result] == chance


def test_keeping_the_best_and_then_rolling_on(book):
    odds = rulewright.odds(book, "keep_then_burst", {"dice": 4, "keep": 3})
    assert (odds.outcomes[3], odds.outcomes[4]) == (Fraction(1, 10**4), Fraction(4, 10**4))
    # A kept ten adds a burst, whose mean is 55/9. One of four tens is dropped.
    plain = sum(Fraction(22 - Fraction(n**4, 10**3), 10) for n in range(1, 11))
    assert abs(odds.mean - (plain + (Fraction(4, 10) - Fraction(1, 10**4)) * 55 / 9)) < 1e-7


def test_ten_dice_keep_five(book):
    odds = rulewright.odds(book, "keep_then_burst", {"dice": 10, "keep": 5})
    # A total of 7 is a 3 and nine ones, or two 2s and eight ones.
    assert odds.outcomes[7] == Fraction(10 + comb(10, 2), 10**10)
    assert sum(odds.outcomes.values()) + odds.unresolved == 1
    assert odds.unresolved < 1e-9


def test_a_large_list_whose_order_matters_is_refused(book):
    with pytest.raises(rulewright.RulesError, match="too large"):
        rulewright.odds(book, "wild_die")


def test_a_pool_keeps_the_order_in_which_dice_fall(book):
    assert rulewright.roll(book, "interleaved", faces=[20, 1, 10, 3]).result == 50
