# Worked examples of the order of turns, and of what the rounds bring.

examples:
  - text: >-
      Both roll 5. Mei adds 2 for Dexterity and -2 for her Power Kick. Master Fude adds 1 each for
      Dexterity, Light Feet and her staff, and goes first.
    turn_order:
      - {sheet: sheets/combatant.yaml, inputs: {move: power_kick}}
      - {sheet: sheets/veteran.yaml, inputs: {weapon: quarterstaff}}
    faces: [5, 5]
    gives: [2, 1]
  - text: Two who tie act together.
    turn_order: [sheets/kendo.yaml, sheets/police.yaml, sheets/amazon.yaml]
    faces: [4, 4, 9]
    gives: [2, 2, 1]
  - text: On a 7, Mei's Power Kick comes on 7.
    roll: turn
    sheet: sheets/combatant.yaml
    inputs: {move: power_kick}
    faces: [7]
    gives: 7
  - text: If she was knocked down in the round before, it comes on 5.
    roll: turn
    sheet: sheets/combatant.yaml
    state: {conditions: [knocked_down]}
    inputs: {move: power_kick}
    faces: [7]
    gives: 5
    about: entries.condition.knocked_down
  - text: A fall outlasts the round in which it happens.
    action: end_round
    sheet: sheets/combatant.yaml
    state: {conditions: [{pick: knocked_down, lasts: {round: 2}}], spent: {turns: 1}}
    then: {conditions.knocked_down: true, pools.turns: 1}
  - text: From a High Jump her Power Kick is twice as slow.
    roll: turn
    sheet: sheets/combatant.yaml
    inputs: {move: power_kick, combo: [high_jump]}
    faces: [7]
    gives: 5
  - text: Ryu can hold his action for a later count.
    roll: turn
    sheet: sheets/karate.yaml
    inputs: {act_at: 2}
    faces: [7]
    gives: 2
  - text: He cannot move it to an earlier one.
    roll: turn
    sheet: sheets/karate.yaml
    inputs: {act_at: 12}
    faces: [7]
    gives: 7
  - text: Falling Star is an interrupt, and comes on any count that Ryu likes.
    roll: turn
    sheet: sheets/karate.yaml
    inputs: {special: Falling Star, act_at: 12}
    faces: [7]
    gives: 12
    about: entries.effect.interrupt
  - text: Tate's bokken has speed 2, but paired with his katana it has the katana's 1.
    roll: turn
    sheet: sheets/kendo.yaml
    inputs: {weapon: bokken, second_weapon: katana}
    faces: [5]
    gives: 6
    about: entries.maneuver.paired_weapons
  - text: Sumire's Power Kick waits for Kaede's Super Uppercut, at -3.
    roll: turn
    sheet: sheets/gymnast.yaml
    inputs: {move: power_kick, partners: [sheets/cook.yaml]}
    faces: [5]
    gives: 2
    about: entries.maneuver.crossover_attack
  - text: On a grill, Kaede is a point faster.
    roll: turn
    sheet: sheets/cook.yaml
    state: {circumstances: [on_a_grill]}
    faces: [5]
    gives: 6
    about: entries.style.okonomiyaki

  - text: Nobody acts twice in an ordinary round.
    action: guard
    sheet: sheets/karate.yaml
    state: {spent: {turns: 1}}
    problems: [not_allowed]
    about: pools.turns
  - text: After a second round of nothing but defence, Ryu has two actions.
    action: end_round
    sheet: sheets/karate.yaml
    state: {conditions: [{pick: {biding: 1}, lasts: {round: 1}}, {pick: blocking, lasts: {round: 1}}]}
    then: {pools.turns: 2, conditions.blocking: false}
    about: pools.turns
  - text: An attack in that round would have spoilt it.
    action: end_round
    sheet: sheets/karate.yaml
    state:
      conditions: [{pick: {biding: 1}, lasts: {round: 1}}, {pick: on_the_offensive, lasts: {round: 1}}]
    then: {pools.turns: 1, rounds_bided: 0}
    about: pools.turns
  - text: Ryu watches Mei for a third round.
    action: end_round
    sheet: sheets/karate.yaml
    state: &two_rounds {conditions: [{watching: {subject: Mei, rounds: 2}}]}
    inputs: {watched: sheets/combatant.yaml}
    then: {rounds_watched("Mei"): 3}
    about: entries.ability.insight
  - text: Two rounds are too few for Insight.
    action: attempt
    sheet: sheets/karate.yaml
    state: *two_rounds
    inputs: &reading {traits: [perception, insight], subject: sheets/combatant.yaml}
    problems: [not_allowed]
    about: entries.ability.insight
  - text: Three are enough.
    action: attempt
    sheet: sheets/karate.yaml
    state: {conditions: [{watching: {subject: Mei, rounds: 3}}]}
    inputs: *reading
    faces: [8]
    gives: 1
    about: entries.ability.insight
