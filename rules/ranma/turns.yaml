# Who acts when, how often, and what ends with the round.

times:
  round: {text: Everyone rolls initiative and acts once.}
  fight: {text: It is over when the fighters rest., ends: round}
  night: {text: A full night's sleep., ends: fight}
  session: {text: One sitting of the game., ends: fight}

pools:
  turns:
    name: Actions this round
    text: One, or two for a double attack.
    max: if can_double_attack then 2 else 1
    resets: round

turn_order:
  text: >-
    Each round, everyone says what they mean to use and rolls [[rolls.initiative]]. Those who tie
    act together.
  inputs: &intent                   # the formula below repeats these as *intent
    move: {type: optional owned maneuvers, name: Basic maneuver}
    special: {type: optional owned special_maneuvers, name: Special maneuver}
    weapon: optional owned weapons
    technique: optional technique
    combo: {type: optional list of owned maneuvers, name: Combined with}
    second_weapon: optional owned weapons
    partners: {type: optional list of character, name: Partners in a crossover}
    act_at:
      type: optional int
      text: The count that you wait for. With an [[interrupt]] it can be any count at all.
  roll: turn(move, special, weapon, technique, combo, second_weapon, partners, act_at)

rolls:
  turn:
    text: The count on which a character acts in this round.
    inputs: *intent
    let:
      own_speed: attack_speed(move, special, weapon, technique, combo, second_weapon)
      slowest: min([own_speed] + [partner.crossover_speed for partner in partners])
      rolled: initiative(slowest, rating_now(wits), rating_now(dexterity))
    result: >-
      if not given(act_at) then rolled
      else if special.effects[interrupt] > 0 then act_at
      else min(rolled, act_at)
    reads: the count on which you act

formulas:
  attack_speed:
    text: The speed of all that goes into one action.
    inputs:
      move: optional maneuver
      special: optional special_maneuver
      weapon: optional weapon
      technique: optional technique
      combo: optional list of maneuver
      second_weapon: optional weapon
    let:
      of_body: >-
        if given(special) then effective(special.true_speed)
        else if has_speed(move) then effective(move.true_speed)
        else technique_speed([attack_technique(move, special, weapon, technique)])
      of_weapons: min(each.true_speed for each in [weapon, second_weapon] where given(each))
    value: >-
      if any(part.played_as == leap for part in combo)
      then jumping_attack_speed(of_body + of_weapons, high_jump in combo)
      else of_body + of_weapons
    rulings: [armed_maneuvers]
  rounds_bided:
    text: The rounds in a row that have gone on nothing but defence.
    value: max(each.rounds for each in conditions where each == biding)
  can_double_attack: levels.green_belt and rounds_bided >= double_attack_rounds
  rounds_watched:
    inputs: {who: text}
    value: max(each.rounds for each in conditions where each == watching and alike(each.subject, who))

actions:
  end_round:
    name: End the round
    text: You have your action back, and what lasted for this round is over.
    inputs: {watched: {type: optional character, text: "Someone whom you studied, for [[insight]]."}}
    let:
      rounds_of_defence: if conditions.on_the_offensive then 0 else rounds_bided + 1
      rounds_of_study: if given(watched) then rounds_watched(watched.name) + 1 else 0
    effects:
      - {pass: round}
      - give: biding
        to: conditions
        with: {rounds: "min(rounds_of_defence, double_attack_rounds)"}
        lasts: {round: 1}
        when: levels.green_belt and rounds_of_defence > 0
        reads: >-
          with {{ green_belt }}, a round without offence counts towards a double attack: you are
          {{ biding }}
      - {remove: watching, from: conditions, when: given(watched)}
      - give: watching
        to: conditions
        with: {subject: watched.name, rounds: rounds_of_study}
        when: given(watched)
        reads: if you studied someone, you are {{ watching }} them, for one round more

  take_turn:
    name: Take an action
    inner: true
    inputs: {offensive: {type: bool, default: false}}
    requires:
      - {rule: is_conscious, message: You cannot act with no Health left.}
      - {rule: pools.turns > 0, message: You have acted already. End the round first.}
    effects:
      - {lose: 1, from: turns}
      - {give: on_the_offensive, to: conditions, lasts: {round: 1}, when: offensive and levels.green_belt}
