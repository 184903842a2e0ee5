rulebook: ninja
name: Akira
training:
  - styles:
      - name: Willow School
        maneuvers: [basic_parry, grappling_block, arrow_parry, circle_kick, flying_kick]
  - maneuvers: [basic_parry, grappling_block, arrow_parry]
  - maneuvers: [circle_kick]
