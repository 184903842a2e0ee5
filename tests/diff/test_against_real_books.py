"""A bundle judges as its rulebook does, and no edit of a real book goes unreported."""

import json
import re
import shutil
from functools import cache
from pathlib import Path
from random import Random

import pytest
import rulewright
from rulewright.interpreter import book_of
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from rulewright.runtime.replay.sheets import validate
from shipped_books import sheets_of_cases, shipped, shipped_outputs
from thoroughness import sized

ROOT = Path(__file__).parents[2]
WORDS = {"true": "false", "false": "true", "and": "or", "or": "and", ">=": ">", "<=": "<"}


def bundle_of(book):
    return BookOutputs(compiled(book)).bundle


@cache
def judges(id):
    return shipped(id), book_of(json.loads(shipped_outputs(id).bundle))


def test_a_bundle_gives_the_verdicts_of_the_generated_code():
    sheets = sheets_of_cases()
    assert len(sheets) > 300
    for sheet in sheets:
        book, bundled = judges(sheet["rulebook"])
        assert validate(bundled, sheet).to_dict() == rulewright.validate(book, sheet).to_dict()


def mutants(folder):
    """Changes one number or word of the rules at a time, and gives each book that compiles."""
    spots = [
        (file, match)
        for file in sorted(folder.glob("*.yaml"))
        if file.name != "examples.yaml"
        for match in re.finditer(r"\b(\d+|true|false|and|or)\b|[<>]=", file.read_text("utf-8"))
    ]
    for file, match in Random(1).sample(spots, len(spots)):
        text, word = match.string, WORDS.get(match[0]) or str(int(match[0]) + 1)
        file.write_text(text[: match.start()] + word + text[match.end() :], "utf-8")
        try:
            yield f"{file.name}: {text[match.start() - 40 : match.end()]}", rulewright.load(folder)
        except rulewright.RulesError:
            continue
        finally:
            file.write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("id", "count"), [("lantern_road", sized(5, 12)), ("maniakku", sized(10, 20))]
)
def test_every_edit_is_reported_and_none_breaks_a_sheet_unannounced(id, count, tmp_path):
    folder = shutil.copytree(ROOT / "rules" / id, tmp_path / id)
    original, old = shipped_outputs(id).bundle, tmp_path / "old.json"
    old.write_text(original, "utf-8")
    felt = 0
    for done, (edit, book) in enumerate(mutants(folder), 1):
        differences = rulewright.diff(old, book, *folder.glob("sheets/*.yaml"))
        reported = bool(differences.changes) or differences.old != differences.new
        assert reported == (bundle_of(book) != original), edit
        if any(sheet.became_illegal or sheet.purchases for sheet in differences.sheets):
            assert any(change.breaks_sheets for change in differences.changes), edit
            felt += 1
        if felt and done >= count:
            break
    assert felt
