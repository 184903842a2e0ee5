"""`export table`, and the way back through `imports`."""

import csv
import json
import re
import shutil

import openpyxl
import pytest
import rulewright
from click.testing import CliRunner
from rulewright.cli import app
from rulewright.diagnostics import Report
from rulewright.project.book import compiled, recompiled
from rulewright.project.locate import SHIPPED
from rulewright.project.outputs import BookOutputs
from rulewright.source import load_source
from rulewright.source.spreadsheets.columns import Columns
from rulewright.source.spreadsheets.delimited import write_delimited
from rulewright.source.spreadsheets.writing import rows_of
from rulewright.source.spreadsheets.xlsx import write_xlsx
from shipped_books import DISTINCT, shipped, shipped_outputs

KINDS = """
kinds:
  tag: {}
  thing:
    requires: red
    fields:
      note: optional text
      size: optional number
      sizes: optional list of number
      words: {type: list of text, default: [usual]}
      worth: optional map of tag to int
      tagged: optional pick of tag
      rare: {type: optional bool, name: Hard to find}
sections: {tags: {pick: tag}, things: {pick: thing}}
"""
TAGS = "entries: {tag: {red: {}, 'null': {}}}"
TEXTS = [
    *("=1+1", "+2 to hit", "-1", "@home", "- item", "'=quoted", "''-twice", "'Tis", "#N/A"),
    *("# heading", "[x]", "{y}", "007", "1/2", "1e5", "TRUE", "null", 'say "so", then; go'),
    *("two\nlines", "tab\tbed", "é 漢 🎲", "2026-01-02", "50%", "*star", "a: b"),
]
NUMBERS = ["0.1", "1/3", "-4 2/3", "1.125", "-1.125", "999999999999", "1/1024", "0.00001", "+2"]
THINGS = {
    **{f"text{n}": {"name": it, "note": it, "words": [it, "b"]} for n, it in enumerate(TEXTS)},
    **{f"word{n}": {"words": it} for n, it in enumerate(TEXTS)},
    **{f"size{n}": {"size": it, "sizes": [it, 2]} for n, it in enumerate(NUMBERS)},
    "007": {"words": [], "worth": {"null": 2, "red": -1}, "tagged": "null", "Hard to find": "yes"},
    "empty": {"words": None, "note": None, "requires": ["size0", "size1"], "repeat": 2},
    "both": {"requires": "size2 and\n size1 or size0"},
    "last": {
        "text": "A *block*.\n",
        "excludes": ["size4"],
        "rulings": [],
        "size": " ",
        "requires": "size3",
    },
    "signed": {"requires": "-1 < 2", "excludes": ["size0", "size1"], "formerly": "old"},
    "listed": {"requires": [{"rule": "size0", "message": "No: never, ever"}], "sizes": [1, 500]},
}


def bundle(book):
    return json.loads(BookOutputs(compiled(book)).bundle)


@pytest.fixture
def book(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "rulebook.yaml").write_text(KINDS + TAGS)
    (folder / "things.yaml").write_text(json.dumps({"entries": {"thing": THINGS}}, indent=1))
    return folder


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_awkward_values_come_back(book, suffix):
    before = bundle(book)
    rulewright.export_table(book, "thing", book / f"things.{suffix}")
    (book / "things.yaml").write_text(f"imports: {{thing: {{from: things.{suffix}}}}}")
    assert bundle(book) == before


