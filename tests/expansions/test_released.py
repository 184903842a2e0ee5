"""A bundle stands in for a rulebook: on the command line, and as a base."""

import json
from fractions import Fraction

import pytest
import rulewright
from harbour import CASES, bundle_of, copy_books, place_of, sheet
from rulewright.project.locate import SHIPPED
from rulewright.source.released import content_hash

STRONG = sheet("core", stats={"grit": 3}, feats=["sea_legs"])


def saved(folder, bundle):
    folder.mkdir(exist_ok=True)
    (folder / f"{bundle['id']}.json").write_text(json.dumps(bundle))
    return folder / f"{bundle['id']}.json"


def without_source(bundle):
    """As the first release wrote it."""
    bare = {key: value for key, value in bundle.items() if key != "source"}
    return bare | {"hash": content_hash(bare)}


@pytest.fixture(scope="module")
def core():
    return bundle_of(place_of("core"))


@pytest.mark.parametrize("form", [dict, without_source])
def test_a_bundle_answers_as_its_book_does(core, form, tmp_path):
    path = saved(tmp_path, form(core))
    assert rulewright.validate(path, STRONG).budgets["points"].spent == 5
    assert rulewright.evaluate(path, "effective(guard) * 10 + count(feats)", STRONG) == 31
    assert rulewright.roll(path, "haul", faces=[6, 2], sheet=STRONG).result == 11
    assert rulewright.odds(path, "haul", sheet=STRONG).outcomes[10] == Fraction(1, 6)
    with pytest.raises(rulewright.RulesError, match="did you mean `guard`"):
        rulewright.evaluate(path, "gaurd")


def test_an_edited_bundle_means_what_it_now_says(core, tmp_path):
    edited = json.loads(json.dumps(core))
    edited["entries"]["feat"]["sea_legs"]["fields"]["cost"] = 4
    assert rulewright.validate(saved(tmp_path, edited), STRONG).budgets["points"].spent == 8
    (tmp_path / "more.yaml").write_text("extends: core.json\n")
    with pytest.raises(rulewright.RulesError, match="has been edited"):
        rulewright.load(tmp_path / "more.yaml")
    del edited["entries"]["feat"]["lookout"]
    with pytest.raises(rulewright.UsageError, match="is damaged"):
        rulewright.validate(saved(tmp_path, edited), STRONG)


@pytest.mark.parametrize("text", ["", "[]", '{"name": "Ida"}', '{"format": 9, "hash": ""}'])
def test_a_file_that_is_no_bundle_is_refused(text, tmp_path):
    (tmp_path / "core.json").write_text(text)
    (tmp_path / "more.yaml").write_text("extends: core.json\n")
    with pytest.raises(rulewright.UsageError, match=r"core\.json"):
        rulewright.load(tmp_path / "core.json")
    with pytest.raises(rulewright.RulesError, match=r"core\.json"):
        rulewright.load(tmp_path / "more.yaml")


@pytest.mark.parametrize("id", ["storms", "relics"])
def test_a_third_party_needs_no_source(core, id, tmp_path):
    folder = saved(tmp_path / id, core).parent
    rules = place_of(id).read_text().replace("extends: core", "extends: core.json")
    (folder / "rulebook.yaml").write_text(rules)
    assert bundle_of(folder) == bundle_of(place_of(id))
    # Its copy of the core is the core, so it mixes with what was built on the source.
    books = copy_books(tmp_path)
    (books / f"{id}.yaml").unlink()
    folder.rename(books / id)
    written, _, spent = CASES[2]
    verdict = rulewright.validate(books / "core", written)
    assert (verdict.valid, verdict.budgets["points"].spent) == (True, spent)


@pytest.mark.parametrize("id", ["lantern_road", "ninja", "fantasy_hero"])
def test_a_bundle_compiles_to_itself(id, tmp_path):
    bundle = bundle_of(SHIPPED / id)
    assert bundle_of(saved(tmp_path, bundle)) == bundle


def test_pictures_and_handouts_of_a_bundle_are_not_missed(tmp_path):
    books = copy_books(tmp_path)
    (books / "core/map.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (books / "core/chart.pdf").write_text("%PDF")
    (books / "core/welcome.md").write_text("![The bay](map.svg) and [a chart](chart.pdf).")
    saved(tmp_path / "more", bundle_of(books / "core"))
    (tmp_path / "more/rulebook.yaml").write_text("extends: core.json\n")
    assert rulewright.build(tmp_path / "more", out=tmp_path / "out").problems == ()
    assert "The bay and a chart." in (tmp_path / "out/docs/more/chapters/welcome.md").read_text()


def test_the_source_in_a_bundle_has_no_comment(core):
    assert "smuggler" not in json.dumps(core) and "too cheap" not in json.dumps(core)
    assert "{{ entries.feat.navigator.cost }}" in core["source"]["chapters"]["welcome"]
