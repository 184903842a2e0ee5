rulebook: ranma
name: Sumire
notes: A gymnast who fell into two springs, which take turns, and who never learned to entangle.

start:
  role: combatant
  attributes: {strength: 2, dexterity: 1}
  techniques: {kick: 1}
  style: rhythmic_gymnastics
  fuel: {health: 10, chi: 2, willpower: 8}
  maneuvers: [power_kick, {crossover_attack: {basic_maneuver: power_kick}}]
  curse:
    cat: {size: tiny, others: [raven], blend: alternating, attribute_changes: {strength: -2, dexterity: 3}}
  weapons: [ribbon]
