"""The dice on the page of a roll or a table."""

import re

import pytest
import rulewright
from builder_player import BOOKS, button, location_of
from playwright.sync_api import expect

ROLLER = re.compile('<div class="roller".*?</div>')
FACES = "../js/games/faces.yaml"


def score(player, faces, verb="Roll"):
    player.page.get_by_label("score real dice").fill(faces)
    player.press(verb)
    return player.page.locator(".outcome")


@pytest.mark.parametrize("book", BOOKS)
def test_every_roll_rolls_at_the_first_press(play, site_of, book):
    """Loading a page is what takes time, so the rollers of all the pages go on one."""
    pages = sorted((site_of(book)[0] / "rolls").iterdir())
    texts = [page.read_text("utf-8") for page in pages]
    rollers = "".join(ROLLER.search(text)[0] for text in texts)
    together = pages[0].with_name("all-together.html")
    together.write_text(ROLLER.sub(lambda _: rollers, texts[0]), "utf-8")
    page = play(book, together).page
    for roll in button(page, "Roll").all():
        roll.press("Enter")
    expect(page.locator(".outcome .result")).to_have_text([re.compile(".")] * len(pages))


def test_result_is_what_the_compiler_makes_of_the_dice_shown(play):
    player = play("ranma", "rolls/action.html")
    player.page.locator(".roller").get_by_label("Pool").fill("7")
    player.page.locator(".roller").get_by_label("Specialized").check()
    seen = set()
    for _ in range(4):
        player.press("Roll")
        faces = tuple(map(int, player.page.locator(".dice b").all_inner_texts()))
        inputs = {"pool": 7, "specialized": True}
        rolled = rulewright.roll(location_of("ranma"), "action", inputs, faces=faces)
        expect(player.page.locator(".result")).to_have_text(str(rolled.result))
        seen.add(faces)
    assert len(seen) > 1


def test_roll_reads_a_character_from_the_builder(play, site_of):
    player = play("lighthouse")
    player.name.fill("Ada")
    player.rate("Traits", Nerve=4)
    player.page.goto((site_of("lighthouse")[0] / "rolls/keep_watch.html").as_uri())
    player.page.locator(".roller").get_by_label("Fog").fill("2")
    expect(score(player, "5").locator(".result")).to_have_text("7")
    player.page.locator(".throw select").select_option(label="A blank character")
    expect(score(player, "5").locator(".result")).to_have_text("4")


def test_bad_inputs_and_faces_are_explained(play):
    player = play("lighthouse", "rolls/keep_watch.html")
    expect(score(player, "six")).to_contain_text("a d6 cannot show")
    expect(score(player, "7").locator(".bad")).to_contain_text("7")
    player.page.locator(".roller").get_by_label("Fog").fill("9")
    expect(score(player, "")).to_contain_text("at most 3")


def test_table_draws_the_rows_that_a_row_calls_for(play):
    player = play("lighthouse", "tables/flotsam.html")
    rows = score(player, "4, 1, 3", "Draw").locator(".drawn li")
    expect(rows).to_have_text(["4: A wreck", "1: Rope", "3: Oar"])


def test_listed_faces_are_typed_and_shown_by_name(play):
    player = play(FACES, "rolls/volley.html")
    player.page.locator(".roller").get_by_label("Dice", exact=True).first.fill("2")
    outcome = score(player, "hit and surge, hit")
    expect(outcome.locator(".results dt")).to_have_text(["Hits", "Surges"])
    expect(outcome.locator(".result")).to_have_text(["2", "1"])
    expect(outcome.locator(".dice li")).to_have_text(["Hit and Surge Red die", "Hit Red die"])
    expect(score(player, "hit, 3").locator(".bad")).to_contain_text("Blank, Hit or Hit and Surge")


def test_dice_are_typed_as_an_input(play):
    player = play(FACES, "rolls/harm.html")
    expect(score(player, "6 5").locator(".result")).to_have_text("11")
    player.page.locator(".roller").get_by_label("Damage").fill("d8-1")
    expect(score(player, "8").locator(".result")).to_have_text("7")
