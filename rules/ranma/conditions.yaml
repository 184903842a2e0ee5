# What is true for a while: of one attack, of a fighter, or of the scene.

kinds:
  situation:
    text: Something that is true of one attack. Name it when you make the attack.
  condition:
    text: A passing state that an action brings on.
    fields:
      for_one_attack: {type: bool, default: false, name: Ends with your next attack}
  circumstance:
    text: A state that the story brings on. It stays until it is [[actions.switch|switched]] off.

entries:
  situation:
    blocked: {text: "The target blocks, and soaks with Block as well."}
    simultaneous: {text: "The two of you tied for initiative, so the target cannot dodge."}
    reflected: {text: "The target tries [[energy_reflection]]."}
    in_the_air: {name: In the air, text: "You are off the ground, and not by a jump of your own."}
    prepared: {text: The special condition of your special maneuver has been met.}
    with_element: {name: With your element, text: The attack is made of the element that you command.}
    with_handcuffs: {name: With handcuffs, text: You attack with a pair of handcuffs.}
    snaring: {text: "You grab the target with a whip or a kusari, and hold them if it lands."}

  condition:
    knocked_down:
      text: You are slow to act in the round after your fall.
      bonuses: [{add: -knockdown_penalty, to: rolls.initiative.speed}]
    held:
      text: You can neither attack nor dodge until you [[actions.break_free|break free]].
      choices: {holder: optional text}
      rulings: [holds]
    blocking:
      text: You soak with Block as well as Stamina.
      choices: {dice: {type: optional int, name: Dice from a weapon}}
      bonuses: [{add: dice, to: rolls.soak.dice_to_soak, when: dice > 0}]
    force_shielded: {text: The next physical attack does nothing to you., rulings: [shields]}
    chi_shielded: {text: The next attack of Chi or Magic heals you., rulings: [shields]}
    rooted: {text: "You can be hurt, but neither moved nor knocked down."}
    hovering:
      text: You are in the air, and can still use a maneuver that needs the ground.
      for_one_attack: true
    steered:
      text: Your next attack goes where a [[deflective_attack]] has sent it.
      for_one_attack: true
      choices: {onto: optional text}
    augmented:
      text: An [[augmentative]] maneuver rides on your next attack.
      for_one_attack: true
      repeat: true
      choices: {dice: {type: optional int, name: Dice to hit}, damage: optional int}
      bonuses:
        - {add: dice, to: hit_roll.dice_to_hit}
        - {add: damage, to: wound.damage_modifier}
    desperate: {text: "Your Health is gone, but [[desperation]] keeps you going.", rulings: [last_round]}
    on_the_offensive: {name: On the offensive, text: You have done more than defend in this round.}
    biding:
      text: You are counting rounds of pure defence toward a double attack.
      choices: {rounds: optional int}
    watching:
      text: You are studying someone, so as to use [[insight]] on them.
      choices: {subject: optional text, rounds: optional int}
    aggressor: {text: "You have attacked, so [[kawaii_invincibility]] is no help in this fight."}
    discovered: {text: "Your scouting went wrong, and someone or something has found you."}
    convalescing:
      text: Your next point of aggravated damage is partly healed.
      choices: {days: optional number}

  circumstance:
    on_a_grill: {name: On a grill, text: You are fighting on a cooking grill.}
    without_power_item: {name: Without the Power Item, text: "You have lost your [[power_item]]."}
    distrusted: {text: "You were caught abusing [[benefit_of_doubt]], which has lapsed."}

actions:
  switch:
    name: Switch a circumstance
    text: Turn a circumstance on, or off again.
    inputs: {which: circumstance}
    let: {was_on: which in circumstances}
    effects:
      - {remove: which, from: circumstances, when: was_on}
      - {give: which, to: circumstances, when: not was_on}
