# More cases for `maniakku`: the corners of its rules and rulings.

- name: A special attribute costs 1 or more
  sheet:
    rulebook: maniakku
    creation: {special_attributes: [{reputation: 0}]}
  valid: false
  at: creation.special_attributes

- name: So does a custom one
  sheet:
    rulebook: maniakku
    creation: {special_attributes: [{name: Curse, cost: 0}]}
  valid: false
  at: creation.special_attributes

- name: A custom special attribute needs its cost
  sheet:
    rulebook: maniakku
    creation: {special_attributes: [{name: Curse}]}
  valid: false
  at: creation.special_attributes

- name: A custom special attribute is taken once
  sheet:
    rulebook: maniakku
    creation: {special_attributes: [{name: Curse, cost: 1}, {name: Curse, cost: 2}]}
  valid: false
  at: creation.special_attributes

- name: Experience is not earned at creation
  sheet:
    rulebook: maniakku
    creation: {earned: 5}
  valid: false
  at: creation.earned

- name: An attribute is never lowered
  sheet:
    rulebook: maniakku
    creation: {attributes: {looks: 3}}
    experience: [{attributes: {looks: 2}}]
  valid: false
  at: experience.0.attributes

- name: An unlisted attribute grows like any other
  sheet:
    rulebook: maniakku
    experience: [{earned: 15, attributes: {flying: 3}}]
  valid: true
  budgets: {experience: {allowed: 15, spent: 15}}

- name: A student with no history goes on from there
  sheet:
    rulebook: maniakku
    start:
      attributes: {procuring: 7, cuteness: 3, flying: 5}
      special_attributes: [{reputation: 4}]
      budgets: {experience: 4}
    experience: [{earned: 5, attributes: {cuteness: 4}}]
  valid: true
  budgets: {experience: {allowed: 9, spent: 9}}

- name: A duel uses the die that the GM chose, and a loser fights on weakened
  rulebook: maniakku
  roll: duel
  inputs: {a: 2, b: 2, die: 20}
  faces: [20, 1, 5, 6, 1, 20, 12, 11]
  result: true
