"""Secrets stay out of all that is published, and in all that the GM asks for."""

import json
import py_compile
import tomllib
from pathlib import Path

import pytest
import rulewright
from publisher import bundle_of, edit, holding, page_of, run, write
from rulewright.project.book import compiled

pytestmark = pytest.mark.usefixtures("project")

SECRET = "zq[a-z]{3}"
RULES, GATE = "rules/keep/rulebook.yaml", "rules/keep/gate.md"
WITCH = "rules/keep/sheets/zqwitch.yaml"


def problems(book="keep"):
    return [(it.code, it.place.file.line(it.place.line).strip()) for it in rulewright.check(book)]


def test_a_search_of_a_default_build_finds_no_secret():
    result = rulewright.build()
    assert result.ok and not result.problems
    assert holding("generated", SECRET) == []
    bundle = json.loads(Path("generated/bundles/keep.json").read_bytes())
    assert bundle["text"] == "Welcome to the keep. Wipe your feet."
    assert bundle["entries"]["feat"]["parry"]["text"] == "Turns a blow. Mostly."
    assert bundle["chapters"][0]["text"].endswith("- Knock.\n- Wait.")
    assert [*bundle["entries"]["feat"]] == ["parry", "riposte"]
    assert [*compiled("keep").model.assets] == ["gate.svg"]


def test_the_gm_gets_the_whole_in_a_folder_that_is_not_published():
    assert "Do not publish" in run("build", "--gm").output
    assert not Path("generated").exists()
    assert Path("generated-gm/.gitignore").read_text() == "*\n"
    assert json.loads(Path("generated-gm/npm/package.json").read_bytes())["private"] is True
    python = tomllib.loads(Path("generated-gm/python/pyproject.toml").read_text("utf-8"))
    assert python["project"]["classifiers"] == ["Private :: Do Not Upload"]
    site = Path("generated-gm/site/keep")
    for path in ("chapters/zqcellar", "entries/zqcurse/zqrot", "sheets/zqwitch"):
        assert "Do not publish" in (site / f"{path}.html").read_text("utf-8")
    gate = (site / "chapters/gate.html").read_text("utf-8")
    assert "Zqthrice" in gate and ":::" not in gate and 'content="noindex"' in gate
    assert (site / "assets/zqmap.svg").exists() and (site / "assets/zqletter.txt").exists()
    assert json.loads(Path("generated-gm/bundles/keep.json").read_bytes())["gm"] is True


def test_the_gms_links_find_headings_in_and_after_a_passage():
    edit(GATE, "- Wait.\n", "- Wait.\n\n## Last\n")
    write("rules/keep/zqcellar.md", "[a](gate.md#the-zqpostern) [b](gate.md#last)\n")
    page = page_of("keep", "chapters/zqcellar.html", gm=True)
    assert '#chapters.gate.text.the_zqpostern"' in page and '#chapters.gate.text.last"' in page


def test_a_book_that_extends_the_gms_bundle_keeps_its_secrets():
    write("keep.json", json.dumps(bundle_of("keep", gm=True)))
    write("rules/later.yaml", "extends: ../keep.json\n")
    assert "zq" not in json.dumps(bundle_of("later")).lower()
    assert "zqhex" in bundle_of("later", gm=True)["entries"]["feat"]


def test_a_default_build_clears_away_the_gms():
    write("rules/other.yaml", "title: Other\n")
    assert rulewright.build(out="out", gm=True).ok
    for module in Path("out/python/keep_rules").glob("*.py"):
        py_compile.compile(module, cfile=module.parent / f"__pycache__/{module.stem}.any.pyc")
    edit("out/site/keep/chapters/zqcellar.html", "lives", "lurks")

    result = rulewright.build("other", out="out")
    assert [it.code for it in result.problems] == ["edited_output"]
    assert holding("out", SECRET) == ["edited/site/keep/chapters/zqcellar.html"]
    assert not Path("out/.gitignore").exists()


