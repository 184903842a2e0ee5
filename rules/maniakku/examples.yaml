examples:
  - text: Peewee, as printed, has too many points for a new student.
    sheet: sheets/peewee.yaml
    valid: false
    problems: [over_budget]
    about: stages.creation
  - text: Tanaka has the printed Strength of 2. The rest of him is our own.
    sheet: sheets/tanaka.yaml
    valid: true
  - text: Mizuki has been through two adventures.
    sheet: sheets/mizuki.yaml
    valid: true
    about: stages.experience
  - text: Mizuki fights with her Combat Techniques, which beat half of her Strength.
    formula: combat_prowess
    sheet: sheets/mizuki.yaml
    gives: 4
    about: derived.combat_prowess
  - {formula: attribute_price(0), gives: 10, about: formulas.attribute_price}
  - {formula: attribute_price(4), gives: 16, about: formulas.attribute_price}
  - {formula: "group_prowess([2, 1, 1])", gives: 4, about: formulas.group_prowess}

  - text: Tanaka throws himself at the barred door of a haunted house, and goes straight through.
    roll: test
    inputs: {rating: 2, difficulty: 4}
    faces: [7]
    gives: true
  - text: Peewee has no Strength, so he does not get to roll against that door.
    roll: test
    inputs: {rating: 0, difficulty: 4}
    faces: []
    gives: false
  - text: In a quiz, Peewee's Intelligence of 2 and a 5 beat one rival's total of 3.
    roll: contest
    inputs: {a: 2, b: 1}
    faces: [5, 2]
    gives: 1
  - text: They also beat the other rival's 6.
    roll: contest
    inputs: {a: 2, b: 1}
    faces: [5, 5]
    gives: 1
  - text: On a d6, a rating of 10 cannot lose to a rating of 5.
    roll: contest
    inputs: {a: 10, b: 5, die: 6}
    odds: {0: 1/36, 1: 35/36}
  - text: On a d20 it loses about one time in four.
    roll: contest
    inputs: {a: 10, b: 5, die: 20}
    odds: {-1: 21/80, 0: 3/80, 1: 7/10}
  - text: A crowd with no prowess is no match for the feeblest martial artist.
    roll: duel
    inputs: {a: 1, b: 0}
    faces: []
    gives: true
  - text: The first round is tied, and the second decides the fight.
    roll: duel
    inputs: {a: 1, b: 1}
    faces: [4, 4, 3, 8]
    gives: false
