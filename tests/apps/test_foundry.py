"""`export foundry`, read back through Foundry's published packer."""

import json
import subprocess
from collections import Counter
from fractions import Fraction as F
from pathlib import Path
from urllib.parse import unquote

import pytest
import rulewright
from click.testing import CliRunner
from foundry_reader import Html, Module, repacked
from rulewright.cli import app
from rulewright.diagnostics import Report
from rulewright.emit.foundry import module_files
from rulewright.emit.foundry.leveldb import database_files
from shipped_books import shipped_outputs

ROOT = Path(__file__).parents[2]
TRICKS = "@UUID[Actor.x]{y} [[/r 1d6]] @Embed[Item.z] &Reference[prone] <b> https://x.test }"
PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
D66 = {f"{n}1-{n}6": "low" if n == 1 else "high" for n in range(1, 7)}
# The roll, the rows, Foundry's formula, and the odds as counted from the dice.
TABLES = {
    "plain": ("2d6", {"..6": "a", "7": "b", "8+": "c"}, "2d6", {"a": 15, "b": 6, "c": 15}),
    "d66": ("10 * d6 + d6", D66, "1d6 * 10 + 1d6", {"low": 1, "high": 5}),
    "shifted": ("d4 - 2", {"..0": "a", "1+": "b"}, "1d4 - 2", {"a": 1, "b": 1}),
    "doubled": ("twice + 1", {"3": "a", "4-9": "b"}, "1d4 * 2 + 1", {"a": 1, "b": 3}),
    "best": ("highest(1, 2, d6)", {"1-5": "a", "6": "b"}, "2d6kh1", {"a": 25, "b": 11}),
    "worst": ("lowest(1, 2, d6)", {"1-5": "a", "6": "b"}, "2d6kl1", {"a": 35, "b": 1}),
    "gap": ("d3 - d3", {"..-1": "a", "0+": "b"}, "1d9", {"a": 1, "b": 2}),
    "product": ("d2 * d3", {"1-2": "a", "3-4": "b", "5-6": "c"}, "1d6", {"a": 3, "b": 2, "c": 1}),
}
GAME = {
    "id": "Moon_Well",
    "title": "Moon <Well>",
    "version": "2 'beta'",
    "kinds": {"feat": {"fields": {"saying": "optional text"}}},
    "entries": {
        "feat": {
            "odd": {"name": TRICKS, "saying": TRICKS},
            "owl": {"requires": "odd", "text": "![A map](<art/a map.svg>)"},
            "fox": {"text": "See [[rulings.dark]], and `[[/r 1d8]] &lt;`. " + "長" * 30_000},
            "plot": {"secret": True, "text": "The butler."},
        }
    },
    "rulings": {"dark": {"problem": "Is it dark?", "reading": "It is."}},
    "sections": {"feats": {"pick": "feat"}, "luck": {"number": "int"}},
    "rolls": {
        "twice": {"let": {"one": "d4"}, "result": "one + one"},
        "lucky": {"result": "if luck > 0 then 2 else d2"},
        "rare": {"result": "if total(8, if d10 == 1 then 1 else 0) == 8 then 1 else 2"},
        "mood": {"result": "if d4 == 1 then owl else fox"},
        **{f"for_{id}": {"result": roll} for id, (roll, *_) in TABLES.items()},
    },
    "tables": {
        id: {"name": id, "key": key, "roll": roll, "columns": {"what": "text"}, "rows": rows}
        for id, key, roll, texts in (
            *((id, {"name": "Key"}, f"for_{id}", it[1]) for id, it in TABLES.items()),
            ("omens", {"name": "Key"}, "lucky", {"..1": "a", "2+": "b"}),
            ("wonders", {"name": "Key"}, "rare", {"..1": TRICKS, "2+": "b"}),
            (
                "moods",
                {"name": "Feat", "type": "feat"},
                "mood",
                {"odd": "o", "owl": "wise", "fox": "sly", "plot": "p"},
            ),
        )
        for rows in [{key: {"what": text} for key, text in texts.items()}]
    },
}
SMALL = """
kinds: {feat: {}}
entries: {feat: {owl: {}, fox: {requires: owl}}}
sections: {feats: {pick: feat}}
stages: {creation: {buy: {feats: {}}}}
"""

