# Many features in one small game, so that random sheets make them meet.
kinds:
  stat: {}
  tool: {}
  skill: {}
  origin: {bonuses: [{add: 1, to: stats.pace}]}
  feat: {fields: {cost: {type: int, default: 2}}}
  item: {fields: {cost: {type: number, default: 1}}}
  twist: {part_of: spell, fields: {cost: {type: int, default: 1}}, rated: {min: 1, max: 2}}
  spell:
    custom: true
    fields: {power: {type: int, min: 1, max: 4}, twists: optional list of pick of twist, boosts: optional map of twist to int}
entries:
  stat:
    might: {}
    wits: {ranks: {2: {grants: [{give: alert, to: feats}]}, 3: {requires: feats.stance}}}
    vigour: {rated: {base: floor(stats.might / 2), max: 2 + stats.wits}}
    pace: {rated: {increment: 1/2}}
  tool: {axe: {}, bow: {}}
  skill:
    lore: {choices: {topic: text}, requires: stats.wits >= 1}
    arms: {choices: {tool: tool}, bonuses: [{add: 1, to: guard, type: training}]}
    climb: {grants: [{add: 1, to: budgets.coins}]}
  origin:
    noble: {grants: [{add: 4, to: budgets.coins}, {add: 2, to: stats.wits}]}
    soldier:
      choices: {tool: tool}
      grants: [{raise: stats.might, to: 2}, {give: focus, to: feats, with: {tool: tool}}]
  feat:
    alert: {bonuses: [{add: 1, to: stats.wits}, {add: 2, to: guard, type: training}]}
    stance: {requires: stats.might >= 1, grants: [{raise: stats.might, to: 3}]}
    parry: {requires: stance, excludes: [reckless], grants: [{add: 1, to: skills.arms}]}
    master_parry: {requires: parry, replaces: [parry]}
    reckless: {cost: -1, grants: [{set: stats.wits, to: 1}]}
    focus: {choices: {tool: {type: tool, where: tool == axe or stats.wits > 0}}, repeat: {per: tool}}
    hardy:
      repeat: 3
      choices: {scar: {type: text, rank: 2}}
      ranks: {2: {requires: stats.vigour >= 1, grants: [{add: 1, to: stats.might}]}}
    pupil: {requires: 'gm("has a teacher") or stats.wits >= 3'}
    gambler: {requires: 6 / stats.wits >= 2}
    banner:
      requires: stats.wits >= 1
      grants: [{add: 1, to: stats.vigour}, {give: arrow, to: gear, with: {quantity: 3}}, {give: charm, to: gear}]
    veteran: {requires: stats.might >= 2 and hardy and 4 / stats.wits > 1}
    loner: {requires: count(feats) == 0}
  item:
    arrow: {cost: 1/2}
    fine_arrow: {replaces: [arrow]}
    charm: {cost: 2, bonuses: [{add: -1, to: "stats[s]", for: s in stats where s != wits}]}
  twist:
    wide: {requires: owner.power >= 2}
    quiet: {excludes: [loud]}
    loud: {cost: -1}
  spell:
    spark: {power: 1, twists: [quiet]}
sections:
  origin: {pick: origin, single: true, required: true}
  earned: {number: int, min: 0, max: 20, requires: amount != 5}
  stats: {rate: stat, max: 5}
  skills:
    rate: skill
    open: true
    base: if feats.hardy then 1 else 0
    max: 4
    adjustments: {schooled: {when: stats.wits >= 2, price: price - 1/2}}
  feats: {pick: feat, dormant: true, limit: 3 + stats.wits}
  gear: {pick: item, quantity: true}
  spells: {pick: spell}
bonus_types: {training: {}}
options: {generous: {}}
budgets:
  points: {allowed: if options.generous then 30 else 14, until: creation, leftover: warn}
  favours: {allowed: 1, resets: step}
  coins: {allowed: 6}
  experience: {allowed: 10 + earned}
checks:
  sober: {rule: count(spells) <= 1 + stats.wits, about: spells}
  humble: {rule: 'not origin.noble or count(gear) < 2 or gm("is allowed the luggage")'}
  hasty:
    rule: count(step.feats) < 2 or step.earned > 0 or given(step.origin)
    message: '{{ step.feats }} at once, generous: {{ options.generous }}, left: {{ budgets.points.left }} of {{ budgets.points.allowed }}'
    severity: notice
derived:
  guard: 10 + effective(stats.wits) + skills.arms.axe
  poise: 12 / (3 - stats.might)
stages:
  creation:
    buy:
      origin: {}
      stats: {pay: {points: new}, max: 4}
      skills: {pay: {points: 1}}
      feats: {pay: {points: cost}}
      gear: {pay: {coins: cost}}
  play:
    repeats: true
    checks: {steady: {rule: sum(step.stats) <= 2, severity: warning}}
    buy:
      origin: {}
      earned: {}
      stats: {pay: {experience: 2 * new}, limit: 3}
      skills: {pay: {experience: new}, use_first: [{budget: favours, worth: 1 + stats.wits}]}
      feats: {pay: {experience: cost, coins: 1}}
      gear: {pay: {coins: cost - old.cost}}
      spells: {pay: {experience: power + sum(t.cost for t in twists) + sum(boosts)}}
    sell:
      origin: {}
      stats: {refund: {experience: current}, limit: 2}
      skills: {}
      feats: {refund: paid}
      gear: {refund: paid}
      spells: {refund: {experience: 1}, requires: power < 4}
