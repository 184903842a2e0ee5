# What attributes, abilities and techniques share: their scale, specializations and adds.

kinds:
  trait:
    text: An attribute, an ability or a technique. Each point is one die.
    any_of: [attribute, ability, technique]
  category:
    plural: Categories
    text: A group of attributes or abilities, which gets its starting points together.

entries:
  category:
    physical: {text: Attributes of the body.}
    social: {text: Attributes for dealing with people.}
    mental: {text: Attributes of the mind.}
    talents: {text: Abilities that come by nature.}
    skills: {text: Abilities that come by practice.}
    knowledges: {text: Abilities that come by study.}

options:
  adds:
    text: Experience can buy adds, which make each die of a strong trait count higher.

formulas:
  attribute_categories: distinct(attribute.category for attribute in entries.attribute)
  ability_categories: distinct(ability.category for ability in entries.ability)
  highest_trait: {value: 8, rulings: [ratings_stop_at_eight]}
  rating_to_specialize: 4
  rating_for_adds: 5
  most_adds: {text: The most adds that a player's character has in one trait., value: 1}

tables:
  rating_scale:
    text: What a trait's rating means.
    key: {name: Rating, from: 0}
    value: {type: text, name: Meaning}
    rows:
      0: Abysmal
      1: Poor
      2-3: Average
      4: Good
      5: Exceptional
      6: Phenomenal
      7-8: Superhuman
      9+: Godlike
    rulings: [ratings_stop_at_eight]

rulings:
  ratings_stop_at_eight:
    problem: Ratings are said to run from 0 to 8, yet the scale has a name for "9+".
    reading: A character's traits stop at {{ highest_trait }}.
  price_of_an_add:
    problem: >-
      An add has the "same experience cost" as its trait, but at which rating? And it is only
      "normally" limited to one.
    reading: >-
      It costs what the trait's next point would, even at {{ highest_trait }}, and Enhanced
      Attribute halves that too. The trait must be at {{ rating_for_adds }} or more, and the limit
      is {{ most_adds }}.
