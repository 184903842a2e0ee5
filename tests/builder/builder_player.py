"""Works the builder's page as a player does: by the names that are on show."""

import re
from pathlib import Path

import rulewright
from playwright.sync_api import expect
from ruamel.yaml import YAML
from shipped_books import SHIPPED, shipped
from thoroughness import sized

BOOKS = sized(["lantern_road", "ranma"], SHIPPED)
SKIRMISH = "../language/skirmish.yaml"
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def starting(words):
    return re.compile(f"^{re.escape(words)}")


class Player:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.dialog = page.locator("dialog.ask")
        self.standing = page.locator(".verdict")
        self.name = page.locator(".heading").get_by_label("Name", exact=True)

    def press(self, name):
        button(self.page, name).click()

    def go(self, stage):
        button(self.page.get_by_role("navigation", name="Stages"), starting(stage)).click()

    def budget(self, name):
        return self.page.locator(
            ".budget", has=self.page.get_by_role("link", name=name, exact=True)
        )

    def panel(self, section):
        heading = self.page.get_by_role("heading", name=section, exact=True, level=3)
        panel = self.page.locator(".panel", has=heading)
        if panel.evaluate("panel => panel.open === false"):
            heading.click()
        return panel

    def rating(self, section, name):
        box = self.page.get_by_role("textbox", name=name, exact=True)
        return self.panel(section).locator(".rating", has=box)

    def rate(self, section, **ratings):
        panel = self.panel(section)
        for name, rating in ratings.items():
            box = panel.get_by_label(name.replace("_", " "), exact=True)
            box.fill(str(rating))
            box.press("Enter")

    def enter(self, section, number):
        self.panel(section).get_by_role("textbox").fill(str(number))

    def browse(self, section):
        self.panel(section).locator("> .add").click()

    def offer(self, name):
        return self.dialog.locator(
            ".offer",
            has=self.page.get_by_role("link", name=name, exact=True).and_(
                self.page.locator("strong > a")
            ),
        )

    def take(self, section, name, **answers):
        """Fails if the page refuses it."""
        self.browse(section)
        button(self.dialog, f"Take: {name}").click()
        if self.dialog.count():
            self.answer(**answers)
            self.confirm()

    def invent(self, section, **answers):
        """Leaves the form open."""
        self.browse(section)
        if self.dialog.locator("form").count() == 0:
            button(self.dialog, starting("Make your own")).click()
        self.answer(**answers)

    def answer(self, **answers):
        for label, value in answers.items():
            label = label.replace("_", " ")
            if isinstance(value, dict | list):
                self._add_rows(self.dialog.get_by_role("group", name=starting(label)), value)
            else:
                _set(self.dialog.get_by_label(label, exact=True), value)

    def _add_rows(self, group, rows):
        for row in rows.items() if isinstance(rows, dict) else ([row] for row in rows):
            button(group, starting("Add")).last.click()
            for position, value in enumerate(row):
                _set(group.locator(".row").last.locator("select, input").nth(position), value)

    def confirm(self, verb="Take"):
        button(self.dialog, verb).click()
        expect(self.dialog).to_have_count(0)

    def open(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open…")
        before = self.page.evaluate("history.state?.character")
        chooser.value.set_files(file)
        self.page.wait_for_function(
            "before => history.state?.character != before || document.querySelector('dialog.ask')",
            arg=before,
        )

    def open_text(self, text, name="opened.yaml"):
        file = self.folder / name
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        self.open(file)

    def download(self, control):
        # Chromium drops downloads past ten in a second.
        self.page.wait_for_timeout(110)
        with self.page.expect_download() as download:
            control.click()
        file = self.folder / "saved" / download.value.suggested_filename
        download.value.save_as(file)
        return file

    def save(self, format="YAML"):
        return self.download(button(self.page, f"Save {format}"))


def _set(control, value):
    if isinstance(value, bool):
        control.set_checked(value)
    elif control.evaluate("control => control.matches('select')"):
        control.select_option(label=value)
    else:
        control.fill(str(value))


def data_of(file):
    """Every scalar as the text that was typed, which is how the compiler reads it."""
    return YAML(typ="base").load(file.read_text(encoding="utf-8"))


def verdict_of(book, file):
    """Without what depends on the layout of the file."""
    verdict = rulewright.validate(location_of(book), file).to_dict()
    problems = [{**problem, "line": None, "column": None} for problem in verdict["problems"]]
    return {**verdict, "sheet": None, "problems": problems}


def location_of(book):
    """A shipped book, one beside these tests, or a path."""
    return shipped(book) if book in SHIPPED else Path(__file__).parent / book
