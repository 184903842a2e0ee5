kinds:
  characteristic:
    text: The primary characteristics and their costs are those of the base game.
    rulings: [base_game]
    fields:
      cost: {type: number, text: "The price of one point, which is never rounded."}

entries:
  characteristic:
    str: {name: Strength, cost: 1}
    dex: {name: Dexterity, cost: 3}
    con: {name: Constitution, cost: 2}
    body: {name: Body, cost: 2}
    int: {name: Intelligence, cost: 1}
    ego: {name: Ego, cost: 2}
    pre: {name: Presence, cost: 1}
    com: {name: Comeliness, cost: 1/2}

formulas:
  human_maximum: {value: 20, text: From the base game., rulings: [base_game]}
  racial_maximum:
    inputs: {characteristic: characteristic}
    value: human_maximum + race.characteristics[characteristic]
  base_below_maximum: 10
  racial_base:
    text: Where a characteristic starts, at no cost.
    inputs: {characteristic: characteristic}
    value: racial_maximum(characteristic) - base_below_maximum

derived:
  mental_defense:
    text: Everyone has this much. The [[power_type.mental_defense|power]] adds to it.
    value: round_benefit(characteristics.ego / 5)
    rulings: [mental_defense_points]
