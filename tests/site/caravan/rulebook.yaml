# One use of each thing that a page must word specially, beyond those of `orchard`.
text: A blade is judged by its [[kinds.weapon.derived.to_hit]].
bonus_types:
  ailment: {}
  mood: {}
  graft: {stacks: true, max: 4}
  late: {stacks: true, order: 1}
kinds:
  stat:
    derived: {modifier: "floor((effective(stats[this]) - 10) / 2)"}
  trait: {}
  skill: {}
  craft: {}
  boon: {}
  calling: {}
  knack:
    fields: {grade: {type: int, default: 1}}
  weapon:
    fields:
      heft: int
      weight: {type: int, default: 1}
      size: one of small, medium, large
      damage: dice
    choices:
      plus: {type: int, default: 0}
      grip: {type: "one of small, medium, large", default: medium}
    checks: {wieldy: size <= grip}
    derived:
      to_hit:
        text: Add it to an attack.
        value: effective(stats.might.modifier) + heft + plus
      worth: if size >= medium then 3 * weight else weight
  item:
    custom: true
    fields: {weight: {type: int, default: 1}, void: {type: bool, default: false}}
    choices: {label: optional text, inside: optional owned gear}
    derived:
      bulk:
        gives: int
        value: weight + (if void then 0 else sum(i.bulk for i in gear where i.inside == this))
  thing: {any_of: [weapon, item], derived: {toll: 2 * weight}}
  rune:
    choices: {blade: {type: owned weapons, name: Host}}
    repeat: {per: blade}
entries:
  stat: {might: {}, wits: {}}
  trait:
    vigour: {ranks: {4: {bonuses: [{add: 1, to: guard}]}}}
    grace: {rated: {max: d10}}
  skill: {lore: {}}
  craft: {climb: {}, swim: {}, ride: {}}
  boon:
    arm: {bonuses: [{add: 3, to: stats.might, type: graft}]}
    heart: {bonuses: [{add: 2, to: stats.might, type: graft}]}
    bear: {bonuses: [{set: 15, to: stats.might}]}
    mouse: {bonuses: [{set: 0, to: stats.might}]}
    dazzled: {bonuses: [{multiply: 1/2, to: stats.might, type: ailment}]}
    winded: {bonuses: [{multiply: 1/2, to: stats.might, type: ailment}]}
    girdle: {bonuses: [{at_least: 12, to: stats.might}]}
    collar: {bonuses: [{at_most: d6, to: traits.vigour}]}
    maul: {bonuses: [{add: 4, to: stats.might, type: late}]}
    elated: {bonuses: [{add: 3, to: guard, type: mood}]}
    whetstone: {bonuses: [{add: 1, to: w.to_hit, for: w in weapons}]}
    axe_lore: {bonuses: [{add: 2, to: axe.to_hit}]}
  calling:
    sailor:
      grants:
        - {give: [climb, swim, ride], choose: 2, to: crafts}
        - {give: homeland, to: knacks}
        - {add: 5, to: coins}
        - {raise: traits.grace, to: d6}
    drover:
      grants:
        - {give: [climb, ride], to: crafts, when: coins > 0}
        - {give: knack, choose: 1, to: knacks}
        - {give: shield, to: gear}
        - {give: shield, to: held}
  knack:
    homeland: {choices: {land: one of marsh | hills}}
    brawny: {requires: traits.vigour >= d8}
    sage: {requires: skills.lore > Fair and traits.grace < d10}
    steady: {requires: "effective(guard, without = mood) >= 11"}
    warded: {requires: shield in held}
    giant_slayer: {requires: any(w.size >= medium for w in weapons)}
    drill:
      choices: {art: text}
      repeat: {per: art, max_each: 2, ranks_each: true}
      ranks: {2: {requires: stats.might >= 12}}
  weapon:
    axe: {heft: 2, weight: 4, size: medium, damage: 2d6+1}
    knife: {heft: -1, size: small, damage: d4, requires: to_hit >= -1}
  item:
    pack: {weight: 2}
    void_bag: {void: true}
    anvil: {weight: 50}
    shield: {weight: 3, bonuses: [{add: 2, to: guard, when: this in held}]}
  rune:
    keen: {bonuses: [{add: 1, to: blade.to_hit}]}
derived:
  guard: 10
  load: sum(i.bulk for i in gear where not given(i.inside))
formulas:
  depth:
    inputs: {item: item}
    gives: int
    value: 1 + depth(item.inside)
checks: {shallow: all(depth(i) <= 3 for i in gear)}
rolls:
  fate: {faces: [-1, 0, 1]}
  blow:
    inputs: {arm: weapon}
    let: {die: d6}
    results: {harm: roll(arm.damage) + die, critical: die == 6}
  riposte:
    let: {first: blow(knife)}
    result: if first.critical then first.harm else 0
sections:
  coins: {number: int}
  calling: {pick: calling, single: true}
  stats: {rate: stat, base: 10, max: 20}
  traits: {rate: trait, base: d4, ladder: [d4, d6, d8, d10, d12]}
  skills: {rate: skill, ladder: {Poor: -1, Fair: 0, Good: 1, Superb: 2}}
  crafts: {pick: craft}
  boons: {pick: boon}
  knacks:
    pick: knack
    records: {turn: step.number}
    requires: grade <= turn
  weapons: {pick: weapon, repeat: true}
  gear: {pick: item, repeat: true}
  held: {from: gear, limit: 2, choices: {hand: optional text}}
  runes: {pick: rune}
budgets: {points: {allowed: 60}}
stages:
  road:
    repeats: true
    any_order: true
    buy:
      coins: {}
      calling: {}
      stats: {pay: {points: 1}}
      traits: {pay: {points: if new >= d10 then 4 else 2}}
      skills: {pay: {points: 2 + new}, max: Good}
      boons: {}
      knacks: {pay: {points: grade}}
      weapons: {pay: {points: worth}}
      gear: {}
      held: {}
      runes: {}
    sell:
      traits: {refund: paid}
      crafts: {granted: true}
examples:
  - {sheet: sheets/ida.yaml, valid: true}
