title: Harbour
version: "1.0"
licence: CC0-1.0
text: Sailors and their feats. <!-- the smuggler is the harbour master -->
chapters:
  welcome: {file: welcome.md}
kinds:
  stat: {}
  skill: {}
  feat:
    fields:
      cost: {type: int, default: 1}
entries:
  stat: {grit: {}, wits: {}}
  skill: {rigging: {}}
  feat:
    sea_legs: {bonuses: [{add: 1, to: guard}]}
    brawler: {cost: 2, requires: stats.grit >= 2}
    lookout: {cost: 2}
    navigator: {cost: 3}
    parrot: {retired: true}
paths:
  feat: [[lookout, navigator]]
sections:
  stats: {rate: stat, base: 1, max: 4}
  skills: {rate: skill, max: 4}
  feats: {pick: feat}
budgets:
  points: {allowed: 12}
checks:
  green: {rule: "seasoned or not feats.brawler", severity: notice}
derived:
  guard: stats.wits + 1
formulas:
  seasoned: stats.grit >= 2
rolls:
  haul: 2d6 + stats.grit
stages:
  creation:
    buy:
      stats: {pay: {points: 2}}
      skills: {pay: {points: 1}}
      feats: {pay: {points: cost}}
