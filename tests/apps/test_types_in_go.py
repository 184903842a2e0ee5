"""The types that quicktype makes from the schema beside the bundles read them all, in Go."""

import json
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SHIPPED = sorted(file.parent.name for file in ROOT.glob("rules/*/rulebook.yaml"))


@pytest.fixture(scope="module")
def reader(generated, node, go, tmp_path_factory):
    folder = tmp_path_factory.mktemp("go")
    schema = generated / "bundles/bundle.schema.json"
    types = subprocess.check_output([node, HERE / "quicktype.mjs", schema, "go"])
    (folder / "bundle.go").write_bytes(types)
    (folder / "main.go").write_bytes((HERE / "main.go").read_bytes())
    subprocess.run([go, "build", "-o", "reader", "main.go", "bundle.go"], cwd=folder, check=True)
    return folder / "reader"


def stated(pairs):
    """Go writes null for an optional key that was left out."""
    return {key: value for key, value in pairs if value is not None}


@pytest.mark.parametrize("id", [*SHIPPED, "Moon_Well", "caravan"])
def test_nothing_of_a_bundle_is_lost(reader, generated, id):
    bundle = (ROOT / "generated" if id in SHIPPED else generated) / f"bundles/{id}.json"
    again = json.loads(subprocess.check_output([reader, bundle]), object_pairs_hook=stated)
    assert again == json.loads(bundle.read_bytes())


def test_values_arrive_in_typed_fields(reader):
    asked = [reader, ROOT / "generated/bundles/ranma.json", "maneuver", "double_jump", "points"]
    assert json.loads(subprocess.check_output(asked)) == ["Double Jump", 4, "owns", "jump"]
