"""A sheet that lacks a required pick is still held to what no choice of that pick would mend."""

from inline_game import Game

GAME = Game("""
kinds:
  stat: {}
  house: {fields: {purse: int}}
  flaw: {}
  merit: {}
  tutor: {}
entries:
  stat: {wit: {}, grit: {}}
  house: {oak: {purse: 4}, elm: {purse: 8}}
  flaw: {shy: {}, vain: {}}
  merit: {keen: {}, rich: {}, honours: {choices: {subject: stat}}}
  tutor:
    kindly: {grants: [{add: 1, to: stats.wit}]}
    stern: {grants: [{give: shy, to: flaws}]}
    famous:
      choices: {subject: stat}
      grants: [{give: honours, to: merits, with: {subject: subject}}]
sections:
  house: {pick: house, single: true, required: true}
  stats: {rate: stat}
  flaws: {pick: flaw}
  merits: {pick: merit}
  tutor: {pick: tutor, single: true, required: house == elm}
budgets:
  coins: {allowed: house.purse}
checks:
  balance: {rule: count(m for m in merits where not m.granted) <= count(flaws), about: merits}
stages:
  entry:
    buy: {house: {}, stats: {pay: {coins: 1}}, flaws: {}, merits: {}, tutor: {}}
    checks:
      spread: {rule: step.stats.wit <= 5, about: stats}
  terms:
    repeats: true
    buy: {merits: {}, stats: {pay: {coins: 1}}}
""")
MISSING = "missing_section at entry"


def test_a_check_that_no_choice_mends_is_reported():
    judged = GAME.judge("entry: {house: elm, stats: {wit: 6}}")
    assert judged.errors == [MISSING, "failed_check at entry.stats"]
    judged = GAME.judge("entry: {house: elm, merits: [keen, rich]}")
    assert judged.errors == [MISSING, "failed_check at entry.merits"]


def test_a_check_that_one_choice_mends_is_not():
    assert GAME.judge("entry: {house: elm, merits: [keen], tutor: stern}").valid
    assert GAME.judge("entry: {house: elm, merits: [keen]}").errors == [MISSING]


def test_a_budget_is_held_to_the_most_that_a_choice_allows():
    assert GAME.judge("entry: {stats: {wit: 4, grit: 4}}").errors == [MISSING]
    assert GAME.judge("entry: {stats: {wit: 4, grit: 5}}").codes == [
        "missing_section",
        "over_budget",
    ]


def test_later_steps_are_judged_too():
    assert GAME.judge("{entry: {house: elm}, terms: [{merits: keen}]}").errors == [MISSING]
    judged = GAME.judge("{entry: {house: elm}, terms: [{merits: [keen, rich]}]}")
    assert judged.errors == [MISSING, "failed_check at terms.0.merits"]


def test_a_character_with_no_history_is_judged_too():
    judged = GAME.judge("start: {house: elm, merits: [keen, rich]}")
    assert judged.errors == ["missing_section at start", "failed_check at start.merits"]


def test_an_invented_entry_may_mend_what_no_printed_one_does():
    game = GAME.but("kinds: {house: {custom: true}}")
    assert game.judge("entry: {stats: {wit: 4, grit: 5}}").errors == [MISSING]
    assert game.judge("entry: {stats: {wit: 6}}").errors == [MISSING, "failed_check at entry.stats"]


def test_the_grants_of_an_invented_entry_do_not_change_what_was_bought_before():
    game = GAME.but("kinds: {tutor: {custom: true, grants: [{add: 1, to: stats.grit}]}}")
    judged = game.judge("entry: {house: elm, stats: {wit: 6}}")
    assert judged.errors == [MISSING, "failed_check at entry.stats"]


def test_such_a_fault_can_be_waived():
    judged = GAME.judge("entry: {house: elm, merits: [keen, rich], waive: {balance: A prodigy.}}")
    assert [problem["code"] for problem in judged.problems] == ["missing_section", "waived"]


def test_shows_is_checked_like_any_formula():
    assert GAME.but("checks: {balance: {shows: [{used: house}]}}").mistakes == ["type_error"]
    assert GAME.but("checks: {balance: {shows: [{used: 1, about: x}]}}").mistakes == ["unknown_id"]
