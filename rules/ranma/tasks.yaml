# A character's own rolls outside an attack, and the luck that can overturn any roll.

rolls:
  trait_roll:
    text: An [[rolls.action|action roll]] with the character's adds and specialization in these traits.
    inputs:
      dice: int
      traits: list of trait
      specialty: &specialty {type: optional trait, text: A trait whose specialization fits this roll.}
      difficulty: &difficulty {type: int, default: 6}
      willpower: &willpower {type: int, min: 0, default: 0, name: Willpower spent}
    result: >-
      action(max(0, dice), difficulty, willpower, adds_in(traits),
      specialty in traits and specialty in specializations)
  trait_check:
    text: A roll of nothing but these traits.
    inputs: {traits: list of trait, specialty: *specialty, difficulty: *difficulty}
    result: trait_roll(pool_of(traits), traits, specialty, difficulty)
  task:
    text: The successes of a character who tries something with one trait or two.
    inputs:
      traits: list of trait
      specialty: *specialty
      difficulty: *difficulty
      willpower: *willpower
      magical_aid: {type: bool, default: false}
      weapon: {type: optional owned weapons, text: A sai or a tonfa helps to block or parry.}
    let:
      dice: pool_of(traits) + (if block in traits or parry in traits then weapon.guard_dice else 0)
      successes: trait_roll(dice, traits, specialty, difficulty, willpower)
      spoilt: 0
    result: if successes > 0 then max(0, successes - spoilt) else successes

formulas:
  standard_difficulty: 6
  impossible_difficulty: 9
  rating_now:
    text: A trait's rating in the character's present form.
    inputs: {trait: trait}
    value: effective(rating(trait))
  pool_of:
    inputs: {traits: list of trait}
    value: sum(rating_now(trait) for trait in traits)
  adds_in:
    text: The adds that count in a roll of these traits.
    inputs: {traits: list of trait}
    value: sum(adds[trait] for trait in traits)

pools:
  progress: {text: The successes gathered toward a long task., starts: empty}
  lucky_rerolls: {max: if merits.good_luck then rerolls_per_session else 0, resets: session}
  unlucky_rerolls: {max: if flaws.bad_luck then rerolls_per_session else 0, resets: session}
  fated_rerolls: {max: if tokens.fate_bonus then rerolls_per_session else 0, resets: session}

actions:
  attempt:
    name: Attempt a task
    text: Make a [[rolls.task]] roll. The result is its successes.
    inputs:
      traits: list of trait
      specialty: *specialty
      difficulty: *difficulty
      willpower: *willpower
      magical_aid: {type: bool, default: false}
      weapon: {type: optional owned weapons, text: "What you repair, block or parry with."}
      goal: {type: optional int, min: 1, text: The successes that a long task needs in all.}
      subject: {type: optional character, text: Whom you read with Insight.}
    requires:
      - {rule: is_conscious, message: You cannot act with no Health left.}
      - rule: 1 <= count(traits) <= 2
        message: A roll uses one trait or two.
        reads: you use one trait or two
      - rule: insight not in traits or given(subject) and rounds_watched(subject.name) >= insight_rounds
        message: Insight needs a subject whom you have watched for {{ insight_rounds }} rounds.
        reads: for {{ insight }}, you have watched the subject for {{ insight_rounds }} rounds
      - rule: scout not in traits or gm("is ahead of a group, somewhere that can be scouted")
        reads: >-
          for {{ scout }}, the GM confirms that you are ahead of a group, somewhere that can be
          scouted
    costs: {willpower: willpower}
    let: {successes: "task(traits, specialty, difficulty, willpower, magical_aid, weapon)"}
    effects:
      - {say: It is a botch., when: successes < 0}
      - give: discovered
        to: conditions
        lasts: {fight: 1}
        when: successes < 0 and scout in traits
        reads: a botch with {{ scout }} leaves you {{ discovered }} for the fight
      - gain: successes
        to: "break[weapon]"
        when: given(weapon) and repairs in traits
        reads: with {{ repairs }}, the weapon regains 1 Break for each success
      - {gain: successes, to: progress, when: given(goal)}
      - {say: The long task is done., when: given(goal) and pools.progress >= goal}
      - {set: 0, to: progress, when: given(goal) and pools.progress >= goal}
    result: successes
    rulings: [long_tasks]

  reroll:
    name: Spend a reroll
    text: Use up one of this session's rerolls. Set the roll aside, and make it again.
    inputs: {luck: {type: "one of good_luck, bad_luck, fate_bonus", name: Thanks to}}
    costs:
      lucky_rerolls: if luck == good_luck then 1 else 0
      unlucky_rerolls: if luck == bad_luck then 1 else 0
      fated_rerolls: if luck == fate_bonus then 1 else 0

  new_session:
    text: Rerolls and Second Wind are back.
    effects: [{pass: session}]

rulings:
  long_tasks:
    problem: The book says neither what a botch does to a long task nor how much a repair mends.
    reading: A botch adds nothing and takes nothing away. Each success of Repairs mends a point of Break.
  perfect_abilities:
    problem: An ability marked X succeeds "except in impossible situations". How well, and when not?
    reading: >-
      It is still rolled, and scores at least one success unless the difficulty is
      {{ impossible_difficulty }} or more.
  spoilt_cooking:
    problem: Can Horrible Cook turn a success into a botch?
    reading: No. It takes successes away until none is left, and only ones make a botch.
