# More cases for `ninja`: the corners of its rules and rulings.

- name: A style is studied once
  sheet:
    rulebook: ninja
    training: [{styles: [ninjutsu]}, {styles: [ninjutsu]}]
  valid: false
  at: training.1.styles

- name: The style that skips a rank must itself teach the maneuver
  sheet:
    rulebook: ninja
    training:
      - styles: [ninjutsu, {name: Hawk, maneuvers: [circle_kick, flying_kick]}]
        maneuvers: [flying_kick]
  valid: false
  at: training.0.maneuvers

- name: A missing rank is needed however the others are listed
  sheet:
    rulebook: ninja
    training:
      - styles: [{name: Wall, maneuvers: [basic_parry, parry_all, arrow_parry]}]
        maneuvers: [arrow_parry, basic_parry]
  valid: false
  at: training.0.maneuvers.0

- name: A pupil with no history goes on from there
  sheet:
    rulebook: ninja
    start: {styles: [ninjutsu], maneuvers: [circle_kick]}
    training: [{maneuvers: [backward_kick]}]
  valid: true
  character: {maneuvers: [circle_kick, backward_kick]}

- name: With no history the order of learning must still exist
  sheet:
    rulebook: ninja
    start: {styles: [ninjutsu], maneuvers: [backward_kick]}
  valid: false
  at: start.maneuvers

- name: No weapon helps a kick
  rulebook: ninja
  eval: parry_bonus(circle_kick, sai)
  value: 0

- name: A rope helps a grappling block
  rulebook: ninja
  eval: parry_bonus(grappling_block, rope)
  value: 2

- name: A roll 3 over Strength keeps the struggle going
  rulebook: ninja
  roll: free_weapon
  inputs: {strength: 12}
  faces: [15]
  result: grappling

- name: A second style can teach the lower ranks after the higher one
  sheet:
    rulebook: ninja
    training:
      - {styles: [{name: Mule, maneuvers: [backward_kick]}], maneuvers: [backward_kick]}
      - styles: [{name: Hawk, maneuvers: [circle_kick, flying_kick, backward_kick]}]
        maneuvers: [flying_kick, circle_kick]
  valid: true
  character: {maneuvers: [backward_kick, circle_kick, flying_kick]}

- name: An unknown style is the only mistake of a pupil who learns from it
  sheet:
    rulebook: ninja
    training: [{styles: [karate], maneuvers: [circle_kick]}]
  valid: false
  at: training.0.styles.0

- name: At Strength 18 no roll loses the weapon
  rulebook: ninja
  odds: free_weapon
  inputs: {strength: 18}
  outcomes: {recovered: "9/10", grappling: "1/10"}
