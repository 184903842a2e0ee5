# Weapons in play: drawing them, losing them and breaking them.

pools:
  break:
    text: At 0 the weapon shatters. Only [[repairs]] bring any back.
    for: weapons
    max: this.true_break

actions:
  change_weapons:
    text: Dropping a weapon takes no time. Drawing one, or picking it up, takes your action.
    inputs: {draw: optional owned weapons, drop: optional owned weapons}
    requires:
      rule: not given(draw) or draw in stowed
      message: "{{ draw }} is in your hands already."
    effects:
      - give: drop
        to: stowed
        when: given(drop) and drop not in stowed
        reads: the weapon that you drop is no longer in hand
      - {do: take_turn, with: {offensive: true}, when: given(draw)}
      - {remove: draw, from: stowed, when: given(draw)}

  attack_weapon:
    name: Attack a weapon
    text: >-
      Strike at a foe's weapon to break it, or pull it away with a whip. The result is the Break that
      it loses.
    inputs:
      target: character
      their_weapon: weapon
      weapon: optional owned weapons
      technique: optional technique
      aim: {type: "one of whole, one_link, disarm", default: whole}
    requires:
      - rule: target.is_holding(their_weapon)
        message: "{{ target.name }} has no {{ their_weapon }} in hand."
      - {rule: aim != disarm or weapon.family == lash, message: Only a whip or a kusari can disarm.}
    let:
      technique_used: attack_technique(weapon = weapon, technique = technique)
      lands: contact(target, technique_used, weapon = weapon) == hit
      disarms: lands and aim == disarm and trait_check([strength]) > target.trait_check([strength])
      points: >-
        if not lands or aim == disarm then 0
        else if weapon.family == dart then 1
        else damage_roll(technique_used, attack_modifier(weapon = weapon), weapon = weapon)
      break_lost: >-
        if points == 0 then 0
        else max(0, points - target.weapon_soak_roll(their_weapon, is_sharp(weapon), aim == one_link))
    effects:
      - {do: engage, with: {target: target}}
      - do: wield
        with: {weapon: weapon, technique: technique_used}
        when: given(weapon)
        reads: you wield your weapon, if you named one
      - do: mishap
        by: target
        with: {weapon: their_weapon, break_lost: break_lost, dropped: disarms}
        when: disarms or break_lost > 0
        reads: the target's weapon loses that Break, and is dropped if you disarm them
    result: break_lost
    rulings: [attacking_weapons]

  mishap:
    name: Lose hold of a weapon, or have it damaged
    inner: true
    inputs: {weapon: weapon, break_lost: int, dropped: bool}
    let: {mine: own_copy(weapon)}
    effects:
      - {lose: break_lost, from: "break[mine]"}
      - give: mine
        to: stowed
        when: dropped and not has_spares(weapon)
        reads: a weapon that is dropped is no longer in hand, unless you have spares of it
      - {say: "The {{ weapon }} shatters.", when: "pools.break[mine] == 0"}
      - set: mine.true_break
        to: "break[mine]"
        when: "pools.break[mine] == 0 and has_spares(weapon)"
        reads: if it shatters and you have spares, a whole one takes its place

  wield:
    name: Wield a weapon
    inner: true
    inputs: {weapon: owned weapons, technique: optional technique}
    requires:
      - {rule: weapon not in stowed, message: "Draw your {{ weapon }} first."}
      - {rule: "pools.break[weapon] > 0", message: "Your {{ weapon }} is in pieces."}
      - rule: not given(technique) or technique in weapon.uses or knows_for(weapon_trick, weapon)
        message: Using a {{ weapon }} with {{ technique }} needs a Weapon Trick for it.
        reads: >-
          a technique that you name is one of the weapon's, or you have {{ weapon_trick }} for the
          weapon

rolls:
  weapon_soak_roll:
    name: A weapon's soak
    text: A weapon rolls its soak, or its own figure against blades or for one link if it has one.
    inputs:
      weapon: weapon
      cut: {type: bool, default: false, name: Against a sharp edge}
      one_link: {type: bool, default: false}
    let:
      dice_to_soak: >-
        if cut and given(weapon.soak_against_blades) then weapon.soak_against_blades
        else if one_link and given(weapon.link_soak) then weapon.link_soak
        else own_copy(weapon).true_soak
    result: max(0, action(dice_to_soak))

formulas:
  is_sharp:
    text: Whether a weapon has a metal blade or spikes.
    inputs: {weapon: optional weapon}
    value: weapon.sharp and weapon.make != wooden
  own_copy:
    text: The character's own weapon of this sort. One that is in hand and whole comes first.
    inputs: {weapon: weapon}
    value: ([mine for mine in weapons_in_hand where mine == weapon] + [weapon])[1]
  weapons_in_hand:
    text: Your weapons that are neither put away nor broken.
    value: "[mine for mine in weapons where mine not in stowed and pools.break[mine] > 0]"
  is_holding:
    inputs: {weapon: weapon}
    value: any(mine == weapon for mine in weapons_in_hand)
  is_pair:
    text: Whether these are two weapons, and not one named twice.
    inputs: {first: optional weapon, second: weapon}
    value: >-
      given(first)
      and (first != second or count(mine for mine in weapons_in_hand where mine == first) > 1)
  knows_for:
    text: Whether the character has learned a maneuver for this weapon.
    inputs: {move: maneuver, weapon: weapon}
    value: >-
      any(taken.weapon == weapon or alike(taken.of, weapon.name)
      for taken in maneuvers where taken == move)
    reads: you have {{ move }} for {{ weapon }}
  has_spares:
    text: Whether a [[signature_weapon]] replaces this weapon as soon as it is lost.
    inputs: {weapon: weapon}
    value: knows_for(signature_weapon, weapon)

rulings:
  attacking_weapons:
    problem: Weapons can be attacked, and whips can disarm, but the book gives no steps for either.
    reading: >-
      Roll to hit as usual, and the holder may dodge. The weapon then soaks the damage, and loses the
      rest from its Break. To disarm, win a contest of Strength in place of rolling damage.
