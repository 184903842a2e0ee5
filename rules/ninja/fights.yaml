times:
  round: {}

derived:
  attacks_per_round: {value: 2 + extra_attacks, rulings: [base_game]}
  armor_class_penalty: {value: 0, text: How much worse than usual your Armor Class is.}

pools:
  attacks: {text: Blocks use them up too., max: attacks_per_round, resets: round}

kinds:
  condition: {}

entries:
  condition:
    off_balance:
      text: A [[circle_kick]] has missed. It lasts until the next round.
      bonuses: [{add: 2, to: armor_class_penalty}]
    owes_an_attack:
      name: Owes an Attack
      text: A [[circle_kick]] missed with no attack left to lose, so the next round pays for it.
    holding_on:
      text: You have caught an opponent's weapon in a [[grappling_block]].
      choices: {opponent: text}
    weapon_caught:
      text: An opponent has hold of your weapon.
      choices: {opponent: text}
    struck_at:
      text: This opponent has had a first blow at you in this round.
      choices: {opponent: text}
      repeat: {per: opponent}

formulas:
  has_condition:
    inputs: {condition: condition, other: character}
    value: any(held == condition and held.opponent == other.name for held in conditions)
    reads: you have {{ condition }} with {{ other }} as the opponent
  is_struggling:
    text: Whether you and someone else are holding one weapon.
    value: conditions.holding_on or conditions.weapon_caught
    reads: you are struggling over a weapon
  has_a_hand_free:
    text: A [[grappling_block]] takes your weapon hand, or both hands if you are unarmed.
    value: not conditions.holding_on or sum(weapon.hands for weapon in in_hand) == 1

rolls:
  attack_roll:
    text: Whether an attack or a block hits.
    inputs:
      target: character
      needs: {type: int, text: "The least that hits on a d20, by the base game."}
      maneuver: optional maneuver
    let:
      struggle_bonus: >-
        if on(target, is_struggling) and not has_condition(weapon_caught, target) then grapple_bonus else 0
      total: d20 + maneuver.to_hit + struggle_bonus + effective(target.armor_class_penalty)
    result: total >= needs
    rulings: [base_game]
    reads: your attack roll against {{ target }} hits

turn_order:
  text: The base game says who acts when. A block never waits for its turn.
  inputs: {place: {type: int, min: 1, text: "Your place in the round, from 1."}}
  roll: place
  first: lowest
