entries:
  maneuver:
    basic_parry:
      method: block
      rank: 1
      attacks_used: 1
      weapons_allowed: any
      weapon_bonus: {sai: 2, jitte: 2}
      stops: melee
      on_failure: The blow lands.
      text: >-
        Turn aside your opponent's first melee blow of the round; missiles get through. You need an
        unspent attack, but not the initiative. Roll to hit, with every usual change to the opponent's
        Armor Class, those for fighting unarmed against armor included.
    parry_all:
      method: block
      rank: 2
      attacks_used: 2
      weapons_allowed: any
      weapon_bonus: {sai: 2, jitte: 2}
      stops: melee
      whole_round: true
      on_failure: That blow lands.
      text: >-
        A [[basic_parry]] against each melee blow that you see coming this round, with one roll for
        each. Most fighters have no attack left afterwards.
    grappling_block:
      method: block
      rank: 3
      attacks_used: 1
      weapons_allowed: any
      weapon_bonus: {chain: 2, rope: 2}
      stops: melee
      on_failure: >-
        Your weapon is tangled in theirs. They make a free attack roll at once, and a hit disarms you.
      text: >-
        Stop a weapon and catch hold of it, without harm even from a blade. It takes your weapon hand,
        or both hands if you are unarmed. Its owner must [[wrench_free|wrench it free]] before using it
        on you again.
    arrow_parry:
      method: block
      rank: 4
      attacks_used: 2
      weapons_allowed: any
      weapon_bonus: {shield: 2}
      stops: missile
      whole_round: true
      on_failure: The missile hits you.
      text: Knock aside whatever is shot or thrown at you this round, if you know that it is coming.

formulas:
  grapple_bonus:
    text: Added to attack rolls while two fighters struggle over a weapon.
    value: 2
  disarm_margin:
    text: A Strength check that misses by this much gives the weapon away.
    value: 4

rolls:
  free_weapon:
    text: The Strength check of an attacker whose weapon is caught in a [[grappling_block]].
    inputs: {strength: int}
    let: {missed_by: d20 - strength}
    gives: one of recovered, grappling, disarmed
    result: >-
      if missed_by <= 0 then recovered
      else if missed_by >= disarm_margin then disarmed
      else grappling
    reads: the result of a Strength check against {{ strength }}
