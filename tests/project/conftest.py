import json
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner
from rulewright.cli import app

RULES = """\
kinds:
  skill: {}
  feat: {fields: {cost: int}}
entries:
  skill: {lore: {}, stealth: {}}
  feat:
    scholar: {cost: 2, grants: [{add: 1, to: skills.lore}]}
    sage: {cost: 3, requires: scholar}
sections:
  feats: {pick: feat}
  skills:
    rate: skill
    max: 5
    adjustments:
      bookish: {when: feats.scholar and this == lore, price: price - 1}
budgets:
  points: {allowed: 10}
stages:
  creation:
    buy:
      feats: {pay: {points: this.cost}}
      skills: {pay: {points: skill_price}}
formulas:
  skill_price: 2
derived:
  wisdom: skills.lore / 2
"""

SHEET = """\
rulebook: demo
name: Ash
creation:
  feats: [scholar]
  skills: {lore: 3}
"""


class Project:
    """The current folder, with the book `demo` and the sheet `ash.yaml`."""

    rules = RULES
    sheet = SHEET

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(text), encoding="utf-8")

    def edit(self, old, new, name="rules/demo/rulebook.yaml"):
        text = Path(name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def run(self, *arguments):
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    def json(self, *arguments):
        """The exit status, and the object on each line."""
        done = self.run(*arguments, "--format", "json")
        return done.exit_code, *map(json.loads, done.stdout.splitlines())

    def files(self, folder="generated"):
        paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Project()
    made.write("rules/demo/rulebook.yaml", RULES)
    made.write("ash.yaml", SHEET)
    return made
