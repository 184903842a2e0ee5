rulebook: ranma
name: Kaede
notes: An apprentice at the griddle, and Sumire's partner in a crossover.

start:
  role: combatant
  attributes: {strength: 1, dexterity: 1}
  abilities: {cooking: 1}
  techniques: {punch: 1, slashing: 1}
  style: okonomiyaki
  fuel: {health: 10, willpower: 5}
  maneuvers: [super_uppercut, {crossover_attack: {basic_maneuver: super_uppercut}}]
  curse: ever_changing
  weapons: [giant_spatula_carpet_beater]
