"""The page on the Python API has every public name, and each function's true parameters."""

import inspect
import re
from pathlib import Path

import pytest
import rulewright

PAGE = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")


def outline(parameters):
    """The names, and whether each has a default."""
    return re.sub(r"=[^,]*", "=", parameters)


@pytest.mark.parametrize("name", rulewright.__all__)
def test_public_name_is_described(name):
    thing = getattr(rulewright, name)
    if not inspect.isfunction(thing):
        assert f"`{name}`" in PAGE
        return
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else None)
        for p in inspect.signature(thing).parameters.values()
    ]
    shown = re.search(rf"^\| `{name}\((.*?)\)`", PAGE, re.MULTILINE)[1]
    assert outline(shown) == outline(str(inspect.Signature(bare))[1:-1])
