times:
  round: {}
  journey: {ends: round}

pools:
  health: {max: effective(health), resets: journey}
  embers: {max: effective(embers), resets: journey}
  arrows:
    text: Arrows that you have shot are gone, so buy more.
    max: sum(item.quantity for item in gear where item == arrow)
  last_stand: {max: if features.last_to_fall then 1 else 0, resets: journey}

kinds:
  condition: {}

entries:
  condition:
    staggered:
      text: A [[staggering_damage|heavy hit]] leaves you open, for this round and the next.
      bonuses: [{add: -2, to: defence}]
    in_the_dark:
      name: In the Dark
      text: You are outside lamplight.
      bonuses:
        - {add: -light_penalty, to: attack, when: not feats.night_eyes and not foe.of_the_gloam}

formulas:
  light_penalty: {value: 2, text: To the strikes of whoever is on the wrong side of the lamplight.}
  staggering_damage: {value: 6, text: A hit that does this much leaves its target staggered.}

turn_order:
  text: Roll at the start of each round.
  inputs: {first_round: {type: bool, default: false}}
  roll: initiative(first_round)
  ties: [attributes.wits]
  again: true
