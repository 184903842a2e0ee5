rulebook: fantasy_hero
name: Bram
notes: A human archer. His player's last hero died with 21 experience.
creation:
  inherited_experience: 21
  disadvantages: [{name: Wanted for poaching, points: 15}]
  packages: [{name: Forester, cost: 12, bonus: 3}]
  characteristics: {str: 15, dex: 18, con: 15, body: 13}
  figures: {ocv: 6, dcv: 6, ecv: 3, stun: 29, endurance: 30, recovery: 6, con_roll: 12, str_roll: 12, casual_str_roll: 11}
  everyman: [stealth, climbing]
  silver: 1
  skills: [off_hand_familiarity, {quick_draw_arrows: 3}, {name: Acrobatics, cost: 3}]
  powers:
    - {name: Called Shot, power: combat_levels, base: 10, level_cost: 5, limitations: [only_hit_location]}
    - {name: Tumble, power: dcv_levels, base: 10, limitations: [acrobatics_roll]}
