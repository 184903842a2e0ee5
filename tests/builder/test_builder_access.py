"""On a phone, by keyboard, in both themes and on paper."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from builder_player import BOOKS, PHONE, RULES
from playwright.sync_api import expect

OVERFLOW = """() => Math.max(
  document.documentElement.scrollWidth - 360,
  ...[...document.querySelectorAll(".ask-body")].map((it) => it.scrollWidth - it.clientWidth),
)"""


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"]
)
def test_axe_finds_nothing(play, site_of, options):
    player = play("lantern_road", **options)
    player.open(RULES / "lantern_road/sheets/mistakes.yaml")
    assert_accessible(player.page)
    player.browse("Feats")
    assert_accessible(player.page)
    player.press("Close")
    player.go("Character sheet")
    assert_accessible(player.page)
    player.page.goto((site_of("fantasy_hero")[0] / "builder.html").as_uri())
    player.invent("Powers", Name="Spark", Limitations={"Gestures": "1/4"})
    assert_accessible(player.page)
    player.page.goto((site_of("lighthouse")[0] / "rolls/keep_watch.html").as_uri())
    player.press("Roll")
    assert_accessible(player.page)


@pytest.mark.parametrize("book", BOOKS)
def test_nothing_overflows_a_phone(play, book):
    player = play(book, **PHONE)
    player.open(sorted((RULES / book / "sheets").iterdir())[-1])
    player.name.fill("Unbroken" * 12)
    for tab in player.page.locator(".tabs button").all():
        tab.click()
        assert player.page.evaluate(OVERFLOW) <= 0, tab.inner_text()


def test_keyboard_alone(play):
    player = play("lighthouse")
    page = player.page

    def tab_to(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.ariaLabel") == name:
                return
        pytest.fail(f"Tab never reaches {name}")

    tab_to("Raise Nerve")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    tab_to("Add knack")
    page.keyboard.press("Enter")
    tab_to("Take: Steady")
    page.keyboard.press("Enter")
    expect(player.budget("Points")).to_contain_text("5 left")
    expect(page.get_by_label("Add knack")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_label("Remove Steady")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Add knack")).to_be_focused()


def test_paper_has_the_whole_character_and_no_controls(play):
    player = play("ranma")
    player.open(RULES / "ranma/sheets/veteran.yaml")
    player.page.emulate_media(media="print")
    assert player.page.locator("button:visible, input:visible").count() == 0
    printed = player.page.locator("main").inner_text()
    for words in ("Master Fude", "Combat Calligraphy", "Seal Script", "Experience left"):
        assert words in printed
