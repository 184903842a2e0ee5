rulebook: ranma
name: Hana
notes: The founder of a style whose bonus is a favoured weapon. She is a little mad herself.

start:
  role: combatant
  flaws: [{crazy: 2}]
  style:
    name: Rainy Day Fencing
    emphasis: [weapons, speed]
    chi: 5
    willpower: 5
    favoured_weapon: umbrella
  fuel: {health: 10, chi: 5, willpower: 5}
  weapons: [umbrella]
