kinds:
  power_type:
    text: A power of the base game that these house rules change.

entries:
  power_type:
    aid:
      text: >-
        Bought for [[heal|healing]], it gives back only Stun and Body, and no more in all than the group's best
        heal could. Potions, salves and other independent items are outside that limit, but are rare or
        dear.
    armor:
      text: As a spell it ends when its caster is knocked out, unless it runs on a continuing charge.
    combat_levels: {name: Combat Skill Levels, text: "May take [[only_hit_location]]."}
    dcv_levels: {name: DCV Levels, text: "May take [[acrobatics_roll]]."}
    gliding: {text: "May take [[only_no_tracks]]."}
    mental_defense: {text: "Adds to the [[derived.mental_defense|defense that everyone has]]."}
    shrinking:
      text: >-
        Each level takes {{ shrinking_running_penalty(1) }} hex off Running. It adds
        {{ shrinking_stealth_bonus(1) }} to Stealth, and to Concealment when you hide yourself.
      rulings: [shrinking_levels]
    stretching:
      text: One action can seize a thing and pull it in, if the limb [[can_fetch|reaches there and back]].
    telekinesis:
      text: >-
        It can hold [[telekinesis_strength_left|several things at once]]. It can also be bought as a
        mental power, at {{ mental_telekinesis_cost(1) }} points for each point of Strength. It is then
        marked `mental`, is unseen, reaches whatever you can see, and attacks with ECV against DCV.
    transform:
      text: >-
        A major Transform can take away all of a target's active points, but can add
        [[transform_limit|no more than its own]]. A small spell cannot make a great monster.

formulas:
  shrinking_running_penalty:
    text: In hexes.
    inputs: {levels: {type: int, min: 0}}
    value: levels
  shrinking_stealth_bonus:
    inputs: {levels: {type: int, min: 0}}
    value: levels
    rulings: [shrinking_levels]
  can_fetch:
    text: Whether Stretching brings a thing back in one action. Both figures are in hexes.
    inputs: {hexes_moved: int, combat_stretching: int}
    value: hexes_moved <= combat_stretching
  mental_telekinesis_cost:
    inputs: {strength: {type: int, min: 0}}
    value: 2 * strength
  telekinesis_strength_left:
    text: Each item after the first is given as the Strength that it takes to lift.
    inputs: {strength: int, further_items: list of int}
    value: strength - sum(max(5, needed) for needed in further_items)
  transform_limit:
    text: The most active points that the target of a major Transform can end up with.
    inputs: {target_points: int, active_points: int}
    value: target_points + active_points
