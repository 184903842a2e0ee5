"""On a phone, by keyboard, in both themes and on paper."""

from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from builder_player import BOOKS, PHONE
from playwright.sync_api import expect
from shipped_books import RULES
from thoroughness import sized

TOUR = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [links, overflow, opened] = [new Set(), [0], new Set()];
  const look = () => {
    for (const link of all(".app a")) links.add(link.getAttribute("href"));
    overflow.push(document.documentElement.scrollWidth - 360);
    overflow.push(...all(".ask-body").map((it) => it.scrollWidth - it.clientWidth));
  };
  for (const tab of all(".tabs button")) {
    tab.click();
    for (const panel of all(".panel").filter((it) => !opened.has(it.dataset.key))) {
      opened.add(panel.dataset.key);
      panel.querySelector(":scope > .add, :scope:not([open]) > summary")?.click();
      look();
    }
    look();
  }
  return [[...links], Math.max(...overflow)];
}"""


def lay_out_everything(page):
    """What is out of sight is skipped, and what overflows it is clipped."""
    page.add_style_tag(content="* { content-visibility: visible !important }")


def assert_accessible(page):
    lay_out_everything(page)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def with_mistakes(play, **options):
    player = play("lantern_road", **options)
    player.open(RULES / "lantern_road/sheets/mistakes.yaml")
    assert_accessible(player.page)
    player.browse("Feats")
    assert_accessible(player.page)
    player.press("Close")
    player.go("Sheet")
    assert_accessible(player.page)


def form_and_roller(play, **options):
    player = play("fantasy_hero", **options)
    player.invent("Powers", Name="Spark", Limitations={"Gestures": "1/4"})
    assert_accessible(player.page)
    player = play("lighthouse", "rolls/keep_watch.html", **options)
    player.press("Roll")
    assert_accessible(player.page)


LOOKS = {"light": {"color_scheme": "light"}, "dark": {"color_scheme": "dark", **PHONE}}
QUICK = [(with_mistakes, "dark"), (form_and_roller, "light")]


@pytest.mark.parametrize(
    ("tour", "look"), sized(QUICK, [*QUICK, (with_mistakes, "light"), (form_and_roller, "dark")])
)
def test_axe_finds_nothing(play, tour, look):
    tour(play, **LOOKS[look])


@pytest.mark.parametrize("book", BOOKS)
def test_every_panel_and_list_fits_a_phone_and_links_to_pages_that_exist(play, site_of, book):
    player = play(book, **PHONE)
    player.open(sorted((RULES / book / "sheets").iterdir())[0])
    player.name.fill("Unbroken" * 12)
    lay_out_everything(player.page)
    links, overflow = player.page.evaluate(TOUR)
    pages = {unquote(link.partition("#")[0]) for link in links}
    assert any(page.startswith("entries/") for page in pages)
    assert pages <= site_of(book)[1]
    assert overflow == 0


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
