rulebook: lantern_road
name: Wren
notes: A poacher who found that flames lean towards her.
creation:
  classes: {scout: 1}
  attributes: {grace: 2, wits: 2, heart: 2}
  skills: {stealth: 2, survival: 2}
  feats: [tracker, tough]
  weapons: [bow]
  gear: [lantern, {arrow: {quantity: 12}}]
journeys:
  - earned: 5
    wages: 10
    classes: {lamplighter: 1}
    skills: {lore: 1, healing: 1, stealth: 3}
    feats: [ambusher]
    gear: [rowan_charm]
  - earned: 6
    drop: {feats: [tough]}
    classes: {lamplighter: 2}
    attributes: {heart: 3}
    skills: {lore: 2, notice: 2}
    feats: [warding_light, mending_glow]
