# Something for every operation of a formula to read. random_formulas.py adds the formulas.
kinds:
  stat: {}
  tool: {fields: {damage: dice}}
  skill: {}
  origin: {fields: {purse: number, motto: optional text, dowry: optional dice}}
  feat:
    fields:
      cost: {type: int, default: 2}
      loud: {type: bool, default: false}
      tier: {type: "one of low, high", default: low}
      needs: optional list of feat
      boosts: optional map of stat to number
      after: optional feat
    derived:
      worth: cost + earned
      depth: {gives: int, value: 1 + after.depth}
entries:
  stat: {might: {}, wits: {}, pace: {rated: {increment: 1/2}}}
  tool: {axe: {damage: 2d6+1}, bow: {damage: d8-2}}
  skill: {arms: {choices: {tool: tool}}, lore: {choices: {topic: text}}, climb: {}}
  origin:
    noble: {purse: 9/2, motto: Onward, dowry: 3, grants: [{give: alert, to: feats}]}
    serf: {purse: 0}
  feat:
    alert: {cost: 0, bonuses: [{add: 1, to: stats.wits}, {add: 2, to: guard}, {add: 1, to: burst}]}
    parry: {tier: high, needs: [alert, focus], boosts: {wits: 1/2, might: -2}, after: alert}
    focus:
      cost: -1
      loud: true
      choices: {tool: tool}
      repeat: {per: tool}
      bonuses:
        - {multiply: 1/2, to: stride, type: mood}
        - {add: 3, to: stride, type: late}
        - {at_least: 4, to: stats.might, type: mood}
        - {add: 1, to: this.worth, when: this in readied}
    drill: {after: parry, bonuses: [{add: -1, to: skills.arms}, {add: 1, to: skills.climb}]}
sections:
  origin: {pick: origin, single: true}
  earned: {number: int}
  stats: {rate: stat, min: -3, max: 5}
  skills: {rate: skill, max: 5}
  feats: {pick: feat}
  readied: {from: feats}
bonus_types: {mood: {}, late: {stacks: true, order: 1, max: 4}}
pools: {health: {max: 8 + earned}}
links: {crew: {}}
options: {generous: {}}
budgets: {points: {allowed: 40 + earned}}
derived: {guard: 10 + stats.might, stride: 7}
stages:
  creation:
    buy: &buy
      origin: {}
      earned: {}
      stats: {pay: {points: 1/2}}
      skills: {pay: {points: 1}}
      feats: {pay: {points: cost}}
      readied: {}
  play: {repeats: true, buy: *buy}
tables:
  steps: {key: {from: -3, to: 6}, rows: {-3..0: 0, 1-4: 1, 5-6: 3}}
  wares:
    key: {type: tool}
    columns: {price: number, note: optional text}
    rows: {axe: {price: 3/2, note: Sharp}, bow: {price: 4}}
formulas:
  scaled:
    inputs: {by: number, extra: optional int, of: optional feat}
    value: by * stats.wits + extra + of.cost
  chain: {inputs: {of: feat}, gives: int, value: of.cost + sum(chain(f) for f in of.needs)}
rolls:
  fudge: {faces: [-1, 0, 1]}
  pair: {results: {high: d6 + 6, low: d4}}
  burst: {inputs: {sides: int}, result: die(sides) - 1}
