"""Runs the scenarios in `tabs/`, in which no work may be lost, in Chromium and in Firefox.

They use Puppeteer, because Playwright drives only its own build of Firefox.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
from builder_player import SKIRMISH
from thoroughness import sized

# What Firefox does most in its own way: dialogs, and storage for pages from the disk.
IN_FIREFOX = ("a half-filled form", "from the disk")


@pytest.mark.parametrize(
    ("name", "only"),
    [("chromium", ()), ("firefox", sized(IN_FIREFOX, ()))],
    ids=["chromium", "firefox"],
)
def test_no_work_is_lost(name, only, request, node, site_of):
    settings = {
        "BROWSER_NAME": name,
        "BROWSER_PATH": request.getfixturevalue(name),
        "SITE": site_of("lighthouse")[0].as_uri(),
        "PLAY_SITE": site_of(SKIRMISH)[0].as_uri(),
    }
    scenarios = Path(__file__).parent / "tabs" / "scenarios.mjs"
    command = [node, *(f"--test-name-pattern={title}" for title in only), scenarios]
    run = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"pass (\d+)", run.stdout)[1]) >= len(only)
