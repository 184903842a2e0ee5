# Dice with listed faces, rolls with several results, fields that hold dice, and a key with holes.
kinds:
  side: {fields: {hits: {type: int, default: 0}, surges: {type: int, default: 0}}}
  weapon: {fields: {damage: dice}}
entries:
  side:
    blank: {}
    hit: {hits: 1}
    both: {name: Hit and Surge, hits: 1, surges: 1}
  weapon:
    knife: {damage: d4}
    maul: {damage: 2d6+1}
    sling: {damage: d6-1}
rolls:
  fudge: {faces: [-1, 0, 1]}
  share: {faces: [1/2, 1, 1]}
  coin: {faces: [heads, tails]}
  luck: {gives: bool, faces: [true, false, false]}
  red: {name: Red die, gives: side, faces: [blank, blank, hit, hit, hit, both]}
  fate: {inputs: {skill: {type: int, default: 0}}, result: "total(4, fudge) + skill"}
  mixed: if coin == "heads" then d6 * share else fudge
  volley:
    inputs: {dice: {type: int, min: 0, max: 30}}
    let: {thrown: "[red for n in 1..dice]"}
    results:
      hits: sum(s.hits for s in thrown)
      surges: sum(s.surges for s in thrown)
  attack:
    inputs: {armour: {type: int, default: 11}}
    let: {face: d20}
    results:
      outcome: {gives: "one of miss, hit", value: if face >= armour then "hit" else "miss"}
      critical: face == 20
  harm: {inputs: {damage: dice}, result: roll(damage)}
  strike:
    inputs: {weapon: weapon}
    let: {blow: attack()}
    result: if blow.outcome == "miss" then 0 else total(if blow.critical then 2 else 1, roll(weapon.damage))
  digits: 10 * d2 + d6
tables:
  weather:
    key: {name: Throw, from: 11, to: 26}
    roll: digits
    value: text
    rows: {11-13: Fog, 14-16: Sun, 21-26: Rain}
  omen:
    key: {name: Side, type: side}
    roll: red
    value: text
    rows: {blank: Nothing, hit: Crows, both: A comet}
examples:
  - {roll: fate, faces: [-1, +1, 1, 0], gives: 1, odds: {4: 1/81}}
  - {roll: volley, inputs: {dice: 2}, faces: [hit, Hit and Surge], gives: {hits: 2, surges: 1}}
  - {roll: attack, odds: {outcome: {hit: 1/2}, critical: {true: 1/20}}}
