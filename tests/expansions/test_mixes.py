"""A sheet names its books, and the compiler and the JavaScript runtime mix them alike."""

import json
import random
from itertools import combinations

import pytest
import rulewright
import yaml
from click.testing import CliRunner
from harbour import ALL, BOOKS, CASES, bundle_of, copy_books, in_node, in_python, place_of, sheet
from rulewright.cli.validate import command


@pytest.fixture(scope="module")
def core():
    return rulewright.load(BOOKS / "core")


@pytest.fixture(scope="module")
def bundles():
    return [bundle_of(place_of(id)) for id in ALL]


def errors(verdict):
    return [it["code"] for it in verdict["problems"] if it["severity"] == "error"]


@pytest.mark.parametrize(("written", "codes", "spent"), CASES)
def test_a_sheet_is_judged_by_its_books(core, written, codes, spent):
    verdict = rulewright.validate(core, written).to_dict()
    assert (errors(verdict), verdict["budgets"]["points"]["spent"]) == (codes, spent)


def test_javascript_and_the_bundles_alone_give_the_same(core, bundles, node, tmp_path):
    sheets = [case[0] for case in CASES]
    expected = [in_python(core, it) for it in sheets]
    assert in_node(node, (bundles[0], bundles[1:], sheets)) == [expected]
    for bundle in bundles:
        (tmp_path / f"{bundle['id']}.json").write_text(json.dumps(bundle))
    released = rulewright.load(tmp_path / "core.json")
    assert [in_python(released, it) for it in sheets] == expected


def test_an_expansion_can_be_the_judge(bundles, node):
    written, _, spent = CASES[2]
    found = in_python(place_of("storms"), written)
    assert found["verdict"]["valid"] and found["verdict"]["budgets"]["points"]["spent"] == spent
    assert in_node(node, (bundles[1], bundles[::2], [written])) == [[found]]


def test_the_other_commands_mix_too(core, tmp_path):
    path = tmp_path / "ida.yaml"
    path.write_text(yaml.safe_dump(CASES[2][0]))
    assert rulewright.evaluate(core, "effective(guard)", path) == 6
    assert rulewright.roll(core, "haul", faces=[2, 3], sheet=path).result == 6
    assert "Compass" in rulewright.sheet(core, path).markdown()
    assert rulewright.plan(core, path, "feats.navigator").cost == {"points": 3}


def test_every_entry_says_which_book_it_is_from(bundles):
    feats = bundles[1]["entries"]["feat"]
    assert (feats["brawler"]["book"], feats["steady"]["book"]) == ("core", "storms")


def test_a_clash_names_both_books_and_shows_both_lines(tmp_path):
    books = copy_books(tmp_path)
    (books / "calm.yaml").write_text("extends: core\nchange: {entries.feat.brawler.cost: 1}\n")
    (tmp_path / "ida.yaml").write_text("name: Ida\nrulebook: [core, storms, relics, calm]\n")
    done = CliRunner().invoke(command, [str(books / "core"), str(tmp_path / "ida.yaml")])
    assert done.exit_code == 1
    for words in (
        "error[books_clash]: `calm` and `storms` cannot be used together",
        "both change `entries.feat.brawler.cost`",
        *("ida.yaml:2:", "calm.yaml:2:", "storms.yaml:15:"),
    ):
        assert words in done.output


def test_a_sheet_cannot_name_a_path_or_another_game(core):
    for name in ("../books/storms.yaml", "lantern_road"):
        assert errors(in_python(core, sheet(["core", name]))["verdict"]) == ["wrong_rulebook"]


@pytest.mark.parametrize(
    "errata", [('"1.0"', '"1.1"'), ("navigator: {cost: 3", "navigator: {cost: 2")]
)
def test_javascript_does_not_let_a_stale_expansion_undo_errata(errata, bundles, node, tmp_path):
    rules = copy_books(tmp_path) / "core" / "rulebook.yaml"
    rules.write_text(rules.read_text().replace(*errata))
    [[answer]] = in_node(node, (bundle_of(rules), bundles[1:], [sheet(ALL[:2])]))
    assert answer["error"].startswith("`storms` was built for another edition of `core`")


