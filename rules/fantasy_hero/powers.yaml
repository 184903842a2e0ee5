kinds:
  power:
    text: A spell or an ability, built by the player from the base game.
    custom: true
    repeat: custom
    fields:
      power: {type: optional power_type, text: Needed only where a house rule turns on it.}
      base: {type: int, min: 1, text: The cost before any modifier.}
      advantages: optional list of pick of advantage
      limitations: optional list of pick of limitation

formulas:
  active_cost:
    text: From the base game.
    inputs: {base: int, advantages: number}
    value: round_cost(base * (1 + advantages))
    rulings: [base_game]
  real_cost:
    text: From the base game.
    inputs: {active: int, limitations: number}
    value: round_cost(active / (1 + limitations))
    rulings: [base_game]
  power_cost:
    text: What a hero pays for a power.
    inputs: {power: power}
    let:
      advantages: sum(counted_value(advantage) for advantage in power.advantages)
      limitations: sum(limitation.value for limitation in power.limitations)
    value: max(1, real_cost(active_cost(power.base, advantages), limitations))
