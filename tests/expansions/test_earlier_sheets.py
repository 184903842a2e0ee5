"""Sheets from an earlier edition, and entries that are no longer sold."""

import json
import shutil

import pytest
import rulewright
from harbour import ALL, BOOKS, bundle_of, copy_books, in_node, in_python, place_of, sheet


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """In 1.1, Lookout costs more and Sea Legs is retired."""
    books = copy_books(tmp_path_factory.mktemp("editions"))
    rulewright.release(books / "core")
    rules = books / "core/rulebook.yaml"
    text = (
        rules.read_text()
        .replace('"1.0"', '"1.1"')
        .replace("lookout: {cost: 2", "lookout: {cost: 3")
    )
    rules.write_text(text.replace("sea_legs: {", "sea_legs: {retired: true, "))
    return books


def notices(answer, code):
    return [it for it in answer["verdict"]["problems"] if it["code"] == code]


GRANTED = sheet(ALL, stats={"wits": 3}, relics=["compass"])
EDITIONS = [
    (sheet("core", feats=["lookout"]), "1.0", "changes rules that it may use", ["Lookout"]),
    (sheet("core", feats=["Lookout"]), 1.0, "changes rules that it may use", ["Lookout"]),
    (GRANTED, "1.0", "changes rules that it may use", ["Lookout"]),
    (sheet("core", stats={"grit": 2}), "1.0", "changes nothing that it uses", []),
    (sheet("core", feats=["lookout"]), "0.9", "and the rules are version 1.1", []),
    (sheet("core", feats=["lookout"]), "1.1", None, []),
    (sheet("core", feats=["lookout"]), None, None, []),
]


@pytest.mark.parametrize(("written", "version", "ending", "names"), EDITIONS)
def test_a_notice_says_what_changed_for_the_sheet(books, written, version, ending, names):
    answer = in_python(books / "core", written | {"version": version})
    found = notices(answer, "earlier_edition")
    assert answer["verdict"]["valid"] and len(found) == bool(ending)
    for notice in found:
        assert (notice["severity"], notice["path"]) == ("notice", "version")
        assert notice["message"].endswith(ending)
        *changes, _advice = notice["notes"]
        assert {it.split()[0] for it in changes} == set(names)
        assert all("2" in it and "3" in it for it in changes)


def test_the_bundle_and_javascript_say_the_same(books, node, tmp_path):
    sheets = [written | {"version": version} for written, version, _, _ in EDITIONS]
    sheets.append(sheet("core", feats=["sea_legs", "parrot"]))
    expected = [in_python(books / "core", it) for it in sheets]
    core, *others = (bundle_of(place_of(id, books)) for id in ALL)
    assert in_node(node, (core, others, sheets)) == [expected]
    for bundle in (core, *others):
        (tmp_path / f"{bundle['id']}.json").write_text(json.dumps(bundle))
    assert [in_python(tmp_path / "core.json", it) for it in sheets] == expected


def test_the_notice_of_a_mix_is_translated_too(books, tmp_path):
    books = shutil.copytree(books, tmp_path / "books")
    (books / "core/translations").mkdir()
    words = 'msgctxt "entries.feat.lookout.name"\nmsgid "Lookout"\nmsgstr "Ausguck"\n'
    (books / "core/translations/de.po").write_text(words)
    written = sheet(["core", "storms"], feats=["lookout"]) | {"version": "1.0"}
    answer = in_python(rulewright.load(books / "core", language="de"), written)
    [notice] = notices(answer, "earlier_edition")
    assert notice["notes"][0].startswith("Ausguck")


def test_a_retired_entry_is_legal_but_is_not_sold():
    core = rulewright.load(BOOKS / "core")
    answer = in_python(core, sheet("core", feats=["parrot"]))
    assert answer["verdict"]["valid"] and answer["verdict"]["budgets"]["points"]["spent"] == 1
    assert [it["path"] for it in notices(answer, "retired_entry")] == ["creation.feats.0"]
    blank = sheet("core")
    assert {it.id for it in rulewright.offers(core, blank, section="feats")} == {
        *("sea_legs", "brawler", "lookout", "navigator")
    }
    assert not rulewright.plan(core, blank, "feats.parrot").reachable
    assert "parrot" not in json.dumps(list(rulewright.generate(core, seed=1, count=8)))
    assert rulewright.check(BOOKS / "core") == ()


def test_differences_say_that_an_entry_is_no_longer_sold(books):
    before, after = BOOKS / "core", books / "core"
    for editions, said in (((before, after), "no longer sold"), ((after, before), "sold again")):
        lines = rulewright.diff(*editions).to_markdown().splitlines()
        [line] = (it for it in lines if "Sea Legs" in it)
        assert f"Sea Legs (feat), {said}" in line and "→" not in line


def test_retired_yields_to_a_field_of_that_name(tmp_path):
    (tmp_path / "rulebook.yaml").write_text(
        "kinds: {crew: {fields: {retired: bool}}}\nentries: {crew: {salt: {retired: true}}}\n"
        "sections: {crew: {pick: crew}}\nstages: {creation: {buy: {crew: }}}\n"
    )
    assert [offer.id for offer in rulewright.offers(tmp_path, {})] == ["salt"]
