"""The dice on the page of a roll or a table."""

import json
import re
from urllib.parse import urljoin

import pytest
import rulewright
from builder_player import BOOKS, PHONE, button, location_of
from playwright.sync_api import expect
from thoroughness import sized

ROLLER = re.compile('<div class="roller".*?</div>')
FACES = "../js/games/faces.yaml"
SKIRMISH = "../language/skirmish.yaml"
ANY = re.compile(".")
KEY = "rulewright.character."


def throw(player, prompt, faces):
    player.page.locator(".round").get_by_label(prompt).fill(faces)
    player.page.keyboard.press("Enter")
    return player.page.locator(".outcome")


def score(player, *rounds):
    player.press("Score real dice")
    return [throw(player, re.compile("throw", re.I), faces) for faces in rounds][-1]


def keep(page, book, **sheets):
    """As the builder does, in another tab."""
    other = page.context.new_page()
    other.goto(urljoin(page.url, "../static/site.css"))
    for used, (key, sheet) in enumerate(sheets.items()):
        record = json.dumps({"version": 1, "sheet": sheet, "used": used})
        other.evaluate("it => localStorage.setItem(...it)", [f"{KEY}{book}.{key}", record])
    other.close()


@pytest.mark.parametrize("book", sized(["lantern_road"], BOOKS))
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
    results = page.locator(".result", has_text=re.compile("."))
    expect(page.locator(".outcome", has=results)).to_have_count(len(pages))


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
    player.page.locator(".who select").select_option(label="A blank character")
    expect(score(player, "5").locator(".result")).to_have_text("4")


def test_bad_inputs_and_faces_are_explained(play):
    player = play("lighthouse", "rolls/keep_watch.html")
    problem = player.page.locator(".roller .bad")
    score(player, "six")
    expect(problem).to_contain_text("a d6 cannot show")
    throw(player, "Throw 1 d6", "3 4")
    expect(problem).to_have_text("Type one face, not 2.")
    expect(throw(player, "Throw 1 d6", "3").locator(".dice b")).to_have_text(["3"])
    player.page.locator(".roller").get_by_label("Fog").fill("9")
    for verb in ("Score real dice", "Roll"):
        player.press(verb)
        expect(problem).to_contain_text("at most 3")


def test_a_pool_is_typed_as_thrown_and_its_rerolls_after_it(play):
    player = play("ranma", "rolls/action.html", **PHONE)
    player.page.locator(".roller").get_by_label("Pool").fill("3")
    player.page.locator(".roller").get_by_label("Specialized").check()
    player.press("Score real dice")
    throw(player, "Throw 3 d10", "0 1 2")
    expect(player.page.locator(".thrown li")).to_have_text(["Throw 3 d10 → 0, 1, 2"])
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 360
    outcome = throw(player, "Throw 1 more d10", "7")
    expect(outcome.locator(".result")).to_have_text("1")  # the 10 and the 7, less the 1


def test_roll_takes_kept_characters_and_own_picks_as_they_now_are(play):
    player = play(SKIRMISH, "rolls/blow.html")
    page, roller = player.page, player.page.locator(".roller")
    wolf = {"name": "Wolf", "creation": {"stats": {"might": 2, "agility": 4}}}
    odo = {"name": "Odo", "creation": {"stats": {"might": 3}, "weapons": ["knife", "axe"]}}
    keep(page, "skirmish", wolf=wolf, odo=odo)
    expect(roller.get_by_label("Weapon").locator("option")).to_have_text([ANY, "Knife", "Axe"])
    roller.get_by_label("Weapon").select_option(label="Axe")
    roller.get_by_label("Target").select_option(label="Wolf")
    player.press("Score real dice")
    throw(player, "Accuracy: throw 1 d6", "3")  # 3 + 5 meets 8
    expect(throw(player, "Damage: throw 1 d4", "4").locator(".result")).to_have_text("5")

    wolf = {"name": "Dire wolf", "creation": {"stats": {"might": 4, "agility": 4}}}
    keep(page, "skirmish", wolf=wolf)
    expect(roller.get_by_label("Target").locator(":checked")).to_have_text("Dire wolf")
    expect(score(player, "3", "4").locator(".result")).to_have_text("4")
    roller.get_by_label("Target").select_option(label="A blank character")
    expect(score(player, "1", "4").locator(".result")).to_have_text("6")


def test_table_draws_the_rows_that_a_row_calls_for(play):
    player = play("lighthouse", "tables/flotsam.html")
    rows = score(player, "4", "1", "3").locator(".drawn li")
    expect(rows).to_have_text(["4: A wreck", "1: Rope", "3: Oar"])


def test_a_drawn_row_is_headed_by_what_it_states(play):
    rows = score(play("ranma", "tables/springs.html"), "8", "8", "1", "0").locator(".drawn li")
    expect(rows).to_have_text(["88: A giant form of the next curse rolled.", "10: Panda"])


def test_listed_faces_are_typed_and_shown_by_name(play):
    player = play(FACES, "rolls/volley.html")
    player.page.locator(".roller").get_by_label("Dice", exact=True).first.fill("2")
    outcome = score(player, "hit and surge, hit")
    expect(outcome.locator(".results dt")).to_have_text(["Hits", "Surges"])
    expect(outcome.locator(".result")).to_have_text(["2", "1"])
    expect(outcome.locator(".dice li")).to_have_text(["Hit and Surge Red die", "Hit Red die"])
    score(player, "hit 3")
    expect(player.page.locator(".roller .bad")).to_contain_text("Blank, Hit or Hit and Surge")


def test_dice_are_typed_as_an_input(play):
    player = play(FACES, "rolls/harm.html")
    expect(score(player, "6 5").locator(".result")).to_have_text("11")
    player.page.locator(".roller").get_by_label("Damage").fill("d8-1")
    expect(score(player, "8").locator(".result")).to_have_text("7")
