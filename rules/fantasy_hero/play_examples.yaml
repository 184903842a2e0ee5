examples:
  - text: A lowered maximum cannot be a disadvantage, and five 3-point levels are not three 5-point ones.
    sheet: sheets/shortcuts.yaml
    valid: false
    problems: [failed_check, missing_prerequisite]
    about: entries.limitation.only_hit_location
  - text: Ilse's Ego of 15 gives her 3, and her power adds 5.
    formula: effective(derived.mental_defense)
    sheet: sheets/ilse.yaml
    gives: 8
    about: derived.mental_defense
  - {formula: native_fluency, sheet: sheets/ilse.yaml, gives: 4, about: derived.native_fluency}
  - text: Bram is strong enough for both of his blades, so his DCV of 6 rises.
    action: mark
    sheet: sheets/bram.yaml
    inputs: {condition: {two_weapons: 15}}
    then: {effective(figures.dcv): 7}
  - text: With one that is too heavy for him, it does not.
    formula: effective(figures.dcv)
    sheet: sheets/bram.yaml
    state: {conditions: [{two_weapons: 16}]}
    gives: 6
    about: entries.skill.off_hand_familiarity

  - text: Ilse's ECV of 5 against Bram's DCV of 6 needs 10 or less. Her OCV would have needed 8.
    action: attack
    sheet: sheets/ilse.yaml
    inputs: {target: sheets/bram.yaml, power: Force of Will, effort: 2}
    faces: [3, 3, 4]
    gives: hit
    then: {pools.endurance: 18}
  - text: Bram needs 12 to shoot Ilse in a melee, and misses by 2. Against Sariel he needs the usual 12.
    action: attack
    sheet: sheets/bram.yaml
    inputs: &into_melee {target: sheets/ilse.yaml, bystander: sheets/sariel.yaml}
    faces: [4, 5, 5, 4, 4, 4]
    gives: hits_bystander
  - text: A miss by 3 endangers nobody.
    action: attack
    sheet: sheets/bram.yaml
    inputs: *into_melee
    faces: [5, 5, 5]
    gives: miss
  - text: Bram makes both of his Quick Draw rolls. A 13 hits with the first arrow, but the second needs 12.
    action: quick_draw
    sheet: sheets/bram.yaml
    inputs: &volley {target: sheets/ilse.yaml, skill_roll: 13}
    faces: [3, 3, 3, 4, 4, 5, 3, 3, 3, 4, 4, 5]
    gives: 1
  - text: He misses the first roll, and has only one shot.
    roll: two_arrows
    sheet: sheets/bram.yaml
    inputs: *volley
    faces: [5, 5, 4, 3, 3, 3]
    gives: {first: hit, arrows: 1}

  - text: Bram needs 14 to grab Ilse, and rolls 13.
    action: grab
    sheet: sheets/bram.yaml
    inputs: {target: sheets/ilse.yaml}
    faces: [4, 4, 5]
    gives: true
    then: {target.conditions.just_grabbed: true}
  - text: To pin both of her arms he would have needed 12.
    action: grab
    sheet: sheets/bram.yaml
    inputs: {target: sheets/ilse.yaml, hold: both_arms}
    faces: [4, 4, 5]
    gives: false
  - text: Held by one limb, Ilse needs 7 in place of 8 to strike him.
    roll: attack_roll
    sheet: sheets/ilse.yaml
    state: &by_the_wrist {conditions: [{grabbed: {grabber: Bram, hold: limb, one_handed: true}}, just_grabbed]}
    inputs: {target: sheets/bram.yaml}
    faces: [2, 3, 3]
    gives: -1
  - text: His free hand strikes at her DCV of 3 halved to 2, and needs 15.
    roll: attack_roll
    sheet: sheets/bram.yaml
    inputs: {target: {sheet: sheets/ilse.yaml, state: *by_the_wrist}}
    faces: [5, 5, 5]
    gives: 0
  - text: She makes her casual roll of 10 by 4, and he his 12 by only 3.
    action: shrug_off
    sheet: sheets/ilse.yaml
    state: *by_the_wrist
    inputs: {grabber: sheets/bram.yaml}
    faces: [2, 2, 2, 3, 3, 3]
    gives: true
    then: {count(conditions): 0}
  - text: A phase later it is too late.
    action: shrug_off
    sheet: sheets/ilse.yaml
    state: &by_the_waist {conditions: [{grabbed: {grabber: Bram}}]}
    inputs: {grabber: sheets/bram.yaml}
    problems: [not_allowed]

  - text: Ilse's gestures and incantations share one half of the phase.
    action: cast
    sheet: sheets/ilse.yaml
    inputs: &stone_skin {power: Stone Skin, skill_roll: 12}
    faces: [4, 3, 3]
    gives: true
    then: {pools.half_phases: 1, count(spells_up): 1}
  - text: With one limb held she needs 9, and the same dice fail.
    action: cast
    sheet: sheets/ilse.yaml
    state: *by_the_wrist
    inputs: *stone_skin
    faces: [4, 3, 3]
    gives: false
  - text: Held around the waist, she cannot try.
    action: cast
    sheet: sheets/ilse.yaml
    state: *by_the_waist
    inputs: *stone_skin
    problems: [not_allowed]
  - text: Nor can she in silence.
    action: cast
    sheet: sheets/ilse.yaml
    state: {conditions: [silenced]}
    inputs: *stone_skin
    problems: [not_allowed]
  - text: Silence also breaks the one of her two spells that has incantations.
    action: mark
    sheet: sheets/ilse.yaml
    state: &warded {spells_up: [Stone Skin, Blessed Mail]}
    inputs: {condition: silenced}
    then: {count(spells_up): 1, "spells_up[1].continuing_charge": true}
  - text: A blow of 6 does 3 Body and 21 Stun, and knocks her out. Only the continuing charge stays up.
    action: take_a_hit
    sheet: sheets/ilse.yaml
    state: *warded
    inputs: {damage: 6, defense: 3, stun_multiplier: 4}
    then: {pools.body: 7, pools.stun: -1, count(spells_up): 1, "spells_up[1].continuing_charge": true}

  - text: Bram's Acrobatics of 13 counts as 10. He stays on his feet, and is hurt as much as ever.
    action: take_a_throw
    sheet: sheets/bram.yaml
    inputs: &tumble {body_lost: 2, stun_lost: 10, dice: 5, skill: acrobatics, skill_roll: 13}
    faces: [4, 3, 3]
    gives: true
    then: {pools.body: 11, pools.stun: 19, conditions.prone: false}
  - text: On an 11 he goes down.
    action: take_a_throw
    sheet: sheets/bram.yaml
    inputs: *tumble
    faces: [4, 4, 3]
    then: {conditions.prone: true}
  - text: Breakfall at 13 counts as 11 against five dice. It halves the damage, but he goes down.
    action: take_a_throw
    sheet: sheets/bram.yaml
    inputs: {body_lost: 2, stun_lost: 10, dice: 5, skill: breakfall, skill_roll: 13}
    faces: [4, 4, 3]
    then: {pools.body: 12, pools.stun: 24, conditions.prone: true}

  - text: Losing 6 of her 10 Body at once impairs Ilse.
    action: take_a_hit
    sheet: sheets/ilse.yaml
    inputs: {damage: 6}
    then: {pools.body: 4, conditions.impaired: true}
  - action: respite
    sheet: sheets/ilse.yaml
    state: {conditions: [{pick: impaired, lasts: {respite: 1}}, disabled], gained: {body_aided: 4}}
    then: {conditions.impaired: false, conditions.disabled: true, pools.body_aided: 0}
  - text: Losing 11 disables her, but she makes her CON roll of 11. She bleeds, and has no Endurance.
    action: take_a_hit
    sheet: sheets/ilse.yaml
    inputs: {damage: 11}
    faces: [4, 4, 3]
    then: {pools.body: -1, pools.endurance: 0, conditions.disabled: true, conditions.bleeding: true}
  - text: On a 12 the wound is for life.
    action: take_a_hit
    sheet: sheets/ilse.yaml
    inputs: {damage: 11}
    faces: [4, 4, 4]
    then: {conditions.permanently_disabled: true}
  - text: In that state she pays in Stun.
    action: exert
    sheet: sheets/ilse.yaml
    state: &bleeding {spent: {body: 11, stun: 11, endurance: 20}, conditions: [bleeding, disabled]}
    inputs: {effort: 3}
    then: {pools.stun: 6}
  - text: A recovery brings back Stun, but no Endurance.
    action: recover
    sheet: sheets/ilse.yaml
    state: *bleeding
    then: {pools.stun: 13, pools.endurance: 0}
  - text: At -11 Stun she is past her CON of 10.
    action: recover
    sheet: sheets/ilse.yaml
    state: {spent: {stun: 31}}
    problems: [not_allowed]
  - {action: end_turn, sheet: sheets/ilse.yaml, state: *bleeding, then: {pools.body: -2, conditions.dead: false}}
  - text: Bram's everyman Paramedic roll of 8 is just enough.
    action: stop_bleeding
    sheet: sheets/bram.yaml
    inputs: {target: {sheet: sheets/ilse.yaml, state: *bleeding}}
    faces: [2, 3, 3]
    then: {target.conditions.bleeding: false}
  - text: At -10 Body, Ilse dies once segment 12 is over.
    action: end_turn
    sheet: sheets/ilse.yaml
    state: &dying {spent: {body: 20}, conditions: [bleeding, disabled]}
    then: {conditions.dead: true}
  - text: Before then a heal still saves her, and a major one mends the wound too.
    action: heal
    sheet: sheets/sariel.yaml
    inputs: {target: {sheet: sheets/ilse.yaml, state: *dying}, points: 3, best_heal: 12, source: major_spell}
    then: {target.pools.body: -7, "on(target, is_dying)": false, count(target.conditions): 0}
  - text: Aid has given her 10 already, and the group's best heal is 12.
    action: heal
    sheet: sheets/sariel.yaml
    inputs:
      target: &aided {sheet: sheets/ilse.yaml, state: {spent: {body: 8}, gained: {body_aided: 10}}}
      points: 5
      best_heal: 12
    gives: 2
  - text: A potion is outside that limit.
    action: heal
    sheet: sheets/sariel.yaml
    inputs: {target: *aided, points: 5, best_heal: 12, source: item}
    gives: 5
    then: {target.pools.body: 7, target.pools.body_aided: 10}
  - action: end_phase
    sheet: sheets/ilse.yaml
    state: {spent: {half_phases: 2}}
    then: {pools.half_phases: 2}
  - action: end_effect
    sheet: sheets/ilse.yaml
    state: {conditions: [prone], spells_up: [Stone Skin]}
    inputs: {condition: prone}
    then: {conditions.prone: false, count(spells_up): 1}

  - text: Bram reserved an attack, but makes his roll by 1 to Ilse's 3.
    turn_order:
      - {sheet: sheets/bram.yaml, inputs: {skill_roll: 13}}
      - &ilse_acts {sheet: sheets/ilse.yaml, inputs: {skill_roll: 11}}
    faces: [4, 4, 4, 2, 3, 3]
    gives: [2, 1]
  - text: A reserved defense goes first with no roll.
    turn_order:
      - {sheet: sheets/bram.yaml, inputs: {skill_roll: 13, reserved_defense: true}}
      - *ilse_acts
    faces: []
    gives: [1, 2]
