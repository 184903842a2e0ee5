rulebook: ranma
name: Tate
notes: A beginner at kendo who has sworn to defeat Chiyo, and has spare bokken everywhere.

start:
  role: combatant
  attributes: {strength: 1, dexterity: 1}
  techniques: {slashing: 1}
  flaws: [{stupidity: 5}]
  merits: [{rival: Chiyo}, good_luck]
  style: kendo
  fuel: {health: 10, chi: 1, willpower: 4}
  maneuvers:
    - paired_weapons
    - signature_weapon: {weapon: bokken}
    - weapon_trick: {weapon: bokken}
  weapons: [katana, bokken]
