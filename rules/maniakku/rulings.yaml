rulings:
  lost_attribute_list:
    problem: The table of attributes is missing from our copy.
    reading: >-
      We list the ones that the text mentions. The game calls its own list a sample, so any other
      attribute is legal too.
  lost_special_attributes:
    problem: The table of special attributes is missing, and their prices with it. Two are named elsewhere.
    reading: The GM sets each price, at 1 or more, and the sheet records it. A sheet may add others.
  peewee:
    name: Peewee's points
    problem: Peewee, the game's sample student, has attributes worth 17 points.
    reading: The limit of {{ starting_points }} stands, so he is no legal starting character.
  squared_price:
    problem: A further point costs a value squared, which might be the old value or the new one.
    reading: It is the current one. Going from 3 to 4 costs {{ attribute_price(3) }}.
  reaching_the_difficulty:
    problem: The text never says whether a total equal to the difficulty passes.
    reading: It passes.
  bigger_die:
    problem: >-
      The text says that a bigger die brings in more luck, and then that it helps the stronger side.
    reading: >-
      The odds bear out the first statement and show the opposite of the second. A bigger die helps
      the weaker side.
  tied_rounds:
    problem: Nothing covers a round in which both totals are equal.
    reading: Nobody is hurt, and the fight goes on.
  special_techniques:
    problem: >-
      A special technique works once a fight. The text says neither what it adds, nor how many a
      fighter knows, nor exactly which are alike.
    reading: >-
      Each fighter has one use. The GM names its bonus and its sort, and allies can combine only the
      same sort. The duel leaves techniques out.
  lost_passages:
    problem: The text points to an "Option 1" for weak students and to a sample fight. Our copy has neither.
    reading: Both are left out. The GM judges what is beyond a frail student.
