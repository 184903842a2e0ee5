rulebook: ranma
name: Mei
notes: A kung fu student, new to town, who has spent every starting point.

creation:
  role: combatant
  attributes:
    strength: 3
    dexterity: 5
    stamina: 3
    charisma: 2
    manipulation: 1
    appearance: 3
    perception: 4
    intelligence: 2
    wits: 3
  abilities:
    alertness: 3
    dodge: 4
    insight: 2
    acrobatics: 4
    meditation: 3
    culture: 2
    style_lore: 2
  techniques: {punch: 4, kick: 5, block: 3, grab: 1, athletics: 4, focus: 3}
  backgrounds: {sensei: 3, family: 2}
  flaws:
    - shy
    - phobia: {points: 2, of: cats}
    - bad_luck
  merits:
    - perfect_balance
    - enhanced_attribute: dexterity
  style: kung_fu
  maneuvers: [jump, high_jump, power_kick, balance]
  special_maneuvers:
    - {name: Crane Storm, technique: kick, effects: {damage: 4, usable_in_air: 1}}
  specializations:
    - kick: aerial
  curse: crane
  weapons: [quarterstaff]

freebies:
  attributes: {strength: 4, dexterity: 6}     # always the new rating
  abilities: {cooking: 1}
  fuel: {health: 12, chi: 7}
