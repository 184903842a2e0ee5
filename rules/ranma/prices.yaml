# The price lists for freebies and experience. Upgrades and special maneuvers state their own.

tables:
  freebie_price:
    text: What one point, one level or one special maneuver costs in freebies.
    key:
      name: Purchase
      type: >-
        one of attribute, ability, technique, background, health, other_fuel, level,
        maneuver_point, special_maneuver
    value: {type: int, name: Freebies}
    rows:
      attribute: 5
      ability: 2
      technique: 5
      background: 1
      health: 3
      other_fuel: 1
      level: 15
      maneuver_point: 4
      special_maneuver: 10

  experience_prices:
    text: The figures from which [[formulas.point_price|each point's price]] is worked out.
    key:
      name: Rating
      type: one of attribute, ability, technique, background, other_fuel
    columns: {first_point: int, multiplier: int, superhuman_multiplier: int}
    rows:
      attribute: {first_point: 8, multiplier: 4, superhuman_multiplier: 6}
      ability: {first_point: 3, multiplier: 2, superhuman_multiplier: 4}
      technique: {first_point: 3, multiplier: 3, superhuman_multiplier: 5}
      background: {first_point: 4, multiplier: 3, superhuman_multiplier: 3}
      other_fuel: {first_point: 6, multiplier: 1, superhuman_multiplier: 1}
    rulings: [new_attribute_price, above_five]

  level_price:
    text: The experience that it takes to reach a level from the one below. The first is free.
    key: {name: Level, from: 1, to: 5}
    value: {type: int, name: Experience}
    rows: {1: 0, 2-3: 15, 4-5: 30}

formulas:
  highest_human_rating: 5
  health_price: {text: The experience that a point of Health costs., value: 3}
  maneuver_point_price: {text: The experience that each point of a basic maneuver costs., value: 4}

  point_price:
    text: The experience that raises a rating by one.
    inputs:
      bought: one of attribute, ability, technique, background, other_fuel
      current_rating: {type: int, min: 0}
    value: >-
      if current_rating == 0 then experience_prices(bought).first_point
      else if current_rating < highest_human_rating
      then current_rating * experience_prices(bought).multiplier
      else current_rating * experience_prices(bought).superhuman_multiplier
    rulings: [above_five]

  trait_price:
    text: The experience that raises an attribute, an ability or a technique by one.
    inputs: {trait: trait, current_rating: {type: int, min: 0}}
    value: >-
      if trait in entries.attribute then point_price(attribute, current_rating)
      else if trait in entries.ability then point_price(ability, current_rating)
      else point_price(technique, current_rating)

rulings:
  new_attribute_price:
    problem: The experience table lists a new attribute twice, once at 8 and once at 7.
    reading: The first figure stands.
  above_five:
    problem: Traits cost more "above 5", which could mean the old rating or the new one.
    reading: >-
      It means the new one. An attribute costs {{ point_price(attribute, 4) }} from 4 to 5, and
      {{ point_price(attribute, 5) }} from 5 to 6.

examples:
  - {formula: "point_price(attribute, 4)", gives: 16, about: formulas.point_price}
  - {formula: "point_price(attribute, 5)", gives: 30, about: formulas.point_price}
  - {formula: "trait_price(cooking, 0)", gives: 3, about: formulas.trait_price}

claims:
  prices_never_fall:
    text: After the first point, a trait's next point never costs less than the one before.
    for: {trait: entries.attribute + entries.ability + entries.technique, current: 2..highest_trait}
    holds: trait_price(trait, current) >= trait_price(trait, current - 1)
  levels_never_get_cheaper:
    text: A level never costs less than the one below it.
    for: {rank: 2..5}
    holds: level_price(rank) >= level_price(rank - 1)
