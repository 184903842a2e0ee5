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

- name: A duel on a d100 is still solved exactly
  rulebook: maniakku
  odds: duel
  inputs: {a: 15, b: 15, die: 100}
  outcomes: {"false": "1/2", "true": "1/2"}

# On a d2, 2 against 1 wins a round 3 times in 4 and ties otherwise.
- name: A side that can only win or tie wins in the end
  rulebook: maniakku
  odds: duel
  inputs: {a: 2, b: 1, die: 2}
  outcomes: {"true": 1}

# On a d3, 2 against 1 wins 6 rounds to 1 lost, and then 1 against 1 is even: 6/7 + 1/14.
- name: A stronger side that loses a round fights on as an equal
  rulebook: maniakku
  odds: duel
  inputs: {a: 2, b: 1, die: 3}
  outcomes: {"false": "1/14", "true": "13/14"}

- name: The first face of a contest is the first side's
  rulebook: maniakku
  roll: contest
  inputs: {a: 1, b: 3}
  faces: [6, 3]
  result: 1

- name: A likely typo is legal, and is not the attribute that it resembles
  sheet:
    rulebook: maniakku
    creation: {attributes: {strenght: 6, combat_techniques: 1}}
  valid: true
  character: {attributes: {strenght: 6, strength: 0}, combat_prowess: 1}

- name: Experience takes an attribute past 10
  sheet:
    rulebook: maniakku
    creation: {attributes: {strength: 10}}
    experience: [{earned: 221, attributes: {strength: 12}}]
  valid: true
  budgets: {experience: {allowed: 221, spent: 221}}
  character: {combat_prowess: 6}

- name: The special attribute that crosses the ten points is the one to blame
  sheet:
    rulebook: maniakku
    creation: {attributes: {looks: 8}, special_attributes: [{reputation: 3}, {c_ko_syndrome: 1}]}
  valid: false
  at: creation.special_attributes.0