pytestmark = pytest.mark.usefixtures("node")


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)


def contents(folder):
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def unchecked(id, folder):
    """Other tests check the shipped books, which takes long."""
    report = Report()
    write(folder, module_files(shipped_outputs(id).reference, report)[1])
    assert not report.diagnostics
    return Module(folder)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    assets = {"art/a map.svg": PICTURE, "art/unused.svg": PICTURE}
    write(folder, {"rulebook.yaml": json.dumps(GAME), **assets})
    return folder


@pytest.fixture(scope="module")
def exported(game, tmp_path_factory):
    return rulewright.export_foundry(game, tmp_path_factory.mktemp("module"))


@pytest.fixture(scope="module")
def module(exported):
    return Module(exported.folder)


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"rules/small/rulebook.yaml": SMALL})
    return tmp_path / "small-rules"


def test_every_link_and_range_of_ranma_resolves(tmp_path):
    module = unchecked("ranma", tmp_path)
    assert len(module.links()) > 5_000
    bundle = json.loads(shipped_outputs("ranma").bundle)
    things = [*bundle["chapters"], *(it for of in bundle["entries"].values() for it in of.values())]
    names = Counter(it["name"] for it in module.by_uuid.values() if "pages" in it)
    assert Counter(it["name"] for it in things) <= names
    page = module.page("Double Jump")
    assert {module.by_uuid[uuid]["name"] for uuid, _, label in page.links if label == "Jump"} == {
        "Jump"
    }
    [springs] = module.tables.values()
    assert springs["formula"] == "1d100" and sum(module.odds(springs["name"]).values()) == 1
    assert [it["range"] for it in springs["results"]] == [[n, n] for n in range(1, 101)]
    [rows] = [it["rows"] for it in bundle["tables"] if it["id"] == "springs"]
    curses = {it["id"]: it["name"] for it in bundle["entries"]["curse"].values()}
    for row in rows:
        result = springs["results"][row["from"] - 1]
        assert (curses.get(row["cells"].get("curse")) or row["cells"]["instead"][:8]) in Html(
            result["description"]
        ).shown


def test_the_manifest_names_the_packs(module):
    manifest = dict(module.manifest)
    packs = [(it["name"], it["type"], it["path"]) for it in manifest.pop("packs")]
    assert packs == [
        ("journals", "JournalEntry", "packs/journals"),
        ("tables", "RollTable", "packs/tables"),
    ]
    assert manifest == {
        "id": "moon-well-rules",
        "title": "Moon <Well>",
        "description": "",
        "version": "2 beta",
        "compatibility": {"minimum": "13.345"},
    }


@pytest.mark.parametrize("id", TABLES)
def test_a_roll_table_has_the_odds_of_the_book(module, id):
    *_, formula, ways = TABLES[id]
    assert module.tables[id]["formula"] == formula
    odds = module.odds(id)
    assert {text[-1] if formula in ("1d9", "1d6") else text: p for text, p in odds.items()} == {
        text: F(n, sum(ways.values())) for text, n in ways.items()
    }


def test_d66_keeps_its_keys(module):
    ranges = [it["range"] for it in module.tables["d66"]["results"]]
    assert ranges == [[11, 16], [21, 26], [31, 36], [41, 46], [51, 56], [61, 66]]


def test_a_result_names_the_entry_that_is_its_key(module):
    assert module.odds("moods") == {"Feat: OwlWhat: wise": F(1, 4), "Feat: FoxWhat: sly": F(3, 4)}


def test_what_foundry_cannot_match_is_said(exported, module):
    assert [(it.code, it.severity, it.message.split("`")[1]) for it in exported.problems] == [
        ("inexact_export", "notice", "omens"),
        ("inexact_export", "notice", "wonders"),
    ]
    assert "omens" in module.journals and "omens" not in module.tables
    assert [it["range"] for it in module.tables["wonders"]["results"]] == [[1, 1], [2, 1_000_000]]


