"""`imports`: tables as people save them read the same, or are refused with the cause."""

import datetime
import io
import subprocess
import sys
import zipfile
from fractions import Fraction

import openpyxl
import pytest
import rulewright
from rulewright.project.book import compiled
from rulewright.source.spreadsheets import grid

KINDS = """
kinds:
  weapon:
    fields:
      damage: {type: int, default: 0}
      weight: {type: optional number, name: Weight in pounds}
      sharp: optional bool
      tags: optional list of text
      ranges: optional list of number
      note: optional text
sections: {weapons: {pick: weapon}}
"""
ROWS = [
    ["name", "damage", "weight", "sharp", "tags"],
    ["Épée", 3, 4.5, True, "light, long"],
    ["Owl's Club", -1, 0.1, False, None],
]
RIGHT = {
    "épée": {"damage": 3, "weight": Fraction(9, 2), "sharp": True, "tags": ("light", "long")},
    "owls_club": {"damage": -1, "weight": Fraction(1, 10), "sharp": False},
}
CSV = 'name,damage,weight,sharp,tags\nÉpée,3,4.5,true,"light, long"\nOwl\'s Club,-1,0.1,false,\n'


class Game:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def importing(self, content, suffix="csv", more=""):
        data = content.encode() if isinstance(content, str) else content
        (self.folder / f"arms.{suffix}").write_bytes(data)
        imports = f"imports: {{weapon: {{from: arms.{suffix}, {more}}}}}"
        (self.folder / "rulebook.yaml").write_text(KINDS + imports)
        return self

    @property
    def entries(self):
        return fields_of(self.folder)

    @property
    def problem(self):
        """The one error, as its code, its cell and its words."""
        [found] = [it.to_dict() for it in rulewright.check(self.folder) if it.severity == "error"]
        cell = "!".join(filter(None, (found.get("worksheet"), found.get("cell"))))
        return f"{found['code']} {cell}: {found['message']}"


def fields_of(book):
    return {entry.id: dict(entry.fields) for entry in compiled(book).model.rules.kinds[0].entries}


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "game")


TEXT_FILES = {
    "plain": CSV,
    "byte-order mark and CRLF": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac lines": CSV.replace("\n", "\r"),
    "UTF-16 with tabs": CSV.replace(",", "\t").replace("\t ", ", ").encode("utf-16"),
    "German": "sep=;\nName;Damage;Weight;Sharp;Tags\nÉpée;3;4,5;WAHR;light, long\n"
    "Owl's Club;-1;0,1;FALSCH;",
    "title": "Arms; edged; blunt,,\nName:,Our game\n\n" + CSV,
    "empty rows and columns": "".join(f",{line},,\n,,,\n\n" for line in CSV.splitlines()),
    "remarks": CSV.replace("Owl", "# Blunt, too\nname,damage,weight,sharp,tags\nOwl"),
    "by hand": " NAME , Damage,Weight in Pounds,sharp,tags\n"
    'E\u0301pe\u0301e\xa0, +3, 4½, x, "light; long"\n'
    "Owl’s Club, −1, 1/10, No",
    "ids": 'id,weight,damage,tags,sharp\népée,9/2,3.0,"[light, long]",1\nowls_club,10%,-1,,0',
}


@pytest.mark.parametrize("content", TEXT_FILES.values(), ids=TEXT_FILES)
def test_text_files_read_the_same(game, content):
    assert game.importing(content).entries == RIGHT


