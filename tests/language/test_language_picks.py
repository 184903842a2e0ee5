"""Choices, repeats, custom entries, replacement, quantities and parts."""

import pytest
from inline_game import Game

BASE = """
kinds:
  skill: {}
  feat:
    custom: true
    fields:
      cost: {type: int, min: 1, default: 1}
      secret: {type: bool, default: false, custom: false}
    checks:
      affordable: {rule: cost <= 5, message: Too dear.}
entries:
  skill: {lore: {}, sneak: {}, ride: {}}
  feat:
    alert: {}
    knack:
      choices: {skill: skill}
      repeat: {max: 4, per: skill, max_each: 2}
    mastery:
      choices: {skill: skill}
      requires: any(f == knack and f.skill == skill for f in feats)
    expert:
      choices:
        skill: {type: skill, where: "skills[skill] >= 2"}
        motto: optional text
    patron: {choices: {cost: int}}
sections:
  skills: {rate: skill}
  feats: {pick: feat}
budgets:
  points: {allowed: 50}
stages:
  play: {repeats: true, buy: {skills: {}, feats: {pay: {points: cost}}}}
"""
GAME = Game(BASE)


def taking(feats, game=GAME):
    return game.judge(f"play: [{{feats: [{feats}]}}]")


def test_four_times_at_most_twice_for_one_skill():
    assert taking("{knack: lore}, {knack: lore}").errors == []
    third = taking("{knack: lore}, {knack: lore}, {knack: lore}")
    assert third.errors == ["repeated_pick at play.0.feats.2"]
    four = "{knack: lore}, {knack: lore}, {knack: ride}, {knack: ride}"
    assert taking(four).errors == []
    assert taking(four + ", {knack: sneak}").errors == ["repeated_pick at play.0.feats.4"]


def test_nothing_is_taken_twice_unless_the_book_says_so():
    assert taking("alert, alert").errors == ["repeated_pick at play.0.feats.1"]


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ("kinds: {feat: {repeat: 2}}", 2),
        ("kinds: {feat: {repeat: 2}}\nsections: {feats: {repeat: 3}}", 3),
        ("sections: {feats: {repeat: 3}}\nentries: {feat: {alert: {repeat: false}}}", 1),
    ],
)
def test_the_nearest_repeat_rule_wins(rules, allowed):
    verdict = taking(", ".join(["alert"] * (allowed + 1)), Game(BASE, rules))
    assert verdict.errors == [f"repeated_pick at play.0.feats.{allowed}"]


def test_a_kind_can_let_only_custom_entries_repeat():
    game = Game(BASE, "kinds: {feat: {repeat: custom}}")
    assert taking("{name: Luck}, {name: Luck}", game).errors == []
    assert taking("alert, alert", game).codes == ["repeated_pick"]
    assert taking("{name: Luck}, {name: Luck}").codes == ["repeated_pick"]


def test_a_scalar_answers_the_first_choice():
    assert taking("{knack: lore}").data["picks"] == taking("{knack: {skill: lore}}").data["picks"]


@pytest.mark.parametrize(
    "pick",
    [
        "knack",
        "{knack: flying}",
        "{knack: {skill: lore, colour: red}}",
        "{alert: lore}",
        "{patron: 0}",
        "{patron: 6}",
        "{patron: lots}",
        "{name: Luck, cost: 6}",
        "{name: Luck, cost: 0}",
        "{name: Luck, secret: true}",
        "{name: Luck, colour: red}",
        "alret",
    ],
)
def test_a_bad_pick_is_one_error_at_that_pick(pick):
    [place] = taking(f"{pick}, {{name: Fine}}").places
    assert f"{place}.".startswith("play.0.feats.0.")


def test_a_condition_on_a_choice_holds_when_the_pick_is_taken():
    assert GAME.judge("play: [{skills: {lore: 2}, feats: [{expert: lore}]}]").errors == []
    late = GAME.judge("play: [{feats: [{expert: lore}]}, {skills: {lore: 2}}]")
    [place] = late.places
    assert place.startswith("play.0.feats.0")


