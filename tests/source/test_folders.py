import itertools
import json
import os

import pytest

MAIN = {"book/rulebook.yaml": "title: Book"}


def test_a_folders_name_gives_the_id_and_title(shelf):
    source = shelf.load("My Game", {"My Game/rulebook.yml": ""})
    assert (source.id, source.tree["title"]) == ("my_game", "My Game")
    assert source.tree.place.label == "my_game/rulebook.yml:1:1"


def test_no_order_depends_on_file_names(shelf):
    parts = [
        "entries: {spell: {zap: , arc: }}\nexamples: [{formula: 2}]\npaths: {spell: [[zap, arc]]}",
        "entries: {spell: {mend: }, item: {axe: }}\nexamples: [{formula: 1}, {formula: 3}]",
        "entries: {spell: {bolt: }}\npaths: {spell: [[bolt, arc]]}\nexamples:",
    ]
    results = set()
    for order in itertools.permutations(parts):
        files = {f"book/{name}.yaml": part for name, part in zip("abc", order, strict=True)}
        source = shelf.load("book", MAIN | files)
        results.add(json.dumps(source.tree))
    assert len(results) == 1
    assert list(source.tree["entries"]["spell"]) == ["bolt", "mend", "zap", "arc"]


def test_an_id_in_two_files_shows_both(shelf):
    twice = dict.fromkeys(["book/a.yaml", "book/b.yaml"], "entries: {spell: {zap: }}")
    shelf.load("book", MAIN | twice)
    assert shelf.problems == ["duplicate_id b.yaml:1:19"]
    assert shelf.only.notes[0].place.label == "book/a.yaml:1:19"


def test_stages_stand_in_one_file(shelf):
    shelf.load("book", MAIN | {"book/a.yaml": "stages: {a: }", "book/b.yaml": "stages: {b: }"})
    assert shelf.only.code == "split_order"


def test_every_unreadable_file_is_reported_and_nothing_is_guessed(shelf):
    broken = {"book/a.yaml": "a: [", "book/b.yaml": "\tb: 1", "book/c.yaml": "format: 9"}
    assert shelf.load("book", MAIN | broken) is None
    assert [problem.split()[1][0] for problem in shelf.problems] == ["c", "b", "a"]


def test_backups_and_paperwork_are_ignored(shelf):
    names = "a.yaml~ #a.yaml# .a.yaml.swp a.yaml.bak a.yaml.orig .git/x.yaml README.md LICENSE"
    more = ["Thumbs.db", "sheets/any.yaml", "inner/rulebook.yaml"]
    shelf.load("book", MAIN | {f"book/{name}": "[" for name in names.split() + more})
    assert shelf.problems == []


def test_a_file_that_nothing_uses_is_an_error(shelf):
    strays = {"book/spells.txt": "", "book/lost.md": "", "book/ash.yaml": "rulebook: book"}
    shelf.load("book", MAIN | strays)
    assert [problem.split(":")[0] for problem in shelf.problems] == [
        f"stray_file {name}" for name in ("ash.yaml", "lost.md", "spells.txt")
    ]


def test_chapters_sheets_and_assets_are_read(shelf):
    rules = """
        site: {logo: ./art/logo.png}
        chapters: {war: {file: prose/war.md}}
        examples: [{sheet: sheets/ash.json, valid: true}]
    """
    files = {"prose/war.md": "# War\r\n", "sheets/ash.json": '{"n": 1}', "art/logo.png": b"\x89"}
    shelf.write({f"book/{name}": content for name, content in files.items()})
    source = shelf.book(rules)
    assert source.chapters == {"war": "# War\n"}
    assert source.sheets == {"sheets/ash.json": {"n": "1"}}
    assert source.assets == {source.tree["site"]["logo"]: b"\x89"}


def test_a_misspelt_chapter_file_is_one_error(shelf):
    shelf.write({"book/combat.md": ""})
    source = shelf.book("chapters: {war: {file: combta.md}}")
    assert shelf.only.help == "did you mean `combat.md`?"
    assert source.broken == {"chapters.war"}


@pytest.mark.parametrize(
    "rules",
    [
        "chapters: {a: {file: ../private.md}}",
        "chapters: {a: {file: ROOT/private.md}}",
        "chapters: {a: {file: '..\\private.md'}}",
        "chapters: {a: {file: .hidden/private.md}}",
        "examples: [{sheet: sheets/link.yaml}]",
        "examples: [{sheet: sheets/up/private.yaml}]",
        "site: {stylesheet: ../private.css}",
        "extends: ../private.yaml",
        "extends: ROOT/other",
    ],
)
def test_rules_cannot_name_a_file_outside_their_folder(shelf, rules):
    private = ["private.md", "private.yaml", "private.css", "book/.hidden/private.md"]
    shelf.write(dict.fromkeys(private, "password: [") | {"other/rulebook.yaml": ""})
    (shelf.root / "book/sheets").mkdir()
    (shelf.root / "book/sheets/link.yaml").symlink_to(shelf.root / "private.yaml")
    (shelf.root / "book/sheets/up").symlink_to(shelf.root)
    source = shelf.book(rules.replace("ROOT", str(shelf.root)))
    assert shelf.only.code in ("outside_folder", "unknown_rulebook")
    assert "password" not in shelf.only.render() + repr(source)


@pytest.mark.parametrize("name", ["link.yaml", "link.png", "folder"])
def test_links_out_of_the_folder_are_refused(shelf, name):
    shelf.write(MAIN | {"outside/private.yaml": "password: 1"})
    target = "outside" if name == "folder" else "outside/private.yaml"
    (shelf.root / "book" / name).symlink_to(shelf.root / target)
    assert "password" not in repr(shelf.load("book"))
    assert shelf.only.code == "outside_folder"


def test_a_pipe_or_a_loop_of_links_does_not_hang(shelf):
    shelf.write(MAIN)
    os.mkfifo(shelf.root / "book/pipe.yaml")
    (shelf.root / "book/itself").symlink_to(shelf.root / "book")
    (shelf.root / "book/loop.yaml").symlink_to("loop.yaml")
    shelf.load("book")
    assert shelf.problems == ["stray_file loop.yaml:1:1", "stray_file pipe.yaml:1:1"]
