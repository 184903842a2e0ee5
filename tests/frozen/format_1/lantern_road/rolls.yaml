formulas:
  near_miss: {value: 2, text: A test that falls short by no more than this succeeds at a price.}

tables:
  difficulties:
    key: {name: Task, type: "one of easy, tricky, hard, legendary"}
    rows: {easy: 7, tricky: 10, hard: 13, legendary: 16}

rolls:
  test:
    inputs: {bonus: int, difficulty: int}
    let: {short_by: difficulty - (2d6 + bonus)}
    gives: one of failure, at_a_price, success
    result: if short_by <= 0 then success else if short_by <= near_miss then at_a_price else failure
  strike:
    text: The damage that one attack does.
    inputs: {bonus: int, target: {type: int, text: The foe's defence.}, weapon: weapon}
    result: if 2d6 + bonus >= target then die(weapon.damage_die) else 0
