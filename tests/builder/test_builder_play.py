"""The Play tab. The figures are worked out from the rules in tests/language/skirmish.yaml."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from builder_player import PHONE, SKIRMISH, button, data_of, starting
from playwright.sync_api import expect

ADA = """\
name: Ada
creation:
  stats: {might: 2}
  weapons: [axe, knife]
  merits: [loyal]
state:
  spent:
    stamina: 1  # from the climb
"""
WOLF = "# Lean and grey\nname: <b>Wolf\ncreation: {merits: [lair]}\n"
STATES = """Object.fromEntries(Object.values(localStorage).map((it) => JSON.parse(it).sheet)
  .map((sheet) => [sheet.name, sheet.state ?? {}]))"""


@pytest.fixture
def at_table(play):
    """The last of the sheets is on show."""

    def start(color_scheme="light", **sheets):
        player = play(SKIRMISH, color_scheme=color_scheme, **PHONE)
        # By the keyboard, since two quick taps on one spot count as one.
        player.press = lambda name: button(
            player.dialog if player.dialog.count() else player.page, name
        ).first.press("Enter")
        for name, text in sheets.items():
            player.open_text(text, f"{name}.yaml")
        player.go("Play")
        return player

    return start


def states(player):
    return player.page.evaluate(STATES)


def throw(player, *rounds):
    player.press("Real dice")
    for faces in rounds:
        for box, face in zip(player.dialog.locator(".round input").all(), faces, strict=True):
            box.fill(str(face))
            box.press("Enter")


def assert_fit_for_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_an_attack_changes_both_sheets_and_is_undone_as_one(at_table):
    player = at_table(wolf=WOLF, ada=ADA)
    page, before = player.page, states(player)
    player.press(starting("Axe To hit"))
    player.answer(Target="<b>Wolf")
    assert_fit_for_a_phone(page)
    throw(player, [1], [4])  # 1 + 2 + 2 meets a guard of 5, for 4 + 2 with nothing soaked
    expect(player.dialog.locator(".result")).to_have_text("6")
    expect(player.dialog).to_contain_text("<b>Wolf")
    player.press("Done")
    dazed = [{"pick": "dazed", "lasts": {"round": 2}}]
    hurt = {"spent": {"health": {"normal": 6}}, "gained": {"fury": 5}, "conditions": dazed}
    after = {"Ada": {"spent": {"stamina": 3}}, "<b>Wolf": hurt}
    assert states(player) == after
    assert player.save().read_text("utf-8") == ADA.replace("stamina: 1", "stamina: 3")

    player.press(starting("Axe To hit"))  # at the same target
    player.press("Roll")
    expect(player.dialog).to_contain_text("Attack costs 2 of Stamina")
    player.press("Close")
    assert states(player) == after

    player.press(starting("<b>Wolf"))
    expect(button(page, starting("Health"))).to_contain_text("3 / 9")
    saved = player.save()
    assert saved.read_text("utf-8").startswith(WOLF)
    assert data_of(saved)["state"]["gained"] == {"fury": "5"}
    player.press("Undo")
    expect(player.name).to_have_value("Ada")
    assert states(player) == before
    player.press("Redo")
    page.reload()
    assert states(player) == after
    player.press(starting("Log"))
    player.dialog.locator("summary").click()
    expect(player.dialog.locator(".lines")).to_contain_text("Dice: 1")


def test_pools_and_sections_of_play_by_hand(at_table):
    player = at_table("dark", ada=ADA)
    player.press("Lose 1 Health")
    player.press("Gain 1 Stamina")
    player.press("Lose 1 Edge (Axe)")
    for amount, sort, verb in [(3, "Lasting", "Lose"), (1, "Lasting", "Gain")]:
        player.press(starting("Health"))
        player.dialog.get_by_label("Amount").fill("1.5")
        player.press(verb)
        expect(player.dialog).to_contain_text("Type a whole number")
        player.dialog.get_by_label("Amount").fill(str(amount))
        player.dialog.get_by_label("Sort").select_option(label=sort)
        player.press(verb)
    player.press("Pinned")
    expect(player.dialog).to_contain_text("Prone")
    player.press("Close")
    for name in ("Prone", "Dazed", "Dazed", "Bear", "Mouse", "Knife", "Aided"):
        player.press(name)
    player.answer(Points=2)
    player.dialog.get_by_label("Ends after").fill("3")
    player.press("Add")
    assert states(player)["Ada"] == {
        "spent": {"health": {"normal": 1, "lasting": 2}, "edge": {"axe": 1}},
        "conditions": ["prone", {"pick": {"aided": {"points": 2}}, "lasts": {"round": 3}}],
        "shape": "mouse",
        "wielded": ["knife"],
    }
    expect(button(player.page, starting("Axe To hit"))).to_contain_text("To hit 4")  # 0 + 2 + 2
    expect(button(player.page, "Suffer")).to_have_count(0)
    assert_fit_for_a_phone(player.page)


def test_a_typed_opponent_the_order_of_turns_and_time_for_all(at_table):
    player = at_table(ada=ADA)
    player.press(starting("Knife To hit"))
    player.press("New opponent…")
    player.dialog.get_by_text("Stats", exact=True).click()
    player.answer(Agility="quick")
    player.press("Add")
    expect(player.dialog.get_by_role("alert")).to_contain_text("quick")
    player.answer(Agility=3)
    player.press("Add")
    throw(player, [4])  # 4 + 2 is short of a guard of 7
    expect(player.dialog.locator(".result")).to_have_text("0")
    player.press("Done")
    player.press("Turn order…")
    player.dialog.get_by_role("group", name="Ada").get_by_label("Weapon").select_option(label="Axe")
    throw(player, [4, 3])  # they tie at 3, and agility decides
    expect(player.page.locator(".seats button")).to_contain_text(["1 Opponent", "2 Ada"])
    player.press("All: Sleep")
    assert states(player) == {"Ada": {"spent": {"edge": {"knife": 1}}}, "Opponent": {}}


def test_a_link_means_a_kept_character(at_table):
    player = at_table(wolf=WOLF, ada=f"{ADA}  crew: ../party/wolf.yaml\n  allies: [gone.yaml]\n")
    page = player.page
    expect(button(page, starting("Axe To hit"))).to_contain_text("To hit 5")  # loyal, with a lair
    expect(page.get_by_role("group", name="Allies")).to_contain_text("No kept character")
    player.press("Remove gone.yaml")
    player.press("New opponent…")
    player.answer(Name="Old Bo")
    player.press("Add")
    page.get_by_label("Choose Allies").select_option(label="Old Bo")
    player.press("Rally")
    own = {"spent": {"stamina": 1}, "crew": "../party/wolf.yaml", "allies": ["old_bo.yaml"]}
    assert states(player) == {
        "Ada": own,
        "<b>Wolf": {"spent": {"stamina": 1}},
        "Old Bo": {"conditions": [{"pick": {"aided": {"points": 2}}, "lasts": {"fight": 1}}]},
    }
    player.press(starting("Old Bo"))
    player.name.fill("Bo")
    assert player.save().name == "old_bo.yaml"


def test_what_cannot_be_read_is_cleared_part_by_part(at_table):
    state = (
        "state:\n  spent: {stamina: 1, edge: {axe: 1}}\n  wielded: axe\n  mood: low\n"
        "  conditions: [prone, {pick: dazed, lasts: {week: 1}}]\n"
    )
    player = at_table(wolf=WOLF + state, ada=ADA)
    player.press(starting("Axe To hit"))
    player.answer(Target="<b>Wolf")
    player.press("Roll")
    expect(button(player.dialog, "Clear this")).to_have_count(4)
    player.press("Clear this")
    player.press(starting("<b>Wolf"))
    for left in (3, 2, 1):
        expect(button(player.page, "Clear this")).to_have_count(left)
        player.press("Clear this")
    assert states(player)["<b>Wolf"] == {"spent": {"stamina": 1}, "conditions": ["prone"]}


def test_a_book_without_play_has_no_such_tab(play):
    expect(play("lighthouse").page.locator(".tabs button")).to_have_text(
        ["Youth", "Watches", "Sheet"]
    )
