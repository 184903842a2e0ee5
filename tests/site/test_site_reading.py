"""What the pages say."""

import re

import pytest
from shipped_books import SHIPPED
from site_books import reading, source

NOT_ENGLISH = re.compile(
    r"\w_\w|[<>=!]=|\{\{|\[\[|\b(?:this|owner|old)\.\w|\b(?:sum|count|any|all|min|max|floor|ceil)\("
    r"|\bthen \S+ else\b| for \w in |\w \* \w|(?:^|: )(?:None|True|False)\s*$|\w\(\)"
    r"| \?|Fraction\(|Phrase\("
)


@pytest.fixture
def read(site):
    return lambda path: reading(site / f"{path}.html")


@pytest.mark.parametrize(
    "raw",
    ["power_kick", "a >= 2", "sum(x)", "this.cost", "if a then b else c", "2 * new", "{{ x }}"],
)
def test_formula_syntax_is_recognised(raw):
    assert NOT_ENGLISH.search(raw)


@pytest.mark.parametrize("book", [*SHIPPED, "orchard", "large"])
def test_no_page_shows_formula_syntax_or_snake_case(site, book):
    found = [
        f"{page.name}: {line}"
        for page in sorted((site / book).rglob("*.html"))
        for line in reading(page).splitlines()
        if NOT_ENGLISH.search(line)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("path", "passages"),
    {
        "orchard/entries/craft/grafting": [
            "It takes 10 days.",
            "Season early spring",
            "Mood +2",
            "Requires Pruning and Botany 2 or more",
            "Apprenticeship 10 Days",
            "Mastery Days equal to 10 + Climbing",
            "Ruling: Whip and tongue",
            "Either will do.",
        ],
        "orchard/entries/craft/pruning": [
            "Needed for Grafting",
            "Counts towards Cider",
            "Mastery Not available",
            "Chapters Seasons",
        ],
        "orchard/entries/craft/cider": ["Grants +1 Botany"],
        "orchard/entries/craft/blending": ["Days 5", "Days: a whole number from 5 to 9"],
        "orchard/entries/skill/botany": [
            "Raised by Cider",
            "Apprenticeship 2 Days per increase (up to 2)",
            "Mastery 6 12 18 24",
        ],
        "orchard/entries/lore/fruit": ["Requires Roots → Bark or Bees"],
        "orchard/kinds/lore": ["Fruit Roots → Bark or Bees"],
        "orchard/stages": [
            "1. Apprenticeship",
            "Days 30",
            "Skills Days per increase: Climbing 1; Botany 2 Up to 2",
            "Climbing 3 6 9 12",
        ],
        "orchard/formulas": ["Trees × 3 ÷ 2, rounded up", "Result 0 2 3 5 6"],
        "orchard/rolls/picking": ["Result 2d6", "7 16.67% 58.33%", "The average is 7."],
        "orchard/sheets/hazel": ["Skills Botany 2", "Grafting 10 Days"],
        "orchard/credits": ["Written for these tests", "CC0"],
        "orchard/rulings": ["Two grafts are described.", "Applies to: Grafting"],
        "ranma/stages": [
            "Technique points 20 as Combatant, 5 as Noncombatant",
            "1 Background point per increase (Energy Gathering 2; Ghost 5)",
            "Attributes 8 4 8 12 16 30 36 42",
            "The attribute categories, largest first, must fit the Priorities.",
        ],
        "lantern_road/entries/feat/shield_wall": ["Cannot go with"],
        "lantern_road/budgets": ["Only what is granted by Warden"],
        "lantern_road/derived": ["Bonuses from Tough"],
    }.items(),
)
def test_a_page_says(read, path, passages):
    text = read(path)
    assert [passage for passage in passages if passage not in text] == [], text


def test_a_rule_that_an_entry_always_passes_is_not_on_its_page(read):
    rule = "You are a combatant, or the maneuver is open to all"
    assert rule in read("ranma/entries/maneuver/double_jump")
    assert rule not in read("ranma/entries/maneuver/jump")


def test_a_part_that_only_has_a_figure_is_not_said_to_be_taken_once(read):
    assert "Once only" not in read("ranma/entries/effect/damage")
    assert "Once only" in read("fantasy_hero/entries/limitation/gestures")


@pytest.mark.parametrize("book", SHIPPED)
def test_every_roll_has_a_chart_or_its_only_result(site, book):
    rolls = list((site / book).glob("rolls/*.html"))
    assert rolls
    odds = re.compile('class="chart"|result is always')
    assert [roll.name for roll in rolls if not odds.search(source(roll))] == []


def test_chapters_follow_one_another(site):
    first, second = (source(site / f"orchard/chapters/{id}.html") for id in ("seasons", "harvest"))
    assert 'rel="next" href="../chapters/harvest.html"' in first
    assert 'rel="prev" href="../chapters/seasons.html"' in second
    assert 'rel="next"' not in second


def test_the_whole_book_holds_every_page(site, read):
    whole = read("orchard/book")
    passages = ("Blossom dies", "Pick what is ripe", "Join a scion", "Either will do", "CC0")
    assert all(passage in whole for passage in passages)
    assert 'href="#entries.craft.pruning"' in source(site / "orchard/book.html")


def test_an_overlay_marks_what_differs(read):
    changes = read("windfall/changes")
    for line in (
        "Drying Added.",
        "Pressing Days: from 3 to 6.",
        "Blending Removed.",
        "Mastery The price of Skills: from 3 × the new rating to 4 × the new rating.",
        "Yields Changed: the row “1-2”.",
    ):
        assert line in changes
    assert "Days changed 6" in read("windfall/entries/craft/pressing")
    assert "Differs from the base game" in read("windfall/stages/mastery")
    assert "1–2 changed None at all" in read("windfall/tables/yields")
    assert {"Drying new", "Pressing changed"} <= set(
        re.findall(r"\w+ (?:new|changed)", read("windfall/kinds/craft"))
    )
    assert "See what differs" in read("windfall/index")


def test_what_an_overlay_leaves_alone_bears_no_mark(read):
    assert not re.search("Differs|changed", read("windfall/entries/craft/grafting"))


def test_markdown_says_the_same(built):
    text = source(built / "docs/orchard/entries/craft/grafting.md")
    assert "[Pruning](../../entries/craft/pruning.md) and [Botany](" in text
    assert "```mermaid" in source(built / "docs/orchard/kinds/craft.md")
