"""Pictures of prerequisites."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect
from shipped_books import SHIPPED, shipped_outputs
from site_books import source


def pictures(file):
    return re.findall('<figure class="graph">.*?</figure>', source(file), re.DOTALL)


def arrows(picture):
    """Each as its two labels, and whether it is an alternative."""
    labels = re.findall("<title>(.*?)</title>", picture)
    found = re.findall(r'class="arrow( optional)?[^>]*data-ends="(\d+) (\d+)"', picture)
    return {(labels[int(a)], labels[int(z)], bool(optional)) for optional, a, z in found}


def test_alternatives_and_joint_requirements_are_drawn_differently(site):
    [picture] = pictures(site / "orchard/entries/craft/cider.html")
    assert arrows(picture) == {
        ("Pressing", "Cider", False),
        ("Pruning", "one of", True),
        ("Climbing", "one of", True),
        ("one of", "Cider", False),
    }


def test_what_is_needed_anyway_still_counts_towards_several_of(site):
    [picture] = pictures(site / "lantern_road/entries/feat/beacon.html")
    assert {("Warding Light", "Beacon", False), ("Warding Light", "3 of", True)} <= arrows(picture)


def test_a_kind_of_hundreds_is_cut_into_pictures_that_can_be_read(site):
    drawn = [it for file in (site / "large/graphs/feat").iterdir() for it in pictures(file)]
    for picture in drawn:
        spots = re.findall(
            r'class="box (?!junction)\w+" transform="translate\((\d+) (\d+)', picture
        )
        assert len(spots) <= 60
        assert int(re.search(r'viewBox="0 0 (\d+)', picture)[1]) <= 1300
        for (x, y), (other_x, other_y) in combinations(spots, 2):
            assert abs(int(x) - int(other_x)) >= 116 or abs(int(y) - int(other_y)) >= 40
    found = {arrow[:2] for picture in drawn for arrow in arrows(picture)}
    assert {(f"Branch {n // 3}", f"Branch {n}") for n in range(1, 150)} <= found
    assert {(f"Link {n - 1}", f"Link {n}") for n in range(1, 100)} <= found
    assert {("Hub", f"Spoke {n}") for n in range(50)} <= found


def test_a_row_of_a_large_kind_leads_to_its_picture(page, on_disk):
    page.goto(f"{on_disk}/large/kinds/feat.html?q=link+77")
    page.get_by_role("row", name=re.compile("^Link 77")).get_by_role("link", name="Show").click()
    page.wait_for_url(re.compile("/large/graphs/feat/"))
    expect(page.locator(":target + figure .box.entry", has_text="Link 77")).to_be_visible()


@pytest.mark.parametrize("book", SHIPPED)
def test_unlocking_is_requiring_turned_round(book):
    graph = shipped_outputs(book).reference.context.graph
    unlocked = [edge for ref in graph.entries for edge in graph.unlocks(ref)]
    assert set(unlocked) == {edge for edge in graph.edges if edge.relation == "requires"}


@pytest.mark.parametrize("scripts", [True, False])
def test_a_box_is_a_link(new_page, on_disk, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto(f"{on_disk}/ranma/kinds/maneuver.html")
    page.locator("svg a", has_text="Double Jump").click()
    expect(page.locator("h1")).to_contain_text("Double Jump")


def test_a_path_can_be_picked_out(page, on_disk):
    page.goto(f"{on_disk}/orchard/kinds/lore.html")
    lit = page.locator(".box:not(.faded) title")
    page.get_by_role("button", name="Path 2").click()
    assert sorted(lit.all_text_contents()) == ["Bees", "Fruit"]
    page.get_by_role("button", name="Path 2").click()
    assert lit.count() == 4
    colours = page.eval_on_selector_all(".arrow", "all => all.map(a => getComputedStyle(a).color)")
    assert len(set(colours)) == 2
