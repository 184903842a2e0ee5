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
    reads: a test at {{ bonus }}, against {{ difficulty }}
  strike:
    text: The damage that one attack does.
    inputs:
      bonus: int
      target: {type: int, text: The foe's defence.}
      weapon: weapon
      best_of: {type: int, min: 1, default: 1, text: How many damage dice you choose from.}
    result: if 2d6 + bonus >= target then highest(1, best_of, die(weapon.damage_die)) else 0
    reads: a strike with {{ weapon }} at {{ bonus }}, against {{ target }}
  blow:
    text: A [[strike]] by one character at another, with all their feats, gear and conditions.
    inputs:
      weapon: weapon
      target: character
      heavy: {type: bool, default: false}
      unseen: {type: bool, default: false}
    let:
      bonus: effective(weapon.to_hit)
      damage_dice: 1
      extra: 0
      rolled: strike(bonus, effective(target.defence), weapon, damage_dice)
    result: if rolled > 0 then rolled + extra else 0
    reads: the damage of a blow at {{ target }}
  initiative:
    inputs: {first_round: {type: bool, default: false}}
    result: 2d6 + effective(attributes.grace)
    reads: your initiative roll
