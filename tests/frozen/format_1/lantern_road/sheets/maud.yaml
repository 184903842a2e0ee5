rulebook: lantern_road
name: Maud
notes: A veteran whose early journeys nobody wrote down.
start:
  classes: {warden: 4, scout: 1}
  features: [stand_fast]
  attributes: {might: 3, grace: 3, wits: 1, heart: 1}
  skills: {athletics: 4, notice: 4, survival: 2, parley: 2}
  feats:
    - shield_training
    - night_eyes
    - heavy_blow
    - cleave
    - footwork
    - whirlwind
    - weapon_focus: sword
    - weapon_mastery: sword
  weapons: [sword]
  gear: [mail_shirt, shield]
journeys:
  - earned: 12
    classes: {warden: 5}
    feats: [riposte]
