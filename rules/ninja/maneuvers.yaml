kinds:
  method:
    text: A family of maneuvers, ranked from the easiest up.
  maneuver:
    fields:
      method: method
      rank: {type: int, min: 1}
      attacks_used: {type: optional int, min: 1}
      weapons_allowed: optional one of any, none
      weapon_bonus: {type: optional map of weapon to int, text: Added to the attack roll.}
      extra_damage_die: {type: optional int, text: The sides of the die that a hit adds to damage.}
      stops: {type: "optional one of melee, missile", text: The attacks that a block works against.}
      whole_round: {type: optional bool, text: It meets every such attack of the round.}
      least_run_up: {type: optional int, text: In feet.}
      on_failure: {type: optional text, text: What a missed attack roll costs.}
    derived:
      attack_cost:
        text: How many of the round's attacks it takes.
        value: max(1, attacks_used)
      to_hit:
        text: What the weapon in your hand adds to its roll.
        value: max(parry_bonus(this, weapon) for weapon in in_hand)
    requires:
      rule: any(this in style.maneuvers and knows_lower_ranks(this, style) for style in styles)
      message: >-
        To learn {{ this }}, study a style that teaches it, and first learn any lower rank of
        {{ method }} that the style has.
      reads: one of your styles teaches it, and you know that style's lower ranks of the same method

formulas:
  knows_lower_ranks:
    text: Whether you know all that a style teaches before a maneuver, in the same method.
    inputs: {maneuver: maneuver, style: style}
    value: >-
      all(lesson in maneuvers for lesson in style.maneuvers
      where lesson.method == maneuver.method and lesson.rank < maneuver.rank)

entries:
  method:
    block: {rulings: [block_ranks]}
    kick: {}
    movement: {rulings: [lost_methods]}
    mental_and_physical_training: {name: Mental and Physical Training, rulings: [lost_methods]}
