"""The builder on a machine so slow that it pauses wherever it can."""

import pytest
from builder_player import button, data_of
from playwright.sync_api import expect

# A second passes at each look at the clock. Work goes on only while the test lets it.
SLOW = """
let now = 0;
performance.now = () => (now += 1000);
const waiting = [];
globalThis.MessageChannel = class {
  port1 = { close() {} };
  port2 = { postMessage: () => waiting.push(this.port1) };
};
globalThis.slice = () => waiting.length > 0 && (waiting.shift().onmessage(), true);
"""
# Spell n costs n.
SPELLS = range(1, 401)
BOOK = """
kinds: {spell: {fields: {cost: int}}, stat: {}}
sections: {stats: {rate: stat}, spells: {pick: spell}}
budgets: {points: {allowed: 9}}
options: {gritty: {}}
stages: {creation: {buy: {stats: {pay: {points: 2}}, spells: {pay: {points: cost}}}}}
entries:
  stat: {wits: {}}
  spell:
    lost: {cost: 1, retired: true}
""" + "".join(f"    spell_{n}: {{cost: {n}}}\n" for n in SPELLS)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    file = tmp_path_factory.mktemp("slow") / "slow.yaml"
    file.write_text(BOOK)
    return file


@pytest.fixture
def player(play, book):
    player = play(book)
    player.page.evaluate(f"() => {{ {SLOW} }}")
    return player


def finish(player):
    player.page.evaluate("() => { while (slice()); }")


def test_presses_and_keys_that_come_before_the_page_is_drawn_all_count(player):
    player.page.get_by_text("Notes and optional rules").click()
    player.press("Raise Wits")
    expect(player.page.locator("body")).to_have_attribute("aria-busy", "true")
    player.press("Raise Wits")
    player.press("Raise Wits")
    player.name.press_sequentially("Ada")
    player.name.fill("Ada Lee")
    player.page.get_by_label("Gritty").click()
    expect(player.budget("Points")).to_contain_text("9 left")  # no press has drawn the page
    finish(player)
    player.press("Lower Wits")
    finish(player)
    expect(player.page.locator("[aria-busy]")).to_have_count(0)
    expect(player.budget("Points")).to_contain_text("5 left")
    expect(player.name).to_have_value("Ada Lee")
    saved = data_of(player.save())
    assert (saved["name"], saved["options"]) == ("Ada Lee", ["gritty"])
    assert saved["creation"] == {"stats": {"wits": "2"}}


def test_what_is_typed_before_the_page_is_drawn_outlasts_a_reload(player):
    player.name.press_sequentially("Ada")
    player.press("Raise Wits")
    player.page.reload()
    expect(player.name).to_have_value("Ada")
    expect(player.budget("Points")).to_contain_text("7 left")


def test_a_second_press_in_a_dialog_that_is_closing_does_nothing(player):
    player.browse("Spells")
    finish(player)
    for name in ("Take: Spell 1", "Take: Spell 2"):
        button(player.dialog, name).press("Enter")
    finish(player)
    expect(player.page.get_by_label("Add spell")).to_be_focused()
    assert data_of(player.save())["creation"] == {"spells": ["spell_1"]}


def test_a_list_that_fills_shows_only_lines_that_stay(player):
    player.press("Raise Wits")
    player.browse("Spells")
    seen = player.page.evaluate("""() => {
        const seen = new Set();
        while (slice()) seen.add(document.querySelector(".ask-body")?.textContent ?? "");
        return [...seen];
    }""")
    assert len(seen) > 10
    assert all(seen[-1].startswith(text) for text in seen)
    expect(player.dialog.locator(".offer .cost")).to_have_count(len(SPELLS))
    affordable = player.dialog.locator(".offers").first.locator(".offer strong")
    expect(affordable).to_have_text([f"Spell {n}" for n in range(1, 8)])


def test_a_search_takes_over_from_a_list_that_is_still_filling(player):
    player.browse("Spells")
    player.page.evaluate("() => { while (!document.querySelector('.offer') && slice()); }")
    player.dialog.get_by_label("Search").fill("spell 399")
    finish(player)
    expect(player.dialog.locator(".offer .cost")).to_have_text(["399 Points"])
    button(player.dialog, "Take anyway: Spell 399").click()
    finish(player)
    expect(player.budget("Points")).to_contain_text("390 over")
