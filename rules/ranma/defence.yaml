# What a target does about an attack. Each roll is the defender's own, so their bonuses count.

rolls:
  dodge_roll:
    name: Roll to dodge
    text: It takes no action, but nobody dodges while held or out cold.
    inputs:
      attack: {type: technique, name: Attacker's technique}
      specialty: optional trait
    let:
      dice_to_dodge: if is_conscious and not conditions.held then dodge_pool(attack) else 0
      dodged: trait_roll(dice_to_dodge, [aiming_trait(attack), dodge], specialty)
    result: dodged

  soak:
    text: The damage that one hit loses.
    inputs:
      blocking: {type: bool, default: false}
      element: {type: optional element, name: Element of the attack}
      specialty: optional trait
    let:
      dice_to_soak: effective(soak_pool) + (if blocking then techniques.block else 0)
      soaked: >-
        max(0, trait_roll(dice_to_soak, if blocking then [stamina, block] else [stamina], specialty))
        + effective(automatic_soak)
    result: soaked
    rulings: [bonuses_are_dice]

  catch:
    text: Whether [[missile_deflection]] plucks a projectile from the air.
    inputs: {specialty: optional trait}
    result: >-
      maneuvers.missile_deflection and is_conscious
      and trait_check([dexterity], specialty, catch_difficulty) >= 1
    rulings: [lone_checks]
  reflection:
    text: Whether [[energy_reflection]] sends an attack back.
    inputs:
      attack: {type: technique, name: Attacker's technique}
      specialty: optional trait
    result: >-
      maneuvers.energy_reflection and is_conscious and is_energy(attack)
      and trait_check([focus], specialty, catch_difficulty) >= 1
    rulings: [lone_checks]
  disbelief:
    text: Whether a target sees through an [[illusory_attack]], with the better of Awareness and Wits.
    inputs: {specialty: optional trait}
    result: >-
      trait_check(if abilities.awareness > rating_now(wits) then [awareness] else [wits], specialty)
      >= successes_to_disbelieve
    rulings: [lone_checks]

formulas:
  is_shielded:
    text: Whether a shield is up that stops an attack with this technique.
    inputs: {attack: technique}
    value: >-
      conditions.force_shielded and is_physical(attack) or conditions.chi_shielded and is_energy(attack)
  is_held_by:
    inputs: {who: text}
    value: any(each == held and alike(each.holder, who) for each in conditions)
  hurts_to_strike:
    text: Whether blocking an attack with [[maka_wara]] would hurt the attacker.
    inputs: {attack: technique, weapon: optional weapon}
    value: maneuvers.maka_wara and attack != grab and not given(weapon)
  is_untouchable:
    text: Whether [[kawaii_invincibility]] keeps every attack away.
    value: tokens.kawaii_invincibility and not conditions.aggressor and not circumstances.distrusted

actions:
  guard:
    name: Block
    text: Spend your action on guard, and soak with Block as well until the round ends.
    inputs: {weapon: {type: optional owned weapons, text: A sai or a tonfa adds a die.}}
    effects:
      - {do: take_turn}
      - {do: wield, with: {weapon: weapon}, when: given(weapon)}
      - {give: blocking, to: conditions, with: {dice: weapon.guard_dice}, lasts: {round: 1}}

  break_free:
    text: Beat whoever holds you in a contest of Strength. The result says whether you are free.
    inputs: {holder: character}
    requires:
      rule: is_held_by(holder.name)
      message: "{{ holder.name }} is not holding you."
    let:
      your_successes: trait_check([strength])
      their_successes: holder.trait_check([strength])
    effects:
      - {do: take_turn}
      - {remove: held, from: conditions, when: your_successes > their_successes}
    result: not conditions.held
    rulings: [holds]

  spend_shield:
    inner: true
    inputs: {technique: technique}
    effects:
      - {remove: force_shielded, from: conditions, when: is_physical(technique)}
      - {remove: chi_shielded, from: conditions, when: is_energy(technique)}
      - {gain: chi_shield_healing, to: health, sort: normal, when: is_energy(technique)}

rulings:
  lone_checks:
    problem: Several maneuvers call for a "check" of one trait, and name no second.
    reading: The pool is that trait alone, at the standard difficulty unless another is printed.
  reactions:
    problem: Missile Deflection and Energy Reflection have no speed. When are they used?
    reading: >-
      Like a dodge, they answer an attack and take no action. A catch is tried when the dodge has
      failed. A reflection is declared and paid for before the attack is rolled, and comes before the
      dodge.
  shields:
    problem: A shield is for someone who "wins initiative", and stops one attack.
    reading: >-
      Raising it is your action, so it helps only against those who act after you in that round. It
      stops the first attack of its sort, for which no dice are rolled.
  holds:
    problem: The book says neither what being immobilized prevents nor how a special maneuver's hold ends.
    reading: >-
      Whoever is held can neither attack nor dodge. Every hold is broken as a Grapple is, and trying
      takes an action. A grappler who squeezes needs no roll to hit.
