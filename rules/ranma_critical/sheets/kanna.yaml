rulebook: ranma_critical
name: Kanna
notes: A dishonourable fighter, whose one special maneuver leaves wounds that last.

start:
  role: combatant
  techniques: {focus: 3}
  style: saotome
  fuel: {health: 10, chi: 5, willpower: 5}
  special_maneuvers:
    - {name: Chi Needle, technique: focus, effects: {other: 6}, aggravating: true, healing_days: 5}
