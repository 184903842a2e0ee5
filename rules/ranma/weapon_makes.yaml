# Wooden and exceptional weapons, and a weapon's figures once its make is known.

kinds:
  make:
    name: Weapon make
    text: A way of building a weapon that changes its figures.
    fields:
      speed: {type: int, default: 0}
      damage: {type: int, default: 0}
      soak: {type: int, default: 0}
      break_factor: {type: number, name: Break multiplier}

entries:
  make:
    wooden:
      text: A practice copy of a metal weapon.
      damage: -1
      soak: -1
      break_factor: 1/2
      rulings: [wooden_weapons]
    exceptional_speed:
      text: A masterpiece, balanced for quickness.
      speed: +1
      break_factor: 2
      rulings: [exceptional_weapons]
    exceptional_damage:
      text: A masterpiece, forged to hit hard.
      damage: +1
      break_factor: 2
      rulings: [exceptional_weapons]

formulas:
  weapon_speed:
    inputs: {weapon: weapon, make: optional make}
    value: weapon.speed + make.speed
  weapon_damage:
    inputs: {weapon: weapon, make: optional make}
    value: weapon.damage + make.damage
  weapon_soak:
    inputs: {weapon: weapon, make: optional make}
    value: max(1, weapon.soak + make.soak)
  weapon_break:
    inputs: {weapon: weapon, make: optional make}
    value: if given(make) then floor(weapon.break * make.break_factor) else weapon.break

examples:
  - {formula: "weapon_speed(katana, exceptional_speed)", gives: 2, about: formulas.weapon_speed}
  - {formula: "weapon_damage(katana, wooden)", gives: 2, about: formulas.weapon_damage}
  - {formula: "weapon_soak(katana, wooden)", gives: 5, about: formulas.weapon_soak}
  - {formula: "weapon_break(rapier, wooden)", gives: 2, about: formulas.weapon_break}
  - {formula: weapon_break(rapier), gives: 5, about: formulas.weapon_break}
  - text: Master Fude's quarterstaff is balanced for speed.
    formula: weapons[1].true_speed
    sheet: sheets/veteran.yaml
    gives: 1
    about: kinds.weapon

rulings:
  wooden_weapons:
    problem: The penalty of a wooden weapon is printed as a minus sign with no figure.
    reading: It loses {{ abs(wooden.damage) }} damage and {{ abs(wooden.soak) }} soak.
  exceptional_weapons:
    problem: An exceptional weapon improves "either speed and damage".
    reading: It improves one or the other.
