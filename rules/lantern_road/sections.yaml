sections:
  earned: {name: Experience earned, number: int, min: 0}
  wages: {text: Coins paid or found., number: int, min: 0}
  classes: {rate: class, max: 5}
  features: {name: Class features, text: These come with the ranks of a class., pick: feature}
  attributes: {rate: attribute, max: 4}
  skills: {rate: skill, max: skill_limit}
  feats: {pick: feat}
  weapons: {pick: weapon, quantity: true}
  gear: {pick: item, quantity: true}
  conditions: {pick: condition, play: true}
  foe:
    pick: foe
    single: true
    accept: {never_sold: Only the GM makes foes. Their sheets state this under `start`.}
