"""The books in rules/, each compiled once for all the tests of a process."""

from functools import cache
from pathlib import Path

import rulewright
from ruamel.yaml import YAML
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from thoroughness import sized

RULES = Path(__file__).parents[1] / "rules"
SHIPPED = sorted(file.parent.name for file in RULES.glob("*/rulebook.yaml"))
DISTINCT = sized([id for id in SHIPPED if id != "ranma_critical"], SHIPPED)
"""For dear tests in which the overlay would only repeat what `ranma` shows."""


@cache
def shipped(id):
    return rulewright.load(RULES / id)


@cache
def shipped_outputs(id):
    return BookOutputs(compiled(shipped(id)))


@cache
def shipped_cases():
    """The cases in rulebooks/cases, by the name of their file."""
    files = sorted((Path(__file__).parent / "rulebooks/cases").glob("*.yaml"))
    return {file.stem: YAML(typ="safe", pure=True).load(file) for file in files}


def sheets_of_cases():
    return [it["sheet"] for cases in shipped_cases().values() for it in cases if "sheet" in it]
