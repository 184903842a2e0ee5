# The signature moves that players design. None is printed: each is a custom entry on a sheet,
# built from the effects in effects.yaml.

kinds:
  special_maneuver:
    name: Special maneuver
    text: A finishing move of the player's own design, built from [[kinds.effect|effects]].
    custom: true
    fields:
      level: {type: int, min: 1, max: 3, default: 1}
      technique: technique
      rage: {type: bool, default: false, name: Powered by Rage}
      effects: optional map of effect to int
      split:
        text: With several hits, how much of the damage effect goes to each.
        type: optional list of int
        where: >-
          count(split) == designed_hits(this) and sum(split) == effects[damage]
          and all(part * effects[damage] >= 0 and abs(part) <= abs(effects[damage]) for part in split)
        message: A split has one figure for each hit, and shares out exactly the damage effect.
      favourite:
        text: For [[karate]]. Of several that are marked, the one learned last counts.
        type: optional bool
    derived:
      true_speed: {text: In this character's hands., value: special_maneuver_speed(this)}
      true_damage: {text: In this character's hands., value: special_maneuver_damage(this)}
      dice_to_hit: {name: Dice to hit, value: "attack_dice(technique, special = this)"}
      dice_of_damage:
        name: Dice of damage
        text: For the first hit. It is 0 where Rage is the damage.
        value: >-
          if deals_rage(this) then 0
          else attack_damage_dice(technique, modifier_of_hit(this, effective(this.true_damage), 1))
      fuel_burnt: {text: By one use., value: special_maneuver_fuel(this)}
    requires:
      - rule: rating(technique) >= rating_for_special_maneuver
        message: A special maneuver needs its technique at {{ rating_for_special_maneuver }} or more.
      - rule: level <= highest_special_level
        message: This character's special maneuvers go up to level {{ highest_special_level }}.
      - rule: upgrades.rage or not rage
        message: A Rage maneuver needs Rage, from a style or as an upgrade.
        reads: you have Rage, if it is a Rage maneuver
      - rule: not favourite or style == karate
        message: Only Karate has a favourite special maneuver.
        reads: your style is Karate, if it is your favourite
    checks:
      design_points:
        text: Its effects cost no more than its [[tables.special_levels|level]] allows.
        rule: effect_points(effects) <= special_levels(level).points
        message: >-
          A level {{ level }} special maneuver has {{ special_levels(level).points }} points for
          effects, and these cost {{ effect_points(effects) }}.

tables:
  special_levels:
    name: Special maneuver levels
    text: What each level allows, and its price in experience when new or as an upgrade.
    key: {name: Level, from: 1, to: 3}
    columns:
      points: {type: int, name: Points for effects}
      top_modifier: {type: int, name: Most damage or speed}
      price: {type: int, name: Price when new}
      from_1: {type: optional int, name: Upgrade from level 1}
      from_2: {type: optional int, name: Upgrade from level 2}
    rows:
      1: {points: 6, top_modifier: 6, price: 18}
      2: {points: 8, top_modifier: 7, price: 24, from_1: 6}
      3: {points: 10, top_modifier: 8, price: 35, from_1: 20, from_2: 10}
    rulings: [special_maneuver_prices]

formulas:
  rating_for_special_maneuver: 3
  special_maneuver_slots:
    text: How many special maneuvers a character may know.
    value: if role == combatant then max(belt.special_maneuvers_allowed for belt in levels) else 1
  highest_special_level:
    name: Highest special maneuver level
    text: A combatant's special maneuvers may match their level. A noncombatant's never grows.
    value: if role == combatant then level else 1
  effect_points:
    text: What a design costs. Each effect's total is rounded up.
    inputs: {design: map of effect to int}
    value: sum(ceil(design[effect] * effect.points) for effect in design)
  special_maneuver_price:
    text: The experience for a special maneuver, new or upgraded from a lower level.
    inputs: &levels               # the next formula repeats these as *levels
      new_level: {type: int, min: 1, max: 3}
      old_level: {type: int, min: 0, max: 2, default: 0}
    value: >-
      if old_level == 0 then special_levels(new_level).price
      else if old_level == 1 then special_levels(new_level).from_1
      else special_levels(new_level).from_2
    rulings: [special_maneuver_prices]
  climbing_price:
    text: The experience for a special maneuver that is bought one level at a time.
    inputs: *levels
    value: sum(special_maneuver_price(rung, rung - 1) for rung in (old_level + 1)..new_level)
  base_fuel_cost: {text: The fuel that a special maneuver burns before effects change it., value: 2}
  special_maneuver_fuel:
    text: The fuel that one use burns, in any mix. A Rage maneuver spends all Rage in place of the base.
    inputs: {move: special_maneuver}
    value: >-
      (if move.rage then 0 else base_fuel_cost) + move.effects[extra_fuel] - move.effects[less_fuel]

rulings:
  special_maneuver_prices:
    problem: >-
      Going from level 1 to 3 at once ({{ special_maneuver_price(3, 1) }}) is dearer than two steps
      ({{ climbing_price(3, 1) }}), and a new level 3 maneuver ({{ special_maneuver_price(3) }}) is
      dearer than climbing to it ({{ climbing_price(3) }}).
    reading: Each purchase costs what is printed. A thrifty player takes the steps.

claims:
  direct_upgrade_is_no_dearer:
    text: A direct upgrade never costs more than its steps.
    for: {old_level: 1..2, new_level: 2..3}
    where: old_level < new_level
    holds: special_maneuver_price(new_level, old_level) <= climbing_price(new_level, old_level)
    fails: special_maneuver_prices
  new_maneuver_is_no_dearer:
    text: A new special maneuver never costs more than climbing to its level.
    for: {new_level: 1..3}
    holds: special_maneuver_price(new_level) <= climbing_price(new_level)
    fails: special_maneuver_prices
