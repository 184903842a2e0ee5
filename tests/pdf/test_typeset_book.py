"""The typeset book, read back from the PDF."""

import json
import re
import subprocess
import sys
from io import BytesIO

import pytest
import rulewright
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader
from rulewright.emit.pdf import book_pdf
from shipped_books import shipped_outputs

RULES = """
title: Small Game
version: "2.1"
credits: [Made by Ada]
chapters: {arms: {name: Arms, file: arms.md}, last: {name: Last words, file: last.md}}
rulings: {edge: {problem: Is it sharp?, reading: It cuts silk.}}
kinds:
  weapon: {fields: {reach: int, heft: int}, text: A thing to fight with.}
  feat: {}
entries:
  weapon:
    axe: {reach: 1, heft: 3, text: Fells trees., rulings: [edge]}
    bow: {reach: 9, heft: 3, text: Shoots far.}
    club: {reach: 1, heft: 3, text: Is blunt.}
    dirk: {reach: 0, heft: 4, text: Hides well., rulings: [edge]}
  feat:
    dodge: {text: Step aside.}
    whirl: {requires: dodge, text: Spin about.}
tables:
  moods: {key: {from: 1, to: 2}, columns: {mood: text}, rows: {1: Grim, 2: Merry}}
sections: {weapons: {pick: weapon}, feats: {pick: feat}}
budgets: {coins: {allowed: 50}}
stages:
  creation:
    buy: {weapons: {pay: {coins: 10 + heft}}, feats: {pay: {coins: 1}}}
"""
ARMS = """
Take [[entries.feat.whirl]] first.

## Blades

![[kinds.weapon]]

Mind the point.

## Weather

![[tables.moods]]
"""
MARKUP = '#panic("x") $a_b$ *c* _d_ @e <f> // g /* h ] } \\ `i` ~ -- ... "j" = k'
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9z"/></svg>'


def write(folder, rules=RULES, last="The end.", **files):
    folder = folder / "game"
    folder.mkdir(parents=True)
    files = {"rulebook.yaml": rules, "arms.md": ARMS, "last.md": last, **files}
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def squeezed(text):
    return re.sub(r"[\s\u200b\xad]", "", text)


def pages_of(made):
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(made)).pages]


def page_with(pages, text):
    [number] = (n for n, page in enumerate(pages, 1) if squeezed(text) in page)
    return number