def test_questions_are_answered_from_the_whole_book():
    for _ in ("compiled", "cached"):
        assert run("validate", "keep", WITCH).exit_code == 0
    assert rulewright.evaluate("keep", "zqhex.zqdoom") == 6
    assert "zqrat" in run("roll", "keep", "zqvisitors", "--faces", "2").output


@pytest.mark.parametrize(
    "command", ["graph keep", "generate keep --count 8 --seed 1", "diff rules/bare.yaml keep"]
)
def test_what_is_made_to_be_handed_on_has_secrets_only_for_the_gm(command):
    write("rules/bare.yaml", "title: Bare\n")
    public, whole = (run(*command.split(), *more) for more in ((), ("--gm",)))
    assert public.exit_code == whole.exit_code == 0
    assert "zq" not in public.output.lower() and "zq" in whole.output.lower()


def test_a_spreadsheet_has_secrets_only_for_the_gm_and_they_stay_secret():
    for name, more in (("public.csv", ()), ("rules/sheet/feats.csv", ("--gm",))):
        write(name, "")
        assert run("export", "table", "keep", "feat", "--out", name, *more).exit_code == 0
    assert "zq" not in Path("public.csv").read_text("utf-8").lower()
    write(
        "rules/sheet/rulebook.yaml",
        "kinds: {feat: {fields: {cost: int, motto: optional text}}}\n"
        "imports: {feat: {from: feats.csv}}\n"
        "sections: {feats: {pick: feat}}\n"
        "rulings: {zqwhy: {secret: true, problem: One., reading: Two.}}\n",
    )
    assert [*bundle_of("sheet")["entries"]["feat"]] == ["parry", "riposte"]
    assert "zqhex" in bundle_of("sheet", gm=True)["entries"]["feat"]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (RULES, "secret: false}", "requires: not zqhex}"),
        (RULES, "secret: false}", "grants: [{give: zqrot, to: zqcurses}]}"),
        (RULES, "secret: false}", "rulings: [zqwhy]}"),
        (RULES, "- [parry, riposte]", "- [zqhex, riposte]"),
        (RULES, "allowed: 6", "allowed: 6 + count(zqcurses)"),
        (RULES, "valid: true, secret: true}", "valid: true}"),
        (GATE, "- Wait.", "- See [[zqjinx]]."),
        (GATE, "- Wait.", "- See [below](zqcellar.md)."),
        (GATE, "- Wait.", "- See [above](#the-zqpostern)."),
        (RULES, "secret: false}", 'motto: "See [[zqhex]]."}'),
        (GATE, "- Wait.", "- It costs {{ zqhex.cost }}."),
    ],
)
def test_what_is_public_cannot_need_a_secret(file, old, new):
    edit(file, old, new)
    found = {it for it in problems() if it[0] == "needs_secret"}
    assert found and all(new in line or "zqhex" in line for _, line in found), problems()
    assert not rulewright.build().ok and not Path("generated").exists()


def test_a_link_does_not_pass_to_a_public_thing_with_the_secrets_id():
    edit(RULES, "budgets: {", "budgets: {zqhex: {}, ")
    edit(RULES, "secret: false}", 'text: "See [[zqhex]]."}')
    assert "needs_secret" in dict(problems())


def test_the_public_book_is_checked_too():
    edit(RULES, "examples:\n", "examples:\n  - {formula: count(entries.feat), gives: 3}\n")
    [found] = rulewright.check("keep")
    assert found.code == "failed_example" and "public book" in found.notes[-1].text


def test_a_warning_of_the_public_book_can_be_accepted():
    edit(RULES, "result: d2}", "result: d2 + luck - 1}\nformulas:\n  luck: {value: 1}")
    assert problems() == [("unused_formula", "luck: {value: 1}")]
    edit(RULES, "{value: 1}", "{value: 1, accept: {unused_formula: Players may know.}}")
    assert problems() == []


