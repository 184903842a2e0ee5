"""Every version reads each format as it was released. Nothing under format_*/ may be edited."""

import json
import subprocess
from pathlib import Path

import pytest
import rulewright
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

ROOT = Path(__file__).parents[2]
FROZEN = Path(__file__).parent / "format_1"
BOOK, BUNDLE = FROZEN / "lantern_road", FROZEN / "lantern_road.json"
SHEETS = sorted((BOOK / "sheets").iterdir())
IN_NODE = """
  import { readFileSync } from "node:fs";
  const { loadRulebook } = await import(process.argv[1]);
  const { bundle, sheets } = JSON.parse(readFileSync(0, "utf8"));
  console.log(JSON.stringify(sheets.map((sheet) => loadRulebook(bundle).validate(sheet))));
"""


def read(path):
    return json.loads(path.read_bytes())


def promised(verdict):
    """A verdict without its wording, which may change."""
    return {
        **{key: verdict[key] for key in ("valid", "budgets", "character", "effective")},
        "problems": [[p["severity"], p["code"], p["path"], p["rule"]] for p in verdict["problems"]],
        "ledger": [[line["path"], line["budget"], line["cost"]] for line in verdict["ledger"]],
    }


@pytest.mark.parametrize("book", ["lantern_road", "house_rules.yaml"])
def test_the_rules_compile_and_judge_as_they_did(book):
    assert [found for found in rulewright.check(FROZEN / book) if found.severity == "error"] == []
    verdicts = [promised(rulewright.validate(FROZEN / book, sheet).to_dict()) for sheet in SHEETS]
    assert verdicts == read(FROZEN / "verdicts.json")[book]


def test_the_bundle_fits_the_schema_and_still_says_what_the_rules_say():
    Draft202012Validator(read(ROOT / "schemas/bundle.schema.json")).validate(read(BUNDLE))
    differences = rulewright.diff(BUNDLE, BOOK, *SHEETS)
    assert not differences.breaks_apps and not differences.breaks_sheets
    assert not any(sheet.became_illegal for sheet in differences.sheets)


def in_javascript(bundle, sheets):
    runtime = ROOT / "compiler/rulewright/js/runtime/src/index.js"
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", IN_NODE, runtime.as_uri()],
        input=json.dumps({"bundle": read(bundle), "sheets": sheets}).encode(),
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout)


@pytest.mark.usefixtures("node")
def test_javascript_judges_by_the_bundle_as_it_did():
    verdicts = in_javascript(BUNDLE, [YAML(typ="safe").load(path) for path in SHEETS])
    assert list(map(promised, verdicts)) == read(FROZEN / "verdicts.json")["lantern_road"]


@pytest.mark.usefixtures("node")
def test_a_bundle_of_format_2_compiles_and_judges():
    bundle = FROZEN.with_name("format_2") / "storms.json"
    sheet = {"creation": {"stats": {"grit": 2, "wits": 2}, "feats": ["sea_legs", "storm_rider"]}}
    assert rulewright.check(bundle) == ()
    for verdict in (rulewright.validate(bundle, sheet).to_dict(), *in_javascript(bundle, [sheet])):
        assert verdict["valid"] and verdict["budgets"]["points"]["spent"] == 2 + 2 + 1 + 4
        assert verdict["character"]["guard"] == (2 + 1 + 1) * 2
