# The pools and modifiers that a character brings to a fight, and its rolls for figures given by hand.

rolls:
  initiative:
    text: Who acts first in a round. Higher is sooner.
    inputs:
      speed: {type: int, default: 0}
      wits: {type: int, min: 0}
      dexterity: {type: int, min: 0}
    result: d10 + speed + quickness(wits, dexterity)
    rulings: [initiative_attribute]

  attack:
    text: >-
      One blow from start to finish, given the four pools. The result is the Health lost. Between two
      characters, [[rolls.strike]] works the pools out and counts everything else that they have.
    inputs:
      to_hit: {type: int, min: 0, name: Dice to hit}
      dodge: {type: int, min: 0, name: Dice to dodge}
      damage: {type: int, min: 0, name: Dice of damage}
      soak: {type: int, min: 0, name: Dice to soak}
    let:
      accuracy: action(to_hit)
      dodged: if accuracy >= 1 then action(dodge) else 0
      lands: accuracy >= 1 and dodged < accuracy
      dealt: if lands then max(0, action(damage)) else 0
      soaked: if lands then max(0, action(soak)) else 0
    result: max(0, dealt - soaked)
    rulings: [damage_modifiers]

# Styles, levels and maneuvers add to these with their `bonuses`.
derived:
  initiative_bonus: quickness(effective(attributes.wits), effective(attributes.dexterity))
  soak_pool:
    text: The dice that soak damage. Add Block when blocking.
    value: effective(attributes.stamina)
  automatic_soak: {text: Damage soaked without a roll., value: 0}
  speed_bonus: {text: Added to the speed of every maneuver., value: 0}
  special_speed_bonus: {text: Added to the speed of special maneuvers as well., value: 0}
  special_damage_bonus: {text: Added to the damage of special maneuvers., value: 0}

formulas:
  quickness:
    text: What Wits or Dexterity adds to initiative.
    inputs: {wits: int, dexterity: int}
    value: max(0, max(wits, dexterity) - quickness_threshold)
    rulings: [initiative_attribute]
  quickness_threshold: 4
  knockdown_penalty: {text: The speed lost in the round after being knocked down., value: 2}
  double_attack_rounds: {text: The rounds of pure defence that set up a double attack., value: 2}

  aiming_trait:
    text: The attribute with which a technique hits, and with which it is dodged.
    inputs: {technique: technique}
    gives: attribute
    value: if is_physical(technique) then dexterity else perception
  power_trait:
    text: The attribute with which a technique does damage.
    inputs: {technique: technique}
    gives: attribute
    value: if is_energy(technique) then intelligence else strength
  aiming_attribute:
    text: The character's rating in the attribute that aims a technique.
    inputs: {technique: technique}
    value: effective(attributes[aiming_trait(technique)])
  to_hit_pool:
    name: Dice to hit
    inputs: {technique: technique}
    value: aiming_attribute(technique) + techniques[technique]
  dodge_pool:
    name: Dice to dodge
    inputs: {attack: {type: technique, name: Attacker's technique}}
    value: aiming_attribute(attack) + abilities.dodge
  damage_pool:
    name: Dice of damage
    inputs: {technique: technique, modifier: {type: int, default: 0}}
    value: attack_damage_dice(technique, modifier)
    rulings: [damage_modifiers]

  technique_speed:
    text: The speed that a character adds to any maneuver made with these techniques.
    inputs: {used: list of technique}
    value: >-
      effective(speed_bonus)
      + (if focus in used or energy in used then backgrounds.energy_gathering else 0)
  maneuver_speed:
    text: A basic maneuver's speed in this character's hands. Name the technique if it has several.
    inputs:
      maneuver: maneuver
      improved: {type: bool, default: false}
      technique: optional technique
    let:
      used: if given(technique) then [technique] else maneuver.uses
    value: maneuver.speed + technique_speed(used) + (if improved then improved_attack.speed else 0)
  maneuver_damage:
    text: A basic maneuver's damage modifier.
    inputs: {maneuver: maneuver, improved: {type: bool, default: false}}
    value: maneuver.damage + (if improved then improved_attack.damage else 0)
  special_maneuver_speed:
    text: A special maneuver's speed in this character's hands.
    inputs: {move: special_maneuver, improved: {type: bool, default: false}}
    value: >-
      move.effects[speed] + technique_speed([move.technique]) + effective(special_speed_bonus)
      + (if improved then improved_attack.speed else 0)
  special_maneuver_damage:
    text: A special maneuver's damage modifier in this character's hands.
    inputs: {move: special_maneuver, improved: {type: bool, default: false}}
    value: >-
      move.effects[damage] + effective(special_damage_bonus)
      + (if improved then improved_attack.damage else 0)

rulings:
  initiative_attribute:
    problem: Initiative counts the points of "Wits or Dexterity" above four. Which, or both?
    reading: Only the higher of the two.
  damage_modifiers:
    problem: A damage modifier could change the dice rolled or the successes scored.
    reading: A maneuver's or a weapon's modifier adds dice to the pool, or takes them away.

examples:
  - text: With Wits 6 and Dexterity 5, only the Wits count.
    roll: initiative
    inputs: {speed: 2, wits: 6, dexterity: 5}
    faces: [7]
    gives: 11
  - text: Two successes beat a dodge of one. Three of damage, less one soaked, cost 2 Health.
    roll: attack
    inputs: {to_hit: 3, dodge: 2, damage: 4, soak: 2}
    faces: [7, 9, 3, 6, 2, 8, 6, 10, 4, 7, 5]
    gives: 2
