# What the variant changes in the base game. Each key is the address of one rule.

change:
  tables.experience_prices.rows.attribute.first_point: 10
  stages.experience.buy.attributes:
    requires:
      rule: current > 0 or gm("has had a change of life that brings a first point of this attribute")
      reads: the GM confirms a change of life, if it is the attribute's first point
  formulas.days_per_aggravated_point: 2
  rolls.action.result: if pool == 0 then 0 else net_successes + willpower

  # Adds are always in play, and are bought like the points of their trait.
  sections.adds.requires:
    rule: rating(this) >= rating_for_adds
    message: An add needs its trait at {{ rating_for_adds }} or more.
  formulas.most_adds.value: 8
  stages.experience.buy.adds.pay.experience: trait_price(this, current)
  stages.experience.buy.adds.reads: what a point of its trait would cost at the same rating
  options.adds.text: Adds are always in play here. Naming this option does no harm.

  rulings.new_attribute_price.reading: >-
    This variant replaces both with {{ point_price(attribute, 0) }}.
  rulings.price_of_an_add:
    problem: The variant prices adds level by level, but its chapter on their limits is missing.
    reading: >-
      They go up to {{ most_adds }}, like traits. The first add costs what the trait's first point
      does, the second what its second does, and so on, Enhanced Attribute included. The trait must
      still be at {{ rating_for_adds }} or more.

examples:
  - text: Three adds in Dexterity cost 10, 4 and 8.
    formula: sum(trait_price(dexterity, owned) for owned in 0..2)
    gives: 22
    about: sections.adds
  - text: The first add in a knowledge costs as much as a new knowledge.
    formula: trait_price(history, 0)
    gives: 3
    about: sections.adds
  - {formula: aggravated_healing_days(3), gives: 6, about: formulas.aggravated_healing_days}
  - text: With no dice, even Willpower does not help.
    roll: action
    inputs: {pool: 0, willpower: 2}
    faces: []
    gives: 0
  - text: Satomi, whose critical roll is the worked example, with her three adds.
    sheet: sheets/satomi.yaml
    valid: true
  - text: Toshi's first point of Strength is legal, with a notice that the Storyteller must agree.
    sheet: sheets/toshi.yaml
    valid: true
    about: stages.experience
