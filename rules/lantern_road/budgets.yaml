budgets:
  experience: {allowed: earned}
  attribute_points:
    allowed: sum(levels(reached).attribute_points for reached in 1..level)
    reads: "{{ levels(1).attribute_points }} at level 1, and more at the levels that bring one"
  skill_points:
    text: Each rank of a class gives some.
  feat_slots:
    allowed: sum(levels(reached).feats for reached in 1..level)
    reads: "{{ levels(1).feats }} at level 1, and more at the levels that bring one"
  combat_slots:
    text: A warden's bonus feats. A combat feat fills one of these before an ordinary slot.
  flame_slots:
    text: A lamplighter's bonus feats. A flame feat fills one of these before an ordinary slot.
  coins: {allowed: starting_coins + wages}