def font_of(characters):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    names, glyph = [".notdef", *(f"u{ord(it):X}" for it in characters)], pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap(dict(zip(map(ord, characters), names[1:], strict=True)))
    font.setupGlyf(dict.fromkeys(names, glyph))
    font.setupHorizontalMetrics(dict.fromkeys(names, (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Wedges", "styleName": "Regular", "psName": "Wedges"})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.save(file := BytesIO())
    return file.getvalue()


def run(*arguments, cwd):
    command = [sys.executable, "-m", "rulewright", "pdf", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return write(tmp_path_factory.mktemp("pdf"))


@pytest.fixture(scope="module")
def made(book):
    return rulewright.pdf(book)


@pytest.fixture(scope="module")
def pages(made):
    return pages_of(made)


def test_it_runs_from_a_title_page_to_credits_and_an_index(pages):
    assert pages[0] == "SmallGameVersion2.1"
    assert pages[1].startswith("Contents")
    assert f"Lastwords{page_with(pages, 'The end.')}" in pages[1]
    assert pages[-2].startswith("Credits•MadebyAda")
    assert f"BowWeapon{page_with(pages, 'Shoots far.')}" in pages[-1]


def test_entries_follow_the_text_of_the_section_that_lists_them(pages):
    order = (
        "Blades",
        "Mind the point.",
        "A thing to fight with.",
        "Hides well.",
        "Weather",
        "Grim",
    )
    places = [pages[2].index(squeezed(text)) for text in order]
    assert places == sorted(places)
    assert page_with(pages, "Hides well.") == page_with(pages, "Merry") == 3


def test_a_link_gives_its_page_and_leads_there(made, pages):
    home = page_with(pages, "Spin about.")
    assert f"TakeWhirl(p.{home})first." in pages[2]
    reader = PdfReader(BytesIO(made))
    first = reader.pages[2]["/Annots"][0].get_object()
    assert reader.get_page_number(first["/Dest"][0].get_object()) + 1 == home


def test_bookmarks_hold_entries_under_their_sections(made):
    def titles(outline):
        return [titles(it) if isinstance(it, list) else it.title for it in outline]

    assert titles(PdfReader(BytesIO(made)).outline)[:3] == [
        "Contents",
        "Arms",
        ["Blades", ["Weapons", ["Axe", "Bow", "Club", "Dirk"]], "Weather", ["Moods"]],
    ]


def test_a_usual_price_is_said_once_and_an_exception_by_its_entry(pages):
    before, _, dirk = pages[2].partition("Hideswell.")
    assert re.findall(r"Creation:(\d+)Coins", before) == ["13"]
    assert before.index("13Coins") < before.index("Fellstrees.")
    assert re.findall(r"Creation:(\d+)Coins", dirk) == ["14"]


def test_a_kind_that_a_chapter_lists_in_parts_has_its_rules_once_before_them(tmp_path):
    arms = """
## Weapons
### Near
![[kinds.weapon where reach < 5]]
### Far
![[kinds.weapon where reach > 5]]
"""
    page = pages_of(rulewright.pdf(write(tmp_path, **{"arms.md": arms})))[2]
    order = ("A thing to fight with.", "13 Coins", "Near", "Hides well.", "Far", "Shoots far.")
    places = [page.rindex(squeezed(text)) for text in order]
    assert places == sorted(places)


def test_what_one_entry_lacks_is_not_said_of_all(tmp_path):
    rules = RULES.replace("heft: 3,", "heft: 3, requires: dodge,")
    page = pages_of(rulewright.pdf(write(tmp_path, rules)))[2]
    assert page.count("Requires:Dodge") == 3


def test_a_ruling_is_in_full_once_and_then_cited(pages):
    assert pages[2].count("Itcutssilk.") == 1
    appendix = max(n for n, page in enumerate(pages, 1) if "Itcutssilk." in page)
    assert f"Ruling:Edge(p.{appendix})" in pages[2]


def test_a_diagram_is_drawn_with_lines_and_text(made, pages):
    number = page_with(pages, "is needed for")
    assert "DodgeWhirl" in pages[number - 1]
    assert not PdfReader(BytesIO(made)).pages[number - 1].images


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a5", (420, 595))])
def test_paper(book, paper, size):
    boxes = (page.mediabox for page in PdfReader(BytesIO(rulewright.pdf(book, paper=paper))).pages)
    assert {(round(box.width), round(box.height)) for box in boxes} == {size}


@pytest.mark.parametrize(("columns", "rows"), [(2, 130), (8, 70), (20, 2), (20, 21)])
def test_no_cell_of_a_large_table_is_lost_or_off_the_page(tmp_path, columns, rows):
    cells = [[f"r{y}c{x}end" for x in range(columns)] for y in range(rows)]
    lines = (cells[0], ["---"] * columns, *cells[1:])
    table = "\n".join(f"|{'|'.join(line)}|" for line in lines)
    seen = []

    def note(text, outer, inner, *_):
        x, y = (outer[n] + inner[4] * outer[n - 4] + inner[5] * outer[n - 2] for n in (4, 5))
        seen.append(text if 40 < x < 550 and 40 < y < 800 else "")

    for page in PdfReader(BytesIO(rulewright.pdf(write(tmp_path, last=table)))).pages:
        page.extract_text(visitor_text=note)
    found = set(re.findall(r"r\d+c\d+end", squeezed("".join(seen))))
    assert found == {cell for row in cells for cell in row}


def test_a_cell_that_is_longer_than_a_page_runs_on(tmp_path):
    table = f"|Tale|\n|---|\n|Once {'and again ' * 1200}at last.|"
    pages = pages_of(rulewright.pdf(write(tmp_path, last=table)))
    assert page_with(pages, "at last.") > page_with(pages, "Once and")


def test_an_embedded_entry_brings_those_that_it_embeds(tmp_path):
    rules = RULES.replace("Step aside.", '"Step aside.\\n\\n![[entries.feat.whirl]]"')
    pages = pages_of(rulewright.pdf(write(tmp_path, rules, "![[entries.feat.dodge]]")))
    assert page_with(pages, "Spin about.") == page_with(pages, "Step aside.") == 4


def test_text_stays_text_wherever_it_enters(tmp_path):
    marked = []

    def plain(place):
        marked.append(f"{place} {MARKUP}")
        return marked[-1]

    def prose(place):
        return re.sub(r"[^\w ]", r"\\\g<0>", plain(place)).replace("_", r"\_")

    rules = {
        "title": plain("title"),
        "version": plain("version"),
        "text": prose("blurb"),
        "credits": [plain("credit")],
        "licence": plain("licence"),
        "chapters": {"arms": {"name": plain("chapter"), "file": "arms.md"}},
        "rulings": {"edge": {"name": plain("ruling"), "problem": "?", "reading": prose("reading")}},
        "kinds": {
            "feat": {
                "name": plain("kind"),
                "plural": plain("plural"),
                "fields": {"lore": {"type": "text", "name": plain("field")}},
            }
        },
        "entries": {
            "feat": {
                "dodge": {"name": plain("entry"), "lore": prose("value"), "rulings": ["edge"]},
                "whirl": {"requires": "dodge", "lore": "None", "text": prose("text")},
            }
        },
        "tables": {
            "moods": {
                "name": plain("table"),
                "key": {"from": 1, "to": 2},
                "columns": {"mood": {"type": "text", "name": plain("column")}},
                "rows": {"1-2": plain("cell")},
            }
        },
        "rolls": {"luck": {"name": plain("roll"), "result": "d4"}},
        "sections": {"feats": {"pick": "feat", "name": plain("section")}},
        "stages": {"creation": {"name": plain("stage"), "buy": {"feats": {}}}},
    }
    chapter = f"""
## {prose("heading")}

{prose("paragraph")} **{prose("strong")}** ``{plain("code")}`` [{prose("link")}](https://example.org/#a)

- {prose("item")}[^a]

[^a]: {prose("footnote")}

> [!NOTE] {prose("note")}
> {prose("aside")}

> {prose("quote")}

| {prose("head")} |
|---|
| {prose("row")} |

~~~typ
{plain("listing")}
~~~
"""
    folder = write(tmp_path, json.dumps(rules), **{"arms.md": chapter})
    (folder / "last.md").unlink()
    whole = "".join(pages_of(rulewright.pdf(folder, paper="a5")))
    assert [text for text in marked if squeezed(text) not in whole] == []


def test_a_missing_glyph_is_named_with_its_place(tmp_path):
    with pytest.raises(rulewright.UsageError, match=r"`魔` \(U\+9B54\).*last\.md:3:6") as refusal:
        rulewright.pdf(write(tmp_path, last="One.\n\nCast 魔法.", **{"torn.otf": "OTTO"}))
    assert "`torn.otf` cannot be read as a font" in refusal.value.help


def test_a_font_in_the_folder_supplies_the_book_and_its_sheets(tmp_path):
    # No system font has the last of these.
    text = "魔法\U00016fe0"
    folder = write(tmp_path, last=f"Cast {text}.", **{"Wedges.TTF": font_of(text)})
    assert f"Cast{text}." in "".join(pages_of(rulewright.pdf(folder)))
    assert text in pages_of(rulewright.sheet(folder, {"name": text}).pdf())[0]


def test_a_picture_that_cannot_be_read_is_named(tmp_path):
    files = {"good.svg": SQUARE, "bad.png": b"\x89PNG\r\n\x1a\nbroken"}
    folder = write(tmp_path, last="![A](good.svg) ![B](bad.png)", **files)
    with pytest.raises(rulewright.UsageError, match=r"the picture `bad\.png`"):
        rulewright.pdf(folder)


def test_the_command_writes_the_same_bytes_from_another_folder(tmp_path, made):
    done = run(write(tmp_path), "--out", "game.pdf", "--format", "json", cwd=tmp_path)
    assert json.loads(done.stdout) == {"file": "game.pdf", "paper": "a4", "bytes": len(made)}
    assert (tmp_path / "game.pdf").read_bytes() == made


def test_the_command_does_not_write_over_rules(tmp_path):
    folder = write(tmp_path)
    done = run(folder, "--out", folder / "rulebook.yaml", cwd=tmp_path)
    assert (done.returncode, (folder / "rulebook.yaml").read_text()) == (2, RULES)
    assert "ends in `.pdf`" in done.stderr


def test_the_command_leaves_no_stray_file_in_the_book(tmp_path):
    folder = write(tmp_path)
    assert run(".", "--out", "game.pdf", cwd=folder).returncode == 2
    assert not (folder / "game.pdf").exists()


def test_notes_handouts_and_embedded_entries(tmp_path):
    last = """
## Odds[^a]

Rarely.[^b] See [the map](map.pdf), then [[entries.feat.dodge]].

> [!NOTE] Beware
> Of wolves.

![[entries.feat.dodge]]

![[entries.weapon.axe]]

![[kinds.weapon where reach == 1]]

[^a]: Long ones.
[^b]: One in 36.
"""
    pages = pages_of(rulewright.pdf(write(tmp_path, last=last, **{"map.pdf": "%PDF"})))
    page = pages[3]
    assert "Odds1Rarely.2Seethemap(map.pdf),thenDodge(p.4).BewareOfwolves." in page
    assert "1Longones.2Onein36." in page
    assert page_with(pages, "Long ones.") == page_with(pages, "Step aside.") == 4
    assert "Fellstrees." in page
    assert "Axe(p.3)13Club(p.3)13" in page
    assert "Bow" not in page


def test_a_page_that_the_menu_hides_is_still_in_the_book(tmp_path):
    rules = RULES + "site: {menu: {hidden: [kinds.feat]}}"
    pages = pages_of(rulewright.pdf(write(tmp_path, rules)))
    assert "Furtherrules" in pages[page_with(pages, "Spin about.") - 1]


def test_it_has_the_language_and_the_words_of_its_book(tmp_path):
    rules = RULES + "language: pt-BR\nmessages: {pt-BR: {pdf.see_page: '[{page}. lap]'}}"
    made = rulewright.pdf(write(tmp_path, rules))
    assert PdfReader(BytesIO(made)).root_object["/Lang"] == "pt-BR"
    assert re.search(r"TakeWhirl\[\d+\.lap\]first", pages_of(made)[2])


def test_the_title_page_of_the_gm_s_book_says_what_it_is(tmp_path):
    folder = write(
        tmp_path,
        RULES.replace("Step aside.", "Step aside., secret: true").replace("requires: dodge, ", ""),
    )
    assert "Donotpublishit." in pages_of(rulewright.pdf(folder, gm=True))[0]


def test_ranma_is_under_90_pages_on_the_smaller_paper():
    made = book_pdf(shipped_outputs("ranma").reference, "letter")
    assert len(PdfReader(BytesIO(made)).pages) < 90


def test_an_unknown_paper_is_refused(book):
    with pytest.raises(rulewright.UsageError, match="not `b5`"):
        rulewright.pdf(book, paper="b5")
