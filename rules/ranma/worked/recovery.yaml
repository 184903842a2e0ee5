# Worked examples of damage, healing and rest.

examples:
  - text: Seventeen damage take Goro's 14 Health, and 3 are aggravated. He is out cold, and furious.
    action: suffer
    sheet: sheets/finished.yaml
    inputs: {damage: 17}
    then: {pools.health: 0, pools.health.aggravated: 3, pools.rage: 17, is_conscious: false}
  - text: Someone who is out cold cannot act.
    action: guard
    sheet: sheets/finished.yaml
    state: &beaten {spent: {health: {normal: 11, aggravated: 3}}}
    problems: [not_allowed]
    about: pools.health
  - text: A ghost takes no aggravated damage. Yurei's Health 10 and Chi 5 are one pool, and she fades.
    action: suffer
    sheet: sheets/ghost.yaml
    inputs: {damage: 20}
    then: {pools.health.spent: 15, pools.health.aggravated: 0, is_conscious: false}
    about: entries.background.ghost
  - text: Half an hour later she is back, with 4 points.
    action: rest
    sheet: sheets/ghost.yaml
    state: {spent: {health: 15}}
    inputs: {minutes: 30}
    then: {pools.health: 4, is_conscious: true}
    about: entries.background.ghost
  - text: Desperation keeps Ryu going at no Health.
    action: suffer
    sheet: sheets/karate.yaml
    inputs: {damage: 14}
    then: {pools.health: 0, is_conscious: true}
    about: entries.merit.desperation
  - text: When his extra round ends, he drops.
    action: end_round
    sheet: sheets/karate.yaml
    state: {spent: {health: 14}, conditions: [{pick: desperate, lasts: {round: 1}}]}
    then: {is_conscious: false}
    about: entries.merit.desperation
  - text: With Health 14 and 3 aggravated, Ryu's Second Wind leaves him 11, for 2 Willpower.
    action: rally
    sheet: sheets/karate.yaml
    state: *beaten
    then: {pools.health: 11, pools.willpower.spent: 2}
  - text: He has only one in a session.
    action: rally
    sheet: sheets/karate.yaml
    state: {spent: {health: 14, second_winds: 1}}
    problems: [cannot_pay]
  - text: Dae's Warm Clay heals 3 normal damage and 1 aggravated, for a point each of Magic and Willpower.
    action: use_maneuver
    sheet: sheets/terrato.yaml
    inputs:
      special: Warm Clay
      target: {sheet: sheets/finished.yaml, state: *beaten}
      pay_with: [magic, willpower]
    then: {target.pools.health: 4, target.pools.health.aggravated: 2, pools.magic: 2, pools.willpower: 3}
    about: entries.effect.heal

  - text: Goro is Unstoppable.
    formula: minutes_to_heal
    sheet: sheets/finished.yaml
    gives: 7½
    about: entries.merit.unstoppable
  - text: So in 7½ minutes he has all but his aggravated damage back.
    action: rest
    sheet: sheets/finished.yaml
    state: *beaten
    inputs: {minutes: 7½}
    then: {pools.health: 11}
    about: entries.merit.unstoppable
  - text: Ryu needs longer.
    action: rest
    sheet: sheets/karate.yaml
    state: *beaten
    inputs: {minutes: 7½}
    then: {pools.health: 0}
  - text: Two hours heal Ryu and cool 10 of his Rage, but bring no fuel back.
    action: rest
    sheet: sheets/karate.yaml
    state: &weary {spent: {health: {normal: 11, aggravated: 3}, willpower: 3}, gained: {rage: 12}}
    inputs: {hours: 2}
    then: {pools.health: 11, pools.rage: 2, pools.willpower: 1}
  - text: Two days mend two aggravated points, and sleep restores his Willpower.
    action: rest
    sheet: sheets/karate.yaml
    state: *weary
    inputs: {days: 2}
    then: {pools.health: 13, pools.willpower: 4}
  - text: Officer Mori's sidekick rests when he does.
    action: rest
    sheet: sheets/police.yaml
    state:
      follower:
        name: Tate
        start: {role: combatant, style: kendo, fuel: {health: 10, chi: 1, willpower: 4}}
        state: {spent: {health: 6}}
    inputs: {minutes: 15, together: true}
    then: {follower.pools.health: 10}
    about: entries.background.sidekick
