rulebook: ranma
name: Taro
notes: A first attempt with five mistakes, each marked by a comment.

creation:
  role: combatant
  attributes:                                   # two categories of 10 do not fit the priorities
    strength: 5
    stamina: 5
    charisma: 3
    appearance: 3
    perception: 5
    wits: 5
  abilities: {dodge: 4, intimidation: 4, alertness: 1, survival: 4, climbing: 3, geography: 4}
  techniques: {punch: 5, kick: 5, block: 4, athletics: 4, focus: 2}
  backgrounds: {sensei: 2, family: 3}
  flaws: [overconfident, ravenous_hunger]
  merits: [iron_will, loveable]                 # more merits than the flaws pay for
  style: karate
  maneuvers: [power_punch, power_kick, pounce, maka_wara]    # Pounce needs Jump
  special_maneuvers:
    - {name: Tiger Roar, technique: focus, effects: {ranged: 1, damage: 3}}    # Focus is too low

freebies:
  attributes: {dexterity: 3}
  fuel: {health: 12}                            # one freebie too many
