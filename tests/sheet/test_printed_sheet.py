"""The printed sheet: its rows, and each format."""

import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
import rulewright
from pypdf import PdfReader

SKIRMISH = Path(__file__).parents[1] / "language" / "skirmish.yaml"
LAYOUT = """
change: {entries.merit.lair: {text: "A place to hide. It is **dry**."}}
sheet:
  figures: {show: [guard, shape]}
  tracks: {show: [pools.health, pools.fury]}
  stats: {show: stats, dots: true}
  attacks:
    show: weapons
    where: power > 0
    columns: {To hit: to_hit, Share: 6 / (effort - 1)}
  merits: {name: Gifts, show: [merits, conditions], lines: true}
  nothing: {show: wielded}
"""
NASTY = '<b>#x</b> $*_a_* "|" @b \\ [c]'
ODO = {
    "name": f"Odo {NASTY}",
    "creation": {
        "stats": {"might": 3},
        "weapons": ["axe", "knife", {"name": NASTY, "power": 1}],
        "merits": ["lair"],
    },
    "state": {
        "spent": {"health": 4},
        "shape": "bear",
        "conditions": [{"pick": "dazed", "lasts": {"round": 2}}],
    },
}


def overlay(folder, text):
    (folder / "base").mkdir()
    (folder / "base" / "rulebook.yaml").write_text(SKIRMISH.read_text("utf-8"), "utf-8")
    (folder / "laid.yaml").write_text(f"extends: base\n{text}", "utf-8")
    return folder / "laid.yaml"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return overlay(tmp_path_factory.mktemp("book"), LAYOUT)


@pytest.fixture(scope="module")
def printed(book):
    return rulewright.sheet(book, ODO)


def rows(printed, *keys):
    return {
        block["name"]: [tuple(row.get(key) for key in keys) for row in block["rows"]]
        for block in printed.to_dict()["blocks"]
    }


def test_every_figure_has_its_bonuses_and_the_state(printed):
    found = rows(printed, "name", "value", "plain", "dots", "cells")
    assert list(found) == ["Figures", "Tracks", "Stats", "Attacks", "Gifts"]
    assert [row[:2] for row in found["Figures"]] == [("Guard", "3"), ("Shape", "Bear")]
    assert found["Stats"] == [
        ("Might", "6", "3", [6, 6], None),
        ("Agility", "1", None, [1, 5], None),
    ]
    assert [(row[0], row[4]) for row in found["Attacks"]] == [
        ("Axe", ["8", "6"]),
        (NASTY, ["7", "\N{EN DASH}"]),
    ]
    assert [(it["left"], it["max"]) for (it,) in rows(printed, "track")["Tracks"]] == [
        (7, 11),
        (0, 5),
    ]


def test_each_entry_has_a_line_on_what_it_does(printed):
    lair, dazed = rows(printed, "line", "note")["Gifts"]
    assert lair == ("A place to hide. It is dry.", None)
    assert "2 Guard" in dazed[0]
    assert dazed[1] == "Round: 2 left"


def test_a_book_that_says_nothing_has_a_default():
    found = rows(rulewright.sheet(SKIRMISH, ODO), "name", "cells")
    assert list(found) == [
        "Character",
        "Figures",
        "Pools",
        "Stats",
        "Merits",
        "Weapons",
        "Conditions",
    ]
    assert found["Weapons"][:2] == [("Axe", ["8"]), ("Knife", ["6"])]


def test_a_number_that_is_left_out_is_a_dash(tmp_path):
    book = overlay(
        tmp_path,
        "change: {kinds.weapon.fields: {reach: optional int}, entries.weapon.axe: {reach: 0}}\n"
        "sheet: {weapons: {show: weapons, columns: [reach]}}",
    )
    found = rows(rulewright.sheet(book, ODO), "cells")["Weapons"]
    assert found[:2] == [(["0"],), (["\N{EN DASH}"],)]


def test_html_has_the_marks_and_keeps_text_as_text(printed):
    page = printed.html("letter")
    assert "size: letter" in page
    assert "<b>#x" not in page
    tracks = re.findall(r'<tr class="boxes".*?</tr>', page, re.DOTALL)
    assert [(it.count("<i"), it.count("class=on")) for it in tracks] == [(11, 4), (5, 0)]


def test_markdown_is_a_stat_block_and_keeps_text_as_text(printed):
    from markdown_it import MarkdownIt
    from markupsafe import Markup

    text = printed.markdown()
    assert "**Tracks:** Health 7/11, Fury 0/5" in text
    page = MarkdownIt().enable("table").render(text)
    cells = [Markup(it).unescape() for it in re.findall(r"<td[^>]*>(.*?)</td>", page)]
    assert cells == ["Axe", "8", "6", NASTY, "7", "\N{EN DASH}"]


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_pdf_is_one_page_of_that_paper_with_the_text_as_typed(printed, paper, width):
    [page] = PdfReader(BytesIO(printed.pdf(paper))).pages
    assert round(page.mediabox.width) == width
    assert "".join(NASTY.split()) in "".join(page.extract_text().split())


def test_a_long_text_in_a_column_leaves_room_for_the_names(tmp_path):
    columns = f"{{Lore: '\"{'It was forged long ago. ' * 12}\"'}}"
    book = overlay(tmp_path, f"sheet: {{arms: {{show: weapons, wide: true, columns: {columns}}}}}")
    sheet = {"name": "Odo", "creation": {"weapons": [{"name": "Old Grey Sword", "power": 1}]}}
    [page] = PdfReader(BytesIO(rulewright.sheet(book, sheet).pdf())).pages
    assert "Old Grey Sword" in page.extract_text()


def test_a_character_that_no_font_has_does_not_vanish(book):
    with pytest.raises(rulewright.UsageError, match="cannot set the PDF"):
        rulewright.sheet(book, {"name": "\U0002fa1d\U00016fe4"}).pdf()


@pytest.mark.parametrize(
    ("layout", "code"),
    [
        ("x: {show: pools.helth}", "unknown_id"),
        ("x: {show: 1 + 2}", "type_error"),
        ("x: {show: weapons, columns: [to_hat]}", "unknown_id"),
        ("x: {show: guard, columns: [to_hit]}", "misplaced_key"),
    ],
)
def test_mistakes_in_a_layout(tmp_path, layout, code):
    assert [it.code for it in rulewright.check(overlay(tmp_path, f"sheet: {{{layout}}}"))] == [code]


def test_the_command_prints_a_faulty_sheet_and_never_writes_over_one(book, tmp_path):
    sheet = tmp_path / "odo.yaml"
    sheet.write_text("name: Odo\ncreation: {stats: {might: 9}}\n")

    def run(out):
        command = [sys.executable, "-m", "rulewright", "sheet", book, sheet, "--out", out]
        return subprocess.run(command, capture_output=True, check=False).returncode

    assert run(tmp_path / "odo.html") == 1
    assert "<h1>Odo</h1>" in (tmp_path / "odo.html").read_text("utf-8")
    assert run(sheet) == 2
    assert sheet.read_text().startswith("name: Odo")
