# Each way to roll, and the order in which the dice fall.
rolls:
  one: {result: d6}
  sized: {inputs: {sides: int}, result: die(sides) - 2d4}
  pool: {inputs: {size: int}, result: "total(size, if d10 >= 6 then 1 else 0)"}
  best: {inputs: &kept {keep: int, of: int}, result: "highest(keep, of, d8)"}
  worst: {inputs: *kept, result: "lowest(keep, of, one() / 2)"}
  skipped: {result: "d6 > 3 and d8 > 4 or d4 == 1"}
  all_fall: {result: "any(d6 > 2 for n in 1..4)"}
  interleaved: {result: "sum(face * d4 for face in [d20 for n in 1..2])"}
  worded: {let: {face: d6}, result: 'if face > 4 then "hit" else "miss"'}
  exploding:
    repeat:
      start: {score: 0, again: true}
      while: again
      let: {face: d4}
      next: {score: score + face, again: face >= 3}
    result: score
tables:
  loot:
    key: {name: d6, from: 1, to: 6}
    roll: one
    again: draws
    columns: {find: text, worth: optional number, draws: {type: int, default: 0}}
    rows:
      1-4: {find: Copper, worth: 1/2}
      5-6: {find: Two more finds, draws: 2}
