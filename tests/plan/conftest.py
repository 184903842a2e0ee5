import json

import pytest
import rulewright
from ruamel.yaml import YAML

YAML_READER = YAML(typ="safe")


@pytest.fixture
def game(tmp_path):
    """Plans in a rulebook given as YAML, whose last stage is `play`, and checks each plan."""

    def write(*texts):
        rules = {"id": "game"}
        for text in texts:
            rules = _merged(rules, YAML_READER.load(text))
        (tmp_path / "rulebook.yaml").write_text(json.dumps(rules))
        book = rulewright.load(tmp_path)

        def plan(goal, sheet="{}", **options):
            sheet = YAML_READER.load(sheet)
            found = rulewright.plan(book, sheet, goal, **options)
            if found.steps:
                earlier = [] if found.replaces else sheet.get("play", [])
                longer = sheet | {"play": [*earlier, *json.loads(json.dumps(found.steps))]}
                assert rulewright.validate(book, longer).valid
                assert rulewright.evaluate(book, goal, longer) is True
            return found

        return plan

    return write


def _merged(base, change):
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    return base | {key: _merged(base.get(key), value) for key, value in change.items()}
