rulebook: fantasy_hero
name: Lord Osric the Hasty
notes: Illegal twice over, to show what the validator says.
creation:
  perks: [{wealth: 5}]
  powers:
    - {name: Long Arm, power: stretching, base: 10, limitations: [only_no_tracks]}
