"""With the catalogue in another alphabet, the only English left is the book's and the sheet's."""

import json
import re
import shutil
from pathlib import Path
from string import ascii_letters

import pytest
import rulewright
from builder_player import Player, location_of
from playwright.sync_api import expect
from rulewright.messages.language import catalogue

CYRILLIC = str.maketrans(
    ascii_letters, "".join(chr(first + at) for first in (0x430, 0x410) for at in range(26))
)

SHEET = """
name: Ada
notes: Ada
options: [omens]
youth:
  traits: {nerve: 5, sight: 4, tongues: {gull: 2}}
  lores: {tides: 1, gull: 1/2}
  knacks: [steady, {favourite: {subject: tides, loud: true}}, {name: Gull, cost: 1}, gull]
  waive: [{rule: sections.traits.max, reason: Ada}]
watches:
  - {traits: {sight: 3}}
  - {knacks: [unshaken], drop: {knacks: [Gull]}}
"""

# Presses every button that `selector` finds, and those of the dialogs that it opens.
TOUR = """(selector) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const seen = new Set();
  window.confirm = (question) => seen.add(question);
  const look = () => {
    for (const element of all(".app, .app *:not(textarea)")) {
      for (const node of element.childNodes) seen.add(node.nodeValue);
      for (const name of ["aria-label", "title", "placeholder", "label"])
        seen.add(element.getAttribute(name));
      for (const pseudo of ["::before", "::after"])
        seen.add(getComputedStyle(element, pseudo).content.match(/"(.*)"/)?.[1]);
    }
  };
  const press = (button) => {
    button?.click();
    look();
  };
  for (const tab of all(".tabs button")) {
    press(tab);
    for (let at = 0; at < all(selector).length; at++) {
      press(all(selector)[at]);
      press(document.querySelector("dialog .buttons:not(:has(.primary)) button"));
      press(document.querySelector("dialog .ask-title button"));
    }
  }
  look();
  return [...seen].filter(Boolean);
}"""
OPENERS = """.panel > .add, .panel > .buttons button, .pick .what + button:not(.remove), .verdict,
  .raise.refused, .about button, .tools button:nth-child(3), .problem button:not([data-key])"""


def foreign(entry):
    if isinstance(entry, dict):
        return {key: form if key == "by" else foreign(form) for key, form in entry.items()}
    return re.sub(r"(\{.*?\})|\w+", lambda it: it[1] or it[0].translate(CYRILLIC), entry)


def english_in(text):
    return {word.removesuffix("s") for word in re.findall("[a-z]{2,}", text.lower())}


@pytest.fixture
def translated(new_page, site_of, tmp_path):
    site = shutil.copytree(site_of("lighthouse", as_shipped=True)[0], tmp_path / "site")
    runtime = {part: foreign(catalogue(part)) for part in ("common", "verdict")}
    module = f"export const CATALOGUE = {json.dumps(runtime)};"
    with (site / "app/rules.js").open("a", encoding="utf-8") as script:
        script.write(f"builderMessages = {json.dumps(foreign(catalogue('builder')))};\n")
        script.write(f"sheetMessages = {json.dumps(foreign(catalogue('sheet')))};\n")
        script.write(
            f"moduleSources['rulewright-runtime/messages/english.js'] = {json.dumps(module)};\n"
        )

    def visit(path):
        page = new_page(locale="de-DE")  # whose dates have no letters
        page.goto((site / path).as_uri())
        page.wait_for_selector(".app")
        return Player(page, tmp_path)

    return visit


def assert_translated(page, selector="none"):
    """Gives all that was on show."""
    shown = page.evaluate(TOUR, selector)
    book = (location_of("lighthouse") / "rulebook.yaml").read_text("utf-8")
    # Formulas come with the bundle, in words.
    formulas = re.findall(r'"english": ?"(.*?)"', page.evaluate("Object.values(bundleTexts)[0]"))
    own = english_in(" ".join([re.sub("#.*", "", book), SHEET, *formulas]))
    left = [text for text in shown if english_in(text) - own]
    assert not left, "\n".join(left)
    return shown


def test_the_builder_has_no_words_of_its_own(translated):
    player = translated("builder.html")
    page = player.page
    assert_translated(page, OPENERS)
    for name, text in [("Ada", SHEET), ("Gull", "name: Gull\nname: Gull")]:
        file = {"name": name, "mimeType": "text/yaml", "buffer": text.encode()}
        page.locator("[type=file]").set_input_files(file)
    expect(player.dialog).to_contain_text(foreign("is written twice"))
    shown = assert_translated(page, OPENERS)
    reached = ("Waive it", "Do it anyway", "Given up", "Keep anyway", "Apply", "On show", "Taken")
    assert [words for words in reached if foreign(words) not in shown] == []


@pytest.mark.parametrize("path", ["rolls/keep_watch.html", "tables/flotsam.html"])
def test_the_roller_has_no_words_of_its_own(translated, path):
    page = translated(path).page
    for faces, outcome in [("Ada", ".bad"), ("9 9", ".bad"), ("1", ".dice"), ("2", ".dice")]:
        page.locator(".throw button").last.click()
        page.locator(".round input").fill(faces)
        page.locator(".round button").click()
        expect(page.locator(outcome)).to_be_visible()
        shown = assert_translated(page)
    assert any(text.startswith(foreign("Before: ")) for text in shown)


def test_no_text_in_the_source_begins_like_a_sentence():
    """For the corners that no tour reaches."""
    source = Path(rulewright.__file__).parent / "js/builder/src"
    code = "".join(file.read_text("utf-8") for file in source.glob("*.js"))
    found = re.findall(r"""["'`]([A-Z][a-z]+)\b""", re.sub(r"//.*|/\*(?s:.*?)\*/", "", code))
    # The name of a key, and the start of an error of the `yaml` package.
    assert sorted(found) == ["Comments", "Enter", "Enter"]
