# What a character is born with.

kinds:
  attribute:
    text: A natural capacity. Nearly every roll starts from one.
    fields:
      category: category
      suggested_areas: {type: list of text, name: Suggested specializations}

entries:
  attribute:
    strength:
      text: Sheer muscle, for lifting, breaking and hitting hard.
      category: physical
      suggested_areas: [upper body, sure grip, legs]
    dexterity:
      text: Nimbleness, for landing a blow or getting out of its way.
      category: physical
      suggested_areas: [balance, light touch, grace]
    stamina:
      text: Endurance, for long efforts and for shrugging off damage.
      category: physical
      suggested_areas: [tough, unmovable, tireless]

    charisma:
      text: The charm that makes people like and believe you.
      category: social
      suggested_areas: [sensitivity, sophistication, commanding]
    manipulation:
      text: Getting your way by bluff, trickery and fast talk.
      category: social
      suggested_areas: [glib, persuasive, imposing]
    appearance:
      text: How striking you are before you say a word.
      category: social
      suggested_areas: [cute, roguish, alluring]

    perception:
      text: How much you notice, and how readily you grasp it.
      category: mental
      suggested_areas: [insight, feral, vigilant]
    intelligence:
      text: Memory, learning and sound reasoning.
      category: mental
      suggested_areas: [creative, erudite, analytical]
    wits:
      text: Quick thinking when something takes you by surprise.
      category: mental
      suggested_areas: [paranoid, practical, maternal]