def test_a_pick_can_need_the_same_choice_as_an_earlier_one():
    assert taking("{mastery: lore}, {knack: lore}").errors == []
    refused = taking("{mastery: lore}, {knack: ride}")
    assert refused.errors == ["missing_prerequisite at play.0.feats.0"]


def test_a_choice_fills_the_field_of_its_name():
    assert taking("{patron: 4}").spent("points") == 4


def test_a_custom_entry_is_priced_and_listed_like_any_other():
    verdict = taking("alert, {name: Luck, cost: 3}")
    assert verdict.errors == []
    assert verdict.spent("points") == 4
    assert verdict["feats"] == ["alert", "Luck"]


def test_a_kind_must_allow_custom_entries():
    game = Game(BASE, "kinds: {feat: {custom: false}}")
    assert len(taking("{name: Luck}", game).errors) == 1


def test_a_section_can_limit_its_picks_and_a_stage_those_of_one_step():
    owned = Game(BASE, "sections: {feats: {limit: 1 + lore}}")
    assert taking("alert, {patron: 1}", owned).places == ["play.0.feats.1"]
    assert owned.judge("play: [{skills: {lore: 1}, feats: [alert, {patron: 1}]}]").errors == []
    per_step = Game(BASE, "stages: {play: {buy: {feats: {limit: 1}}}}")
    assert taking("alert, {patron: 1}", per_step).places == ["play.0.feats.1"]
    assert per_step.judge("play: [{feats: [alert]}, {feats: [{patron: 1}]}]").errors == []


ROLES = Game("""
kinds: {role: {fields: {health: int}}}
entries: {role: {knight: {health: 9}, sage: {health: 4}}}
sections:
  role: {pick: role, single: true, required: true}
derived: {health: role.health}
stages:
  creation: {buy: {role: {}}}
  play: {repeats: true, buy: {role: {}}}
""")


def test_a_single_pick_is_filled_once():
    verdict = ROLES.judge("creation: {role: sage}")
    assert (verdict["role"], verdict["health"]) == ("sage", 4)
    assert ROLES.judge("creation: {role: sage}\nplay: [{role: knight}]").places == ["play.0.role"]


def test_a_required_pick_is_missed_once():
    [place] = ROLES.judge("play: [{}, {}]").places
    assert place.startswith("creation")


SHOP = """
kinds: {item: {fields: {cost: number}}}
entries:
  item:
    arrow: {cost: 1/20}
    coat: {cost: 4, bonuses: [{add: 1, to: defence}]}
    mail: {cost: 10, replaces: coat, bonuses: [{add: 3, to: defence}]}
derived:
  defence: 10
  arrows: sum(item.quantity for item in gear where item == arrow)
sections:
  gear: {pick: item, quantity: true}
budgets: {coins: {allowed: 20}}
stages:
  play:
    repeats: true
    buy: {gear: {pay: {coins: cost}}}
    sell: {gear: {refund: paid}}
"""


def test_a_price_is_for_one_of_a_quantity():
    verdict = Game(SHOP).judge("play: [{gear: [{arrow: 20}, arrow, {arrow: {quantity: 9}}]}]")
    assert verdict.errors == []
    assert (verdict.spent("coins"), verdict["arrows"]) == ("3/2", 30)


@pytest.mark.parametrize("quantity", ["0", "-3", "1/2"])
def test_a_quantity_is_a_whole_number_from_one(quantity):
    assert len(Game(SHOP).judge(f"play: [{{gear: [{{arrow: {quantity}}}]}}]").errors) == 1


def test_part_of_a_quantity_can_be_sold():
    verdict = Game(SHOP).judge("play: [{gear: [{arrow: 40}]}, {drop: {gear: [{arrow: 20}]}}]")
    assert verdict.errors == []
    assert (verdict.spent("coins"), verdict["arrows"]) == (1, 20)


