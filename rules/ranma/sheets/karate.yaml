rulebook: ranma
name: Ryu
notes: A hot-tempered Brown Belt, with five special maneuvers that all depend on his headband.

start:
  role: combatant
  attributes: {strength: 1, dexterity: 1, intelligence: 2}
  abilities: {cooking: 4, insight: 1, scout: 1, repairs: 1}
  techniques: {punch: 3, kick: 3, focus: 1}
  flaws: [horrible_cook, power_item, bad_luck]
  merits: [second_wind, desperation]
  style: karate
  levels: [white_belt, {green_belt: focus}, brown_belt]
  fuel: {health: 14, chi: 1, willpower: 4}
  special_maneuvers:
    - {name: Twin Fangs, technique: punch, rage: true, effects: {hits_twice: 1, speed: 2}}
    - {name: Red Mist, level: 2, technique: punch, rage: true, effects: {fury: 1}}
    - {name: Left and Right, technique: punch, effects: {hits_twice: 1, damage: 2}, split: [0, 2]}
    - {name: Iron Palm, technique: punch, effects: {to_hit: 1, immobilize: 1}, favourite: true}
    - name: Falling Star
      technique: kick
      effects: {air_only: 1, condition: 1, interrupt: 1, augmentative: 1, damage: 1}
