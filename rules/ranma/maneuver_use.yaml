# Maneuvers in play, apart from the attack itself.

actions:
  use_maneuver:
    name: Use a maneuver
    text: >-
      Perform a maneuver that is not an attack, such as a shield, a jump or a healing touch. The
      result is 0 if its roll fails, and otherwise 1, or the rebounds that a Triangle Jump makes.
    inputs:
      move: {type: optional owned maneuvers, name: Basic maneuver}
      special: {type: optional owned special_maneuvers, name: Special maneuver}
      target: {type: optional character, text: "Whom you heal, help or deflect, if not yourself."}
      onto: {type: optional character, text: Whom a deflected attack is to strike.}
      weapon: {type: optional owned weapons, text: What you parry with.}
      times: {type: int, min: 1, max: 20, default: 1, name: Rebounds to try}
      situation: optional list of situation
      specialty: optional trait
      pay_with: optional list of fuel
    requires:
      - {rule: is_conscious, message: You cannot act with no Health left.}
      - rule: given(move) != given(special)
        message: Name one basic maneuver or one special one.
        reads: you name one basic maneuver or one special one
      - rule: not given(move) or move.played_as in [leap, action, free_action]
        message: "{{ move }} is not used on its own."
        reads: a basic maneuver is a leap, an action or a free action
      - rule: move != san_he or pools.turns.spent == 0
        message: San He comes before the round starts.
      - rule: move != deflective_attack or given(target)
        message: Name the target whose attack you deflect.
      - rule: special.effects[augmentative] == 0 or given(target) or heals(special) or can_double_attack
        message: You can augment your own attack only in a double attack.
        reads: you augment your own attack only in a double attack
    let:
      achieved: >-
        if move == triangle_jump then rebounds(times, specialty)
        else if move == hummingbird_strike then (if trait_check([focus], specialty) >= 1 then 1 else 0)
        else if move == deflective_attack
        then (if deflection(given(onto) and onto.name == target.name, weapon, specialty) then 1 else 0)
        else 1
      patient: if given(target) then target else self
    effects:
      - do: take_turn
        with: {offensive: not (move.defensive or move.played_as == leap)}
        when: move.played_as != free_action
        reads: >-
          unless the maneuver is a free action, it takes your action, which is offensive unless the
          maneuver is defensive or a leap
      - {do: wield, with: {weapon: weapon}, when: given(weapon)}
      - do: burn
        with: {points: move.fuel_cost, fuels: maneuver_fuels(move), pay_with: pay_with}
        when: move.fuel_cost > 0
        reads: you burn the fuel that a basic maneuver costs
      - give: move.brings_on
        to: conditions
        lasts: {round: 1}
        when: achieved > 0
        reads: if it works, you have the condition that the maneuver brings on, for 1 round
      - give: steered
        to: target.conditions
        with: {onto: onto.name}
        lasts: {round: 1}
        when: move == deflective_attack and achieved > 0
        reads: >-
          if a {{ deflective_attack }} works, the target is {{ steered }} onto whom you name, for 1
          round
      - do: unleash
        with: {special: special, situation: situation, pay_with: pay_with}
        when: given(special)
        reads: you unleash the special maneuver, if you named one
      - do: restore
        with: {special: special, patient: patient}
        when: heals(special)
        reads: if the special maneuver heals, it heals the patient
      - give: augmented
        to: patient.conditions
        with: {dice: "special.effects[to_hit]", damage: effective(special.true_damage)}
        lasts: {round: 1}
        when: special.effects[augmentative] > 0
        reads: >-
          an augmentative special maneuver leaves the patient {{ augmented }} by its dice to hit and
          its damage, for 1 round
    result: achieved
    rulings: [augmenting]

  unleash:
    name: Unleash a special maneuver
    inner: true
    inputs:
      special: owned special_maneuvers
      combo: optional list of owned maneuvers
      situation: optional list of situation
      pay_with: optional list of fuel
    requires:
      - rule: not (flaws.power_item and circumstances.without_power_item)
        message: Your special maneuvers need your Power Item.
      - rule: special.effects[air_only] == 0 or is_airborne(combo, situation)
        message: "{{ special }} works only in the air."
        reads: you are in the air, if the maneuver works only there
      - rule: >-
          special.effects[air_only] + special.effects[usable_in_air] > 0 or conditions.hovering
          or not is_airborne(combo, situation)
        message: "{{ special }} does not work in the air."
        reads: you are on the ground or hovering, unless the maneuver can be used in the air
      - rule: special.effects[condition] == 0 or prepared in situation
        message: "{{ special }} has a special condition. Once it is met, name the situation Prepared."
        reads: you are {{ prepared }}, if the maneuver has a special condition
    effects:
      - do: burn
        with: {points: special.fuel_burnt, fuels: "[chi, magic, willpower]", pay_with: pay_with}
        when: special.fuel_burnt > 0
        reads: you burn the maneuver's fuel, in Chi, Magic or Willpower
      - {set: 0, to: rage, when: special.rage}

  restore:
    name: Heal with a special maneuver
    inner: true
    inputs: {special: owned special_maneuvers, patient: character}
    effects:
      - gain: "special.effects[heal]"
        to: patient.health
        sort: normal
        reads: the patient regains as much normal Health as the maneuver has {{ heal }}
      - gain: "special.effects[heal_aggravated]"
        to: patient.health
        sort: aggravated
        reads: the patient regains as much aggravated Health as it has {{ heal_aggravated }}
    rulings: [who_is_healed]

