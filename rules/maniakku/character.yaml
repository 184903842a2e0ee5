sections:
  earned: {name: Experience earned, number: int, min: 0}
  attributes: {rate: attribute, open: true}
  special_attributes: {pick: special_attribute}
  calls: {name: Called this round, pick: call, play: true, resets: round}

stages:
  creation:
    rulings: [peewee]
    buy:
      attributes: {pay: {points: 1}}
      special_attributes: {pay: {points: cost}}
  experience:
    text: One step for each adventure.
    repeats: true
    buy:
      earned: {}
      attributes:
        pay: {experience: attribute_price(current)}
        reads: >-
          {{ attribute_price(0) }} experience for a new attribute, and then the current rating squared

budgets:
  points: {allowed: starting_points, until: creation, leftover: warn}
  experience: {allowed: earned}

formulas:
  starting_points: 10
  attribute_price:
    text: The experience that one more point of an attribute costs.
    inputs: {current: {type: int, min: 0}}
    value: if current == 0 then 10 else current ^ 2
    rulings: [squared_price]
