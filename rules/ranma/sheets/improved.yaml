rulebook: ranma
name: Ken
notes: A boxer who has improved a basic maneuver and a special one.

start:
  role: combatant
  attributes: {strength: 5, dexterity: 4, stamina: 4, perception: 3, wits: 3}
  techniques: {punch: 5, block: 4}
  style: saotome
  fuel: {health: 10, chi: 5, willpower: 5}
  maneuvers: [power_punch]
  special_maneuvers:
    - {name: Anvil Drop, technique: punch, effects: {damage: 4, knockdown: 1}}

experience:
  - earned: 24
    maneuvers:
      - improved_attack: {basic_maneuver: power_punch}
      - improved_attack: {special_maneuver: Anvil Drop}
