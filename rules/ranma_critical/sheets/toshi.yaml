rulebook: ranma_critical
name: Toshi
notes: A bookworm who had no Strength at all, until the day that he held up a falling shelf.

creation:
  role: noncombatant
  attributes: {perception: 4, intelligence: 6, wits: 1}
  abilities: {history: 4, culture: 4}
  tokens: [{practice: history}, made_perfect]

freebies:
  upgrades: [bonus_token]
  tokens: [{perfection_applied: culture}]

experience:
  - earned: 10
    attributes: {strength: 1}
