"""Characters are made through the page alone, and the command line judges what it saves."""

import pytest
from builder_player import PHONE, button, data_of, verdict_of
from click.testing import CliRunner
from playwright.sync_api import expect
from rulewright.cli import app
from shipped_books import RULES
from thoroughness import sized


def assert_accepted(book, file):
    done = CliRunner().invoke(app, ["validate", str(RULES / book), str(file)])
    assert done.exit_code == 0, done.output


def assert_same_character(book, file, example):
    made, printed = verdict_of(book, file), verdict_of(book, RULES / book / "sheets" / example)
    assert (made["character"], made["budgets"]) == (printed["character"], printed["budgets"])


@pytest.mark.skipif(sized(True, False), reason="the other characters take each of its paths")
def test_ranma_combatant(play):
    player = play("ranma")
    expect(player.standing).to_have_text("Not finished")
    player.name.fill("Mei")
    player.take("Role", "Combatant")
    player.rate("Attributes", Strength=3, Dexterity=5, Stamina=3, Charisma=2, Manipulation=1)
    player.rate("Attributes", Appearance=3, Perception=4, Intelligence=2, Wits=2)
    expect(player.budget("Attribute points")).to_contain_text("1 left of 26")
    player.press("Raise Wits")
    expect(player.budget("Attribute points")).to_contain_text("0 left of 26")
    player.rate("Abilities", Alertness=3, Dodge=4, Insight=2, Acrobatics=4, Meditation=3)
    player.rate("Abilities", Culture=2, Style_Lore=2)
    player.rate("Techniques", Punch=4, Kick=5, Block=3, Grab=1, Athletics=4, Focus=3)
    player.rate("Backgrounds", Sensei=3, Family=2)
    player.take("Flaws", "Shy")
    player.take("Flaws", "Phobia", Points=2, Of="cats")
    player.take("Flaws", "Bad Luck")
    player.take("Merits", "Perfect Balance")
    player.take("Merits", "Enhanced Attribute", Attribute="Dexterity")
    player.take("Style", "Kung Fu")
    for maneuver in ("Jump", "High Jump", "Power Kick", "Balance"):
        player.take("Basic maneuvers", maneuver)
    effects = {"Damage": 4, "Usable in Air": 1}
    player.invent("Special maneuvers", Name="Crane Storm", Technique="Kick", Effects=effects)
    player.confirm()
    player.take("Specializations", "Kick", Area="aerial")
    player.take("Jusenkyo curse", "Crane")
    player.take("Weapons", "Quarterstaff")
    player.press("Next: Freebies")
    player.rate("Attributes", Strength=4, Dexterity=6)
    player.rate("Abilities", Cooking=1)
    player.rate("Health and fuel", Health=12, Chi=7)
    expect(player.standing).to_have_text("Legal")

    file = player.save()
    assert file.name == "mei.yaml"
    assert_accepted("ranma", file)
    assert_same_character("ranma", file, "combatant.yaml")


def test_ranma_noncombatant_on_a_phone(play):
    player = play("ranma", **PHONE)
    player.take("Role", "Noncombatant")
    expect(player.panel("Style")).to_contain_text("Only a combatant has a style.")
    player.rate("Attributes", Strength=1, Dexterity=3, Stamina=2, Charisma=3, Manipulation=5)
    player.rate("Abilities", Bookie=4, Finance=4)
    player.rate("Backgrounds", Contacts=3, Resources=2)
    player.take("Tokens", "Background Enhancement", Background="Contacts")
    gains = {"Abilities": {"Finance": 1}, "Backgrounds": {"Resources": 2}, "Fuel": {"Health": 1}}
    player.take("Tokens", "Source", **gains)
    player.go("Freebies")
    player.take("Levels", "Background Character")
    player.take("Tokens", "Practice", Ability="Bookie")
    player.take("Basic maneuvers", "Malletspace")
    expect(player.standing).to_have_text("Legal, with points to spend")

    file = player.save("JSON")
    assert_accepted("ranma", file)
    character = verdict_of("ranma", file)["character"]
    assert character["role"] == "noncombatant"
    assert character["tokens"] == ["background_enhancement", "source", "practice"]
    assert character["abilities"] == {"bookie": 8, "finance": 5}


