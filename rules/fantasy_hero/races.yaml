kinds:
  race:
    text: Written or approved by the GM before play.
    rulings: [lost_packages]
    custom: true
    fields:
      characteristics:
        name: Shifts of the maxima
        type: optional map of characteristic to int
        min: -9
        text: How far each maximum lies above or below the human one.
      powers: {type: int, min: 0, default: 0, text: The cost of the race's powers.}
  package:
    text: A culture or an archetype, put together as in the base game.
    rulings: [lost_packages]
    custom: true
    repeat: custom
    fields:
      cost: {type: int, min: 0}
      bonus: {type: int, min: 0, default: 0, text: Comes off the cost. It is no disadvantage.}
    checks:
      bonus_within_cost:
        rule: bonus <= cost
        message: A bonus of {{ bonus }} is more than the package's cost of {{ cost }}.

formulas:
  shift_cost:
    text: A raised maximum costs the full price, and a lowered one gives half of it back.
    inputs: {characteristic: characteristic, shift: int}
    let: {full_price: shift * characteristic.cost}
    value: if shift > 0 then full_price else full_price / 2
  race_cost:
    text: What a race's shifts of the maxima and its powers come to, and 1 at least.
    inputs: {race: race}
    let:
      shifts: >-
        sum(shift_cost(characteristic, race.characteristics[characteristic])
        for characteristic in entries.characteristic)
    value: max(1, round_cost(shifts + race.powers))
    rulings: [race_rounding]
