rulebook: ranma_critical
name: Hibiki Satomi
notes: The swordswoman of the worked example. All but her Dexterity, Slashing and adds is invented.

creation:
  role: combatant
  attributes:
    strength: 3
    dexterity: 5
    stamina: 3
    charisma: 3
    appearance: 3
    perception: 3
    intelligence: 2
    wits: 4
  abilities: {alertness: 2, dodge: 4, intimidation: 3, acrobatics: 3, survival: 4, style_lore: 4}
  techniques: {punch: 4, kick: 3, block: 3, athletics: 3, focus: 3, parry: 2, slashing: 2}
  backgrounds: {sensei: 2, family: 3}
  flaws:
    - bad_direction_sense: 2
  merits:
    - rival: her cousin
  style: {hibiki: strength}
  maneuvers: [jump, power_punch, pounce, light_feet]
  special_maneuvers:
    - {name: Family Quarrel, technique: focus, rage: true, effects: {ranged: 1, speed: 3}}
  weapons: [katana]

freebies:
  attributes: {strength: 5}
  fuel: {health: 14, chi: 4}

experience:
  - earned: 22
    adds: {dexterity: 3}
  - earned: 10
    attributes: {manipulation: 1}
