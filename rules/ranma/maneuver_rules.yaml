# The figures and rulings that the basic maneuvers refer to.

formulas:
  untrained_price_factor:
    text: How many times the price a noncombatant pays for a maneuver that no token names.
    value: 2
    rulings: [noncombatant_maneuvers]
  jump_feet:
    name: Length of a jump in feet
    inputs: {athletics: {type: int, min: 0}}
    value: 3 + 3 * athletics
  high_jump_feet:
    name: Height of a high jump in feet
    inputs: {athletics: {type: int, min: 0}}
    value: 20 + 10 * athletics
  jumping_attack_speed:
    text: The speed of an attack made during a jump, which keeps only its penalty.
    inputs: {attack_speed: int, high_jump: {type: bool, default: false}}
    value: min(0, attack_speed) * (if high_jump then 2 else 1)
  maka_wara_damage:
    name: Maka Wara damage
    text: What an attacker suffers on striking iron bones. A strike rounds it down.
    inputs: {damage_blocked: {type: int, min: 0}}
    value: damage_blocked / 3
  high_jump_damage_bonus: 4
  successes_to_disbelieve: 2
  catch_difficulty: 8
  self_deflection_difficulty: 2
  crossover_bonus: 1
  tackle_knockback_feet: 10
  chi_shield_healing: 2

examples:
  - {formula: jump_feet(4), gives: 15, about: formulas.jump_feet}
  - {formula: high_jump_feet(4), gives: 60, about: formulas.high_jump_feet}
  - text: A Power Kick from a High Jump is twice as slow as one from the ground.
    formula: jumping_attack_speed(power_kick.speed, high_jump = true)
    gives: -4
    about: formulas.jumping_attack_speed

rulings:
  noncombatant_maneuvers:
    problem: >-
      The freebie table keeps maneuvers for combatants, but the training tokens and a footnote to
      the list of maneuvers sell them to noncombatants.
    reading: >-
      The tokens and the footnote win. After creation a noncombatant may buy a maneuver that a token
      names, at the usual price, or one that is open to all, at that price ×
      {{ untrained_price_factor }}.
  illusory_attack_name:
    problem: The price list has "Illusory Attacks", and the description "Illusory Attack".
    reading: They are one maneuver, named in the singular.
  elemental_effect_background:
    problem: Elemental Effect is rolled with the Elemental background, but does not list it as a need.
    reading: It requires the background.
  open_choices:
    problem: Several maneuvers and tokens ask for a choice when they are taken.
    reading: A choice that changes no figure on the sheet may be left open.
  repeated_maneuvers:
    problem: Some maneuvers apply to one attack, weapon or effect. Can they be taken for another?
    reading: Yes, for a different one each time. Leaving it open counts as one.
