"""Search, filters, themes and the places that a site works from, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

DRAWN_WIDTH = "image => (image.scrollIntoView(), image.decode()).then(() => image.naturalWidth)"


def search(page, query):
    page.keyboard.press("/")
    page.keyboard.type(query)
    return page.get_by_role("listbox").get_by_role("option")


def names(page):
    return page.locator(".filters tbody tr:visible th").all_inner_texts()


@pytest.fixture(params=["on_disk", "hosted"])
def root(request):
    return request.getfixturevalue(request.param)


def test_a_look_up_needs_nothing_from_elsewhere(page, root):
    asked, failed = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: failed.append(request.failure))
    page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
    page.goto(f"{root}/index.html")
    page.get_by_role("link", name="Orchard Keepers").click()
    page.get_by_role("main").get_by_role("link", name="Seasons", exact=True).click()
    assert page.get_by_alt_text("A pear").evaluate(DRAWN_WIDTH) > 0
    expect(page.get_by_role("link", name="A far-off picture")).to_be_visible()
    search(page, "scion").first.click()
    expect(page.locator("h1")).to_contain_text("Grafting")
    page.goto(f"{root}/orchard/rolls/picking.html")
    assert [url for url in asked if not url.startswith((root, "blob:"))] == []
    assert set(failed) <= {"net::ERR_ABORTED"}, "only leaving a page may end a request"


def test_search_finds_names_text_and_headings_in_spite_of_typos(page, on_disk):
    page.goto(f"{on_disk}/ranma/entries/maneuver/jump.html")
    results = search(page, "")
    for query, first in {
        "jump": "Jump",
        "hummingb": "Hummingbird Strike",
        "powr kik": "Power Kick",
        "jmup": "Jump",
        "cats feet": "Cat's Feet",
        "dexterty": "Dexterity",
        "an attack": "An attack",
        "barred from the air": "Jump",
    }.items():
        page.get_by_role("combobox").fill(query)
        expect(results.first.locator("strong")).to_have_text(first)
    page.get_by_role("combobox").fill("zzzzqq")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing found")


def test_search_ignores_accents_and_leads_to_a_heading(page, on_disk):
    page.goto(f"{on_disk}/orchard/index.html")
    expect(search(page, "creme").first).to_contain_text("Pressing")
    page.get_by_role("combobox").fill("braziers")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_text("Frost")


def test_search_works_from_the_keyboard(page, on_disk):
    page.goto(f"{on_disk}/ranma/index.html")
    second = search(page, "jump").nth(1)
    address = second.evaluate("link => link.href")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("Control+k")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(second).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    expect(page).to_have_url(address)


def test_filters_are_kept_in_the_address(new_page, root):
    page = new_page()
    page.goto(f"{root}/orchard/kinds/craft.html")
    page.get_by_label("Season", exact=True).select_option("autumn")
    assert names(page) == ["Pressing", "Cider", "Blending"]
    page.get_by_label("Filter this list").fill("press")
    for _ in range(2):
        page.get_by_role("button", name="Days").click()
    assert names(page) == ["Cider", "Pressing"]

    other = new_page()
    other.goto(page.evaluate("location.href"))
    assert names(other) == ["Cider", "Pressing"]
    expect(other.get_by_label("Filter this list")).to_have_value("press")
    other.get_by_role("button", name="Clear").click()
    assert len(names(other)) == 5
    expect(other).to_have_url(re.compile(r"\?sort=days\.down$"))


def test_figures_sort_by_size_with_blanks_last(page, on_disk):
    page.goto(f"{on_disk}/orchard/kinds/craft.html?sort=days")
    assert names(page) == ["Pruning", "Pressing", "Cider", "Blending", "Grafting"]
    page.get_by_role("button", name="Mood").click()
    assert names(page)[:2] == ["Pruning", "Grafting"]
    page.get_by_role("button", name="Mood").click()
    assert names(page)[:2] == ["Grafting", "Pruning"]


def test_a_phone_without_scripts_can_find_and_read_an_entry(new_page, on_disk):
    page = new_page(java_script_enabled=False, viewport={"width": 360, "height": 700})
    page.goto(f"{on_disk}/ranma/index.html")
    page.get_by_role("button", name="Contents").click()
    page.locator("#menu").get_by_role("link", name="Basic maneuvers").click()
    expect(page.locator(".filters tbody tr").nth(30)).to_be_visible()
    page.get_by_role("link", name="Search").click()
    page.get_by_role("link", name="Power Kick").click()
    expect(page.get_by_role("main")).to_contain_text(re.compile(r"Creation\s*2 Maneuver points"))


def test_the_theme_follows_the_system_until_it_is_switched(new_page, hosted):
    def is_dark():
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", paper)[0]) < 128

    page = new_page(color_scheme="dark")
    page.goto(f"{hosted}/orchard/index.html")
    assert is_dark()
    page.emulate_media(media="print")
    assert not is_dark()
    page.emulate_media(media="screen")
    page.get_by_label("Switch between light and dark").click()
    page.goto(f"{hosted}/orchard/stages.html")
    assert not is_dark()


def test_an_author_sets_the_colour_the_logo_and_a_stylesheet(page, on_disk):
    page.goto(f"{on_disk}/orchard/entries/craft/cider.html")
    expect(page.locator("h1")).to_have_css("letter-spacing", "2px")
    assert page.locator(".brand img").evaluate(DRAWN_WIDTH) > 0
    colour = page.locator(".facts dd a").first.evaluate("link => getComputedStyle(link).color")
    red, green, blue = map(int, re.findall(r"\d+", colour))
    assert 128 > red >= green > 4 * blue, "a yellow that is dark enough to read"


def test_the_printed_book_has_no_controls_and_nothing_cut_off(new_page, on_disk):
    page = new_page(viewport={"width": 680, "height": 900})
    page.emulate_media(media="print")
    page.goto(f"{on_disk}/ranma/book.html", timeout=60_000)
    assert page.locator(":is(header, nav, th button, summary):visible").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 680
