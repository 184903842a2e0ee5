# The headings of a character sheet.
sections:
  earned: {name: Experience earned, number: int, min: 0}
  aptitudes: {rate: aptitude, max: 5}
  knacks: {pick: knack}

# The phases of a character's life: what each one sells, and which budget pays.
stages:
  creation:
    buy:
      aptitudes: {pay: {points: 1}, max: 3}
      knacks: {pay: {points: cost}}
  adventures:
    repeats: true
    buy:
      earned: {}
      aptitudes: {pay: {experience: aptitude_price(current)}}
      knacks: {pay: {experience: 2 * cost}}

budgets:
  points: {allowed: starting_points, until: creation, leftover: warn}
  experience: {allowed: earned}

derived:
  grit: 5 + brawn

formulas:
  starting_points: 8
  aptitude_price:
    text: The experience that the next point of an aptitude costs.
    inputs: {current: {type: int, min: 0, max: 4}}
    value: 2 * (current + 1)
