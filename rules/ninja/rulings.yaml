rulings:
  block_ranks:
    problem: The four blocks are described without their numbers.
    reading: They rank in the order in which they are presented, as the kicks do.
  lost_kicks:
    problem: >-
      The fragment breaks off in the middle of the flying kick. Of the backward kick it gives only the
      name and the rank.
    reading: Both can be learned. What is not known of them is left blank, for the DM to fill.
  lost_methods:
    problem: Movement and Mental and Physical Training are named, but none of their maneuvers is.
    reading: Both methods are listed, and are empty.
  lost_ninjutsu_list:
    problem: Ninjutsu teaches more than two kicks, but the rest of its list is missing.
    reading: It has only the two. A sheet can state a fuller style of its own.
  no_prices:
    problem: The fragment does not say what a style or a maneuver costs to learn.
    reading: Nothing is charged. A sheet is judged on the order of learning alone.
