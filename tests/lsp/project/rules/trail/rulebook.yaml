title: Trail

chapters:
  walking: {file: chapters/walking.md}

kinds:
  attribute:
  feat:
    fields:
      cost: int  # in points
      loud: {type: bool, default: false}
  condition:

sections:
  attributes: {rate: attribute, max: 5}
  feats: {pick: feat}
  conditions: {pick: condition, play: true}

budgets:
  points: {allowed: 10}

stages:
  creation:
    buy:
      attributes: {pay: {points: 1}}
      feats: {pay: {points: cost}}

derived:
  pace: doubled(amount=attributes.legs) + 1

formulas:
  doubled:
    inputs: {amount: int}
    let: {twice: amount * 2}
    value: twice
  is_quiet:
    inputs: {deed: feat}
    value: not deed.loud

examples:
  - {sheet: sheets/ada.yaml, formula: pace, gives: 5}
  - {sheet: sheets/ada.yaml, state: {conditions: [weary]}, formula: conditions.weary, gives: true}
  - {formula: is_quiet(sprint), gives: true}
