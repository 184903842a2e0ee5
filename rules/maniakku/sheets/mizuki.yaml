rulebook: maniakku
name: Mizuki
notes: An exchange student from much further away than her papers say.
creation:
  attributes: {combat_techniques: 3, strength: 2, flying: 3}
  special_attributes: [{name: Homesick robot butler, cost: 2}]
experience:
  - {earned: 12, attributes: {combat_techniques: 4}}
  - {earned: 8, attributes: {coolness: 1}}
