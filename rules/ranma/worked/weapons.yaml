# Worked examples of weapons, and of the styles that favour some.

examples:
  - text: Four shuriken deal a flat 4, even from a High Jump. Lin buys her one success to hit.
    roll: strike
    sheet: sheets/amazon.yaml
    inputs:
      weapon: shuriken_throwing_spatula
      thrown: 4
      combo: [high_jump]
      willpower: 1
      target: &hana sheets/invented.yaml
    faces: []
    gives: 4
    about: entries.weapon.shuriken_throwing_spatula
  - text: Tate has two dice to hit with his bokken, and one with his katana's blade.
    formula: "[mine.dice_to_hit for mine in weapons]"
    sheet: sheets/kendo.yaml
    gives: [1, 2]
    about: formulas.is_sharp
  - text: Kendo takes a katana's damage from 3 to 5, and a bokken's from 1 to 3.
    formula: "[effective(mine.true_damage) for mine in weapons]"
    sheet: sheets/kendo.yaml
    gives: [5, 3]
    about: entries.style.kendo
  - text: Kaede's spatula rolls Strength 1, Slashing 1, its own 3 and her style's 1.
    formula: weapons[1].dice_of_damage
    sheet: sheets/cook.yaml
    gives: 6
    about: entries.style.okonomiyaki
  - text: Officer Mori's tonfa does 2 damage in place of 1.
    formula: effective(weapons[1].true_damage)
    sheet: sheets/police.yaml
    gives: 2
    about: entries.style.police_riot_fu
  - text: With handcuffs he has a die more than Dexterity 1 and no Entangle.
    roll: hit_roll
    sheet: sheets/police.yaml
    inputs: {technique: entangle, situation: [with_handcuffs]}
    faces: [6, 6]
    gives: 2
    about: entries.style.police_riot_fu
  - text: Sumire has no Entangle, and counts as having 1 with her ribbon.
    formula: weapons[1].dice_to_hit
    sheet: sheets/gymnast.yaml
    gives: 2
    about: entries.style.rhythmic_gymnastics
  - text: Hana's invented style takes her umbrella's damage from 3 to 5.
    formula: effective(weapons[1].true_damage)
    sheet: *hana
    gives: 5
    about: kinds.style

  - text: Tate strikes with both swords. The katana rolls 7 - 2 dice of damage, and the bokken 5 - 2.
    action: attack
    sheet: sheets/kendo.yaml
    inputs: {weapon: katana, second_weapon: bokken, combo: [paired_weapons], target: *hana}
    faces: [7, 6, 6, 6, 6, 6, 7, 2, 6, 6, 6]
    gives: 8
    about: entries.maneuver.paired_weapons
  - text: His Weapon Trick lets him entangle with the bokken.
    action: attack
    sheet: sheets/kendo.yaml
    inputs: {weapon: bokken, technique: entangle, target: *hana}
    faces: [7, 6, 6, 2, 2]
    gives: 2
    about: entries.maneuver.weapon_trick
  - text: It does not help him with the katana.
    action: attack
    sheet: sheets/kendo.yaml
    inputs: {weapon: katana, technique: entangle, target: *hana}
    faces: []
    problems: [not_allowed]
    about: entries.maneuver.weapon_trick
  - text: Drawing the katana takes his action.
    action: change_weapons
    sheet: sheets/kendo.yaml
    state: {stowed: [katana]}
    inputs: {draw: katana}
    then: {count(stowed): 0, pools.turns: 0}
  - text: Dropping it takes none.
    action: change_weapons
    sheet: sheets/kendo.yaml
    inputs: {drop: katana}
    then: {count(stowed): 1, pools.turns: 1}

  - text: Lin's whip lands, and her Strength beats Tate's. His katana is on the floor.
    action: attack_weapon
    sheet: sheets/amazon.yaml
    inputs: {target: sheets/kendo.yaml, their_weapon: katana, weapon: whip, aim: disarm}
    faces: [7, 3, 8, 2]
    then: {target.is_holding(katana): false, target.is_holding(bokken): true}
    about: entries.weapon.whip
  - text: She can grab with it too.
    action: attack
    sheet: sheets/amazon.yaml
    inputs: {weapon: whip, situation: [snaring], target: *hana}
    faces: [7, 2, 2, 2]
    then: {target.conditions.held: true}
    about: entries.weapon.whip
  - text: A ribbon soaks nothing against Tate's katana, and two damage shatter it.
    action: attack_weapon
    sheet: sheets/kendo.yaml
    inputs: {target: sheets/gymnast.yaml, their_weapon: ribbon, weapon: katana}
    faces: [7, 3, 6, 6, 2, 2, 2, 2, 2]
    gives: 2
    then: {target.is_holding(ribbon): false}
  - text: One link of a chain soaks with three dice.
    roll: weapon_soak_roll
    sheet: sheets/amazon.yaml
    inputs: {weapon: chain, one_link: true}
    faces: [6, 6, 6]
    gives: 3
  - text: Officer Mori's punch breaks a cracked bokken, but Tate always has another.
    action: attack_weapon
    sheet: sheets/police.yaml
    inputs:
      target: {sheet: sheets/kendo.yaml, state: {spent: {break: {bokken: 3}}}}
      their_weapon: bokken
    faces: [7, 2, 3, 6, 2, 2, 2, 2]
    gives: 1
    then: {target.pools.break.bokken: 4}
    about: entries.maneuver.signature_weapon
  - text: Mei's two successes at Repairs mend two of her staff's three lost points.
    action: attempt
    sheet: sheets/combatant.yaml
    state: {spent: {break: {quarterstaff: 3}}}
    inputs: {traits: [intelligence, repairs], weapon: quarterstaff}
    faces: [6, 6]
    then: {pools.break.quarterstaff: 3}
    about: pools.break
