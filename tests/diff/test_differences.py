"""Each sort of edit to one small book: what `diff` prints, and what it says is broken."""

import json
from pathlib import Path

import pytest
import rulewright
from click.testing import CliRunner
from markdown_it import MarkdownIt
from rulewright.cli import app

DUEL = Path(__file__).with_name("duel.yaml").read_text("utf-8")
SHEET = """\
rulebook: duel
creation:
  skills: {blade: 3}
  feats: [parry, riposte, scholar]
"""
APPS, SHEETS, BOTH, NOTHING = (True, False), (False, True), (True, True), (False, False)

EDITS = {
    "nothing": (NOTHING, {}),
    "the same in other words": (
        NOTHING,
        {"parry and skills.blade >= 2": "[skills.blade >= 2, feats.parry]"},
    ),
    "entries added": (
        NOTHING,
        {"    brute:": "    lunge: {cost: 1}\n    feint: {cost: 1}\n    brute:"},
    ),
    "entry removed": (BOTH, {"    brute: {cost: 1, excludes: scholar}\n": ""}),
    "entry renamed": (
        NOTHING,
        {
            "parry: {": "deflect: {formerly: [parry], ",
            "parry and": "deflect and",
            "[[parry]]": "[[deflect]]",
        },
    ),
    "entry renamed without saying so": (BOTH, {"parry": "deflect"}),
    "name changed": (NOTHING, {"brute: {": "brute: {name: Thug, "}),
    "section renamed": (
        APPS,
        {"skills": "arts", "rate: skill,": "rate: skill, formerly: [skills],"},
    ),
    "kind renamed": (
        APPS,
        {
            "feat:": "knack:",
            "pick: feat": "pick: knack",
            "    fields:": "    formerly: [feat]\n    fields:",
        },
    ),
    "field renamed": (
        APPS,
        {"reach: optional int": "range: {type: optional int, formerly: [reach]}"},
    ),
    "entry repriced": (SHEETS, {"riposte: {cost: 2": "riposte: {cost: 3"}),
    "all repriced": (SHEETS, {"points: cost": "points: cost - 1"}),
    "price table": (SHEETS, {"3-5: 3": "3: 2, 4-5: 3"}),
    "prerequisite raised": (SHEETS, {"blade >= 2": "blade >= 4"}),
    "prerequisite dropped": (NOTHING, {"parry and skills": "skills"}),
    "prerequisite in a formula": (SHEETS, {"blade >= 1": "blade >= 2"}),
    "exclusion moved": (SHEETS, {"excludes: scholar": "excludes: parry"}),
    "grant": (SHEETS, {"add: 1": "add: 2"}),
    "field that no rule reads": (NOTHING, {"school: blade": "school: lore, reach: 5"}),
    "field added": (NOTHING, {"reach: optional int": "reach: optional int, rare: optional bool"}),
    "field retyped": (BOTH, {"reach: optional int": "reach: optional text"}),
    "choice added": (SHEETS, {"scholar: {": "scholar: {choices: {topic: text}, "}),
    "maximum": (SHEETS, {"max: 5": "max: 2"}),
    "budget": (SHEETS, {"allowed: 12": "allowed: 15"}),
    "check added": (
        SHEETS,
        {"formulas:": "checks: {modest: {rule: count(feats) <= 2}}\nformulas:"},
    ),
    "derived value": (NOTHING, {"10 + skills": "8 + skills"}),
    "input added": (
        APPS,
        {"{bonus: int}": "{bonus: int, cover: int}", "+ bonus": "+ bonus - cover"},
    ),
    "ratings reordered": (SHEETS, {"lore: {}, blade: {}": "blade: {}, lore: {}"}),
    "description": (NOTHING, {"Turn a blow": "Knock a blow"}),
}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("old", {})
    Path("ash.yaml").write_text(SHEET)


def write(name, edits):
    text = DUEL
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    Path(name).mkdir()
    Path(name, "rulebook.yaml").write_text(text, "utf-8")


def bundle_of(name):
    assert rulewright.build(name, out=f"{name}_out").ok
    return f"{name}_out/bundles/duel.json"


