# What ties styles to basic maneuvers.

kinds:
  emphasis:
    plural: Emphases
    text: A family of basic maneuvers. A style teaches those of its own emphases more cheaply.

entries:
  emphasis:
    strength: {text: Winning by main force.}
    speed: {text: Acting before the opponent can.}
    stamina: {text: Outlasting whatever comes.}
    channeling: {text: Steering energy into and out of the body.}
    magic: {text: Sorcery in the service of fighting.}
    focus: {text: Mastery of one's own Chi.}
    agility: {text: Light and supple movement.}
    grab: {text: Seizing and throwing.}
    kicks: {text: Fighting with the legs.}
    athletics: {text: Leaps and charges.}
    punches: {text: Fighting with the fists.}
    weapons: {text: Fighting with whatever can be held.}
    elemental: {text: Calling on an element.}
    illusion: {text: Deceiving the eye.}

formulas:
  is_emphasised:
    text: Whether a maneuver belongs to an emphasis of the character's style.
    inputs: {maneuver: maneuver}
    value: any(emphasis in maneuver.types for emphasis in style.emphasis)
    rulings: [emphasis_counts_once]
    reads: "{{ maneuver }} belongs to an emphasis of your style"

rulings:
  emphasis_counts_once:
    problem: A maneuver may match both emphases of a style. Is it then two points cheaper?
    reading: No. The discount is given once.
