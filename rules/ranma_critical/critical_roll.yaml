# The roll that gives the variant its name.

rolls:
  critical:
    name: Critical roll
    text: Each round's successes are rolled again at a higher difficulty. All of them count.
    inputs:
      pool: {type: int, min: 0}
      difficulty: {type: int, default: 6}
      adds: {type: int, min: 1, default: 1}
      willpower: {type: int, min: 0, max: 1, default: 0, name: Willpower spent}
    repeat:
      start: {dice: pool, target: difficulty, successes: 0}
      while: dice > 0
      let:
        hits: total(dice, if d10 + adds >= target then 1 else 0)
      next: {dice: hits, target: target + 1, successes: successes + hits}
    result: if pool == 0 then 0 else successes + willpower
    rulings: [borrowed_base, satomis_dice]

rulings:
  borrowed_base:
    problem: The variant was written for the Street Fighter game, whose tables it does not reprint.
    reading: It is laid over the Ranma ½ RPG, which rolls its dice in the same way.
  satomis_dice:
    name: Satomi's dice
    problem: >-
      The printed example speaks of six dice but shows seven, and its total leaves out the point of
      Willpower that was spent.
    reading: Seven dice is right. Willpower adds one success to the total, and no die.

examples:
  - text: Satomi's cut, as printed. Seven dice give four successes, those give two, and those none.
    roll: critical
    inputs: {pool: 7, difficulty: 9, adds: 3}
    faces: [3, 3, 5, 6, 8, 9, 9, 3, 4, 8, 8, 6, 6]
    gives: 6
  - text: The same dice, with her point of Willpower counted.
    roll: critical
    inputs: {pool: 7, difficulty: 9, adds: 3, willpower: 1}
    faces: [3, 3, 5, 6, 8, 9, 9, 3, 4, 8, 8, 6, 6]
    gives: 7
