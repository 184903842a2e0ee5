import pytest
from rulewright.source import OverlayChange

BASE = """
    version: '2'
    credits: [The game]
    licence: Free
    entries:
      spell:
        spark: {cost: 1, range: 5, tags: [fire, quick]}
        gust: {cost: 2, excludes: spark}
    paths: {spell: [[spark, gust]]}
    stages: {creation: , play: }
    tables: {hits: {key: {name: Roll}, rows: {-3..-1: 0, 0+: 1}}}
    chapters: {magic: {file: magic.md}}
    examples: [{formula: 1}]
"""


@pytest.fixture(autouse=True)
def _base(shelf):
    shelf.write({"shipped/base/rulebook.yaml": BASE, "shipped/base/magic.md": "Old"})


def overlay(shelf, text):
    return shelf.load("house.yaml", {"house.yaml": f"extends: base\n{text}"})


def test_a_three_line_file_changes_one_field(shelf):
    source = overlay(shelf, "change:\n  entries.spell.spark.cost: 3")
    assert shelf.problems == []
    assert source.tree["entries"]["spell"]["spark"]["cost"] == "3"
    assert source.tree["entries"]["spell"]["spark"]["range"] == "5"
    assert (source.id, source.bases, source.chapters) == ("house", ("base",), {"magic": "Old"})
    assert source.changes == (OverlayChange("entries.spell.spark.cost", "changed", "house"),)
    assert not {"examples", "version", "extends", "change"} & set(source.tree)


def test_append_lengthens_a_list_a_lone_value_or_nothing(shelf):
    source = overlay(
        shelf,
        "append:\n"
        "  entries.spell.spark.tags: [loud]\n"
        "  entries.spell.gust.excludes: gust\n"
        "  entries.spell.gust.tags: [air]\n",
    )
    spark, gust = source.tree["entries"]["spell"].values()
    assert shelf.problems == []
    assert spark["tags"] == ["fire", "quick", "loud"]
    assert (gust["excludes"], gust["tags"]) == (["spark", "gust"], ["air"])


def test_append_starts_from_a_fields_default(shelf):
    kind = "kinds: {spell: {fields: {tags: {type: list of text, default: [plain]}}}}"
    source = overlay(shelf, f"{kind}\nappend: {{entries.spell.gust.tags: air}}")
    assert source.tree["entries"]["spell"]["gust"]["tags"] == ["plain", "air"]


@pytest.mark.parametrize(
    ("patch", "problem"),
    [
        ("append: {entries.spell.sprak.tags: x}", "unknown_address house.yaml:2:24"),
        ("change: {entries.spell.spark.tags: [+loud]}", "bad_value house.yaml:2:37"),
        ("change: {entries.spell.spark.range: }", "missing_value house.yaml:2:10"),
    ],
)
def test_a_patch_that_would_do_something_else_is_refused(shelf, patch, problem):
    overlay(shelf, patch)
    assert shelf.problems == [problem]


def test_a_mapping_merges_and_anything_else_replaces(shelf):
    source = overlay(shelf, "change: {entries.spell.spark: {tags: [ice], name: Frost, cost: 1}}")
    spark = source.tree["entries"]["spell"]["spark"]
    assert spark == {"cost": "1", "range": "5", "tags": ["ice"], "name": "Frost"}


def test_removing_a_thing_a_key_a_row_and_a_word(shelf):
    source = overlay(
        shelf,
        "remove: [chapters.magic, entries.spell.spark.range, entries.spell.spark.tags.fire,\n"
        "  entries.spell.gust.excludes.spark, tables.hits.rows.-3..-1, paths.spell.gust]",
    )
    assert shelf.problems == []
    assert source.tree["entries"]["spell"] == {
        "spark": {"cost": "1", "tags": ["quick"]},
        "gust": {"cost": "2"},
    }
    assert source.tree["tables"]["hits"]["rows"] == {"0+": "1"}
    assert (source.tree["paths"]["spell"], source.chapters) == ([["spark"]], {})


def test_removals_run_first_so_a_thing_can_be_written_anew(shelf):
    source = overlay(shelf, "entries: {spell: {gust: {cost: 9}}}\nremove: entries.spell.gust")
    assert (shelf.problems, source.tree["entries"]["spell"]["gust"]) == ([], {"cost": "9"})


def test_additions_go_last_or_after_another(shelf):
    source = overlay(
        shelf,
        "stages: {age: , a: {after: creation}, b: {after: creation}}\n"
        "credits: My table\npaths: {spell: [[gust, spark]]}",
    )
    assert list(source.tree["stages"]) == ["creation", "a", "b", "play", "age"]
    assert source.tree["stages"]["a"] == {}
    assert source.tree["credits"] == ["The game", "My table"]
    assert source.tree["paths"]["spell"] == [["spark", "gust"], ["gust", "spark"]]


