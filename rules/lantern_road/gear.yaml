bonus_types:
  armour: {}
  shield: {}
  ward: {text: Charms and flames that turn the dark aside.}
  tool: {}
  dodge: {stacks: true}

kinds:
  item:
    fields:
      cost: {type: int, min: 0, text: In coins.}
      weight: {type: number, default: 0}

entries:
  item:
    padded_coat:
      text: Light armour, and warm too.
      cost: 6
      weight: 1
      bonuses: [{add: 1, to: defence, type: armour}]
    mail_shirt:
      text: Heavy, noisy armour. The smith keeps your [[padded_coat]] for the lining.
      cost: 30
      weight: 3
      replaces: padded_coat
      bonuses:
        - {add: 2, to: defence, type: armour}
        - {add: -1, to: skills.stealth, type: armour}
    shield:
      text: Guards you, but hampers the untrained.
      cost: 5
      weight: 2
      bonuses:
        - {add: 1, to: defence, type: shield}
        - {add: -1, to: attack, type: shield, when: not feats.shield_training}
    rowan_charm:
      text: A ward against the dark.
      cost: 12
      bonuses: [{add: 1, to: defence, type: ward}]
    rope:
      text: Helps with climbing.
      cost: 2
      weight: 1
      bonuses: [{add: 1, to: skills.athletics, type: tool}]
    climbing_irons:
      text: Made for lamp posts, and better than rope.
      cost: 10
      weight: 1
      bonuses: [{add: 2, to: skills.athletics, type: tool}]
    healers_bag:
      name: Healer's Bag
      text: Needles, moss and strong drink.
      cost: 8
      weight: 1
      bonuses: [{add: 1, to: skills.healing, type: tool}]
    lantern: {cost: 4, weight: 1, text: Lights ten paces around.}
    oil: {cost: 1, weight: 1/2, text: "One flask fills a road lamp or a [[lantern]]."}
    arrow: {cost: 1, weight: 1/10}

formulas:
  starting_coins: 30
  resale_value:
    inputs: {cost: int}
    value: floor(cost / 2)
    reads: half of {{ cost }}, rounded down

derived:
  load:
    text: The weight of all your gear and weapons.
    value: >-
      sum(item.weight * item.quantity for item in gear)
      + sum(weapon.weight * weapon.quantity for weapon in weapons)
  load_limit: 8 + 2 * attributes.might

checks:
  overloaded:
    rule: load <= effective(load_limit)
    message: A load of {{ load }} is over the limit of {{ effective(load_limit) }}, and slows the party.
    severity: warning
    about: gear
