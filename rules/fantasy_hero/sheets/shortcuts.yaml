rulebook: fantasy_hero
name: Gorm the Thrifty
notes: Illegal twice over. A lowered maximum is no disadvantage, and his levels are of the 3-point kind.
creation:
  disadvantages: [{name: Slow-witted race, points: 5, lowered_maximum: int}]
  powers:
    - {name: Low Blow, power: combat_levels, base: 15, level_cost: 3, limitations: [only_hit_location]}