EXPANSIONS = [
    "entries: {feat: {diver: {requires: lookout, excludes: brawler}}}",
    "entries: {feat: {diver: {cost: 3}}}",
    "entries: {feat: {cook: {excludes: brawler, grants: [{add: 1, to: skills.rigging}]}}}",
    "entries: {feat: {pilot: {}}}\npaths: {feat: [[sea_legs, pilot, navigator]]}",
    "paths: {feat: [[sea_legs, navigator]]}\nappend: {entries.feat.brawler.requires: [lookout]}",
    "remove: [entries.feat.sea_legs]",
    "remove: [entries.feat.brawler.requires]\nchange: {sections.stats.max: 2}",
    "change: {kinds.feat.fields: {noise: {type: int, default: 1}}, "
    "stages.creation.buy.feats.pay.points: cost + noise}",
    "change: {kinds.feat.fields: {rank: int}, entries.feat: {sea_legs: {rank: 1}, "
    "brawler: {rank: 1}, lookout: {rank: 1}, navigator: {rank: 1}, parrot: {rank: 1}}}",
    "sections: {gifts: {pick: feat, after: stats}}\n"
    "change: {stages.creation.buy: {gifts: {limit: 2}}}",
    "sections: {perks: {pick: feat}}\nchange: {stages.creation.buy: {perks: {limit: 1}}}",
    "append: {entries.feat.sea_legs.bonuses: [{at_least: 5, to: guard}]}\n"
    "entries: {skill: {knots: {rated: {base: stats.grit}}}}",
    "checks: {wary: effective(guard) >= 3}\nchange: {entries.feat.lookout.cost: 1}",
    "stages: {voyages: {repeats: true, buy: {feats: {pay: {points: 1}, requires: seasoned}}}}",
]


def test_an_entry_that_starts_a_path_in_one_book_needs_none_of_another(bundles, node, tmp_path):
    books = copy_books(tmp_path)
    (books / "after.yaml").write_text("extends: core\npaths: {feat: [[lookout, sea_legs]]}\n")
    (books / "first.yaml").write_text("extends: core\npaths: {feat: [[sea_legs, brawler]]}\n")
    names = (["core", "after"], ["core", "after", "first"])
    sheets = [sheet(it, feats=["sea_legs"]) for it in names]
    expected = [in_python(books / "core", it) for it in sheets]
    assert [errors(it["verdict"]) for it in expected] == [["missing_prerequisite"], []]
    own = [bundle_of(books / f"{id}.yaml") for id in ("after", "first")]
    assert in_node(node, (bundles[0], own, sheets)) == [expected]


def random_sheet(dice, books, bundles):
    """It may name anything that either expansion has."""
    creation = {}
    for bundle in bundles:
        for section in bundle["sections"]:
            [kind] = section["type"]["kinds"]
            ids = sorted({id for it in bundles for id in it["entries"].get(kind, ())})
            some = dice.sample(ids, dice.randint(0, min(len(ids), 3)))
            rated = {id: dice.randint(1, 3) for id in some}
            creation[section["id"]] = rated if section["form"] == "ratings" else some
    return sheet(books, **creation)


def test_any_two_expansions_mix_or_clash_alike(bundles, node, tmp_path):
    books, dice = copy_books(tmp_path), random.Random(1)
    own = {"storms": bundles[1], "relics": bundles[2]}
    for number, rules in enumerate(EXPANSIONS):
        (books / f"x{number}.yaml").write_text(f"extends: core\n{rules}\n")
        own[f"x{number}"] = bundle_of(books / f"x{number}.yaml")
    sheets = [
        random_sheet(dice, ["core", *pair], [own[id] for id in pair])
        for pair in combinations(own, 2)
        for _ in range(2)
    ]
    core = rulewright.load(books / "core")
    expected = [in_python(core, it) for it in sheets]
    [found] = in_node(node, (bundles[0], list(own.values()), sheets))
    for written, python, javascript in zip(sheets, expected, found, strict=True):
        assert javascript == python, written
    clashes = sum(errors(it["verdict"]) == ["books_clash"] for it in expected)
    assert len(sheets) / 10 < clashes < len(sheets) / 2
