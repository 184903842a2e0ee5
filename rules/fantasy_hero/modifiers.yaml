kinds:
  advantage:
    text: Makes a power dearer. Any other from the base game goes on the sheet by name and value.
    part_of: power
    custom: true
    repeat: custom
    fields:
      value: &value
        type: number
        where: value > 0
        message: A modifier's value is above 0, such as 1/4. Write a limitation without its minus sign.
      counts_at_most: {type: optional number, custom: false}
  limitation:
    text: Makes a power cheaper. Any other from the base game goes on the sheet by name and value.
    part_of: power
    custom: true
    repeat: custom
    fields:
      value: *value

entries:
  advantage:
    zero_endurance: {value: 1/2, text: The power never tires its user.}
    charges:
      choices: {value: number}
      counts_at_most: 1/2
      text: >-
        However many there are, they do little more than [[zero_endurance]] does, and so count for
        {{ counts_at_most }} at most. For continuing charges, work the duration out from the advantage.
  limitation:
    only_hit_location:
      name: Only to Negate Hit Location Penalties
      value: 1
      requires:
        rule: owner.power == combat_levels and owner.base mod 5 == 0 and owner.level_cost in [0, 5]
        message: Only Combat Skill Levels at 5 points each can be limited to hit locations.
        reads: the power is {{ combat_levels }} at 5 points each
      text: For the 5-point kind of Combat Skill Level. Levels that state no cost are taken to be of that kind.
    acrobatics_roll:
      name: Based on an Acrobatics Roll
      value: 1/2
      requires:
        rule: owner.power == dcv_levels
        message: Only DCV Levels can be based on an Acrobatics roll.
        reads: the power is {{ dcv_levels }}
      text: For DCV Levels. The roll is at -{{ dcv_levels_penalty(1) }} for each level in use.
    only_no_tracks:
      name: Only for Leaving No Tracks
      value: 2
      requires:
        rule: owner.power == gliding
        message: Only Gliding can be limited to leaving no tracks.
        reads: the power is {{ gliding }}
      text: >-
        Gliding that crosses ground without marking it. It is no help in a fall, nor against anything
        else that your step sets off.
    extra_time_half_phase:
      name: "Extra Time: Half a Phase"
      value: 1/4
      text: One more step on the base game's scale of Extra Time.
    gestures:
      choices: {value: number}
      text: >-
        They last half a phase or longer, and use every limb. The magic roll is at
        -{{ gesture_penalty(1) }} for each limb that is held. A caster who is pinned, entangled or
        bodily controlled cannot cast at all.
    incantations:
      choices: {value: number}
      text: >-
        They last half a phase or longer, which can be the half used for [[gestures]]. Casters must
        hear their own voice, so silence breaks the spell.
    side_effects:
      choices: {value: number}
      text: As in the base game. They may also be [[random_side_effects|random]].
    random_side_effects:
      value: 1/4
      requires:
        rule: side_effects
        message: Only a power with Side Effects can have them at random.
        reads: the power has Side Effects
      text: >-
        Magic seldom goes wrong in the same way twice. The GM invents each mishap, and it may catch
        people and things near the caster too.

formulas:
  counted_value:
    text: What an advantage counts for in the active cost.
    inputs: {advantage: advantage}
    value: >-
      if given(advantage.counts_at_most) then min(advantage.value, advantage.counts_at_most)
      else advantage.value
  dcv_levels_penalty:
    text: To the Acrobatics roll on which DCV Levels depend.
    inputs: {levels_used: {type: int, min: 0}}
    value: levels_used
  gesture_penalty:
    text: To the magic roll of a spell with [[gestures]].
    inputs: {limbs_held: {type: int, min: 0}}
    value: 3 * limbs_held
