# A game that uses what the shipped ones do not, with text that would be markup if it were let be.
title: Lighthouse </script><img src=x onerror=alert(1)>
kinds:
  trait: {}
  lore: {}
  knack: {fields: {cost: int}, custom: true}
entries:
  trait:
    nerve: {}
    sight: {name: "Sight <img src=x onerror=alert(1)>"}
    tongues: {choices: {tongue: text}}
  lore: {tides: {}}
  knack:
    steady: {cost: 1, requires: traits.nerve >= 2, text: "Calm <img src=x onerror=alert(1)>."}
    unshaken: {cost: 2, requires: steady}
    favourite: {cost: 1, choices: {subject: lore, loud: {type: bool, default: false}}}
options:
  omens: {text: Omens can be read.}
sections:
  traits: {rate: trait, base: 1, max: 4}
  lores: {rate: lore, open: true, increment: 1/2}
  knacks: {pick: knack, dormant: true}
  portents: {rate: lore, entry_rules: false, requires: options.omens}
budgets:
  points: {allowed: 10, until: youth}
  hours: {allowed: 3, resets: step}
stages:
  youth:
    buy:
      traits: {pay: {points: 2}}
      lores: {pay: {points: 1/2}}
      knacks: {pay: {points: cost}}
      portents: {}
  watches:
    repeats: true
    buy:
      knacks: {pay: {hours: cost}}
    sell:
      traits: {refund: {hours: 1}}
      knacks: {}
rolls:
  keep_watch:
    inputs: {fog: {type: int, min: 0, max: 3}}
    result: d6 + traits.nerve - fog
  flotsam_die: {result: d4}
tables:
  flotsam:
    key: {name: d4, from: 1, to: 4}
    roll: flotsam_die
    again: draws
    columns: {find: text, draws: {type: int, default: 0}}
    rows:
      1-2: {find: Rope}
      3: {find: Oar}
      4: {find: A wreck, draws: 2}
