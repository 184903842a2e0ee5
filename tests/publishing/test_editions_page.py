"""Releases, the editions page that is made of them, and what a sheet is told."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest
import rulewright
from publisher import bundle_of, edit, holding, page_of, run, write

pytestmark = pytest.mark.usefixtures("project")

RULES, GATE = "rules/keep/rulebook.yaml", "rules/keep/gate.md"
RELEASES = Path("rules/keep/releases")
FROZEN = Path(__file__).parents[1] / "frozen/format_1"


def release(then):
    """Releases the book as it is, and gives it the next version."""
    edit(RULES, f'version: "{rulewright.release("keep").version}"', f'version: "{then}"')


def editions(book="keep"):
    """The lines of the page, with `~struck~` and `*bold*` words."""
    main = page_of(book, "editions.html").split("<h2", 1)[1].partition("</main>")[0]
    main = re.sub("</?strong>", "*", re.sub("</?s>", "~", main))
    lines = re.sub("<[^>]*>", "", "<h2" + re.sub("</(p|li|h.)>", "\n", main)).split("\n")
    return [html.unescape(line.strip()) for line in lines if line.strip()]


def test_the_page_tells_each_edition_with_its_errata():
    release(then="1.1")
    edit(RULES, "riposte: {cost: 2,", "feint: {cost: 1}\n    riposte: {cost: 3,")
    edit(RULES, "rows: {parry: 1,", "rows: {feint: 1, parry: 1,")
    release(then="2")
    edit(GATE, "The gate is shut.", "The gate is <ajar>.")
    assert editions() == [
        "Version 2",
        "Errata",
        "Gate (chapter), description",
        "The gate is ~shut.~ *<ajar>.* The gate",
        "Version 1.1",
        "A character from before this edition may need changes.",
        "Added",
        "Feint (feat)",
        "Repriced",
        "Riposte (feat), Cost: 2 → 3",
        "Riposte (feat), price in Creation: 2 Points → 3 Points",
        "Other changes",
        "Noise (table), row Feint: none → 1",
        "Version 1.0",
        "The earliest edition on record.",
    ]


def test_a_sheet_is_told_what_changed_since_its_own_edition():
    release(then="1.1")
    assert rulewright.validate("keep", {}).valid  # and so the cache has the book
    edit(RULES, "riposte: {cost: 2,", "riposte: {cost: 3,")
    release(then="1.2")
    edit(RULES, "riposte: {cost: 3,", "riposte: {cost: 4,")

    def told(version):
        sheet = {"version": version, "creation": {"feats": ["parry", "riposte"]}}
        return [it.details[0] for it in rulewright.validate("keep", sheet).problems]

    assert told("1.0") == ["Riposte (feat), Cost: 2 → 4"]
    assert told("1.1") == ["Riposte (feat), Cost: 3 → 4"]
    assert told("1.2") == []


def test_a_release_is_the_public_bundle_and_is_never_replaced():
    assert json.loads(run("release", "keep", "--format", "json").output)["written"]
    kept = (RELEASES / "1.0.json").read_bytes()
    assert holding(RELEASES, "zq[a-z]{3}") == []
    assert rulewright.build().ok and Path("generated/bundles/keep.json").read_bytes() == kept
    assert not rulewright.release("keep").written

    edit(RULES, "allowed: 6", "allowed: 7")
    refused = run("release", "keep")
    assert refused.exit_code == 2 and "raise the `version`" in refused.output
    assert (RELEASES / "1.0.json").read_bytes() == kept
    assert editions()[0] == "Since version 1.0"


def test_editions_are_in_the_order_of_their_release():
    edit(RULES, 'version: "1.0"', 'version: "1.0 beta/x"')
    for version in ("1.0", "Spring", "Autumn"):
        release(then=version)
    assert [it["version"] for it in bundle_of("keep")["editions"]] == [
        "1.0 beta/x",
        "1.0",
        "Spring",
    ]


def test_copied_bundles_are_in_the_order_of_their_numbers():
    bundle = bundle_of("keep")
    for name, version in (("a", "1.10"), ("b", "1.9")):
        write(RELEASES / f"{name}.json", json.dumps(bundle | {"version": version}))
    assert [it["version"] for it in bundle_of("keep")["editions"]] == ["1.9", "1.10"]


def test_a_bundle_of_the_first_format_will_do_for_a_release():
    shutil.copytree(FROZEN / "lantern_road", "rules/lantern_road")
    bundle = FROZEN / "lantern_road.json"
    write("rules/lantern_road/releases/first.json", bundle.read_text("utf-8"))
    assert editions("lantern_road")[1:] == ["The earliest edition on record."]


def test_what_a_release_had_and_is_secret_now_stays_off_the_page():
    public = Path(RULES).read_text("utf-8").replace(", secret: true}\nkinds", "}\nkinds")
    public = public.replace("      secret: true\n      name: Zqw", "      name: Zqw")
    public = public.replace("      rulings: [zqwhy]\n", "")
    hidden_rules, hidden_gate = (Path(it).read_text("utf-8") for it in (RULES, GATE))
    write(RULES, public.replace("secret: false}", "requires: not zqhex}"))
    write(GATE, re.sub(" *:::.*\n", "", hidden_gate) + "\nThe zqwitch lives here.\n")
    release(then="1.1")
    edit(RULES, "name: Zqwithering Word", "name: Zqwasting Word")
    edit(GATE, "It leads to", "It then leads to")
    release(then="2.0")
    assert "zqpostern" in (RELEASES / "1.1.json").read_text("utf-8")

    write(RULES, hidden_rules.replace('"1.0"', '"2.0"'))
    write(GATE, hidden_gate.replace("shut", "open"))
    assert rulewright.build().ok
    assert holding("generated", "zq[a-z]{3}") == []
    assert any("~shut.~ *open.*" in line for line in editions())


def test_a_gms_bundle_is_no_release():
    write(RELEASES / "1.0.json", json.dumps(bundle_of("keep", gm=True)))
    assert [it.code for it in rulewright.check("keep")] == ["bad_release"]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1, "hash": ""}', '{"format": 9, "hash": ""}']
)
def test_a_damaged_release_is_an_error_at_its_file(text):
    write(RELEASES / "1.0.json", text)
    [found] = rulewright.check("keep")
    assert found.severity == "error" and Path(found.place.file.path) == RELEASES / "1.0.json"
