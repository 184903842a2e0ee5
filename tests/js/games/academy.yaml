# Two required picks that come late, and a limit of each sort.
id: academy
kinds:
  stat: {}
  house: {fields: {purse: int, seats: int}}
  flaw: {fields: {points: int}}
  merit: {fields: {points: int}}
  tutor: {}
  spell:
    custom: true
    fields: {power: int, reach: {type: int, default: 0}}
    checks: {size: power + reach < 6}
entries:
  stat: {wit: {}, grit: {}}
  house:
    oak: {purse: 4, seats: 1}
    elm: {purse: 8, seats: 2}
  flaw: {shy: {points: 1}, vain: {points: 2}}
  merit: {keen: {points: 1}, rich: {points: 2}, lucky: {points: 3}, honours: {points: 2, choices: {in: stat}}}
  tutor:
    kindly: {}
    stern: {grants: [{give: shy, to: flaws}]}
    famous:
      choices: {subject: stat}
      grants: [{give: honours, to: merits, with: {in: subject}}]
sections:
  house: {pick: house, single: true, required: true}
  stats: {rate: stat}
  flaws: {pick: flaw}
  merits: {pick: merit}
  tutor: {pick: tutor, single: true, required: house == elm}
  spells: {pick: spell, limit: house.seats}
budgets:
  coins: {allowed: house.purse}
formulas:
  merit_points: sum(m.points for m in merits where not m.granted)
  flaw_points: sum(f.points for f in flaws)
  is_modest:
    inputs: {most: int}
    value: all(most >= stats[s] for s in entries.stat)
checks:
  balance: merit_points <= flaw_points
  modesty: is_modest(5) and count(flaws) >= 0
stages:
  entry:
    buy:
      house: {}
      stats: {pay: {coins: 1}}
      flaws: {}
      merits: {}
      tutor: {}
      spells: {}
  terms:
    repeats: true
    buy:
      merits: {limit: 2}
      flaws: {}
    checks:
      few_flaws: house == oak or count(flaws) <= 1
      lopsided:
        rule: stats.wit - stats.grit <= 4
        shows:
          - {name: "Lead of {{ s }}", for: s in entries.stat, when: s == wit, used: "stats[s] - stats.grit", of: 4}
          - {used: flaw_points}