@pytest.mark.parametrize(
    "passage",
    [
        "::: secret\nHidden",
        "::: secret\nHidden\n::",
        "::: secret\nHidden\n\n::: secret\nMore\n:::",
        "::: secret\nHidden\n```\n:::\n```\nMore\n:::",
        "::: secret\n::: tip\nHidden\n:::\nMore\n:::",
        "::: secert\nHidden\n:::",
        "::: secrets\nHidden\n:::",
        ":: secret\nHidden\n::",
        ";;; secret\nHidden\n;;;",
        "::: {.secret}\nHidden\n:::",
        "::: gm\nHidden\n:::",
        ":::\nsecret\nHidden\n:::",
        "secret\nHidden\n:::",
        "Seen ::: secret Hidden",
        "Seen ::: secret Hidden ::: more ::: seen",
    ],
)
def test_a_faulty_passage_stops_the_build(passage):
    write("rules/one.yaml", json.dumps({"text": passage}))
    assert [it.code for it in rulewright.check("one")] == ["bad_passage"]


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("A\n\n:::SECRET  \nHidden\n::::\n\nB", "A\n\n\nB"),
        ("A `\n::: secret\nHidden\n:::\n` B", "A `\n` B"),
        ("> A\n> ::: secret\n> Hidden\n> :::\n> B", "> A\n> B"),
        ("| a |\n|-|\n::: secret\n| Hidden |\n:::\n| b |", "| a |\n|-|\n| b |"),
        ("A ::: secret Hidden::: secretive? No.", "A secretive? No."),
        ("\\::: secret", "\\::: secret"),
        ("::: tip\nShown\n:::\n\nstd::secret", "::: tip\nShown\n:::\n\nstd::secret"),
    ],
)
def test_what_a_passage_leaves(text, public):
    write("rules/one.yaml", json.dumps({"text": text}))
    assert bundle_of("one")["text"] == public


@pytest.mark.parametrize("key", ["secret:", "secret: ture", "secrte: true", "Secret: true"])
@pytest.mark.parametrize("where", ["cost: 2, secret: false", "zqcellar.md, secret: true"])
def test_a_faulty_key_stops_the_build(where, key):
    edit(RULES, where, f"{where.partition(',')[0]}, {key} ")
    assert any(it.severity == "error" and key in it.render() for it in rulewright.check("keep"))


@pytest.mark.parametrize("field", ["secret: text", "Secret: text"])
def test_a_field_called_secret_keeps_its_meaning(field):
    write(
        "rules/old.yaml",
        f"kinds: {{door: {{fields: {{{field}}}}}}}\n"
        "entries: {door: {oak: {secret: It sticks.}, ash: {secret: true}}}\n",
    )
    doors = bundle_of("old")["entries"]["door"]
    assert [[*door["fields"].values()] for door in doors.values()] == [["It sticks."], ["true"]]


def test_an_overlay_hides_and_reveals():
    write(
        "rules/later.yaml",
        """
        extends: keep
        change:
          entries.feat.riposte: {secret: true, cost: 1}
          entries.feat.zqhex: {cost: 4}
          chapters.zqcellar.secret: false
        remove: [entries.zqcurse.zqrot, kinds.feat.derived.zqdoom]
        """,
    )
    bundle = bundle_of("later")
    assert [*bundle["entries"]["feat"]] == ["parry"]
    assert bundle["changes"] == [{"action": "added", "address": "chapters.zqcellar", "by": "later"}]
    assert "riposte" not in page_of("later", "changes.html").lower()


def test_what_is_revealed_is_not_compared_with_what_was_secret():
    write(
        "rules/later.yaml",
        "extends: keep\nchange: {entries.feat.zqhex: {secret: false, cost: 4}}\n"
        "remove: [entries.feat.zqhex.rulings]\n",
    )
    page = page_of("later", "entries/feat/zqhex.html")
    assert "4" in page and "was 3" not in page


def test_an_overlays_field_does_not_reveal_what_its_base_hides():
    write("rules/later.yaml", "extends: keep\nchange: {kinds.feat.fields: {secret: optional bool}}")
    assert [*bundle_of("later")["entries"]["feat"]] == ["parry", "riposte"]
