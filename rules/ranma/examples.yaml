# The example characters in sheets/, judged on every build.

examples:
  - text: A combatant, fresh from creation.
    sheet: sheets/combatant.yaml
    valid: true
  - text: A noncombatant on two token paths.
    sheet: sheets/noncombatant.yaml
    valid: true
  - text: A veteran with a style of her own, trades, upgrades and an add.
    sheet: sheets/veteran.yaml
    valid: true
  - text: A finished character with no history, who goes on earning experience.
    sheet: sheets/finished.yaml
    valid: true
  - text: A boxer who has improved two of his attacks.
    sheet: sheets/improved.yaml
    valid: true
  - text: Five common mistakes.
    sheet: sheets/mistakes.yaml
    valid: false
    problems: [failed_check, over_budget, missing_prerequisite]

  - text: Mei kicks with Dexterity 6 and Kick 5.
    formula: to_hit_pool(kick)
    sheet: sheets/combatant.yaml
    gives: 11
    about: formulas.to_hit_pool
  - text: Mei dodges a Taunt with Perception, which her style has raised to 5.
    formula: dodge_pool(taunt)
    sheet: sheets/combatant.yaml
    gives: 9
    about: formulas.dodge_pool
  - text: Mei's Power Kick rolls Strength 4, Kick 5 and the maneuver's damage.
    formula: damage_pool(kick, maneuver_damage(power_kick))
    sheet: sheets/combatant.yaml
    gives: 11
    about: formulas.damage_pool
  - text: Ken's Improved Attack is for his Power Punch, whose damage goes from 2 to 4.
    formula: max(effective(known.true_damage) for known in maneuvers where known == power_punch)
    sheet: sheets/improved.yaml
    gives: 4
    about: entries.maneuver.improved_attack
  - text: Ken's Anvil Drop has damage 4 by design, and a second Improved Attack adds 2.
    formula: effective(special_maneuvers[1].true_damage)
    sheet: sheets/improved.yaml
    gives: 6
    about: kinds.special_maneuver
  - text: Master Fude's Illusory Attack gains from Light Feet and Energy Gathering 2.
    formula: maneuver_speed(illusory_attack)
    sheet: sheets/veteran.yaml
    gives: 3
    about: formulas.maneuver_speed
  - text: An Air Raid made with Athletics would gain from Light Feet alone.
    formula: maneuver_speed(air_raid, technique = athletics)
    sheet: sheets/veteran.yaml
    gives: 1
    about: formulas.maneuver_speed
  - text: Master Fude's fastest is Seal Script, with Light Feet, Energy Gathering and Black Belt.
    formula: max(special_maneuver_speed(move) for move in special_maneuvers)
    sheet: sheets/veteran.yaml
    gives: 5
    about: formulas.special_maneuver_speed
  - text: Master Fude's three special maneuvers have only the damage that Black Belt adds.
    formula: sum(special_maneuver_damage(move) for move in special_maneuvers)
    sheet: sheets/veteran.yaml
    gives: 3
    about: formulas.special_maneuver_damage
  - text: Mei's Crane Storm burns the usual fuel.
    formula: special_maneuver_fuel(special_maneuvers[1])
    sheet: sheets/combatant.yaml
    gives: 2
    about: formulas.special_maneuver_fuel
