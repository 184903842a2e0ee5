examples:
  - text: Odo's 1 and 4, with his 5, just reach the hound's defence. The 6 on his sword's die staggers it.
    action: attack
    sheet: sheets/odo.yaml
    inputs: {weapon: sword, target: sheets/hound.yaml}
    faces: [1, 4, 6]
    gives: 6
    then: {target.pools.health: 4, effective(target.defence): 8}
  - text: The same dice miss in the dark.
    action: attack
    sheet: sheets/odo.yaml
    state: {conditions: [in_the_dark]}
    inputs: {weapon: sword, target: sheets/hound.yaml}
    faces: [1, 4]
    gives: 0
  - text: A heavy blow needs one more on the dice, and does 2 more.
    action: attack
    sheet: sheets/odo.yaml
    inputs: {weapon: sword, target: sheets/hound.yaml, heavy: true}
    faces: [2, 4, 3]
    gives: 5
  - text: Wren shoots from hiding, so her 4 is doubled.
    action: attack
    sheet: sheets/wren.yaml
    inputs: {weapon: bow, target: sheets/hound.yaml, unseen: true}
    faces: [3, 4, 4]
    gives: 8
    then: {pools.arrows: 11}
  - text: Maud has mastered the sword, and keeps the better of two dice.
    action: attack
    sheet: sheets/maud.yaml
    inputs: {weapon: sword, target: sheets/hound.yaml}
    faces: [3, 3, 2, 7]
    gives: 7
  - text: In lamplight the hound strikes at only +1, so 9 on the dice misses Odo's defence of 11.
    action: attack
    sheet: sheets/hound.yaml
    inputs: {target: sheets/odo.yaml}
    faces: [4, 5]
    gives: 0
  - text: Maud has 2 of her 32 health left, but she is the last to fall.
    action: suffer
    sheet: sheets/maud.yaml
    state: {spent: {health: 30}}
    inputs: {damage: 5}
    then: {pools.health: 1, pools.last_stand: 0}
  - text: Wren burns 2 of her 5 embers to mend Odo.
    action: mending_glow
    sheet: sheets/wren.yaml
    inputs: {target: {sheet: sheets/odo.yaml, state: {spent: {health: 6}}}}
    faces: [4]
    then: {pools.embers: 3, target.pools.health: 11}
  - {action: flare, sheet: sheets/odo.yaml, inputs: {target: sheets/hound.yaml}, problems: [not_allowed]}
  - text: Wren's Healing and Heart add 4 to her 6, and Odo is up again.
    action: first_aid
    sheet: sheets/wren.yaml
    inputs: {target: {sheet: sheets/odo.yaml, state: {spent: {health: 13}}}}
    faces: [3, 3]
    gives: success
    then: {target.pools.health: 1}
  - action: end_round
    sheet: sheets/odo.yaml
    state: {conditions: [{pick: staggered, lasts: {round: 1}}]}
    then: {effective(defence): 11}
  - action: rest
    sheet: sheets/odo.yaml
    state: {spent: {health: 9}}
    then: {pools.health: 13}
  - text: Odo and Wren both have 8, and Wren has the better Wits. The hound has 9.
    turn_order: [sheets/odo.yaml, sheets/wren.yaml, sheets/hound.yaml]
    faces: [3, 4, 3, 3, 4, 5]
    gives: [3, 2, 1]
