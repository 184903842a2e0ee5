"""Answering grants, naming owned picks, ladders, derived values, records and dice."""

from builder_player import button, data_of, verdict_of
from playwright.sync_api import expect

CARAVAN = "../js/games/caravan.yaml"


def legal_sheet(player):
    expect(player.standing).to_have_text("Legal")
    file = player.save()
    assert verdict_of(CARAVAN, file)["valid"]
    return data_of(file)


def line(player, section, name):
    return player.panel(section).locator(".picks > li", has_text=name)


def test_a_grant_is_answered_in_a_section_that_the_stage_does_not_sell(play):
    player = play(CARAVAN)
    expect(player.page.locator('.panel[data-key="knacks"]')).to_have_count(0)
    player.panel("Traits").get_by_label("Wits", exact=True).select_option("d6")
    player.take("Jobs", "Scout")
    expect(player.standing).to_have_text("Not finished")
    expect(player.panel("Knacks").locator(".question .what")).to_have_text(
        ["Scout gives you Homeland, with a choice to make.", "Scout gives you 2 to choose."]
    )

    player.press("Choose Homeland from Scout")
    expect(player.dialog.locator("label")).to_have_text(["Land"])
    player.answer(Land="Marsh")
    player.confirm()
    for name, offered in [("Swim", ["Climb", "Swim", "Haggle"]), ("Climb", ["Climb", "Haggle"])]:
        player.press("Choose Knacks from Scout")
        expect(player.dialog.locator(".offer:has(.primary) strong")).to_have_text(offered)
        button(player.dialog, f"Take: {name}").click()

    expect(player.page.locator(".question")).to_have_count(0)
    expect(line(player, "Knacks", "Swim").locator(".facts-line")).to_have_text("From Scout")
    assert legal_sheet(player)["creation"] == {
        "traits": {"wits": "d6"},
        "jobs": ["scout"],
        "knacks": [{"homeland": {"land": "marsh"}}, "swim", "climb"],
    }


def test_an_option_that_another_source_gives_is_set_apart(play):
    player = play(CARAVAN)
    player.open_text("creation: {jobs: [scout, guard], traits: {wits: d6}}")
    player.press("Choose Knacks from Scout")
    shown = player.dialog.locator("h3, .offer strong")
    expect(shown).to_have_text(["Swim", "Haggle", "Taken", "Climb"])


def test_references_name_one_copy(play):
    player = play(CARAVAN)
    player.open_text("creation: {gear: [{pack: red}, {pack: blue}, {name: Sack, weight: 3}]}")
    player.take("Gear", "Sword", Inside="Pack (Label: blue)")
    expect(line(player, "Gear", "Label: red")).to_contain_text("Heft: 2")
    expect(line(player, "Gear", "Label: blue").first).to_contain_text("Heft: 3")

    player.take("Held", "Pack (Label: blue)", Hand="Left")
    player.take("Held", "Sack")
    button(line(player, "Held", "Sack"), "Edit Sack").click()
    player.answer(Hand="Right")
    player.confirm("Keep")
    step = legal_sheet(player)["creation"]
    assert step["gear"][-1] == {"sword": {"inside": {"pack": {"label": "blue"}}}}
    assert step["held"] == [
        {"pack": {"label": "blue", "hand": "left"}},
        {"name": "Sack", "hand": "right"},
    ]


def test_a_grant_may_ask_for_one_of_the_picks_that_are_owned(play):
    player = play(CARAVAN)
    player.open_text("{creation: {jobs: [guard]}, road: [{coins: 2, jobs: [veteran]}]}")
    player.go("Road")
    player.press("Choose Mastery from Veteran")
    expect(player.dialog.locator(".offer strong")).to_have_text(["Arms", "Climb"])
    button(player.dialog, "Take: Climb").click()
    assert legal_sheet(player)["road"][0]["mastery"] == ["climb"]


def test_ratings_go_by_their_labels_and_show_their_values(play):
    player = play(CARAVAN)
    player.open_text("creation: {traits: {vigour: 2}, skills: {riding: very good}, gear: [girdle]}")
    vigour = player.panel("Traits").locator('.rating[data-key="Vigour"]')
    expect(vigour.get_by_role("combobox")).to_have_value("d6")
    expect(player.panel("Skills").get_by_role("combobox")).to_have_value("Very Good")
    expect(vigour.locator(".values")).to_have_text("Edge: 2")  # the girdle makes it d10, or 4
    player.press("Raise Vigour")
    player.press("Lower Riding")
    step = legal_sheet(player)["creation"]
    assert (step["traits"], step["skills"]) == ({"vigour": "d8"}, {"riding": "Good"})
    player.go("Sheet")
    expect(player.page.locator(".printed")).to_contain_text("d10 (d8 without bonuses)")


def test_granted_gear_is_used_up_in_a_later_step(play):
    player = play(CARAVAN)
    player.take("Jobs", "Guard")
    expect(player.page.get_by_role("button", name="Give up")).to_have_count(0)
    player.go("Road")
    player.press("Give up one Arrow")
    expect(line(player, "Gear", "Quantity")).to_contain_text("Quantity: 2")
    assert legal_sheet(player)["road"] == [{"drop": {"gear": ["arrow"]}}]


def test_only_a_character_without_history_states_its_records(play):
    player = play(CARAVAN)
    player.go("Road")
    player.browse("Knacks")
    button(player.dialog, "Take: Arms").click()
    expect(player.dialog).to_have_count(0)

    player.open_text("start: {level: 5}")
    player.take("Knacks", "Swim", Slot=2)
    assert legal_sheet(player)["start"]["knacks"] == [{"swim": {"slot": "2"}}]


def test_dice_are_typed_and_checked(play):
    player = play(CARAVAN)
    player.invent("Gear", Name="Flail", Damage="2d")
    expect(player.dialog).to_contain_text("Expected dice such as 2d6+1")
    player.answer(Damage="d8+2")
    player.confirm()
    expect(line(player, "Gear", "Flail")).to_contain_text("To hit: 3")
    assert legal_sheet(player)["creation"]["gear"] == [{"name": "Flail", "damage": "d8+2"}]


def test_what_belongs_to_play_is_neither_offered_nor_touched(play, tmp_path):
    (tmp_path / "duel.yaml").write_text("""
        kinds: {knack: {}, condition: {}}
        entries: {knack: {feint: {}}, condition: {prone: {}}}
        sections: {knacks: {pick: knack}, conditions: {pick: condition, play: true}}
        stages: {creation: {buy: {knacks: {}}}}
    """)
    player = play(tmp_path / "duel.yaml")
    state = "state: {conditions: [prone, prnoe_x]}  # round 2\n"
    player.open_text(f"start: {{notes: met on the road}}\n{state}")
    expect(player.page.locator(".panel h3")).to_have_text(["Knacks"])
    expect(player.page.get_by_role("button", name="Take it off the sheet")).to_have_count(0)
    player.take("Knacks", "Feint")
    assert player.save().read_text("utf-8").endswith(f"feint]}}\n{state}")
