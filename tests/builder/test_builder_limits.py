"""Runs `tabs/limits.mjs`, on limits and on what is offered."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from thoroughness import sized

BOOKS = ("ranma", "fantasy_hero", "maniakku")


@pytest.mark.parametrize("name", sized(["chromium"], ["chromium", "firefox"]))
def test_limits_show_and_hold_from_the_top_down(name, request, node, site_of):
    settings = {
        "BROWSER_NAME": name,
        "BROWSER_PATH": request.getfixturevalue(name),
        "SITES": json.dumps({book: site_of(book)[0].as_uri() for book in BOOKS}),
    }
    scenarios = Path(__file__).parent / "tabs" / "limits.mjs"
    run = subprocess.run(
        [node, scenarios], env=os.environ | settings, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stdout + run.stderr
