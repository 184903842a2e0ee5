kinds:
  everyman_skill:
    text: A skill that every hero has for free.
  language:
    text: Any tongue of the campaign, by name.
    custom: true

entries:
  everyman_skill:
    climbing: {}
    concealment: {}
    conversation: {}
    deduction: {}
    paramedic: {}
    shadowing: {}
    stealth: {}
    transport_familiarity: {text: With one kind of transport.}
    area_knowledge: {text: Of one area.}
    professional_skill: {text: In one profession.}

formulas:
  everyman_talents: {value: 2, text: How many everyman skills a hero may be good at.}
  ordinary_roll: 8
  talented_roll: 11
  everyman_roll:
    text: The number to roll at or under.
    inputs: {skill: everyman_skill}
    value: if skill in everyman then talented_roll else ordinary_roll
  native_language_points: {value: 4, text: Free to every hero.}

derived:
  native_fluency: {value: native_language_points, text: The points that you have in your native language.}