@pytest.mark.parametrize(
    ("table", "more", "value"),
    [
        ("id,weight\na,1.125", "", Fraction(9, 8)),
        ("id;weight\na;1,125", "", Fraction(9, 8)),
        ("id;weight\na;1.125\nb;0,5", "", 1125),
        ('id,weight\na,"1,125"\nb,0.5', "", 1125),
        ("id\tweight\na\t1.125", "decimal: ','", 1125),
        ("id;weight\na;1.234,5", "", Fraction(2469, 2)),
        ("id;weight\na;1,234,567", "", 1234567),
        ("id;weight\na;1\u202f234", "", 1234),
        ("id;weight\na;0,333333333333333", "", Fraction(1, 3)),
        ("id,weight\na,0.333", "", Fraction(333, 1000)),
        ("id;weight\na;1,5E+03", "", 1500),
    ],
)
def test_numbers(game, table, more, value):
    assert game.importing(table, more=more).entries["a"]["weight"] == value


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ("id;weight\na;1.125", "bad_cell B2: `1.125` may mean 1.125 or 1125"),
        ("id,damage\na,1.000", "bad_cell B2: `1.000` may mean 1 or 1000"),
        ("id;ranges\na;1,5", "bad_cell B2: a comma in `1,5`"),
        ("id,weight\na,1/2/2026", "bad_cell B2: the spreadsheet has made a date"),
        ("id;weight\na;04. Mai", "bad_cell B2: the spreadsheet has made a date"),
        ("id,damage\na,2d6", "wrong_type B2"),
        ("id,damage\na,%", "wrong_type B2"),
        ("id,damage,DAMAGE\na,1,2", "duplicate_key C1"),
        ("name\nCharm +1\nCharm -1", "duplicate_id A3"),
        ("id\nLong Sword", "bad_id A2"),
        ("name,damage\na,1\nb,2\nTotal,3", "bad_table A4: this row adds up"),
        ("name,damage\n,2", "missing_key B2"),
        ('id,note,requires\na,"x\ny",\n\nb,,1 + true', "type_error C4"),
        ("id,bonuses\na,[{add: 1", "yaml_syntax B2"),
        ('id,tags\na,"[&x a, *x]"', "yaml_syntax B2"),
        ("id,text\na,See [[nothing]]", "unknown_id B2"),
        ("id,note\na," + "x" * 140_000, "too_large A2"),
        ("", "bad_table : this table has no header"),
        (CSV.encode("cp1252"), "bad_encoding A2"),
        (CSV.encode("utf-16-le"), "bad_encoding"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_mistake_names_its_cell(game, table, problem):
    assert game.importing(table).problem.startswith(problem)


def test_a_missing_field_names_its_empty_cell(game):
    rules = game.importing("id,damage,note\na,1\nb,,x").folder / "rulebook.yaml"
    rules.write_text(rules.read_text().replace("{type: int, default: 0}", "int"))
    assert game.problem == "missing_field B3: B needs the field `damage`"


def test_columns_are_left_out_by_heading_or_letter(game):
    table = "id,My Notes,note,\na,#REF!,b,c\n,only a note"
    assert game.importing(table, more="ignore: [my notes, D]").entries == {
        "a": {"damage": 0, "note": "b"}
    }


def test_only_a_row_without_a_name_is_a_remark(game):
    table = "note,id\n# Swords\n,# Clubs\n# A heading,a"
    assert game.importing(table).entries == {"a": {"damage": 0, "note": "# A heading"}}


def xlsx(rows=ROWS, edit=lambda sheet: None):
    book = openpyxl.Workbook()
    book.active.title = "Arms"
    for row in rows:
        book.active.append(row)
    edit(book.active)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return saved.getvalue()


def patched(data, old, new):
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in text for text in parts.values())
    return zipped({name: text.replace(old, new) for name, text in parts.items()})


def with_cell(xml):
    """A workbook whose B2, a weight, is stored so."""
    return patched(xlsx([["id", "weight"], ["a", 7]]), '<c r="B2" t="n"><v>7</v></c>', xml)


def test_what_is_hidden_or_far_away_changes_nothing(game):
    def edit(sheet):
        sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True
        sheet["XFD1048576"].number_format = "0%"
        sheet.parent.create_sheet("Empty")
        sheet.parent.create_sheet("Read me", 0).append(["Our weapons"])
        sheet.parent.create_sheet("Lists", 0).append(["name"])
        sheet.parent["Lists"].sheet_state = "hidden"

    data = patched(
        xlsx(edit=edit),
        "</sheetData>",
        '</sheetData><mergeCells><mergeCell ref="G9:XFD1048576"/></mergeCells>',
    )
    assert game.importing(data, "xlsx").entries == RIGHT
    assert game.importing(patched(xlsx(), '"A1:E3"', '"A1:A1"'), "xlsx").entries == RIGHT


def test_the_choice_of_a_worksheet(game):
    def with_other(title):
        return xlsx(edit=lambda sheet: sheet.parent.create_sheet(title).append(["id"]))

    assert "several sheets: `Arms`, `Loot`" in game.importing(with_other("Loot"), "xlsx").problem
    assert game.importing(with_other("Loot"), "xlsx", "sheet: arms").entries == RIGHT
    assert game.importing(with_other("Weapons"), "xlsx").entries == {}
    assert "no sheet called `Legs`" in game.importing(xlsx(), "xlsx", "sheet: Legs").problem


