# One attack between two characters, from the roll to hit to the Health lost.
# Merits, styles, maneuvers and conditions reach these rolls with their `bonuses`.

rolls:
  strike:
    text: >-
      One character attacks another with a basic maneuver, a special one, a weapon or a plain
      technique. The result is the Health that the target loses.
    inputs: &attack                 # the next roll and the action repeat these as *attack
      target: optional character
      move: {type: optional owned maneuvers, name: Basic maneuver}
      special: {type: optional owned special_maneuvers, name: Special maneuver}
      weapon: optional owned weapons
      technique: {type: optional technique, text: "For a plain attack, or where there is a choice."}
      combo:
        name: Combined with
        text: Maneuvers that go with an attack, such as a jump.
        type: optional list of owned maneuvers
      situation: optional list of situation
      specialty: {type: optional trait, text: A trait whose specialization fits this attack.}
      target_specialty: {type: optional trait, name: Target's specialty}
      willpower: {type: int, min: 0, default: 0, name: Willpower spent to hit}
      thrown: {type: int, min: 1, max: 4, default: 1, name: Shuriken thrown}
      pull_to: {type: optional int, min: 1, text: The most damage that you mean to do.}
    let:
      outcome: >-
        blow(target, move, special, weapon, technique, combo, situation, specialty, target_specialty,
        willpower, thrown, pull_to)
    result: outcome.lost

  blow:
    text: A [[rolls.strike]] with all that comes of it.
    inputs: *attack
    let:
      technique_used: attack_technique(move, special, weapon, technique)
      meeting: >-
        if target.is_shielded(technique_used) then "miss"
        else if move == grapple and target.is_held_by(self.name) then "hit"
        else contact(target, technique_used, move, special, weapon, combo, situation, specialty,
        target_specialty, willpower)
      sent_back: meeting == "rebound"
      hits: if meeting == "hit" or sent_back then number_of_hits(special) else 0
      harm: >-
        wound(if sent_back then self else target, technique_used, hits, move, special, weapon, combo,
        if sent_back then [each for each in situation where each != blocked] else situation,
        specialty, if sent_back then specialty else target_specialty, thrown)
    results:
      landed: meeting == "hit"
      lost: if sent_back then 0 else if given(pull_to) then min(harm.lost, pull_to) else harm.lost
      backlash: if sent_back then harm.lost else floor(maka_wara_damage(harm.on_iron_bones))
    rulings: [shields, maka_wara_rounding]

  contact:
    text: Whether an attack gets past every defence, or is sent back and hits its own maker.
    inputs:
      target: optional character
      technique: technique
      move: optional owned maneuvers
      special: optional owned special_maneuvers
      weapon: optional owned weapons
      combo: optional list of owned maneuvers
      situation: optional list of situation
      specialty: optional trait
      target_specialty: optional trait
      willpower: {type: int, min: 0, default: 0}
    let:
      accuracy: hit_roll(technique, move, special, weapon, combo, situation, specialty, willpower)
    gives: one of miss, hit, rebound
    result: >-
      if accuracy < 1 then miss
      else if reflected in situation and target.reflection(technique, target_specialty)
      then (if dodge_roll(technique, specialty) < accuracy then rebound else miss)
      else if simultaneous not in situation
      and target.dodge_roll(technique, target_specialty) >= accuracy then miss
      else if is_physical(technique) and is_projectile(technique, special, weapon)
      and target.catch(target_specialty) then miss
      else if illusory_attack in combo and target.disbelief(target_specialty) then miss
      else hit
    rulings: [reactions]

  hit_roll:
    name: Roll to hit
    text: A roll of the attack's dice to hit, with its aiming attribute and its technique.
    inputs:
      technique: technique
      move: optional owned maneuvers
      special: optional owned special_maneuvers
      weapon: optional owned weapons
      combo: optional list of owned maneuvers
      situation: optional list of situation
      specialty: optional trait
      willpower: {type: int, min: 0, default: 0}
    let:
      dice_to_hit: attack_dice(technique, move, special, weapon)
    result: >-
      trait_roll(dice_to_hit, [aiming_trait(technique), technique], specialty, willpower = willpower)

  wound:
    text: The damage of an attack that has landed. Each hit is soaked apart.
    inputs:
      target: optional character
      technique: technique
      hits: {type: int, min: 0, max: 5, default: 1}
      move: optional owned maneuvers
      special: optional owned special_maneuvers
      weapon: optional owned weapons
      combo: optional list of owned maneuvers
      situation: optional list of situation
      specialty: optional trait
      target_specialty: optional trait
      thrown: {type: int, min: 1, max: 4, default: 1}
    let:
      damage_modifier: attack_modifier(move, special, weapon)
      target_blocks: blocked in situation or target.conditions.blocking
    repeat:
      start: {hit: 1, total_dealt: 0, total_lost: 0}
      while: hit <= hits
      let:
        points: >-
          if weapon.family == dart then thrown
          else if deals_rage(special)
          then max(0, even_share(pools.rage, hits, hit) + modifier_of_hit(special, damage_modifier, hit))
          else damage_roll(technique, modifier_of_hit(special, damage_modifier, hit), move, weapon,
          specialty)
        soaked: >-
          if is_elemental(move, situation) then target.soak(target_blocks, own_element, target_specialty)
          else target.soak(target_blocks, specialty = target_specialty)
      next:
        hit: hit + 1
        total_dealt: >-
          if target_blocks and target.hurts_to_strike(technique, weapon) then total_dealt + points else 0
        total_lost: total_lost + max(0, points - soaked)
    results:
      lost: total_lost
      on_iron_bones: total_dealt
    rulings: [rage_damage]

  damage_roll:
    name: Roll for damage
    text: A roll of the attack's dice of damage. A botch deals none.
    inputs:
      technique: technique
      modifier: {type: int, default: 0}
      move: optional owned maneuvers
      weapon: optional owned weapons
      specialty: optional trait
    let:
      dice_of_damage: attack_damage_dice(technique, modifier, move, weapon)
      damage_dealt: max(0, trait_roll(dice_of_damage, [power_trait(technique), technique], specialty))
    result: damage_dealt

actions:
  attack:
    text: >-
      Make a [[rolls.strike]]. It takes your action and its fuel, and the target suffers all that
      comes of it. The result is the Health lost.
    inputs:
      <<: *attack
      second_weapon: {type: optional owned weapons, text: "With [[paired_weapons]]."}
      partners: {type: optional list of character, text: "The others in a [[crossover_attack]]."}
      pay_with:
        type: optional list of fuel
        text: Where there is a choice, the fuel for each point. The last one named pays for the rest.
    requires:
      - rule: not (given(move) and given(special))
        message: An attack is a basic maneuver or a special one, not both.
        reads: you name a basic maneuver or a special one, not both
      - rule: not given(move) or is_attack(move)
        message: "{{ move }} is not an attack."
        reads: a basic maneuver is an attack
      - rule: not given(move) or not given(technique) or technique in maneuver_techniques(move)
        message: "{{ move }} is not made with {{ technique }}."
        reads: a technique that you name is one of the basic maneuver's
      - rule: all(part.played_as in [leap, addition] for part in combo)
        message: Only a jump, or a maneuver that adds to an attack, can be combined with one.
        reads: all that you combine with it is a leap or an addition
      - rule: given(second_weapon) == (paired_weapons in combo)
        message: Paired Weapons and a second weapon go together.
        reads: "{{ paired_weapons }} and a second weapon go together"
      - rule: not given(second_weapon) or is_pair(weapon, second_weapon)
        message: Paired Weapons needs two weapons.
        reads: a second weapon goes with a first, and is not the same one
      - rule: crossover_attack not in combo or can_cross_over(move, special, partners)
        message: A crossover needs the maneuver that you chose for it, and partners who have one too.
        reads: for a {{ crossover_attack }}, you took it for this maneuver, and each partner has one too
      - rule: snaring not in situation or weapon.family == lash
        message: Only a whip or a kusari can grab.
      - rule: reflected not in situation or target.maneuvers.energy_reflection
        message: "{{ target.name }} does not know Energy Reflection."
    costs: {willpower: willpower}
    let:
      technique_used: attack_technique(move, special, weapon, technique)
      outcome: >-
        blow(target, move, special, weapon, technique, combo, situation, specialty, target_specialty,
        willpower, thrown, pull_to)
      second_blow: >-
        if given(second_weapon)
        then strike(target, weapon = second_weapon, combo = combo, situation = situation,
        specialty = specialty, target_specialty = target_specialty, pull_to = pull_to)
        else 0
    effects:
      - {do: engage, with: {target: target}}
      - do: wield
        with: {weapon: weapon, technique: technique_used}
        when: given(weapon)
        reads: you wield the weapon, if you named one
      - do: wield
        with: {weapon: second_weapon, technique: best_technique(second_weapon.uses)}
        when: given(second_weapon)
        reads: you wield the second weapon, if you named one, with its best technique
      - do: burn
        for: part in [move] + combo where part.fuel_cost > 0
        with: {points: part.fuel_cost, fuels: "maneuver_fuels(part, technique_used)", pay_with: pay_with}
        reads: you burn the fuel of the basic maneuver, and of each that is combined with it
      - do: unleash
        with: {special: special, combo: combo, situation: situation, pay_with: pay_with}
        when: given(special)
        reads: you unleash the special maneuver, if you named one
      - do: restore
        with: {special: special, patient: self}
        when: heals(special)
        reads: if the special maneuver heals, it heals you
      - do: burn
        by: target
        with: {points: entries.maneuver.energy_reflection.fuel_cost, fuels: "[chi]"}
        when: reflected in situation and is_energy(technique_used)
        reads: >-
          a target who reflects an attack of Focus or Energy burns
          {{ entries.maneuver.energy_reflection.fuel_cost }} Chi
      - do: spend_shield
        by: target
        with: {technique: technique_used}
        when: target.is_shielded(technique_used)
        reads: if a shield guards the target against this technique, it is spent
      - do: suffer
        by: target
        with: {damage: outcome.lost + second_blow}
        when: outcome.lost + second_blow > 0
        reads: the target takes the damage of both blows
      - remove: each
        from: conditions
        for: each in conditions where each.for_one_attack
        reads: your conditions that last for one attack end
      - do: suffer
        with: {damage: outcome.backlash}
        when: outcome.backlash > 0
        reads: you take the damage of any backlash
      - give: knocked_down
        to: target.conditions
        lasts: {round: 2}
        when: outcome.landed and floors(move, special) and not target.conditions.rooted
        reads: >-
          if it lands and knocks down, a target who is not {{ rooted }} is {{ knocked_down }} for 2
          rounds
      - give: held
        to: target.conditions
        with: {holder: self.name}
        lasts: {fight: 1}
        when: >-
          outcome.landed and not target.conditions.held
          and (grapple in [move, move.copies] or special.effects[immobilize] > 0 or snaring in situation)
        reads: >-
          if it lands and grapples, immobilizes or snares, the target is {{ held }} by you for the
          fight, unless held already
    result: outcome.lost + second_blow

  engage:
    name: Go on the attack
    inner: true
    inputs: {target: optional character}
    requires:
      - {rule: not conditions.held, message: You must break free before you can attack.}
      - {rule: not target.is_untouchable, message: "{{ target.name }} is too cute to attack."}
      - rule: all(alike(each.onto, target.name) for each in conditions where each == steered)
        message: This attack has been deflected, and must go where it was sent.
    effects:
      - {do: take_turn, with: {offensive: true}}
      - {give: aggressor, to: conditions, lasts: {fight: 1}, when: tokens.kawaii_invincibility}

formulas:
  floors:
    text: Whether an attack knocks its target down.
    inputs: {move: optional maneuver, special: optional special_maneuver}
    value: move.knocks_down or move.copies.knocks_down or special.effects[knockdown] > 0

rulings:
  rage_damage:
    problem: A Rage maneuver deals damage equal to Rage, yet it can have a damage modifier.
    reading: >-
      No damage is rolled, and the modifier adds points. With two hits, the first takes the odd
      point. The target soaks as usual, and the Rage is spent even on a miss.
  maka_wara_rounding:
    name: Maka Wara's third
    problem: Maka Wara returns a third of the damage, and the book gives no rounding.
    reading: It is a third of the damage before any is soaked, rounded down. The attacker cannot soak it.
