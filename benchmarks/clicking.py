"""Makes every ordinary click in a builder, and reads from a trace how long each held the page."""

from __future__ import annotations

import json
import shutil
from bisect import bisect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_CATEGORIES = ["disabled-by-default-devtools.timeline", "blink.user_timing"]
_SETTLED = """async () => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  do await frame(); while (document.querySelector("[aria-busy]"));
  await frame();
}"""


def longest_tasks(builder: Path, sheet: Path, slowdown: int) -> dict[str, float]:
    """By click, the milliseconds of its longest task."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, _BROWSERS)), None),
            args=["--disable-gpu"],
        )
        page = browser.new_page()
        page.goto(builder.as_uri())
        page.locator("#builder [type=file]").set_input_files(sheet)
        page.wait_for_function("document.querySelector('#builder .name').value")
        # As a player comes back to it: nothing is cached, and no code is warm.
        page.reload()
        page.wait_for_selector(".app")
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        browser.start_tracing(page=page, categories=_CATEGORIES)
        for number, (click, control) in enumerate(_clicks(page), 1):
            if not isinstance(control, str):
                control.hover()
                page.evaluate(_SETTLED)
            page.evaluate("name => void performance.mark(name)", f"{number}. {click}")
            if isinstance(control, str):
                page.keyboard.press(control)
            else:
                page.keyboard.press("Shift")  # or two quick clicks would be one double tap
                # A locator's `click` would add its own listeners to the press's task.
                page.mouse.down()
                page.mouse.up()
            page.evaluate(_SETTLED)
        return _longest(json.loads(browser.stop_tracing())["traceEvents"])


def _clicks(page: Page) -> Iterator[tuple[str, Locator | str]]:
    """Each control or key, which is pressed before the next is sought."""
    undo = page.locator(".tools button").first
    tabs = page.locator(".tabs button").all()
    for tab in reversed(tabs):
        yield f"the tab {tab.text_content()}", tab
        for step in page.locator(".steps .buttons button:not(.add)").all():
            yield str(step.text_content()), step
        for section in page.locator(".ratings-panel:has(.raise)").all():
            yield "a rating's +", section.locator(".raise").first
            if page.locator(".ask").count():
                yield "raising it anyway", page.locator(".ask [type=submit]")
            yield "Undo", undo
        if page.locator(".steps").count():
            for section in page.locator(".picks-panel:has(> .add)").all():
                yield from _shopping(page, section, undo)


def _shopping(page: Page, section: Locator, undo: Locator) -> Iterator[tuple[str, Locator | str]]:
    name = section.get_attribute("data-key")
    yield f"the list of {name}", section.locator("> .add")
    if page.locator(".ask [type=search]").count():
        yield f"a letter in the filter of {name}", "e"
        yield f"clearing the filter of {name}", "Backspace"
    yield f"taking one of {name}", page.locator(".ask .offer > button").first
    for choice in page.locator(".ask select").all():
        choice.focus()
        yield f"a choice for one of {name}", "ArrowDown"
    if page.locator(".ask").count():
        yield f"the form for one of {name}", page.locator(".ask [type=submit]")
    yield f"removing one of {name}", section.locator(".remove").last
    yield "Undo", undo
    yield "Undo", undo


def _longest(events: list[dict[str, Any]]) -> dict[str, float]:
    """The thread's own time includes the slowing, and leaves out waiting for a busy machine."""
    marks = [it for it in events if it["cat"] == "blink.user_timing" and it["name"][0].isdigit()]
    marks.sort(key=lambda mark: mark["ts"])
    starts, thread = [mark["ts"] for mark in marks], (marks[0]["pid"], marks[0]["tid"])
    longest = dict.fromkeys((mark["name"] for mark in marks), 0.0)
    for task in events:
        if task["name"] == "RunTask" and (task["pid"], task["tid"]) == thread:
            click = marks[max(0, bisect(starts, task["ts"]) - 1)]["name"]
            longest[click] = max(longest[click], task.get("tdur", 0) / 1e3)
    return longest
