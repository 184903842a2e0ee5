derived:
  combat_prowess:
    text: What a fighter adds to the die, and also how much punishment they can take.
    value: max(attributes.combat_techniques, floor(attributes.strength / 2))

formulas:
  damage_per_round:
    text: The prowess lost by whoever loses a round.
    value: 1
  group_prowess:
    text: Several fighters on one side roll as one.
    inputs: {members: list of int}
    value: sum(members)
  fighting_total:
    text: What a fighter adds to the die in this round.
    value: pools.prowess + sum(call.bonus for call in calls)
