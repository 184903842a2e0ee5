# The starting points of every character, and how they may be shared out.

tables:
  priorities:
    text: >-
      The most points in the largest, middle and smallest category. A sheet does not name its
      priorities: they follow from what it assigns.
    key: {name: Priority, from: 1, to: 3}
    columns: {attributes: int, abilities: int}
    rows:
      1: {attributes: 11, abilities: 9}
      2: {attributes: 9, abilities: 7}
      3: {attributes: 6, abilities: 4}
  creation_limit:
    text: The highest rating that the starting points may buy.
    key: {name: Trait, type: one of attribute | ability | technique}
    rows: {attribute: 6, ability: 4, technique: 5}
    rulings: [creation_limits]

formulas:
  starting_attribute_points: sum(priorities(priority).attributes for priority in 1..3)
  starting_ability_points: sum(priorities(priority).abilities for priority in 1..3)
  starting_background_points: 5

  points_assigned:
    text: What the current step has put into one category, grants aside.
    inputs: {category: category}
    value: >-
      sum(step.attributes[attribute] for attribute in attributes where attribute.category == category)
      + sum(step.abilities[ability] for ability in abilities where ability.category == category)
  priority_of:
    text: A category's place among its fellows, by the points assigned. A tie goes to the first.
    inputs: {category: category, among: list of category}
    let:
      ahead: count(other for other in among where points_assigned(other) > points_assigned(category))
      tied: "[other for other in among where points_assigned(other) == points_assigned(category)]"
    value: ahead + position(category, tied)
  attribute_totals:
    text: The points in each attribute category, largest first.
    value: reverse(sort(points_assigned(category) for category in attribute_categories))
  ability_totals:
    text: The points in each ability category, largest first.
    value: reverse(sort(points_assigned(category) for category in ability_categories))
  attributes_fit_priorities:
    text: Whether each attribute category is within its place in the [[tables.priorities]].
    value: >-
      all(attribute_totals[priority] <= priorities(priority).attributes for priority in 1..3)
    reads: the attribute categories, largest first, fit the priorities
  abilities_fit_priorities:
    text: Whether each ability category is within its place in the [[tables.priorities]].
    value: >-
      all(ability_totals[priority] <= priorities(priority).abilities for priority in 1..3)
    reads: the ability categories, largest first, fit the priorities

rulings:
  creation_limits:
    problem: >-
      Each step of creation caps its ratings "at this point", without saying when the cap ends.
    reading: It binds only the starting points. Grants and freebies may go past it.
