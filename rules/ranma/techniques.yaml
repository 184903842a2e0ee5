# The ways of fighting.

kinds:
  technique:
    text: Skill in one way of fighting. Noncombatants have techniques too.
    fields:
      suggested_areas: {type: list of text, name: Suggested specializations}

entries:
  technique:
    punch:
      text: Striking with fist, palm, hand's edge or elbow.
      suggested_areas: [uppercut, jab, boxing]
    kick:
      text: Striking with foot, shin or knee.
      suggested_areas: [aerial, roundhouse]
    block:
      text: Meeting a blow so that it does less harm.
      suggested_areas: [against punches, against kicks]
    grab:
      text: Holds and throws, which need an opponent close and slow enough to catch.
      suggested_areas: [holds, throws, maintaining]
    athletics:
      text: Running, leaping and backing away. Many maneuvers are built on it.
      suggested_areas: [aerobics, running, track and field]
    focus:
      text: Shaping Chi into blasts, telepathy, teleportation and other marvels.
      suggested_areas: [meditative, healing, projectiles]
    throwing:
      text: Hurling things, be they blades, cards or furniture.
      suggested_areas: [a specific weapon]
    parry:
      text: Turning a blow or a missile aside, most often with a weapon.
      suggested_areas: [deflect, disarm, redirect]
    entangle:
      text: Wrapping a foe in something that hampers movement.
      suggested_areas: [lasso, knots, a specific weapon]
    slashing:
      text: Wide swings, with a blunt weapon as much as a sharp one.
      suggested_areas: [a specific weapon]
    thrusting:
      text: Straight jabs at one spot, with anything from a spear to a finger.
      suggested_areas: [a specific weapon]
    feint:
      text: False moves and deft twists of a weapon, which can also work it loose.
      suggested_areas: [weapon tricks, untrapping weapons]
    energy:
      text: Shaping Magic into spells, such as fire, summonings and psychic force.
      suggested_areas: [a type of magic, psionics, shields, healing]
    taunt:
      text: Insults that rattle an opponent into making mistakes.
      suggested_areas: [verbal, physical, psychological]
    crushing:
      text: Smashing, squeezing and blowing things apart.
      suggested_areas: [objects, people, demolitions]
    bite:
      text: Teeth, beaks and headbutts, favoured by those with a cursed form.
      suggested_areas: [animal form, headbutt, devouring]