def test_no_text_is_a_formula(book, tmp_path):
    rulewright.export_table(book, "thing", tmp_path / "out.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows)
    assert {cell.data_type for row in rows for cell in row} == {"s", "n", "b"}
    assert [cell.value for cell in rows[1][:3]] == ["text0", "=1+1", "=1+1"]
    rulewright.export_table(book, "thing", tmp_path / "out.csv")
    with open(tmp_path / "out.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[1][:3] == ["text0", "'=1+1", "'=1+1"]
    assert [cell for row in rows for cell in row if cell[:1] in tuple("=+-@")] == ["-1.1250"]


def test_ranmas_weapons_move_to_a_workbook(tmp_path):
    book = shutil.copytree(SHIPPED / "ranma", tmp_path / "ranma")
    rulewright.export_table(shipped("ranma"), "weapon", book / "weapons.xlsx")
    text, moved = re.subn(
        r"(?m)^entries:\n  weapon:\n(?:(?:    .*)?\n)*",
        "imports:\n  weapon: {from: weapons.xlsx}\nentries:\n",
        (book / "weapons.yaml").read_text("utf-8"),
    )
    assert moved == 1
    (book / "weapons.yaml").write_text(text, "utf-8")
    assert bundle(book) == json.loads(shipped_outputs("ranma").bundle)


@pytest.mark.parametrize("name", DISTINCT)
def test_every_shipped_kind_comes_back(name, tmp_path):
    """An overlay's kind holds its base's entries too, so the tables go into the merged book."""
    report, whole = Report(), compiled(shipped(name), gm=True)
    source = load_source(SHIPPED / name, report, SHIPPED)
    kinds, entries = source.tree["kinds"], source.tree["entries"]
    read = {}
    for suffix in ("csv", "xlsx"):
        for kind in entries:
            names = {id: whole.model.about[f"entries.{kind}.{id}"].name for id in entries[kind]}
            rows = rows_of(Columns(kind, kinds[kind]), entries[kind], names, typed=suffix == "xlsx")
            data = write_xlsx(rows, kind) if suffix == "xlsx" else write_delimited(rows, ",")
            (tmp_path / f"{kind}.{suffix}").write_bytes(data)
        imports = {kind: {"from": f"{kind}.{suffix}"} for kind in entries}
        (tmp_path / "tables.yaml").write_text(json.dumps({"kinds": kinds, "imports": imports}))
        read[suffix] = load_source(tmp_path / "tables.yaml", report, SHIPPED).tree["entries"]
    assert json.dumps(read["csv"]) == json.dumps(read["xlsx"])
    source.tree["entries"] = read["csv"]
    after = recompiled(source, report)
    assert after, report.diagnostics
    before = shipped_outputs(name)
    if before.book.model is not whole.model:  # an overlay is published without its base's texts
        before = BookOutputs(whole)
    assert json.loads(BookOutputs(after).bundle) == json.loads(before.bundle)


def run(*arguments):
    done = CliRunner().invoke(app, ["export", "table", *map(str, arguments), "--format", "json"])
    return done.exit_code, json.loads(done.output)


def test_the_command_says_what_it_wrote(book, tmp_path):
    out = tmp_path / "tags.csv"
    answer = {"path": str(out), "kind": "tag", "columns": ["id", "name"], "entries": 2}
    answer["complete"] = True
    assert run(book, "tag", "--out", out) == (0, answer)
    assert out.read_bytes() == b"\xef\xbb\xbfid,name\r\nred,Red\r\nnull,Null\r\n"


@pytest.mark.parametrize(
    ("things", "kind", "out", "code"),
    [
        ("", "thng", "a.csv", "unknown_id"),
        ("kinds: {any: {any_of: [tag]}}", "any", "a.csv", "bad_input"),
        ("", "tag", "game/rulebook.yaml", "bad_input"),
        ("", "tag", "nowhere/a.csv", "cannot_write"),
        ('entries: {thing: {a: {note: "a\\ab"}}}', "thing", "a.xlsx", "cannot_write"),
        ("entries: {thing: {a: {note: %s}}}" % ("a" * 40_000), "thing", "a.xlsx", "too_large"),
    ],
    ids=["unknown kind", "family", "suffix", "no folder", "control character", "long cell"],
)
def test_refusals(book, tmp_path, things, kind, out, code):
    (book / "things.yaml").write_text(things)
    status, answer = run(book, kind, "--out", tmp_path / out)
    assert (status, answer["problems"][0]["code"]) == (2, code)
    assert [path.name for path in tmp_path.iterdir()] == ["game"]


def test_secrets_are_exported_only_for_the_gm(book, tmp_path):
    (book / "things.yaml").write_text("imports: {thing: {from: things.csv}}")
    (book / "things.csv").write_text("id,secret\nrope,\ncrown,x")
    out = tmp_path / "out.csv"
    assert not run(book, "thing", "--out", out)[1]["complete"]
    assert "rope" in out.read_text("utf-8") and "crown" not in out.read_text("utf-8")
    assert run(book, "thing", "--out", out, "--gm")[1]["complete"]
    assert out.read_text("utf-8").endswith("crown,Crown,,,,,,,,true\n")


def test_a_table_that_the_book_imports_is_not_overwritten(book):
    (book / "things.yaml").write_text("imports: {thing: {from: things.csv, ignore: remarks}}")
    (book / "things.csv").write_text("id,remarks\nrope,keep this")
    assert run(book, "thing", "--out", book / "things.csv")[0] == 2
    assert "keep this" in (book / "things.csv").read_text()
