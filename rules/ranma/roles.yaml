# The two sorts of character, and what each starts with.

kinds:
  role:
    fields:
      health: int
      willpower: {type: int, default: 0}
      technique_points: int
      maneuver_points: {type: int, default: 0}
      starting_special_maneuvers: {type: int, default: 0}
      starting_tokens: {type: int, default: 0}
      freebie_points: int
    grants:
      - {add: health, to: fuel.health}
      - {add: willpower, to: fuel.willpower, when: willpower > 0}

entries:
  role:
    combatant:
      text: A martial artist, with a style that supplies fuel and a repertoire of maneuvers.
      health: 10
      technique_points: 20
      maneuver_points: 8
      starting_special_maneuvers: 1
      freebie_points: 20
      grants: [{give: white_belt, to: levels}]
    noncombatant:
      text: Anyone else. Tokens and a deep purse of freebies make up for the lack of a style.
      health: 8
      willpower: 8
      technique_points: 5
      starting_tokens: 2
      freebie_points: 50
      grants: [{give: extra, to: levels}]
