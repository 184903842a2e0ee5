kinds:
  feat: {fields: {cost: {type: int, default: 1}}}
  skill: {}
entries:
  feat: {dodge: {}, parry: {}, riposte: {requires: parry, cost: 3}}
  skill: {lore: {}, stealth: {}}
sections:
  skills: {rate: skill, max: 5}
  feats: {pick: feat}
budgets:
  points: {allowed: 10}
stages:
  creation:
    buy:
      skills: {pay: {points: 1}}
      feats: {pay: {points: cost}}
