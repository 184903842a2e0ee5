# The figures of one attack, whatever it is made of. A sheet shows them, and strike.yaml rolls them.

formulas:
  attack_technique:
    text: The technique of an attack. With a weapon it is the best that fits, and with nothing a punch.
    inputs:
      move: optional maneuver
      special: optional special_maneuver
      weapon: optional weapon
      technique: optional technique
    gives: technique
    value: >-
      if given(special) then special.technique
      else if given(technique) then technique
      else if given(move) then maneuver_techniques(move)[1]
      else if given(weapon) then best_technique(weapon.uses)
      else punch
  best_technique:
    inputs: {among_these: list of technique}
    let: {best: "max(techniques[each] for each in among_these)"}
    value: "[each for each in among_these where techniques[each] == best][1]"
    reads: your best of {{ among_these }}
  attack_skill:
    text: The rating that an attack adds to its attribute.
    inputs: {technique: technique, move: optional maneuver, weapon: optional weapon}
    value: >-
      if move == elemental_effect then backgrounds.elemental
      else if given(weapon) then max(techniques[technique], unfamiliar_weapon_rating)
      else techniques[technique]

  attack_dice:
    name: Dice to hit with an attack
    text: >-
      The aiming attribute and the skill, with what a special maneuver adds and a sharp weapon takes
      off.
    inputs:
      technique: technique
      move: optional maneuver
      special: optional special_maneuver
      weapon: optional weapon
    value: >-
      aiming_attribute(technique) + attack_skill(technique, move, weapon)
      + (if given(special) then special.effects[to_hit] + favourite_bonus(special) else 0)
      - (if is_sharp(weapon) then blade_penalty else 0)
    rulings: [bonuses_are_dice]
    reads: the dice to hit with {{ technique }}
  attack_modifier:
    name: Damage modifier of an attack
    text: The damage of the maneuver and of the weapon, together.
    inputs: {move: optional maneuver, special: optional special_maneuver, weapon: optional weapon}
    value: >-
      (if given(move) then effective(move.true_damage) else 0)
      + (if given(special) then effective(special.true_damage) else 0)
      + (if given(weapon) then effective(weapon.true_damage) else 0)
    rulings: [armed_maneuvers]
  attack_damage_dice:
    name: Dice of damage with an attack
    text: Strength, or Intelligence for Focus and Energy, with the skill and the damage modifier.
    inputs: {technique: technique, modifier: int, move: optional maneuver, weapon: optional weapon}
    value: >-
      max(0, effective(attributes[power_trait(technique)]) + attack_skill(technique, move, weapon)
      + modifier)
    reads: the dice of damage with {{ technique }}, modified by {{ modifier }}

  even_share:
    text: One part of a total that is divided as evenly as it can be. The first parts are the larger.
    inputs: {whole: int, parts: {type: int, min: 1}, part: int}
    value: floor((whole + parts - part) / parts)
  designed_hits:
    text: How often a special maneuver hits, Fury aside.
    inputs: {special: optional special_maneuver}
    value: 1 + special.effects[hits_twice] + 2 * special.effects[hits_three_times]
  number_of_hits:
    inputs: {special: optional special_maneuver}
    value: if special.effects[fury] > 0 then fury_hits(pools.rage) else designed_hits(special)
  modifier_of_hit:
    text: The part of a damage modifier that falls to one hit of several.
    inputs: {special: optional special_maneuver, modifier: int, hit: int}
    value: >-
      if special.effects[fury] > 0 then modifier
      else special.split[hit] + even_share(modifier - sum(special.split), designed_hits(special), hit)
    rulings: [several_hits]
  deals_rage:
    text: Whether a special maneuver's damage is the Rage that it spends, and not a roll.
    inputs: {special: optional special_maneuver}
    value: special.rage and special.effects[fury] == 0

  is_energy:
    text: Whether an attack is made of Chi or Magic.
    inputs: {technique: technique}
    value: technique in [focus, energy]
    rulings: [sorts_of_attack]
  is_physical:
    inputs: {technique: technique}
    value: technique not in [focus, energy, taunt]
    rulings: [sorts_of_attack]
  is_projectile:
    text: Whether an attack is thrown, shot from a bow, or a special maneuver with range.
    inputs: {technique: technique, special: optional special_maneuver, weapon: optional weapon}
    value: technique == throwing or special.effects[ranged] > 0 or weapon.family == bow
    rulings: [sorts_of_attack]
    reads: the attack is a projectile
  is_elemental:
    inputs: {move: optional maneuver, situation: optional list of situation}
    value: move == elemental_effect or with_element in situation
    reads: the attack is elemental
  is_airborne:
    text: Whether you are in the air, hovering, or combining the attack with a leap.
    inputs: {combo: optional list of maneuver, situation: optional list of situation}
    value: >-
      in_the_air in situation or conditions.hovering or any(part.played_as == leap for part in combo)
    reads: you are in the air

rulings:
  bonuses_are_dice:
    problem: The book gives bonuses "to hit" and "to soak" without saying what they are counted in.
    reading: They are dice, as damage modifiers are. Only a soak that is called automatic is not rolled.
  armed_maneuvers:
    problem: Can a maneuver be performed with a weapon?
    reading: Yes, if the weapon can be used with its technique. The speed and damage of both count.
  several_hits:
    problem: The book divides the damage bonus among several hits, and says little else about them.
    reading: >-
      One roll to hit and one dodge decide them all, and each then has its own damage and soak. A
      design may state its `split`. Whatever that leaves is shared evenly, the earlier hits first.
      Every hit of a Fury attack has the whole modifier.
  sorts_of_attack:
    problem: Some defences stop only physical attacks, projectiles, or Chi and Magic. Which is which?
    reading: >-
      Focus and Energy attacks are Chi and Magic, a Taunt is neither, and the rest are physical. A
      projectile is thrown, shot from a bow, or part of a ranged special maneuver.
