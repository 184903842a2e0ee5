rulebook: lantern_road
name: Odo
notes: A miller's son with his grandmother's sword.
creation:
  classes: {warden: 1}
  attributes: {might: 3, grace: 1, wits: 1, heart: 1}
  skills: {athletics: 2}
  feats: [heavy_blow, {weapon_focus: sword}]
  weapons: [sword]
  gear: [padded_coat, shield, lantern, {oil: {quantity: 3}}]
