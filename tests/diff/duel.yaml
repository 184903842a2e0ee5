id: duel
title: Duel
version: "1"
kinds:
  skill: {}
  feat:
    fields: {cost: int, reach: optional int, school: optional skill}
entries:
  skill: {lore: {}, blade: {}}
  feat:
    parry: {cost: 1, school: blade, text: Turn a blow aside.}
    riposte: {cost: 2, requires: parry and skills.blade >= 2, text: "Strike after a [[parry]]."}
    scholar: {cost: 2, grants: [{add: 1, to: skills.lore}]}
    brute: {cost: 1, excludes: scholar}
    focus: {cost: 1, choices: {skill: skill}, requires: trained}
sections:
  skills: {rate: skill, max: 5}
  feats: {pick: feat}
budgets:
  points: {allowed: 12}
stages:
  creation:
    buy:
      skills: {pay: {points: rank_price(new)}}
      feats: {pay: {points: cost}}
formulas:
  trained: skills.blade >= 1
derived:
  guard: 10 + skills.blade
tables:
  rank_price: {key: {from: 1, to: 5}, rows: {1-2: 2, 3-5: 3}}
rolls:
  strike: {inputs: {bonus: int}, result: d20 + bonus}
