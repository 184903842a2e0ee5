rulebook: fantasy_hero
name: Sariel
notes: An elven mage who left the academy one step ahead of its librarians.
creation:
  story: 8
  disadvantages:
    - {name: Hunted by the academy, points: 15}
    - {name: Cannot leave a book unread, points: 10}
  race: {name: Elf, characteristics: {dex: 2, com: 3, body: -1}, powers: 5}
  packages: [{name: Academy mage, cost: 10, bonus: 2}]
  characteristics: {dex: 14, int: 18, ego: 15, com: 15}
  figures: {ocv: 5, dcv: 5, ecv: 5, stun: 19, endurance: 20, recovery: 4, con_roll: 11, str_roll: 11, casual_str_roll: 10}
  everyman: [deduction, conversation]
  skills: [{name: Magic, cost: 9}]
  powers:
    - name: Unseen Hand
      power: telekinesis
      base: 30
      advantages: [zero_endurance]
      limitations: [{gestures: 1/4}, {incantations: 1/4}]
    - name: Wildfire
      base: 30
      limitations: [{side_effects: 1/2}, random_side_effects, {name: Not in the rain, value: 1/4}]
    - {name: Snow Walk, power: gliding, base: 6, limitations: [only_no_tracks]}
experience:
  - {earned: 3, characteristics: {ego: 18}, figures: {ecv: 6}}
  - {earned: 4, perks: [{wealth: 5}]}
