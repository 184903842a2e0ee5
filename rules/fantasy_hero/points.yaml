budgets:
  points:
    name: Character points
    allowed: base_points + disadvantage_points + story + inheritance(inherited_experience) + earned
    reads: >-
      {{ base_points }}, plus your disadvantages, your background story, half of any inherited
      experience and all that you earn

kinds:
  disadvantage:
    text: A drawback from the base game, which gives its points to the hero.
    custom: true
    repeat: custom
    fields:
      points: {type: int, min: 0}
      lowered_maximum: {type: optional characteristic, text: "The maximum that it lowers, if any."}
    checks:
      no_lowered_maximum:
        rule: not given(lowered_maximum)
        message: A lowered maximum is no disadvantage here. Make it part of the race.
        text: A lowered maximum belongs to a race, and is no disadvantage.

checks:
  disadvantage_total:
    rule: disadvantage_points <= disadvantage_limit
    message: >-
      The disadvantages come to {{ disadvantage_points }} points, and the limit is
      {{ disadvantage_limit }}.
    about: disadvantages

formulas:
  base_points: 75
  story_limit: 10
  disadvantage_limit: 75
  disadvantage_points: sum(disadvantage.points for disadvantage in disadvantages)
  inheritance:
    text: What a dead hero's experience is worth to the next one.
    inputs: {experience: {type: int, min: 0}}
    value: floor(experience / 2)
    rulings: [odd_inheritance]
  round_cost:
    text: From the base game. A half goes the player's way, which for a cost is down.
    inputs: {cost: number}
    value: round_half_down(cost)
    rulings: [base_game]
  round_benefit:
    text: From the base game. A half goes the player's way, which for a benefit is up.
    inputs: {benefit: number}
    value: round_half_up(benefit)
    rulings: [base_game]
