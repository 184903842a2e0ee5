"""How the page presents a rulebook's prices, refusals and less usual rules."""

from builder_player import PHONE, button, data_of, starting, verdict_of
from playwright.sync_api import expect


def test_refusal_says_why_and_the_gm_can_waive_it(play):
    player = play("lighthouse")
    player.browse("Knacks")
    steady = player.offer("Steady")
    expect(steady.locator(".reason")).to_contain_text("Nerve")
    link = steady.get_by_role("link", name="See the rule").get_attribute("href")
    assert link == "entries/knack/steady.html#entries.knack.steady.requires"
    button(steady, "Take anyway: Steady").click()
    expect(player.standing).to_have_text("1 problem")

    player.press("The GM allows it…")
    player.answer(**{"The GM's reason": "Born in a storm."})
    player.confirm("Waive it")
    expect(player.standing).to_have_text("Legal")
    assert verdict_of("lighthouse", player.save())["valid"]


def test_offers_are_sorted_by_what_stands_in_their_way(play):
    player = play("lighthouse")
    player.open_text("youth: {traits: {nerve: 4}, lores: {tides: 2}, knacks: [steady]}")
    player.browse("Knacks")
    expect(player.dialog.locator(".balance")).to_have_text("Points: 1 left")
    shown = player.dialog.locator("h3, .offer strong")
    expect(shown).to_have_text(["Favourite", "Too expensive", "Unshaken", "Taken", "Steady"])


def test_rating_past_its_limit_is_refused_and_nothing_changes(play):
    player = play("lighthouse")
    player.rate("Traits", Nerve=4)
    player.press("Raise Nerve (not allowed now)")
    expect(player.dialog).to_contain_text("at most 4")
    player.press("Close")
    assert data_of(player.save())["youth"] == {"traits": {"nerve": "4"}}


def test_rating_put_back_leaves_no_trace_and_undo_restores_it(play):
    player = play("lighthouse")
    player.press("Raise Nerve")
    player.press("Lower Nerve")
    assert data_of(player.save()) == {"rulebook": "lighthouse"}
    player.press("Undo")
    expect(player.budget("Points")).to_contain_text("8 left")
    player.press("Redo")
    expect(player.budget("Points")).to_contain_text("10 left")


def test_specialties_unlisted_ratings_halves_and_options(play):
    player = play("lighthouse")
    player.press("Add Tongues…")
    player.answer(Tongue="Gull")
    player.confirm("Add")
    player.press("Raise Tongues (Gull)")
    player.press("Add your own lore…")
    player.answer(Name="Knots")
    player.confirm("Add")
    player.press("Raise Knots")
    player.press("Raise Knots")
    player.press("Use Omens")
    player.rate("Portents", Tides=1)
    expect(player.budget("Points")).to_contain_text("6 1/2 left")

    file = player.save()
    assert verdict_of("lighthouse", file)["valid"]
    assert data_of(file)["options"] == ["omens"]
    assert data_of(file)["youth"] == {
        "traits": {"tongues": {"Gull": "2"}},
        "lores": {"Knots": "3/2"},
        "portents": {"tides": "1"},
    }


def test_budget_that_resets_selling_and_dormant_picks(play):
    player = play("lighthouse")
    player.rate("Traits", Nerve=2)
    player.go("Watches")
    player.take("Knacks", "Steady")
    expect(player.budget("Hours")).to_contain_text("2 left of 3")
    player.press("Add a step")
    expect(player.budget("Hours")).to_contain_text("3 left of 3")
    player.press("Lower Nerve")
    expect(player.budget("Hours")).to_contain_text("4 left")
    expect(player.panel("Knacks")).to_contain_text("Dormant")
    player.press("Step 1")
    expect(player.budget("Hours")).to_contain_text("2 left of 3")
    player.press("Remove this step")
    assert data_of(player.save())["watches"] == [{"traits": {"nerve": "1"}}]


def test_long_lists_are_searched(play, tmp_path):
    many = range(1010)
    (tmp_path / "vast.yaml").write_text(
        "kinds: {spell: {}, skill: {}}\n"
        "sections: {spells: {pick: spell}, skills: {rate: skill}}\n"
        "budgets: {points: {allowed: 9}}\n"
        "stages: {creation: {buy: {spells: {pay: {points: 2}}, skills: {pay: {points: 1}}}}}\n"
        "entries:\n"
        f"  spell: {{{', '.join(f'spell_{n}: {{}}' for n in many)}}}\n"
        f"  skill: {{{', '.join(f'skill_{n}: {{}}' for n in many)}}}\n"
    )
    player = play(tmp_path / "vast.yaml")
    player.browse("Spells")
    expect(player.dialog).to_contain_text("Search to see the other 970.")
    player.dialog.get_by_label("Search").fill("spell 399")
    expect(player.dialog.locator(".offer .cost")).to_have_text(["2 Points"])
    player.press("Take: Spell 399")
    player.press("Add skill…")
    player.answer(Skill="Skill 7")
    player.confirm("Add")
    player.press("Raise Skill 7")
    assert data_of(player.save())["creation"] == {
        "spells": ["spell_399"],
        "skills": {"skill_7": "2"},
    }


def test_text_stays_text(play):
    markup = "<img src=x onerror=alert(1)>"
    player = play("lighthouse")
    player.name.fill(markup)
    player.browse("Knacks")
    expect(player.dialog).to_contain_text(f"Calm {markup}.")
    assert player.page.locator("img").count() == 0
    player.press(starting("Make your own"))
    player.answer(Name=markup, Cost=1)
    player.confirm()
    player.go("Sheet")
    expect(player.page.locator(".printed")).to_contain_text(f"Sight {markup}")
    expect(player.page.locator(".printed h1")).to_have_text(markup)
    assert player.page.locator("img").count() == 0


def test_a_warning_is_seen_on_a_phone_and_leaves_the_character_legal(play):
    player = play("lighthouse", **PHONE)
    player.open_text("start:\n  lores: {tidez: 1}\n")
    expect(player.standing).to_have_text("Legal, with 1 warning")
    expect(player.panel("Lores").locator(".badge")).to_have_text("1 warning")
    expect(player.panel("Lores").locator(".problem.warning")).to_contain_text("tides")
    player.standing.click()
    player.press("Go to Starting point: Lores")
    expect(player.panel("Lores")).to_be_in_viewport()


def test_what_nothing_could_have_given_is_marked_and_can_be_removed(play, tmp_path):
    book = tmp_path / "heirs"
    book.mkdir()
    (book / "rulebook.yaml").write_text(
        "title: Heirs\n"
        "kinds: {house: {}, relic: {}}\n"
        "entries:\n"
        "  house: {tudor: {grants: [{give: crown, to: relics}]}}\n"
        "  relic: {crown: {}}\n"
        "sections: {houses: {pick: house}, relics: {pick: relic}}\n"
        "stages: {birth: {buy: {houses: {}}}}\n"
    )
    player = play(book)
    player.open_text("start: {relics: [crown]}\n")
    expect(player.standing).to_have_text("Legal, with 1 warning")
    expect(player.panel("Relics").locator(".problem.warning")).to_contain_text("Crown")
    player.press("Remove Crown")
    expect(player.standing).to_have_text("Legal")
