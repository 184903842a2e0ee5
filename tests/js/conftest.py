import os
import shutil

import pytest


@pytest.fixture(scope="session", autouse=True)
def _node():
    if shutil.which("node") is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Node.js is not on PATH")