def test_after_may_name_a_thing_that_is_added_further_down(shelf):
    source = overlay(shelf, "stages: {b: {after: a}, a: {after: creation}}")
    assert list(source.tree["stages"]) == ["creation", "a", "b", "play"]


def test_a_chapters_file_is_found_in_the_book_that_names_it(shelf):
    shelf.write({"magic.md": "New"})
    assert overlay(shelf, "change: {chapters.magic.file: magic.md}").chapters == {"magic": "New"}


@pytest.mark.parametrize(
    ("text", "problem", "help"),
    [
        ("change: {entries.spell.sprak.cost: 2}", "unknown_address house.yaml:2:24", "`spark`"),
        (
            "change: {entries.spell: {frost: {cost: 2}}}",
            "unknown_address house.yaml:2:26",
            "to add it",
        ),
        (
            "change: {entries.spell.gust.range: 2}",
            "unknown_address house.yaml:2:29",
            "{range: ...}",
        ),
        ("change: {spark.cost: 2}", "unknown_address house.yaml:2:10", "address"),
        ("remove: [entries.spell.spark.tags.fier]", "unknown_address house.yaml:2:35", "`fire`"),
        ("remove: [entries.]", "unknown_address house.yaml:2:18", "address"),
        ("entries: {spell: {gust: {cost: 1}}}", "duplicate_id house.yaml:2:19", "change"),
        ("stages: {age: {after: paly}}", "unknown_id house.yaml:2:23", "`play`"),
        ("stages: {age: {after: age}}", "order_loop house.yaml:2:23", ""),
        ("change: {stages.play: {repeats: often}}", "bad_value house.yaml:2:33", ""),
        ("id: base", "duplicate_id house.yaml:2:5", "id"),
    ],
)
def test_a_patch_that_does_not_fit_is_a_located_error(shelf, text, problem, help):
    overlay(shelf, text)
    assert shelf.problems == [problem]
    assert help in shelf.only.help


def test_a_patch_needs_a_base(shelf):
    shelf.book("change: {a: 1}")
    assert shelf.only.code == "no_base"


def test_a_loop_of_overlays_shows_each_step(shelf):
    files = {f"{a}/rulebook.yaml": f"extends: ../{b}" for a, b in ("ab", "bc", "ca")}
    assert shelf.load("a", files) is None
    assert shelf.only.code == "overlay_loop"
    assert [note.place.label[0] for note in shelf.only.notes] == ["a", "b"]


def test_a_book_beside_the_overlay_wins_over_a_shipped_one(shelf):
    shelf.write({"base/rulebook.yaml": "licence: Mine"})
    assert shelf.book("extends: base").tree["licence"] == "Mine"


CHEAP = "change: {entries.spell.spark.cost: 0}"
DEAR = "change: {entries.spell.spark: {cost: 5}}"
BAN = "remove: entries.spell.spark"


def both(shelf, left, right, own=""):
    files = {"left.yaml": f"extends: base\n{left}", "right.yaml": f"extends: base\n{right}"}
    return shelf.load("both.yaml", files | {"both.yaml": f"extends: [left, right]\n{own}"})


def test_two_bases_may_change_different_fields(shelf):
    source = both(shelf, CHEAP, "change: {entries.spell.spark.range: 9}")
    spark = source.tree["entries"]["spell"]["spark"]
    assert (shelf.problems, spark["cost"], spark["range"]) == ([], "0", "9")
    assert source.bases == ("base", "left", "right")


@pytest.mark.parametrize(
    ("left", "right"),
    [(CHEAP, DEAR), (CHEAP, BAN), (BAN, CHEAP), (BAN, DEAR), ("remove: entries.spell", CHEAP)],
)
def test_two_bases_may_not_change_the_same_field(shelf, left, right):
    both(shelf, left, right)
    assert shelf.only.code == "overlay_conflict"
    assert (shelf.only.place.label[:5], shelf.only.notes[0].place.label[:4]) == ("right", "left")


@pytest.mark.parametrize(
    ("left", "right", "own"),
    [(CHEAP, DEAR, CHEAP), (CHEAP, DEAR, BAN), (BAN, DEAR, BAN), (DEAR, BAN, BAN), (BAN, BAN, "")],
)
def test_the_book_that_extends_both_settles_it(shelf, left, right, own):
    both(shelf, left, right, own)
    assert shelf.problems == []


def test_a_change_to_another_field_settles_nothing(shelf):
    both(shelf, CHEAP, DEAR, "change: {entries.spell.spark.range: 1}")
    assert shelf.only.code == "overlay_conflict"
