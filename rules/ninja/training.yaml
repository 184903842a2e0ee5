sections:
  styles: {pick: style}
  maneuvers: {pick: maneuver}
  extra_attacks:
    text: For a fighter to whom the base game gives more than the usual two in a round.
    number: int
    min: 0
  in_hand:
    pick: weapon
    play: true
    repeat: true
    choices: {hands: {type: int, min: 1, max: 2, default: 1}}
  guards: {text: Parries that are paid for until the round ends., from: maneuvers, play: true, resets: round}
  conditions: {pick: condition, play: true}

stages:
  training:
    text: One step for each spell of study.
    rulings: [no_prices]
    repeats: true
    buy:
      styles: {}
      maneuvers: {}
      extra_attacks: {}
