derived:
  health: 6 + attributes.might + sum(classes[class] * class.health_per_rank for class in classes)
  defence: 8 + attributes.grace
  attack:
    text: The shares of all your classes are added up before they are rounded down.
    value: floor(sum(classes[class] * class.attack_per_rank for class in classes))
  embers:
    text: What flame feats burn. They come back with a night at an inn.
    value: attributes.heart + classes.lamplighter

formulas:
  focus_bonus: 1
  has_focus:
    inputs: {weapon: weapon}
    value: any(feat == weapon_focus and feat.weapon == weapon for feat in feats)
    reads: you have {{ weapon_focus }} with {{ weapon }}
  attack_bonus:
    text: What you add to a [[strike]] with a weapon.
    inputs: {weapon: weapon}
    value: effective(weapon.to_hit)
