examples:
  - text: The guard has the initiative, but Sensei parries all the same. A 10 and the sai's 2 make the 12 needed.
    action: parry
    sheet: sheets/sensei.yaml
    state: {in_hand: [sai]}
    inputs: {maneuver: basic_parry, attacker: sheets/guard.yaml, needs: 12}
    faces: [10]
    gives: true
    then: {pools.attacks: 1, attacker.pools.attacks: 1}
  - text: With both attacks used there is no parry.
    action: parry
    sheet: sheets/sensei.yaml
    state: {spent: {attacks: 2}}
    inputs: {maneuver: basic_parry, attacker: sheets/guard.yaml, needs: 12}
    problems: [cannot_pay]
  - text: A basic parry is no use against a missile.
    action: parry
    sheet: sheets/sensei.yaml
    inputs: {maneuver: basic_parry, attacker: sheets/guard.yaml, needs: 12, blow: missile}
    problems: [not_allowed]
  - text: Nor does it stop the guard's second blow.
    action: parry
    sheet: sheets/sensei.yaml
    state: {conditions: [{struck_at: Guard}]}
    inputs: {maneuver: basic_parry, attacker: sheets/guard.yaml, needs: 12}
    problems: [not_allowed]
  - text: Parry All takes both attacks, even though this first roll fails.
    action: parry
    sheet: sheets/sensei.yaml
    inputs: {maneuver: parry_all, attacker: sheets/guard.yaml, needs: 12}
    faces: [11]
    gives: false
    then: {pools.attacks: 0, count(guards): 1}
  - text: Each further blow of the round has a roll of its own, for nothing.
    action: parry
    sheet: sheets/sensei.yaml
    state: {spent: {attacks: 2}, guards: [parry_all], conditions: [{struck_at: Guard}]}
    inputs: {maneuver: parry_all, attacker: sheets/guard.yaml, needs: 12}
    faces: [12]
    gives: true
  - text: So has each further arrow, and a shield adds 2.
    action: parry
    sheet: sheets/sensei.yaml
    state: {spent: {attacks: 2}, guards: [arrow_parry], in_hand: [shield]}
    inputs: {maneuver: arrow_parry, attacker: sheets/guard.yaml, needs: 12, blow: missile}
    faces: [10]
    gives: true
  - text: An arrow from behind cannot be parried.
    action: parry
    sheet: sheets/sensei.yaml
    inputs: {maneuver: arrow_parry, attacker: sheets/guard.yaml, needs: 12, blow: missile, aware: false}
    problems: [not_allowed]

  - text: Akira's chain adds 2 to his 10, and wraps the sword.
    action: catch_weapon
    sheet: sheets/akira.yaml
    state: {in_hand: [chain]}
    inputs: &at_the_sword {attacker: sheets/guard.yaml, needs: 12, attacker_needs: 14}
    faces: [10]
    gives: true
    then: {pools.attacks: 1, has_a_hand_free: true, attacker.conditions.weapon_caught: true}
  - text: He misses, and the guard's free roll of 14 tears the chain away. It costs the guard no second attack.
    action: catch_weapon
    sheet: sheets/akira.yaml
    state: {in_hand: [chain]}
    inputs: *at_the_sword
    faces: [9, 14]
    gives: false
    then: {count(in_hand): 0, attacker.pools.attacks: 1}
  - text: Unarmed, he needs both hands.
    action: catch_weapon
    sheet: sheets/akira.yaml
    inputs: {attacker: sheets/guard.yaml, needs: 12, attacker_needs: 14, hand_busy: true}
    problems: [not_allowed]
  - text: With the blade between his palms he can still use a foot, and his 10 counts as 12.
    action: attack
    sheet: sheets/akira.yaml
    state: &holding {conditions: [{holding_on: Guard}]}
    inputs:
      target: &caught {sheet: sheets/guard.yaml, state: {in_hand: [other], conditions: [{weapon_caught: Akira}]}}
      needs: 12
      damage: d4
      using: foot
    faces: [10, 3]
    gives: 3
  - text: Had he caught it on a two-handed sword, he could not punch.
    action: attack
    sheet: sheets/akira.yaml
    state: {in_hand: [{other: {hands: 2}}], conditions: [{holding_on: Guard}]}
    inputs: {target: *caught, needs: 12, damage: d4}
    problems: [not_allowed]
  - text: A bystander has the same 2 against Akira.
    roll: attack_roll
    sheet: sheets/koichi.yaml
    inputs: {target: &akira_holding {sheet: sheets/akira.yaml, state: *holding}, needs: 12}
    faces: [10]
    gives: true
  - text: The guard himself has not.
    roll: attack_roll
    sheet: sheets/guard.yaml
    state: &stuck {in_hand: [other], conditions: [{weapon_caught: Akira}]}
    inputs: {target: *akira_holding, needs: 12}
    faces: [10]
    gives: false
  - text: The guard misses his Strength of 12 by 4, and Akira has the sword.
    action: wrench_free
    sheet: sheets/guard.yaml
    state: *stuck
    inputs: {holder: *akira_holding, strength: 12}
    faces: [16]
    gives: disarmed
    then: {pools.attacks: 1, count(in_hand): 0, count(holder.in_hand): 1, is_struggling: false}
  - text: With no attack left he cannot try.
    action: wrench_free
    sheet: sheets/guard.yaml
    state: {spent: {attacks: 2}, in_hand: [other], conditions: [{weapon_caught: Akira}]}
    inputs: {holder: *akira_holding, strength: 12}
    problems: [cannot_pay]

  - text: Kazuhiro's circle kick does his usual 3, and 2 more.
    action: kick
    sheet: sheets/kazuhiro.yaml
    inputs: &circle {maneuver: circle_kick, target: sheets/guard.yaml, needs: 12, damage: d4}
    faces: [12, 3, 2]
    gives: 5
    then: {pools.attacks: 1}
  - text: It misses. His other attack is lost, and his Armor Class is 2 worse.
    action: kick
    sheet: sheets/kazuhiro.yaml
    inputs: *circle
    faces: [11]
    gives: 0
    then: {pools.attacks: 0, effective(armor_class_penalty): 2}
  - text: A miss with his last attack is paid for in the next round.
    action: kick
    sheet: sheets/kazuhiro.yaml
    state: {spent: {attacks: 1}}
    inputs: *circle
    faces: [11]
    then: {conditions.owes_an_attack: true}
  - text: He starts that round with one attack, and with his balance back.
    action: end_round
    sheet: sheets/kazuhiro.yaml
    state: {spent: {attacks: 2}, conditions: [owes_an_attack, {pick: off_balance, lasts: {round: 1}}]}
    then: {pools.attacks: 1, effective(armor_class_penalty): 0}
  - text: There is no circle kick with a sai in hand.
    action: kick
    sheet: sheets/kazuhiro.yaml
    state: {in_hand: [sai]}
    inputs: *circle
    problems: [not_allowed]
  - text: Koichi has 5 feet to run, so his flying kick adds a d4.
    action: kick
    sheet: sheets/koichi.yaml
    inputs: {maneuver: flying_kick, target: sheets/guard.yaml, needs: 12, damage: d4, run_up: 5}
    faces: [15, 2, 4]
    gives: 6
  - text: Four feet are too few.
    action: kick
    sheet: sheets/koichi.yaml
    inputs: {maneuver: flying_kick, target: sheets/guard.yaml, needs: 12, damage: d4, run_up: 4}
    problems: [not_allowed]
  - action: wield
    sheet: sheets/sensei.yaml
    inputs: {weapon: jitte}
    then: {parry_all.to_hit: 2, arrow_parry.to_hit: 0}
  - turn_order:
      - {sheet: sheets/sensei.yaml, inputs: {place: 2}}
      - {sheet: sheets/guard.yaml, inputs: {place: 1}}
    faces: []
    gives: [2, 1]
