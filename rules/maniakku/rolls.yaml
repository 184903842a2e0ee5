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
    reads: a contest of {{ a }} against {{ b }}
  open_contest:
    text: A contest among any number. Gives the winner's place in the list, or 0 if the best total is shared.
    inputs: {ratings: {type: list of int, min: 0}, die: *die}
    let: {totals: "[rating + die(die) for rating in ratings]"}
    result: if count(it for it in totals where it == max(totals)) == 1 then position(max(totals), totals) else 0
  keep_cool:
    text: Whether your [[coolness]] withstands someone else's attribute.
    inputs:
      against: trait
      source: {type: optional character, text: "Whose attribute it is, for a contest."}
      difficulty: {type: int, default: 0, text: "Set by the GM, for a test."}
      die: *die
    let:
      pull: sum(source.attributes[it] for it in entries.attribute where it == against)
      lead: if against.resisted_by == contest then contest(attributes.coolness, pull, die) else 0
      passed: against.resisted_by == test and test(attributes.coolness, difficulty, die)
    gives: one of cannot_resist, swayed, tied, resisted
    result: >-
      if not given(against.resisted_by) then cannot_resist
      else if lead > 0 or passed then resisted
      else if lead < 0 or against.resisted_by == test then swayed
      else tied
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
