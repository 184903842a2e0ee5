# The roll behind every action.

rolls:
  action:
    text: A pool of dice against a difficulty. The result is the successes; below 0 it is a botch.
    inputs:
      pool: {type: int, min: 0}
      difficulty: {type: int, default: 6}
      willpower: {type: int, min: 0, default: 0, name: Willpower spent}
      adds: {type: int, min: 0, default: 0}
      specialized: {type: bool, default: false}
    let:
      net_successes: total(pool, one_die(difficulty, adds, specialized))
    result: net_successes + willpower
    rulings: [willpower_before_ones, rerolled_tens]

  one_die:
    text: What a single die of a pool is worth.
    inputs:
      difficulty: int
      adds: {type: int, min: 0, default: 0}
      specialized: {type: bool, default: false}
    let: {face: d10}
    result: >-
      if face == 1 then -1
      else if face == 10 and specialized
      then success(face, difficulty, adds) + rerolls(difficulty, adds)
      else success(face, difficulty, adds)

  rerolls:
    text: The further successes that a specialist's ten brings.
    inputs:
      difficulty: int
      adds: {type: int, min: 0, default: 0}
    repeat:
      start: {successes: 0, rolling: true}
      while: rolling
      let: {face: d10}
      next:
        successes: successes + success(face, difficulty, adds)
        rolling: face == 10
    result: successes
    rulings: [rerolled_tens]

  contest:
    text: Two pools against each other. Above 0 the first side wins, and below 0 the second.
    inputs:
      first_pool: {type: int, min: 0}
      second_pool: {type: int, min: 0}
    result: action(first_pool) - action(second_pool)

formulas:
  success:
    text: One success if a face and its adds reach the difficulty. A natural 1 never does.
    inputs: {face: int, difficulty: int, adds: int}
    value: if face > 1 and face + adds >= difficulty then 1 else 0

tables:
  difficulties:
    key: {name: Difficulty, from: 3}
    value: {type: text, name: The task is}
    rows:
      3: Easy
      4: Routine
      5: Straightforward
      6: Standard
      7: Challenging
      8: Difficult
      9+: Impossible
  degrees_of_success:
    name: Degrees of success
    key: {name: Successes, from: 1}
    value: {type: text, name: The result is}
    rows:
      1: Marginal
      2: Moderate
      3: Complete
      4: Exceptional
      5: Flawless
      6+: Better than expected

rulings:
  willpower_before_ones:
    problem: Willpower buys an "automatic" success. Can a 1 cancel it?
    reading: Yes. Count Willpower with the other successes, then take off the ones.
  rerolled_tens:
    problem: The book does not say how a specialist's rerolled die is scored.
    reading: It succeeds like any other die, but a 1 on it takes nothing off.

examples:
  - text: Dexterity 4 and Kick 3 make a pool of seven dice. Four succeed, and a 1 cancels one.
    roll: action
    inputs: {pool: 7}
    faces: [8, 6, 2, 10, 1, 7, 5]
    gives: 3
  - text: More ones than successes make a botch.
    roll: action
    inputs: {pool: 3}
    faces: [1, 1, 9]
    gives: -1
  - text: With one add a 6 counts as a 7.
    roll: action
    inputs: {pool: 1, difficulty: 7, adds: 1}
    faces: [6]
    gives: 1
  - text: A specialist rolls again for as long as the tens keep coming.
    roll: action
    inputs: {pool: 1, specialized: true}
    faces: [10, 10, 7]
    gives: 3
  - text: A single die succeeds half of the time, and botches one time in ten.
    roll: action
    inputs: {pool: 1}
    odds: {-1: 1/10, 0: 2/5, 1: 1/2}