def test_links_lead_to_pages_headings_and_roll_tables(module):
    def targets(name):
        return {(module.by_uuid[uuid]["name"], at) for uuid, at, _ in module.page(name).links}

    assert module.links()
    assert (TRICKS, "") in targets("Owl")
    assert ("Rulings", "rulings.dark") in targets("Fox")
    assert module.tables["d66"] in [module.by_uuid[uuid] for uuid, *_ in module.page("d66").links]
    assert "[[/r 2d6]]" in module.page("For plain").texts


def test_an_authors_text_stays_text(module):
    assert TRICKS in module.page(TRICKS).shown and TRICKS in module.page("Owl").shown
    assert TRICKS in Html(module.tables["wonders"]["results"][0]["description"]).shown
    assert "[[/r 1d8]] &lt;" in module.page("Fox").shown
    assert "長" * 30_000 in module.page("Fox").shown
    for html in module.html.values():
        assert "b" not in dict(html.tags)
        for start in ("[Actor", "[[/r 1d6]", "[[/r 1d8]", "Embed[", "Reference[", "://"):
            assert not any(start in text for text in html.texts)


def test_only_the_pictures_that_pages_show_are_in_it(module):
    [image] = [it for tag, it in module.page("Owl").tags if tag == "img"]
    assert image == {"src": "modules/moon-well-rules/assets/art/a%20map.svg", "alt": "A map"}
    inside = unquote(image["src"]).removeprefix("modules/moon-well-rules/")
    assert list(module.folder.rglob("*.svg")) == [module.folder / inside]
    assert (module.folder / inside).read_bytes() == PICTURE


def test_a_chapter_has_its_notes_embeds_and_handouts_in_the_books_language(small):
    chapter = "# Lore\n\nOwls[^a] and [a map](map.pdf).\n\n[^a]: See [[fox]].\n\n![[fox]]\n"
    rules = SMALL + "language: de\nmessages: {de: {pages.label: '{label} »'}}\n"
    rules += "chapters: {lore: {file: lore.md}}"
    write(
        Path("rules/small"),
        {"rulebook.yaml": rules, "lore.md": chapter, "map.pdf": "%PDF"},
    )
    module = Module(rulewright.export_foundry("small").folder)
    page = module.page("Lore")
    assert page.shown.startswith("Owls1 and a map.Fox") and page.shown.endswith("See Fox.")
    assert " » Owl" in page.shown and module.links()
    assert [it["href"] for tag, it in page.tags if tag == "a"] == [
        "modules/small-rules/assets/map.pdf"
    ]
    assert (small / "assets/map.pdf").read_text() == "%PDF"


def test_secrets_are_only_in_the_gms_module(game, module, tmp_path):
    assert not any(b"butler" in data for data in contents(module.folder).values())
    whole = Module(rulewright.export_foundry(game, tmp_path, gm=True).folder)
    assert "The butler." in whole.page("Plot").shown
    assert {it["ownership"]["PLAYER"] for it in whole.manifest["packs"]} == {"NONE"}


def test_leveldb_reads_records_that_end_anywhere_in_a_block(tmp_path):
    def files():
        return database_files({key: json.dumps(it) for key, it in records.items()})

    records = {}
    for left in (*range(9), 100):
        record = records[f"!folders!{left}"] = {"_id": str(left), "text": "x" * 17_000}
        record["text"] += "x" * (-len(files()["000002.log"]) % 2**15 - left)
    assert len(files()["000002.log"]) == 10 * 2**15 - 100
    write(tmp_path, files())
    assert repacked(tmp_path)["ours"] == records


