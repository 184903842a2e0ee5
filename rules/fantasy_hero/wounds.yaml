formulas:
  body_taken:
    text: Defenses come off before the Body multiplier.
    inputs: {body: int, defense: int, multiplier: {type: number, default: 1}}
    value: round_cost(max(0, body - defense) * multiplier)
    rulings: [halves_in_combat]
  stun_taken:
    text: Defenses come off after the Stun multiplier. Each point of Body lost costs one of Stun at least.
    inputs: {damage: int, multiplier: number, defense: int, body_lost: {type: int, min: 0}}
    value: max(body_lost, round_cost(damage * multiplier) - defense)
    rulings: [halves_in_combat]
  wound:
    text: What one blow does to a hero whose full Body is `body`.
    inputs: {damage: int, body: int}
    gives: one of none, impairing, disabling
    value: if damage > body then disabling else if damage > body / 2 then impairing else none
  is_bleeding:
    inputs: {current_body: int}
    value: current_body <= 0
  bleeding_per_turn: {value: 1, text: Body lost after each segment 12.}
  endurance_left:
    text: A hero who is bleeding has none.
    inputs: {endurance: int, current_body: int}
    value: if is_bleeding(current_body) then 0 else endurance
  is_dead:
    text: Judged after segment 12.
    inputs: {current_body: int, body: int}
    value: current_body <= -body
  unconsciousness_step: {value: 10, text: The Stun between one level of unconsciousness and the next.}
  unconsciousness_level:
    text: At level 0 a hero recovers as usual. Each further level is one step down the base game's chart.
    inputs: {current_stun: int, con: int}
    let: {depth: "max(0, -current_stun - con)"}
    value: ceil(depth / unconsciousness_step)
