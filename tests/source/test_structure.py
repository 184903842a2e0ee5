import json
from importlib import resources

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML
from rulewright.project.locate import SHIPPED

SCHEMA = json.loads((resources.files("rulewright.schemas") / "rulebook.schema.json").read_bytes())


def test_the_schema_is_valid_and_describes_every_key():
    Draft202012Validator.check_schema(SCHEMA)
    waiting, keys = [SCHEMA], []
    while waiting:
        node = waiting.pop()
        keys += node.get("properties", {}).items()
        waiting += [value for value in node.values() if isinstance(value, dict)]
    assert len(keys) > 200
    assert [key for key, schema in keys if not schema.get("description")] == []


def test_an_editor_accepts_every_shipped_file():
    editor = Draft202012Validator(SCHEMA)
    files = [path for path in SHIPPED.rglob("*.yaml") if "sheets" not in path.parts]
    assert files
    for path in files:
        as_json = json.loads(json.dumps(YAML(typ="safe", pure=True).load(path)))
        assert [error.message for error in editor.iter_errors(as_json)] == [], path


def test_an_editor_and_the_compiler_accept_the_same_spellings(shelf):
    text = """
        title: 1984
        format: '1'
        credits: One line
        kinds: {spell: {custom: yes, fields: , formerly: charm}, school: }
        entries: {spell: {no: {name: , requires: , excludes: 1984}, 1984: }, school: }
        tables: {t: {key: {from: +1, to: '2'}, rows: {1-2: 3}}}
        examples:
        formulas:
    """
    source = shelf.book(text)
    assert shelf.problems == []
    assert source.tree["entries"]["spell"] == {"no": {"excludes": "1984"}, "1984": {}}
    Draft202012Validator(SCHEMA).validate(json.loads(json.dumps(YAML(typ="safe").load(text))))


def test_one_run_reports_every_misfit_and_keeps_the_rest(shelf):
    source = shelf.book("""\
        formulas:
          fine: 1
          empty:
          listed: [1]
          two words: 2
        budgets:
          points: {leftover: wran}
        entries:
          spell:
            fine: {grants: [{add: 1, to: x}]}
            both: {grants: [{add: 1, give: y, to: x}]}
            neither: {grants: [{to: x}]}
        examples: [{gives: 1}, {formula: fine}, 3]
    """)
    assert shelf.problems == [
        "bad_id rulebook.yaml:5:3",
        "bad_value rulebook.yaml:7:22",
        "conflicting_keys rulebook.yaml:11:30",
        "missing_key rulebook.yaml:12:24",
        "missing_key rulebook.yaml:13:12",
        "missing_value rulebook.yaml:3:3",
        "wrong_type rulebook.yaml:13:41",
        "wrong_type rulebook.yaml:4:11",
    ]
    assert source.tree["formulas"] == {"fine": "1"}
    assert source.tree["examples"] == [{"formula": "fine"}]
    assert {"formulas.empty", "budgets.points", "entries.spell.both"} < source.broken


def test_things_that_look_alike_are_each_judged_by_their_own_values(shelf):
    shelf.book("kinds: {a: {custom: yes}, b: {custom: yep}, c: {custom: no}, d: {custom: 1}}")
    assert shelf.problems == ["bad_value rulebook.yaml:1:39", "bad_value rulebook.yaml:1:74"]


@pytest.mark.parametrize("text", ["formulas: {a: {vaule: 1}}", "formuals: {a: {value: 1}}"])
def test_a_misspelt_key_is_one_error_and_is_read_as_meant(shelf, text):
    source = shelf.book(text)
    assert shelf.only.help.startswith("did you mean")
    assert source.tree["formulas"] == {"a": {"value": "1"}}


def test_an_unknown_key_costs_only_that_key(shelf):
    source = shelf.book("budgets: {points: {allowed: 2, colour: red}}")
    assert "`allowed`" in shelf.only.help
    assert (source.tree["budgets"], source.broken) == ({"points": {"allowed": "2"}}, set())


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("options: {a: {text: Slow, but sure}}", "comma"),
        ("budgets: {a: {allowed:3}}", "space after the colon"),
        ("site:\n  colour: #a33", "comment"),
        ("text: [[jump]]", "quotes"),
        ("formerly: a, b", "[a, b]"),
    ],
)
def test_yaml_that_means_something_else_gets_its_mend(shelf, text, mend):
    shelf.book(text)
    assert mend in shelf.only.help


@pytest.mark.parametrize("text", ["format: 2", f"options: {{{'a' * 81}: }}", "id: ../up"])
def test_refused_values(shelf, text):
    shelf.book(text)
    assert shelf.only.code in ("bad_value", "bad_id")


def test_nothing_is_guessed_after_a_whole_collection_is_lost(shelf):
    assert shelf.book("entries: {spell: [spark, gust]}") is None
    assert shelf.problems == ["wrong_type rulebook.yaml:1:18"]


def test_an_unknown_key_is_not_reported_again_as_a_missing_one(shelf):
    assert list(shelf.book("rolls: {attack: {value: 2d6}, damage: d8}").tree["rolls"]) == ["damage"]
    assert shelf.problems == ["unknown_key rulebook.yaml:1:18"]