def test_ranma_style_of_ones_own_and_a_better_special_maneuver(play):
    player = play("ranma")
    player.take("Role", "Combatant")
    player.rate("Techniques", Slashing=5)
    player.invent("Style", Name="Calligraphy", Emphases=["Weapons", "Magic"], Chi=9, Magic=5)
    expect(player.dialog.locator(".problem")).to_have_count(1)
    player.answer(Chi=3, Willpower=2)
    player.confirm()
    player.invent("Special maneuvers", Name="Stroke", Technique="Slashing", Effects={"Damage": 3})
    player.confirm()
    player.go("Experience")
    player.enter("Experience earned", 30)
    player.browse("Levels")
    player.press("Take: Green Belt")
    expect(player.dialog.locator("select > option")).to_have_text(["Choose…", "Focus", "Energy"])
    player.answer(Technique="Focus")
    player.confirm()
    player.browse("Special maneuvers")
    player.press("Build on Stroke…")
    player.answer(Level=2)
    expect(player.dialog.get_by_role("status")).to_have_text("6 Experience")
    player.confirm()

    verdict = verdict_of("ranma", player.save())
    assert verdict["valid"]
    assert verdict["character"]["style"] == "Calligraphy"
    assert verdict["character"]["special_maneuvers"] == ["Stroke"]
    assert verdict["budgets"]["experience"] == {"allowed": 30, "spent": 21}


def test_lantern_road_traveller_through_two_journeys(play):
    player = play("lantern_road")
    expect(player.standing).to_have_text("Not finished")
    player.press("Raise Scout")
    player.rate("Attributes", Grace=2, Wits=2, Heart=2)
    player.rate("Skills", Stealth=2, Survival=2)
    player.take("Feats", "Tracker")
    player.take("Feats", "Tough")
    player.take("Weapons", "Bow")
    player.take("Gear", "Lantern")
    player.take("Gear", "Arrow", Quantity=12)
    player.go("Journeys")
    player.enter("Experience earned", 5)
    player.enter("Wages", 10)
    player.press("Raise Lamplighter")
    player.rate("Skills", Lore=1, Healing=1, Stealth=3)
    player.take("Feats", "Ambusher")
    player.take("Gear", "Rowan Charm")
    player.press("Add a step")
    player.enter("Experience earned", 6)
    player.press("Give up Tough")
    player.press("Raise Lamplighter")
    player.press("Raise Heart")
    player.rate("Skills", Lore=2, Notice=2)
    player.take("Feats", "Warding Light")
    player.take("Feats", "Mending Glow")

    file = player.save()
    assert_accepted("lantern_road", file)
    assert_same_character("lantern_road", file, "wren.yaml")
    assert data_of(file)["journeys"][1]["drop"] == {"feats": ["tough"]}


def test_fantasy_hero_power_is_priced_as_it_is_made(play):
    player = play("fantasy_hero")
    player.invent("Powers", Name="Unseen Hand", Base=30)
    price = player.dialog.get_by_role("status")
    expect(price).to_have_text("30 Character points")
    player.answer(Limitations={"Gestures": "1/4", "Incantations": "0.25"})
    expect(price).to_have_text("20 Character points")
    player.confirm()

    file = player.save()
    assert_accepted("fantasy_hero", file)
    assert [line["cost"] for line in verdict_of("fantasy_hero", file)["ledger"]] == [20]


def test_finished_character_is_entered_and_plays_on(play):
    player = play("lantern_road")
    player.press("Characters…")
    player.press("Enter a finished character")
    player.rate("Classes", Warden=2)
    player.take("Feats", "Tough")
    player.page.get_by_label("Unspent Experience").fill("9")
    player.go("Journeys")
    expect(player.budget("Experience")).to_contain_text("9 left")
    button(player.rating("Classes", "Warden"), "Raise Warden").click()

    file = player.save()
    assert data_of(file)["start"] == {
        "classes": {"warden": "2"},
        "feats": ["tough"],
        "budgets": {"experience": "9"},
    }
    verdict = verdict_of("lantern_road", file)
    assert verdict["valid"]
    assert verdict["character"]["level"] == 3