def run(*arguments):
    return CliRunner().invoke(app, ["diff", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("title", EDITS)
def test_edit(title, snapshot):
    breaks, edits = EDITS[title]
    write("new", edits)
    differences = rulewright.diff("old", "new")
    assert (differences.breaks_apps, differences.breaks_sheets) == breaks
    done = run("old", "new", "ash.yaml")
    assert done.exit_code == ("became illegal" in done.output)
    given = "".join(f"{old!r} becomes {new!r}\n" for old, new in edits.items())
    assert f"{given}---\n{done.output}" == snapshot


def test_bundles_give_what_their_rulebooks_give(snapshot):
    write("new", {"riposte: {cost: 2": "riposte: {cost: 3", 'version: "1"': 'version: "2"'})
    old, new = bundle_of("old"), bundle_of("new")
    pairs = [("old", "new"), (old, "new"), ("old", new), (old, new)]
    [printed] = {run(*pair, "ash.yaml", "--format", "json").stdout for pair in pairs}
    assert json.dumps(json.loads(printed), indent=1, ensure_ascii=False) == snapshot


def test_new_words_for_a_rule_are_a_rewording():
    write("new", {"allowed: 12": "allowed: 12, reads: a dozen"})
    [change] = rulewright.diff("old", "new").changes
    assert (change.action, change.address, change.part) == ("reworded", "budgets.points", "wording")
    assert not change.breaks_sheets


def test_a_sheet_can_become_legal_and_need_not_be_a_file():
    write("new", {"allowed: 12": "allowed: 20"})
    [sheet] = rulewright.diff("old", "new", {"creation": {"skills": {"lore": 5}}}).sheets
    assert (sheet.was_valid, sheet.valid, sheet.allowed) == (False, True, (("Points", 12, 20),))


def test_names_stay_text_in_release_notes():
    name = "<b>*Lunge*</b> [x](y) `z` _w_ &amp; $5"
    write("new", {"    brute:": f'    lunge: {{cost: 1, name: "{name}"}}\n    brute:'})
    notes = run("old", "new", "--format", "markdown").stdout
    assert notes.startswith("# Duel 1\n\nDoes not break apps. Does not break sheets.\n\n## Added\n")
    assert "\\$5" in notes  # GitHub reads `$` as the start of mathematics
    item = [token for token in MarkdownIt().parse(notes) if token.type == "inline"][-1]
    assert [(part.type, part.content) for part in item.children] == [("text", f"{name} (feat)")]


def test_a_new_book_id_makes_a_sheet_illegal_unless_the_old_one_is_kept():
    for name, kept in (("bare", ""), ("kept", "\nformerly: [duel]")):
        write(name, {"id: duel": f"id: fencing{kept}", "title: Duel": "title: Fencing"})
        assert rulewright.diff("old", name, "ash.yaml").sheets[0].became_illegal == (not kept)


@pytest.mark.parametrize(
    ("rule", "breaks"), [("all(skills[s] >= 1 for s in skills)", True), ("sum(skills) < 9", False)]
)
def test_a_new_rating_breaks_sheets_where_a_rule_sees_it_at_zero(rule, breaks):
    check = {"derived:": f"checks:\n  broad: {rule}\nderived:"}
    write("checked", check)
    write("new", check | {"blade: {}": "blade: {}, swim: {}"})
    assert rulewright.diff("checked", "new").breaks_sheets == breaks


def test_damage_to_a_bundle_is_located_and_an_added_key_is_none():
    bundle = json.loads(Path(bundle_of("old")).read_text("utf-8")) | {"later": 1}
    Path("odd.json").write_text(json.dumps(bundle))
    assert rulewright.diff("old", "odd.json").changes == ()
    bundle["kinds"][1]["name"] = [[]]
    Path("odd.json").write_text(json.dumps(bundle))
    with pytest.raises(rulewright.UsageError, match=r"damaged at \$\.kinds\[1\]\.name"):
        rulewright.diff("old", "odd.json")


def test_a_bundle_cannot_reach_into_python():
    bundle = json.loads(Path(bundle_of("old")).read_text("utf-8"))
    for tree in (["__import__", "os"], ["field", "__class__", 1], ["budget", "points", "__init__"]):
        bundle["budgets"][0]["allowed"]["tree"] = tree
        Path("odd.json").write_text(json.dumps(bundle))
        with pytest.raises(rulewright.UsageError, match=r"odd\.json") as refusal:
            rulewright.diff("old", "odd.json", "ash.yaml")
        assert refusal.value.code == "bad_bundle"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (None, "cannot_open"),
        ("{", "bad_bundle"),
        ("[" * 100_000, "bad_bundle"),
        ('{"rulebook": "duel"}', "bad_bundle"),
        ('{"format": 1, "hash": "", "kinds": 3}', "bad_bundle"),
        ('{"format": 3, "hash": ""}', "unknown_format"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_bundle(text, code):
    if text:
        Path("odd.json").write_text(text)
    done = run("old", "odd.json", "--format", "json")
    assert (done.exit_code, json.loads(done.stdout)["problems"][0]["code"]) == (2, code)


def test_broken_rules_and_missing_sheets_are_errors():
    write("new", {"requires: trained": "requires: traned"})
    broken, missing = run("old", "new"), run("old", "old", "nobody.yaml")
    assert (broken.exit_code, missing.exit_code) == (1, 2)
    assert "error[unknown_id]" in broken.output
    assert "error[cannot_open]" in missing.output
