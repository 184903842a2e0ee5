entries:
  feat:
    tough:
      path: road
      text: You have been hurt before, and it shows in your [[derived.health|health]].
      repeat: 2
      bonuses: [{add: level, to: health}]
    knack:
      path: road
      text: One skill comes easily to you.
      choices:
        skill: {type: skill, where: "skills[skill] >= 1", message: A knack needs a rank in its skill.}
      repeat: {max: 4, per: skill, max_each: 2}
      bonuses: [{add: 1, to: "skills[skill]"}]
    strong_back:
      path: road
      text: You carry more than your share.
      requires: attributes.might >= 1
      bonuses: [{add: 4, to: load_limit}]
    night_eyes:
      path: road
      text: You fight and search in the dark with no penalty.
    tracker:
      path: road
      text: You can follow any trail less than a day old, with no test.
      requires: skills.survival >= 2
    ambusher:
      path: road
      text: Your strike does double damage to a foe who has not seen you.
      requires: (tracker or night_eyes) and skills.stealth >= 3
      bonuses: [{multiply: 2, to: blow, when: unseen, reads: double damage while you are unseen}]
    old_hand:
      path: road
      text: Once a journey, roll a test again.
      requires: level >= 4 and at_least(2, tough, strong_back, tracker, knack)
