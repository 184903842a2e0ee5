entries:
  maneuver:
    circle_kick:
      method: kick
      rank: 1
      attacks_used: 1
      weapons_allowed: none
      extra_damage_die: 2
      on_failure: Your next attack is lost, and your Armor Class is 2 worse for the rest of the round.
      text: >-
        A full spin that ends in a kick, most often above the waist. A snap kick or a thrust kick
        follows the same rules.
    flying_kick:
      method: kick
      rank: 2
      extra_damage_die: 4
      least_run_up: 5
      text: >-
        After a run of {{ least_run_up }} feet or more, jump 4 to 6 feet high and 5 to 12 feet far, and strike the head
        or chest foot first.
      rulings: [lost_kicks]
    backward_kick:
      method: kick
      rank: 3
      text: Only its name and rank have come down to us.
      rulings: [lost_kicks]

rolls:
  circle_kick_damage:
    text: Hit points added to the usual martial-arts damage.
    result: die(circle_kick.extra_damage_die)
  flying_kick_damage:
    text: Hit points added to the usual martial-arts damage.
    result: die(flying_kick.extra_damage_die)
