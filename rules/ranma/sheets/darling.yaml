rulebook: ranma
name: Momo
notes: Everybody's darling, whose cooking and manners never fail.

creation:
  role: noncombatant
  attributes: {charisma: 5, appearance: 6}
  abilities: {cooking: 4, etiquette: 2}
  tokens: [benefit_of_doubt, kawaii_invincibility]

freebies:
  levels: [background_character]
  upgrades: [bonus_token]
  tokens: [{practice: cooking}, made_perfect]

experience:
  - earned: 45
    levels:
      - main_cast: {abilities: {etiquette: 2}}
      - prominent: health
    tokens: [{perfection_applied: etiquette}, fate_bonus]
