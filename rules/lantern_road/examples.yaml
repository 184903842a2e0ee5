examples:
  - text: Odo is a warden on his first day.
    sheet: sheets/odo.yaml
    valid: true
    about: stages.creation
  - text: Wren began as a scout, took up the lamp, and retrained a feat on the way.
    sheet: sheets/wren.yaml
    valid: true
    about: stages.journeys
  - text: Maud joins at level 5 with no history, and plays on from there.
    sheet: sheets/maud.yaml
    valid: true
  - text: Pip skips a link in a chain of feats, and spends coins that he does not have.
    sheet: sheets/mistakes.yaml
    valid: false
    problems: [missing_prerequisite, over_budget]

  - text: Odo's coat and shield are of different types, so both count.
    formula: effective(defence)
    sheet: sheets/odo.yaml
    gives: 11
    about: derived.defence
  - text: Wren's charm and her Warding Light are both wards, so only the better counts.
    formula: effective(defence)
    sheet: sheets/wren.yaml
    gives: 12
    about: bonus_types.ward
  - formula: attack_bonus(sword)
    sheet: sheets/odo.yaml
    gives: 5
    about: formulas.attack_bonus
  - text: Odo has no Weapon Focus with a lamp pole, which also strikes with Might.
    formula: effective(lamp_pole.to_hit)
    sheet: sheets/odo.yaml
    gives: 4
    about: kinds.weapon
  - text: Odo climbs with Athletics 2 and Might 3.
    formula: athletics.bonus
    sheet: sheets/odo.yaml
    gives: 5
    about: kinds.skill
  - text: A total of 9 is just short of a tricky task.
    roll: test
    inputs: {bonus: 3, difficulty: 10}
    faces: [2, 4]
    gives: at_a_price
  - roll: test
    inputs: {bonus: 3, difficulty: 10}
    odds: {success: 7/12, at_a_price: 1/4, failure: 1/6}
  - text: Odo hits a gloam hound, and his sword's die shows 6.
    roll: strike
    inputs: {bonus: 5, target: 10, weapon: sword}
    faces: [1, 4, 6]
    gives: 6

claims:
  levels_get_dearer:
    text: No level costs less than the one before it.
    for: {rank: 1..15}
    holds: levels(rank).price >= levels(rank - 1).price
  every_skill_has_a_class:
    text: Each skill is cheap for at least one class.
    for: {skill: entries.skill}
    holds: any(skill in class.class_skills for class in entries.class)
