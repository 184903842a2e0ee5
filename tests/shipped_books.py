"""The books in rules/, each compiled once for all the tests of a process."""

from functools import cache
from pathlib import Path

import rulewright
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs

RULES = Path(__file__).parents[1] / "rules"
SHIPPED = sorted(file.parent.name for file in RULES.glob("*/rulebook.yaml"))


@cache
def shipped(id):
    return rulewright.load(RULES / id)


@cache
def shipped_outputs(id):
    return BookOutputs(compiled(shipped(id)))
