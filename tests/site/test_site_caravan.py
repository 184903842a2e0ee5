"""The pages on bonus operations, kinds' values, grants, references, records and ladders."""

import json

import pytest
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from site_books import HERE, anchors, reading, write_book

PASSAGES = {
    "entries/boon/mouse": ["Might is set to 0"],
    "entries/boon/dazzled": ["Might is multiplied by ½ (Ailment)"],
    "entries/boon/girdle": ["Might is at least 12"],
    "entries/boon/collar": ["Vigour is at most d6"],
    "entries/boon/whetstone": ["For each Weapon: +1 to its To hit"],
    "entries/boon/axe_lore": ["+2 to the To hit of Axe"],
    "entries/rune/keen": [
        "one of your Weapons",
        "+1 to the To hit of the chosen Host",
        "“Host” must stay owned",
    ],
    "bonus_types": [
        "take the highest that does",
        "The most that they add to one figure is 4.",
        "They apply after ordinary bonuses.",
    ],
    "kinds/weapon": [
        "The Modifier of Might with bonuses + its Heft + the chosen Plus",
        "Bonuses from Whetstone, Axe Lore, Keen",
        "Each also has Toll.",
        "Its Size is no higher than the chosen Grip",
    ],
    "kinds/item": ["the total Bulk of your Gear whose Inside is this one", "however deep"],
    "entries/weapon/axe": ["Worth 12", "Toll 8", "bonuses + 2 + the chosen Plus", "12 Points"],
    "entries/weapon/knife": [
        "Worth 1",
        "bonuses − 1 + the chosen Plus",
        "Its To hit is -1 or more",
    ],
    "entries/item/void_bag": ["Bulk 1"],
    "entries/item/shield": ["+2 Guard, if this one is among your Held"],
    "entries/calling/sailor": [
        "Choose 2 from Climb, Swim and Ride",
        "Homeland (you make its choices)",
        "+5 Coins",
        "Grace rises to d6 if it is lower",
    ],
    "entries/calling/drover": ["Climb and Ride, if Coins is more than 0", "Shield, in Held"],
    "entries/knack/brawny": ["Vigour d8 or higher"],
    "entries/knack/sage": ["Lore higher than Fair and Grace lower than d10"],
    "entries/knack/steady": ["Guard with bonuses (leaving out Mood) is 11 or more"],
    "entries/knack/warded": ["Shield is among your Held"],
    "entries/knack/giant_slayer": ["A Weapon whose Size is medium or large"],
    "entries/knack/drill": ["Ranks are counted separately for each choice"],
    "entries/trait/vigour": ["Brawny (at d8)", "Rank d10", "d8→d10"],
    "entries/trait/grace": ["Highest d10"],
    "sections/traits": [
        "d4 (1), d6 (2)",
        "Starts at d4",
        "4 Points if the new rating is d10 or higher",
    ],
    "sections/knacks": ["Turn: the number of the step", "Its Grade is at most its Turn"],
    "sections/held": ["Picks from your Gear"],
    "sections/coins": ["Changed by Sailor"],
    "sections": ["except that in Road a purchase can wait"],
    "stages": ["Skills 3 Points per increase Up to Good", "d8→d10"],
    "stages/road": ["in any order", "the latest increase that was bought", "can be given up too"],
    "sheets/ida": [
        "Vigour d10 (d6 with bonuses), Grace d6",
        "Axe (Plus: 3; Grip: medium) 10 12 8",
        "Pack (Label: blue) 52 4",
        # 15, then 3 + 2 held to 4, halved once and rounded, raised to 12, and 4 late.
        "Before bonuses → 10 Bear sets it to 15 → 15 "
        "Mouse would set it to 0, but only the highest counts "
        "Arm (Graft) adds 3 → 18 Heart (Graft) adds 2 → 20 "
        "Graft bonuses are held to 4 in all → 19 Dazzled (Ailment) multiplies it by ½ → 9½ "
        "Winded (Ailment) would multiply it by ½, but does not stack It is rounded down → 9 "
        "Girdle makes it at least 12 → 12 Maul (Late) adds 4 → 16",
        "Collar makes it at most d6 → d6",
    ],
}


@pytest.fixture(scope="module")
def caravan():
    return BookOutputs(compiled(HERE / "caravan"))


@pytest.fixture
def page_file(caravan, tmp_path):
    def write(path):
        content = caravan.site[f"{path}.html"]
        (tmp_path / "page.html").write_text(content() if callable(content) else content, "utf-8")
        return tmp_path / "page.html"

    return write


@pytest.mark.parametrize("path", PASSAGES)
def test_a_page_says(page_file, path):
    words = " ".join(reading(page_file(path)).split())
    assert [passage for passage in PASSAGES[path] if passage not in words] == []


def test_a_kinds_value_has_an_anchor_at_its_address(page_file):
    assert "kinds.weapon.derived.to_hit" in anchors(page_file("kinds/weapon"))


def test_the_bundle_has_the_same_words(caravan):
    bundle = json.loads(caravan.bundle)
    [halving] = bundle["entries"]["boon"]["dazzled"]["bonuses"]
    [traits] = (section for section in bundle["sections"] if section["id"] == "traits")
    assert halving["english"] == "Might is multiplied by ½ (Ailment)"
    assert traits["scale"]["base"]["english"] == "d4"


@pytest.mark.parametrize(("operation", "told"), [("add", False), ("multiply", True)])
def test_the_order_of_bonuses_is_told_only_where_it_matters(tmp_path, operation, told):
    book = {
        "kinds": {"item": {}},
        "entries": {"item": {"ring": {"bonuses": [{operation: 2, "to": "guard"}]}}},
        "derived": {"guard": 10},
        "sections": {"gear": {"pick": "item"}},
    }
    site = BookOutputs(compiled(write_book(tmp_path / "rings", book))).site
    assert ("bonus_types.html" in site) == told


def test_dice_are_asked_for_as_dice(tmp_path):
    book = {"kinds": {"weapon": {"custom": True, "fields": {"damage": "dice"}}}}
    outputs = BookOutputs(compiled(write_book(tmp_path / "arms", book)))
    assert "dice, such as 2d6+1" in dict(outputs.files())["docs/arms/kinds/weapon.md"]
