rulebook: ranma
name: Dae
notes: A healer of the Terrato school, which has given her command of earth.

start:
  role: combatant
  attributes: {strength: 1, dexterity: 1, stamina: 2}
  techniques: {focus: 3}
  backgrounds: {elemental: 3}
  style: {terrato: earth_elemental}
  fuel: {health: 10, chi: 3, magic: 3, willpower: 4}
  maneuvers:
    - elemental_effect: {of: a fist of stone, copies: power_punch, fuel_cost: 2}
  special_maneuvers:
    - {name: Warm Clay, technique: focus, effects: {heal: 3, heal_aggravated: 1}}
