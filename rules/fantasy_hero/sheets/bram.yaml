rulebook: fantasy_hero
name: Bram
notes: A human archer. His player's last hero died with 21 experience.
creation:
  inherited_experience: 21
  disadvantages: [{name: Wanted for poaching, points: 15}]
  packages: [{name: Forester, cost: 12, bonus: 3}]
  characteristics: {str: 15, dex: 18, con: 15, body: 13}
  everyman: [stealth, climbing]
  silver: 1
  skills: [off_hand_familiarity, {quick_draw_arrows: 3}, {name: Acrobatics, cost: 3}]
  powers:
    - {name: Called Shot, power: combat_levels, base: 10, limitations: [only_hit_location]}
    - {name: Tumble, power: dcv_levels, base: 10, limitations: [acrobatics_roll]}
