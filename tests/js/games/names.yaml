# Ids that mean something else to a programming language, and names that are spelt in many ways.
formerly: [earlier_game]
kinds:
  class:
    custom: true
    fields: {constructor: {type: int, default: 0}, length: {type: text, default: short}}
    choices: {toString: optional text}
  art: {formerly: [craft]}
entries:
  class:
    constructor: {constructor: 2}
    x1984: {name: "Nineteen \"Eighty\" <Four>", formerly: [novel]}
    étoile: {name: Étoile ★, requires: keys.constructor}
    twin_a: {name: Twin}
    twin_b: {name: Twin}
  art:
    prototype: {name: Cat’s Feet}
    valueOf: {choices: {topic: text}}
    日本: {choices: {school: one of north | south}}
sections:
  keys: {pick: class, repeat: {per: toString}}
  values: {rate: art, open: true, max: 4, formerly: [arts]}
budgets:
  size: {allowed: 12}
derived:
  hasOwnProperty: sum(k.constructor for k in keys) + values.valueOf + values.日本.north
  unnamed: count(v for v in values where v == valueOf)
stages:
  then:
    repeats: true
    buy:
      keys: {pay: {size: 1 + constructor}}
      values: {pay: {size: new}}
    sell:
      keys: {refund: paid}
