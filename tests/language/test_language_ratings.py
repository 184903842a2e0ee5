"""Ratings: prices, limits, bases, increments, specialties, ranks and lowering."""

import pytest
from inline_game import Game

BASE = """
kinds: {stat: {}, skill: {}, weapon: {}}
entries:
  stat: {wits: {}, might: {}}
  skill: {lore: {}, sneak: {}}
  weapon: {pistol: {}, rifle: {}}
sections:
  stats: {rate: stat, max: 6}
  skills: {rate: skill, max: 5}
budgets: {points: {allowed: 100}}
stages:
  play:
    repeats: true
    buy:
      stats: {}
      skills: {pay: {points: new}}
"""
GAME = Game(BASE)
SELLING = Game(BASE, "stages: {play: {sell: {skills: {refund: {points: current}}, stats: {}}}}")


def test_a_rating_is_priced_one_increment_at_a_time_from_where_it_stands():
    assert GAME.judge("play: [{skills: {lore: 3}}]").spent("points") == 1 + 2 + 3
    assert GAME.judge("play: [{skills: {lore: 2}}, {skills: {lore: 3}}]").spent("points") == 6


def test_repeating_the_current_rating_is_free():
    verdict = GAME.judge("play: [{skills: {lore: 2}}, {skills: {lore: 2}}]")
    assert (verdict.errors, verdict.spent("points")) == ([], 3)


@pytest.mark.parametrize("rating", ["6", "-1", "1.5", "many", "[1]", "true"])
def test_a_bad_rating_is_one_error(rating):
    assert GAME.judge(f"play: [{{skills: {{lore: {rating}}}}}]").places == ["play.0.skills.lore"]


def test_a_stage_can_sell_less_than_the_absolute_maximum():
    game = Game(BASE, "stages: {play: {buy: {skills: {max: 1 + wits}}}}")
    assert game.judge("play: [{stats: {wits: 1}, skills: {lore: 2}}]").errors == []
    assert game.judge("play: [{skills: {lore: 2}}]").places == ["play.0.skills.lore"]


def test_a_stage_can_limit_the_increments_of_one_step():
    game = Game(BASE, "stages: {play: {buy: {skills: {limit: 2}}}}")
    assert game.judge("play: [{skills: {lore: 1, sneak: 1}}, {skills: {lore: 3}}]").errors == []
    assert game.judge("play: [{skills: {lore: 2, sneak: 1}}]").places == ["play.0.skills.sneak"]


def test_lowering_is_an_error_unless_the_stage_sells():
    sheet = "play: [{skills: {lore: 3}}, {skills: {lore: 1}}]"
    assert GAME.judge(sheet).places == ["play.1.skills.lore"]
    lowered = SELLING.judge(sheet)
    assert (lowered.errors, lowered["skills"], lowered.spent("points")) == ([], {"lore": 1}, 1)


def test_a_refund_pays_for_a_raise_in_the_same_step_whichever_is_listed_first():
    game = SELLING.but("budgets: {points: {allowed: 3}}")
    for old, new in (("lore", "sneak"), ("sneak", "lore")):
        sheet = f"play: [{{skills: {{{old}: 2}}}}, {{skills: {{{old}: 0, {new}: 2}}}}]"
        assert game.judge(sheet).errors == []


def test_lowering_stops_at_the_minimum():
    game = SELLING.but("sections: {skills: {base: 3, min: 2}}")
    assert game.judge("play: [{skills: {lore: 2}}]").spent("points") == -3
    assert game.judge("play: [{skills: {lore: 1}}]").places == ["play.0.skills.lore"]


def test_lowering_a_rating_breaks_what_depends_on_it():
    game = SELLING.but("entries: {skill: {lore: {requires: wits >= 2}}}")
    verdict = game.judge("play: [{stats: {wits: 2}, skills: {lore: 1}}, {stats: {wits: 1}}]")
    [place] = verdict.places
    assert place.startswith("play.1")


def test_half_ranks():
    game = Game(BASE, "sections: {skills: {increment: 1/2}}")
    for spelling in ("1.5", "3/2", "1½"):
        verdict = game.judge(f"play: [{{skills: {{lore: {spelling}}}}}]")
        assert (verdict["skills"], verdict.spent("points")) == ({"lore": "3/2"}, 3)
    assert game.judge("play: [{skills: {lore: 1.25}}]").places == ["play.0.skills.lore"]


def test_a_base_follows_its_formula_and_keeps_what_was_bought():
    game = Game(BASE, "entries: {skill: {lore: {rated: {base: wits, max: 9}}}}")
    verdict = game.judge("play: [{stats: {wits: 2}, skills: {lore: 3}}, {stats: {wits: 4}}]")
    assert (verdict.errors, verdict["skills"]["lore"], verdict.spent("points")) == ([], 5, 3)


def test_a_base_can_follow_another_base():
    bases = "lore: {rated: {base: sneak + 1}}, sneak: {rated: {base: wits}}"
    game = Game(BASE, f"entries: {{skill: {{{bases}}}}}")
    assert game.judge("play: [{stats: {wits: 2}}]")["skills"] == {"lore": 3, "sneak": 2}


