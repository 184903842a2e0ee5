kinds:
  figure:
    text: Worked out by the base game and copied to the sheet, where the rules of play read it.
    rulings: [figures]

entries:
  figure:
    ocv: {name: OCV}
    dcv: {name: DCV}
    ecv: {name: ECV}
    stun: {}
    endurance: {}
    recovery: {}
    con_roll: {name: CON roll}
    str_roll: {name: STR roll}
    casual_str_roll: {name: Casual STR roll}

rolls:
  margin:
    text: By how much a skill roll or a characteristic roll is made. Below 0 it is missed.
    inputs: {roll: {type: int, text: The number to roll at or under.}}
    result: roll - 3d6
    rulings: [base_rolls]
