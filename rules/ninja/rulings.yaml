rulings:
  block_ranks:
    problem: The four blocks are described without their numbers.
    reading: They rank in the order in which they are presented, as the kicks do.
  lost_kicks:
    problem: >-
      The fragment breaks off in the middle of the flying kick. Of the backward kick it gives only the
      name and the rank.
    reading: Both can be learned. Each takes one attack, and what else is not known of them is left blank for the DM to fill.
  lost_methods:
    problem: Movement and Mental and Physical Training are named, but none of their maneuvers is.
    reading: Both methods are listed, and are empty.
  lost_ninjutsu_list:
    problem: Ninjutsu teaches more than two kicks, but the rest of its list is missing.
    reading: It has only the two. A sheet can state a fuller style of its own.
  no_prices:
    problem: The fragment does not say what a style or a maneuver costs to learn.
    reading: Nothing is charged. A sheet is judged on the order of learning alone.
  base_game:
    name: The base game
    problem: The fragment leans on a base game for attack rolls, damage, Strength, hit points and initiative.
    reading: >-
      An attack roll is a d20 that has to reach a number. The DM supplies that number, with every usual
      change to Armor Class, and the other figures too. A fighter has two attacks a round unless the
      sheet adds more.
  kicking_armed:
    problem: The circle kick allows no weapon, yet a fighter who holds a chain may attack with a leg.
    reading: The maneuver needs empty hands. An ordinary attack with the foot does not.
  fouled_weapon:
    problem: A failed grappling block fouls the blocker's weapon, but the blocker may have none.
    reading: An unarmed blocker has nothing to lose, so there is no free roll.