def test_a_rating_with_a_prerequisite_waits_as_a_pick_does():
    game = Game(BASE, "entries: {skill: {lore: {requires: sneak >= 2}}}")
    assert game.judge("play: [{skills: {lore: 1, sneak: 2}}]").errors == []
    refused = game.judge("play: [{skills: {lore: 3, sneak: 1}}]")
    assert refused.errors == ["missing_prerequisite at play.0.skills.lore"]


def test_ratings_apply_in_the_books_order_and_not_the_sheets():
    game = Game(BASE, "stages: {play: {buy: {skills: {pay: {points: 1 + 10 * lore}}}}}")
    for skills in ("lore: 1, sneak: 1", "sneak: 1, lore: 1"):
        assert game.judge(f"play: [{{skills: {{{skills}}}}}]").spent("points") == 12


def test_an_open_section_takes_unlisted_ids_and_warns_of_a_typo():
    game = Game(BASE, "sections: {skills: {open: true}}")
    invented = game.judge("play: [{skills: {juggling: 2}}]")
    assert (invented.problems, invented["skills"]) == ([], {"juggling": 2})
    typo = game.judge("play: [{skills: {snaek: 2}}]")
    assert typo.errors == []
    assert typo.only("warning")["path"] == "play.0.skills.snaek"
    assert GAME.judge("play: [{skills: {juggling: 2}}]").places == ["play.0.skills.juggling"]


SPECIALTIES = Game(BASE, "entries: {skill: {guns: {choices: {weapon: weapon}}}}")


def test_each_specialty_is_rated_and_priced_apart():
    sheet = "play: [{skills: {guns: {pistol: 1, rifle: 2}}}, {skills: {guns: {rifle: 3}}}]"
    verdict = SPECIALTIES.judge(sheet)
    assert (verdict.errors, verdict.spent("points")) == ([], 1 + 6)
    assert verdict["skills"] == {"guns": {"pistol": 1, "rifle": 3}}
    assert SPECIALTIES.value("[skills.guns.pistol, skills.guns]", sheet) == [1, 3]


@pytest.mark.parametrize("rating", ["2", "{sword: 1}", "{rifle: 6}"])
def test_a_bad_specialty_is_one_error(rating):
    [place] = SPECIALTIES.judge(f"play: [{{skills: {{guns: {rating}}}}}]").places
    assert place.startswith("play.0.skills.guns")


RANKS = SELLING.but("""
entries:
  skill:
    lore:
      ranks:
        2: {grants: [{add: 1, to: stats.might}]}
        3: {requires: wits >= 3, bonuses: [{add: 5, to: insight}]}
derived: {insight: 0}
""")


def test_a_rank_grants_once_when_it_is_reached_or_passed():
    assert RANKS.judge("play: [{skills: {lore: 1}}]")["stats"].get("might", 0) == 0
    verdict = RANKS.judge("play: [{stats: {wits: 3}, skills: {lore: 4}}, {skills: {lore: 5}}]")
    assert (verdict.errors, verdict["stats"]["might"], verdict["insight"]) == ([], 1, 5)


def test_a_rank_cannot_be_jumped_over():
    assert RANKS.judge("play: [{skills: {lore: 2}}]").errors == []
    refused = RANKS.judge("play: [{skills: {lore: 4}}]")
    assert refused.errors == ["missing_prerequisite at play.0.skills.lore"]


def test_lowering_below_a_rank_ends_what_it_gave():
    verdict = RANKS.judge("play: [{stats: {wits: 3}, skills: {lore: 3}}, {skills: {lore: 1}}]")
    assert (verdict.errors, verdict["stats"].get("might", 0), verdict["insight"]) == ([], 0, 0)


def test_a_price_can_read_what_this_step_bought():
    price = "if step.stats.wits > 0 then 1 else 5"
    game = Game(BASE, f"stages: {{play: {{buy: {{skills: {{pay: {{points: {price}}}}}}}}}}}")
    verdict = game.judge("play: [{stats: {wits: 1}, skills: {lore: 1}}, {skills: {lore: 2}}]")
    assert verdict.spent("points") == 1 + 5


def test_a_check_can_read_the_step_or_the_whole_stage():
    rules = "stages: {play: {checks: {slow: {rule: sum(%s.skills) <= 2, message: Slow down.}}}}"
    sheet = "play: [{skills: {lore: 2}}, {skills: {sneak: 1}}]"
    assert Game(BASE, rules % "step").judge(sheet).errors == []
    assert Game(BASE, rules % "stage").judge(sheet).places == ["play.1"]


def test_an_absolute_maximum_still_holds_when_it_falls():
    game = SELLING.but("sections: {skills: {max: wits + 1}}")
    steps = "{stats: {wits: 3}, skills: {lore: 4}}"
    assert game.judge(f"play: [{steps}, {{stats: {{wits: 0}}}}]").codes == ["over_maximum"]
    assert game.judge(f"play: [{steps}, {{stats: {{wits: 0}}, skills: {{lore: 1}}}}]").errors == []
