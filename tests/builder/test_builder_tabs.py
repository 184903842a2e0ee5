"""Runs the scenarios in `tabs/`, in which no work may be lost, in Chromium and in Firefox.

They use Puppeteer, because Playwright drives only its own build of Firefox.
"""

import os
import subprocess
from pathlib import Path

import pytest
from builder_player import SKIRMISH


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_no_work_is_lost(name, request, node, site_of):
    settings = {
        "BROWSER_NAME": name,
        "BROWSER_PATH": request.getfixturevalue(name),
        "SITE": site_of("lighthouse")[0].as_uri(),
        "PLAY_SITE": site_of(SKIRMISH)[0].as_uri(),
    }
    scenarios = Path(__file__).parent / "tabs" / "scenarios.mjs"
    run = subprocess.run(
        [node, scenarios], env=os.environ | settings, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stdout + run.stderr
