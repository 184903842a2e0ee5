# Worked examples of attacks. The faces are to hit, to dodge, and then each hit's damage and soak.
# Hana has no dice to dodge or soak, so against her only the attacker rolls.

examples:
  - text: >-
      Mei's Power Kick at Master Fude. Her 11 dice score 6 against the 2 of 8 dice to dodge. Then 11
      dice deal 5 damage, and 2 dice soak 1. The kick burns a point of Chi.
    action: attack
    sheet: sheets/combatant.yaml
    inputs: &power_kick {move: power_kick, target: sheets/veteran.yaml}
    faces: &dice
      [7, 8, 9, 6, 6, 7, 2, 3, 4, 5, 5, 8, 9, 2, 3, 3, 4, 5, 5,
      6, 7, 8, 9, 10, 2, 2, 3, 4, 5, 5, 7, 4]
    gives: 4
    then: {pools.chi: 6, target.pools.health: 9, target.pools.rage: 0}
  - text: The same Power Kick, as a roll that changes nobody's sheet.
    roll: strike
    sheet: sheets/combatant.yaml
    inputs: *power_kick
    faces: *dice
    gives: 4
  - text: Mei pulls that kick, so that it costs Master Fude a single point.
    roll: strike
    sheet: sheets/combatant.yaml
    inputs: {move: power_kick, target: sheets/veteran.yaml, pull_to: 1}
    faces: *dice
    gives: 1
  - text: Mei's Power Kick has 11 dice to hit and 11 of damage, a speed of -2 and a cost of 1.
    formula: >-
      [[kick.dice_to_hit, kick.dice_of_damage, kick.true_speed, kick.fuel_burnt]
      for kick in maneuvers where kick == power_kick][1]
    sheet: sheets/combatant.yaml
    gives: [11, 11, -2, 1]
    about: kinds.maneuver
  - text: Crane Storm has Dexterity 6 and Kick 5 to hit, and Strength 4, Kick 5 and 4 for damage.
    formula: "[special_maneuvers[1].dice_to_hit, special_maneuvers[1].dice_of_damage]"
    sheet: sheets/combatant.yaml
    gives: [11, 13]
    about: kinds.special_maneuver
  - text: Ken's improved Power Punch rolls Strength 5, Punch 5, its own 2 and 2 more.
    roll: wound
    sheet: sheets/improved.yaml
    inputs: {technique: punch, move: power_punch}
    faces: [6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6]
    gives: {lost: 14}
    about: entries.maneuver.improved_attack
  - text: In an aerial kick Mei rolls her ten again, for two successes from one die.
    roll: hit_roll
    sheet: sheets/combatant.yaml
    inputs: {technique: kick, specialty: kick}
    faces: [10, 7, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
    gives: 2
  - text: With her add in Slashing, Master Fude's fives succeed.
    roll: hit_roll
    sheet: sheets/veteran.yaml
    inputs: {technique: slashing, weapon: quarterstaff}
    faces: [5, 5, 5, 4, 4, 4, 4, 4, 4, 4]
    gives: 3
  - text: Lin's punch has no successes but the one that she buys with Willpower.
    action: attack
    sheet: sheets/amazon.yaml
    inputs: {target: &hana sheets/invented.yaml, willpower: 1}
    faces: [2, 3, 8, 9]
    gives: 2
    then: {pools.willpower: 1}

  - text: >-
      At Rage 12, Twin Fangs deals 6 and 6. Master Fude soaks 2 of the first and 1 of the second, and
      Ryu's Rage is gone.
    action: attack
    sheet: sheets/karate.yaml
    state: {gained: {rage: 12}}
    inputs: {special: Twin Fangs, target: sheets/veteran.yaml, situation: [simultaneous]}
    faces: [7, 2, 2, 2, 8, 8, 8, 2]
    gives: 9
    then: {pools.rage: 0, pools.chi: 1, target.pools.health: 4}
    about: entries.effect.hits_twice
  - text: At Rage 5, the Fury of Red Mist hits twice, each time with four dice.
    action: attack
    sheet: sheets/karate.yaml
    state: {gained: {rage: 5}}
    inputs: {special: Red Mist, target: *hana}
    faces: [7, 2, 2, 2, 6, 6, 6, 2, 6, 2, 2, 2]
    gives: 4
    then: {pools.rage: 0}
    about: entries.effect.fury
  - text: >-
      Left and Right puts both its dice of damage on the second hit, so it rolls 4 and then 6. Ryu's
      one point of Chi is not enough, and Willpower pays the rest.
    action: attack
    sheet: sheets/karate.yaml
    inputs: {special: Left and Right, target: *hana}
    faces: [7, 2, 2, 2, 1, 1, 1, 1, 6, 6, 6, 6, 6, 6]
    gives: 6
    then: {pools.chi: 0, pools.willpower: 3}
    about: entries.effect.damage
  - text: Iron Palm has four dice to hit, one from its design and three from Karate. It holds its target.
    action: attack
    sheet: sheets/karate.yaml
    inputs: {special: Iron Palm, target: *hana, pay_with: [willpower]}
    faces: [2, 2, 2, 2, 2, 2, 2, 7, 6, 2, 2, 2]
    gives: 1
    then: {target.conditions.held: true, pools.chi: 1, pools.willpower: 2}
    about: entries.style.karate
  - text: Without his headband, Ryu has no special maneuvers.
    action: attack
    sheet: sheets/karate.yaml
    state: {circumstances: [without_power_item]}
    inputs: {special: Iron Palm}
    faces: [2, 2, 2, 2, 2, 2, 2, 2]
    problems: [not_allowed]
    about: entries.flaw.power_item
  - text: Falling Star does not work on the ground.
    action: attack
    sheet: sheets/karate.yaml
    inputs: {special: Falling Star, situation: [prepared]}
    faces: [2, 2, 2, 2]
    problems: [not_allowed]
    about: entries.effect.air_only
  - text: Nor does Falling Star work until its condition is met.
    action: attack
    sheet: sheets/karate.yaml
    inputs: {special: Falling Star, situation: [in_the_air]}
    faces: [2, 2, 2, 2]
    problems: [not_allowed]
    about: entries.effect.condition
  - text: In the air and prepared, Falling Star rolls five dice of damage.
    action: attack
    sheet: sheets/karate.yaml
    inputs: {special: Falling Star, target: *hana, situation: [in_the_air, prepared]}
    faces: [7, 2, 2, 2, 6, 6, 6, 6, 6]
    gives: 5
    about: entries.effect.air_only
  - text: Ryu lends Falling Star's point of damage to Lin.
    action: use_maneuver
    sheet: sheets/karate.yaml
    inputs: {special: Falling Star, target: sheets/amazon.yaml, situation: [in_the_air, prepared]}
    then: {sum(each.damage for each in target.conditions): 1}
    about: entries.effect.augmentative
  - text: Lin's augmented punch has three dice of damage in place of two.
    action: attack
    sheet: sheets/amazon.yaml
    state: {conditions: [{augmented: {damage: 1}}]}
    inputs: {target: *hana}
    faces: [7, 2, 6, 6, 6]
    gives: 3
    then: {conditions.augmented: false}
    about: entries.condition.augmented

  - text: From a High Jump, and with her aura channelled, Lin's punch rolls 2 + 4 + 2 dice of damage.
    action: attack
    sheet: sheets/amazon.yaml
    inputs: {target: *hana, combo: [high_jump, channel_battle_aura]}
    faces: [7, 2, 6, 6, 6, 6, 6, 6, 6, 6]
    gives: 8
    then: {pools.chi: 2}
    about: entries.maneuver.high_jump
  - text: Her aura adds nothing to a throw.
    roll: wound
    sheet: sheets/amazon.yaml
    inputs: {technique: throwing, combo: [channel_battle_aura]}
    faces: [6]
    gives: {lost: 1}
    about: entries.maneuver.channel_battle_aura
  - text: Mei sees through Lin's illusion with two successes of Wits.
    roll: strike
    sheet: sheets/amazon.yaml
    inputs: {target: sheets/combatant.yaml, combo: [illusory_attack], situation: [simultaneous]}
    faces: [7, 2, 6, 8, 3]
    gives: 0
    about: entries.maneuver.illusory_attack
  - text: With one success Mei believes in it, and takes two damage that she fails to soak.
    roll: strike
    sheet: sheets/amazon.yaml
    inputs: {target: sheets/combatant.yaml, combo: [illusory_attack], situation: [simultaneous]}
    faces: [7, 2, 6, 3, 3, 9, 9, 2, 2, 2]
    gives: 2
    about: entries.maneuver.illusory_attack
  - text: Lin's Air Raid burns Chi, so it is made with Focus.
    formula: "[maneuver_techniques(move) for move in maneuvers where move == air_raid][1]"
    sheet: sheets/amazon.yaml
    gives: [focus]
    about: entries.maneuver.air_raid
  - text: A Sweep Kick that lands knocks its target down.
    action: attack
    sheet: sheets/amazon.yaml
    inputs: {move: sweep_kick, target: *hana}
    faces: [7, 2, 2, 2]
    then: {target.conditions.knocked_down: true, pools.willpower: 1}
    about: entries.maneuver.sweep_kick
  - text: With no Willpower left there is no Sweep Kick.
    action: attack
    sheet: sheets/amazon.yaml
    state: {spent: {willpower: 2}}
    inputs: {move: sweep_kick, target: *hana}
    faces: [2, 2]
    problems: [cannot_pay]
    about: entries.maneuver.sweep_kick
  - text: Lin grapples Tate, whose one die fails to dodge.
    action: attack
    sheet: sheets/amazon.yaml
    inputs: {move: grapple, target: sheets/kendo.yaml}
    faces: [7, 2, 3, 6, 2]
    then: {target.conditions.held: true, target.pools.health: 9, target.pools.rage: 1}
    about: entries.maneuver.grapple
  - text: In the next round she squeezes, and rolls only for damage.
    roll: strike
    sheet: sheets/amazon.yaml
    inputs: {move: grapple, target: {sheet: sheets/kendo.yaml, state: &held {conditions: [{held: Lin}]}}}
    faces: [6, 6]
    gives: 2
    about: entries.maneuver.grapple
  - text: A tie in Strength does not free Tate.
    action: break_free
    sheet: sheets/kendo.yaml
    state: *held
    inputs: {holder: sheets/amazon.yaml}
    faces: [7, 7]
    gives: false
  - text: One success against none does.
    action: break_free
    sheet: sheets/kendo.yaml
    state: *held
    inputs: {holder: sheets/amazon.yaml}
    faces: [7, 3]
    gives: true
  - text: >-
      Dae's fist of stone rolls Elemental 3 in place of Punch, with Power Punch's two dice of damage.
      It burns the 2 Chi that she set for it.
    action: attack
    sheet: sheets/terrato.yaml
    inputs: {move: elemental_effect, target: *hana}
    faces: [7, 2, 2, 2, 6, 6, 6, 6, 6, 6]
    gives: 6
    then: {pools.chi: 1}
    about: entries.maneuver.elemental_effect
  - text: In a crossover with Kaede, Sumire's Power Kick has 2 + 1 dice to hit and 5 + 1 of damage.
    action: attack
    sheet: sheets/gymnast.yaml
    inputs: {move: power_kick, combo: [crossover_attack], partners: [sheets/cook.yaml], target: *hana}
    faces: [2, 2, 7, 6, 6, 6, 6, 6, 6]
    gives: 6
    about: entries.maneuver.crossover_attack
  - text: Against his rival Chiyo, Tate's bare fist has two dice of damage in place of one.
    roll: wound
    sheet: sheets/kendo.yaml
    inputs: {technique: punch, target: sheets/noncombatant.yaml}
    faces: [6, 6, 2, 2]
    gives: {lost: 2}
    about: entries.merit.rival
  - text: Against anyone else it has one.
    roll: wound
    sheet: sheets/kendo.yaml
    inputs: {technique: punch, target: *hana}
    faces: [6]
    gives: {lost: 1}
    about: entries.merit.rival
