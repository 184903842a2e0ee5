times:
  phase: {}
  turn: {text: It ends after segment 12., ends: phase}
  respite: {text: A long break., ends: turn, rulings: [respite]}

pools:
  body: {max: characteristics.body, min: -999}
  stun: {max: figures.stun, min: -999}
  endurance: {max: figures.endurance}
  half_phases: {text: What gestures and incantations use up., max: 2, resets: phase}
  body_aided: {text: Body that Aid has given back., starts: empty, resets: respite}
  stun_aided: {text: Stun that Aid has given back., starts: empty, resets: respite}

kinds:
  condition: {}

entries:
  condition:
    bleeding: {text: "You lose {{ bleeding_per_turn }} Body after each segment 12."}
    dead: {}
    impaired: {text: A wound that wears off in time., repeat: true}
    disabled: {text: A wound that stays until a major heal., repeat: true}
    permanently_disabled: {text: A wound that never mends., repeat: true}
    prone: {text: "A [[prone_acrobatics_roll|halved Acrobatics roll]] keeps your full DCV."}
    grabbed:
      choices:
        grabber: text
        hold: {type: "one of limb, torso, both_arms", default: torso}
        one_handed: {type: bool, default: false}
      repeat: true
    just_grabbed: {text: "In this phase you may still try to [[shrug_off|shrug the grab off]]."}
    restrained: {text: "Entangled, or bodily controlled by someone else."}
    silenced: {text: You cannot hear your own voice.}
    two_weapons:
      text: You have a weapon in each hand.
      choices: {strength_needed: {type: int, text: The higher of their STR minima.}}

formulas:
  is_conscious: pools.stun > 0 and not conditions.dead
  limbs_held: count(grip for grip in conditions where grip == grabbed and grip.hold == limb)
  can_gesture:
    text: A held limb only hampers gestures. Any firmer hold stops them.
    value: not conditions.restrained and all(grip.hold == limb for grip in conditions where grip == grabbed)
    rulings: [held_casters]
  is_grabbed_by:
    inputs: {other: character}
    value: any(grip == grabbed and grip.grabber == other.name for grip in conditions)
  is_held_in_one_hand:
    inputs: {other: character}
    value: any(grip.one_handed and grip.grabber == other.name for grip in conditions)
