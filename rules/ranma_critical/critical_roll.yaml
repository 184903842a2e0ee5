# The roll that gives the variant its name.

rolls:
  critical:
    name: Critical roll
    text: >-
      Each round's successes are rolled again at a higher difficulty. All of them count. Give the pool
      and the adds by hand, or name the traits and let the character supply both.
    inputs:
      pool: {type: int, min: 0, default: 0, text: Added to the dice of any traits.}
      difficulty: {type: int, default: 6}
      adds: {type: optional int, min: 1, text: "Left out, they are the character's own, and at least 1."}
      willpower: {type: int, min: 0, max: 1, default: 0, name: Willpower spent}
      traits: optional list of trait
    let:
      first_dice: pool + pool_of(traits)
      own_adds: if count(traits) > 0 then adds_in(traits) else max(sections.adds)
      lift: if given(adds) then adds else max(1, own_adds)
    repeat:
      start: {dice: first_dice, target: difficulty, successes: 0}
      while: dice > 0
      let:
        hits: total(dice, if d10 + lift >= target then 1 else 0)
      next: {dice: hits, target: target + 1, successes: successes + hits}
    result: if first_dice == 0 then 0 else successes + willpower
    rulings: [borrowed_base, satomis_dice]

actions:
  go_critical:
    name: Make a critical roll
    text: In a crisis, make a [[rolls.critical]] in place of an ordinary one. The result is its successes.
    inputs:
      traits: list of trait
      difficulty: {type: int, default: 6}
      willpower: {type: int, min: 0, max: 1, default: 0, name: Willpower spent}
    requires:
      - {rule: is_conscious, message: You cannot act with no Health left.}
      - {rule: 1 <= count(traits) <= 2, message: A roll uses one trait or two.}
      - {rule: adds_in(traits) > 0, message: A critical roll needs adds in one of its traits.}
      - gm("is in a crisis that calls for a critical roll")
    costs: {willpower: willpower}
    let: {successes: "critical(traits = traits, difficulty = difficulty, willpower = willpower)"}
    result: successes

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
  - text: Her sheet supplies the seven dice and the three adds.
    roll: critical
    sheet: sheets/satomi.yaml
    inputs: {traits: [dexterity, slashing], difficulty: 9}
    faces: [3, 3, 5, 6, 8, 9, 9, 3, 4, 8, 8, 6, 6]
    gives: 6
  - text: As an action, it also spends her Willpower.
    action: go_critical
    sheet: sheets/satomi.yaml
    inputs: {traits: [dexterity, slashing], difficulty: 9, willpower: 1}
    faces: [3, 3, 5, 6, 8, 9, 9, 3, 4, 8, 8, 6, 6]
    gives: 7
    then: {pools.willpower: 2}
  - text: She has no adds in Strength or Punch.
    action: go_critical
    sheet: sheets/satomi.yaml
    inputs: {traits: [strength, punch]}
    problems: [not_allowed]
