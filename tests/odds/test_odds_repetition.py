"""Rolls that repeat: exact where their states are finite, cut off or refused where not."""

from fractions import Fraction

import pytest
import rulewright
from dice_books import book_of

ROLLS = """
rolls:
  exploding:
    repeat:
      start: {sum: 0, again: true}
      while: again
      let: {face: d6}
      next: {sum: sum + face, again: face == 6}
    result: sum
  capped:
    repeat:
      start: {sum: 0, again: true}
      while: again and sum < 600
      let: {face: d6}
      next: {sum: sum + face, again: face == 6}
    result: sum
  many_exploding: {result: "total(20, exploding())"}
  breeding:
    repeat:
      start: {dice: 1, hits: 0}
      while: dice > 0
      let: {sixes: "total(dice, if d6 == 6 then 1 else 0)"}
      next: {dice: 2 * sixes, hits: hits + sixes}
    result: hits
  ruin:
    inputs: {coins: int, goal: int}
    repeat:
      start: {purse: coins}
      while: 0 < purse < goal
      next: {purse: if d3 == 1 then purse - 1 else purse + 1}
    result: purse == goal
  best_of_exploding:
    repeat:
      start: {margin: 0}
      while: margin == 0
      let: {lead: exploding() - exploding()}
      next: {margin: "max(-1, min(1, lead))"}
    result: margin
  stuck:
    repeat:
      start: {face: 0}
      while: face != 1
      next: {face: if face == 6 then 6 else d6}
    result: face
  counting:
    repeat:
      start: {sum: 0}
      while: sum >= 0
      next: {sum: sum + d2}
    result: sum
  wandering:
    repeat:
      start: {place: 1}
      while: place > 0
      next: {place: place + 2 * d2 - 3}
    result: place
  heap: {result: 900d900}
  spread: {result: "sort([d20 for n in 1..12])[6]"}
  risky: {result: 1 / (d6 - 6)}
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return book_of(tmp_path_factory.mktemp("rolls"), ROLLS)


def test_an_endless_roll_is_exact_as_far_as_it_goes(book):
    odds = rulewright.odds(book, "exploding")
    assert all(p == Fraction(1, 6 ** (1 + n // 6)) for n, p in odds.outcomes.items())
    assert 6 not in odds.outcomes
    assert abs(odds.mean - Fraction(21, 5)) < 1e-8


@pytest.mark.parametrize("roll", ["exploding", "many_exploding", "breeding", "best_of_exploding"])
def test_the_remainder_is_small_and_completes_the_whole(book, roll):
    odds = rulewright.odds(book, roll)
    assert 0 < odds.unresolved < 1e-9
    assert sum(odds.outcomes.values()) + odds.unresolved == 1


def test_a_far_cap_still_makes_it_exact(book):
    odds = rulewright.odds(book, "capped")
    assert (odds.unresolved, odds.outcomes[600]) == (0, Fraction(1, 6**100))


def test_states_that_lead_back_to_each_other_are_solved_exactly(book):
    odds = rulewright.odds(book, "ruin", {"coins": 3, "goal": 200})
    half = Fraction(1, 2)
    assert (odds.outcomes[True], odds.unresolved) == ((1 - half**3) / (1 - half**200), 0)


def test_a_roll_that_never_starts_repeating(book):
    assert rulewright.odds(book, "ruin", {"coins": 0, "goal": 5}).outcomes == {False: 1}


@pytest.mark.parametrize(
    ("roll", "words", "written"),
    [
        ("stuck", "can go on for ever", "face != 1"),
        ("counting", "has not ended", "sum >= 0"),
        ("wandering", "too large", "place > 0"),
        ("heap", "too large", "900d900"),
        ("spread", "too large", "d20"),
        ("risky", "division by zero", "d6 - 6"),
    ],
)
def test_a_refusal_points_at_the_rule(book, roll, words, written):
    with pytest.raises(rulewright.RulesError) as raised:
        rulewright.odds(book, roll)
    [problem] = raised.value.problems
    assert words in problem.message
    assert written in problem.place.file.line(problem.place.line)


def test_rolling_what_cannot_end_is_refused_too(book):
    with pytest.raises(rulewright.RulesError, match="has not ended"):
        rulewright.roll(book, "counting", seed=1)
