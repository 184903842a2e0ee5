kinds:
  skill:
    fields: {hard: {type: bool, default: false}}
  craft:
    formerly: [trick]
    fields:
      season: one of early_spring, autumn
      days: {type: int, min: 1}
      mood: optional int
  lore: {plural: Lore}

entries:
  skill:
    climbing: {}
    botany: {hard: true}
  craft:
    pruning: {season: early_spring, days: 2, mood: -1, text: Cut out the dead wood.}
    grafting:
      season: early_spring
      days: 10
      mood: 2
      formerly: [splicing]
      requires: pruning and skills.botany >= 2
      text: Join a scion to a rootstock. It takes {{ days }} days.
      rulings: [whip_and_tongue]
    pressing: {season: autumn, days: 3, text: Crème of the crop.}
    cider:
      season: autumn
      days: 4
      requires: pressing and (pruning or skills.climbing >= 1)
      grants: [{add: 1, to: skills.botany}]
    blending:
      season: autumn
      days: 5
      choices: {days: {type: int, min: 5, max: 9}}
  lore: {roots: {}, bark: {}, bees: {}, fruit: {}}

paths:
  lore:
    - [roots, bark, fruit]
    - [bees, fruit]

sections:
  skills:
    rate: skill
    max: 4
    adjustments:
      hard_going: {when: hard, price: price * 2}
  crafts: {pick: craft}
  lore: {pick: lore}

stages:
  apprenticeship:
    buy:
      skills: {pay: {days: 1}, max: 2}
      crafts: {pay: {days: this.days}}
      lore: {}
  mastery:
    repeats: true
    buy:
      skills: {pay: {days: 3 * new}}
      crafts:
        pay: {days: this.days + skills.climbing}
        requires: this != pruning

budgets:
  days: {allowed: starting_days}

formulas:
  starting_days: 30
  baskets:
    inputs: {trees: {type: int, min: 0}}
    value: ceil(trees * 3 / 2)

tables:
  yields:
    key: {name: Die, from: 1, to: 6}
    value: {type: text, name: Crop}
    rows: {1-2: Thin, 3-6: Heavy}

rolls:
  picking: {result: 2d6}

rulings:
  whip_and_tongue: {problem: Two grafts are described., reading: Either will do.}

examples:
  - {formula: baskets(3), gives: 5, about: formulas.baskets}
  - {sheet: sheets/hazel.yaml, valid: true}
