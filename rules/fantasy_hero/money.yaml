rolls:
  starting_silver:
    text: The purse of a new hero.
    result: 15d6 * 10

formulas:
  silver_per_point: 1000

derived:
  extra_silver:
    text: Bought with points, on top of the [[starting_silver]].
    value: silver * silver_per_point
