"""Tables whose key has holes."""

from fractions import Fraction

import pytest
import rulewright

D66 = "11-16: 1, 21-26: 2, 31-36: 3, 41-46: 4, 51-56: 5, 61-66: 6"
ACCEPT = "accept: {table_gap: No die shows those.},"
DRAWN = "roll: throw,"
WORD = """{gives: 'one of a, b, c', result: 'if d2 == 1 then "a" else "b"'}"""


def write(folder, roll, keys, rows=D66, key="from: 11, to: 66"):
    (folder / "rulebook.yaml").write_text(f"""
sections: {{luck: {{number: int}}}}
stages: {{creation: {{buy: {{luck: {{}}}}}}}}
rolls: {{throw: {roll}}}
tables:
  weather: {{key: {{{key}}}, {keys} rows: {{{rows}}}}}
""")
    return folder


def problems(folder):
    return [f"{p.code}: {p.message}" for p in rulewright.check(folder) if p.code != "unused_table"]


@pytest.mark.parametrize(
    ("roll", "keys", "expected"),
    [
        ("10 * d6 + d6", DRAWN, []),
        ("10 * d6 + d7", DRAWN, ["for 67,", "table_gap: no row covers 17, 27, 37, 47 and 57,"]),
        ("10 * d6 + d6 + luck", DRAWN, ["table_gap: no row covers 17 to 20"]),
        ("10 * d6 + d6 + luck", DRAWN + ACCEPT, []),
        ("10 * d6 + d6", DRAWN + ACCEPT, ["unused_accept"]),
        ("weather(10 * d6 + d6)", "", ["table_gap"] * 5),
        ("weather(10 * d6 + d6)", ACCEPT, []),
        ("weather(10 * d6 + d7)", ACCEPT, ["roll_leaves_table"]),
    ],
)
def test_a_gap_is_an_error_if_a_draw_can_fall_into_it(tmp_path, roll, keys, expected):
    found = problems(write(tmp_path, roll, keys))
    assert len(found) == len(expected), found
    assert all(words in problem for words, problem in zip(expected, found, strict=True))


@pytest.mark.parametrize(
    ("roll", "rows", "key", "lacking"),
    [
        ("2d2 * 5", "10: 1, 15: 2, 20: 3", "name: Throw", None),
        ("2d2 * 5", "10: 1, 20: 3", "name: Throw", "15"),
        (WORD, "a: 1, b: 2", "type: 'one of a, b, c'", None),
        (WORD, "a: 1", "type: 'one of a, b, c'", "b"),
    ],
)
def test_other_keys_with_holes(tmp_path, roll, rows, key, lacking):
    error = f"table_gap: no row covers {lacking}, which the roll `throw` can give"
    assert problems(write(tmp_path, roll, DRAWN, rows, key)) == [error] * bool(lacking)


def test_odds_and_draws_follow_the_rows(tmp_path):
    book = write(tmp_path, "10 * d6 + d6", DRAWN)
    rows = {f"{n}1-{n}6": Fraction(1, 6) for n in range(1, 7)}
    assert rulewright.odds(book, "weather").outcomes == rows
    assert rulewright.draw(book, "weather", faces=[4, 2]).rows[0].cells == {"value": 4}


def test_a_look_up_in_a_hole_points_at_the_table(tmp_path):
    with pytest.raises(rulewright.RulesError) as raised:
        rulewright.evaluate(write(tmp_path, "10 * d6 + d6", DRAWN), "weather(17)")
    [problem] = raised.value.problems
    assert (problem.code, problem.place.line) == ("rule_error", 6)
    assert "17" in problem.message
