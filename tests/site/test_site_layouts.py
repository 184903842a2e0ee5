"""Each type of page fits a phone, and passes axe-core in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from thoroughness import sized

PHONE, DESK = {"width": 360, "height": 700}, {"width": 1400, "height": 900}
PAGES = """
    index ranma/index orchard/chapters/seasons lantern_road/stages orchard/stages/mastery
    orchard/sections orchard/sections/skills orchard/budgets ranma/checks ranma/derived
    ranma/options lantern_road/bonus_types orchard/kinds windfall/kinds/craft orchard/kinds/lore
    orchard/entries/craft/grafting ranma/entries/token/source large/graphs/feat/3 orchard/rolls
    orchard/rolls/picking fantasy_hero/rolls/starting_silver windfall/tables/yields
    orchard/formulas orchard/examples ranma/sheets/mistakes fantasy_hero/claims orchard/rulings
    ranma_critical/rolls windfall/changes orchard/glossary orchard/credits orchard/book
"""
# Between them, these have the colours of prose, lists, graphs, charts, verdicts and changes.
COLOURED_PAGES = """
    index orchard/chapters/seasons windfall/kinds/craft orchard/entries/craft/grafting
    orchard/rolls/picking ranma/sheets/mistakes fantasy_hero/claims windfall/changes
"""
CONTRASTED = sized(COLOURED_PAGES, PAGES)
LONG_PAGES = """
    ranma/stages ranma/kinds/maneuver ranma/kinds/token ranma/kinds/style ranma/tables/springs
    ranma/rolls/action ranma/formulas ranma/chapters/combat ranma_critical/index
    ninja/book maniakku/book marked_up/book marked_up/entries/spell/flame
"""


def overflow(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    return [f"{page.url} is {width} px wide"] * (width > page.viewport_size["width"])


def violations(page, colours=True):
    options = {"resultTypes": ["violations"], "rules": {"color-contrast": {"enabled": colours}}}
    found = Axe().run(page, options=options).response["violations"]
    return [f"{page.url}: {it['id']}: {it['nodes'][0]['html']}" for it in found]


@pytest.mark.parametrize(
    ("theme", "viewport", "paths"),
    [("light", PHONE, PAGES), ("dark", DESK, CONTRASTED)],
    ids=["light", "dark"],
)
def test_each_type_of_page_fits_and_passes_axe(new_page, on_disk, theme, viewport, paths):
    page = new_page(color_scheme=theme, viewport=viewport)
    found = []
    for path in paths.split():
        page.goto(f"{on_disk}/{path}.html")
        found += overflow(page) + violations(page, colours=path in CONTRASTED.split())
    page.goto(f"{on_disk}/orchard/index.html")
    page.keyboard.press("/")
    page.keyboard.type("craft")
    page.get_by_role("option").first.wait_for()
    assert found + violations(page) == []


def test_long_pages_fit_a_phone(new_page, on_disk):
    page = new_page(viewport=PHONE)
    for path in LONG_PAGES.split():
        page.goto(f"{on_disk}/{path}.html")
        assert overflow(page) == []
