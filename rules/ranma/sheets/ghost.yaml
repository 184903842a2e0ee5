rulebook: ranma
name: Yurei
notes: The late and quite mad master of a Ruu Dynasty temple.

start:
  role: combatant
  attributes: {perception: 1, intelligence: 1}
  techniques: {focus: 1}
  backgrounds: {ghost: 5}
  flaws: [{crazy: 2}]
  style: ruu_dynasty
  fuel: {health: 10, chi: 5}
  maneuvers: [project_aura]
