# Other people: those who follow a character, those whom a character can teach, and what they speak.

links:
  friends: {name: Allies, text: "The sheets of your [[background.allies]].", several: true}
  pet: {name: Companion, text: "The sheet of your [[background.companion]]."}
  follower: {name: Sidekick, text: "The sheet of your [[background.sidekick]]."}

kinds:
  language:
    text: A tongue besides your own. These are samples, and a sheet may name any other.
    custom: true

entries:
  language:
    english: {text: Taught in every school and spoken in few.}
    mandarin: {text: Useful for reading the signs at Jusenkyo.}

formulas:
  retinue:
    text: Those of the linked characters that the backgrounds pay for. An ally takes a point at least.
    value: >-
      [friends[place] for place in 1..min(count(friends), backgrounds.allies)]
      + [who for who in [pet] where given(who) and backgrounds.companion > 0]
      + [who for who in [follower] where given(who) and backgrounds.sidekick > 0]

  shares_madness:
    text: Whether the [[ruu_dynasty]] lets these two teach each other.
    inputs: {pupil: character}
    value: flaws.crazy and pupil.flaws.crazy and (style == ruu_dynasty or pupil.style == ruu_dynasty)
  can_teach_basic:
    name: Can teach basic maneuvers
    text: From [[brown_belt]] on, or through the madness of the [[ruu_dynasty]].
    inputs: {pupil: character}
    value: levels.brown_belt or shares_madness(pupil)
  can_teach_special:
    name: Can teach special maneuvers
    text: >-
      A [[black_belt]] teaches pupils of the same style or of Anything-Goes, and a [[grand_master]]
      anyone. So does the madness of the [[ruu_dynasty]].
    inputs: {pupil: character}
    value: >-
      levels.grand_master or shares_madness(pupil)
      or levels.black_belt and (pupil.style == style or pupil.style.anything_goes)
    rulings: [anything_goes_teachers]

actions:
  teach:
    text: >-
      Offer lessons. The result says whether you can teach this pupil basic maneuvers, or special ones
      too. The pupil still buys them with experience.
    inputs: {pupil: character}
    requires:
      rule: can_teach_basic(pupil)
      message: You are not ready to teach {{ pupil.name }}.
    result: if can_teach_special(pupil) then "special" else "basic"

rulings:
  anything_goes_teachers:
    name: Anything-Goes teachers
    problem: Anything-Goes learns from other styles "without a Grand Master". From whom, then?
    reading: From any Black Belt, as if they shared a style.
