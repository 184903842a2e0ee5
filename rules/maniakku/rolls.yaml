rolls:
  test:
    text: Whether a student manages something out of the ordinary. With no rating there is no roll.
    inputs:
      rating: {type: int, min: 0}
      difficulty: int
      die: &die {name: Die size, type: int, default: 10, min: 1, text: The GM may choose another.}
    result: rating > 0 and die(die) + rating >= difficulty
    rulings: [reaching_the_difficulty]
  contest:
    text: Gives 1 when the first side is ahead, -1 when the second is, and 0 for a tie.
    inputs:
      a: &first_side {name: First side, type: int, min: 0}
      b: &second_side {name: Second side, type: int, min: 0}
      die: *die
    let: {lead: a - b + luck(die)}
    result: if lead > 0 then 1 else if lead < 0 then -1 else 0
    rulings: [bigger_die]
  luck:
    text: What the dice alone do in a [[contest]]. It is the first side's die less the second's.
    inputs: {die: *die}
    result: die(die) - die(die)
  duel:
    text: A whole fight between two sides, each given as its prowess. It is true when the first wins.
    inputs: {a: *first_side, b: *second_side, die: *die}
    repeat:
      start: {first: a, second: b}
      while: first > 0 and second > 0
      let: {round: "contest(first, second, die)"}
      next:
        first: if round < 0 then first - damage_per_round else first
        second: if round > 0 then second - damage_per_round else second
    result: first > 0
    rulings: [tied_rounds, special_techniques]
