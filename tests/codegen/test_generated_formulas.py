"""Random formulas give what exact arithmetic gives, whatever brackets the generator leaves out."""

import math
import operator
import random
from fractions import Fraction

import pytest
import rulewright

RULES = """
formulas:
  seven: 7
  minus_two: {value: 0 - 2}
  half: 1/2
  twice: {inputs: {x: number}, value: x * 2}
"""
ATOMS = {
    "seven": 7,
    "minus_two": -2,
    "half": Fraction(1, 2),
    "3": 3,
    "-4": -4,
    "2½": Fraction(5, 2),
}
INFIX = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a) / b,
    "mod": operator.mod,
}
FUNCTIONS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "abs": abs,
    "twice": lambda x: x * 2,
    "round_half_even": round,
    "round_half_up": lambda x: math.floor(x + Fraction(1, 2)),
    "round_half_down": lambda x: math.ceil(x - Fraction(1, 2)),
}
ORDER = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}


def number(chance, depth):
    """A formula with every bracket written, and its value."""
    if depth == 0:
        return chance.choice(list(ATOMS.items()))
    (a, x), (b, y) = number(chance, depth - 1), number(chance, chance.randrange(depth))
    shape = chance.randrange(9)
    if shape < 3:
        sign = chance.choice([sign for sign in INFIX if y or sign not in ("/", "mod")])
        return f"({a}) {sign} ({b})", INFIX[sign](x, y)
    if shape < 5:
        name = chance.choice(list(FUNCTIONS))
        return f"{name}({a})", FUNCTIONS[name](x)
    if shape == 5:
        test, holds = condition(chance, depth - 1)
        return f"if {test} then ({a}) else ({b})", x if holds else y
    return chance.choice(
        [
            (f"-({a})", -x),
            (f"({a}) ^ 2", x**2),
            (f"max({a}, {b})", max(x, y)),
            (f"min(n * ({a}) for n in 1..3)", min(n * x for n in (1, 2, 3))),
            (
                f"sum(n + ({a}) for n in [1, 2] where n < ({b}))",
                sum(n + x for n in (1, 2) if n < y),
            ),
            (f"count(n for n in [{a}, {b}] where n > 0)", (x > 0) + (y > 0)),
            (f"reverse(sort([{a}] + [{b}]))[1]", max(x, y)),
        ]
    )


def condition(chance, depth):
    if depth == 0 or chance.random() < 0.3:
        (a, x), (b, y) = number(chance, depth), number(chance, 0)
        sign = chance.choice(list(ORDER))
        return f"({a}) {sign} ({b})", ORDER[sign](x, y)
    (a, x), (b, y) = condition(chance, depth - 1), condition(chance, depth - 1)
    return chance.choice(
        [
            (f"({a}) and ({b})", x and y),
            (f"({a}) or ({b})", x or y),
            (f"not ({a})", not x),
            (f"({a}) == ({b})", x == y),
            (f"at_least(1, {a}, {b})", x or y),
            (f"({a}) not in [{b}]", x != y),
        ]
    )


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sums")
    (folder / "rulebook.yaml").write_text(RULES, encoding="utf-8")
    return rulewright.load(folder)


@pytest.mark.parametrize("make", [number, condition])
def test_random_formulas_agree_with_exact_arithmetic(book, make):
    chance = random.Random(1)
    for _ in range(400):
        formula, value = make(chance, 4)
        assert rulewright.evaluate(book, formula) == value, formula


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("-2 ^ 2", -4),
        ("2 ^ 3 ^ 2", 512),
        ("2 ^ -1", Fraction(1, 2)),
        ("not 1 > 2 and true", True),
        ("true or true and false", True),
        ("1 < seven < 7", False),
        ("1..2 + 1", [1, 2, 3]),
        ("seven in 1..seven", True),
        ("if false then 1 else 2 + 3", 5),
    ],
)
def test_operators_bind_as_documented(book, formula, value):
    assert rulewright.evaluate(book, formula) == value
