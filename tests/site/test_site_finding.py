"""Search and filters on small books, and what the site of an overlay says of its base."""

import pytest
from playwright.sync_api import expect
from publishing import build_files, holding
from site_books import reading, source

FAR_APART = "Birds are flying. " + "Much else is said here. " * 9 + "Nobody likes a kick."
CORE = {
    "title": "Core",
    "chapters": {"rest": {"file": "rest.md"}},
    "kinds": {
        "move": {},
        "arm": {
            "fields": {
                "cost": "int",
                "metal": "optional bool",
                **dict.fromkeys(("reach", "heft", "noise"), "optional one of low, high"),
            }
        },
    },
    "entries": {
        "move": {
            "essay": {"text": FAR_APART},
            "flying_tackle": {},
            "power_kick": {},
            "leap": {"text": "Land with a flying kick."},
            "spark": {"text": "彼は火の魔法を使う。"},
            "law": {"text": "法と悪魔。"},
            "ambush": {"secret": True},
        },
        "arm": {
            "axe": {"cost": 8, "metal": True, "reach": "low", "heft": "high", "noise": "high"},
            "pin": {"cost": 1, "metal": True, "reach": "low", "heft": "high", "noise": "high"},
            "oar": {"cost": 2, "reach": "high"},
        },
    },
    "formulas": {"days": 1, "weeks": "7 * days", "hours": 5, "markup": 3},
    "sections": {"arms": {"pick": "arm"}},
    "budgets": {"coins": {"allowed": 99}},
    "stages": {"making": {"buy": {"arms": {"pay": {"coins": "cost * markup"}}}}},
}
REST = "Rest {{ weeks }} days, {{ hours }} hours, 3 times. Know {{ count(move) }} moves."
HOUSE = {
    "title": "House",
    "extends": "core",
    "site": {"bases": {"core": "../core"}},
    "text": "It takes {{ days }} days.",
    "entries": {"arm": {"flying_net": {"cost": 4}}},
    "change": {"formulas.days": 2, "entries.arm.axe.cost": 10, "formulas.markup": 4},
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finding")
    rest = f"{REST}\n\n![[arm where cost > 1]]"
    files = {"core/rulebook.yaml": CORE, "core/rest.md": rest, "house.yaml": HOUSE}
    result = build_files(folder, files, "core", "house.yaml")
    assert result.ok, [problem.message for problem in result.problems]
    return folder / "out/site"


def found(page, query):
    page.get_by_role("combobox", name="Search").fill(query)
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("found")
    return page.locator("#results strong").all_inner_texts()


def rows(page):
    return page.locator(".filters tbody tr:visible th a").all_inner_texts()


def test_the_changes_page_gives_the_old_and_the_new_and_links_to_the_base(sites):
    said = reading(sites / "house/changes.html")
    assert "Axe Cost: from 8 to 10." in said and "Days Changed from 1 to 2." in said
    assert 'href="../core/index.html" rel="noreferrer">Core' in source(sites / "house/changes.html")


def test_every_figure_that_differs_is_marked_and_no_other(sites):
    chapter = reading(sites / "house/chapters/rest.html")
    assert "Rest 14 (was 7) days, 5 hours, 3 times. Know 6 moves." in chapter
    assert "10 (was 8)" in chapter and chapter.count("(was") == 2
    assert "It takes 2 (was 1) days." in reading(sites / "house/index.html")
    assert "8 (was 6) Coins" in reading(sites / "house/entries/arm/oar.html")
    assert "(was" not in reading(sites / "house/entries/arm/flying_net.html")
    pages = {path.name: source(path) for path in sites.glob("core/**/*.html")}
    assert holding(pages, "(was") == []


def test_an_entry_says_which_book_it_is_from(sites):
    assert "From House." in reading(sites / "house/entries/arm/flying_net.html")
    assert "From Core." in reading(sites / "house/entries/arm/axe.html")
    assert "../../../core/entries/arm/axe.html" in source(sites / "house/entries/arm/axe.html")
    assert "From " not in reading(sites / "core/entries/arm/axe.html")


def test_a_table_and_the_search_are_filtered_by_book(page, sites):
    page.goto((sites / "house/kinds/arm.html").as_uri())
    page.get_by_role("main").get_by_label("Book", exact=True).select_option("House")
    assert rows(page) == ["Flying Net"]
    page.keyboard.press("Control+k")
    assert {"Flying Net", "Flying Tackle"} <= set(found(page, "flying"))
    page.get_by_role("dialog").get_by_label("Book", exact=True).select_option(label="House")
    assert found(page, "flying") == ["Flying Net"]


def test_search_puts_a_phrase_then_names_before_words_that_are_far_apart(page, sites):
    page.goto((sites / "core/index.html").as_uri())
    page.keyboard.press("/")
    first, *names, last = found(page, "flying kick")
    assert (first, set(names), last) == ("Leap", {"Flying Tackle", "Power Kick"}, "Essay")
    assert found(page, "魔法") == ["Spark"]
    expect(page.locator("#results mark")).to_have_text(["魔", "法"])
    assert set(found(page, "魔")) == {"Spark", "Law"}


def test_a_flag_is_found_by_its_name_and_a_phone_shows_the_filters_in_use(new_page, sites):
    page = new_page(viewport={"width": 320, "height": 700})
    address = (sites / "core/kinds/arm.html").as_uri()
    page.goto(f"{address}?q=metal")
    assert rows(page) == ["Axe", "Pin"]
    page.goto(f"{address}?with.noise=high&with.heft=high&sort=noise")
    for label in ("Noise", "Heft"):
        expect(page.get_by_label(label, exact=True)).to_be_in_viewport(ratio=1)
    expect(page.locator("[aria-sort]")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Filters").click()
    expect(page.get_by_label("Reach", exact=True)).to_be_in_viewport(ratio=1)
