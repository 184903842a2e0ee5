examples:
  - text: Kazuhiro studies ninjutsu, which goes from the circle kick straight to the backward kick.
    sheet: sheets/kazuhiro.yaml
    valid: true
    about: entries.style.ninjutsu
  - text: Kazuhiro cannot begin with the backward kick.
    sheet: sheets/kazuhiro_in_a_hurry.yaml
    valid: false
    problems: [missing_prerequisite]
    about: entries.maneuver.backward_kick
  - text: Kazuhiro cannot learn the flying kick until he takes up a style that has it.
    sheet: sheets/kazuhiro_flying.yaml
    valid: false
    problems: [missing_prerequisite]
    about: entries.maneuver.flying_kick
  - text: >-
      Akira masters one method before he touches another. In print it is Movement, which is lost, so
      here he has a style of our own.
    sheet: sheets/akira.yaml
    valid: true
    about: stages.training
  - text: A style may leave gaps, so Akira reaches the third block without the second.
    formula: maneuvers.grappling_block and not maneuvers.parry_all
    sheet: sheets/akira.yaml
    gives: true
    about: kinds.style
  - text: Koichi, of Akira's school, learns every first rank before any later one.
    sheet: sheets/koichi.yaml
    valid: true
    about: stages.training

  - {formula: "parry_bonus(basic_parry, sai)", gives: 2, about: formulas.parry_bonus}
  - {formula: "parry_bonus(arrow_parry, sai)", gives: 0, about: formulas.parry_bonus}
  - {roll: free_weapon, inputs: {strength: 12}, faces: [12], gives: recovered}
  - roll: free_weapon
    inputs: {strength: 12}
    odds: {recovered: 3/5, grappling: 3/20, disarmed: 1/4}

claims:
  ranks_are_distinct:
    text: No two maneuvers of a method share a rank, so the order of learning is never in doubt.
    for: {one: entries.maneuver, another: entries.maneuver}
    where: one != another and one.method == another.method
    holds: one.rank != another.rank
