"""Dice with listed faces, rolls with several results, and fields that hold dice."""

import json
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest
import rulewright
from click.testing import CliRunner
from rulewright.cli import app

GAME = Path(__file__).parents[1] / "js/games/faces.yaml"


@pytest.fixture(scope="module")
def book():
    return rulewright.load(GAME)


def typed(command, *arguments, status=0):
    done = CliRunner().invoke(app, [command, str(GAME), *arguments], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


@pytest.mark.parametrize(
    ("arguments", "result", "faces"),
    [
        (["fate", "skill=2", "--faces", "-1,+1 1, 0"], 3, [-1, 1, 1, 0]),
        (["mixed", "--faces=Heads,5,0.5"], "5/2", ["heads", 5, "1/2"]),
        (["luck", "--faces=no"], False, [False]),
        (["red", "--faces=hit and surge"], "both", ["both"]),
        (["volley", "dice=2", "--faces=both, Hit"], {"hits": 2, "surges": 1}, ["both", "hit"]),
        (["attack", "--faces=20"], {"outcome": "hit", "critical": True}, [20]),
        (["harm", "damage=2d6+1", "--faces=3,4"], 8, [3, 4]),
        (["strike", "weapon=maul", "--faces=20,1,2,3,4"], 12, [20, 1, 2, 3, 4]),
        (["strike", "weapon=sling", "--faces=11,1"], 0, [11, 1]),
    ],
)
def test_faces_are_typed_as_they_are_printed(arguments, result, faces):
    rolled = json.loads(typed("roll", *arguments, "--format=json"))
    assert rolled == {"result": result, "faces": faces}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["fate", "--faces=1,2,0,0"], "face number 2 is 2, but that die shows -1, 0 or 1"),
        (["red", "--faces=1"], "shows Blank, Hit or Hit and Surge"),
        (["mixed", "--faces="], "needs a die that shows heads or tails"),
        (["mixed", "--faces=heads,tails"], "is tails, which a d6 cannot show"),
        (["harm", "damage=lots"], "2d6"),
    ],
)
def test_a_face_that_the_die_lacks_is_refused(arguments, words):
    assert words in typed("roll", *arguments, status=2)


def test_what_was_thrown_is_shown_by_name():
    shown = typed("roll", "volley", "dice=2", "--faces=both,blank")
    assert shown == "hits: 1\nsurges: 1\ndice: Hit and Surge, Blank\n"


def test_random_faces_score_the_same_again(book):
    rolled = rulewright.roll(book, "volley", {"dice": 30}, seed=1)
    assert set(rolled.faces) == {"blank", "hit", "both"}
    assert rulewright.roll(book, "volley", {"dice": 30}, faces=rolled.faces) == rolled


def test_four_fudge_dice_give_the_known_curve(book):
    ways = [1, 4, 10, 16, 19, 16, 10, 4, 1]
    curve = {total: Fraction(n, 81) for total, n in enumerate(ways, -4)}
    assert rulewright.odds(book, "fate").outcomes == curve


def test_a_pool_of_symbols_has_joint_odds_and_those_of_each_result(book):
    odds = rulewright.odds(book, "volley", {"dice": 30})
    # Two sides are blank, three are a hit, and one is a hit with a surge.
    assert odds.outcomes[20, 5] == Fraction(comb(30, 20) * comb(20, 5) * 2**10 * 3**15, 6**30)
    assert odds.results["surges"].outcomes[0] == Fraction(5, 6) ** 30
    assert (odds.results["hits"].mean, odds.mean) == (20, None)


def test_several_results_as_json():
    odds = json.loads(typed("odds", "attack", "armour=15", "--format=json"))
    assert odds["outcomes"] == {"miss, false": "7/10", "hit, false": "1/4", "hit, true": "1/20"}
    assert odds["joint"][2] == {"result": {"outcome": "hit", "critical": True}, "chance": "1/20"}
    assert odds["results"]["outcome"]["outcomes"] == {"miss": "7/10", "hit": "3/10"}
    assert odds["results"]["critical"]["outcomes"] == {"false": "19/20", "true": "1/20"}


def test_odds_of_a_field_that_holds_dice(book):
    assert rulewright.odds(book, "harm", {"damage": "2d6+1"}).outcomes[8] == Fraction(1, 6)
    # Nine plain hits and one critical in twenty, and a maul averages 8.
    assert rulewright.odds(book, "strike", {"weapon": "maul"}).mean == Fraction(11 * 8, 20)


def test_a_table_is_drawn_with_a_die_of_symbols(book):
    assert rulewright.odds(book, "omen").outcomes["hit"] == Fraction(1, 2)
    assert rulewright.draw(book, "omen", faces=["both"]).rows[0].cells == {"value": "A comet"}


@pytest.mark.parametrize(
    ("example", "words"),
    [
        ("{roll: attack, faces: [20], gives: {critical: true}}", None),
        ("{roll: attack, faces: [19], gives: {critical: true}}", "`attack.critical` gives false"),
        ("{roll: volley, inputs: {dice: 1}, faces: [hit], gives: {hits: 0}}", "gives 1, but"),
        ("{roll: attack, odds: {outcome: {hit: 1/3}}}", "`attack.outcome` gives hit is 1/2"),
        ("{roll: attack, faces: [20], gives: hit}", "has several results"),
        ("{roll: attack, faces: [20], gives: {crit: true}}", "no result of `attack` called"),
        ("{roll: attack, odds: {critical: 1/20}}", "the chance of each outcome"),
        ("{roll: coin, faces: [edge], gives: heads}", "shows heads or tails"),
    ],
)
def test_examples_state_results_by_name(tmp_path, example, words):
    (tmp_path / "rulebook.yaml").write_text(f"{GAME.read_text('utf-8')}  - {example}\n")
    messages = [problem.message for problem in rulewright.check(tmp_path)]
    assert [words in message for message in messages] == [True] * bool(words), messages
