# Bonus operations, values on kinds, grants that are shared or ask, references, records and ladders,
# all bearing on one another.
bonus_types:
  ailment: {}
  charm: {stacks: true, max: 1 + level}
  late: {stacks: true, order: 1}
kinds:
  trait:
    derived:
      edge: effective(rating(this)) - 2
  skill:
    derived:
      share: {gives: number, value: 6 / rating(this)}
  job: {}
  knack: {fields: {grade: {type: int, default: 0}}}
  item:
    custom: true
    fields:
      weight: {type: int, default: 1}
      damage: {type: dice, default: 1}
      size: {type: "one of small, medium, large", default: small}
    choices: {label: optional text, inside: optional owned gear}
    derived:
      heft:
        gives: int
        value: weight * quantity + sum(i.heft for i in gear where i.inside == this)
      to_hit: effective(traits.vigour) + dice_plus(damage) - (if size >= medium then 1 else 0)
  rune:
    choices: {on: owned gear}
    repeat: {per: on}
entries:
  trait:
    vigour: {}
    wits:
      ranks: {3: {grants: [{give: [climb, swim, haggle], choose: 1, to: knacks}]}}
  skill:
    riding: {grants: [{add: 2, to: coins}]}
    lore: {choices: {topic: text}}
  job:
    guard:
      grants:
        - {give: [arms, climb], to: knacks}
        - {give: shield, to: gear}
        - {give: arrow, to: gear, with: {quantity: 3}}
    scout:
      requires: traits.wits >= d6
      grants:
        - {give: homeland, to: knacks}
        - {give: [climb, swim, haggle], choose: 2, to: knacks}
    trader:
      grants:
        - {add: 10, to: coins}
        - {give: arms, to: knacks}
        - {give: [pack, sword], choose: 1, to: gear}
    veteran:
      requires: guard and coins >= 2
      grants:
        - {give: "[k for k in knacks]", choose: 1, to: mastery}
        - {give: arms, to: knacks}
  knack:
    arms: {bonuses: [{add: 1, to: i.to_hit, for: i in held}]}
    climb: {bonuses: [{add: 2, to: pace, type: charm}]}
    swim: {grade: 1, bonuses: [{add: 1, to: pace, type: charm}, {add: 1, to: traits.vigour}]}
    haggle: {grade: 2, requires: jobs.trader or arms, grants: [{add: 3, to: coins}]}
    homeland: {choices: {land: "one of marsh, hills"}}
    drill:
      choices: {with: "one of blade, bow"}
      repeat: {per: with, max_each: 2, ranks_each: true}
      ranks: {2: {bonuses: [{set: 9, to: pace}], grants: [{give: swim, to: knacks}]}}
  item:
    shield: {size: medium, bonuses: [{add: 2, to: defence, when: this in held}]}
    sword: {damage: 2d6+1, size: medium}
    arrow: {weight: 0, damage: d4-1}
    pack: {weight: 2}
    girdle: {bonuses: [{at_least: 4, to: traits.vigour}, {at_most: 11, to: defence}]}
    fetters:
      choices: {strain: optional dice}
      bonuses:
        - {multiply: 1/2, to: pace, type: ailment}
        - {add: -dice_count(strain), to: pace, type: late}
  rune:
    keen: {bonuses: [{multiply: 3/2, to: on.to_hit}]}
    twin: {choices: {pair: list of owned gear}}
sections:
  level: {number: int, min: 0}
  coins: {number: int}
  traits: {rate: trait, base: d4, ladder: [d4, d6, d8, d10]}
  skills: {rate: skill, ladder: {Poor: -1, Fair: 0, Good: 1, Very Good: 2}}
  jobs: {pick: job, dormant: true}
  knacks:
    pick: knack
    records: {slot: level, turn: step.number}
    requires: grade <= slot
  mastery: {from: knacks}
  gear: {pick: item, quantity: true}
  held: {from: gear, limit: 2, choices: {hand: "optional one of left, right"}}
  runes: {pick: rune}
budgets: {points: {allowed: 30 + 5 * level}}
derived:
  defence: 10
  pace: 5
  hale_pace: effective(pace, without = [ailment, late])
  load: sum(i.heft for i in gear where not given(i.inside))
stages:
  creation:
    any_order: true
    buy:
      level: {}
      traits: &priced {pay: {points: new}}
      skills: {pay: {points: 1}}
      jobs: {pay: {points: 4}}
      gear: {pay: {points: weight}}
      held: {}
  road:
    repeats: true
    buy:
      level: {}
      coins: {}
      traits: *priced
      skills: {pay: {points: 2}}
      jobs: {pay: {points: 5}}
      knacks: {pay: {points: 2}}
      gear: {pay: {points: weight}}
      held: {}
      runes: {}
    sell:
      traits: &repaid {refund: paid}
      skills: *repaid
      jobs: *repaid
      knacks: {granted: true}
      gear: {refund: {points: floor(weight / 2)}}
      held: {}
      runes: {}
rolls:
  strike:
    inputs: {with: item}
    results: {harm: roll(with.damage), aim: d20 + effective(with.to_hit)}