def test_ids_outlast_a_new_edition(small):
    def ids():
        journals = Module(rulewright.export_foundry("small").folder).journals
        return {name: (it["_id"], it["pages"][0]["_id"]) for name, it in journals.items()}

    first = ids()
    Path("rules/small/rulebook.yaml").write_text(
        "{version: 2, kinds: {knack: {formerly: [feat]}}, entries: {knack:"
        " {ant: {}, fox: {name: Vixen}, eagle: {formerly: [owl, hawk]}}}}"
    )
    second = ids()
    assert (second["Vixen"], second["Eagle"]) == (first["Fox"], first["Owl"])
    assert second["Ant"] not in first.values()


def test_an_expansion_with_only_its_own_pages_links_into_the_module_of_its_base(small):
    base = SMALL.replace("owl: {}", "owl: {formerly: [hawk]}") + (
        "rolls: {coin: {result: d2}}\n"
        "tables: {sides: {key: {from: 1, to: 2}, roll: coin, rows: {1: 0, 2: 1}}}"
    )
    more = """
        extends: small
        site: {bases: {small: ../small}, republish: false}
        entries: {feat: {bat: {requires: owl}}}"""
    write(Path("rules"), {"small/rulebook.yaml": base, "more/rulebook.yaml": more})
    base, more = (Module(rulewright.export_foundry(it).folder) for it in ("small", "more"))
    assert base.tables and not more.tables and "Owl" not in more.journals
    assert more.manifest["relationships"]["recommends"] == [{"id": "small-rules", "type": "module"}]
    more.by_uuid |= base.by_uuid
    assert more.links()
    assert not any("href" in it for html in more.html.values() for _, it in html.tags)
    assert "Owl" in [more.by_uuid[uuid]["name"] for uuid, *_ in more.page("Bat").links]


def test_the_command_writes_the_same_bytes_again(small):
    done = CliRunner().invoke(app, ["export", "foundry", "small", "--format", "json"])
    assert json.loads(done.stdout) == {"id": "small-rules", "folder": "small-rules", "problems": []}
    assert not rulewright.export_foundry("small").changed


def test_a_users_files_stay(small):
    mine = {"notes.txt": "mine", "packs/mine/CURRENT": "mine", "module.json": "mine"}
    write(small, mine)
    with pytest.raises(rulewright.UsageError, match="module.json` is in the way"):
        rulewright.export_foundry("small")
    assert contents(small) == {Path(path): b"mine" for path in mine}
    (small / "module.json").unlink()
    rulewright.export_foundry("small")
    write(small, {"module.json": "mine"})
    assert [it.code for it in rulewright.export_foundry("small").problems] == ["edited_output"]
    for path in ("notes.txt", "packs/mine/CURRENT", "edited/module.json"):
        assert (small / path).read_text() == "mine"


def test_a_pack_that_was_opened_and_changed_is_kept_whole(small):
    script = """
        const { ClassicLevel } = require("classic-level");
        const pack = new ClassicLevel(process.argv[1], { valueEncoding: "json" });
        pack.put("!folders!mine", { _id: "mine" }).then(() => pack.close());"""
    rulewright.export_foundry("small")
    fresh = contents(small / "packs")
    for refuge in ("journals", "journals.2"):
        subprocess.run(["node", "-e", script, small / "packs/journals"], cwd=ROOT, check=True)
        changed = contents(small / "packs/journals")
        assert [it.code for it in rulewright.export_foundry("small").problems] == ["edited_output"]
        assert contents(small / "edited/packs" / refuge) == changed
        assert contents(small / "packs") == fresh


@pytest.mark.parametrize("out", ["rules/small", "generated", "rules/small/rulebook.yaml"])
def test_it_takes_over_neither_rules_nor_a_build(small, out):
    assert out != "generated" or rulewright.build().ok
    before = contents(small.parent)
    done = CliRunner().invoke(app, ["export", "foundry", "small", "--out", out])
    assert (done.exit_code, contents(small.parent)) == (2, before)


def test_rules_with_errors_write_nothing(small):
    Path("rules/small/rulebook.yaml").write_text(SMALL.replace("requires: owl", "requires: fox"))
    with pytest.raises(rulewright.RulesError):
        rulewright.export_foundry("small")
    assert not small.exists()
