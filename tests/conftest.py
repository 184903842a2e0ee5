"""Fixtures for all tests: a cache of their own, Node.js and a real browser."""

import gc
import os
import shutil

import pytest

# The shell is the same engine without windows, each of which costs more than most tests.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE = 60_000
"""In milliseconds. Only a test that fails waits so long."""
# The folders of a group share builds, which a second worker would make again. The dearest groups
# start first, and every other file is a group of its own, so the workers end together.
GROUPS = {
    "lsp": ["lsp"],
    "shipped": [
        "js",
        "site",
        "apps",
        "bundle",
        "codegen",
        "diff",
        "pdf",
        "rulebooks",
        "spreadsheets",
    ],
    "builder": ["builder"],
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    groups = {folder: group for group, folders in GROUPS.items() for folder in folders}
    places = {folder: place for place, folder in enumerate(groups)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))
    # Once started, Playwright keeps an event loop running, and no other can run beside it.
    items.sort(key=lambda item: not item.get_closest_marker("asyncio"))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups.get(item.path.parent.name, item.path.stem)))


def pytest_collection_finish():
    # Compiled books stay for the whole run, and each hunt for garbage would walk them all.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("MYPY_CACHE_DIR", str(tmp_path_factory.mktemp("mypy")))
        patch.delenv("GITHUB_ACTIONS", raising=False)
        yield


def _program(*names):
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{names[0]} is not on PATH")
    return executable


@pytest.fixture(scope="session")
def node():
    return _program("node")


@pytest.fixture(scope="session")
def go():
    return _program("go")


@pytest.fixture(scope="session")
def chromium():
    return _program(*BROWSERS)


@pytest.fixture(scope="session")
def firefox():
    return _program("firefox-esr", "firefox")


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        # An emulated GPU only costs time, and so do optimising compilers in short-lived pages.
        flags = [
            "--disable-gpu",
            "--disable-software-rasterizer",
            "--js-flags=--no-opt --no-maglev",
        ]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def new_page(browser):
    """Opens pages with Playwright's context options. A script error fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        # The builder works in slices of time. With its clock stopped, a click is drawn at once.
        contexts[-1].add_init_script("performance.now = () => 0")
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
