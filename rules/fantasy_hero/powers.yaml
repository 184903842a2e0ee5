kinds:
  power:
    text: A spell or an ability, built by the player from the base game.
    custom: true
    repeat: custom
    fields:
      power: {type: optional power_type, text: Needed only where a house rule turns on it.}
      base: {type: int, min: 1, text: The cost before any modifier.}
      level_cost: {type: optional int, min: 1, text: "For skill levels, the base cost of one."}
      mental: {type: optional bool, text: "A mental power, as Telekinesis may be."}
      continuing_charge: optional bool
      advantages: optional list of pick of advantage
      limitations: optional list of pick of limitation
    derived:
      active_points:
        text: How strong it is, with its advantages.
        value: active_cost(base, sum(counted_value(advantage) for advantage in advantages))
      real_points:
        text: What it costs, after its limitations.
        value: max(1, real_cost(active_points, sum(limitation.value for limitation in limitations)))
      attack_value:
        text: What it attacks with.
        value: if mental then effective(figures.ecv) else effective(figures.ocv)
      half_phases:
        text: The least time that it takes to cast.
        value: if any(it in limitations for it in [gestures, incantations, extra_time_half_phase]) then 1 else 0
    bonuses:
      - {add: base, to: derived.mental_defense, when: power == entries.power_type.mental_defense}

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
    value: power.real_points
