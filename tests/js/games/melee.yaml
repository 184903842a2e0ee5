# What tests/language/skirmish.yaml leaves out of play: every step of a log, fractions, several
# characters, custom picks, and each part of a printed sheet.
title: Melee
bonus_types:
  charm: {}
  luck: {stacks: true, max: 2}
kinds:
  trait: {derived: {edge: "traits[this] - 1"}}
  spell: {custom: true, fields: {cost: {type: number, default: 1/2}}, derived: {price: cost * 2}}
  state: {custom: true}
entries:
  trait: {wit: {}, grit: {}}
  spell:
    spark: {bonuses: [{add: 1, to: volley.aim, type: charm}]}
    glow: {cost: 3/2, bonuses: [{add: 2, to: volley.aim, type: charm}, {add: 1, to: volley.bonus}]}
  state:
    blessed: {repeat: true, bonuses: [{add: 3, to: guard, type: luck}, {add: 1, to: wit.edge}]}
    slowed: {bonuses: [{multiply: 1/2, to: guard}, {at_most: 1, to: volley.hits}]}
    warded: {requires: gm("a ward"), bonuses: [{at_least: 4, to: guard}]}
    hexed: {choices: {by: text}, repeat: {per: by}, bonuses: [{add: -1, to: traits.wit}]}
derived: {guard: 3 + traits.grit, motto: '""'}
budgets: {points: {allowed: 20}}
sections:
  traits: {rate: trait, base: 1, max: 4}
  spells: {pick: spell}
  coin: {number: int}
  states: {pick: state, play: true, limit: 4}
  ready: {from: spells, play: true, single: true, resets: scene}
stages: {creation: {buy: {traits: {}, coin: {}, spells: {pay: {points: 1}}}}}
times: {turn: {}, scene: {ends: turn}}
links: {patron: {}, band: {several: true}}
pools:
  mana: {max: 3 + traits.wit / 2, type: number, resets: scene}
  heat: {starts: empty}
  strain: {for: traits, max: "traits[this]", resets: turn}
  uses: {for: ready, max: 2}
rolls:
  volley:
    inputs: {bonus: int, foes: list of character}
    let: {aim: d6 + bonus}
    results:
      hits: count(foe for foe in foes where aim + d4 >= effective(foe.guard))
      wild: aim <= 2
actions:
  cast:
    inputs: {spell: owned spells, foes: list of character}
    requires: [gm("a quiet moment"), not slowed in states]
    costs: {mana: spell.cost, "strain[wit]": 1}
    let: {shot: "volley(effective(wit.edge), foes)", price: effective(spell.price)}
    effects:
      - {give: hexed, to: foe.states, for: foe in distinct(foes), with: {by: self.name}, lasts: {turn: shot.hits}}
      - {gain: shot.hits, to: heat}
      - {do: stumble, when: shot.wild}
      - {say: "{{ self.name }} aims at {{ foes }}, for {{ patron }}.", when: self in foes or given(patron)}
    result: shot.hits
  stumble: {inner: true, effects: [{give: slowed, to: states, lasts: {scene: 1}}]}
  beg: {costs: {patron.mana: 1}, effects: [{set: "on(patron, pools.mana.spent)", to: mana}], result: patron}
  suffer: {inputs: {what: state}, effects: [{give: blessed, to: states}, {remove: what, from: states}]}
  ward: {inputs: {turns: int}, effects: [{give: warded, to: states, lasts: {turn: turns}}]}
  prepare:
    inputs: {spell: owned spells}
    effects: [{give: spell, to: ready}, {lose: 1, from: "uses[spell]"}, {set: 1, to: heat}]
  wait: {effects: [{pass: turn}, {pass: turn, by: friend, for: friend in band}]}
  rest: {effects: [{pass: scene}]}
turn_order: {roll: d2 + effective(traits.wit), again: true, first: lowest}
sheet:
  figures: {show: [guard, motto, coin, ready, budgets.points]}
  tracks: {show: [pools.mana, pools.heat, pools.strain, pools.uses]}
  ratings: {show: traits, dots: true, columns: [edge]}
  magic: {show: spells, lines: true, columns: {Price: price, Casts: floor(pools.mana / cost)}}
  dear: {show: entries.spell, where: cost > 1, wide: true}
  now: {show: states}
