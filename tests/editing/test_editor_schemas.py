"""The generated schemas, as the real YAML language server reads them."""

import json
import os
import shutil
from pathlib import Path

import jsonschema
import pytest
import rulewright
import shipped_books
from language_server import SERVER, Editor
from rulewright.emit.schemas import schema_files
from rulewright.pages.wording import Wording
from rulewright.project.book import compiled

RULES = Path(__file__).parents[2] / "rules"
BOOKS = sorted(path.parent.name for path in RULES.glob("*/rulebook.yaml"))


@pytest.fixture(scope="module")
def open_editor():
    if not (SERVER.exists() and shutil.which("node")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `npm install` first")
    editors = []

    def start(folder, schemas):
        editors.append(Editor(folder, schemas))
        return editors[-1]

    yield start
    for editor in editors:
        editor.close()


@pytest.fixture(scope="module")
def shipped(open_editor, tmp_path_factory):
    """An editor in which `<book>/sheets/` holds sheets, and the rest of `<book>/` rules."""
    folder, schemas = tmp_path_factory.mktemp("shipped"), {}
    for id in BOOKS:
        book = compiled(shipped_books.shipped(id))
        for name, text in schema_files(Wording(book.model, book.program)).items():
            (folder / f"{id}.{name}").write_text(text, encoding="utf-8")
        schemas[f"./{id}.rules.schema.json"] = [f"{id}/**/*.yaml", "!sheets/**"]
        schemas[f"./{id}.sheet.schema.json"] = [f"{id}/sheets/*.yaml"]
    return open_editor(folder, schemas)


def files_of(folder, root):
    paths = sorted(folder.rglob("*.yaml"))
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@pytest.mark.parametrize("folder", ["My Game", "sheets/my_game", "sheets"])
def test_a_new_project_is_ready_for_the_editor(open_editor, tmp_path, folder):
    root = tmp_path / folder
    id = rulewright.init(root).id
    settings = json.loads((root / ".vscode/settings.json").read_text())
    editor = open_editor(root, settings["yaml.schemas"])
    files = files_of(root / "rules", root) | {
        f"rules/{id}/more/typo.yaml": "entries:\n  knack:\n    leap: {cots: 1}\n",
        "sheets/typo.yaml": "creation:\n  knacks: [vansh]\n",
    }
    assert editor.complaints(files) == {
        f"rules/{id}/more/typo.yaml": [(3, "Property cots is not allowed.")],
        "sheets/typo.yaml": [(2, "There is no knack of this name.")],
    }


@pytest.mark.parametrize("id", BOOKS)
def test_the_schemas_are_valid_json_schema(shipped, id):
    for name in ("rules", "sheet"):
        schema = json.loads((shipped.folder / f"{id}.{name}.schema.json").read_text("utf-8"))
        jsonschema.validators.validator_for(schema).check_schema(schema)


def test_no_shipped_file_draws_a_false_complaint(shipped):
    files = files_of(RULES, RULES)
    assert len(files) > 100
    for path, complaints in shipped.complaints(files).items():
        # A sheet that shows mistakes may be told of those that the validator finds too.
        assert "/sheets/" in path, (path, complaints)
        verdict = rulewright.validate(shipped_books.shipped(path.partition("/")[0]), RULES / path)
        wrong = {problem.line for problem in verdict.problems if problem.severity == "error"}
        assert {line for line, _ in complaints} <= wrong, (path, complaints)


def test_a_sheet_as_people_type_it_draws_no_complaint(shipped):
    sheet = """\
Rulebook: Ranma
name: 1984
_app: {anything: [1]}
options: trade_in
creation:
  Role: Combatant
  attributes: {Strength: "+3", dexterity: '4'}
  flaws: shy
  maneuvers: [Cat's Feet, POWER_KICK, high-jump]
  special_maneuvers:
    - {name: Storm, technique: Kick, rage: no, _mine: 1}
  curse:
freebies:
experience: {earned: 4}
"""
    assert shipped.complaints({"ranma/sheets/typed.yaml": sheet}) == {}


@pytest.mark.parametrize(
    ("folder", "text", "word"),
    [
        ("ranma/sheets", "creation: {maneuvers: [jump, jmup]}", "no basic maneuver"),
        ("ranma/sheets", "creation: {maneuvers: [Jmup]}", "no basic maneuver"),
        ("ranma/sheets", "creation: {style: kungfoo}", "no style"),
        ("ranma/sheets", "creation: {attributes: {strenght: 3}}", "strenght"),
        ("ranma/sheets", "creation: {attributes: {strength: high}}", "number"),
        ("ranma/sheets", "creation: {flaws: [{phobia: {pionts: 2}}]}", "pionts"),
        ("ranma/sheets", "creation: {flaws: [{phobai: 2}]}", "phobai"),
        ("ranma/sheets", "experience: [{special_maneuvers: [{name: A, technique: kik}]}]", "no t"),
        ("ranma/sheets", "experience: [{abilites: {law: 1}}]", "abilites"),
        ("ranma/sheets", "options: [trade_inn]", "no option"),
        ("ranma/sheets", "rulebook: ninja", "ranma"),
        ("ranma", "entries: {manoeuvre: {}}", "manoeuvre"),
        ("ranma", "entries: {style: {new: {emphasis: [speed, fcous]}}}", "no emphasis"),
        ("ranma", "entries: {style: {new: {chi: -1}}}", "minimum"),
        ("ranma", "entries: {style: {new: {rulings: [none_such]}}}", "no ruling"),
        ("ranma", "paths: {token: [[practice, sorce]]}", "no token"),
        ("ranma", "stages: {new: {buy: {flaws: {pay: {frebies: 1}}}}}", "frebies"),
        ("ranma", "sections: {new: {pick: tokn}}", "no kind"),
        ("ranma_critical", "change: {entries.maneuver.jump.points: many}", "number"),
    ],
)
def test_a_mistake_draws_one_complaint(shipped, folder, text, word):
    path = f"{folder}/wrong_{next(shipped.ids)}.yaml"
    [(_, message)] = shipped.complaints({path: text})[path]
    assert word in message


@pytest.mark.parametrize(
    ("folder", "text", "offered", "not_offered"),
    [
        ("ranma/sheets", "¦", "creation", "kinds"),
        ("ranma/sheets", "creation:\n  ¦", "flaws", "earned"),
        ("ranma/sheets", "creation:\n  attributes:\n    ¦", "strength", "kick"),
        ("ranma/sheets", "creation:\n  style: ¦", "kung_fu", "jump"),
        ("ranma/sheets", "creation:\n  maneuvers: [jump, ¦]", "power_kick", "kung_fu"),
        ("ranma/sheets", "experience:\n  - maneuvers:\n      - ¦", "power_kick", "kung_fu"),
        ("ranma/sheets", "creation:\n  flaws:\n    - phobia:\n        ¦", "of", "attribute"),
        ("ranma", "entries:\n  ¦", "maneuver", "creation"),
        ("ranma", "entries:\n  style:\n    new:\n      ¦", "willpower", "points"),
        ("ranma", "entries:\n  style:\n    new:\n      emphasis: [¦]", "speed", "jump"),
        ("ranma", "entries:\n  maneuver:\n    new:\n      requires: ¦", "jump", "speed"),
        ("ranma", "kinds:\n  new:\n    fields:\n      uses: ¦", "technique", "jump"),
        ("ranma_critical", "change:\n  ¦", "entries.maneuver.jump.points", "jump"),
    ],
)
def test_completion_offers_what_fits(shipped, folder, text, offered, not_offered):
    labels = shipped.completions(folder, text)
    assert offered in labels
    assert not_offered not in labels


@pytest.mark.parametrize(
    ("folder", "text", "words"),
    [
        ("ranma/sheets", "creation:\n  style: kung¦_fu", ["Kung Fu", "Chi: 3"]),
        ("ranma/sheets", "creation:\n  maneuvers: [ju¦mp]", ["Jump", "Points: 1"]),
        ("ranma/sheets", "creation:\n  attributes: {stre¦ngth: 2}", ["Strength"]),
        ("ranma/sheets", "free¦bies: {}", ["at flat prices"]),
        ("ranma", "entries:\n  style:\n    new:\n      c¦hi: 1", ["a whole number, 0 or more"]),
        ("ranma", "entries:\n  style:\n    new:\n      req¦uires: x", ["Prerequisites"]),
    ],
)
def test_hovering_tells_what_a_thing_is(shipped, folder, text, words):
    shown = shipped.hover(folder, text)
    assert all(word in shown for word in words), shown
    assert len(shown) < 1000