@pytest.mark.parametrize(
    ("stored", "weight"),
    [
        ("<f>0.1+0.2</f><v>0.30000000000000004</v>", Fraction(3, 10)),
        ("<f>13/3</f><v>4.333333333333333</v>", Fraction(13, 3)),
        ("<v>1.125</v>", Fraction(9, 8)),
        ("<v>1E-5</v>", Fraction(1, 100_000)),
        ("<v>0</v>", 0),
    ],
)
def test_numbers_in_a_workbook(game, stored, weight):
    game.importing(with_cell(f'<c r="B2">{stored}</c>'), "xlsx", "decimal: ','")
    assert game.entries["a"]["weight"] == weight


def test_a_formula_that_gives_nothing_is_an_empty_cell(game):
    game.importing(with_cell('<c r="B2" t="str"><f>""</f><v></v></c>'), "xlsx")
    assert game.entries == {"a": {"damage": 0}}


def percent(sheet):
    sheet["B2"].number_format = "0%"


def test_a_percentage_is_a_fraction(game):
    game.importing(xlsx([["id", "weight"], ["a", 0.07]], percent), "xlsx")
    assert game.entries["a"]["weight"] == Fraction(7, 100)


def test_merged_cells(game):
    def edit(sheet):
        for cells in ("A1:C1", "A2:A3", "B2:C2", "B4:B5"):
            sheet.merge_cells(cells)

    rows = [["Arms"], ["Name", "Figures"], [None, "Damage", "Weight"], ["a", 2], ["b"], ["c"]]
    entries = game.importing(xlsx(rows, edit), "xlsx").entries
    assert entries == {"a": {"damage": 2}, "b": {"damage": 2}, "c": {"damage": 0}}


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    spaces += (
        ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    )
    body = f'<table:table table:name="Arms">{rows}</table:table>'
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>{body}"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    styles = f"<office:document-styles {spaces}/>"
    return zipped({"mimetype": mimetype, "content.xml": content, "styles.xml": styles})


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def cell(text="", type="string", more=""):
    inside = f"<text:p>{text}</text:p>" if text else ""
    stated = f'office:value-type="{type}"' if text else ""
    return f"<table:table-cell {stated} {more}>{inside}</table:table-cell>"


HEADER = row(*map(cell, ("id", "damage", "weight", "sharp", "note")))


def test_an_opendocument_sheet(game):
    two = cell("2,00 €", "currency", 'office:value="2" table:number-columns-repeated="2"')
    sharp = cell("WAHR", "boolean", 'office:boolean-value="true" table:number-rows-spanned="2"')
    note = cell(
        'a<text:s text:c="2"/><text:a>b</text:a> c</text:p><text:p><text:span>d</text:span>'
    )
    note = note.replace(
        "<text:p>", "<office:annotation><text:p>no</text:p></office:annotation><text:p>", 1
    )
    blank = cell(more='table:number-columns-repeated="16384"')
    rows = (
        f"<table:table-header-rows>{HEADER}</table:table-header-rows>"
        + row(cell("a"), two, sharp, note)
        + row(cell("b"), cell(), cell("25%", "percentage", 'office:value="0.25"'))
        + row(blank, times=1_048_000)
    )
    assert game.importing(ods(rows), "ods").entries == {
        "a": {"damage": 2, "weight": 2, "sharp": True, "note": "a  b c\nd"},
        "b": {"damage": 0, "weight": Fraction(1, 4), "sharp": True},
    }


def below_a_gap(stored):
    return ods(HEADER + row(cell(), times=7) + row(cell("a"), stored))


