"""The builder's Print gives what `rulewright sheet` does."""

import re

import pytest
import rulewright
from shipped_books import RULES, shipped

# Each element with its attributes and its text, whatever the spaces around them.
MARKUP = """printed => [...printed.querySelectorAll("*")].map((it) => [
  it.tagName,
  ...it.getAttributeNames().sort().map((name) => `${name}=${it.getAttribute(name)}`),
  it.textContent.replace(/\\s/g, ""),
].join(" "))"""
LOOK = """printed => [...printed.querySelectorAll("h1, table, th, td, i")].map((it) => {
  const { color, font, padding, display } = getComputedStyle(it);
  return [color, font, padding, display].join(" ");
})"""
WOUNDED = "state: {spent: {health: 3}, conditions: [{pick: staggered, lasts: {round: 1}}]}\n"


@pytest.mark.parametrize(
    ("book", "sheet", "state"),
    [("lantern_road", "wren.yaml", WOUNDED), ("ranma", "veteran.yaml", "")],
    ids=["lantern_road", "ranma"],
)
def test_paper_has_the_sheet_of_the_command_and_nothing_else(play, tmp_path, book, sheet, state):
    player, file = play(book, color_scheme="dark"), tmp_path / sheet
    page, printed = player.page, player.page.locator(".printed")
    file.write_text((RULES / book / "sheets" / sheet).read_text("utf-8") + state, "utf-8")
    player.open(file)
    for paper in ("A4", "Letter"):
        assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) <= 2
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().strip() == ""  # all but the shadow tree
    ours = printed.evaluate(MARKUP), printed.evaluate(LOOK)
    page.set_content(rulewright.sheet(shipped(book), file).html())
    assert ours == (printed.evaluate(MARKUP), printed.evaluate(LOOK))
