# Worked examples of defence. Officer Mori's punch has two dice to hit and two of damage.

examples:
  - text: Against Amazon Wrestling, one damage costs no Health, though Lin's die of soak fails.
    roll: strike
    sheet: sheets/police.yaml
    inputs: {target: &lin sheets/amazon.yaml}
    faces: [7, 2, 3, 6, 2, 2]
    gives: 0
    about: entries.style.amazon_wrestling
  - text: Goro blocks with Stamina 5 and Block 3, for eight dice of soak.
    roll: soak
    sheet: sheets/finished.yaml
    inputs: {blocking: true}
    faces: [6, 6, 6, 6, 6, 6, 6, 6]
    gives: 8
  - text: Lin blocks with a sai.
    action: guard
    sheet: *lin
    inputs: {weapon: sai}
    then: {sum(each.dice for each in conditions): 1, pools.turns: 0}
  - text: Stamina, Block and the sai give her three dice, and her style soaks one more.
    roll: soak
    sheet: *lin
    state: {conditions: [{blocking: 1}]}
    inputs: {blocking: true}
    faces: [6, 6, 6]
    gives: 4
    about: entries.weapon.sai
  - text: Ken deals 7 to Lin as she blocks. She soaks 3, and her iron bones cost him 2.
    action: attack
    sheet: sheets/improved.yaml
    inputs: {target: {sheet: *lin, state: {conditions: [blocking]}}}
    faces: [7, 2, 2, 2, 2, 2, 2, 2, 2, 3, 6, 6, 6, 6, 6, 6, 6, 2, 2, 2, 8, 8]
    then: {target.pools.health: 6, pools.health: 8}
    about: entries.maneuver.maka_wara
  - text: Terrato has made Dae's element Earth, which she soaks with Stamina 2 and a die more.
    roll: soak
    sheet: sheets/terrato.yaml
    inputs: {element: earth}
    faces: [6, 6, 6]
    gives: 3
    about: entries.background.elemental
  - text: Earth is weak to Air, which she soaks with a die less.
    roll: soak
    sheet: sheets/terrato.yaml
    inputs: {element: air}
    faces: [6]
    gives: 1
    about: entries.background.elemental

  - text: Lin raises a Force Shield, with the Willpower that she chose for it.
    action: use_maneuver
    sheet: *lin
    inputs: {move: force_shield}
    then: {conditions.force_shielded: true, pools.willpower: 0, pools.chi: 4}
    about: entries.maneuver.force_shield
  - text: It stops all three hits of First Stroke, and is gone.
    action: attack
    sheet: sheets/veteran.yaml
    inputs: {special: First Stroke, target: {sheet: *lin, state: {conditions: [force_shielded]}}}
    faces: []
    gives: 0
    then: {target.conditions.force_shielded: false}
    about: entries.maneuver.force_shield
  - text: A Chi Shield swallows Yurei's aura and gives Lin 2 Health. The ghost pays from her one pool.
    action: attack
    sheet: sheets/ghost.yaml
    inputs:
      move: project_aura
      target: {sheet: *lin, state: {conditions: [chi_shielded], spent: {health: 5}}}
    faces: []
    then: {target.pools.health: 7, pools.health: 14}
    about: entries.maneuver.chi_shield
  - text: Lin's Focus rolls an 8 and sends the aura back. Yurei fails to dodge, and takes a point.
    action: attack
    sheet: sheets/ghost.yaml
    inputs: {move: project_aura, target: *lin, situation: [reflected]}
    faces: [7, 2, 8, 3, 6]
    gives: 0
    then: {pools.health: 13, target.pools.chi: 2, target.pools.health: 10}
    about: entries.maneuver.energy_reflection
  - text: Lin fails to dodge something thrown, and then catches it with an 8.
    roll: contact
    sheet: sheets/police.yaml
    inputs: {technique: throwing, target: *lin}
    faces: [7, 3, 8]
    gives: miss
    about: entries.maneuver.missile_deflection
  - text: One die catches three times in ten.
    roll: catch
    sheet: *lin
    odds: {true: 3/10}
  - text: Lin steers Tate's attack at Hana with a 6.
    action: use_maneuver
    sheet: *lin
    inputs: {move: deflective_attack, target: sheets/kendo.yaml, onto: sheets/invented.yaml}
    faces: [6, 2]
    then: {target.conditions.steered: true, pools.willpower: 1}
    about: entries.maneuver.deflective_attack
  - text: To turn it on Tate himself she needs an 8. Her sai gives her a third die, to no avail.
    action: use_maneuver
    sheet: *lin
    inputs: {move: deflective_attack, target: sheets/kendo.yaml, onto: sheets/kendo.yaml, weapon: sai}
    faces: [7, 7, 7]
    gives: 0
    about: entries.maneuver.deflective_attack
  - text: Once steered at Hana, Tate cannot attack Lin.
    action: attack
    sheet: sheets/kendo.yaml
    state: {conditions: [{steered: Hana}]}
    inputs: {target: *lin}
    faces: [2]
    problems: [not_allowed]
    about: entries.condition.steered
  - text: San He costs Lin 2 Chi and no action.
    action: use_maneuver
    sheet: *lin
    inputs: {move: san_he}
    then: {conditions.rooted: true, pools.chi: 2, pools.turns: 1}
    about: entries.maneuver.san_he
  - text: A Sweep Kick hurts Goro while he is rooted, but he stays on his feet.
    action: attack
    sheet: *lin
    inputs:
      move: sweep_kick
      situation: [simultaneous]
      target: {sheet: sheets/finished.yaml, state: {conditions: [rooted]}}
    faces: [7, 2, 6, 6, 2, 2, 2, 2, 2]
    then: {target.pools.health: 12, target.conditions.knocked_down: false}
    about: entries.maneuver.san_he
  - text: One success of Focus leaves Lin hovering, with her action still to take.
    action: use_maneuver
    sheet: *lin
    inputs: {move: hummingbird_strike}
    faces: [6]
    then: {conditions.hovering: true, pools.magic: 3, pools.turns: 1}
    about: entries.maneuver.hummingbird_strike
  - text: Lin tries four rebounds, and slips on the third.
    action: use_maneuver
    sheet: *lin
    inputs: {move: triangle_jump, times: 4}
    faces: [6, 9, 4]
    gives: 2
    about: entries.maneuver.triangle_jump

  - text: Nobody can attack Momo.
    action: attack
    sheet: sheets/police.yaml
    inputs: {target: sheets/darling.yaml}
    faces: [2, 2]
    problems: [not_allowed]
    about: entries.token.kawaii_invincibility
  - text: Unless she starts the fight.
    action: attack
    sheet: sheets/darling.yaml
    inputs: {target: sheets/police.yaml}
    faces: []
    then: {is_untouchable: false}
    about: entries.token.kawaii_invincibility
  - text: Or unless her Benefit of Doubt has lapsed.
    action: switch
    sheet: sheets/darling.yaml
    inputs: {which: distrusted}
    then: {is_untouchable: false}
    about: entries.token.benefit_of_doubt
