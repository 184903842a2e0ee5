kinds:
  weapon:
    text: The weapons that make some block easier.

entries:
  weapon:
    sai: {}
    jitte: {}
    chain: {}
    rope: {}
    shield: {}
    other: {name: Any other weapon}

formulas:
  parry_bonus:
    text: What a weapon adds to the attack roll of a block.
    inputs: {maneuver: maneuver, weapon: weapon}
    value: maneuver.weapon_bonus[weapon]
    reads: what {{ weapon }} adds to {{ maneuver }}
