# The five levels of each role. Their prices are in prices.yaml.

kinds:
  level:
    text: A belt for a combatant, or a place in the cast for a noncombatant.
    fields:
      rank: {type: int, min: 1, max: 5}
      special_maneuvers_allowed: optional int
      new_token_slots: optional int

derived:
  level:
    text: The highest level reached.
    value: max(1, max(reached.rank for reached in levels))

entries:
  level:
    white_belt:
      text: Where every combatant begins.
      rank: 1
      special_maneuvers_allowed: 3
      requires: role == combatant
    green_belt:
      text: You gain a point of Focus or Energy, and can make a double attack.
      rank: 2
      special_maneuvers_allowed: 4
      requires: white_belt
      choices:
        technique:
          type: technique
          where: technique in [focus, energy]
          message: Green Belt raises Focus or Energy.
      grants: [{add: 1, to: "techniques[technique]"}]
    brown_belt:
      text: You can pass your basic maneuvers on to anyone who wants to learn.
      rank: 3
      special_maneuvers_allowed: 5
      requires: green_belt
    black_belt:
      text: >-
        Your special maneuvers gain +{{ black_belt_bonus }} speed and damage, and you can teach them
        within your style.
      rank: 4
      special_maneuvers_allowed: 5
      requires: brown_belt
      bonuses:
        - {add: black_belt_bonus, to: special_speed_bonus}
        - {add: black_belt_bonus, to: special_damage_bonus}
      rulings: [black_belt_limit]
    grand_master:
      text: Students of every style can learn your special maneuvers from you.
      rank: 5
      special_maneuvers_allowed: 6
      requires: black_belt

    extra:
      text: Where every noncombatant begins.
      rank: 1
      requires: role == noncombatant
    background_character:
      text: The audience has started to recognise you.
      rank: 2
      new_token_slots: 1
      requires: extra
    main_cast:
      text: You are in most episodes now, and gain {{ main_cast_points }} points of abilities.
      rank: 3
      new_token_slots: 1
      requires: background_character
      choices:
        abilities:
          type: map of ability to int
          min: 1
          where: sum(abilities) == main_cast_points
          message: Main Cast gives exactly {{ main_cast_points }} points of abilities.
      grants:
        - {add: "abilities[ability]", to: "abilities[ability]", for: ability in abilities}
      rulings: [main_cast_abilities]
    prominent:
      text: Whole plots turn on you, and you gain {{ prominent_points }} Health or Willpower.
      rank: 4
      new_token_slots: 1
      requires: main_cast
      choices:
        fuel:
          type: fuel
          where: fuel in [health, willpower]
          message: Prominent raises Health or Willpower.
      grants: [{add: prominent_points, to: "fuel[fuel]"}]
    main_character:
      text: >-
        The show is about you. Take any token without walking its path. It counts toward later
        tokens, but does not stand in for those before it.
      rank: 5
      requires: prominent
      choices: {token: pick of token}
      grants: [{give: token, to: tokens}]

formulas:
  black_belt_bonus: {name: Black Belt bonus, value: 1}
  main_cast_points: 2
  prominent_points: 2

rulings:
  black_belt_limit:
    problem: Black Belt alone states no number of special maneuvers.
    reading: It keeps the {{ brown_belt.special_maneuvers_allowed }} of Brown Belt.
  main_cast_abilities:
    name: Main Cast's abilities
    problem: Main Cast divides its points between two abilities. Must they differ?
    reading: No. One ability may take them all.
