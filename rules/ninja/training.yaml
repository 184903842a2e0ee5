sections:
  styles: {pick: style}
  maneuvers: {pick: maneuver}

stages:
  training:
    text: One step for each spell of study.
    rulings: [no_prices]
    repeats: true
    buy:
      styles: {}
      maneuvers: {}