rolls:
  rebounds:
    text: How many rebounds of a [[triangle_jump]] succeed before the first that fails.
    inputs: {times: {type: int, min: 1, max: 20}, specialty: optional trait}
    repeat:
      start: {made: 0, going: true}
      while: going and made < times
      let: {sure: "trait_check([athletics], specialty) >= 1"}
      next: {made: if sure then made + 1 else made, going: sure}
    result: made
    rulings: [lone_checks]
  deflection:
    text: Whether a [[deflective_attack]] works. It is rolled with Dexterity and Parry.
    inputs:
      at_its_user: {type: bool, default: false}
      weapon: optional owned weapons
      specialty: optional trait
    let:
      dice_to_parry: rating_now(dexterity) + techniques.parry + weapon.guard_dice
      difficulty: standard_difficulty + (if at_its_user then self_deflection_difficulty else 0)
    result: trait_roll(dice_to_parry, [dexterity, parry], specialty, difficulty) >= 1

formulas:
  is_attack:
    inputs: {move: maneuver}
    value: move.played_as == attack or move.copies.played_as == attack
    reads: "{{ move }} is an attack"
  has_speed:
    text: Whether a maneuver has a technique and a speed, or copies another.
    inputs: {move: optional maneuver}
    value: given(move.uses) and given(move.speed) or given(move.copies)
  heals:
    text: Whether a special maneuver has an effect that heals.
    inputs: {special: optional special_maneuver}
    value: special.effects[heal] + special.effects[heal_aggravated] > 0
    reads: "{{ special }} heals"
  maneuver_techniques:
    text: The techniques of a maneuver, once the choices made in learning it are counted.
    inputs: {move: maneuver}
    gives: list of technique
    value: >-
      if given(move.copies) then move.copies.uses
      else if move == air_raid and given(move.fuel)
      then [each for each in move.uses where air_raid_fuel(each) == chosen_fuel(move)]
      else if given(move.technique) then (if move.technique == "focus" then [focus] else [energy])
      else move.uses
  maneuver_fuels:
    text: The fuels that can pay for a maneuver, once the choices made in learning it are counted.
    inputs: {move: maneuver, technique: optional technique}
    gives: list of fuel
    value: >-
      if given(move.fuel) then [chosen_fuel(move)]
      else if move == air_raid then [air_raid_fuel(technique)]
      else move.fuels
  chosen_fuel:
    inputs: {move: maneuver}
    gives: fuel
    value: if move.fuel == "chi" then chi else if move.fuel == "magic" then magic else willpower
  air_raid_fuel:
    name: Air Raid's fuel
    inputs: {technique: optional technique}
    gives: fuel
    value: if technique == focus then chi else if technique == energy then magic else willpower

  is_for_maneuver:
    text: Whether an Improved Attack or a Crossover Attack was taken for this basic maneuver.
    inputs: {taken: maneuver, move: maneuver}
    value: taken.basic_maneuver == move or alike(taken.of, move.name)
  is_for_special:
    text: Whether an Improved Attack or a Crossover Attack was taken for this special maneuver.
    inputs: {taken: maneuver, special: special_maneuver}
    value: taken.special_maneuver == special or alike(taken.of, special.name)
  can_cross_over:
    text: Whether you took [[crossover_attack]] for this maneuver, and each partner has one too.
    inputs: {move: optional maneuver, special: optional special_maneuver, partners: list of character}
    value: >-
      count(partners) > 0 and all(partner.maneuvers.crossover_attack for partner in partners)
      and any(given(move) and is_for_maneuver(taken, move)
      or given(special) and is_for_special(taken, special)
      for taken in maneuvers where taken == crossover_attack)
    reads: you took {{ crossover_attack }} for this maneuver, and each partner has one too
  crossover_speed:
    text: The speed of what a character brings to a crossover. Of several, it is the fastest.
    let: {chosen: "[taken for taken in maneuvers where taken == crossover_attack]"}
    value: >-
      max([effective(move.true_speed) for move in maneuvers
      where any(is_for_maneuver(taken, move) for taken in chosen)]
      + [effective(special.true_speed) for special in special_maneuvers
      where any(is_for_special(taken, special) for taken in chosen)])

rulings:
  augmenting:
    problem: An augmentative maneuver can be "combined" with another, but the book does not say how.
    reading: >-
      It takes its user's action and fuel, and lends its modifiers to hit and to damage to one attack
      later in that round. The Storyteller says which of its other effects come along.
  who_is_healed:
    problem: A special maneuver can heal, but the book does not say whom.
    reading: Used as an attack it heals its user. Used on its own it heals whomever the user likes.