def test_a_sale_can_draw_on_several_purchases_but_not_on_more_than_is_owned():
    sheet = "play: [{gear: [{arrow: 20}]}, {gear: [{arrow: 20}]}, {drop: {gear: [{arrow: %d}]}}]"
    assert Game(SHOP).judge(sheet % 30)["arrows"] == 10
    assert Game(SHOP).judge(sheet % 41).places == ["play.2.drop.gear.0"]


def test_a_pick_replaces_another_and_its_bonus():
    verdict = Game(SHOP).judge("play: [{gear: [coat]}, {gear: [mail]}]")
    assert verdict.errors == []
    assert (verdict["gear"], verdict["defence"], verdict.spent("coins")) == (["mail"], 13, 14)


def test_a_price_can_read_the_pick_that_is_replaced():
    game = Game(SHOP, "stages: {play: {buy: {gear: {pay: {coins: cost - old.cost}}}}}")
    assert game.judge("play: [{gear: [coat]}, {gear: [mail]}]").spent("coins") == 10
    assert game.judge("play: [{gear: [mail]}]").spent("coins") == 10


def test_an_upgrade_may_require_what_it_replaces():
    game = Game(SHOP, "entries: {item: {mail: {requires: coat}}}")
    verdict = game.judge("play: [{gear: [coat]}, {gear: [mail]}, {gear: [arrow]}]")
    assert (verdict.errors, verdict["gear"]) == ([], ["mail", "arrow"])
    sold = game.judge("play: [{gear: [coat, arrow]}, {gear: [mail]}, {drop: {gear: [arrow]}}]")
    assert sold.errors == []


POWERS = Game("""
kinds:
  power:
    custom: true
    fields:
      base: int
      extras: optional list of pick of extra
      effects: optional map of effect to int
  extra: {part_of: power, fields: {cost: {type: int, default: 1}}}
  effect: {part_of: power, rated: {max: 3}}
entries:
  extra:
    ranged: {}
    homing: {requires: ranged}
    touch: {excludes: ranged}
    huge: {requires: owner.base >= 5}
  effect: {burn: {}, stun: {}}
sections: {powers: {pick: power}}
budgets: {points: {allowed: 50}}
stages:
  creation:
    buy: {powers: {pay: {points: base + sum(e.cost for e in extras) + sum(effects)}}}
""")


def test_parts_are_priced_with_their_owner():
    power = "{name: Bolt, base: 5, extras: [homing, ranged, huge], effects: {burn: 3}}"
    verdict = POWERS.judge(f"creation: {{powers: [{power}]}}")
    assert (verdict.errors, verdict.spent("points")) == ([], 11)


@pytest.mark.parametrize(
    "parts",
    [
        "extras: [homing]",
        "extras: [ranged, touch]",
        "extras: [touch, ranged]",
        "extras: [ranged, ranged]",
        "extras: [huge]",
        "effects: {burn: 4}",
    ],
)
def test_the_rules_of_parts_hold_within_one_owner(parts):
    powers = f"{{name: Bolt, base: 9, extras: [ranged]}}, {{name: Zap, base: 1, {parts}}}"
    [place] = POWERS.judge(f"creation: {{powers: [{powers}]}}").places
    assert place.startswith("creation.powers.1")


def test_an_upgrade_in_start_does_not_need_what_it_replaced():
    game = Game(SHOP, "entries: {item: {mail: {requires: coat}}}")
    assert game.judge("start: {gear: [mail]}").errors == []


def test_a_pick_replaces_one_of_a_quantity():
    sheet = "play: [{gear: [{coat: 2}]}, {gear: [mail]}]"
    assert Game(SHOP).value("sum(item.quantity for item in gear where item == coat)", sheet) == 1


def test_a_required_pick_can_be_exchanged_but_not_just_dropped():
    game = ROLES.but("stages: {play: {sell: {role: {}}}}")
    sheet = "creation: {role: sage}\nplay: [{drop: {role: sage}%s}]"
    assert game.judge(sheet % ", role: knight").errors == []
    assert game.judge(sheet % "").codes == ["missing_section"]


def test_a_custom_entry_with_a_printed_name_is_not_passed_in_silence():
    assert taking("{name: Alert}").only("warning")["code"] == "custom_namesake"
