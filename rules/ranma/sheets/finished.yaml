rulebook: ranma
name: Goro
notes: >-
  Copied from a paper sheet that kept no history. `start` lists him as he stands, with everything that
  his role, style and belt gave him, and play goes on from there.

start:
  role: combatant
  attributes:
    strength: 6
    dexterity: 3
    stamina: 5
    charisma: 3
    manipulation: 1
    appearance: 4
    perception: 2
    intelligence: 2
    wits: 2
  abilities: {dodge: 3, intimidation: 3, climbing: 3, survival: 5, repairs: 2, geography: 2}
  techniques: {punch: 5, block: 3, grab: 3, focus: 5, throwing: 3, crushing: 2}
  backgrounds: {companion: 2, family: 3}
  flaws:
    - bad_direction_sense: 5
    - shy
  merits:
    - unstoppable
    - enhanced_attribute: strength
  style: {hibiki: strength}
  levels:
    - white_belt
    - green_belt: focus
  fuel: {health: 14, chi: 4, willpower: 3}
  upgrades: [rage]
  maneuvers: [power_punch, grapple, san_he, {signature_weapon: umbrella}]
  special_maneuvers:
    - {name: Gloom Burst, technique: focus, rage: true, effects: {ranged: 1, knockdown: 1, damage: 1}}
  curse: piglet
  weapons: [umbrella]
  budgets: {experience: 7}

experience:
  - earned: 12
    attributes: {strength: 7}
