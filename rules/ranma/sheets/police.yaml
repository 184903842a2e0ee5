rulebook: ranma
name: Officer Mori
notes: A patrolman with a baton, and a sidekick whose sheet is linked to his.

start:
  role: combatant
  attributes: {strength: 1, dexterity: 1}
  techniques: {punch: 1}
  backgrounds: {sidekick: 1}
  style: police_riot_fu
  fuel: {health: 10, chi: 5, willpower: 5}
  weapons: [tonfa]

state:
  follower: kendo.yaml
