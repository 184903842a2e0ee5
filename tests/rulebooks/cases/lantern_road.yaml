# Cases for `lantern_road`, the game of the tutorial.

- name: A traveller needs a class
  sheet:
    rulebook: lantern_road
    creation: {gear: [rope]}
  valid: false
  at: creation

- name: A traveller begins with one rank
  sheet:
    rulebook: lantern_road
    creation: {classes: {warden: 1, scout: 1}}
  valid: false
  at: creation.classes

- name: Classes mix, and their shares of attack are rounded together
  sheet:
    rulebook: lantern_road
    creation: {classes: {scout: 1}}
    journeys:
      - {earned: 4, classes: {lamplighter: 1}}
      - {earned: 6, classes: {scout: 2}}
  valid: true
  budgets: {experience: {spent: 10}, skill_points: {allowed: 11}}
  character: {level: 3, title: Candle, attack: 2, health: 14, features: [first_strike]}

- name: A skill outside every class costs double
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      skills: {lore: 1}
  valid: true
  budgets: {skill_points: {allowed: 2, spent: 2}}

- name: A skill stops one above the level
  sheet:
    rulebook: lantern_road
    creation: {classes: {scout: 1}, skills: {stealth: 3}}
  valid: false
  at: creation.skills

- name: A combat feat fills the warden's slot first
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      feats: [tough, heavy_blow]
    journeys: [{earned: 4, classes: {warden: 2}, feats: [cleave, strong_back]}]
  valid: true
  budgets: {combat_slots: {allowed: 1, spent: 1}, feat_slots: {allowed: 3, spent: 3}}

- name: No other feat fits that slot
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      feats: [tough, heavy_blow]
    journeys: [{earned: 4, classes: {warden: 2}, feats: [tough, strong_back]}]
  valid: false
  at: journeys.0.feats.1

- name: A feat that another needs cannot be forgotten
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      feats: [heavy_blow, cleave]
    journeys: [{drop: {feats: [heavy_blow]}}]
  valid: false
  at: journeys.0.drop

- name: A class does not give again a feat that was bought
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      feats: [night_eyes]
    journeys: [{earned: 4, classes: {scout: 1}}]
  valid: true
  budgets: {feat_slots: {spent: 1}}
  character: {feats: [shield_training, night_eyes]}

- name: Retraining that feat first frees its slot
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      feats: [night_eyes]
    journeys: [{earned: 4, classes: {scout: 1}, drop: {feats: [night_eyes]}}]
  valid: true
  budgets: {feat_slots: {spent: 0}}
  character: {feats: [shield_training, night_eyes]}

- name: The reckless keep no shield wall
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      feats: [reckless, shield_wall]
  valid: false
  at: creation.feats.1

- name: An untrained shield spoils the attack
  sheet:
    rulebook: lantern_road
    creation: {classes: {scout: 1}, gear: [shield]}
  valid: true
  character: {attack: -1, defence: 9}

- name: Mail takes the place of a coat, and gear sells for half
  sheet:
    rulebook: lantern_road
    creation:
      classes: {warden: 1}
      attributes: {might: 2, grace: 2, heart: 2}
      gear: [padded_coat, {oil: 2}]
      weapons: [sword]
    journeys: [{wages: 14, drop: {weapons: [sword]}, gear: [mail_shirt]}]
  valid: true
  budgets: {coins: {allowed: 44, spent: 44}}
  character: {gear: [oil, mail_shirt], defence: 12, load: 4}

- name: The last rank of a class asks for its attribute
  sheet:
    rulebook: lantern_road
    start: {classes: {warden: 4}, attributes: {might: 2}}
    journeys: [{earned: 10, classes: {warden: 5}}]
  valid: false
  at: journeys.0.classes

- name: With no history only new levels bring slots
  sheet:
    rulebook: lantern_road
    start: {classes: {warden: 3}}
    journeys: [{earned: 8, classes: {warden: 4}, feats: [reckless, tough]}]
  valid: true
  budgets: {feat_slots: {allowed: 1, spent: 1}, combat_slots: {allowed: 1, spent: 1}}

- name: With no history a traveller still has a class
  sheet:
    rulebook: lantern_road
    start: {attributes: {might: 1}}
    journeys: [{earned: 1}]
  valid: false
  at: start

- name: With no history a skill still stops one above the level
  sheet:
    rulebook: lantern_road
    start: {classes: {warden: 1}, skills: {lore: 3}}
  valid: false
  at: start.skills.lore

- name: No level lifts a skill past 5
  sheet:
    rulebook: lantern_road
    start: {classes: {warden: 4, scout: 4}, skills: {lore: 6}}
  valid: false
  at: start.skills.lore

- name: A feat from before the history can be retrained, and its gear sold
  sheet:
    rulebook: lantern_road
    start: {classes: {warden: 1}, attributes: {might: 2}, feats: [heavy_blow], weapons: [sword]}
    journeys: [{drop: {feats: [heavy_blow], weapons: [sword]}, feats: [tough], gear: [padded_coat]}]
  valid: true
  budgets: {feat_slots: {allowed: 0, spent: 0}, coins: {allowed: 0, spent: 0}}
  character: {feats: [shield_training, tough], weapons: [], health: 13, defence: 9}

- name: A class's feat cannot be retrained, even where the sheet lists it
  sheet:
    rulebook: lantern_road
    start: {classes: {warden: 1}, feats: [shield_training]}
    journeys: [{drop: {feats: [shield_training]}}]
  valid: false
  at: journeys.0.drop.feats.0

- name: No rating is ever lowered
  sheet:
    rulebook: lantern_road
    start: {classes: {warden: 1}, skills: {lore: 2}}
    journeys: [{skills: {lore: 1}}]
  valid: false
  at: journeys.0.skills.lore
