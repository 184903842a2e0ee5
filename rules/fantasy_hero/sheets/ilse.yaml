rulebook: fantasy_hero
name: Ilse
notes: A priestess with a strong mind and a few wards.
creation:
  native_language: {name: Old Imperial}
  characteristics: {ego: 15}
  figures: {ocv: 3, dcv: 3, ecv: 5, stun: 20, endurance: 20, recovery: 4, con_roll: 11, str_roll: 11, casual_str_roll: 10}
  powers:
    - {name: Still Mind, power: mental_defense, base: 5}
    - {name: Force of Will, power: telekinesis, mental: true, base: 20}
    - {name: Stone Skin, power: armor, base: 9, limitations: [{gestures: 1/4}, {incantations: 1/4}]}
    - {name: Blessed Mail, power: armor, base: 6, continuing_charge: true, advantages: [{charges: 1/4}]}
