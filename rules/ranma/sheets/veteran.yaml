rulebook: ranma
name: Master Fude
notes: The founder of a school of her own, after a long campaign with both optional rules.
options: [trade_in, adds]

creation:
  role: combatant
  attributes:
    strength: 2
    dexterity: 5
    stamina: 2
    charisma: 2
    manipulation: 1
    appearance: 1
    perception: 4
    intelligence: 4
    wits: 3
  abilities:
    dodge: 3
    expression: 4
    insight: 2
    meditation: 4
    culture: 4
    elemental_mystic_lore: 3
  techniques: {throwing: 2, parry: 4, slashing: 5, thrusting: 3, feint: 2, energy: 4}
  backgrounds: {buildings: 2, energy_gathering: 1, artifact: 1}
  flaws: [power_item, overconfident]
  merits: [calm_heart, reputation]
  style:
    name: Combat Calligraphy
    emphasis: [weapons, magic]
    chi: 3
    magic: 5
    willpower: 2
    theme: Ink, brushes and words that come true
    bonus: Her brushes never run dry.
  trade: {attribute_points: 2}
  maneuvers:
    - signature_weapon: brush
    - weapon_trick: brush
    - illusory_attack
    - paired_weapons
  special_maneuvers:
    - {name: First Stroke, technique: slashing, effects: {damage: 3, speed: 3}}
  weapons:
    - quarterstaff: exceptional_speed

freebies:
  fuel: {health: 13, chi: 8, magic: 10}
  special_maneuvers:
    - {name: Ink Cloud, technique: energy, effects: {ranged: 1, other: 3}}

experience:
  - earned: 24
    levels:
      - green_belt: energy
    special_maneuvers:          # a known name at a higher level is an upgrade
      - {name: First Stroke, level: 2, technique: slashing, effects: {damage: 4, speed: 4}}
  - earned: 30
    backgrounds: {energy_gathering: 2}
    levels: [brown_belt]
    special_maneuvers:
      - {name: First Stroke, level: 3, technique: slashing, effects: {hits_three_times: 1, speed: 2}}
  - earned: 40
    maneuvers: [light_feet]
    special_maneuvers:
      - {name: Seal Script, level: 2, technique: energy, effects: {immobilize: 1, ranged: 1, speed: 1}}
  - earned: 60
    levels: [black_belt]
    adds: {slashing: 1}
    specializations:
      - slashing: brush
