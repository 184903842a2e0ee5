examples:
  - text: An elven mage, with a race, a package and three spells, after two adventures.
    sheet: sheets/sariel.yaml
    valid: true
  - text: A human archer who takes the place of a fallen hero.
    sheet: sheets/bram.yaml
    valid: true
  - text: A new hero cannot buy Wealth, nor put a limitation on a power that it was not made for.
    sheet: sheets/mistakes.yaml
    valid: false
    problems: [not_allowed, missing_prerequisite]

  - text: Bram's package has a bonus of 3, and he gets those points to spend again.
    formula: sum(package.cost - package.bonus for package in packages)
    sheet: sheets/bram.yaml
    gives: 9
    about: kinds.package
  - text: Sariel's race comes to 11½, and the half goes her way.
    formula: race_cost(race)
    sheet: sheets/sariel.yaml
    gives: 11
    about: formulas.race_cost
  - formula: everyman_roll(stealth)
    sheet: sheets/bram.yaml
    gives: 11
    about: formulas.everyman_roll
  - text: A base of 7 with Zero Endurance is 10½, which is rounded before the limitations divide it.
    formula: real_cost(active_cost(7, 1/2), 3/4)
    gives: 6
    about: formulas.real_cost
  - text: Sariel's Unseen Hand has a base of 30, and Zero Endurance adds half as much again.
    formula: powers[1].active_points
    sheet: sheets/sariel.yaml
    gives: 45
    about: kinds.power
  - text: Its gestures and incantations divide that by 1½.
    formula: powers[1].real_points
    sheet: sheets/sariel.yaml
    gives: 30
    about: kinds.power

  - text: With Acrobatics at 14, a prone hero needs 7 or less.
    formula: prone_acrobatics_roll(14)
    gives: 7
    about: formulas.prone_acrobatics_roll
  - text: A Transform of 60 active points can take a creature of 100 as far as 160.
    formula: transform_limit(100, 60)
    gives: 160
    about: formulas.transform_limit
  - {formula: breakfall_penalty(7), gives: 3, about: formulas.breakfall_penalty}
  - text: A key that takes no Strength to lift still ties up 5, and a chest that takes 10 ties up 10.
    formula: telekinesis_strength_left(30, [0, 10])
    gives: 15
    about: formulas.telekinesis_strength_left
  - {formula: "wound(5, 10)", gives: none, about: formulas.wound}
  - {formula: "wound(11, 10)", gives: disabling, about: formulas.wound}
  - {formula: "unconsciousness_level(-15, 15)", gives: 0, about: formulas.unconsciousness_level}
  - {formula: "unconsciousness_level(-26, 15)", gives: 2, about: formulas.unconsciousness_level}
  - {roll: grab_location, faces: [3, 4], gives: 8}

claims:
  limitations_never_cost:
    text: A greater limitation never makes a power dearer.
    for: {active: 1..60, quarters: 0..11}
    holds: real_cost(active, (quarters + 1) / 4) <= real_cost(active, quarters / 4)
