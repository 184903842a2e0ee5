rolls:
  attack_roll:
    text: By how much an attack hits. Below 0 it misses.
    inputs:
      target: character
      modifier: &modifier {type: int, default: 0, text: "To OCV, for whatever else the base game counts."}
      power: &power optional owned powers
    let:
      held_back: limbs_held == 1 and is_grabbed_by(target)
      ocv: >-
        (if given(power) then power.attack_value else effective(figures.ocv)) + modifier
        - (if held_back then grabbed_limb_penalty else 0)
      full_dcv: effective(target.figures.dcv)
      dcv: if target.is_held_in_one_hand(self) then grabbed_dcv(full_dcv) else full_dcv
    result: margin(11 + ocv - dcv)
    rulings: [base_rolls]
  shot:
    text: An attack that may stray, if it is aimed into a melee.
    inputs:
      target: character
      modifier: *modifier
      power: *power
      bystander: &bystander
        type: optional character
        text: For a ranged attack, whoever is fighting the target hand to hand.
    let:
      made_by: attack_roll(target, modifier - (if given(bystander) then shot_into_melee_penalty else 0), power)
      stray_hits: given(bystander) and shot_strays(-made_by) and attack_roll(bystander, modifier, power) >= 0
    gives: one of miss, hits_bystander, hit
    result: if made_by >= 0 then hit else if stray_hits then hits_bystander else miss
  two_arrows:
    text: What comes of each arrow of a [[quick_draw_arrows|quick draw]].
    inputs:
      target: character
      skill_roll: &skill_roll {type: int, text: The number to roll at or under.}
      modifier: *modifier
      bystander: *bystander
    let:
      quick: margin(skill_roll) >= 0
      opening: shot(target, modifier, bystander = bystander)
      shoots_again: quick and margin(skill_roll) >= 0
    results:
      first: opening
      second:
        gives: one of miss, hits_bystander, hit
        value: if shoots_again then shot(target, modifier - second_arrow_penalty, bystander = bystander) else miss
      arrows: if shoots_again then 2 else 1

actions:
  attack:
    text: After a hit, the one who is struck has to [[take_a_hit]].
    inputs:
      target: character
      power: *power
      modifier: *modifier
      bystander: *bystander
      effort: &effort {type: int, min: 0, default: 0, text: "What it costs to [[exert]] yourself."}
    requires: &conscious
      rule: is_conscious
      message: "{{ self.name }} is out of the fight, or the sheet has no Stun among its figures."
    let: {outcome: "shot(target, modifier, power, bystander)"}
    effects: [&exert {do: exert, with: {effort: effort}}]
    result: outcome
  quick_draw:
    text: Try for two arrows. It gives how many hit the target.
    inputs: {target: character, skill_roll: *skill_roll, modifier: *modifier, bystander: *bystander, effort: *effort}
    requires: [*conscious, skills.quick_draw_arrows]
    let: {volley: "two_arrows(target, skill_roll, modifier, bystander)"}
    effects:
      - *exert
      - say: "An arrow hits {{ bystander.name }}."
        for: "it in [volley.first, volley.second] where it == hits_bystander"
        reads: the log notes each arrow that hits the bystander
    result: count(it for it in [volley.first, volley.second] where it == hit)
  grab:
    text: Seize the target. Pinning both arms takes {{ pin_arms_penalty }} off the attack roll.
    inputs:
      target: character
      hold: {type: "one of limb, torso, both_arms", default: torso}
      one_handed: {type: bool, default: false}
      modifier: *modifier
      effort: *effort
    requires: *conscious
    let: {caught: "attack_roll(target, modifier - (if hold == both_arms then pin_arms_penalty else 0)) >= 0"}
    effects:
      - give: grabbed
        to: target.conditions
        with: {grabber: self.name, hold: hold, one_handed: one_handed}
        when: caught
        reads: if you catch the target, they are {{ grabbed }} by you, in that hold
      - {give: just_grabbed, to: target.conditions, lasts: {phase: 1}, when: caught}
      - *exert
    result: caught
  shrug_off:
    text: Try your casual Strength against a grab that has just landed. It takes no time.
    inputs: {grabber: character}
    requires:
      - *conscious
      - rule: conditions.just_grabbed and is_grabbed_by(grabber)
        message: This works only in the phase of the grab.
    let: {free: margin(figures.casual_str_roll) > margin(grabber.figures.str_roll)}
    effects:
      - {remove: just_grabbed, from: conditions}
      - remove: grip
        from: conditions
        for: grip in conditions where grip.grabber == grabber.name
        when: free
        reads: if you get free, all the grabber's holds on you end
    result: free
    rulings: [opposed_rolls]
  cast:
    text: It gives whether the magic roll is made.
    inputs:
      power: owned powers
      skill_roll: {type: optional int, text: "Your magic roll, if the spell needs one."}
      lasting: {type: bool, default: false, text: The spell stays up. Armor always does.}
      effort: *effort
    requires:
      - *conscious
      - rule: gestures not in power.limitations or can_gesture
        message: You are held too firmly to gesture.
        reads: you can gesture, if the spell needs {{ gestures }}
      - rule: incantations not in power.limitations or not conditions.silenced
        message: You cannot hear your own words.
        reads: you are not {{ silenced }}, if the spell needs {{ incantations }}
    costs: {half_phases: power.half_phases}
    let:
      penalty: if gestures in power.limitations then gesture_penalty(limbs_held) else 0
      works: not given(skill_roll) or margin(skill_roll - penalty) >= 0
    effects:
      - give: power
        to: spells_up
        when: works and (lasting or power.power == armor) and power not in spells_up
        reads: if the spell works, and is lasting or is {{ armor }}, it joins {{ spells_up }}
      - *exert
    result: works

turn_order:
  text: Settles a reserved action against the action that it meets. The base game gives the usual order.
  inputs:
    skill_roll: {type: int, text: The roll that the GM asks for.}
    reserved_defense: {type: bool, default: false, text: You reserved your action and now defend.}
  roll: if reserved_defense then 1 else 0
  ties: [margin(skill_roll)]
  again: true
