# The pools of points that pay for things. Trading in (trading.yaml) takes from the starting ones.

budgets:
  attribute_points:
    name: Attribute points
    allowed: starting_attribute_points
    until: creation
    leftover: warn
  ability_points:
    name: Ability points
    allowed: starting_ability_points
    until: creation
    leftover: warn
  technique_points:
    name: Technique points
    allowed: role.technique_points
    until: creation
    leftover: warn
  background_points:
    name: Background points
    allowed: starting_background_points
    until: creation
    leftover: warn
  maneuver_points:
    name: Maneuver points
    allowed: role.maneuver_points
    until: freebies
    leftover: warn
    rulings: [leftover_maneuver_points]
  starting_special_maneuver:
    name: Starting special maneuver
    allowed: role.starting_special_maneuvers
    until: creation
    leftover: warn
    rulings: [unused_special_maneuver]
  freebies:
    allowed: role.freebie_points + trade_proceeds
    until: freebies
    leftover: warn
  experience:
    allowed: earned

rulings:
  leftover_maneuver_points:
    problem: The book does not say what becomes of starting maneuver points that are left over.
    reading: >-
      They last through the freebies step, where they are used before any freebies.
      Then they are gone.
  unused_special_maneuver:
    problem: The book does not say whether the starting special maneuver can be saved for later.
    reading: It cannot. Take it at creation, trade it in, or lose it.
