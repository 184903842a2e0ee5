rolls:
  test:
    text: Whether a student manages something out of the ordinary. It takes the attribute to try.
    inputs:
      rating: {type: int, min: 0}
      difficulty: int
      die: &die {type: int, default: 10, min: 1, text: How many sides the GM's chosen die has.}
    result: rating > 0 and die(die) + rating >= difficulty
    rulings: [reaching_the_difficulty]
  contest:
    text: Gives 1 when the first side is ahead, -1 when the second is, and 0 for a tie.
    inputs:
      a: &side {type: int, min: 0}
      b: *side
      die: *die
    let:
      first_total: die(die) + a
      second_total: die(die) + b
    result: if first_total > second_total then 1 else if first_total < second_total then -1 else 0
    rulings: [bigger_die]
  duel:
    text: A whole fight between sides of prowess `a` and `b`. It is true when the first side wins.
    inputs: {a: *side, b: *side, die: *die}
    repeat:
      start: {first: a, second: b}
      while: first > 0 and second > 0
      let: {round: "contest(first, second, die)"}
      next:
        first: if round < 0 then first - damage_per_round else first
        second: if round > 0 then second - damage_per_round else second
    result: first > 0
    rulings: [tied_rounds, special_techniques]