DATE = "bad_cell Arms!B{}: the spreadsheet has made a date"
NO_RESULT = "bad_cell Arms!B{}: this cell has a spreadsheet formula, but"
ERROR = "bad_cell Arms!B{}: this cell shows the spreadsheet's error"
REFUSED = {
    "date.xlsx": (xlsx([["id", "note"], ["a", datetime.date(2026, 1, 2)]]), DATE.format(2)),
    "date.ods": (below_a_gap(cell("2 Jan", "date")), DATE.format(9)),
    "error.xlsx": (with_cell('<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>'), ERROR.format(2)),
    "error.ods": (below_a_gap(cell("#WERT", more='calcext:value-type="error"')), ERROR.format(9)),
    "no result.xlsx": (xlsx([["id", "note"], ["a", "=A2"]]), NO_RESULT.format(2)),
    "placeholder.xlsx": (with_cell('<c r="B2"><f>1+1</f><v>0</v></c>'), NO_RESULT.format(2)),
    "no result.ods": (below_a_gap(cell(more='table:formula="of:=1"')), NO_RESULT.format(9)),
    "percent.xlsx": (xlsx([["id", "damage"], ["a", 1]], percent), "bad_cell Arms!B2: `100%` is a"),
    "band.xlsx": (
        xlsx([*ROWS, ["Bows"]], lambda sheet: sheet.merge_cells("A4:E4")),
        "bad_cell Arms!A4: this cell is merged",
    ),
    "far.xlsx": (xlsx(edit=lambda it: it.cell(1_048_576, 16_384, 1)), "bad_table Arms!XFD1048576"),
    "late.xlsx": (xlsx([["id", "requires"], [], ["a", "b"]]), "unknown_id Arms!B3"),
    "password.xlsx": (b"\xd0\xcf\x11\xe0" + bytes(99), "bad_table : this workbook has a password"),
    "cut short.xlsx": (xlsx()[:-200], "bad_table : this file is damaged"),
    "bad XML.xlsx": (with_cell("<c"), "bad_table : this file is damaged"),
    "renamed.ods": (xlsx(), "bad_table : this file is damaged"),
    "old.xls": (b"", "bad_file_name"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_workbook_is_refused_with_the_cause(game, name):
    data, problem = REFUSED[name]
    assert game.importing(data, name.partition(".")[2]).problem.startswith(problem)


def test_sizes_are_bounded(game, monkeypatch):
    huge = zipped({"xl/sharedStrings.xml": bytes(33 * 2**20)})
    assert "unpacks to more than the limit of 32 MB" in game.importing(huge, "xlsx").problem
    (game.folder / "arms.xlsx").unlink()
    monkeypatch.setattr(grid, "MAX_CELLS", 1_000)
    endless = ods(HEADER + row(cell("a", more='table:number-columns-repeated="9999"'), times=10**9))
    assert "limit of 1,000 filled cells" in game.importing(endless, "ods").problem


def test_the_lock_files_of_an_open_workbook_are_no_strays(game):
    for name in ("~$arms.xlsx", ".~lock.arms.xlsx#"):
        (game.folder / name).write_text("someone")
    assert game.importing(xlsx(), "xlsx").entries == RIGHT


def test_an_overlay_changes_rows_and_imports_its_own(game, tmp_path):
    game.importing(CSV)
    (tmp_path / "more.csv").write_text("name,Hands needed\nPike,2")
    (tmp_path / "most.tsv").write_text("name\tdamage\nWhip\t1")
    (tmp_path / "house.yaml").write_text(
        "extends: game\nremove: entries.weapon.épée\n"
        "change:\n  entries.weapon.owls_club.damage: 5\n"
        "  kinds.weapon.fields: {hands: {type: optional int, name: Hands needed}}\n"
        "imports: {weapon: [{from: more.csv}, {from: most.tsv}]}",
        "utf-8",
    )
    assert fields_of(tmp_path / "house.yaml") == {
        "owls_club": RIGHT["owls_club"] | {"damage": 5},
        "pike": {"damage": 0, "hands": 2},
        "whip": {"damage": 1},
    }


def test_a_cell_can_link_to_a_handout_and_the_table_stays_private(game, tmp_path):
    game.importing("id,text,notes\na,See [the map](map.pdf),private", more="ignore: notes")
    (game.folder / "map.pdf").write_bytes(b"%PDF")
    assert rulewright.build(game.folder, out=tmp_path / "out").problems == ()
    names = {path.name for path in (tmp_path / "out").rglob("*")}
    assert "map.pdf" in names and "arms.csv" not in names


def test_the_cache_follows_the_table(game):
    for damage in (1, 2):
        game.importing(xlsx([["id", "damage"], ["a", damage]]), "xlsx")
        sheet = {"rulebook": "game", "start": {"weapons": ["a"]}}
        rulewright.validate(game.folder, sheet)
        assert rulewright.evaluate(rulewright.load(game.folder), "a.damage") == damage


def test_serve_follows_the_table_of_a_single_file(tmp_path):
    (tmp_path / "game.yaml").write_text(KINDS + "imports: {weapon: {from: arms.csv}}")
    (tmp_path / "arms.csv").write_text("id,damage\na,many")
    with rulewright.serve(tmp_path / "game.yaml", port=0, out=tmp_path / "out") as preview:
        rounds = preview.rounds()
        assert not next(rounds).ok
        (tmp_path / "arms.csv").write_text("id,damage\na,3")
        assert any(round.ok for round in rounds)


def test_only_a_workbook_brings_in_its_library(game):
    script = (
        "import sys, rulewright\n"
        "assert not any(it.severity == 'error' for it in rulewright.check(sys.argv[1]))\n"
        "print(*{'openpyxl', 'odfdo', 'lxml'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, game.importing(CSV).folder]
    assert subprocess.run(command, capture_output=True, check=True).stdout.strip() == b""
